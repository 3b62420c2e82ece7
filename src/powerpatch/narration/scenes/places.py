"""Distances and terrain, in a few words each."""

from typing import NamedTuple

from powerpatch.narration.units import span
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.duration import HOUR
from powerpatch.rules.powers.terrain import ActiveTerrain
from powerpatch.rules.scenes.openings import Opening, OpeningKind, OpeningState
from powerpatch.rules.scenes.zones import Map, Zone
from powerpatch.rules.tables.levels import Scale

# By Range PL: each row of that table, without its examples.
HOW_FAR = tuple(row.partition(":")[0].lower() for row in Scale.RANGE.rows)

# By Protection PL: what that table has in the way of buildings.
WALLS = (
    "paper or canvas",
    "glass or boards",
    "a thin partition wall",
    "an ordinary outside wall",
    "a reinforced building",
    "a bunker",
    "a deep nuclear shelter",
    "past our science",
    "cosmic",
)
USUAL_WALLS = 3

# A zone's switches, and what each does (Z4, Z5).
TERRAIN = {
    "high": "One PL further to climb into or out of, without stairs or a movement power",
    "low": "No room to fly",
    "cover": "Hard cover against attacks from other zones",
    "dark": "Attacks on anyone here suffer darkness",
}


class TerrainWords(NamedTuple):
    kind: str
    text: str
    detail: str = ""


def terrain_of(zone: Zone) -> list[TerrainWords]:
    kinds = (kind for kind in TERRAIN if getattr(zone, kind))
    marks = [TerrainWords(kind, kind.capitalize(), TERRAIN[kind]) for kind in kinds]
    if zone.is_room:
        detail = "Nothing moves or reaches in or out, except through an opening"
        marks.insert(0, TerrainWords("walls", f"Walls {zone.walls}", detail))
    if zone.is_unknown:
        marks.append(TerrainWords("secret", "Secret", "Not on the players’ map until they find it"))
    if zone.hazard is not None:
        detail = f"Lethal damage {zone.hazard} as each turn ends, to those not aloft"
        marks.append(TerrainWords("hazard", f"Hazard {zone.hazard}", detail))
    return marks + [TerrainWords("tag", tag) for tag in zone.tags]


def changes_to(fight: Fight, zone: str) -> tuple[TerrainWords, ...]:
    """What powers have laid over a zone: each by name with its clock, and then what it does."""
    marks = []
    for laid in (laid for laid in fight.terrain if laid.zone == zone):
        source = f"From {fight[laid.source].label}" if laid.source in fight else ""
        marks.append(TerrainWords("laid", f"{laid.name}{_clock(fight, laid)}", source))
        kinds = (kind for kind in ("dark", "cover") if getattr(laid.terrain, kind))
        marks += (TerrainWords(kind, kind.capitalize(), TERRAIN[kind]) for kind in kinds)
        if laid.terrain.hazard:
            level = "" if laid.hazard is None else f" {laid.hazard}"
            detail = f"Damage{level} as each turn ends, to those not aloft"
            marks.append(TerrainWords("hazard", f"Hazard{level}", detail))
        marks += (TerrainWords("tag", tag) for tag in laid.terrain.tags)
    return tuple(dict.fromkeys(marks))


def _clock(fight: Fight, laid: ActiveTerrain) -> str:
    if laid.last_turn is None:
        return ", kept up" if laid.kept_up else ""
    left = laid.last_turn - fight.open_turn
    if left >= HOUR:  # it ends with the fight long before that
        return ", all fight"
    return f", {span(left)}" if left else ", last turn"


def opening_state(opening: Opening) -> str:
    if opening.kind is OpeningKind.OPEN:
        return "open"
    if opening.state is not OpeningState.INTACT:
        return opening.state.value
    return "locked" if opening.kind is OpeningKind.LOCKED else "shut"


def opening_terms(map: Map, opening: Opening) -> list[str]:
    """How it stands, and what it would take to get through."""
    terms = [opening_state(opening)]
    if not opening.is_open:
        terms.append(f"Protection {map.protection_of(opening)}")
        if opening.difficulty is not None:
            terms.append(f"lock difficulty {opening.difficulty}")
    return terms
