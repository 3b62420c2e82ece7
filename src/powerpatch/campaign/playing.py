"""Running a command from its start, with the answers that it has so far."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.fights import run_in_fight
from powerpatch.campaign.log import Log, LogEntry, Play
from powerpatch.campaign.profile import PROFILE
from powerpatch.campaign.records import Records
from powerpatch.campaign.tools import run_in_tool
from powerpatch.dice.live import LiveTable, Suspended
from powerpatch.dice.table import Table
from powerpatch.narration.voice import Persona
from powerpatch.rules.combat.fight import FightCommand
from powerpatch.rules.command import Command, ToolCommand


class Played(NamedTuple):
    entry: LogEntry | None  # none if it paused
    unused_dice: tuple[str, ...] = ()


def play_out(
    connection: sqlite3.Connection, play: Play, dice: Sequence[str] = (), asks_people: bool = True
) -> Played:
    """Finish the command and log it, or store it as pending with nothing else changed."""
    records, log = Records(connection, play.house_rules), Log(connection)
    gm_rolls = records.one(PROFILE).real_dice

    def rolls_own_dice(who: str) -> bool:
        return records.people[who].habits.real_dice if who in records.people else gm_rolls

    table = LiveTable(
        play.answers,
        typed=dice,
        seed=play.seed,
        asks_people=asks_people,
        rolls_own_dice=rolls_own_dice,
    )
    connection.execute("SAVEPOINT play")
    try:
        _run(play.command, records, table)
    except Suspended:
        connection.execute("ROLLBACK TO play")
        log.advance(play.command.scope, pending=_as_played(play, table, records))
        return Played(None)
    log.advance(play.command.scope)
    entry = log.append(_as_played(play, table, records), records.changes())
    return Played(entry, tuple(table.typed))


def _run(command: Command, records: Records, table: Table) -> None:
    if isinstance(command, FightCommand):
        run_in_fight(records, command, table)
    elif isinstance(command, ToolCommand):
        run_in_tool(records, command, table)
    else:
        assert isinstance(command, RecordCommand)
        command.run(records, table)


def _as_played(play: Play, table: LiveTable, records: Records) -> Play:
    told = [*table.events, *(answer.question for answer in table.answers)]
    named = (text for item in told for text in _texts(tuple(vars(item).values())))
    people = {who: Persona.of(records.people[who]) for who in named if who in records.people}
    return replace(play, answers=tuple(table.answers), events=tuple(table.events), people=people)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts(item)
