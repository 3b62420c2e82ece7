"""What happens to vehicles, in them, and in a chase."""

from dataclasses import dataclass
from enum import StrEnum

from powerpatch.base.references import CombatantId
from powerpatch.dice.contest import Degree
from powerpatch.dice.events import Event
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.vehicles.vehicle import Location


class Incident(StrEnum):
    LEFT = "left"
    SET_OFF = "set-off"
    HALTED = "halted"
    STALLED = "stalled"
    FALLING = "falling"
    FIREBALL = "fireball"
    ABANDONED = "abandoned"
    RAMMED = "rammed"
    RAM_MISSED = "ram-missed"
    REPAIR_FAILED = "repair-failed"
    REARMED = "rearmed"
    MAY_CRASH = "may-crash"
    CHASE_BEGAN = "chase-began"
    CHASE_CALLED_OFF = "chase-called-off"
    DROPPED_OUT = "dropped-out"
    RUN_DOWN = "run-down"


@dataclass(frozen=True)
class Befell(Event):
    """Something simple that happens to a vehicle, or to a runner in a chase."""

    happening: Incident
    vehicle: CombatantId
    who: CombatantId = ""


@dataclass(frozen=True)
class TookPost(Event):
    who: CombatantId
    vehicle: CombatantId
    post: Post
    from_outside: bool


@dataclass(frozen=True)
class Steered(Event):
    who: CombatantId
    vehicle: CombatantId
    degree: Degree
    stunt: str = ""


@dataclass(frozen=True)
class Repaired(Event):
    who: CombatantId
    vehicle: CombatantId
    location: Location | None
    state: Outcome


@dataclass(frozen=True)
class GapChanged(Event):
    pursuer: CombatantId
    quarry: CombatantId
    before: int
    gap: int
