"""What came of many fights, as counts that can be added together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cached_property
from itertools import compress, count
from math import ceil, floor, hypot, sqrt
from typing import NamedTuple

from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.results import Result
from powerpatch.simulation.trial import Trial

_Z = 1.959964  # standard deviations that hold 95%
BYSTANDERS = ""  # in place of a side, for all of them together
_MOST_PAIRED = 10_000  # fights


class FinalState(IntEnum):
    """How someone stands when the fight stops."""

    UNHURT = 0
    HURT = 1  # on their feet, but wounded or damaged
    OUT = 2
    DYING = 3
    DEAD = 4

    @classmethod
    def of(cls, combatant: Combatant) -> "FinalState":
        if not combatant.is_up:
            return cls[combatant.track.condition.name]
        return cls.HURT if combatant.track.penalties(Purpose.DODGE) else cls.UNHURT

    @property
    def key(self) -> str:
        return self.name.lower()


class Fate(NamedTuple):
    ending: FinalState
    e_points: int
    standing: Standing
    zone: str

    @property
    def is_fighting(self) -> bool:
        return self.ending < FinalState.OUT and self.standing is Standing.FIGHTING


def fate_of(combatant: Combatant) -> Fate:
    return Fate(
        FinalState.of(combatant), combatant.status.e_points, combatant.standing, combatant.zone
    )


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def span(self) -> str:
        """A chance's interval in percent, rounded outwards."""
        return f"{floor(self.low * 1000) / 10:.1f}–{ceil(self.high * 1000) / 10:.1f}"

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def less(self, other: "Estimate") -> "Estimate":
        """The difference between two chances, with Newcombe's interval."""
        change = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(change, change - below, change + above)

    def moved_by(self, change: "Estimate") -> "Estimate":
        """A chance, with the doubt in both."""
        moved = self.less(Estimate(-change.value, -change.high, -change.low))
        return Estimate(*(min(max(part, 0), 1) for part in (moved.value, moved.low, moved.high)))

    @classmethod
    def of_chance(cls, times: float, tries: int) -> "Estimate":
        """Wilson's interval, which stays honest near 0 and 1."""
        middle = (times + _Z**2 / 2) / (tries + _Z**2)
        reach = _Z * sqrt(times * (tries - times) / tries + _Z**2 / 4) / (tries + _Z**2)
        low, high = middle - reach if times else 0.0, middle + reach if times < tries else 1.0
        return cls(times / tries, low, high)

    @classmethod
    def of_pairs(cls, gained: int, lost: int, pairs: int) -> "Estimate":
        """The change in a chance, from the pairs that differ, with Bonett and Price's interval."""
        up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
        reach = _Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
        return cls((gained - lost) / pairs, max(up - down - reach, -1), min(up - down + reach, 1))

    @classmethod
    def of_mean(cls, total: int, squares: int, tries: int) -> "Estimate":
        variance = (squares * tries - total**2) / (tries * max(tries - 1, 1))
        mean, reach = total / tries, _Z * sqrt(variance / tries)
        return cls(mean, max(mean - reach, 0), mean + reach)


