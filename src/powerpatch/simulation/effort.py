"""How many fights a question gets: a given number, or as many as a precision takes.

That depends on the fights alone, never on the clock, so that a seed gives one result.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_SIMULATED_FIGHTS
from powerpatch.simulation.tally import Estimate

USUAL_POINTS, _FINEST, _COARSEST = 3, 0.1, 25
_FIRST_LOOK, _LEAST_STEP, _MOST_GROWTH = 50, 20, 2


@dataclass(frozen=True)
class SimulationEffort:
    within: float = USUAL_POINTS / 100  # each 95% interval, either way
    fights: int | None = None  # exactly so many, instead

    @classmethod
    def of(cls, fights: int | None = None, points: float | None = None) -> "SimulationEffort":
        """As someone asked for it."""
        if fights is not None and points is not None:
            raise Refusal("Ask for a number of fights or for a precision, and not for both.")
        if fights is not None:
            if not 1 <= fights <= MAX_SIMULATED_FIGHTS:
                limit = f"{MAX_SIMULATED_FIGHTS:,}"
                raise Refusal(f"A simulation is of 1 to {limit} fights, not {fights:,}.")
            return cls(1 / sqrt(fights), fights)
        if points is not None and not _FINEST <= points <= _COARSEST:
            raise Refusal(f"The precision is from {_FINEST} to {_COARSEST} points, not {points:g}.")
        return cls() if points is None else cls(points / 100)

    def times(self, factor: int) -> "SimulationEffort":
        """With so many times the fights."""
        fights = self.fights and min(self.fights * factor, MAX_SIMULATED_FIGHTS)
        return SimulationEffort(self.within / sqrt(factor), fights)

    def wanted(self, chances: Iterable[float]) -> int:
        """The fights in all, if these chances stay as they are."""
        if self.fights:
            return self.fights
        evenest = min(chances, key=lambda chance: abs(chance - 0.5))

        def is_enough(fights: int) -> bool:
            return Estimate.of_chance(evenest * fights, fights).margin <= self.within

        return bisect_left(range(1, MAX_SIMULATED_FIGHTS), True, key=is_enough) + 1

    def next_look(self, done: int, wanted: int) -> int:
        """After how many fights to decide again whether more are wanted."""
        furthest = max(done * _MOST_GROWTH, _FIRST_LOOK)
        return min(wanted if self.fights else max(wanted, done + _LEAST_STEP), furthest)
