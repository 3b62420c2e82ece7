"""The seam between an attack and what it hits: a person, a vehicle, one of a mob."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.tagged import Tagged

if TYPE_CHECKING:
    from powerpatch.rules.combat.combatant import Combatant
    from powerpatch.rules.combat.fight import Fight


class Condition(StrEnum):
    UP = "up"
    OUT = "out"
    DYING = "dying"
    DEAD = "dead"


class Outcome(StrEnum):
    """What one attack does."""

    MISS = "miss"
    UNHARMED = "unharmed"
    DAZED = "dazed"
    KNOCKED_OUT = "knocked_out"
    WOUNDED = "wounded"
    WOUNDED_OUT = "wounded_out"
    DYING = "dying"
    DEAD = "dead"
    DAMAGED = "damaged"
    DISABLED = "disabled"
    DESTROYED = "destroyed"
    PART_DAMAGED = "part_damaged"  # one location of a huge vehicle
    PART_DISABLED = "part_disabled"
    PART_DESTROYED = "part_destroyed"

    @property
    def drops(self) -> bool:
        """Whether it takes the target out of the fight."""
        return self not in _STILL_STANDING

    @property
    def is_harmless(self) -> bool:
        return self in (Outcome.MISS, Outcome.UNHARMED)


_STILL_STANDING = {Outcome.MISS, Outcome.UNHARMED, Outcome.DAZED, Outcome.WOUNDED, Outcome.DAMAGED}
_STILL_STANDING |= {Outcome.PART_DAMAGED, Outcome.PART_DISABLED, Outcome.PART_DESTROYED}


class Blow(NamedTuple):
    """A damage roll's result, before it is looked up on a damage table."""

    degree: Degree
    lethal: bool
    pulled: bool


@dataclass(frozen=True)
class Harm:
    """One cell of a damage table."""

    outcome: Outcome
    dazes: int = 0
    loss: int = 0  # Health PLs, or whatever else the track counts
    if_knocked_out: Outcome | None = None  # set when a knockout roll is called for
    for_minutes: bool = False  # a knockout that lasts minutes, not turns
    location: str = ""  # where a huge target was hit
    cosmetic: bool = False  # there was nothing there to break
    intercepted: bool = False  # a miss, because the attack was shot down


class Victim(ABC):
    """The little that a damage table needs to know of its target. Hashable and nameless."""

    outcomes: ClassVar[tuple[Outcome, ...]]

    @abstractmethod
    def harm(self, blow: Blow) -> Harm: ...

    def locate(self, damage: Pool, table: Table) -> "Victim":
        """The part of the target that a hit lands on."""
        return self


@dataclass(frozen=True)
class Track(Tagged, ABC, family=True):
    """The damage that a combatant has taken."""

    condition: Condition = Condition.UP

    @abstractmethod
    def victim(self, fight: "Fight", owner: "Combatant") -> Victim: ...

    @abstractmethod
    def take(self, fight: "Fight", owner: "Combatant", harm: Harm, table: Table) -> "Fight":
        """The fight after `owner` suffers a harm from its own victim's table."""

    @property
    def acts(self) -> bool:
        """Whether its owner has actions, and so keeps a fight going. An empty car has none."""
        return True

    @property
    def is_dazed(self) -> bool:
        return False

    def penalties(self, purpose: Purpose) -> tuple[Modifier, ...]:
        return ()

    def after_action(self) -> Self:
        """The track once its owner has spent an action."""
        return self

    def elapse(self, fight: "Fight", owner: "Combatant", turns: int, table: Table) -> "Track":
        """The track after `turns` have passed."""
        return self
