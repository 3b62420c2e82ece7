"""Ready-made minor characters, for whoever a scene needs at short notice."""

from dataclasses import replace

from powerpatch.base.names import find_named
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.armory import WEAPONS
from powerpatch.rules.characters.character import Category, Character, Power
from powerpatch.rules.characters.traits import Reach, Role, Vulnerability, VulnerabilityKind, Weapon
from powerpatch.rules.powers.effects import Grant

_ARMORY = {weapon.name: weapon for weapon in WEAPONS}


def _npc(
    name: str, tags: str, *parts: str | Weapon | Power | Vulnerability, size: int = 1, **levels: int
) -> Character:
    """A part that is only a name is a weapon from the armory."""
    own = [_ARMORY[part] if isinstance(part, str) else part for part in parts]
    return Character(
        name,
        role=Role.NPC,
        attributes={Attribute(name): Rating(level) for name, level in levels.items()},
        size=size,
        powers=tuple(part for part in own if isinstance(part, Power)),
        vulnerabilities=tuple(part for part in own if isinstance(part, Vulnerability)),
        attacks=tuple(part for part in own if isinstance(part, Weapon)),
        tags=tuple(tags.split()),
    )


_BITE = Weapon("Bite", damage=Rating(2))
_CLAWS = Weapon("Claws", damage=Rating(3))
_BEAM = Weapon("Cutting beam", Reach.RANGED, Rating(3), range=2, tags=("fire",))
_DART = Weapon("Shock dart", Reach.RANGED, Rating(2), False, range=1, tags=("electricity",))
_CURSE = Power("Whispered curse", 2, attack=Reach.MENTAL, tags=("magic",))
_CIRCUITS = Power("No mind to reach", 2, immune=("mental", "poison"))
_LONG_DEAD = Power("Long dead", 2, immune=("mental", "poison"))
_ROTORS = Power("Rotors", 2, movement=True, flies=True)
_NIGHT_EYES = Power("Night eyes", 1, grants=(Grant.DARK_SIGHT,))
_SHORTS_OUT = Vulnerability(VulnerabilityKind.SUBSTANCE, "Electricity", 2)
_BURNS = Vulnerability(VulnerabilityKind.SUBSTANCE, "Fire", 2)

BYSTANDER = replace(_npc("Bystander", "human"), category=Category.COMMON)
STOCK = (
    BYSTANDER,
    _npc("Thug", "human", "Pistol", "Club"),
    _npc("Bruiser", "human", "Club", strength=2, health=2, protection=2),
    _npc("Security guard", "human", "Club", "Pocket pistol"),
    _npc("Police officer", "human", "Pistol", "Club", protection=2),
    _npc("Soldier", "human", "Assault rifle", "Hand grenade", "Knife", agility=2, protection=2),
    _npc("Sniper", "human", "Rifle", agility=2, wits=2),
    _npc("Assassin", "human", "Sword", "Thrown knife", agility=3, wits=2, speed=2),
    _npc("Cultist", "human", "Knife", _CURSE, psyche=2),
    _npc("Robot", "robot metal", _BEAM, _CIRCUITS, _SHORTS_OUT, strength=3, health=2, protection=3),
    _npc("Drone", "robot metal", _DART, _ROTORS, _CIRCUITS, size=0, agility=2, strength=0),
    _npc("Guard dog", "animal", _BITE, size=0, agility=2, speed=2),
    _npc(
        "Beast",
        "animal",
        _CLAWS,
        _NIGHT_EYES,
        size=2,
        agility=2,
        strength=3,
        health=3,
        protection=2,
        speed=2,
    ),
    _npc("Shambler", "undead", _BITE, _LONG_DEAD, _BURNS, agility=0, strength=2, health=2, speed=0),
)


def stock_npc(name: str) -> Character:
    return find_named(STOCK, lambda npc: npc.name, name, "stock NPC called")
