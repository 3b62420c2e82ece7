"""The table that draws each answer whole, from its exact chances, with one random number."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from powerpatch.base.limits import MAX_SIMULATED_TURNS
from powerpatch.dice.chances import Policies, sum_weights, total_weights, verdict_chances
from powerpatch.dice.contest import Contest, Roll, Terms, Verdict
from powerpatch.dice.events import Rolled
from powerpatch.dice.pool import Dice
from powerpatch.dice.rolling import NotingTable
from powerpatch.dice.table import time_from
from powerpatch.simulation.uses import COUNTED_ROLLS

_FAR_OFF = 5 * MAX_SIMULATED_TURNS  # no simulated fight could tell such timers apart


@dataclass(frozen=True, slots=True)
class Lottery:
    answers: tuple[Any, ...]
    bounds: tuple[float, ...]  # between one answer and the next, from 0 to 1

    @classmethod
    def of(cls, weights: Mapping[Any, Any]) -> "Lottery":
        whole = sum(weights.values())
        bounds = tuple(float(below / whole) for below in accumulate(weights.values()))
        return cls(tuple(weights), bounds[:-1])


class DrawingTable(NotingTable):
    def __init__(self, random: Callable[[], float]) -> None:
        super().__init__()
        self._random = random

    def contest(self, contest: Contest) -> Verdict:
        for roll in (contest.actor, contest.opponent):
            if roll.purpose in COUNTED_ROLLS:
                who = self._roles.get(roll.who, roll.who)
                self.events.append(Rolled(who, roll.purpose, roll.pool, (), 0))
        policies = (contest.actor.policy, contest.opponent.policy)
        verdict: Verdict = self.draw(_verdicts(contest.terms, policies))
        return verdict

    def totals(self, rolls: Sequence[Roll]) -> list[tuple[int, bool]]:
        return [self.draw(_totals(roll.pool.dice)) for roll in rolls]

    def throw(self, who: str, purpose: str, number: int = 1, sides: int = 6) -> int:
        total: int = self.draw(sums(number, sides))
        return total

    def timer(self, who: str, purpose: str, number: int = 1, plus: int = 0, unit: int = 1) -> int:
        shortest = time_from(number, plus, unit)
        return shortest if shortest > _FAR_OFF else super().timer(who, purpose, number, plus, unit)

    def pick(self, options: int) -> int:
        return int(self._random() * options) if options > 1 else 0

    def draw(self, lottery: Lottery) -> Any:
        return lottery.answers[bisect(lottery.bounds, self._random()) if lottery.bounds else 0]


@lru_cache(maxsize=16384)
def _verdicts(terms: Terms, policies: Policies) -> Lottery:
    """Degrees beyond the contest's bounds have the bound's consequences, so they are one answer."""
    weights: dict[Verdict, Any] = {}
    for verdict, chance in verdict_chances(terms, policies).items():
        bounded = verdict._replace(degree=min(max(verdict.degree, terms.floor), terms.ceiling))
        weights[bounded] = weights.get(bounded, 0) + chance
    return Lottery.of(weights)


@lru_cache(maxsize=1024)
def _totals(dice: Dice) -> Lottery:
    """With no total to beat, nobody rerolls."""
    return Lottery.of({(total, False): weight for total, weight in total_weights(dice).items()})


@lru_cache(maxsize=1024)
def places(options: int) -> Lottery:
    return Lottery.of(dict.fromkeys(range(options), 1))


@lru_cache(maxsize=1024)
def sums(number: int, sides: int) -> Lottery:
    return Lottery.of(sum_weights(number, sides))
