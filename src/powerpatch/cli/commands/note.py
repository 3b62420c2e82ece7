from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.library import open_campaign
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.notes.commands import DeleteNote, SaveNote, ShowNote
from powerpatch.campaign.notes.exporting import LEFT_OUT, export_notes
from powerpatch.campaign.notes.importing import notes_by_path, read_folder
from powerpatch.campaign.notes.note import gm_notes, note_id
from powerpatch.campaign.notes.readings import NoteView, gm_views
from powerpatch.campaign.summaries.notes import NoteSummary
from powerpatch.cli import options
from powerpatch.cli.output import remark, show, show_json, show_table
from powerpatch.cli.performing import give
from powerpatch.files.folders import files_at, write_folder
from powerpatch.files.problems import located
from powerpatch.files.text import decode_whole, read_bytes
from powerpatch.narration.units import count

app = Typer(help="Keep notes and handouts, and share or show them.")

_Note = Annotated[str, Argument(help="Its title, with its folder if need be, or its id.")]
_Text = Annotated[str | None, Option(metavar="MARKDOWN", help="What it says.")]
_File = Annotated[Path | None, Option(help="A text or Markdown file, in place of --text.")]
_Image = Annotated[Path | None, Option(metavar="FILE", help="A picture to go with it.")]
_To = Annotated[
    list[str] | None, Option(metavar="SEAT", help="Share it with this seat. Repeat it.")
]
_Folder = Annotated[str | None, Option(metavar="PATH", help="Its folder, such as People/Quay.")]
_Character = Annotated[str | None, Option(metavar="NAME", help="Attach it to one of the cast.")]
_Scene = Annotated[str | None, Option(metavar="NAME", help="Attach it to a scene.")]