@dataclass(frozen=True)
class Tally:
    """People go by their ids."""

    results: Counter[Result | None]  # none for a fight that was still going on
    lengths: Counter[int]  # in turns
    fates: Counter[tuple[str, Fate]]
    losses: Counter[tuple[str, FinalState]]  # by side: the worst that newly befell any of it
    uses: Counter[tuple[str, str]]  # by user and power
    stalemates: Counter[tuple[str, ...]]  # those left fighting, when a fight was still going on
    won: Counter[str] = field(default_factory=Counter)  # by side, a bit for each fight's number

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    @property
    def fights(self) -> int:
        return self.results.total()

    def wins(self, side: str) -> int:
        return sum(n for result, n in self.results.items() if result and result.winner == side)

    @property
    def lost(self) -> int:
        """Fights that a side lost with no winner (S7)."""
        return sum(n for result, n in self.results.items() if result and result.loser)

    def odds_of(self, side: str) -> Estimate:
        return self.chance(self.wins(side))

    def change_from(self, before: "Tally", side: str) -> Estimate:
        """In a side's odds. Fights with one number have the same dice until something differs.

        So comparing them pair by pair is the sharper way where a change seldom comes into play.
        """
        whole = self.odds_of(side).less(before.odds_of(side))
        pairs = min(self.fights, before.fights, _MOST_PAIRED)
        ours, theirs = (tally.won[side] & ((1 << pairs) - 1) for tally in (self, before))
        gained, lost = (ours & ~theirs).bit_count(), (theirs & ~ours).bit_count()
        return min(whole, Estimate.of_pairs(gained, lost, pairs), key=lambda e: e.high - e.low)

    def fates_of(self, who: str) -> Counter[Fate]:
        return self._fates_by_id.get(who, Counter())

    def chance(self, times: int) -> Estimate:
        return Estimate.of_chance(times, self.fights)

    def mean(self, counts: Iterable[tuple[int, int]]) -> Estimate:
        """Of values that each came up so many times. Fights that are not counted gave 0."""
        counts = list(counts)
        total, squares = (sum(value**power * n for value, n in counts) for power in (1, 2))
        return Estimate.of_mean(total, squares, self.fights)

    @cached_property
    def _fates_by_id(self) -> dict[str, Counter[Fate]]:
        by_id: dict[str, Counter[Fate]] = {}
        for (who, fate), times in self.fates.items():
            by_id.setdefault(who, Counter())[fate] = times
        return by_id


class Ledger:
    """Keeps a row for each fight of a batch, and counts them at the end."""

    def __init__(self, trial: Trial, first: int) -> None:
        self._trial, self._first = trial, first
        self._rows: list[tuple[Result | None, int, list[int]]] = []
        self._numbers = defaultdict[Fate | None, int](count().__next__)  # quicker to count
        self._uses: Counter[tuple[str, str]] = Counter()

    def record(self, result: Result | None, turns: int, fates: Iterable[Fate | None]) -> None:
        """`fates` are of everyone in the trial's fight. One who never came, or left, has none."""
        self._rows.append((result, turns, list(map(self._numbers.__getitem__, fates))))

    def count_uses(self, uses: Mapping[tuple[str, str], int]) -> None:
        self._uses.update(uses)

    def tally(self) -> Tally:
        results, lengths, rows = zip(*self._rows, strict=True)
        fates: Counter[tuple[str, Fate]] = Counter()
        worsened: dict[str, list[Iterable[FinalState]]] = {
            side: [] for side in (*self._trial.sides, BYSTANDERS)
        }
        numbered = list(self._numbers)
        for start, column in zip(self._trial.fight.everyone, zip(*rows, strict=True), strict=True):
            endings = {}
            for number, times in Counter(column).items():
                fate = numbered[number]
                fates[start.id, fate or fate_of(start)] += times
                is_worse = fate and fate.ending > FinalState.of(start) and start.track.is_person
                endings[number] = fate.ending if fate and is_worse else FinalState.UNHURT
            for side in (start.true_side, *([BYSTANDERS] if start.bystander else [])):
                worsened.get(side, []).append(map(endings.__getitem__, column))
        losses = Counter(
            {
                (side, ending): times
                for side, columns in worsened.items()
                for ending, times in Counter(map(max, zip(*columns, strict=True))).items()
            }
        )
        ids = [one.id for one in self._trial.fight.everyone]
        fighting = [bool(fate and fate.is_fighting) for fate in numbered]
        stalemates = Counter(
            tuple(compress(ids, map(fighting.__getitem__, row)))
            for result, _, row in self._rows
            if result is None
        )
        won = Counter[str]()
        for number, result in zip(range(self._first, _MOST_PAIRED), results, strict=False):
            if result and result.winner:
                won[result.winner] += 1 << number
        return Tally(Counter(results), Counter(lengths), fates, losses, self._uses, stalemates, won)
