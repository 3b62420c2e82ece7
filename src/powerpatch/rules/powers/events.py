"""What powers do besides harming people and putting effects on them."""

from dataclasses import dataclass

from powerpatch.base.references import CombatantId
from powerpatch.dice.events import Event
from powerpatch.rules.powers.terrain import Terrain


@dataclass(frozen=True)
class TerrainLaid(Event):
    who: CombatantId
    name: str
    zone: str
    terrain: Terrain
    turns: int | None


@dataclass(frozen=True)
class TerrainEnded(Event):
    who: CombatantId  # had laid it
    name: str
    zone: str


@dataclass(frozen=True)
class PowerCopied(Event):
    who: CombatantId
    original: CombatantId
    power: str
    level: int


@dataclass(frozen=True)
class CopyLost(Event):
    who: CombatantId
    power: str


@dataclass(frozen=True)
class StuntTried(Event):
    who: CombatantId
    power: str
    stunt: str
    level: int
    e_point: bool = False


@dataclass(frozen=True)
class StuntKept(Event):
    who: CombatantId
    power: str
    stunt: str
