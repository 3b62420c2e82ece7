"""Recovery checks, and the Fortitude saves of the dying."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from powerpatch.addons.tracker.attacks import Save
from powerpatch.addons.tracker.battle import Battle, TrackerCommand
from powerpatch.addons.tracker.d20s import D20s
from powerpatch.addons.tracker.events import TrackerChecked
from powerpatch.addons.tracker.fighter import Fighter, Hurt
from powerpatch.base.errors import Refusal
from powerpatch.dice.exact import explore

_DIFFICULTY = 10
_STABLE_BY = 10


class Ailment(StrEnum):
    """In the order in which they are tried."""

    DYING = "dying"
    UNCONSCIOUS = "unconscious"
    DISABLED = "disabled"
    STAGGERED = "staggered"
    INJURED = "injured"
    BRUISED = "bruised"


class Course(NamedTuple):
    field: str  # of `Hurt`
    interval: str  # the rest that earns a check
    after: Ailment | None = None  # what must be gone first


COURSES = {
    Ailment.DYING: Course("dying", "hour"),
    Ailment.UNCONSCIOUS: Course("unconscious", "minute", Ailment.DYING),
    Ailment.DISABLED: Course("disabled", "day", Ailment.DYING),
    Ailment.STAGGERED: Course("staggered", "hour", Ailment.DISABLED),
    Ailment.INJURED: Course("injuries", "hour", Ailment.DYING),
    Ailment.BRUISED: Course("bruises", "minute", Ailment.INJURED),
}


def _has(hurt: Hurt, ailment: Ailment | None) -> bool:
    return bool(ailment and getattr(hurt, COURSES[ailment].field))


def ailments(fighter: Fighter) -> list[Ailment]:
    """Those that it can check against now."""
    hurt = fighter.hurt
    if hurt.dead or hurt.dying:
        return [] if hurt.dead else [Ailment.DYING]
    return [a for a in Ailment if _has(hurt, a) and not _has(hurt, COURSES[a].after)]


def recovery_odds(fighter: Fighter, ailment: Ailment) -> tuple[Fraction, Fraction]:
    """The chance of getting better, and that of dying."""
    chances = explore(lambda table: _checked(fighter, ailment, D20s(table)))
    better = (p for hurt, p in chances.items() if hurt != fighter.hurt and not hurt.dead)
    return sum(better, Fraction(0)), sum((p for h, p in chances.items() if h.dead), Fraction(0))


def _checked(fighter: Fighter, ailment: Ailment, dice: D20s) -> Hurt:
    tries, hurt = fighter.tries.get(ailment, 0), fighter.hurt
    if ailment is Ailment.DYING:
        return _clinging(fighter, _DIFFICULTY + tries, dice)
    bonus = fighter.stats.recovery + tries + sum(h.checks for h in fighter.hindrances)
    total = dice.roll(fighter.name, "recovery", _DIFFICULTY - bonus).face + bonus
    dice.note(check := TrackerChecked(fighter.name, ailment, total, _DIFFICULTY))
    field = COURSES[ailment].field
    level = getattr(hurt, field)
    return replace(hurt, **{field: type(level)(level - 1)}) if check.succeeds else hurt


def _clinging(fighter: Fighter, difficulty: int, dice: D20s) -> Hurt:
    bonus = fighter.save_bonus(Save.FORTITUDE)
    lives, stabilizes = difficulty - bonus, difficulty + _STABLE_BY - bonus
    die = dice.roll(fighter.name, "Fortitude", lives, stabilizes, twenty=stabilizes)
    fate = "stable" if die.worth >= stabilizes else "still dying" if die.worth >= lives else "dead"
    dice.note(TrackerChecked(fighter.name, Ailment.DYING, die.face + bonus, difficulty, fate))
    if die.worth >= stabilizes:
        return replace(fighter.hurt, dying=False, unconscious=True, disabled=True)
    return replace(fighter.hurt, dead=die.worth < lives)


@dataclass(frozen=True, kw_only=True)
class Recover(TrackerCommand, kind="tracker-recover"):
    """Make one recovery check, by default against the worst that a fighter has."""

    fighter: str
    ailment: Ailment | None = None

    def play(self, battle: Battle, dice: D20s) -> Battle:
        fighter = battle[self.fighter]
        possible = ailments(fighter)
        if not possible:
            raise Refusal(f"{fighter.name} is {'dead' if fighter.hurt.dead else 'unhurt'}.")
        ailment = self.ailment or possible[0]
        if not _has(fighter.hurt, ailment):
            raise Refusal(f"{fighter.name} is not {ailment}.")
        if ailment not in possible:
            first = Ailment.DYING if fighter.hurt.dying else COURSES[ailment].after
            raise Refusal(f"{fighter.name} is {first}, and must recover from that first.")
        hurt = _checked(fighter, ailment, dice)
        tries = {name: number for name, number in fighter.tries.items() if name != ailment}
        if hurt == fighter.hurt:
            tries[ailment] = fighter.tries.get(ailment, 0) + 1
        return battle.updated(replace(fighter, hurt=hurt, tries=tries))
