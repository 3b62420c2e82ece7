"""What a blow does: the damage tables for people and for machines."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import COSMIC_LEVEL
from powerpatch.dice.table import Table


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
    immune: bool = False  # unharmed, with no roll (P8)

    def is_like(self, other: "Harm") -> bool:
        """Whether it leaves the target as `other` does. Nobody is more dying than dying."""
        return self == other or self.outcome is other.outcome is Outcome.DYING


class Victim(ABC):
    """The little that a damage table needs to know of its target. Hashable and nameless."""

    outcomes: ClassVar[tuple[Outcome, ...]]

    @abstractmethod
    def harm(self, blow: Blow) -> Harm: ...

    def locate(self, damage: Pool, table: Table) -> "Victim":
        """The part of the target that a hit lands on."""
        return self


MACHINE_CONDITIONS = {Outcome.DISABLED: Condition.OUT, Outcome.DESTROYED: Condition.DEAD}
STATES = (Outcome.UNHARMED, Outcome.DAMAGED, Outcome.DISABLED, Outcome.DESTROYED)


@dataclass(frozen=True)
class Machine(Victim):
    """The damage table for vehicles and objects (Vehicle damage, V2, P10)."""

    state: Outcome = Outcome.UNHARMED  # or DAMAGED, or DISABLED

    outcomes: ClassVar[tuple[Outcome, ...]] = (Outcome.MISS, *STATES)

    def harm(self, blow: Blow) -> Harm:
        if not (blow.degree.won and blow.lethal):
            return Harm(Outcome.UNHARMED)
        if blow.degree is Degree.DOUBLE_CRITICAL:
            return Harm(Outcome.DESTROYED)
        if blow.degree is Degree.CRITICAL and self.state is Outcome.DISABLED:
            return Harm(Outcome.DESTROYED)
        if blow.degree is Degree.SUCCESS and self.state is Outcome.UNHARMED:
            return Harm(Outcome.DAMAGED)
        return Harm(Outcome.DISABLED)


@dataclass(frozen=True)
class Person(Victim):
    """The damage table for people (Damage)."""

    health: int  # the current PL, which is below 0 for the dying
    wounded: bool = False
    conscious: bool = True
    spared: bool = False  # a hero under the `heroic` setting

    outcomes = (
        Outcome.MISS,
        Outcome.UNHARMED,
        Outcome.DAZED,
        Outcome.KNOCKED_OUT,
        Outcome.WOUNDED,
        Outcome.WOUNDED_OUT,
        Outcome.DYING,
        Outcome.DEAD,
    )

    def harm(self, blow: Blow) -> Harm:
        if not blow.degree.won:
            return Harm(Outcome.UNHARMED)
        return self._lethal(blow.degree) if blow.lethal else self._non_lethal(blow)

    def _non_lethal(self, blow: Blow) -> Harm:
        if blow.degree is Degree.SUCCESS:
            return Harm(Outcome.DAZED, dazes=1)
        if blow.degree is Degree.CRITICAL:
            knockout = Outcome.KNOCKED_OUT if self.conscious else None
            return Harm(Outcome.DAZED, dazes=2, if_knocked_out=knockout)
        if blow.pulled:
            return Harm(Outcome.KNOCKED_OUT, for_minutes=True)
        return self._lethal(Degree.CRITICAL)

    def _lethal(self, degree: Degree) -> Harm:
        if degree is Degree.DOUBLE_CRITICAL:
            return Harm(Outcome.DYING if self.spared else Outcome.DEAD)
        critical = degree is Degree.CRITICAL
        loss = 0 if self.health == COSMIC_LEVEL else 1 + critical  # B5
        if self.health - loss < 0:
            return Harm(Outcome.DYING, loss=loss)
        knockout = Outcome.WOUNDED_OUT if self.conscious and (critical or self.wounded) else None
        return Harm(Outcome.WOUNDED, loss=loss, if_knocked_out=knockout)
