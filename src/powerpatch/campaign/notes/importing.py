"""A folder of Markdown, such as an Obsidian vault, read as notes. Its preview is what is saved."""

import posixpath
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import (
    MAX_FOLDER_BYTES,
    MAX_FOLDER_FILES,
    MAX_FOLDER_NOTES,
    MAX_FOLDER_TEXT,
    MAX_INPUT_BYTES,
    MAX_PICTURE_BYTES,
)
from powerpatch.base.names import folded
from powerpatch.campaign.campaign import Campaign, Receipt
from powerpatch.campaign.notes.commands import NotebookCommand, check_showable, kept_picture, pinned
from powerpatch.campaign.notes.note import NOTES, Note, folder_path, lines_of
from powerpatch.campaign.notes.readers import GmReader
from powerpatch.campaign.notes.readings import view_of
from powerpatch.campaign.store.pictures import name_of
from powerpatch.campaign.store.records import Records
from powerpatch.dice.table import Table
from powerpatch.files.folders import FolderFile, from_file_name, is_hidden
from powerpatch.files.text import decode_whole
from powerpatch.narration.units import count
from powerpatch.rules.bookkeeping import Kept

NOTE_SUFFIXES = (".md", ".markdown")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".bmp")
FOLDER_LIMITS = (
    f"{MAX_FOLDER_NOTES:,} notes of {MAX_FOLDER_TEXT // 10**6} million characters in all, "
    f"{MAX_FOLDER_FILES:,} files, and {MAX_FOLDER_BYTES // 2**20} MB of notes and pictures"
)


@dataclass(frozen=True)
class IncomingNote:
    title: str
    text: str = ""
    folder: str = ""
    image: str = ""
    replaces: str = ""  # the id of the note that takes this text

    def as_note(self) -> Note:
        return Note(self.title, lines_of(self.text), folder=folder_path(self.folder))


@dataclass(frozen=True, kw_only=True)
class ImportNotes(NotebookCommand):
    """Save a batch of the GM's notes, all or none. A new one is shared with nobody."""

    notes: tuple[IncomingNote, ...]

    def run(self, records: Records, table: Table) -> None:
        if not 0 < len(self.notes) <= MAX_FOLDER_NOTES:
            raise Refusal(f"Import from 1 to {MAX_FOLDER_NOTES:,} notes at a time.")
        ids = [self._save(records, incoming) for incoming in self.notes]
        reader = GmReader(records)  # now that they can link to one another
        for id in ids:
            records.put(NOTES, pinned(reader.notes[id], reader), id)
        table.note(Kept("Imported", (count(len(ids), "note"),)))

    def _save(self, records: Records, incoming: IncomingNote) -> str:
        note, id = incoming.as_note(), incoming.replaces or NOTES.new_id()
        check_showable(note.lines)
        if incoming.replaces:
            note = replace(records.get(NOTES, id), lines=note.lines)
        if note.author:
            raise Refusal("A player’s note cannot be replaced.")
        image = kept_picture(records, incoming.image) or note.image
        records.put(NOTES, replace(note, image=image), id)
        return id


@dataclass
class FolderImport:
    notes: list[IncomingNote] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)  # by the names that they will have
    passed_over: dict[str, str] = field(default_factory=dict)  # why, by path
    has_markdown: bool = False  # that can be read, whether or not it is new

    def save(self, campaign: Campaign, request_id: str = "") -> Receipt:
        with campaign.write() as records:
            for picture in self.pictures.values():
                records.pictures.keep(picture)
            return campaign.perform(ImportNotes(notes=tuple(self.notes)), request_id=request_id)


def notes_by_path(records: Records) -> dict[str, IncomingNote]:
    """The GM's own, each as a file that replaced it with no change would be."""
    reader = GmReader(records)
    return {
        folded(note.path): IncomingNote(note.title, view_of(reader, id, note).text, replaces=id)
        for id, note in reversed(reader.notes.items())
        if reader.owns(note)
    }


def read_folder(
    files: Iterable[FolderFile],
    kept: dict[str, IncomingNote],
    replacing: bool = False,
    encoding: str | None = None,
) -> FolderImport:
    """Every file becomes a note or a note's picture, or else is named as passed over."""
    folder = _Folder(files)
    for file in folder.notes:
        try:
            folder.add_note(file, kept, replacing, encoding)
        except _TooMuch:
            raise
        except Refusal as refusal:
            folder.result.passed_over[file.path] = str(refusal)
    folder.result.passed_over = dict(sorted(folder.result.passed_over.items()))
    return folder.result


