"""A note: Markdown and perhaps a picture, which the GM or a player keeps, and may share."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_NAME_LENGTH
from powerpatch.base.names import check_name, check_text, folded
from powerpatch.base.values import derived
from powerpatch.campaign.notes.links import TypedLink, links_in
from powerpatch.campaign.notes.passages import aliases_in, without_secrets
from powerpatch.campaign.play.encounters import ENCOUNTERS, scene_called, scene_name_now
from powerpatch.campaign.seats.seat import SeatMark
from powerpatch.campaign.store.records import Records, Shelf, id_named

_HEADING = re.compile(r"^[> ]*#{1,6} +(.+)", re.MULTILINE)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@dataclass(frozen=True)
class SceneMark:
    """A scene by its name, which follows that of the prepared one if there is one."""

    name: str
    encounter: str = ""

    @classmethod
    def of(cls, records: Records, name: str) -> "SceneMark":
        check_name(name, "scene’s name")
        name = scene_name_now(records, name)
        return cls(name, scene_called(records, name))

    def name_now(self, records: Records) -> str:
        return (records.find(ENCOUNTERS, self.encounter) or self).name

    def is_called(self, records: Records, name: str) -> bool:
        return folded(self.name_now(records)) == folded(scene_name_now(records, name))


@dataclass(frozen=True)
class Note:
    title: str
    lines: tuple[str, ...] = ()  # so that the log holds only those that an edit changed
    image: str = ""  # a picture's name
    author: SeatMark | None = None  # none for the GM
    shared: bool = False  # with everyone
    readers: tuple[SeatMark, ...] = ()
    for_gm: bool = False  # a player's whisper
    character: str = ""  # an id in the cast
    scene: SceneMark | None = None
    folder: str = ""  # such as `People/Quay`
    pins: dict[str, str] = field(default_factory=dict)  # ids, by the folded names in its links

    def __post_init__(self) -> None:
        check_name(self.title, "note’s title")
        check_text(self.text, "note")

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.title}" if self.folder else self.title

    @derived
    def links(self) -> tuple[TypedLink, ...]:
        return links_in(self.text)

    @derived
    def headings(self) -> frozenset[str]:
        return frozenset(map(folded, _HEADING.findall(self.text)))

    @derived
    def aliases(self) -> list[str]:
        return aliases_in(self.text)

    @derived
    def for_others(self) -> "Note":
        """Without its secret passages."""
        text = without_secrets(self.text)
        names = {folded(name) for link in links_in(text) for name, _ in link.readings()}
        pins = {name: id for name, id in self.pins.items() if name in names}
        return replace(self, lines=lines_of(text), pins=pins)


@dataclass(frozen=True)
class Showing:
    """The note that is on the screens of those who may read it."""

    note: str = ""
    mark: str = ""  # new at each showing; a count would tell a seat of whispers to others


NOTES = Shelf("note", Note)
SHOWING = Shelf("showing", Showing)


def lines_of(text: str) -> tuple[str, ...]:
    """A form ends its lines as Windows does."""
    unix = text.replace("\r\n", "\n").replace("\r", "\n")
    return tuple(unix.split("\n")) if unix else ()


def folder_path(typed: str) -> str:
    path = "/".join(filter(None, map(str.strip, typed.split("/"))))
    if path:
        check_name(path, "folder’s name")
    return path


def gm_notes(records: Records) -> dict[str, Note]:
    """All but those that players keep to themselves, even once their seats are gone."""
    return {
        id: note
        for id, note in records.all(NOTES).items()
        if not note.author or note.shared or note.for_gm
    }


def notes_by_the_gm(records: Records) -> dict[str, Note]:
    return {id: note for id, note in records.all(NOTES).items() if not note.author}


def ids_titled(records: Records, title: str) -> list[str]:
    """The notes that a goal which names this title could mean."""
    notes = notes_by_the_gm(records).items()
    return [id for id, note in notes if folded(note.title) == folded(title)]


def note_id(notes: dict[str, Note], id_or_title: str) -> str:
    at_path = [id for id, note in notes.items() if note.folder and note.path == id_or_title]
    if len(at_path) == 1:
        return at_path[0]
    return id_named({id: note.title for id, note in notes.items()}, id_or_title, "note called")


def mentions(query: str, *texts: str) -> bool:
    """Whether every word of a search is somewhere in them, whatever its case and accents."""
    if len(query) > MAX_NAME_LENGTH:
        raise Refusal(f"The search has {len(query):,} characters; the limit is {MAX_NAME_LENGTH}.")
    words = _unaccented(query).split()
    whole = _unaccented(" ".join(texts)) if words else ""
    return all(word in whole for word in words)


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", folded.__wrapped__(text))  # too long for its cache
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters)).translate(_PLAIN_LETTERS)
