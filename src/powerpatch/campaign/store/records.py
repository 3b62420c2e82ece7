"""The campaign's current state: one row per thing, read and written as frozen dataclasses."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from powerpatch.base import codec
from powerpatch.base.errors import unknown
from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.names import find_named
from powerpatch.campaign.store.changes import ABSENT, Change, End, differences, moved_to
from powerpatch.campaign.store.encoding import Encoded, encode, encode_in_pieces, to_json
from powerpatch.campaign.store.newer_fields import completed
from powerpatch.campaign.store.pictures import Pictures
from powerpatch.rules.combat.state.combatant import Combatant

T = TypeVar("T")

RecordChanges = list[tuple[str, str, list[Change]]]  # shelf, id, changes


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """A kind of record. The name is part of the campaign format."""

    name: str
    shape: type[T]
    pieces: str = ""  # a long tuple in it, of which a command changes only a few items

    def __post_init__(self) -> None:
        _SHELVES[self.name] = self

    def new_id(self) -> str:
        """One that is never used again, even after an undo."""
        return self.name[0] + secrets.token_hex(6)

    def gave(self, id: str) -> bool:
        """Whether an id is like one of its own, though the record may be gone."""
        return id.startswith(self.name[0])


_PAST = "past"  # in place of an id, so that an old version does not push today's out of `_LATEST`
_SHELVES: dict[str, Shelf[Any]] = {}
_LATEST: dict[tuple[Shelf[Any], str], tuple[str, Any]] = {}  # each record's text, and its value
_WRITTEN: dict[tuple[str, str], Encoded] = {}  # the same as JSON data, to compare unparsed


class Records:
    """The records as one transaction sees them, and a note of all that it changes.

    A shelf that holds a single record keeps it under the empty id.
    """

    def __init__(
        self,
        connection: sqlite3.Connection,
        house_rules: Mapping[str, str] | None = None,
        nonce: str = "",
    ) -> None:
        self._nonce = nonce or secrets.token_hex(8)  # the same each time that a command is replayed
        self.house_rules = house_rules or {}  # settings overridden for this one command
        self.people: dict[str, Combatant] = {}  # everyone met so far: whose dice, what names
        self.connection = connection
        self._before: dict[tuple[str, str], Any] = {}
        self._kept_whole: set[str] = set()

    @property
    def pictures(self) -> Pictures:
        return Pictures(self.connection)

    def find(self, shelf: Shelf[T], id: str = "") -> T | None:
        text = self._read(shelf.name, id)
        return None if text is None else _decode(shelf, id, text)

    def text(self, shelf: Shelf[T]) -> str | None:
        """A shelf's single record, as it is stored."""
        return self._read(shelf.name, "")

    def get(self, shelf: Shelf[T], id: str) -> T:
        record = self.find(shelf, id)
        if record is None:
            raise unknown(shelf.name, id, ())
        return record

    def one(self, shelf: Shelf[T]) -> T:
        """A shelf's single record, or its defaults."""
        return self.find(shelf) or shelf.shape()

    def all(self, shelf: Shelf[T]) -> dict[str, T]:
        """By id, oldest first."""
        rows = self.connection.execute(
            "SELECT id, data FROM records WHERE shelf = ? ORDER BY rowid", (shelf.name,)
        ).fetchall()  # a cursor left open by a fault would pin the file as it was
        return {id: _decode(shelf, id, text) for id, text in rows}

    def put(self, shelf: Shelf[T], record: T, id: str = "") -> None:
        encoded = encode_in_pieces(record, shelf.pieces) if shelf.pieces else encode(record)
        self._remember_before(shelf.name, id)
        self._store(shelf.name, id, encoded.text)
        _WRITTEN[shelf.name, id] = encoded
        if shelf.pieces:  # it is not read back, so its unchanged items stay the same objects
            _LATEST[shelf, id] = encoded.text, record

    def update(self, shelf: Shelf[Any], id: str, **changes: object) -> None:
        self.put(shelf, replace(self.get(shelf, id), **changes), id)

    def add(self, shelf: Shelf[T], record: T, key: str = "") -> str:
        """With a `key`, a replay of the command gives the record the same id again."""
        id = shelf.name[0] + fingerprint(self._nonce + key)[:12] if key else shelf.new_id()
        self.put(shelf, record, id)
        return id

    def delete(self, shelf: Shelf[T], id: str = "") -> None:
        self._remember_before(shelf.name, id)
        self._store(shelf.name, id, None)

    def keep_whole(self, shelf: Shelf[T]) -> None:
        """Have the log hold all of a shelf's single record, as this command found it."""
        self._kept_whole.add(shelf.name)

    def changes(self) -> RecordChanges:
        found = (
            (shelf, id, list(differences(before, self._data(shelf, id))))
            for (shelf, id), before in self._before.items()
        )
        changed = [record for record in found if record[2]]
        for shelf, id, places in changed:
            if shelf in self._kept_whole and self._before[shelf, id] is not ABSENT:
                places[0]["whole"] = self._before[shelf, id]
        return changed

    def move_to(self, end: End, changes: RecordChanges) -> None:
        for shelf, id, places in changes:
            data = moved_to(end, _up_to_date(shelf, id, self._read(shelf, id)), places)
            self._store(shelf, id, None if data is ABSENT else to_json(data))

    def check(self) -> None:
        """Read every record. One on a shelf that is not in use need only be JSON."""
        rows = self.connection.execute("SELECT shelf, id, data FROM records").fetchall()
        for name, id, text in rows:
            if name in _SHELVES:
                _decode(_SHELVES[name], id, text)
            else:
                _parse(text)

    def _read(self, shelf: str, id: str) -> str | None:
        row = self.connection.execute(
            "SELECT data FROM records WHERE shelf = ? AND id = ?", (shelf, id)
        ).fetchone()
        return row[0] if row else None

    def _data(self, shelf: str, id: str) -> Any:
        """It may be shared, so it must not be changed."""
        text, written = self._read(shelf, id), _WRITTEN.get((shelf, id))
        return written.data if written and written.text == text else _up_to_date(shelf, id, text)

    def _remember_before(self, shelf: str, id: str) -> None:
        if (shelf, id) not in self._before:
            self._before[shelf, id] = self._data(shelf, id)

    def _store(self, shelf: str, id: str, text: str | None) -> None:
        if text is None:
            self.connection.execute("DELETE FROM records WHERE shelf = ? AND id = ?", (shelf, id))
            return
        self.connection.execute(
            "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
            (shelf, id, text),
        )


