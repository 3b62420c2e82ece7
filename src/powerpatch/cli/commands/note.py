from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.commands import DeleteNote, SaveNote, ShowNote
from powerpatch.campaign.notes.exporting import LEFT_OUT, export_notes
from powerpatch.campaign.notes.importing import notes_by_path, read_folder
from powerpatch.campaign.notes.note import gm_notes, note_id
from powerpatch.campaign.notes.readings import NoteView, gm_views
from powerpatch.campaign.summaries.notes import NoteSummary
from powerpatch.cli import options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import remark, show, show_json, show_table
from powerpatch.cli.performing import give
from powerpatch.files.folders import files_at, write_folder
from powerpatch.files.problems import located
from powerpatch.files.text import decode_whole, read_bytes
from powerpatch.narration.units import count

app = Commands("Keep notes and handouts, and share or show them.")

_NOTE = Argument(help="Its title, with its folder if need be, or its id.")


@dataclass(frozen=True, kw_only=True)
class _Writing(Invocation):
    """What `add` and `edit` can both say of a note."""

    text: Annotated[str | None, Option(metavar="MARKDOWN", help="What it says.")] = None
    file: Annotated[Path | None, Option(help="A text or Markdown file, in place of --text.")] = None
    encoding: options.Encoding = None
    folder: Annotated[str | None, Option(metavar="PATH", help="Such as People/Quay.")] = None
    image: Annotated[Path | None, Option(metavar="FILE", help="A picture to go with it.")] = None
    to: Annotated[
        list[str] | None, Option(metavar="SEAT", help="Share it with this seat. Repeat it.")
    ] = None
    character: Annotated[
        str | None, Option(metavar="NAME", help="Attach it to one of the cast.")
    ] = None
    scene: Annotated[str | None, Option(metavar="NAME", help="Attach it to a scene.")] = None

    def save(
        self, note: str | None, title: str | None, share: bool | None, no_image: bool = False
    ) -> None:
        """A new one, unless the `note` is named."""
        text, picture = _text(self.text, self.file, self.encoding), _picture(self.image)
        create = note is None and bool(self.path)
        with self.campaign(create) as campaign, campaign.keeping(picture) as name:
            id = "" if note is None else _view(campaign, note).id
            command = SaveNote(
                note=id,
                title=title,
                text=text,
                folder=self.folder,
                image="" if no_image else name,
                shared=share,
                seats=tuple(self.to or ()) if self.to or share is False else None,
                character=self.character,
                scene=self.scene,
            )
            told = campaign.perform(command).text
            saved = _view(campaign, id) if id else campaign.consult(gm_views)[-1]
        self.reply(NoteSummary.of(saved).as_data(), told)


@app.add()
def add(
    call: _Writing,
    title: str,
    share: Annotated[bool, Option("--share", help="Share it with everyone.")] = False,
) -> None:
    """Add a note. Only the GM sees it, unless it is shared."""
    call.save(None, title, share)


@app.add()
def edit(
    call: _Writing,
    note: Annotated[str, _NOTE],
    title: Annotated[str | None, Option(help="Its new title.")] = None,
    no_image: Annotated[bool, Option("--no-image", help="Take its picture away.")] = False,
    share: Annotated[bool | None, Option("--share/--unshare", help="With all, or nobody.")] = None,
) -> None:
    """Change a note. What is left out stays as it is, and an empty name detaches it."""
    if call.image and no_image:
        raise Refusal("Give --image or --no-image, not both.")
    call.save(note, title, share, no_image)


@app.add("list")
def list_notes(
    call: Invocation,
    search: Annotated[str, Option(metavar="WORDS", help="Only those with all of these.")] = "",
) -> None:
    """List the notes, oldest first."""
    with call.campaign() as campaign:
        notes = [note for note in campaign.consult(gm_views) if note.mentions(search)]
    if call.as_json:
        show_json({"notes": [NoteSummary.of(note).as_data() for note in notes]})
    elif notes:
        rows = (
            (n.title, n.folder, n.audience, ", ".join(n.attachments), "yes" if n.image else "")
            for n in notes
        )
        show_table(("Title", "Folder", "Read by", "Attached to", "Picture"), rows)
    else:
        show(f"No note mentions “{search}”." if search else "There are no notes yet.")


@app.add()
def read(call: Invocation, note: Annotated[str, _NOTE]) -> None:
    """Print a note."""
    with call.campaign() as campaign:
        found = _view(campaign, note)
    call.reply(NoteSummary.of(found).as_data(), f"# {found.title}\n\n{found.text}".rstrip())


app.gives(
    "show",
    ShowNote,
    give,
    "Put a note on its readers' screens. One that has none is first shared with everyone.",
    note=_NOTE,
)
app.gives("hide", ShowNote, give, "Take the note that is shown off the screens. It stays shared.")
app.gives("delete", DeleteNote, give, "Delete a note. `undo` brings it back.", note=_NOTE)


@app.add("import")
def import_folder(
    call: Invocation,
    folder: Annotated[Path, Argument(help="Such as an Obsidian vault, or a zip of one.")],
    preview: Annotated[bool, Option("--preview", help="Say what it would do.")] = False,
    replace: Annotated[
        bool, Option("--replace", help="Replace the text of notes with the same folder and title.")
    ] = False,
    encoding: options.Encoding = None,
) -> None:
    """Make each Markdown file a note that only the GM sees. What is passed over is named."""
    files = files_at(folder)
    with call.campaign(create=bool(call.path)) as campaign:
        kept = campaign.consult(notes_by_path)
        found = read_folder(files, kept, replace, encoding)
        for name, why in found.passed_over.items():
            remark(f"Passed over {name}: {why}")
        if not found.has_markdown:
            raise Refusal(f"{folder} has no Markdown file that can be read.")
        told = f"Would import {count(len(found.notes), 'note')}." if preview else "Nothing is new."
        if found.notes and not preview:
            told = found.save(campaign).text
        notes = [NoteSummary.of(note).as_data() for note in campaign.consult(gm_views)]
    paths = [note.as_note().path for note in found.notes]
    data = {"notes": notes, "incoming": paths, "passed_over": found.passed_over}
    call.reply(data, *(paths if preview else ()), told)


@app.add()
def export(
    call: Invocation,
    folder: Annotated[Path, Argument(help="A new or empty folder, or a new .zip file.")],
) -> None:
    """Write the GM's notes as Markdown files, with their pictures and secret passages."""
    with call.records() as records:
        exported = export_notes(records)
    write_folder(folder, exported.files)
    for text in (*exported.remarks, LEFT_OUT):
        remark(text)
    told = f"Wrote {count(exported.notes, 'note')} to {folder}."
    call.reply({"files": list(exported.files)}, told)


def _text(text: str | None, file: Path | None, encoding: str | None) -> str | None:
    if file is None:
        return text
    if text is not None:
        raise Refusal("Give --text or --file, not both.")
    with located(str(file)):
        if not (whole := decode_whole(read_bytes(file), encoding)):
            raise Refusal("The file is empty.")
        return whole


def _picture(file: Path | None) -> bytes | None:
    if file is None:
        return None
    from powerpatch.files.pictures import read_picture

    return read_picture(file)


def _view(campaign: Campaign, id_or_title: str) -> NoteView:
    with campaign.read() as (records, _):
        id = note_id(gm_notes(records), id_or_title)
        return next(view for view in gm_views(records) if view.id == id)
