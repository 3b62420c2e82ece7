"""What a move between zones costs, and going aloft (Z3, Z4, Z7, P12)."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.attacks.reach import out_of_contact, overruled_or_refused, span_between
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight, Grip
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.combat.turns.loot import why_not_taken
from powerpatch.rules.scenes.openings import Opening, OpeningKind, Passage
from powerpatch.rules.scenes.zones import Map

_ACTIONS_BEYOND_SPEED = (1, 3, 10)  # for a distance equal to one's Speed PL, one more, two more
_TOO_FAR = 1_000  # as the cost of a step: more than any whole way


class NoWay(Refusal):
    """Walls, and not distance, keep someone from a zone."""


class Route(NamedTuple):
    """A move as it would be made now."""

    traveller: Combatant  # the actor, or the vehicle that it drives
    to: str
    aloft: bool
    actions: int  # in all; 0 for the free move
    spent: int = 0  # of those, on earlier actions
    using: str = ""  # a movement power
    bringing: tuple[str, ...] = ()
    onward: tuple[str, ...] = ()  # the rest of a longer way, of which this is the first step (Z7)
    onward_actions: int = 0  # if it were all gone without a pause

    @property
    def actions_left(self) -> int:
        """Once this move has been made."""
        return max(self.actions - self.spent - 1, 0)


def plan_route(
    fight: Fight,
    actor: Combatant,
    to: str = "",
    aloft: bool | None = None,
    bringing: Sequence[str] = (),
    anyway: bool = False,
) -> Route:
    """With no `to` and no `aloft`, the trip that the actor is on."""
    traveller, trip = _traveller(fight, actor), actor.trip
    to = fight.map.spelled(to) or (trip.to if trip and aloft is None else traveller.zone)
    walk = _walk(fight, traveller, to)
    if not bringing and trip and trip.to in (to, *walk[:1]):
        bringing = [who for who in trip.bringing if not _why_not_brought(fight, actor, who)]
    brought = _burdens(fight, actor, bringing)
    passengers = sum(not is_loot(fight[who]) for who in brought)
    power = _power_for(fight, traveller, to, passengers)
    way = (to,) if _phases_to(fight, traveller, to, power) else walk
    if not way:
        shut = first_barrier(fight.map, traveller.zone, to)
        cause = f": {shut.label} is in the way" if shut else ""
        overruled_or_refused(f"{traveller.label} has no way to {to}{cause}.", anyway, NoWay)
        way = (to,)
    to, trip = way[0], trip if trip and trip.to == way[0] else None
    if aloft:
        check_can_go_aloft(fight, traveller, to)
    aloft = traveller.aloft and not fight.map[to].low if aloft is None else aloft
    if (to, aloft) == (traveller.zone, traveller.aloft):
        where = f"in {to}" if to and not aloft else "aloft" if aloft else "on the ground"
        raise Refusal(f"{traveller.label} is already {where}: say where to move.")
    speed, using = _speed(traveller, power), power.name if power else ""
    actions = _actions_by(power, fight, traveller, traveller.zone, to)
    if actions is None:
        distance = _distance(power, fight, traveller, traveller.zone, to)
        why = f"{to} is too far for {traveller.label}: distance {distance} at Speed {speed}."
        overruled_or_refused(why, anyway)
        actions = 1
    if not actions and actor.id in fight.slots and fight.slots[actor.id].moved:
        actions = 1
    spent = trip.spent if trip else 0
    later = sum(actions_for_step(fight, traveller, *step) or 1 for step in pairwise(way))
    return Route(traveller, to, aloft, actions, spent, using, brought, way[1:], later)


def actions_for_step(fight: Fight, traveller: Combatant, start: str, to: str) -> int | None:
    """0 for a move that is free once a turn, and `None` for one that is too far."""
    fastest = max(_movement_powers(traveller), key=partial(rating_of, traveller), default=None)
    return _actions_by(fastest, fight, traveller, start, to)


def places_of(traveller: Combatant) -> int:
    """How many people it can bring along (Z3, P12)."""
    return max([1, *(power.carries for power in _movement_powers(traveller))])


def passes_walls(traveller: Combatant) -> bool:
    return any(power.phases for power in _movement_powers(traveller))


def _movement_powers(traveller: Combatant) -> list[Power]:
    """Those that it could use now: neither used up (P16) nor still to be prepared (P9)."""
    prepared = traveller.status.access.prepared
    moving = (power for power in traveller.powers if power.moves)
    unspent = (power for power in moving if not power.limits.uses or traveller.uses_left(power))
    return [power for power in unspent if not power.limits.prepared or power.name in prepared]


def _power_for(fight: Fight, traveller: Combatant, to: str, passengers: int) -> Power | None:
    """The one that gets everyone there soonest. One with limited uses is spared if it can be."""
    if passengers > (places := places_of(traveller)):
        room = "one person" if places == 1 else f"{places} people"
        raise Refusal(f"{traveller.label} can bring along {room}, not {passengers}.")
    powers = [p for p in _movement_powers(traveller) if passengers <= max(p.carries, 1)]
    if not powers:
        return None
    is_walled_off = fight.map.passage(traveller.zone, to) is not Passage.EVERYTHING

    def drawbacks(power: Power | None) -> tuple[int, ...]:
        actions = _actions_by(power, fight, traveller, traveller.zone, to)
        return (
            is_walled_off and not _phases_to(fight, traveller, to, power),
            _TOO_FAR if actions is None else actions,
            bool(power and power.limits.uses),
            -rating_of(traveller, power).level if power else 1,
        )

    on_foot = [None] if passengers <= 1 else []
    return min([*powers, *on_foot], key=drawbacks)


def _phases_to(fight: Fight, traveller: Combatant, to: str, power: Power | None) -> bool:
    """Whether it goes straight there, as if there were no walls (P12)."""
    if power is None or not power.phases:
        return False
    return _actions_by(power, fight, traveller, traveller.zone, to) is not None


def _actions_by(
    power: Power | None, fight: Fight, traveller: Combatant, start: str, to: str
) -> int | None:
    if start == to:
        return 0
    beyond = _distance(power, fight, traveller, start, to) - _speed(traveller, power)
    if beyond >= len(_ACTIONS_BEYOND_SPEED):
        return None
    return _ACTIONS_BEYOND_SPEED[beyond] if beyond >= 0 else 0


def _walk(fight: Fight, traveller: Combatant, to: str) -> tuple[str, ...]:
    """Straight to a zone that adjoins, or else by the fewest actions. There may be no way."""
    map = fight.map
    if map.passage(traveller.zone, to) is Passage.EVERYTHING:
        return (to,)

    def cost(one: str, other: str) -> int | None:
        if map.passage(one, other) is not Passage.EVERYTHING:
            return None
        actions = actions_for_step(fight, traveller, one, other)
        return max(actions, 1) if actions is not None else _TOO_FAR

    return map.way(traveller.zone, to, cost)


def first_barrier(map: Map, start: str, end: str) -> Opening | None:
    """What must be opened or broken first, on the way that has the least of that to do."""
    shut = sorted(
        (opening for opening in map.ways_through if not opening.is_open),
        key=lambda o: (o.kind is OpeningKind.WALL, map.protection_of(o)),
        reverse=True,
    )
    easiest = {frozenset(opening.between): opening for opening in shut}

    def barrier(one: str, other: str) -> Opening | None:
        is_open = map.passage(one, other) is Passage.EVERYTHING
        return None if is_open else easiest.get(frozenset((one, other)))

    def cost(one: str, other: str) -> int | None:
        if found := barrier(one, other):
            return _TOO_FAR * (1 + (found.kind is OpeningKind.WALL)) + map.protection_of(found)
        return map.step(one, other)

    steps = pairwise((start, *map.way(start, end, cost)))
    return next(filter(None, (barrier(*step) for step in steps)), None)


def can_be_carried(one: Combatant) -> bool:
    """On a move, or into or out of a vehicle."""
    return one.track.is_person and (one.bystander or one.is_helpless)


def can_be_brought(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [c for c in fight.combatants if not _why_not_brought(fight, actor, c.id)]


def check_can_go_aloft(fight: Fight, flier: Combatant, zone: str) -> None:
    if not flier.can_fly:
        raise Refusal(f"{flier.label} has no working power of flight, and cannot go aloft.")
    if fight.map[zone].low:
        raise Refusal(f"{zone} is too low to fly in.")


def _traveller(fight: Fight, actor: Combatant) -> Combatant:
    if fight.hold_on(actor):
        raise Refusal(f"{actor.label} is held, and must break free before moving.")
    if actor.is_helpless or not (actor.track.is_person or fight.ride_of(actor)):
        raise Refusal(f"{actor.label} cannot move.")
    if (ride := fight.ride_of(actor)) is None:
        return actor
    pilot = ride.track.pilot(fight, ride.owner)
    if pilot is None:
        raise Refusal(f"{ride.owner.label} is not under way. Start it, or get out.")
    if pilot.id != actor.id:
        raise Refusal(f"{ride.owner.label} goes where {pilot.label} drives it.")
    return ride.owner


def _speed(traveller: Combatant, power: Power | None) -> int:
    """The higher of Speed and a movement power."""
    speed = rating_of(traveller, Attribute.SPEED).level
    return max(speed, rating_of(traveller, power).level) if power else speed


def _distance(power: Power | None, fight: Fight, traveller: Combatant, start: str, to: str) -> int:
    lifted = power or (isinstance(traveller.track, Carrier) and traveller.can_fly)
    climbs = not lifted and fight.map.is_a_climb(start, to)
    return fight.map.distance(start, to) + climbs


def _burdens(fight: Fight, actor: Combatant, people: Sequence[str]) -> tuple[str, ...]:
    """Loot is picked up, and leaves a place free for someone else (Z3, S8)."""
    ids = [who for who in fight.ids_of(people) if fight[who].held_by != actor.id]
    for who in ids:
        if why := _why_not_brought(fight, actor, who):
            raise Refusal(why)
    return tuple(ids)


def _why_not_brought(fight: Fight, actor: Combatant, who: str) -> str:
    if who not in fight or who == actor.id or fight[who].standing is Standing.FLED:
        return f"{actor.label} needs someone else, who is there, to bring along."
    burden = fight[who]
    if is_loot(burden):
        return why_not_taken(fight, actor, burden)
    if not burden.track.is_person:
        return f"{burden.label} is not portable, so cannot be brought along."
    if not (can_be_carried(burden) or burden.side == actor.side):
        return f"{burden.label} is no bystander or ally, and has not fallen, so cannot be brought."
    if fight.ride_of(burden) or fight.ride_of(actor):
        return "A vehicle brings those aboard, and nobody else: get in or out first."
    hold = fight.hold_on(burden)
    if hold and not (isinstance(hold, Grip) and hold.holder == actor.id):
        return f"{burden.label} is held, and must be freed first."
    return out_of_contact(actor, burden, span_between(fight, actor, burden))
