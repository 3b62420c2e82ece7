"""Where each zone's panel goes on the page, and what never changes about it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from powerpatch.narration.scenes.places import (
    HOW_FAR,
    TerrainWords,
    opening_state,
    opening_terms,
    terrain_of,
)
from powerpatch.rules.scenes.openings import Opening
from powerpatch.rules.scenes.zones import Cell, Map, Zone, cells_of

FAR_OR_WALLED = (*HOW_FAR, "behind a wall")
_SIDES = {(-1, 0): "top", (0, 1): "right", (1, 0): "bottom", (0, -1): "left"}


class Exit(NamedTuple):
    opening: Opening
    to: str
    side: str  # of the panel, if that zone is next to it
    state: str
    terms: str


class ZonePanel(NamedTuple):
    zone: Zone
    number: int  # its place among the map's zones, from 0
    cell: Cell
    terrain: tuple[TerrainWords, ...]
    distances: str  # a digit for each zone, by number: its place in `FAR_OR_WALLED`
    exits: tuple[Exit, ...]


class MapLayout(NamedTuple):
    panels: list[ZonePanel]  # in reading order
    columns: int
    flows: bool  # no zone has walls or a place of its own, so they fill whatever width there is


@lru_cache(maxsize=16)
def lay_out(map: Map) -> MapLayout:
    cells = _closed_up(cells_of(map.zones))
    by_name = {zone.name: cell for zone, cell in zip(map.zones, cells, strict=True)}
    panels = [
        ZonePanel(
            zone,
            number,
            cells[number],
            tuple(terrain_of(zone)),
            _distances(map, zone),
            tuple(_exits(map, zone.name, by_name)),
        )
        for number, zone in enumerate(map.zones)
    ]
    return MapLayout(
        sorted(panels, key=lambda panel: panel.cell),
        columns=max((cell.column for cell in cells), default=1),
        flows=not any(zone.column or zone.row or zone.is_room for zone in map.zones),
    )


def _distances(map: Map, start: Zone) -> str:
    def digit(zone: Zone) -> int:
        is_clear = map.passage(start.name, zone.name)
        return map.distance(start.name, zone.name) if is_clear else len(HOW_FAR)

    return "".join(str(digit(zone)) for zone in map.zones)


def _exits(map: Map, zone: str, cells: dict[str, Cell]) -> Iterator[Exit]:
    for opening in (opening for opening in map.openings if zone in opening.between):
        to = opening.beyond(zone)
        here, there = cells[zone], cells[to]
        side = _SIDES.get((there.row - here.row, there.column - here.column), "")
        terms = ", ".join(opening_terms(map, opening))
        yield Exit(opening, to, side, opening_state(opening), terms)


def _closed_up(cells: list[Cell]) -> list[Cell]:
    """Without the rows and columns that are wholly empty."""
    rows, columns = _ranks(cell.row for cell in cells), _ranks(cell.column for cell in cells)
    return [Cell(rows[cell.row], columns[cell.column]) for cell in cells]


def _ranks(numbers: Iterable[int]) -> dict[int, int]:
    return {number: rank for rank, number in enumerate(sorted(set(numbers)), 1)}


def initials(label: str) -> str:
    """What fits on a token: `Thug 12` is T12, `Thug ×5` is ×5, `Iron Moth` is IM, `Slag` is Sl."""
    first, *rest = label.split() or [""]
    if not rest:
        return first[:2]
    if rest[-1].startswith("×"):
        return rest[-1][:4]
    return first[0] + (rest[-1][-3:] if rest[-1].isdecimal() else rest[-1].lstrip("(")[:1].upper())
