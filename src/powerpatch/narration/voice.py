"""Who is listening, and the sentence that they are told for each kind of event.

Any name must fit. That of a person, place, weapon or power stands as a noun, with no article put
before it. That of a scene, effect, countdown or task may be any phrase at all (“Tiny”, “Roof
falls”), so it is quoted, or comes after a colon.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import singledispatch

from powerpatch.base.names import unnumbered
from powerpatch.dice.events import Event
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.structures import Structure


@dataclass(frozen=True)
class Persona:
    """How someone was known when a thing happened, so that the log outlives the roster."""

    label: str
    role: Role = Role.NPC
    alias: str = ""  # with its number, if it is a copy
    hidden: bool = False
    is_object: bool = False

    @classmethod
    def of(cls, combatant: Combatant) -> "Persona":
        role, is_object = combatant.sheet.role, isinstance(combatant.track, Structure)
        return cls(combatant.label, role, alias_of(combatant), combatant.hidden, is_object)


def alias_of(combatant: Combatant) -> str:
    is_copy = combatant.group or combatant.summoner
    return numbered_like(combatant.alias, combatant.label) if is_copy else combatant.alias


def numbered_like(alias: str, label: str) -> str:
    """Copies keep their numbers under an alias, so that GM and players mean the same one."""
    return alias and alias + label.removeprefix(unnumbered(label))


class Voice:
    """What people are called, and how much is said of them. The GM's keeps nothing back."""

    def __init__(self, people: Mapping[str, Persona]) -> None:
        self.people = people

    @staticmethod
    def among(combatants: Iterable[Combatant]) -> "Voice":
        return Voice({combatant.id: Persona.of(combatant) for combatant in combatants})

    def name(self, who: str) -> str:
        """Tools without combatants put a plain name in `who`."""
        return self.people[who].label if who in self.people else who

    def whom(self, who: str) -> str:
        """The name, as it stands after a sentence's first word."""
        return self.name(who)

    def is_object(self, who: str) -> bool:
        return who in self.people and self.people[who].is_object

    def sees(self, who: str) -> bool:
        return who in self.people

    def knows(self, who: str) -> bool:
        """Whether the listener may be told this one's ratings and dice."""
        return True


@singledispatch
def say(event: Event, voice: Voice) -> str:
    """What happened, or nothing if it is no news. Each feature's module registers its own.

    It names people only through `voice`.
    """
    raise NotImplementedError(f"No sentence for the event {event.kind!r}")


def stopped_once(sentence: str) -> str:
    """For one that ends in a name with a stop of its own, such as `Boom!`."""
    return re.sub(r"([.!?…]”?)\.$", r"\1", sentence)
