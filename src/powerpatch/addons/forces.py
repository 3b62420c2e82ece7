"""Forces: what size is worth, and how a large one is split (X4)."""

import re
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass

from powerpatch.addons.checks import check_range, numbered
from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS
from powerpatch.base.references import CombatantId
from powerpatch.dice.events import Event
from powerpatch.rules.encounter import check_headcount

FORCE_SIZES = (2, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)  # for +1, +2, …
LARGEST_FORCE = 1_000_000_000


@dataclass(frozen=True)
class ForceFormed(Event):
    who: CombatantId
    sizes: tuple[int, ...]  # more than one after a split, when `who` is the first unit


def check_size(size: int) -> None:
    check_range("A force’s size", size, 1, LARGEST_FORCE)


def force_modifier(size: int) -> int:
    """Sizes between two steps round down."""
    check_size(size)
    return bisect_right(FORCE_SIZES, size)


def units_to_match(size: int, against: int) -> int:
    """The nearest whole number of units of the opponent's size; halves round up."""
    check_size(against)
    return max((2 * size + against) // (2 * against), 1)


def split_force(size: int, *, units: int | None = None, against: int | None = None) -> list[int]:
    """Sizes as even as can be, the larger first: so many `units`, or to match `against`."""
    check_size(size)
    if units is not None and against is not None:
        raise Refusal("Split a force into a number of units or to match an opponent, not both.")
    if against is not None:
        units = units_to_match(size, against)
    if units is None:
        return [size]
    if units < 1:
        raise Refusal(f"A force splits into at least 1 unit, not {units:,}.")
    units = min(units, size)
    if units > MAX_COMBATANTS:
        raise Refusal(f"That makes {units:,} units; the limit is {MAX_COMBATANTS}.")
    each, larger = divmod(size, units)
    return [each + 1] * larger + [each] * (units - larger)


def named_units(name: str, sizes: list[int], taken: Collection[str]) -> dict[str, int]:
    """The sizes of a split by their new names, among all those `taken` in the fight."""
    if len(sizes) == 1:
        raise Refusal(f"That leaves {name} as one unit of {sizes[0]:,}.")
    check_headcount(len(taken) + len(sizes) - 1)
    stem = re.sub(r"(, unit \d+)*$", ", unit", name, count=1)
    names = numbered(stem, len(sizes), (other for other in taken if other != name))
    return dict(zip(names, sizes, strict=True))