@app.command()
def add(
    title: str,
    text: _Text = None,
    file: _File = None,
    folder: _Folder = None,
    image: _Image = None,
    share: Annotated[bool, Option("--share", help="Share it with everyone.")] = False,
    to: _To = None,
    character: _Character = None,
    scene: _Scene = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Add a note. Only the GM sees it, unless it is shared."""
    text, picture = _text(text, file), _picture(image)
    with open_campaign(path, create=bool(path)) as campaign, campaign.keeping(picture) as name:
        seats = tuple(to or ())
        command = SaveNote(
            title=title,
            text=text,
            folder=folder,
            image=name,
            shared=share,
            seats=seats,
            character=character,
            scene=scene,
        )
        told, added = campaign.perform(command).text, _views(campaign)[-1]
    show_json(NoteSummary.of(added).as_data()) if as_json else show(told)


@app.command()
def edit(
    note: _Note,
    title: Annotated[str | None, Option(help="Its new title.")] = None,
    text: _Text = None,
    file: _File = None,
    folder: _Folder = None,
    image: _Image = None,
    no_image: Annotated[bool, Option("--no-image", help="Take its picture away.")] = False,
    share: Annotated[bool | None, Option("--share/--unshare", help="With all, or nobody.")] = None,
    to: _To = None,
    character: _Character = None,
    scene: _Scene = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Change a note. What is left out stays as it is, and an empty name detaches it."""
    if image and no_image:
        raise Refusal("Give --image or --no-image, not both.")
    text, picture = _text(text, file), _picture(image)
    with open_campaign(path) as campaign, campaign.keeping(picture) as name:
        id, seats = _view(campaign, note).id, tuple(to or ()) if to or share is False else None
        command = SaveNote(
            note=id,
            title=title,
            text=text,
            folder=folder,
            image="" if no_image else name,
            shared=share,
            seats=seats,
            character=character,
            scene=scene,
        )
        told, saved = campaign.perform(command).text, _view(campaign, id)
    show_json(NoteSummary.of(saved).as_data()) if as_json else show(told)


@app.command("list")
def list_notes(
    search: Annotated[str, Option(metavar="WORDS", help="Only those with all of these.")] = "",
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """List the notes, oldest first."""
    with open_campaign(path) as campaign:
        notes = [note for note in _views(campaign) if note.mentions(search)]
    if as_json:
        show_json({"notes": [NoteSummary.of(note).as_data() for note in notes]})
    elif notes:
        rows = (
            (n.title, n.folder, n.audience, ", ".join(n.attachments), "yes" if n.image else "")
            for n in notes
        )
        show_table(("Title", "Folder", "Read by", "Attached to", "Picture"), rows)
    else:
        show(f"No note mentions “{search}”." if search else "There are no notes yet.")


@app.command()
def read(note: _Note, path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Print a note."""
    with open_campaign(path) as campaign:
        found = _view(campaign, note)
    show_json(NoteSummary.of(found).as_data()) if as_json else show(
        f"# {found.title}\n\n{found.text}".rstrip()
    )


@app.command("show")
def show_now(note: _Note, path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Put a note on its readers' screens. One that has none is first shared with everyone."""
    give(ShowNote(note=note), path, as_json)


@app.command()
def hide(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Take the note that is shown off the screens. It stays shared."""
    give(ShowNote(), path, as_json)


@app.command()
def delete(note: _Note, path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Delete a note. `undo` brings it back."""
    give(DeleteNote(note=note), path, as_json)


@app.command("import")
def import_folder(
    folder: Annotated[Path, Argument(help="Such as an Obsidian vault, or a zip of one.")],
    preview: Annotated[bool, Option("--preview", help="Say what it would do.")] = False,
    replace: Annotated[
        bool, Option("--replace", help="Replace the text of notes with the same folder and title.")
    ] = False,
    encoding: options.Encoding = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Make each Markdown file a note that only the GM sees. What is passed over is named."""
    files = files_at(folder)
    with open_campaign(path, create=bool(path)) as campaign:
        with campaign.read() as (records, _):
            kept = notes_by_path(records)
        found = read_folder(files, kept, replace, encoding)
        for name, why in found.passed_over.items():
            remark(f"Passed over {name}: {why}")
        if not found.has_markdown:
            raise Refusal(f"{folder} has no Markdown file that can be read.")
        told = f"Would import {count(len(found.notes), 'note')}." if preview else "Nothing is new."
        if found.notes and not preview:
            told = found.save(campaign).text
        notes = [NoteSummary.of(note).as_data() for note in _views(campaign)]
    paths = [note.as_note().path for note in found.notes]
    if as_json:
        show_json({"notes": notes, "incoming": paths, "passed_over": found.passed_over})
    else:
        show("\n".join([*paths, told] if preview else [told]))


@app.command()
def export(
    folder: Annotated[Path, Argument(help="A new or empty folder, or a new .zip file.")],
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Write the GM's notes as Markdown files, with their pictures and secret passages."""
    with open_campaign(path) as campaign, campaign.read() as (records, _):
        exported = export_notes(records)
    write_folder(folder, exported.files)
    for text in (*exported.remarks, LEFT_OUT):
        remark(text)
    told = f"Wrote {count(exported.notes, 'note')} to {folder}."
    show_json({"files": list(exported.files)}) if as_json else show(told)


def _text(text: str | None, file: Path | None) -> str | None:
    if file is None:
        return text
    if text is not None:
        raise Refusal("Give --text or --file, not both.")
    with located(str(file)):
        if not (whole := decode_whole(read_bytes(file))):
            raise Refusal("The file is empty.")
        return whole


def _picture(file: Path | None) -> bytes | None:
    if file is None:
        return None
    from powerpatch.files.pictures import read_picture

    return read_picture(file)


def _views(campaign: Campaign) -> list[NoteView]:
    with campaign.read() as (records, _):
        return gm_views(records)


def _view(campaign: Campaign, id_or_title: str) -> NoteView:
    with campaign.read() as (records, _):
        id = note_id(gm_notes(records), id_or_title)
        return next(view for view in gm_views(records) if view.id == id)
