"""Experience points in play: the extra PL and the reroll (B7)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from powerpatch.dice.contest import EXTRA_LEVEL, Degree, Roll
from powerpatch.dice.pool import Pool
from powerpatch.rules.attributes import Purpose

_EVERY_DEGREE = frozenset(Degree)


class Ask(StrEnum):
    """When play stops to offer a reroll. Odds and simulations take each such offer."""

    ALWAYS = "always"
    BEFORE_HARM = "before-harm"  # before being wounded, knocked out or killed
    BEFORE_DROPPING = "before-dropping"  # for Protection, against a hit that could put it out
    NEVER = "never"


@dataclass(frozen=True)
class Purse:
    """A character's E-points, and how it means to spend them."""

    points: int = 0
    ask: Ask = Ask.NEVER
    boosts: frozenset[Purpose] = frozenset()  # the next such rolls get the extra PL

    def boosted(self, purpose: Purpose, pool: Pool) -> tuple[Pool, "Purse"]:
        """Buy the extra PL if it was declared for this roll, unless it would add nothing."""
        if purpose not in self.boosts or not self.points:
            return pool, self
        better = pool.modified(EXTRA_LEVEL)
        if better.dice == pool.dice:
            return pool, self
        return better, Purse(self.points - 1, self.ask, self.boosts - {purpose})

    def roll(self, who: str, purpose: Purpose, pool: Pool, grave: Iterable[Degree] = ()) -> Roll:
        """A roll made with this purse. `grave` degrees are those that its stance would ask on."""
        rerolls_on = _EVERY_DEGREE if self.ask is Ask.ALWAYS else frozenset(grave)
        return Roll(who, purpose, pool, self.points, rerolls_on)

    def after(self, rerolled: bool) -> "Purse":
        return replace(self, points=self.points - 1) if rerolled else self
