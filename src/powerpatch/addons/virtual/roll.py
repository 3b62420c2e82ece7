"""A d20 check whose die is assigned for the roleplaying, wholly or by half (X2)."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from math import ceil
from statistics import median
from typing import NamedTuple

from powerpatch.addons.checks import check_bonus, check_range
from powerpatch.addons.d20_numbers import D20, Bonus
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.dice.exact import explore
from powerpatch.dice.table import Table

USUAL_VALUE = 10


class VirtualMethod(StrEnum):
    VIRTUAL = "virtual"
    HALF_RANDOM = "half-random"
    REAL = "real"


class VirtualUse(StrEnum):
    SKILL = "skill"
    ATTACK = "attack"
    SAVE = "save"


class VirtualResult(StrEnum):
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"


@dataclass(frozen=True)
class Roller:
    name: str = ""
    value: int = USUAL_VALUE
    bonus: Bonus = 0
    method: VirtualMethod = VirtualMethod.VIRTUAL

    def __post_init__(self) -> None:
        if self.name:
            check_name(self.name)
        check_range("A virtual roll", self.value, 1, D20)
        check_bonus("The bonus", self.bonus)

    def die(self, table: Table) -> int:
        """What counts as the face of the d20."""
        if self.method is VirtualMethod.REAL:
            return table.throw(self.name, "the check", sides=D20)
        if self.method is VirtualMethod.HALF_RANDOM:
            return table.throw(self.name, "the random half", sides=D20 // 2) + self.value // 2
        return self.value


@dataclass(frozen=True)
class Check:
    """Against a difficulty, against an opponent, or against nothing for just the total."""

    roller: Roller = Roller()
    use: VirtualUse = VirtualUse.SKILL
    difficulty: int | None = None
    opponent: Roller | None = None

    def __post_init__(self) -> None:
        if self.difficulty is not None and self.opponent:
            raise Refusal("A check is against a difficulty or an opponent, not both.")
        check_bonus("The difficulty", self.difficulty or 0)


class Checked(NamedTuple):
    die: int
    total: int
    against: int | None = None
    result: VirtualResult | None = None


def group_value(votes: Collection[int], highest: int = D20) -> int:
    """The median, rounded up."""
    if not votes:
        raise Refusal("Nobody has voted yet.")
    for vote in votes:
        check_range("A vote", vote, 1, highest)
    return ceil(median(votes))


def resolve_check(check: Check, table: Table, extra: int = 0) -> Checked:
    """The die counts as any d20 does: on attacks and saves, a 20 succeeds and a 1 fails."""
    die = check.roller.die(table)
    total = die + check.roller.bonus + extra
    if check.opponent:
        against = check.opponent.die(table) + check.opponent.bonus
        wins = total > against
    elif check.difficulty is not None:
        against = check.difficulty
        wins = total >= against
    else:
        return Checked(die, total)
    if check.use is not VirtualUse.SKILL and die in (1, D20):
        wins = die == D20
    elif check.opponent and total == against:
        return Checked(die, total, against, VirtualResult.TIE)
    return Checked(die, total, against, VirtualResult.SUCCESS if wins else VirtualResult.FAILURE)


class VirtualProspect(NamedTuple):
    lowest: int
    highest: int
    success: Fraction | None  # none with nothing to beat


def prospect_of(check: Check, extra: int = 0) -> VirtualProspect:
    chances = explore(lambda table: resolve_check(check, table, extra))
    totals = [checked.total for checked in chances]
    success = sum((p for c, p in chances.items() if c.result is VirtualResult.SUCCESS), Fraction(0))
    has_a_target = any(checked.result for checked in chances)
    return VirtualProspect(min(totals), max(totals), success if has_a_target else None)


def compare_with_bonus(check: Check) -> dict[str, VirtualProspect]:
    """The check by each method, and as a real roll with the value's lead over 10 as a bonus."""
    roller = check.roller
    prospects = {
        method.value: prospect_of(replace(check, roller=replace(roller, method=method)))
        for method in VirtualMethod
    }
    real = replace(roller, method=VirtualMethod.REAL)
    lead = roller.value - USUAL_VALUE
    return prospects | {"bonus": prospect_of(replace(check, roller=real), lead)}
