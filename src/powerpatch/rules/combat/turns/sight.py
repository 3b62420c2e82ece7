"""What the players can see of a map with rooms and secret zones (Z9)."""

from collections.abc import Collection
from dataclasses import replace

from powerpatch.dice.table import Table
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.structures import zones_of
from powerpatch.rules.scenes.events import SightChanged
from powerpatch.rules.scenes.zones import Map


def zones_in_view(map: Map, occupied: Collection[str]) -> set[str]:
    """The open air, what the GM has revealed, and what can be seen from these zones."""
    plain = (z.name for z in map.zones if z.revealed or not (z.is_room or z.is_unknown))
    clear = (o for o in map.openings if o.passage and any(z in occupied for z in o.between))
    return {*occupied, *plain, *(zone for opening in clear for zone in opening.between)}


def players_view(fight: Fight) -> set[str]:
    """From every PC and anyone else whom a player runs, and from whoever obeys one of those."""
    if not fight.map.hides_anything:
        return {zone.name for zone in fight.map.zones}
    led = (one for one in fight.those(_obeys_someone) if _is_a_players(fight.leader_of(one)))
    return zones_in_view(fight.map, {*fight.distinct(_where_played), *(one.zone for one in led)})


def look_around(fight: Fight, table: Table) -> Fight:
    after, changed = _looked_at(fight)
    if after is fight:
        return fight
    news = SightChanged(
        lost=tuple(one.id for one in changed if one.out_of_sight),
        gained=tuple(one.id for one in changed if not one.out_of_sight),
        zones=tuple(z.name for z in after.map.zones if z.found and fight.map[z.name].is_unknown),
    )
    if news != SightChanged():
        table.note(news)
    return after


def as_now_seen(fight: Fight) -> Fight:
    """With everyone marked as in sight or out of it, and the map as far as it is known."""
    return _looked_at(fight)[0]


def _looked_at(fight: Fight) -> tuple[Fight, list[Combatant]]:
    """Also those on the roster whose mark has changed."""
    if not fight.map.hides_anything and not fight.those(lambda one: one.out_of_sight):
        return fight, []
    view = players_view(fight)
    unseen = tuple(zone.name for zone in fight.map.zones if zone.name not in view)

    def marked(one: Combatant) -> Combatant:
        return replace(one, out_of_sight=not one.out_of_sight)

    changed = [marked(one) for one in fight.those(_is_marked_wrongly, unseen)]
    fight = fight.with_combatants(*changed)
    if due := {one.id for one in fight.expected if one.out_of_sight != (one.zone in unseen)}:
        fight = fight.map_combatants(lambda one: marked(one) if one.id in due else one)
    map = _explored(fight.map, view)
    return fight if map is fight.map else fight.with_fields(map=map), changed


def barriers_as_seen(fight: Fight) -> list[Combatant]:
    """One is in sight from either side, unless its name would give a secret zone away."""
    view = players_view(fight) if fight.barriers else set()

    def is_seen(sides: tuple[str, ...]) -> bool:
        return not (view.isdisjoint(sides) or any(fight.map[zone].is_unknown for zone in sides))

    return [replace(c, out_of_sight=not is_seen(zones_of(c))) for c in fight.barriers.values()]


def _explored(map: Map, view: set[str]) -> Map:
    zones = tuple(
        replace(z, found=True) if z.is_unknown and z.name in view else z for z in map.zones
    )
    openings = tuple(
        replace(o, seen_as=None) if o.seen_as and view.intersection(o.between) else o
        for o in map.openings
    )
    unchanged = (zones, openings) == (map.zones, map.openings)
    return map if unchanged else replace(map, zones=zones, openings=openings)


def _is_a_players(one: Combatant) -> bool:
    return one.played or one.sheet.role is Role.PC


def _is_marked_wrongly(one: Combatant, unseen: tuple[str, ...]) -> bool:
    return one.out_of_sight != (one.zone in unseen and one.sheet.role is not Role.PC)


def _where_played(one: Combatant) -> tuple[str, ...]:
    return (one.zone,) if _is_a_players(one) and one.standing is not Standing.FLED else ()


def _obeys_someone(one: Combatant) -> bool:
    return bool(one.master) and one.standing is not Standing.FLED
