"""How far apart two combatants are, and what reaches that far (Z1, Z2, Z4, Z6, Z7)."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Modifier
from powerpatch.dice.table import Table
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import bearer_of
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.structures import zones_of
from powerpatch.rules.scenes.chases import distance_at
from powerpatch.rules.scenes.openings import Passage
from powerpatch.rules.scenes.zones import Map

_USUAL_RANGE = 1
_STRETCH = 2  # PLs past a weapon's range, at -1 PL to hit for each
_OVERRULE = "The GM can allow it anyway."
# Knockback and tosses go by the Area of Effect table. These are the Range PLs that each covers.
_RANGE_OF_A_THROW = (-1, -1, 0, 1, 1, 3, 4, 6, 8)


class Span(NamedTuple):
    """What lies between an actor and a target."""

    distance: int = 0
    apart: bool = False  # in different zones, or with a chase's gap between them
    overhead: bool = False  # only the target is aloft
    passage: Passage = Passage.EVERYTHING


def mover(fight: Fight, who: str) -> Combatant:
    """Someone aboard a vehicle moves, chases and is chased with it."""
    ride = fight.ride_of(fight[who])
    return ride.owner if ride else fight[who]


def span_between(fight: Fight, actor: Combatant, target: Combatant) -> Span:
    overhead = target.aloft and not actor.aloft
    if fight.chases:
        parties = {mover(fight, actor.id).id, mover(fight, bearer_of(fight, target).id).id}
        for chase in fight.running_chases:
            if parties == {chase.pursuer, chase.quarry}:
                return Span(distance_at(chase.gap), True, overhead)
    if actor.zone == target.zone:
        return Span(overhead=overhead)
    spans = (span_to(fight.map, actor.zone, zone, overhead) for zone in zones_of(target))
    return min(spans, key=lambda span: (-span.passage, span.apart, span.distance))


def span_to(map: Map, start: str, zone: str, overhead: bool = False) -> Span:
    return Span(map.distance(start, zone), start != zone, overhead, map.passage(start, zone))


def _behind_a_wall(actor: Combatant, target: Combatant) -> str:
    return f"{target.label} is behind a wall, out of {actor.label}’s reach."


def out_of_contact(actor: Combatant, target: Combatant, span: Span) -> str:
    """Why one cannot lay a hand on the other; empty if it can."""
    if span.passage is Passage.NOTHING:
        return _behind_a_wall(actor, target)
    if span.apart:
        where = f"in {target.zone}" if target.zone != actor.zone else "across a chase’s gap"
        return f"{target.label} is {where}, out of {actor.label}’s reach."
    if span.overhead:
        return f"{target.label} is aloft, out of {actor.label}’s reach."
    return ""


def out_of_reach(actor: Combatant, target: Combatant, option: AttackOption, span: Span) -> str:
    """Why an attack or a power falls short; empty if it does not."""
    if option.needs_contact:
        return out_of_contact(actor, target, span)
    if span.passage is Passage.NOTHING:
        return _behind_a_wall(actor, target)
    if option.reach is Reach.MELEE and span.passage is not Passage.EVERYTHING:  # (P16)
        return f"{target.label} is behind a window, out of {actor.label}’s reach."
    stretch = _STRETCH if _is_fired(option) else 0
    farthest = range_of(actor, option) + stretch if span.distance else 0
    if span.distance <= farthest:
        return ""
    return (
        f"{target.label} is at distance {span.distance}, out of reach: "
        f"{option.name} reaches {farthest}."
    )


def range_of(actor: Combatant, option: AttackOption) -> int:
    """The distance that it covers at no penalty."""
    if option.weapon and _is_fired(option):
        return _USUAL_RANGE if option.weapon.range is None else option.weapon.range
    return _reach_of(actor, option.power) if option.power and not option.needs_contact else 0


def _reach_of(user: Combatant, power: Power) -> int:
    return rating_of(user, power).level if power.range is None else power.range


def range_penalty(actor: Combatant, option: AttackOption, span: Span) -> tuple[Modifier, ...]:
    beyond = span.distance - range_of(actor, option) if _is_fired(option) else 0
    return (Modifier("long range", -min(beyond, _STRETCH)),) if beyond > 0 else ()


def overruled_or_refused(why: str, anyway: bool, refusal: type[Refusal] = Refusal) -> None:
    if why and not anyway:
        raise refusal(f"{why} {_OVERRULE}")


def check_contact(fight: Fight, actor: Combatant, target: Combatant, anyway: bool) -> None:
    overruled_or_refused(out_of_contact(actor, target, span_between(fight, actor, target)), anyway)


def zone_out_of_reach(fight: Fight, user: Combatant, power: Power, zone: str) -> str:
    """Why a power cannot change a zone, or move someone to it; empty if it can (P13, P14)."""
    if zone == user.zone:
        return ""
    if power.terrain and power.limits.touch:
        return f"{power.name} works by touch, and {user.label} is not in {zone}."
    passes_walls = power.phases and not power.terrain
    if fight.map.passage(user.zone, zone) is Passage.NOTHING and not passes_walls:
        return f"{zone} is behind a wall, out of {user.label}’s reach."
    distance, farthest = fight.map.distance(user.zone, zone), _reach_of(user, power)
    if distance > farthest:
        return f"{zone} is at distance {distance}, out of reach: {power.name} reaches {farthest}."
    return ""


def check_one_zone(fight: Fight, targets: Collection[str], anyway: bool) -> None:
    places = [zones_of(fight[who]) for who in targets]
    if places and not set(places[0]).intersection(*places):
        zones = dict.fromkeys(place[0] for place in places)
        why = f"An area lies in one zone, but its targets are in {' and '.join(zones)}."
        overruled_or_refused(why, anyway)


def swoop(fight: Fight, actor: str, target: str, table: Table) -> Fight:
    """A flier lands to lay a hand on someone below (Z4)."""
    flier = fight[actor]
    if not flier.aloft or fight[target].aloft or fight.ride_of(flier):
        return fight
    table.note(Did(Deed.LANDED, flier.id))
    return fight.with_combatants(replace(flier, aloft=False))


def zones_within_a_throw(fight: Fight, start: str, distance: int) -> list[str]:
    """The other zones that knockback or a toss of this distance could carry someone to."""
    others = (zone.name for zone in fight.map.zones if zone.name != start)
    steps = ((zone, fight.map.step(start, zone)) for zone in others)
    return [zone for zone, step in steps if step is not None and carries(distance, step)]


def carries(throw: int, distance: int) -> bool:
    """Whether a throw, as an Area of Effect PL, covers a distance between zones."""
    return _RANGE_OF_A_THROW[throw] >= distance


def _is_fired(option: AttackOption) -> bool:
    return option.weapon is not None and option.reach is Reach.RANGED
