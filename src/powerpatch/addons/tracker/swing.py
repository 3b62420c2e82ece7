"""One attack as bare numbers: the roll to hit, then the Toughness save (X3)."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from powerpatch.addons.tracker.fighter import Injury
from powerpatch.dice.exact import explore
from powerpatch.dice.table import Table

D20 = 20
_SAVE_BASE = 15
_CRITICAL_DAMAGE = 5
_BY_FIVES = (Injury.BRUISED, Injury.STUNNED, Injury.STAGGERED, Injury.OUT)


@dataclass(frozen=True)
class Swing:
    attack: int
    defense: int
    damage: int
    toughness: int
    lethal: bool = False
    by_minion: bool = False
    at_minion: bool = False
    at_staggered: bool = False
    takes_ten: bool = False


class Landing(NamedTuple):
    injury: Injury
    total: int
    critical: bool = False
    save: int | None = None  # none if no save was rolled
    difficulty: int | None = None
    degree: Injury | None = None  # what a failed save alone would have done


def resolve_swing(swing: Swing, table: Table, attacker: str = "", target: str = "") -> Landing:
    die = 10 if swing.takes_ten else table.throw(attacker, "attack", sides=D20)
    total = die + swing.attack
    reaches = total >= swing.defense
    if die == 1 or not (reaches or die == D20):
        return Landing(Injury.MISS, total)
    critical = die == D20 and reaches and (swing.at_minion or not swing.by_minion)
    if critical and swing.at_minion:
        return Landing(Injury.OUT, total, critical)
    difficulty = _SAVE_BASE + swing.damage + _CRITICAL_DAMAGE * critical
    save = table.throw(target, "Toughness", sides=D20) + swing.toughness
    if save >= difficulty:
        return Landing(Injury.UNHARMED, total, critical, save, difficulty)
    degree = _BY_FIVES[min((difficulty - save) // 5, 3)]
    injury = Injury.OUT if swing.at_minion or swing.at_staggered else degree
    return Landing(injury, total, critical, save, difficulty, degree)


@lru_cache(maxsize=1024)
def swing_odds(swing: Swing) -> dict[Injury, Fraction]:
    chances = explore(lambda table: resolve_swing(swing, table).injury)
    return {injury: chances.get(injury, Fraction(0)) for injury in Injury}
