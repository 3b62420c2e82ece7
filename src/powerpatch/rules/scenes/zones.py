"""Zones, the distances between them as PLs on the Range table (Z1), and rooms (Z7)."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import combinations, count
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_OPENINGS, MAX_ZONES
from powerpatch.base.names import check_name, find_named, folded
from powerpatch.base.references import ZoneName
from powerpatch.base.values import swapped
from powerpatch.dice.rating import Rating
from powerpatch.rules.powers.tags import Tags, check_tags
from powerpatch.rules.scenes.openings import Opening, OpeningKind, Passage


@dataclass(frozen=True)
class Zone:
    name: ZoneName
    distance: int = 1  # from any zone that is no further itself
    high: bool = False  # one PL further to climb into or out of (Z4)
    low: bool = False  # no room to fly
    cover: bool = False  # hard cover against attacks from other zones (Z5)
    dark: bool = False
    hazard: int | None = None  # lethal damage as each turn ends, to those not aloft
    tags: Tags = ()
    column: int | None = None  # where it is drawn on the map, from 1
    row: int | None = None
    walls: int | None = None  # their Protection, which makes it a room (Z7)
    secret: bool = False  # not on the players' map until it is found (Z9)
    found: bool = False
    revealed: bool = False  # the GM shows the players whoever is in it

    def __post_init__(self) -> None:
        check_name(self.name, "zone's name")
        check_tags(self.tags)
        Rating(self.distance)
        Rating(self.hazard or 0)
        Rating(self.walls or 0)
        if any(
            place is not None and not 1 <= place <= MAX_ZONES for place in (self.column, self.row)
        ):
            raise Refusal(f"{self.name}’s column and row on the map are from 1 to {MAX_ZONES}.")

    @property
    def is_room(self) -> bool:
        return self.walls is not None

    @property
    def is_unknown(self) -> bool:
        """To the players."""
        return self.secret and not (self.found or self.revealed)


@dataclass(frozen=True)
class Distance:
    """Two zones' own distance, in place of the greater of their `distance` values."""

    between: tuple[ZoneName, ...]
    distance: int

    def __post_init__(self) -> None:
        Rating(self.distance)
        if len(self.between) != 2 or folded(self.between[0]) == folded(self.between[1]):
            raise Refusal("A distance is between two different zones.")


_ANYWHERE = Zone("here", distance=0)
_USUAL_COLUMNS = 3


