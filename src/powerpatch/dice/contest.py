"""Contests: what two totals mean, and who may reroll."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from powerpatch.base.values import derived
from powerpatch.dice.pool import Dice, Pool
from powerpatch.dice.rating import Modifier

ACTOR, OPPONENT = 0, 1
EXTRA_LEVEL = Modifier("E-point", 1)


class Degree(IntEnum):
    """How a contest went for the actor (B2). Only damage can be a double critical (B4)."""

    CRITICAL_FAILURE = -2
    FAILURE = -1
    TIE = 0
    SUCCESS = 1
    CRITICAL = 2
    DOUBLE_CRITICAL = 3

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def won(self) -> bool:
        return self > Degree.TIE

    @property
    def opposite(self) -> "Degree":
        """The same result as the opponent has it."""
        return Degree(max(-self, Degree.CRITICAL_FAILURE))


# For `Contest.alike`, where all that counts is whether the actor wins, or whether it loses.
WON_OR_NOT = frozenset({Degree.FAILURE, Degree.TIE, Degree.CRITICAL})
LOST_OR_NOT = frozenset({Degree.FAILURE, Degree.SUCCESS, Degree.CRITICAL})


def degree_of(actor: int, opponent: int, double_at: int = 0) -> Degree:
    """The higher total wins, critically at double the lower (B2, B4)."""
    if actor > opponent:
        if double_at and actor >= double_at * max(opponent, 1):
            return Degree.DOUBLE_CRITICAL
        return Degree.CRITICAL if actor >= 2 * opponent else Degree.SUCCESS
    if actor < opponent:
        return Degree.CRITICAL_FAILURE if opponent >= 2 * actor else Degree.FAILURE
    return Degree.TIE


@dataclass(frozen=True)
class Roll:
    """One side of a contest, or a roll on its own. An empty `who` is the GM, or the world."""

    who: str
    purpose: str
    pool: Pool
    points: int = 0  # E-points on hand, for a reroll
    rerolls_on: frozenset[Degree] = frozenset()  # where play stops to ask, and odds assume yes
    called: str = ""  # what people know it as, where its purpose would mislead

    @property
    def policy(self) -> frozenset[Degree]:
        """The degrees on which it rerolls when nobody is asked."""
        return self.rerolls_on if self.rerolls_on and self.points else frozenset()


class Terms(NamedTuple):
    """All that a contest's chances depend on."""

    dice: tuple[Dice, Dice]
    reroll_ties: bool = False
    double_at: int = 0
    # Degrees outside these bounds have the same consequences as the bound itself.
    floor: Degree = Degree.CRITICAL_FAILURE
    ceiling: Degree = Degree.DOUBLE_CRITICAL
    alike: frozenset[Degree] = frozenset()  # each comes to the same as the degree below it

    def degree(self, totals: tuple[int, int]) -> Degree:
        return degree_of(totals[0], totals[1], self.double_at)

    def repeats(self, degree: Degree) -> bool:
        """Whether the whole contest is rolled again. A tie stands between two fixed totals."""
        return self.reroll_ties and degree is Degree.TIE and self._can_differ()

    def improves(self, side: int, totals: tuple[int, int], new_total: int) -> bool:
        """Whether a reroll that came up `new_total` would change anything for that side."""
        return self._stake(self.degree(keep_higher(totals, side, new_total))) != self._stake(
            self.degree(totals)
        )

    def could_improve(self, side: int, totals: tuple[int, int]) -> bool:
        dice = self.dice[side]
        return dice.number > 0 and self.improves(side, totals, dice.highest)

    def _stake(self, degree: Degree) -> Degree:
        """The lowest degree that comes to the same. A tie that is rolled again is like none."""
        degree = min(max(degree, self.floor), self.ceiling)
        while degree in self.alike and degree > self.floor:
            below = Degree(degree - 1)
            if self.repeats(degree) or self.repeats(below):
                break
            degree = below
        return degree

    def _can_differ(self) -> bool:
        actor, opponent = self.dice
        ends = {actor.highest, opponent.highest}
        return len(ends | {actor.total(actor.number), opponent.total(opponent.number)}) > 1


@dataclass(frozen=True)
class Contest:
    actor: Roll
    opponent: Roll
    reroll_ties: bool = False
    double_at: int = 0
    floor: Degree = Degree.CRITICAL_FAILURE
    ceiling: Degree = Degree.DOUBLE_CRITICAL
    alike: frozenset[Degree] = frozenset()  # no reroll is offered between these, as in `Terms`

    @derived
    def terms(self) -> Terms:
        dice = (self.actor.pool.dice, self.opponent.pool.dice)
        return Terms(dice, self.reroll_ties, self.double_at, self.floor, self.ceiling, self.alike)


class Verdict(NamedTuple):
    degree: Degree
    rerolled: tuple[bool, bool] = (False, False)  # whether each side spent an E-point


def reroll_order(degree: Degree) -> tuple[int, int]:
    """The loser (the actor on a tie) may reroll; the other only if that changed the degree (B7)."""
    return (OPPONENT, ACTOR) if degree.won else (ACTOR, OPPONENT)


def keep_higher(totals: tuple[int, int], side: int, new_total: int) -> tuple[int, int]:
    actor, opponent = totals
    if side == ACTOR:
        return max(actor, new_total), opponent
    return actor, max(opponent, new_total)
