"""Repairs, reloading, and the GM's last word on a vehicle."""

from dataclasses import dataclass, field, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.values import specified
from powerpatch.dice.contest import WON_OR_NOT, Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.contests import Contender, contend
from powerpatch.rules.combat.attacks.planning import check_target
from powerpatch.rules.combat.attacks.reach import check_contact
from powerpatch.rules.combat.events import Corrected
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.combat.state.ratings import find_trait, pool_of
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.command import Someone
from powerpatch.rules.vehicles.commands.driving import vehicle_of
from powerpatch.rules.vehicles.events import Befell, Incident, Repaired
from powerpatch.rules.vehicles.hull import Hull, hull_of
from powerpatch.rules.vehicles.vehicle import Location


def repairable(hull: Hull) -> list[Location | None]:
    """What can be mended in the field; `None` is the vehicle as a whole."""
    if hull.damage.state is Outcome.DESTROYED:
        return []
    broken = (Outcome.DAMAGED, Outcome.DISABLED)
    return [place for place in (None, *Location) if hull.damage.at(place) in broken]


@dataclass(frozen=True, kw_only=True)
class RepairVehicle(Action):
    """Wits or a power against the vehicle's tech level: a win mends one step, a critical all."""

    vehicle: Someone
    location: Location | None = None  # by default, the first thing that needs it
    using: str = ""
    difficulty: Rating | None = None

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return (self.using,)

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        location = self._location(fight[self.vehicle])
        fight, degree = contend(fight, *self.sides(fight), table, WON_OR_NOT)
        vehicle = fight[self.vehicle]
        if not degree.won:
            table.note(Befell(Incident.REPAIR_FAILED, vehicle.id, actor.id))
            return fight
        hull = hull_of(vehicle)
        patched = hull.damage.at(location) is Outcome.DISABLED and degree is Degree.SUCCESS
        state = Outcome.DAMAGED if patched else Outcome.UNHARMED
        table.note(Repaired(actor.id, vehicle.id, location, state))
        return fight.with_combatants(
            vehicle.with_track(hull.with_damage(hull.damage.changed(location, state)))
        )

    def sides(self, fight: Fight) -> tuple[Contender, Contender]:
        actor, hull = self.actor_in(fight), hull_of(fight[self.vehicle])
        if isinstance(actor.track, Hull):
            raise Refusal(f"{actor.label} is a vehicle: it takes a person to make repairs.")
        check_contact(fight, actor, fight[self.vehicle], self.anyway)
        trait = find_trait(actor, self.using) if self.using else Attribute.WITS
        difficulty = Pool(self.difficulty or Rating(hull.vehicle.tech), "difficulty")
        ours = Contender(actor.id, Purpose.TASK, pool_of(actor, trait, Purpose.TASK))
        return ours, Contender("", Purpose.TASK, difficulty)

    def _location(self, vehicle: Combatant) -> Location | None:
        check_target(vehicle)
        places = repairable(hull_of(vehicle))
        if not places or (self.location and self.location not in places):
            where = f" in its {self.location} section" if self.location else ""
            raise Refusal(f"{vehicle.label} has nothing{where} that can be repaired in the field.")
        return self.location or places[0]


@dataclass(frozen=True, kw_only=True)
class RearmVehicle(Action):
    """Reload the weapons of the vehicle that the actor is in."""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        vehicle = vehicle_of(fight, actor)
        if not vehicle.status.rounds_fired:
            raise Refusal(f"{vehicle.label}’s weapons are fully loaded.")
        table.note(Befell(Incident.REARMED, vehicle.id, actor.id))
        return fight.with_combatants(vehicle.with_status(rounds_fired={}))


@dataclass(frozen=True, kw_only=True)
class CorrectVehicle(FightCommand):
    """Set a vehicle's damage, handling or Technological Edge. What is left out stays as it is."""

    vehicle: Someone
    state: Outcome | None = None
    parts: dict[Location, Outcome] = field(default_factory=dict)
    handling: int | None = None
    edge: bool | None = None

    def apply(self, fight: Fight, table: Table) -> Fight:
        owner = fight[self.vehicle]
        old = hull_of(owner)
        damage = old.damage.changed(None, self.state or old.damage.state)
        for location, state in self.parts.items():
            if location not in old.vehicle.locations:
                raise Refusal(f"{owner.label} has no {location} section.")
            damage = damage.changed(location, state)
        vehicle = replace(old.vehicle, **specified(handling=self.handling, edge=self.edge))
        new = replace(old.with_damage(damage), vehicle=vehicle)
        if new == old:
            raise Refusal(f"That changes nothing about {owner.label}.")
        was = _values(old)
        for what, value in _values(new).items():
            if value != was[what]:
                table.note(Corrected(owner.id, what, value))
        wrecked = damage.state is Outcome.DESTROYED
        return fight.with_combatants(owner.with_track(replace(new, seats=()) if wrecked else new))


def _values(hull: Hull) -> dict[str, str]:
    return {
        "state": hull.damage.state.value,
        **{f"{place} section": hull.damage.at(place).value for place in Location},
        "handling": str(hull.vehicle.handling),
        "Technological Edge": "yes" if hull.vehicle.edge else "no",
    }