@dataclass(frozen=True)
class Map:
    """With no zones, everyone shares one whose name is empty."""

    zones: tuple[Zone, ...] = ()
    distances: tuple[Distance, ...] = ()
    openings: tuple[Opening, ...] = ()

    def __post_init__(self) -> None:
        if len(self.zones) > MAX_ZONES:
            raise Refusal(f"That makes {len(self.zones):,} zones; the limit is {MAX_ZONES}.")
        for name, times in Counter(folded(zone.name) for zone in self.zones).items():
            if times > 1:
                twice = next(zone for zone in self.zones if folded(zone.name) == name)
                raise Refusal(f"Two zones are called {twice.name}.")
        if self.distances and len(self._pairs) < len(self.distances):
            raise Refusal("The distance between two zones is given twice.")
        if self.openings:
            self._check_openings()

    def _check_openings(self) -> None:
        if (number := len(self.openings)) > MAX_OPENINGS:
            raise Refusal(f"That makes {number:,} openings; the limit is {MAX_OPENINGS}.")
        openings = (replace(o, between=tuple(map(self.spelled, o.between))) for o in self.openings)
        object.__setattr__(self, "openings", tuple(openings))
        labels = set()
        for opening in self.openings:
            one, other = opening.between
            if not (self[one].is_room or self[other].is_room):
                raise Refusal(f"An opening joins a room, but neither {one} nor {other} has walls.")
            if folded(opening.label) in labels:
                raise Refusal(f"Two openings are called {opening.label}: give one another name.")
            labels.add(folded(opening.label))

    @cached_property
    def _by_name(self) -> dict[str, Zone]:
        return {zone.name: zone for zone in self.zones}

    @cached_property
    def _pairs(self) -> dict[frozenset[str], int]:
        return {frozenset(map(self.spelled, d.between)): d.distance for d in self.distances}

    def __getitem__(self, name: str) -> Zone:
        if not name:
            return _ANYWHERE
        if not self.zones:
            raise Refusal(f"There is no zone “{name[:80]}”: this fight has no zones.")
        return self._by_name.get(name) or find_named(self.zones, lambda z: z.name, name, "zone")

    def spelled(self, typed: str) -> str:
        """A zone's own name, from one as it was typed. Empty stays empty."""
        return typed and self[typed].name

    @property
    def first(self) -> str:
        return self.zones[0].name if self.zones else ""

    def distance(self, one: str, other: str) -> int:
        if one == other:
            return 0
        usual = max(self[one].distance, self[other].distance)
        return self._pairs.get(frozenset((one, other)), usual)

    def is_a_climb(self, one: str, other: str) -> bool:
        """A door or doorway to a high zone has its stairs (Z4)."""
        doors = (o for o in self.openings if o.kind in (OpeningKind.OPEN, OpeningKind.LOCKED))
        is_high = self[one].high or self[other].high
        return is_high and not any({one, other} == set(door.between) for door in doors)

    @cached_property
    def has_rooms(self) -> bool:
        return any(zone.is_room for zone in self.zones)

    @cached_property
    def hides_anything(self) -> bool:
        """From the players (Z9)."""
        return any((zone.is_room or zone.is_unknown) and not zone.revealed for zone in self.zones)

    @cached_property
    def _passages(self) -> dict[frozenset[str], Passage]:
        widest_last = sorted(self.openings, key=lambda opening: opening.passage)
        return {frozenset(opening.between): opening.passage for opening in widest_last}

    def passage(self, one: str, other: str) -> Passage:
        """Zones that are not rooms all adjoin one another."""
        if one == other or not (self[one].is_room or self[other].is_room):
            return Passage.EVERYTHING
        return self._passages.get(frozenset((one, other)), Passage.NOTHING)

    def way(
        self, start: str, end: str, cost: Callable[[str, str], float | None] | None = None
    ) -> tuple[str, ...]:
        """The zones to go through, `end` last; none if there is no way.

        `cost` is that of one step, or `None` where it cannot be taken. By default it is `step`.
        """
        cost = cost or self.step
        frontier: list[tuple[float, int, tuple[str, ...]]] = [(0, 0, (start,))]
        reached = set()
        while frontier:
            so_far, steps, way = heappop(frontier)
            if way[-1] == end:
                return way[1:]
            if way[-1] in reached:
                continue
            reached.add(way[-1])
            for zone in self._by_name:
                if zone not in reached and (step := cost(way[-1], zone)) is not None:
                    heappush(frontier, (so_far + step, steps + 1, (*way, zone)))
        return ()

    def step(self, one: str, other: str) -> int | None:
        """The distance between two zones, if one can walk straight from one to the other."""
        return self.distance(one, other) if self.passage(one, other) is Passage.EVERYTHING else None

    @cached_property
    def ways_through(self) -> tuple[Opening, ...]:
        """The openings, and every wall that could be broken to make one (Z8)."""
        if not self.has_rooms:
            return ()
        joined = {frozenset(opening.between) for opening in self.openings}
        listed = {frozenset(o.between) for o in self.openings if o.kind is OpeningKind.WALL}
        walls = []
        placed = zip(self._by_name, cells_of(self.zones), strict=True)
        for (one, here), (other, there) in combinations(placed, 2):
            pair = frozenset((one, other))
            is_shut = self.passage(one, other) is not Passage.EVERYTHING
            if is_shut and pair not in listed and (pair in joined or here.touches(there)):
                walls.append(Opening((one, other), OpeningKind.WALL))
        return (*self.openings, *walls)

    def opening(self, name: str) -> Opening:
        return find_named(self.ways_through, lambda o: o.label, name, "door, window or wall called")

    def protection_of(self, opening: Opening) -> int:
        if opening.protection is not None:
            return opening.protection
        if opening.kind is OpeningKind.WINDOW:
            return 1
        return max(self[zone].walls or 0 for zone in opening.between)

    def with_opening(self, old: Opening | None, new: Opening | None) -> "Map":
        """With one opening added, changed or removed."""
        listed = next((opening for opening in self.openings if opening == old), None)
        return replace(self, openings=tuple(filter(None, swapped(self.openings, listed, new))))

    def only(self, zones: Iterable[Zone]) -> "Map":
        """With these zones, and whatever lies between those of them that it has."""
        left = Map(tuple(zones))

        def is_left(between: tuple[str, ...]) -> bool:
            return all(self.spelled(zone) in left._by_name for zone in between)

        return replace(
            left,
            distances=tuple(d for d in self.distances if is_left(d.between)),
            openings=tuple(o for o in self.openings if is_left(o.between)),
        )


class Cell(NamedTuple):
    """Where a zone lies on the map, which says what a wall stands between (Z8)."""

    row: int
    column: int

    def touches(self, other: "Cell") -> bool:
        return abs(self.row - other.row) + abs(self.column - other.column) == 1


def cells_of(zones: Sequence[Zone]) -> list[Cell]:
    """Those that say most about their place choose first. Of two in one cell, the later yields.

    Secret zones choose last, so that the rest lie just as they would without them.
    """

    def precedence(number: int) -> tuple[bool, int]:
        zone = zones[number]
        return zone.secret, (not zone.row) + (not zone.column)

    width = max((zone.column or 0 for zone in zones if not zone.secret), default=0)
    taken: dict[Cell, int] = {}
    for number in sorted(range(len(zones)), key=precedence):
        choices = _choices(zones[number], width or _USUAL_COLUMNS)
        taken[next(cell for cell in choices if cell not in taken)] = number
    return sorted(taken, key=taken.__getitem__)


def _choices(zone: Zone, width: int) -> Iterator[Cell]:
    if zone.row:
        return (Cell(zone.row, column) for column in count(zone.column or 1))
    columns = [zone.column] if zone.column else range(1, width + 1)
    return (Cell(row, column) for row in count(1) for column in columns)