def id_named(names: Mapping[str, str], typed: str, what: str) -> str:
    """From an id or a whole name, given the names by id."""
    return typed if typed in names else find_named(names, names.__getitem__, typed, what, id_of=str)


def taken_back(shelf: Shelf[T], text: str | None, steps: list[list[Change]]) -> str | None:
    """A record's text as it was before these commands' changes. Nothing is stored."""
    for places in reversed(steps):
        data = moved_to("before", _up_to_date(shelf.name, _PAST, text), places)
        text = None if data is ABSENT else to_json(data)
    return text


def decoded(shelf: Shelf[T], text: str) -> T:
    return _decode(shelf, _PAST, text)


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Stored text that will not load is damage to the file, not a mistake of the user's."""
    try:
        yield
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise sqlite3.DataError(f"{what} cannot be read") from error


def _parse(text: str | None) -> Any:
    with decoding("one of its records"):
        return ABSENT if text is None else json.loads(text)


def _up_to_date(shelf: str, id: str, text: str | None) -> Any:
    """Its data with every field that it has today, whichever release wrote it."""
    if text is None or shelf not in _SHELVES:
        return _parse(text)
    return completed(_parse(text), _decode(_SHELVES[shelf], id, text))


def _decode(shelf: Shelf[T], id: str, text: str) -> T:
    """Records are frozen, so every screen that shows one can share it until it changes."""
    latest = _LATEST.get((shelf, id))
    if latest is None or latest[0] != text:
        with decoding(f"a {shelf.name} record"):
            latest = _LATEST[shelf, id] = text, codec.load(shelf.shape, json.loads(text))
    record: T = latest[1]
    return record
