"""Turning one number in an encounter until the fight is as hard as the GM wants."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from powerpatch.base.errors import Refusal
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.encounter import Encounter
from powerpatch.simulation.dials import Dial, main_dials
from powerpatch.simulation.report import Report, SideReport
from powerpatch.simulation.study import Study
from powerpatch.simulation.tally import Tally
from powerpatch.simulation.trial import Trial, main_side_of, side_called

_AROUND = 2  # values tried on each side of the answer
_ROUGH = 2.5  # times the precision, which does for a value that only guides the search


@dataclass(frozen=True)
class WantedOdds:
    side: str
    win: float = 0.8
    death: float = 0.05  # the highest chance that anyone on the side dies

    @classmethod
    def read(cls, side: str, win: str, death: str) -> "WantedOdds":
        """From percentages as people type them."""
        return cls(side, _percentage(win, "chance to win"), _percentage(death, "risk of a death"))

    def is_met(self, side: SideReport) -> bool:
        return side.win.value >= self.win and side.death.value <= self.death

    def is_close(self, side: SideReport) -> bool:
        """Whether sampling error could put this on the other side of the goal."""
        surely = side.win.low >= self.win and side.death.high <= self.death
        return not surely and side.win.high >= self.win and side.death.low <= self.death

    def is_settled_by(self, tally: Tally) -> bool:
        return not self.is_close(SideReport.of(tally, self.side))

    def is_missed_in(self, tally: Tally) -> bool:
        return not self.is_met(SideReport.of(tally, self.side))

    def is_out_of_reach(self, by: float, tally: Tally) -> bool:
        """Whether it is missed, and could not really be met with so much to spare."""
        side = SideReport.of(tally, self.side)
        could = side.win.high >= self.win + by and side.death.low <= max(self.death - by, 0)
        return not (self.is_met(side) or could)

    def __str__(self) -> str:
        win, death = f"{self.win * 100:g}%", f"{self.death * 100:g}%"
        return f"at least {win} to win, with at most {death} risk of a death"


@dataclass(frozen=True)
class Balance:
    dial: Dial
    goal: WantedOdds
    curve: dict[int, Report]  # by value, rising
    answer: int | None  # the hardest fight that meets the goal
    instead: "Balance | None" = None  # with no answer, another dial that has one

    def side_at(self, value: int) -> SideReport:
        return self.curve[value].sides[self.goal.side]

    @property
    def best(self) -> int:
        """The answer, or failing that the value that misses the goal by the least."""

        def shortfall(value: int) -> float:
            side, goal = self.side_at(value), self.goal
            return max(goal.win - side.win.value, 0) + max(side.death.value - goal.death, 0)

        return min(self.curve, key=shortfall) if self.answer is None else self.answer

    @property
    def nearest(self) -> Report:
        return self.curve[self.best]

    @property
    def verdict(self) -> str:
        goal = self.goal
        if self.answer is None:
            return f"Nothing that was tried gives {goal.side} {goal}. {self._advice}"
        found = f"{self.dial.describe(self.answer)} gives {goal.side} {goal}."
        if self.answer == _easiest_first(self.dial, goal)[-1]:
            found += " That is as far as the search goes."
        near = (v for v in (self.answer - 1, self.answer, self.answer + 1) if v in self.curve)
        if any(goal.is_close(self.side_at(value)) for value in near):
            found += " It is a close call, which more fights could move by a step."
        return found

    @property
    def _advice(self) -> str:
        side = self.side_at(self.best)
        nearest = (
            f"The nearest is {self.dial.describe(self.best)}, at {side.win.value:.0%} to win and "
            f"{side.death.value:.0%} risk of a death."
        )
        if other := self.instead:
            return f"{nearest} This would, instead: {other.dial.describe(other.best)}."
        if side.win.value >= self.goal.win and self.nearest.settings.death != "heroic":
            return f"{nearest} The house rule death=heroic would spare PCs and major NPCs."
        return f"{nearest} None of the other usual changes would do alone: make two, or ask less."


def balance_scene(
    dial: Dial, goal: WantedOdds, study: Callable[[Encounter, str], Study]
) -> Balance:
    """`study` is given a variant, and what to call it meanwhile.

    The search goes by rough odds. The answer is then fought in full, unless it stops meeting the
    goal; and the next harder value, until it cannot be meeting it by more than the precision.
    """
    studies: dict[tuple[str, int], Study] = {}
    planned: dict[tuple[str, int], Trial] = {}

    def simulate(dial: Dial, value: int) -> Report:
        key = dial.key, value
        if key not in studies:
            studies[key] = study(dial.set_to(value), dial.describe(value))
            if planned:
                studies[key].as_a_variant(*_likeliest_plans(planned, *key))
        rough = _ROUGH * studies[key].effort.within
        forecast = studies[key].run(
            lambda tally: goal.is_settled_by(tally) or tally.odds_of(goal.side).margin <= rough
        )
        planned[key] = forecast.trial
        return Report.of(forecast)

    def fought_on(value: int, is_settled: Callable[[Tally], bool]) -> bool:
        before = studies[dial.key, value].done
        return studies[dial.key, value].run(is_settled).tally.fights != before

    while (found := balance(dial, goal, partial(simulate, dial))).answer is not None:
        harder = found.answer + _easiest_first(dial, goal).step
        within = studies[dial.key, found.answer].effort.within
        if fought_on(found.answer, goal.is_missed_in):
            continue
        if not (harder in found.curve and fought_on(harder, partial(goal.is_out_of_reach, within))):
            return found
    for other in main_dials(dial.encounter, goal.side):
        easiest = _easiest_first(other, goal)[0]
        if goal.is_met(simulate(other, easiest).sides[goal.side]):
            instead = balance(other, goal, partial(simulate, other), around=0)
            if instead.answer is not None:
                return replace(found, instead=instead)
    return found


def balance(
    dial: Dial, goal: WantedOdds, simulate: Callable[[int], Report], around: int = _AROUND
) -> Balance:
    """Every PL is tried. Any other number is searched for, and then those around it are tried."""
    curve: dict[int, Report] = {}

    @cache
    def side_at(value: int) -> SideReport:
        curve[value] = simulate(value)
        return curve[value].sides[goal.side]

    values: Sequence[int] = dial.values
    if dial.is_searched:
        if dial.helps(goal.side):  # more friends win more often, but are also more who can die
            edge = _first(values, lambda count: side_at(count).win.value >= goal.win)
        else:
            edge = _first(values, lambda count: not goal.is_met(side_at(count))) - 1
        values = values[max(edge - around, 0) : edge + around + 1]
    for value in values:
        side_at(value)
    met = [v for v in _easiest_first(dial, goal) if v in curve and goal.is_met(side_at(v))]
    return Balance(dial, goal, dict(sorted(curve.items())), met[-1] if met else None)


def _likeliest_plans(
    planned: Mapping[tuple[str, int], Trial], dial: str, value: int
) -> tuple[Trial, bool]:
    """The nearest value's, and whether to race them: not between two values that agree."""
    nearest = sorted(planned, key=lambda other: (other[0] != dial, abs(other[1] - value)))
    below = next((planned[key] for key in nearest if key[0] == dial and key[1] < value), None)
    above = next((planned[key] for key in nearest if key[0] == dial and key[1] > value), None)
    return planned[nearest[0]], not (below and above and below.tactics == above.tactics)


def side_to_weigh(fight: Fight, typed: str = "") -> str:
    return side_called(typed, fight) if typed else main_side_of(fight)


def _percentage(typed: str, what: str) -> float:
    match = re.fullmatch(r"(\d{0,3}[.,]?\d{1,6})\s*(%?)", typed.strip())
    number = float(match[1].replace(",", ".")) if match else -1
    if not match or number > 100:
        raise Refusal(f"The {what} is a percentage from 0 to 100, not “{typed[:40]}”.")
    if 0 < number < 1 and not match[2]:
        raise Refusal(f"Is the {what} {number * 100:g}% or {number:g}%? Write it with its % sign.")
    return number / 100


def _easiest_first(dial: Dial, goal: WantedOdds) -> range:
    return dial.values[::-1] if dial.helps(goal.side) else dial.values


def _first(values: Sequence[int], holds: Callable[[int], bool]) -> int:
    """Where `holds` starts to. It doubles its way up, since big fights are the slow ones."""
    low, high = 0, 0
    while high < len(values) and not holds(values[high]):
        low, high = high + 1, 2 * high + 1
    return bisect_left(values, True, low, min(high, len(values)), key=holds)
