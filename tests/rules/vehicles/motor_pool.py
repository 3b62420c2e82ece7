"""Short ways to put vehicles into a test's fight."""

from dataclasses import replace

from powerpatch.dice.rating import Rating
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Persona, Voice
from powerpatch.rules.characters.traits import Reach, Weapon
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.vehicles.commands.upkeep import CorrectVehicle
from powerpatch.rules.vehicles.entries import vehicle_entry
from powerpatch.rules.vehicles.vehicle import Armament, Vehicle
from tests.fights import play, someone

ROCKET = Weapon("Rocket", Reach.RANGED, Rating(4))
GUN = Armament("Gun", damage=Rating(4))


def machine(name, *occupants, side="Villains", stationary=False, **ratings):
    return vehicle_entry(Vehicle(name, **ratings), side, occupants, stationary)


def at(post, name, **details):
    return replace(someone(name, **details), post=Post(post))


def shooter(**details):
    return someone("Ann", weapons=[ROCKET], **details)


def shot(actor, target, **declared):
    return MakeAttack(actor=actor, free=True, targets=(target,), **declared)


def plan(fight, actor, target, **declared):
    [attack] = shot(actor, target, **declared).plans(fight).values()
    return attack


def corrected(fight, vehicle, **changes):
    return play(fight, CorrectVehicle(vehicle=vehicle, **changes))[0]


def state(fight, vehicle, location=None):
    return fight[vehicle].track.damage.at(location)


def told(fight, events):
    return tell(events, Voice({c.id: Persona.of(c) for c in fight.combatants})).action.text
