"""Ready-made vehicles, graded by the tables of Size, Speed, Protection, Damage, Range and Tech."""

from powerpatch.base.names import find_named
from powerpatch.dice.rating import Rating
from powerpatch.rules.characters.traits import Feed
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.vehicles.vehicle import Armament, Countermeasure, Guidance, Location, Vehicle

_MACHINE_GUN = Armament(
    "Machine gun", damage=Rating(3), range=3, full_auto=Feed.MOUNTED, rounds=500
)
_AUTOCANNON = Armament("Autocannon", damage=Rating(4), range=4, full_auto=Feed.MOUNTED, rounds=200)

VEHICLES = (
    Vehicle("Motorcycle", "motorcycle", 2, 3, Rating(2), handling=1, shelter=Shelter.OPEN),
    Vehicle("Car", "car"),
    Vehicle("Sports car", "car", speed=4, tech=2, handling=1),
    Vehicle("Armored van", "truck", protection=Rating(4), tech=2, handling=-1, crew=2),
    Vehicle("Speedboat", "boat", shelter=Shelter.OPEN),
    Vehicle(
        "Troop carrier",
        "armored car",
        size=4,
        speed=2,
        protection=Rating(4),
        tech=3,
        handling=-1,
        crew=2,
        shelter=Shelter.SEALED,
        weapons=(_AUTOCANNON,),
    ),
    Vehicle(
        "Battle tank",
        "tank",
        size=4,
        speed=2,
        protection=Rating(5),
        tech=4,
        handling=-2,
        crew=3,
        shelter=Shelter.SEALED,
        weapons=(
            Armament("Main gun", damage=Rating(5), range=4, guidance=Guidance.SMART, rounds=40),
            _MACHINE_GUN,
        ),
        countermeasures=(Countermeasure.SMOKE,),
    ),
    Vehicle(
        "Attack helicopter",
        "helicopter",
        size=4,
        speed=4,
        protection=Rating(4),
        tech=4,
        handling=1,
        crew=2,
        shelter=Shelter.SEALED,
        flies=True,
        weapons=(
            Armament(
                "Anti-tank missile", damage=Rating(5), range=4, guidance=Guidance.LASER, rounds=8
            ),
            _AUTOCANNON,
        ),
        countermeasures=(Countermeasure.FLARES,),
    ),
    Vehicle(
        "Fighter jet",
        "jet",
        size=4,
        speed=5,
        tech=4,
        handling=2,
        shelter=Shelter.SEALED,
        flies=True,
        weak_spots=False,
        weapons=(
            Armament("Radar missile", damage=Rating(5), range=5, guidance=Guidance.RADAR, rounds=4),
            Armament(
                "Heat-seeker", damage=Rating(5), range=4, guidance=Guidance.INFRARED, rounds=2
            ),
            Armament(
                "Rotary cannon", damage=Rating(4), range=3, full_auto=Feed.MULTI_BARREL, rounds=510
            ),
        ),
        countermeasures=(Countermeasure.CHAFF, Countermeasure.FLARES),
    ),
    Vehicle(
        "Airliner",
        "airplane",
        size=5,
        speed=5,
        tech=2,
        handling=-2,
        crew=2,
        shelter=Shelter.SEALED,
        flies=True,
        weak_spots=False,
    ),
    Vehicle(
        "Destroyer",
        "warship",
        size=6,
        speed=2,
        protection=Rating(4),
        tech=4,
        handling=-2,
        crew=6,
        shelter=Shelter.SEALED,
        weapons=(
            Armament("Deck gun", damage=Rating(5), range=5, guidance=Guidance.SMART),
            Armament(
                "Air-defense missile", damage=Rating(5), range=5, guidance=Guidance.RADAR, rounds=22
            ),
        ),
        countermeasures=(Countermeasure.JAMMER, Countermeasure.CHAFF),
        active_defense=4,
        lacks=(Location.CARGO,),
        description="The crew of six stands for the few who matter to the scene.",
    ),
    Vehicle(
        "Flying saucer",
        "spacecraft",
        size=4,
        speed=6,
        protection=Rating(5),
        tech=7,
        handling=2,
        shelter=Shelter.SEALED,
        flies=True,
        weak_spots=False,
        weapons=(Armament("Heat ray", damage=Rating(5), range=4, skill=3, speed=7),),
        description="Its ray needs no gunner.",
    ),
)


def ready_vehicle(name: str) -> Vehicle:
    return find_named(VEHICLES, lambda vehicle: vehicle.name, name, "ready-made vehicle called")
