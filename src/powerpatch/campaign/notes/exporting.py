"""The GM's notes as a folder of Markdown, which Obsidian opens and which imports back."""

import posixpath
from dataclasses import dataclass, field

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded, told_apart
from powerpatch.campaign.notes.importing import PICTURE_SUFFIXES
from powerpatch.campaign.notes.note import Note
from powerpatch.campaign.notes.readers import GmReader
from powerpatch.campaign.notes.readings import view_of
from powerpatch.campaign.store.records import Records
from powerpatch.files.folders import as_file_name

LEFT_OUT = "Left out: players’ notes, whom each note is shared with, and what it is attached to."
_LONGEST_STEP = 230  # bytes, of the 255 that a file's name can have


@dataclass
class FolderExport:
    files: dict[str, bytes] = field(default_factory=dict)  # by path
    notes: int = 0
    remarks: list[str] = field(default_factory=list)


def export_notes(records: Records) -> FolderExport:
    reader, export = GmReader(records), FolderExport()
    stems: set[str] = set()
    pictures: dict[str, str] = {}  # their names in the campaign, by their files' folded names
    for id, note in reader.notes.items():
        if reader.owns(note):
            stem = _free_stem(note, stems, export.remarks)
            export.files[f"{stem}.md"] = view_of(reader, id, note).text.encode(errors="replace")
            export.notes += 1
            if data := records.pictures.find(note.image):
                export.files[_place_for_picture(note, stem, pictures)] = data
            elif note.image:
                export.remarks.append(f"The picture of “{note.title}” is missing or damaged.")
    if not export.notes:
        raise Refusal("You have no notes to export.")
    return export


def _free_stem(note: Note, taken: set[str], remarks: list[str]) -> str:
    steps = [as_file_name(step) for step in (*note.folder.split("/"), note.title) if step]
    short = "/".join(step.encode()[:_LONGEST_STEP].decode(errors="ignore") for step in steps)
    stem = told_apart(short, taken)
    if stem != "/".join(steps):
        why = "too long" if stem == short else "taken"
        remarks.append(f"“{note.path}” is saved as “{stem}.md”, since its own name is {why}.")
    return stem


def _place_for_picture(note: Note, stem: str, placed: dict[str, str]) -> str:
    """Under the name by which the note embeds it, or else beside the note and named like it."""
    paths = (link.attachment for link in note.for_others.links if link.is_embed)
    name = posixpath.basename(next((p for p in paths if p.lower().endswith(PICTURE_SUFFIXES)), ""))
    is_fit = name and as_file_name(name) == name and len(name.encode()) <= _LONGEST_STEP
    if is_fit and placed.setdefault(folded(name), note.image) == note.image:
        return f"attachments/{name}"
    return stem + posixpath.splitext(note.image)[1]
