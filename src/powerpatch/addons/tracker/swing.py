"""One attack as bare numbers: the roll to hit or the Reflex save, then the save against it (X3)."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from powerpatch.addons.d20_numbers import D20
from powerpatch.addons.tracker.attacks import Aim, Save
from powerpatch.addons.tracker.d20s import D20s, Die
from powerpatch.addons.tracker.fighter import Injury
from powerpatch.dice.exact import explore
from powerpatch.dice.table import Table

_DAMAGE_BASE = 15
_POWER_BASE = 10
_CRITICAL_DAMAGE = 5
DEGREE = 5  # a save that fails by this much more is one degree worse
_TEN = Die("", "attack", 10)
_BY_FIVES = (Injury.BRUISED, Injury.STUNNED, Injury.STAGGERED, Injury.OUT)


def base_difficulty(leaves_a_condition: bool) -> int:
    return _POWER_BASE if leaves_a_condition else _DAMAGE_BASE


@dataclass(frozen=True)
class Swing:
    attack: int
    defense: int
    damage: int  # or a power's rank
    toughness: int  # or the bonus on whichever other `save` it calls for
    lethal: bool = False
    by_minion: bool = False
    at_minion: bool = False
    at_staggered: bool = False
    takes_ten: bool = False
    save: Save = Save.TOUGHNESS
    stages: int = 0  # how many conditions it can leave; with none, it does damage
    least_stage: int = 1
    aim: Aim = Aim.SINGLE
    reflex: int = 0  # against an area
    evasion: bool = False
    impervious: int = 0
    threat: int = D20
    blind: bool = False
    opposed: bool = False

    def difficulty(self, rank: int) -> int:
        return base_difficulty(bool(self.stages)) + rank

    @property
    def spares_a_twenty(self) -> bool:
        """The impossible Toughness save: a natural 20 leaves no more than a bruise."""
        return self.save is Save.TOUGHNESS and not (self.stages or self.at_minion)

    @property
    def reflex_difficulty(self) -> int:
        return _POWER_BASE + self.damage


class Landing(NamedTuple):
    injury: Injury
    total: int  # of the attack roll or the Reflex save, if there was one
    critical: bool = False
    save: int | None = None  # none if no save was rolled
    difficulty: int | None = None
    degree: Injury | None = None  # what a failed save alone would have done
    stage: int = 0  # which condition it leaves, from 1


def resolve_swing(swing: Swing, dice: D20s, attacker: str = "", target: str = "") -> Landing:
    rank, total, critical = swing.damage, 0, False
    if swing.aim.rolls_to_hit:
        needs = max(swing.defense - swing.attack, 2)
        die = _TEN if swing.takes_ten else dice.roll(attacker, "attack", needs, twenty=needs)
        total = die.face + swing.attack
        if die.worth < needs or (swing.blind and dice.roll(attacker, "miss chance").face <= 10):
            return Landing(Injury.MISS, total)
        threatens = die.natural >= swing.threat and total >= swing.defense
        critical = threatens and (swing.at_minion or not swing.by_minion)
        rank += _CRITICAL_DAMAGE * critical
    elif swing.aim is Aim.AREA:
        needs = swing.reflex_difficulty - swing.reflex
        total = dice.roll(target, "Reflex against the area", needs).face + swing.reflex
        if total >= swing.reflex_difficulty:
            if swing.evasion:
                return Landing(Injury.MISS, total)
            rank = min(rank // 2, rank)
    return _resisted(swing, rank, Landing(Injury.UNHARMED, total, critical), dice, attacker, target)


def _resisted(
    swing: Swing, rank: int, hit: Landing, dice: D20s, attacker: str, target: str
) -> Landing:
    if swing.impervious and rank < swing.impervious:
        return hit
    if hit.critical and swing.at_minion:
        return hit._replace(stage=swing.stages) if swing.stages else hit._replace(injury=Injury.OUT)
    difficulty, worst = swing.difficulty(rank), swing.stages or len(_BY_FIVES)
    if swing.opposed:  # the save must beat the check
        difficulty = dice.roll(attacker, "power check").face + rank + 1
    all_or_nothing = swing.at_minion or (swing.at_staggered and not swing.stages)
    needs = difficulty - swing.toughness
    lesser = () if all_or_nothing else range(swing.least_stage, worst)
    marks = (needs, *(needs - DEGREE * degree + 1 for degree in lesser))
    only_bruised = needs - DEGREE + 1 if swing.spares_a_twenty else D20
    die = dice.roll(target, swing.save.title(), *marks, twenty=only_bruised)
    save = die.face + swing.toughness
    if swing.opposed:  # only now is it known what the check needed
        dice.roll(attacker, "power check", save - rank)
    hit = hit._replace(save=save, difficulty=difficulty)
    if save >= difficulty:
        return hit
    stage = min(max((needs - die.worth) // DEGREE + 1, swing.least_stage), worst)
    if swing.stages:
        return hit._replace(stage=worst if all_or_nothing else stage)
    degree = _BY_FIVES[stage - 1]
    return hit._replace(injury=Injury.OUT if all_or_nothing else degree, degree=degree)


@lru_cache(maxsize=1024)
def _outcomes(swing: Swing) -> dict[tuple[Injury, int], Fraction]:
    def outcome(table: Table) -> tuple[Injury, int]:
        landing = resolve_swing(swing, D20s(table))
        return landing.injury, landing.stage

    return explore(outcome)


def swing_odds(swing: Swing) -> dict[Injury, Fraction]:
    """A power that leaves a condition does no injury: see `stage_odds`."""
    chances = dict.fromkeys(Injury, Fraction(0))
    for (injury, _), chance in _outcomes(swing).items():
        chances[injury] += chance
    return chances


def stage_odds(swing: Swing) -> list[Fraction]:
    """The chance of each condition that a power can leave, the mildest first."""
    chances = defaultdict[int, Fraction](Fraction)
    for (_, stage), chance in _outcomes(swing).items():
        chances[stage] += chance
    return [chances[stage] for stage in range(1, swing.stages + 1)]
