"""Running a command from its start, with the answers that it has so far."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from powerpatch.campaign.command import RecordCommand, tool_shelf
from powerpatch.campaign.play.fights import StartFight, current_fight, run_in_fight
from powerpatch.campaign.profile import PROFILE
from powerpatch.campaign.store.changes import Conflict, End
from powerpatch.campaign.store.log import Log, LogEntry, Play
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.events import Event
from powerpatch.dice.foresight import Stakes, foresee
from powerpatch.dice.live import Diverged, LiveTable, Suspended
from powerpatch.dice.table import Table
from powerpatch.narration.voice import Persona, numbered_like
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.events import Summoned, summoners_in
from powerpatch.rules.combat.state.fight import FightCommand
from powerpatch.rules.command import Command, ToolCommand
from powerpatch.rules.scenes.events import SightChanged


class Played(NamedTuple):
    entry: LogEntry | None  # none if it paused
    unused_dice: tuple[str, ...] = ()


def play_out(log: Log, play: Play, asks_people: bool = True) -> Played:
    """Finish the command and log it, or store it as pending with nothing else changed."""
    connection = log.connection
    records = Records(connection, play.house_rules, play.nonce)
    gm_rolls = records.one(PROFILE).real_dice

    def rolls_own_dice(who: str) -> bool:
        """Whoever runs a summons or a thrall rolls for it in their own way (P4, P5)."""
        if who not in records.people:
            summoner = summoners_in(table.events).get(who)
            return rolls_own_dice(summoner) if summoner else gm_rolls
        roller = records.people[who]
        if roller.master in records.people:
            return rolls_own_dice(roller.master)
        return roller.habits.real_dice

    table: LiveTable = LiveTable(
        play.answers,
        typed=play.typed,
        kept=play.kept,
        seed=play.seed,
        asks_people=asks_people,
        rolls_own_dice=rolls_own_dice,
    )
    asides = _asides_since_first_telling(log, play)

    def rehearse(table: Table) -> None:
        try:
            _move_asides(log, asides, "before")
            _run(play.command, records, table)
        finally:
            connection.execute("ROLLBACK TO play")

    connection.execute("SAVEPOINT play")
    _move_asides(log, asides, "before")
    try:
        _run(play.command, records, table)
    except Suspended:
        connection.execute("ROLLBACK TO play")
        stakes = foresee(rehearse, table.answers)
        log.advance(play.command.scope, pending=_as_played(play, table, records, stakes))
        return Played(None)
    if any(answer.is_paid for answer in table.kept):  # that E-point would be handed back
        raise Diverged
    changes = records.changes()
    _move_asides(log, asides[::-1], "after")
    log.advance(play.command.scope)
    entry = log.append(_as_played(play, table, records), changes)
    return Played(entry, entry.play.unused_dice)


def _asides_since_first_telling(log: Log, play: Play) -> list[LogEntry]:
    """They are lifted while a late reroll is played, so that they change nothing in it."""
    first = log.to_redo(play.command.scope) if play.revises else None
    if first is None:
        return []
    return list(takewhile(lambda aside: aside.id > first.id, log.latest_move(first.scope)[1]))


def _move_asides(log: Log, asides: Sequence[LogEntry], end: End) -> None:
    try:
        for aside in asides:
            log.move_to(end, aside)
    except Conflict:
        raise Diverged from None


def _run(command: Command, records: Records, table: Table) -> None:
    if isinstance(command, FightCommand):
        run_in_fight(records, command, table)
    elif isinstance(command, ToolCommand):
        shelf: Shelf[Any] = tool_shelf(command.tool, command.state_type)
        records.put(shelf, command.apply(records.one(shelf), table))
    else:
        assert isinstance(command, RecordCommand)
        command.run(records, table)


def _as_played(
    play: Play, table: LiveTable, records: Records, stakes: Stakes | None = None
) -> Play:
    """With `stakes` it is paused, and the typed dice that are left go on waiting."""
    told: list[object] = [*table.events, *(answer.question for answer in table.answers)]
    told += [stakes, *stakes.events] if stakes else []
    named = [text for item in told for text in _texts(tuple(vars(item).values()))]
    if isinstance(play.command, StartFight) and not stakes:  # even a captive has been in the scene
        named += (one.id for one in current_fight(records).combatants if one.member)
    changes = (event for event in table.events if isinstance(event, SightChanged))
    glimpsed = {who for change in changes for who in (*change.lost, *change.gained)}
    people = {who: _persona(who, records, glimpsed) for who in named if who in records.people}
    people = _summoned([*table.events, *(stakes.events if stakes else ())], people) | people
    waiting, spare = (table.typed, []) if stakes else ([], table.typed)
    return replace(
        play,
        answers=tuple(table.answers),
        events=tuple(table.events),
        people=people,
        typed=tuple(waiting),
        kept=tuple(table.kept) if stakes else (),
        unused_dice=(*play.unused_dice, *table.set_aside, *spare),
        stakes=stakes,
    )


def _persona(who: str, records: Records, glimpsed: set[str]) -> Persona:
    """Whoever was out of sight throughout is as good as hidden, for this play alone (Z9).

    So is whatever someone hidden is holding.
    """
    one = records.people[who]
    holder = records.people.get(one.held_by)
    is_unseen = (one.out_of_sight and who not in glimpsed) or (holder and holder.hidden)
    return replace(Persona.of(one), hidden=True) if is_unseen else Persona.of(one)


def _summoned(events: Iterable[Event], people: dict[str, Persona]) -> dict[str, Persona]:
    """Those who came in during a play that is not saved yet. They wear their summoner's mask."""
    return {
        who: replace(
            people[event.who],
            label=label,
            role=Role.NPC,
            alias=numbered_like(people[event.who].alias, label),
        )
        for event in events
        if isinstance(event, Summoned) and event.who in people
        for who, label in zip(event.creatures, event.labels, strict=False)
    }


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts(item)
