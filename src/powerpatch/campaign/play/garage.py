"""The campaign's own vehicles, which keep their damage from fight to fight."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.store.records import Records, Shelf, id_named
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.vehicles.damage import Damage
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.showroom import VEHICLES, ready_vehicle
from powerpatch.rules.vehicles.vehicle import Vehicle

GARAGE = "garage"
READY = "ready:"  # before a name, it picks the ready-made vehicle over one in the garage


@dataclass(frozen=True)
class Parked:
    vehicle: Vehicle
    damage: Damage = Damage()


PARKED = Shelf("vehicle", Parked)


def parked_id(records: Records, id_or_name: str) -> str:
    names = {id: parked.vehicle.name for id, parked in records.all(PARKED).items()}
    return id_named(names, id_or_name, "vehicle in the garage called")


def find_vehicle(records: Records, id_or_name: str) -> tuple[str, Parked]:
    """One from the garage with its id, or failing that a ready-made one with none."""
    parked = records.all(PARKED)
    if id_or_name in parked:
        return id_or_name, parked[id_or_name]
    if id_or_name.startswith(READY):
        return "", Parked(ready_vehicle(id_or_name.removeprefix(READY)))
    known = {folded(vehicle.name): ("", Parked(vehicle)) for vehicle in VEHICLES}
    known |= {folded(record.vehicle.name): (id, record) for id, record in parked.items()}
    return find_named(known.values(), lambda k: k[1].vehicle.name, id_or_name, "vehicle called")


def with_kept_damage(records: Records, combatant: Combatant) -> Combatant:
    """The garage is the one home of its vehicles' damage."""
    hull = combatant.track
    if isinstance(hull, Hull) and hull.garage and (parked := records.find(PARKED, hull.garage)):
        return combatant.with_track(hull.with_damage(parked.damage))
    return combatant


def keep_damage(records: Records, combatants: Iterable[Combatant]) -> None:
    for hull in (c.track for c in combatants if isinstance(c.track, Hull) and c.track.garage):
        parked = records.find(PARKED, hull.garage)
        if parked and parked.damage != hull.damage:
            records.put(PARKED, replace(parked, damage=hull.damage), hull.garage)


class GarageCommand(RecordCommand, abstract=True):
    scope = GARAGE


@dataclass(frozen=True, kw_only=True)
class SaveVehicle(GarageCommand):
    """Add a vehicle to the garage, or change the one that it `replaces`."""

    vehicle: Vehicle
    replaces: str = ""

    def run(self, records: Records, table: Table) -> None:
        id = parked_id(records, self.replaces) if self.replaces else PARKED.new_id()
        name, old = self.vehicle.name, records.find(PARKED, id)
        others = (parked for other, parked in records.all(PARKED).items() if other != id)
        if any(folded(parked.vehicle.name) == folded(name) for parked in others):
            raise Refusal(f"The garage already has a vehicle called {name}.")
        damage = old.damage.within(self.vehicle) if old else Damage()
        records.put(PARKED, Parked(self.vehicle, damage), id)
        table.note(Kept("Saved the vehicle", (name,)))


@dataclass(frozen=True, kw_only=True)
class OverhaulVehicle(GarageCommand):
    """Repair everything on a vehicle in the garage, with no roll."""

    vehicle: str

    def run(self, records: Records, table: Table) -> None:
        id = parked_id(records, self.vehicle)
        parked = records.get(PARKED, id)
        if parked.damage == Damage():
            raise Refusal(f"{parked.vehicle.name} needs no repairs.")
        records.put(PARKED, Parked(parked.vehicle), id)
        table.note(Kept("Repaired", (parked.vehicle.name,)))


@dataclass(frozen=True, kw_only=True)
class RemoveVehicle(GarageCommand):
    """Take a vehicle out of the garage. A fight that it is in keeps its own copy."""

    vehicle: str

    def run(self, records: Records, table: Table) -> None:
        id = parked_id(records, self.vehicle)
        table.note(Kept("Removed the vehicle", (records.get(PARKED, id).vehicle.name,)))
        records.delete(PARKED, id)
