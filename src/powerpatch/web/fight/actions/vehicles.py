"""Crewing, driving, firing, crashing and mending vehicles, and chases."""

from typing import Any

from powerpatch.narration.events.vehicles import POSTS, summary_line, weapon_line
from powerpatch.rules.combat.attacks.ammunition import rounds_left
from powerpatch.rules.combat.attacks.engagement import obstacle
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.platforms import attacks_in, find_attack, mount_of
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.impacts import Collide
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Chase, Fight
from powerpatch.rules.combat.state.harm import STATES, Condition
from powerpatch.rules.combat.turns.travel import can_be_carried
from powerpatch.rules.scenes.chases import STARTING_GAP
from powerpatch.rules.vehicles.commands.crewing import open_post
from powerpatch.rules.vehicles.commands.upkeep import repairable
from powerpatch.rules.vehicles.hull import Hull, hull_of
from powerpatch.web.fight.attack_form import reachable
from powerpatch.web.fight.dialogs import FightAction, if_up


def _is_vehicle(fight: Fight, actor: Combatant) -> bool:
    return isinstance(actor.track, Hull)


def _is_able(fight: Fight, actor: Combatant) -> bool:
    return actor.is_fighting and not _is_vehicle(fight, actor)


def _can_rearm(fight: Fight, actor: Combatant) -> bool:
    ride = fight.ride_of(actor)
    return bool(_is_able(fight, actor) and ride and ride.owner.status.rounds_fired)


def _can_crash(fight: Fight, actor: Combatant) -> bool:
    ride = fight.ride_of(actor)
    return ride is not None and ride.owner.track.condition is not Condition.DEAD


def _is_driving(fight: Fight, actor: Combatant) -> bool:
    ride = fight.ride_of(actor)
    return ride is not None and ride.track.pilot(fight, ride.owner) is actor


def _is_in_charge(fight: Fight, actor: Combatant) -> bool:
    ride = fight.ride_of(actor)
    if ride is None or not (hull := hull_of(ride.owner)).can_move:
        return False
    return hull.takes_orders_from(fight, ride.owner, actor)


def _vehicles(fight: Fight, actor: Combatant) -> list[Combatant]:
    """The one that the actor is in comes first."""
    found = (other for other in reachable(fight, actor) if _is_vehicle(fight, other))
    return sorted(found, key=lambda vehicle: vehicle is not mover(fight, actor.id))


def _outside(fight: Fight, actor: Combatant) -> list[Combatant]:
    """Other vehicles, and people on foot."""
    others = (other for other in reachable(fight, actor) if mover(fight, other.id) is other)
    return [other for other in others if other is not mover(fight, actor.id)]


def _burdens(fight: Fight, actor: Combatant) -> list[Combatant]:
    return list(filter(can_be_carried, reachable(fight, actor)))


def _stranded(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [person for person in _burdens(fight, actor) if fight.ride_of(person)]


def _broken(fight: Fight, actor: Combatant) -> list[Combatant]:
    vehicles = _vehicles(fight, actor) if _is_able(fight, actor) else ()
    return [vehicle for vehicle in vehicles if repairable(hull_of(vehicle))]


def _guns(fight: Fight, actor: Combatant) -> list[AttackOption]:
    return [option for option in attacks_in(fight, actor) if mount_of(fight, actor, option)]


def _chases(fight: Fight, actor: Combatant) -> list[Chase]:
    ours = {actor.id, mover(fight, actor.id).id}
    return [chase for chase in fight.running_chases if ours & {chase.pursuer, chase.quarry}]


def _riding(fight: Fight, actor: Combatant) -> dict[str, Any]:
    vehicle = mover(fight, actor.id)
    rivals = [other for other in _vehicles(fight, actor) if other is not vehicle]
    outside = _outside(fight, actor)
    return {"vehicle": vehicle, "hull": vehicle.track, "rivals": rivals, "outside": outside}


def _firing(fight: Fight, actor: Combatant) -> dict[str, Any]:
    guns, vehicle = _guns(fight, actor), mover(fight, actor.id)
    usual = find_attack(fight, actor)
    return {
        "guns": [(gun, rounds_left(vehicle, gun.weapon, fight.settings)) for gun in guns],
        "usual": usual if usual in guns else guns[0],
        "targets": [c for c in reachable(fight, actor) if not obstacle(fight, actor, c, guns[0])],
    }


def _boarding(fight: Fight, actor: Combatant) -> dict[str, Any]:
    ride = fight.ride_of(actor)
    return {
        "suggested": open_post(fight, hull_of(ride.owner), actor) if ride else "",
        "burdens": _burdens(fight, actor),
    }


def _repairing(fight: Fight, actor: Combatant) -> dict[str, Any]:
    places = (
        place
        for vehicle in _broken(fight, actor)
        for place in repairable(hull_of(vehicle))
        if place
    )
    return {"places": list(dict.fromkeys(places)), "powers": [p.name for p in actor.powers]}


def _inspecting(fight: Fight, actor: Combatant) -> dict[str, Any]:
    hull = hull_of(actor)
    return {
        "hull": hull,
        "summary": summary_line(hull.vehicle),
        "weapons": list(map(weapon_line, hull.vehicle.weapons)),
        "seats": [(fight[s.who], POSTS[s.post]) for s in hull.seats if s.who in fight],
        "states": STATES,
    }


def _starting_a_chase(fight: Fight, actor: Combatant) -> dict[str, Any]:
    def ways(runners: list[Combatant]) -> list[str]:
        return sorted({power.name for runner in runners for power in runner.powers})

    return {
        "our_ways": ways([mover(fight, actor.id)]),
        "their_ways": ways(_outside(fight, actor)),
        "gap": STARTING_GAP,
    }


ACTIONS = [
    FightAction(
        "fire", "Fire the vehicle’s weapons", "Vehicles", if_up(_guns), _firing, gives=MakeAttack
    ),
    FightAction("run-chase", "Roll the chase", "Vehicles", _chases, prominent=True),
    FightAction("steer", "Maneuver roll", "Vehicles", _is_driving, _riding, prominent=True),
    FightAction("ram", "Ram", "Vehicles", _is_driving, _riding, prominent=True),
    FightAction("set-motion", "Stop or start", "Vehicles", _is_in_charge, _riding),
    FightAction("drive-off", "Drive off", "Vehicles", _is_driving, _riding),
    FightAction(
        "board-vehicle",
        "Board, or change posts",
        "Vehicles",
        lambda fight, actor: _is_able(fight, actor) and _vehicles(fight, actor),
        _boarding,
    ),
    FightAction(
        "leave-vehicle",
        "Get out, or pull someone out",
        "Vehicles",
        lambda fight, actor: (
            _is_able(fight, actor) and (fight.ride_of(actor) or _stranded(fight, actor))
        ),
        lambda fight, actor: {"stranded": _stranded(fight, actor)},
    ),
    FightAction("repair-vehicle", "Repair", "Vehicles", _broken, _repairing),
    FightAction("rearm-vehicle", "Reload the vehicle’s weapons", "Vehicles", _can_rearm),
    FightAction(
        "start-chase",
        "Give chase",
        "Vehicles",
        lambda fight, actor: actor.is_fighting and _outside(fight, actor),
        _starting_a_chase,
    ),
    FightAction("crash", "Crash", "Vehicles", _can_crash, _riding, gives=Collide),
    FightAction("correct-vehicle", "Crew and damage", "Vehicles", _is_vehicle, _inspecting),
]
