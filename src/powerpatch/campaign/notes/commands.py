"""Writing, sharing and showing notes."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.limits import MAX_NOTE_LINKS, MAX_SEAT_NOTES, MAX_SEAT_TEXT
from powerpatch.base.names import check_text
from powerpatch.base.references import NoteTitle, renamed
from powerpatch.campaign.cast.members import member_id
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.notes.former_names import remember_name
from powerpatch.campaign.notes.links import links_in
from powerpatch.campaign.notes.note import (
    NOTES,
    SHOWING,
    Note,
    SceneMark,
    Showing,
    folder_path,
    gm_notes,
    ids_titled,
    lines_of,
    note_id,
)
from powerpatch.campaign.notes.passages import without_secrets
from powerpatch.campaign.notes.readers import GmReader, NoteReader
from powerpatch.campaign.play.encounters import ENCOUNTERS
from powerpatch.campaign.play.fights import find_fight, save_fight
from powerpatch.campaign.seats.seat import SEATS, SeatMark
from powerpatch.campaign.store.log import PRIVATE
from powerpatch.campaign.store.records import Records, id_named
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept

NOTEBOOK = "notes"


def version_of(note: Note) -> str:
    """Tells one wording of a note from another."""
    return fingerprint(note.lines)


def kept_picture(records: Records, name: str) -> str:
    name = name.rpartition("/")[2]  # its path on the server will do
    if name and name not in records.pictures.names():
        raise Refusal(f"The campaign has no picture “{name[:80]}”. Upload it first.")
    return name


class NotebookCommand(RecordCommand, abstract=True):
    """The GM's."""

    scope = NOTEBOOK


@dataclass(frozen=True, kw_only=True)
class SaveNote(NotebookCommand):
    """Add a note, or change the one whose id or title is `note`. What is left out stays as it is.

    It is the GM's own unless it is `shared` with everyone, or has `seats`. With `show` it is put
    on its readers' screens too. It is refused if its text is no longer the `version` that was seen.
    """

    note: str = ""
    title: str | None = None
    text: str | None = None
    folder: str | None = None
    image: str | None = None
    shared: bool | None = None
    seats: tuple[str, ...] | None = None
    character: str | None = None
    scene: str | None = None
    show: bool = False
    version: str = ""

    def run(self, records: Records, table: Table) -> None:
        id = note_id(gm_notes(records), self.note) if self.note else NOTES.new_id()
        note = _reworded(records.find(NOTES, id), self)
        if note.author:
            raise Refusal(f"“{note.title}” is {note.author.name}’s, who alone can change it.")
        was = (records.find(NOTES, id) or note).title
        note = self._attached(records, self._addressed(records, note))
        records.put(NOTES, note if self.text is None else pinned(note, GmReader(records)), id)
        if was != note.title:
            remember_name(records, id, was, note.title)
            _follow_title(records, was, note.title)
        table.note(Kept("Saved the note" if self.note else "Added the note", (note.title,)))
        if self.show:
            ShowNote(note=id).run(records, table)

    def _addressed(self, records: Records, note: Note) -> Note:
        if self.shared and self.seats:
            raise Refusal("Share it with everyone or with some seats, not both.")
        if self.seats is not None:
            readers = dict.fromkeys(_seat_called(records, seat) for seat in self.seats)
            note = replace(note, readers=tuple(readers), shared=note.shared and not readers)
        if self.shared is not None:
            note = replace(note, shared=self.shared, readers=() if self.shared else note.readers)
        return note

    def _attached(self, records: Records, note: Note) -> Note:
        if self.image is not None:
            note = replace(note, image=kept_picture(records, self.image))
        if self.character is not None:
            note = replace(note, character=self.character and member_id(records, self.character))
        if self.scene is not None:
            name = self.scene.strip()
            note = replace(note, scene=SceneMark.of(records, name) if name else None)
        return note


@dataclass(frozen=True, kw_only=True)
class DeleteNote(NotebookCommand):
    """Delete a note, by its id or title. A player's is only taken back to its author."""

    note: str

    def run(self, records: Records, table: Table) -> None:
        id = note_id(gm_notes(records), self.note)
        note = records.get(NOTES, id)
        if note.author:
            records.put(NOTES, replace(note, shared=False, for_gm=False), id)
            table.note(Kept("Gave back the note", (note.title,)))
        else:
            records.delete(NOTES, id)
            table.note(Kept("Deleted the note", (note.title,)))


@dataclass(frozen=True, kw_only=True)
class ShowNote(NotebookCommand):
    """Put a note on its readers' screens, or with no `note` take down the one that is there.

    One that has no readers is first shared with everyone. The TV shows only what everyone may read.
    """

    note: str = ""

    def run(self, records: Records, table: Table) -> None:
        if not self.note:
            if not (shown := records.find(NOTES, records.one(SHOWING).note)):
                raise Refusal("No note is being shown.")
            records.delete(SHOWING)
            table.note(Kept("Stopped showing", (shown.title,)))
            return
        id = note_id(gm_notes(records), self.note)
        note = records.get(NOTES, id)
        if not note.readers:
            records.put(NOTES, replace(note, shared=True), id)
        records.put(SHOWING, Showing(id, SHOWING.new_id()))
        table.note(Kept("Showed", (note.title,)))


