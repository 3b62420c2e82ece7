"""The log: every command as it was played. History is read, never recomputed."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from powerpatch.base import codec
from powerpatch.base.values import derived
from powerpatch.campaign.store.changes import End
from powerpatch.campaign.store.encoding import to_json
from powerpatch.campaign.store.records import RecordChanges, Records, decoding
from powerpatch.dice.events import Event
from powerpatch.dice.foresight import Stakes
from powerpatch.dice.questions import Answer
from powerpatch.narration.questions import Briefing, briefing
from powerpatch.narration.stories import Story, tell
from powerpatch.narration.voice import Persona, Voice
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.command import Command

GM = "gm"
PRIVATE = "seat:"  # starts the scope of what a player does that is no business of the GM's


@dataclass(frozen=True)
class Play:
    """A command with its answers and events: all of them, or as far as it got before a pause."""

    command: Command
    seat: str = GM
    house_rules: dict[str, str] = field(default_factory=dict)
    seed: int | None = None
    answers: tuple[Answer, ...] = ()
    events: tuple[Event, ...] = ()
    people: dict[str, Persona] = field(default_factory=dict)
    revises: bool = False  # a late reroll, whose first telling comes back if it is cancelled
    typed: tuple[str, ...] = ()  # real dice that wait for the rolls after a pause
    kept: tuple[Answer, ...] = ()  # a late reroll's first telling, from the offer on
    unused_dice: tuple[str, ...] = ()
    stakes: Stakes | None = None  # of the open questions
    nonce: str = field(default="", compare=False)  # its own mark, and a source of new ids

    @property
    def voice(self) -> Voice:
        return Voice(self.people)

    @property
    def story(self) -> Story:
        """As told to the GM."""
        return tell(self.events, self.voice)

    @derived
    def starts_a_fight(self) -> bool:
        return any(isinstance(e, Did) and e.deed is Deed.FIGHT_BEGAN for e in self.events)

    @property
    def briefing(self) -> Briefing:
        """On the open questions, as told to the GM."""
        return briefing(self.stakes or Stakes(), self.asked, self.voice)

    @property
    def asked(self) -> list[str]:
        return [answer.question.who for answer in self.open_questions.values()]

    @derived
    def open_questions(self) -> dict[int, Answer]:
        return {i: answer for i, answer in enumerate(self.answers) if answer.value is None}

    @derived
    def late_offers(self) -> dict[int, Answer]:
        return {i: answer for i, answer in enumerate(self.answers) if answer.passed_over}


@dataclass(frozen=True)
class LogEntry:
    id: int
    scope: str
    at: str
    play: Play


_BATCH = 40
_CHANGES = TypeAdapter(RecordChanges)


class Log:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._sql = connection.execute

    def append(self, play: Play, changes: RecordChanges) -> LogEntry:
        """Add an entry, after which nothing undone in its scope can be redone."""
        scope, at = play.command.scope, datetime.now(UTC).isoformat(timespec="seconds")
        self._sql("UPDATE log SET undone = -1 WHERE scope = ? AND undone > 0", (scope,))
        row = self._sql(
            "INSERT INTO log (scope, seat, at, play, changes) VALUES (?, ?, ?, ?, ?) RETURNING id",
            (scope, play.seat, at, to_json(codec.dump(play)), to_json(changes)),
        ).fetchone()
        return LogEntry(row[0], scope, at, play)

    def entry(self, id: int) -> LogEntry:
        return self._entries("WHERE id = ?", id)[0]

    def recent(self, scope: str | None, limit: int, before: int | None = None) -> list[LogEntry]:
        """Entries that stand, newest first, in one scope or in all."""
        where, values = ("scope = ? AND ", [scope]) if scope else ("", [])
        clause = f"WHERE {where}undone = 0 AND id < ? ORDER BY id DESC LIMIT ?"
        return self._entries(clause, *values, before or 2**62, limit)

    def going_back(self, scope: str | None) -> Iterator[LogEntry]:
        """All that `recent` could give, read only as far as they are wanted."""
        before = None
        while batch := self.recent(scope, _BATCH, before):
            yield from batch
            before = batch[-1].id

    def after(self, id: int, limit: int, undone_too: bool = False) -> list[LogEntry]:
        """The entries that follow one, oldest first."""
        where = "" if undone_too else "undone = 0 AND "
        return self._entries(f"WHERE {where}id > ? ORDER BY id LIMIT ?", id, limit, sweeping=True)

    def between(
        self, start: int, end: int, scopes: Sequence[str], holding: Sequence[dict[str, str]]
    ) -> list[LogEntry]:
        """From `start` up to `end`: those in scopes like these, or holding one of these fields."""
        tests = [*("scope GLOB ?" for _ in scopes), *("instr(play, ?)" for _ in holding)]
        marks = (to_json(fields)[1:-1] for fields in holding)
        clause = f"WHERE undone = 0 AND id >= ? AND id < ? AND ({' OR '.join(tests)}) ORDER BY id"
        return self._entries(clause, start, end, *scopes, *marks, sweeping=True)

    def to_undo(self, scope: str) -> LogEntry | None:
        return next(iter(self.recent(scope, 1)), None)

    def scope_to_undo(self) -> str:
        """That of a paused command, or else of the GM's latest."""
        paused = self._value("SELECT scope FROM scopes WHERE pending IS NOT NULL")
        latest = "SELECT scope FROM log WHERE undone = 0 AND seat = ? ORDER BY id DESC"
        return paused or self._value(latest, GM) or FIGHT

    def latest_move(self, scope: str) -> tuple[LogEntry | None, list[LogEntry]]:
        """The entry whose passed-over rerolls are on offer, and the asides since, newest first."""
        asides: list[LogEntry] = []
        entry = self.to_undo(scope)
        while entry and entry.play.command.is_aside:
            asides.append(entry)
            entry = next(iter(self.recent(scope, 1, before=entry.id)), None)
        return entry, asides

    def late_offers(self, entry: LogEntry) -> dict[int, Answer]:
        """The rerolls that can be taken from an entry now."""
        offers = entry.play.late_offers
        if not offers or self.pending(entry.scope):
            return {}
        latest, _ = self.latest_move(entry.scope)
        return offers if latest and latest.id == entry.id else {}

    def to_redo(self, scope: str) -> LogEntry | None:
        found = self._entries("WHERE scope = ? AND undone > 0 ORDER BY undone DESC LIMIT 1", scope)
        return found[0] if found else None

    def scope_to_redo(self) -> str:
        query = "SELECT scope FROM log WHERE scope NOT GLOB ? AND undone > 0 ORDER BY undone DESC"
        return self._value(query, f"{PRIVATE}*") or FIGHT

    def changes(self, entry: LogEntry) -> RecordChanges:
        text = self._value("SELECT changes FROM log WHERE id = ?", entry.id)
        with decoding("part of its log"):
            changes = _CHANGES.validate_python(json.loads(text))
            if not all(isinstance(c.get("path"), list) for *_, places in changes for c in places):
                raise ValueError("A change has no path.")
        return changes

    def move_to(self, end: End, entry: LogEntry) -> None:
        """Put the records as they were at one end of an entry, or raise `Conflict`."""
        Records(self.connection).move_to(end, self.changes(entry))

    def mark(self, entry: LogEntry, undone: bool) -> None:
        rank = self._value("SELECT max(undone) + 1 FROM log") if undone else 0
        self._sql("UPDATE log SET undone = ? WHERE id = ?", (rank, entry.id))

    def revision(self, scope: str) -> int:
        return self._value("SELECT revision FROM scopes WHERE scope = ?", scope) or 0

    def progress(self) -> int:
        """All revisions together: a number that rises with every change."""
        return int(self._value("SELECT total(revision) FROM scopes"))

    def pending(self, scope: str) -> Play | None:
        text = self._value("SELECT pending FROM scopes WHERE scope = ?", scope)
        return _decode(text) if text else None

    def all_pending(self) -> list[Play]:
        rows = self._sql("SELECT pending FROM scopes WHERE pending IS NOT NULL").fetchall()
        return [_decode(text) for (text,) in rows]

    def advance(self, scope: str, pending: Play | None = None) -> None:
        """Raise a scope's revision, and set or clear its paused command."""
        self._sql(
            "INSERT INTO scopes VALUES (?, 1, ?) "
            "ON CONFLICT DO UPDATE SET revision = revision + 1, pending = excluded.pending",
            (scope, pending and to_json(codec.dump(pending))),
        )

    def request(self, id: str) -> tuple[str, int | None] | None:
        """The scope and entry of a request that has been carried out."""
        row = self._sql("SELECT scope, entry FROM requests WHERE id = ?", (id,)).fetchone()
        return (row[0], row[1]) if row else None

    def remember_request(self, id: str, scope: str, entry: LogEntry | None) -> None:
        self._sql("INSERT INTO requests VALUES (?, ?, ?)", (id, scope, entry and entry.id))

    def _value(self, query: str, *values: object) -> Any:
        row = self._sql(f"{query} LIMIT 1", values).fetchone()
        return row[0] if row else None

    def _entries(self, clause: str, *values: object, sweeping: bool = False) -> list[LogEntry]:
        rows = self._sql(f"SELECT id, scope, at, play FROM log {clause}", values).fetchall()
        decode = _decode_once if sweeping else _decode
        return [LogEntry(id, scope, at, decode(play)) for id, scope, at, play in rows]


def _decode_once(text: str) -> Play:
    with decoding("part of its log"):
        return codec.load(Play, json.loads(text))


# A sweep through the log goes round this, or it would push out the plays that every screen shows.
_decode = lru_cache(maxsize=256)(_decode_once)


class LogMoment(NamedTuple):
    at: str
    stands: bool


def timeline(connection: sqlite3.Connection, start: int) -> dict[int, LogMoment]:
    """By id, from `start` on, the undone included."""
    rows = connection.execute("SELECT id, at, undone FROM log WHERE id >= ?", (start,))
    return {id: LogMoment(at, not undone) for id, at, undone in rows}
