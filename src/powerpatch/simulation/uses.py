"""Counting the uses of powers. Moving, dodging or chasing by one counts too."""

from collections.abc import Iterable
from dataclasses import dataclass

from powerpatch.dice.events import Event, Rolled
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.scenes.events import Moved

COUNTED_ROLLS = (Purpose.DODGE, Purpose.TASK)  # any other is by a power that was chosen


@dataclass(frozen=True)
class Chosen(Event, abstract=True):
    """A power that a command is about to use. It is for the lab's own count, and never stored."""

    who: str
    power: str


def note_choice(command: FightCommand, fight: Fight, table: Table) -> None:
    if isinstance(command, Action) and (actor := fight.active):
        origins = {power.name: power.origin for power in actor.powers}
        for name in filter(origins.__contains__, command.powers_used(fight, actor)):
            for counted in dict.fromkeys((name, origins[name])):  # a stunt, and its power
                table.note(Chosen(actor.id, counted))


def uses_in(events: Iterable[Event]) -> list[tuple[str, str]]:
    """Who used what, by name. Not every name is a power's."""
    found = []
    for event in events:
        match event:
            case (
                Chosen(who, name) | Moved(who=who, using=name) | Did(Deed.TOOK_OFF, who, thing=name)
            ):
                found.append((who, name))
            case Rolled(who, purpose, pool, reroll=False) if purpose in COUNTED_ROLLS:
                found.append((who, pool.source))
    return [use for use in dict.fromkeys(found) if all(use)]
