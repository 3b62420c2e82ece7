"""Where whoever is acting can go, and what each move would cost (Z3, Z4)."""

from dataclasses import dataclass
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.narration.units import count
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import loot_of
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.turns.loot import loot_at_hand
from powerpatch.rules.combat.turns.travel import NoWay, can_be_brought, can_be_carried, places_of


class Cost(NamedTuple):
    actions: int | None  # still to spend; none if the move cannot be made
    text: str
    refusal: str = ""
    way: tuple[str, ...] = ()  # if it takes several steps, of which `actions` is for the first
    whole: str = ""  # that way and its cost, in words


@dataclass(frozen=True)
class Moves:
    actor: Combatant
    traveller: Combatant  # the actor, or its vehicle
    costs: dict[str, Cost]  # by zone
    flight: Cost | None  # of going aloft or landing where it is, if it can
    burdens: list[Combatant]  # whom it could bring along
    stuck: str  # why it can go to no other zone
    loot_at_hand: list[Combatant]
    loot_held: list[Combatant]


def moves_of(fight: Fight, actor: Combatant) -> Moves:
    """Each cost is that of the very command that would be given."""
    traveller = mover(fight, actor.id)
    others = [zone.name for zone in fight.map.zones if zone.name != traveller.zone]
    stuck = _cost(fight, actor, Move(to=others[0], anyway=True)).refusal if others else ""
    costs = {} if stuck else {zone: _cost(fight, actor, Move(to=zone)) for zone in others}
    flight = _cost(fight, actor, Move(aloft=not traveller.aloft))
    burdens = [one for one in can_be_brought(fight, actor) if not is_loot(one)] if costs else []
    burdens.sort(key=lambda one: not can_be_carried(one))
    party = [] if actor.trip else [one.id for one in burdens[: places_of(traveller)]]
    costs = {zone: _laden(fight, actor, zone, cost, party) for zone, cost in costs.items()}
    loot = loot_at_hand(fight, actor), loot_of(fight, actor.id)
    return Moves(actor, traveller, costs, None if flight.refusal else flight, burdens, stuck, *loot)


def _laden(fight: Fight, actor: Combatant, zone: str, alone: Cost, party: list[str]) -> Cost:
    """More passengers than the best power carries mean going by another (P12)."""
    dearer, last = [], alone
    for number in range(2, len(party) + 1):
        cost = _cost(fight, actor, Move(to=zone, bringing=tuple(party[:number])))
        if (cost.text, cost.way) != (last.text, last.way):
            dearer.append(f"{cost.whole or cost.text} with {number} along")
        last = cost
    return alone._replace(text=f"{alone.text} ({'; '.join(dearer)})") if dearer else alone


def _cost(fight: Fight, actor: Combatant, move: Move) -> Cost:
    try:
        route = move.route(fight, actor)
    except Refusal as refusal:
        return Cost(None, "no way" if isinstance(refusal, NoWay) else "too far", str(refusal))
    actions = route.actions and route.actions_left + 1
    text = count(actions, "more action" if route.spent else "action") if actions else "free"
    if not route.onward:
        return Cost(actions, text)
    way, in_all = (route.to, *route.onward), count(actions + route.onward_actions, "action")
    return Cost(actions, text, way=way, whole=f"{' → '.join(way)}: {in_all} in all")
