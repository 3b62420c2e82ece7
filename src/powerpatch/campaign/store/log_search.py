"""Searching the whole log without decoding it, which for a long campaign would take seconds."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

from powerpatch.base import codec
from powerpatch.campaign.store.changes import Change
from powerpatch.campaign.store.encoding import to_json
from powerpatch.campaign.store.records import decoding
from powerpatch.dice.events import Event

NO_END = 2**62


class LoggedEvent(NamedTuple):
    entry: int
    at: str
    event: Event


class Appearance(NamedTuple):
    entry: int
    who: str
    public_name: str | None  # none if they were hidden


class LogSearch:
    """It finds only entries that stand, and gives them oldest first."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute

    def events(self, field: str, values: Collection[str]) -> Iterator[LoggedEvent]:
        """Those with one of these plain words in a field."""
        marks = [_holding(field, value) for value in values]
        has_one = " OR ".join("play GLOB ?" for _ in marks)
        query = f"""SELECT id, at, json_extract(play, '$.events') FROM log
            WHERE undone = 0 AND ({has_one}) ORDER BY id"""
        for id, at, text in self._sql(query, marks).fetchall():
            with decoding("part of its log"):
                found = [event for event in json.loads(text) if event.get(field) in values]
                events = [codec.load(Event, event) for event in found]
            yield from (LoggedEvent(id, at, event) for event in events)

    def latest(self, scope: str, field: str, value: str) -> str | None:
        """The whole text of the last entry with such an event, which no other campaign's has."""
        query = """SELECT id || at || play FROM log
            WHERE scope = ? AND undone = 0 AND play GLOB ? ORDER BY id DESC LIMIT 1"""
        row = self._sql(query, (scope, _holding(field, value))).fetchone()
        return row[0] if row else None

    def people(self, scope: str, end: int = NO_END) -> Iterator[Appearance]:
        """Each person whom each entry before `end` names."""
        query = """SELECT log.id, key, CASE WHEN json_extract(value, '$.hidden') THEN NULL
            ELSE coalesce(
                nullif(json_extract(value, '$.alias'), ''), json_extract(value, '$.label')) END
            FROM log, json_each(play, '$.people')
            WHERE scope = ? AND undone = 0 AND log.id < ? ORDER BY log.id"""
        return map(Appearance._make, self._sql(query, (scope, end)).fetchall())

    def changes(
        self, shelf: str, start: int = 0, end: int = NO_END, scope: str = ""
    ) -> list[tuple[int, list[Change]]]:
        """What each entry from `start` up to `end` did to a shelf's single record."""
        where, values = ("scope = ? AND ", [scope]) if scope else ("", [])
        query = f"""SELECT id, changes FROM log WHERE {where}undone = 0 AND id >= ? AND id < ?
            AND instr(changes, ?) ORDER BY id"""
        rows = self._sql(query, (*values, start, end, to_json([shelf, ""])[:-1])).fetchall()
        with decoding("part of its log"):
            changed = ((id, record) for id, text in rows for record in json.loads(text))
            return [(id, places) for id, (name, _, places) in changed if name == shelf]

    def whole_before(self, shelf: str, entry: int) -> str | None:
        """The text of a shelf's single record as an entry found it, if the entry kept that."""
        query = """SELECT json_extract(value, '$[2][0].whole') FROM log, json_each(changes)
            WHERE log.id = ? AND json_extract(value, '$[0]') = ?"""
        row = self._sql(query, (entry, shelf)).fetchone()
        return row[0] if row else None

    def mark(self, start: int, end: int) -> tuple[int, float]:
        """Differs once any entry from `start` up to `end` is added, undone or redone."""
        query = "SELECT count(*), total(id) FROM log WHERE undone = 0 AND id >= ? AND id < ?"
        count, total = self._sql(query, (start, end)).fetchone()
        return count, total


def _holding(field: str, value: str) -> str:
    """For GLOB, which is several times as fast as `instr`."""
    return f'*{field}":"{value}"*'
