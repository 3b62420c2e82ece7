"""The pile rule: like creatures share running totals of damage (X1)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from powerpatch.addons.checks import check_range
from powerpatch.base.errors import Refusal

MOST_PILES = 3


class PileChoice(StrEnum):
    """Which pile takes a hit."""

    ALTERNATE = "alternate"
    MOST_DAMAGED = "most-damaged"
    FRESHEST = "freshest"
    FIRST = "1"
    SECOND = "2"
    THIRD = "3"


@dataclass(frozen=True)
class Piles:
    damage: tuple[int, ...] = (0,)
    due: int = 0  # the pile whose turn it is

    @classmethod
    def fresh(cls, piles: int, standing: int) -> Self:
        check_range("The number of piles", piles, 1, MOST_PILES)
        return cls((0,) * min(piles, standing))

    def place(self, pick: PileChoice) -> int:
        places = range(len(self.damage))
        match pick:
            case PileChoice.ALTERNATE:
                return self.due
            case PileChoice.MOST_DAMAGED:
                return max(places, key=self.damage.__getitem__)
            case PileChoice.FRESHEST:
                return min(places, key=self.damage.__getitem__)
        if int(pick) > len(places):
            raise Refusal(f"There is no pile {pick}: the last is pile {len(places)}.")
        return int(pick) - 1

    def with_damage(self, place: int, damage: int) -> "Piles":
        return Piles((*self.damage[:place], damage, *self.damage[place + 1 :]), self.due)

    def without(self, place: int) -> "Piles":
        left = self.damage[:place] + self.damage[place + 1 :]
        return Piles(left, (self.due - (place < self.due)) % max(len(left), 1))

    def struck(
        self, damage: int, hit_points: int, standing: int, pick: PileChoice
    ) -> tuple["Piles", bool]:
        """And whether it kills, as a pile does that reaches `hit_points`. The excess is lost.

        `standing` is the count before the hit: there are never more piles than creatures.
        """
        place = self.place(pick)
        total = self.damage[place] + damage
        kills = total >= hit_points
        moved_on = Piles(self.damage, (place + 1) % len(self.damage))
        if kills and standing <= len(self.damage):
            return moved_on.without(place), kills
        return moved_on.with_damage(place, 0 if kills else total), kills

    def resized(self, piles: int) -> "Piles":
        """The freshest pile is the first to go, so that as little damage as can be is lost."""
        if len(self.damage) > piles:
            return self.without(self.place(PileChoice.FRESHEST)).resized(piles)
        return Piles(self.damage + (0,) * (piles - len(self.damage)), self.due)