@dataclass(frozen=True, kw_only=True)
class SaveOwnNote(RecordCommand):
    """A player adds a note, or changes or deletes one of their own. The log tells no more of it."""

    author: str = ""  # the id of the seat that gives this
    note: str = ""
    title: str | None = None
    text: str | None = None
    folder: str | None = None
    shared: bool | None = None
    for_gm: bool | None = None
    delete: bool = False
    version: str = ""
    pins: dict[str, str] | None = None  # for a new text, from what the seat sees

    @property
    def scope(self) -> str:
        return own_scope(self.author)

    def run(self, records: Records, table: Table) -> None:
        author = SeatMark(self.author, records.get(SEATS, self.author).name)
        own = {
            id: note
            for id, note in records.all(NOTES).items()
            if note.author and note.author.holder(records) == self.author
        }
        id = note_id(own, self.note) if self.note or self.delete else NOTES.new_id()
        if self.delete:
            records.delete(NOTES, id)
        else:
            note = _reworded(own.get(id), self)
            note = note if self.pins is None else replace(note, pins=self.pins)
            _check_room(own, id, note)
            shared = note.shared if self.shared is None else self.shared
            for_gm = note.for_gm if self.for_gm is None else self.for_gm
            records.put(NOTES, replace(note, author=author, shared=shared, for_gm=for_gm), id)
        table.note(Kept("Deleted" if self.delete else "Saved", (f"a note of {author.name}’s",)))

    def by(self, seat_id: str, reader: NoteReader) -> "SaveOwnNote":
        pins = None
        if self.text is not None and not self.delete:
            own = {id: note for id, note in reader.notes.items() if reader.owns(note)}
            note = _reworded(own[note_id(own, self.note)] if self.note else None, self)
            pins = reader.pins_for(replace(note, author=SeatMark(seat_id, "")))
        return replace(self, author=seat_id, pins=pins)


def pinned(note: Note, reader: NoteReader) -> Note:
    return replace(note, pins=reader.pins_for(note))


def _check_room(own: dict[str, Note], id: str, note: Note) -> None:
    """Every screen reads through them, so no seat may keep adding. It can always cut down."""
    after = own | {id: note}
    old, new = (sum(len(one.text) for one in notes.values()) for notes in (own, after))
    if len(after) > max(len(own), MAX_SEAT_NOTES) or new > max(old, MAX_SEAT_TEXT):
        raise Refusal(
            f"Your notebook is full: the limit is {MAX_SEAT_NOTES:,} notes, and "
            f"{MAX_SEAT_TEXT:,} characters in all. Delete or shorten some."
        )


def own_scope(seat_id: str) -> str:
    return PRIVATE + seat_id


def _reworded(old: Note | None, change: SaveNote | SaveOwnNote) -> Note:
    title, text, version = change.title, change.text, change.version
    note = old or Note((title or "").strip())
    if version and text is not None and version != version_of(note):
        raise Refusal(
            f"The text of “{note.title}” has been changed elsewhere since you opened it. "
            "Copy what you wrote, and open it again."
        )
    title = note.title if title is None else title.strip()
    lines = note.lines if text is None else lines_of(text)
    if lines != note.lines:
        check_showable(lines)
    folder = note.folder if change.folder is None else folder_path(change.folder)
    return replace(note, title=title, lines=lines, folder=folder)


def check_showable(lines: tuple[str, ...]) -> None:
    from powerpatch.files.prose import render  # slow to load, and most commands have no need

    check_text(text := "\n".join(lines), "note")
    if (links := len(links_in(text))) > MAX_NOTE_LINKS:
        raise Refusal(f"The note has {links:,} links; the limit is {MAX_NOTE_LINKS:,}. Split it.")
    render(without_secrets(text))


def _seat_called(records: Records, id_or_name: str) -> SeatMark:
    seats = records.all(SEATS)
    id = id_named({id: seat.name for id, seat in seats.items()}, id_or_name, "seat called")
    if seats[id].watches:
        raise Refusal(f"{seats[id].name} is a shared screen, which shows what everyone may read.")
    return SeatMark(id, seats[id].name)


def _follow_title(records: Records, was: str, now: str) -> None:
    """A goal names the note that it shares, unless another note still has that title."""
    if ids_titled(records, was):
        return
    for id, scene in records.all(ENCOUNTERS).items():
        if (followed := renamed(scene, NoteTitle, {was: now})) is not scene:
            records.put(ENCOUNTERS, followed, id)
    fight = find_fight(records)
    if fight and (running := renamed(fight, NoteTitle, {was: now})) is not fight:
        save_fight(records, running)
