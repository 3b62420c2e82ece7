"""Exact chances over every pair of two ratings, for heat maps."""

import csv
import io
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from powerpatch.base.errors import Refusal, unknown
from powerpatch.dice.rating import COSMIC_LEVEL, Rating
from powerpatch.odds.attacks import attack_between, attack_odds
from powerpatch.odds.contests import by_key, contest_odds
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.settings import Settings

RATINGS = tuple(sorted([*map(Rating, range(COSMIC_LEVEL + 1)), Rating(1, -1), Rating(1, +1)]))

_PAIRS = tuple(product(RATINGS, RATINGS))
_RATED = ("attack", "damage", "dodge", "protection", "health")
# What each axis of an attack's grid sets. An attack power makes both of its rolls (A1).
AXES = {"power": ("attack", "damage"), **{name: (name,) for name in _RATED}}

Chances = dict[str, Fraction]


@dataclass(frozen=True)
class Grid:
    down: str
    across: str
    cells: dict[tuple[Rating, Rating], Chances]  # each outcome's chance, by row and column


def contest_grid(settings: Settings) -> Grid:
    cells = {pair: by_key(contest_odds(*pair, settings)) for pair in _PAIRS}
    return Grid("actor", "opponent", cells)


def attack_grid(
    down: str,
    across: str,
    ratings: Mapping[str, Rating],
    *,
    lethal: bool,
    vehicle: bool,
    situations: Collection[Situation],
    settings: Settings,
) -> Grid:
    """`ratings` gives those that neither axis sets; any left out is PL 1."""
    for axis in (down, across):
        if axis not in AXES:
            raise unknown("rating", axis, AXES)
    if set(AXES[down]) & set(AXES[across]):
        raise Refusal("Choose different ratings for the rows and the columns.")

    def chances(row: Rating, column: Rating) -> Chances:
        rated = {**ratings, **dict.fromkeys(AXES[down], row), **dict.fromkeys(AXES[across], column)}
        planned = attack_between(
            **{name: rated.get(name, Rating(1)) for name in _RATED},
            lethal=lethal,
            vehicle=vehicle,
            situations=situations,
            settings=settings,
        )
        return {outcome.value: chance for outcome, chance in attack_odds(planned).items()}

    return Grid(down, across, {pair: chances(*pair) for pair in _PAIRS})


def grid_csv(grid: Grid) -> str:
    """A row for each cell. Spreadsheets read `1-1` and `5/12` as dates, so neither is written."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow([grid.down, grid.across, *next(iter(grid.cells.values()))])
    for (row, column), chances in grid.cells.items():
        writer.writerow([f"PL {row}", f"PL {column}", *map(float, chances.values())])
    return out.getvalue()