class _TooMuch(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"The folder has too {what}. The limit is {FOLDER_LIMITS}. Import a part.")


class _Folder:
    def __init__(self, files: Iterable[FolderFile]) -> None:
        self.result, self.notes = FolderImport(), list[FolderFile]()
        self._pictures: dict[str, FolderFile] = {}  # by folded `/path`, and by name alone
        self._cleaned: dict[str, str] = {}
        self._bytes = self._characters = 0
        found = list(islice(files, MAX_FOLDER_FILES + 1))
        if len(found) > MAX_FOLDER_FILES:
            raise _TooMuch("many files")
        for file in sorted(found, key=lambda file: file.path):
            self._sort(file._replace(path=unicodedata.normalize("NFC", file.path)))
        if len(self.notes) > MAX_FOLDER_NOTES:
            raise _TooMuch("many notes")

    def add_note(
        self, file: FolderFile, kept: dict[str, IncomingNote], replacing: bool, encoding: str | None
    ) -> None:
        *folders, title = map(from_file_name, posixpath.splitext(file.path)[0].split("/"))
        text = decode_whole(self._read(file, MAX_INPUT_BYTES), encoding)
        self._characters += len(text)
        if self._characters > MAX_FOLDER_TEXT:
            raise _TooMuch("much text")
        incoming = IncomingNote(title.strip(), text, "/".join(folders))
        note = incoming.as_note()
        self.result.has_markdown = True
        old = kept.get(folded(note.path))
        if old and old.text == text:
            raise Refusal("The campaign already has this note.")
        if old and not replacing:
            raise Refusal("The campaign has a note of this name with another text, which is kept.")
        check_showable(note.lines)
        image, replaces = self._picture_for(file, note), old.replaces if old else ""
        if old and any(other.replaces == replaces for other in self.result.notes):
            raise Refusal("Another file replaces the note of this name.")
        self.result.notes.append(replace(incoming, image=image, replaces=replaces))

    def _sort(self, file: FolderFile) -> None:
        steps, path = file.path.split("/"), folded(f"/{file.path}")
        shown = len(list(takewhile(lambda step: not is_hidden(step), steps)))
        if shown < len(steps):
            self.result.passed_over["/".join(steps[: shown + 1])] = "It is hidden."
        elif path.endswith(NOTE_SUFFIXES):
            self.notes.append(file)
        elif path.endswith(PICTURE_SUFFIXES):
            self._pictures[path] = file
            self._pictures.setdefault(posixpath.basename(path), file)
            self.result.passed_over[file.path] = "No note that is imported has it as its picture."
        else:
            self.result.passed_over[file.path] = "It is neither Markdown nor a picture."

    def _picture_for(self, file: FolderFile, note: Note) -> str:
        """The one beside it with its name, or else the first that it embeds for all to see."""
        stem = posixpath.splitext(file.path)[0]
        wanted = [f"/{stem}{suffix}" for suffix in PICTURE_SUFFIXES]
        for path in (link.attachment for link in note.for_others.links if link.is_embed):
            beside = posixpath.normpath(posixpath.join("/", posixpath.dirname(stem), path))
            wanted += [beside, f"/{path}", posixpath.basename(path)]
        found = dict.fromkeys(filter(None, (self._pictures.get(folded(path)) for path in wanted)))
        image = ""
        for picture in found:
            if not image:
                image = self._clean(picture)
            elif picture.path not in self._cleaned:
                why = f"A note has one picture, and “{note.title}” has another."
                self.result.passed_over[picture.path] = why
        return image

    def _clean(self, picture: FolderFile) -> str:
        from powerpatch.files.pictures import clean_picture  # slow to load

        if picture.path not in self._cleaned:
            try:
                data = clean_picture(self._read(picture, MAX_PICTURE_BYTES), "It")
            except _TooMuch:
                raise
            except Refusal as refusal:
                self._cleaned[picture.path] = ""
                self.result.passed_over[picture.path] = str(refusal)
            else:
                self._cleaned[picture.path] = name = name_of(data)
                self.result.pictures[name] = data
                del self.result.passed_over[picture.path]
        return self._cleaned[picture.path]

    def _read(self, file: FolderFile, most: int) -> bytes:
        data = file.read(most + 1)
        self._bytes += len(data)
        if self._bytes > MAX_FOLDER_BYTES:
            raise _TooMuch("much in it")
        return data
