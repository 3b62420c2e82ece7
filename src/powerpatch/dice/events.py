"""What happened, as data. Wording belongs to `powerpatch.narration`."""

from dataclasses import dataclass

from powerpatch.base.references import CombatantId
from powerpatch.base.tagged import Tagged
from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool


class Event(Tagged, family=True):
    """Something that a rule reports. Events are stored, so a new field needs a default."""


# `Rolled` and `Contested` are never changed either, but freezing them doubles a contest’s cost.
@dataclass(unsafe_hash=True)
class Rolled(Event):
    """A rating's roll with all its working.

    `throws` holds the faces of each throw: more than one under full-auto. A throw typed as a
    total is that one number. `edge` holds each throw's reroll of its lowest die.
    """

    who: CombatantId
    purpose: str
    pool: Pool
    throws: tuple[tuple[int, ...], ...]
    total: int
    edge: tuple[int, ...] = ()
    reroll: bool = False  # bought with an E-point
    called: str = ""


@dataclass(unsafe_hash=True)
class Contested(Event):
    """The comparison of the two totals just rolled."""

    actor: CombatantId
    opponent: CombatantId
    purpose: str
    totals: tuple[int, int]
    degree: Degree


@dataclass(frozen=True)
class Thrown(Event):
    """Plain dice that are not a rating: a duration, a hit location, a d20."""

    who: CombatantId
    purpose: str
    number: int
    sides: int
    faces: tuple[int, ...]
    plus: int = 0
    unit: int = 0  # for a timer, the turns that each point is worth


@dataclass(frozen=True)
class Upkeep(Event):
    """What follows is the game moving on by itself, not part of what was asked for."""
