"""At the controls: stopping and starting, maneuver rolls, ramming and driving off."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.dice.contest import WON_OR_NOT, Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.aftermath import provoked
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.contests import Contender, contend
from powerpatch.rules.combat.attacks.planning import check_target, dodge_in
from powerpatch.rules.combat.attacks.platforms import roller_for
from powerpatch.rules.combat.attacks.reach import check_contact
from powerpatch.rules.combat.commands.impacts import Collide
from powerpatch.rules.combat.commands.roster import with_standing
from powerpatch.rules.combat.state.body import out_of_turn
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.command import Someone
from powerpatch.rules.vehicles.events import Befell, Incident, Steered
from powerpatch.rules.vehicles.hull import Hull, hull_of


def maneuvering(
    fight: Fight, vehicle: Combatant, purpose: Purpose, rival: Combatant | None = None
) -> Contender:
    """A maneuver roll, with Technological Edge over a lesser rival (V1, V4)."""
    hull = hull_of(vehicle)
    edge = rival is not None and hull.outclasses(rival)
    pool = replace(hull.maneuver(fight, vehicle, purpose), edge=edge)
    return Contender((hull.pilot(fight, vehicle) or vehicle).id, purpose, pool)


def vehicle_of(fight: Fight, combatant: Combatant) -> Combatant:
    ride = fight.ride_of(combatant)
    if ride is None:
        raise Refusal(f"{combatant.label} is not in a vehicle.")
    return ride.owner


def driven_by(fight: Fight, driver: Combatant) -> Combatant:
    """The vehicle that someone has under way."""
    vehicle = vehicle_of(fight, driver)
    hull = hull_of(vehicle)
    if hull.post_of(driver.id) is not Post.DRIVER:
        raise Refusal(f"{driver.label} is not the driver of {vehicle.label}.")
    if hull.pilot(fight, vehicle) is None:
        raise Refusal(f"{vehicle.label} is not under way.")
    return vehicle


@dataclass(frozen=True, kw_only=True)
class SetMotion(FightCommand):
    """Hold a vehicle still, or get it under way. `who` is the vehicle, or someone in charge."""

    who: Someone
    stationary: bool

    def apply(self, fight: Fight, table: Table) -> Fight:
        giver = fight[self.who]
        vehicle = vehicle_of(fight, giver)
        hull = hull_of(vehicle)
        if not hull.takes_orders_from(fight, vehicle, giver):
            raise Refusal(f"{giver.label} is not in charge of {vehicle.label}.")
        if not hull.can_move:
            raise Refusal(f"{vehicle.label} cannot move until it is repaired.")
        if hull.stationary == self.stationary:
            state = "stationary" if hull.stationary else "under way"
            raise Refusal(f"{vehicle.label} is already {state}.")
        table.note(Befell(Incident.HALTED if self.stationary else Incident.SET_OFF, vehicle.id))
        return fight.with_combatants(vehicle.with_track(replace(hull, stationary=self.stationary)))


@dataclass(frozen=True, kw_only=True)
class Steer(Action):
    """A maneuver roll against a difficulty PL, or `against` another vehicle's."""

    difficulty: Rating = Rating(1)
    against: Someone = ""
    stunt: str = ""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        if self.stunt:
            check_name(self.stunt, "stunt's description")
        vehicle = driven_by(fight, actor)
        fight, degree = contend(fight, *self.sides(fight), table)
        table.note(Steered(actor.id, vehicle.id, degree, self.stunt.strip()))
        if degree is Degree.CRITICAL_FAILURE:
            table.note(Befell(Incident.MAY_CRASH, vehicle.id))
        return fight

    def sides(self, fight: Fight) -> tuple[Contender, Contender]:
        vehicle = driven_by(fight, self.actor_in(fight))
        rival = fight[self.against] if self.against else None
        ours = maneuvering(fight, vehicle, Purpose.TASK, rival)
        if rival is None:
            return ours, Contender("", Purpose.TASK, Pool(self.difficulty, "difficulty"))
        if rival.id == vehicle.id:
            raise Refusal(f"{vehicle.label} needs another vehicle to outmaneuver.")
        theirs = maneuvering(fight, rival, Purpose.TASK, vehicle)
        return ours, theirs._replace(pool=out_of_turn(theirs.pool))


@dataclass(frozen=True, kw_only=True)
class Ram(Action):
    """A maneuver roll against the target's dodge; on a win, both take the collision (A8)."""

    target: Someone

    is_attack = True

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        collision = self._collision(fight)
        fight, degree = contend(fight, *self.sides(fight), table, WON_OR_NOT)
        incident = Incident.RAMMED if degree.won else Incident.RAM_MISSED
        table.note(Befell(incident, collision.who, collision.other))
        if degree.won:
            fight = collision.apply(fight, table)
        return provoked(fight, actor.id, collision.other, table)

    def sides(self, fight: Fight) -> tuple[Contender, Contender]:
        collision = self._collision(fight)
        vehicle, target = fight[collision.who], fight[collision.other]
        edge = isinstance(target.track, Hull) and target.track.outclasses(vehicle)
        dodge = replace(dodge_in(fight, target, Attribute.AGILITY), edge=edge)
        # A ram is steered, not shot, so what hampers gunfire has no bearing on it.
        ours = maneuvering(fight, vehicle, Purpose.TASK, target)
        return ours, Contender(roller_for(fight, target).id, Purpose.DODGE, dodge)

    def plans(self, fight: Fight) -> dict[str, Attack]:
        """Each party's damage roll, if the ram connects."""
        return self._collision(fight).plans(fight)

    def _collision(self, fight: Fight) -> Collide:
        driver, target = self.actor_in(fight), fight[self.target]
        vehicle = driven_by(fight, driver)
        target = ride.owner if (ride := fight.ride_of(target)) else target
        check_target(target)
        if target.id == vehicle.id:
            raise Refusal(f"{vehicle.label} cannot ram itself or those aboard.")
        check_contact(fight, vehicle, target, self.anyway)
        self.check_free_to_attack(fight, driver, Reach.MELEE)
        return Collide(who=vehicle.id, other=target.id)


@dataclass(frozen=True, kw_only=True)
class DriveOff(Action):
    """Flee the fight with a vehicle and everyone in it."""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        vehicle = driven_by(fight, actor)
        if any(chase.quarry == vehicle.id for chase in fight.running_chases):
            raise Refusal(f"{vehicle.label} is being chased, and must shake off its pursuer.")
        return with_standing(fight, vehicle, Standing.FLED, table)
