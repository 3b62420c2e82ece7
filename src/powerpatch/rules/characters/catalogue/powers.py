"""Powers that are ready to play. Each is plain data that a player could have entered."""

from dataclasses import replace
from typing import Any

from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.budget import PASS_DIE
from powerpatch.rules.characters.catalogue import summons
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Heals, Reach
from powerpatch.rules.powers import tags
from powerpatch.rules.powers.effects import Effect, Grant, Lasts, Resisted
from powerpatch.rules.powers.limits import Limits
from powerpatch.rules.powers.stunts import Stunt
from powerpatch.rules.powers.terrain import Terrain

MELEE, RANGED, MENTAL = Reach.MELEE, Reach.RANGED, Reach.MENTAL


def _power(name: str, description: str, **does: Any) -> Power:
    return Power(name, PASS_DIE, description=description, **does)


def _attack(name: str, description: str, reach: Reach, tag: str, **does: Any) -> Power:
    return _power(name, description, attack=reach, tags=(tag,), **does)


def _moves(name: str, description: str, **does: Any) -> Power:
    return _power(name, description, movement=True, dodges=True, **does)


def _raises(name: str, description: str, attribute: Attribute) -> Power:
    return _power(name, description, raises=attribute)


def _lends(name: str, description: str, label: str, **effect: Any) -> Power:
    """An effect for oneself or a willing ally."""
    return _power(name, description, effect=Effect(label, **effect))


def _shapes(name: str, description: str, label: str, **effect: Any) -> Power:
    """An effect for oneself alone."""
    return _lends(name, description, label, self_only=True, **effect)


def _trick(name: str, tag: str = "", **effect: Any) -> Stunt:
    return Stunt(name, effect=Effect(name, **effect), tags=(tag,) if tag else ())


def _inflicts(
    name: str, description: str, label: str, by: Resisted, tag: str = "", **effect: Any
) -> Power:
    inflicted = Effect(label, resisted=by, **effect)
    return _power(name, description, effect=inflicted, tags=(tag,) if tag else ())


def _superskill(name: str, description: str) -> Power:
    return _power(name, description, superskill=True)


_BODY, _MIND = Resisted.PHYSICAL, Resisted.MENTAL
_BRIEFLY: dict[str, Any] = {"lasts": Lasts.TURNS, "turns": 2}
_BY_PL: dict[str, Any] = {"lasts": Lasts.TURN_PER_PL}
_UNTIL_REMOVED: dict[str, Any] = {"lasts": Lasts.UNTIL_REMOVED}

# fmt: off
ATTACKS = (
    _attack("Flame jet", "A roaring tongue of fire.", RANGED, "fire", lethal=True),
    _attack("Cinder burst", "Embers fill the air around a point.", RANGED, "fire", area=True),
    _attack("Hail volley", "Fist-sized ice, thrown hard.", RANGED, "cold"),
    _attack("Icicle lance", "A spear of ice grows from your arm.", MELEE, "cold", lethal=True),
    _attack("Arc bolt", "Lightning jumps from your fingers.", RANGED, "electricity"),
    _attack("Thunderclap", "One clap flattens a crowd.",
            RANGED, "sound", area=True, brute_force=True),
    _attack("Hurled boulder", "The street is your ammunition.", RANGED, "stone", brute_force=True),
    _attack("Quake stomp", "The ground bucks under everyone near.", MELEE, "stone", area=True),
    _attack("Water cannon", "A jet that bowls people over.", RANGED, "water", brute_force=True),
    _attack("Sunbeam", "Daylight, narrowed to a cutting point.", RANGED, "light", lethal=True),
    _attack("Chill touch", "Your hand draws the warmth out.", MELEE, "cold", brute_force=False),
    _attack("Mind spike", "A thought with a point on it.", MENTAL, "psychic"),
    _attack("Waking nightmare", "They see what they dread most.", MENTAL, "fear"),
    _attack("Telekinetic shove", "You hit without touching.", RANGED, "force", brute_force=True),
    _attack("Rending claws", "They open a car like a tin.", MELEE, "blade", lethal=True),
    _attack("Thorn lash", "A whip of living briar.", MELEE, "plant"),
    _attack("Pulse cannon", "Packets of force, on a stun setting.", RANGED, "force"),
    _attack("Micro-missiles", "A swarm of small explosions.",
            RANGED, "explosive", area=True, lethal=True),
    _power("Hundred blows", "Every punch lands in the same second.", attack=MELEE),
    _attack("Gravity hammer", "For an instant, they weigh tons.",
            RANGED, "gravity", brute_force=True),
    _attack("Shattering note", "A pitch that rattles bones.", RANGED, "sound"),
    _attack("Rune bolt", "A written word, flung like a dart.", RANGED, "magic"),
    _power("Elastic limbs", "Your fist crosses the street, and your feet stay put.",
           attack=MELEE, range=1,
           stunts=(replace(_trick("Wrap up", holds=True, resisted=_BODY), range=1),)),
)

DEFENSES = (
    _raises("Stone skin", "Blows chip you and little more.", Attribute.PROTECTION),
    _raises("Heat haze", "Bullets soften before they arrive.", Attribute.PROTECTION),
    _raises("Rime armor", "Plates of ice that regrow as they crack.", Attribute.PROTECTION),
    _raises("Deflection field", "Harm slides off a hand's breadth away.", Attribute.PROTECTION),
    _raises("Thick hide", "Scale, bark or bristle.", Attribute.PROTECTION),
    _raises("Alloy plating", "Layered metal from head to heel.", Attribute.PROTECTION),
    _raises("Half-real body", "Most of each blow passes through.", Attribute.PROTECTION),
    _raises("Rubber body", "You dent, then spring back.", Attribute.PROTECTION),
    _power("Fireproof", "A furnace is a warm bath, and you can share the knack.",
           immune=("fire",), effect=Effect("Fireproofed", immune=("fire",), **_BY_PL)),
    _power("Sealed lungs", "No gas, venom or drug takes hold.",
           immune=("poison", "smoke"), raises=Attribute.HEALTH),
    _power("Locked mind", "Telepaths find a blank wall.",
           immune=(tags.MENTAL,), raises=Attribute.PSYCHE),
    _power("Intangibility", "Walls, blows and bullets pass through you, until you strike back.",
           movement=True, phases=True, effect=Effect(
               "Intangible", immune=(tags.PHYSICAL,), lasts=Lasts.KEPT_UP, self_only=True)),
)

ATTRIBUTES = (
    _raises("Mighty muscles", "You lift what others only climb.", Attribute.STRENGTH),
    _raises("Quicksilver reflexes", "You have moved before you decide to.", Attribute.AGILITY),
    _raises("Tireless body", "Poison, fever and fatigue give up first.", Attribute.HEALTH),
    _raises("Commanding presence", "Rooms go quiet for you.", Attribute.CHARISMA),
    _raises("Racing mind", "You notice everything, and first.", Attribute.WITS),
    _raises("Iron will", "Nobody else gets a say in your head.", Attribute.PSYCHE),
)

MOVEMENT = (
    _moves("Flight", "The sky is a short cut.", raises=Attribute.SPEED, flies=True),
    _moves("Blurring speed", "Traffic stands still.", raises=Attribute.SPEED),
    _moves("Super-speed", "You do two things while others do one.",
           raises=Attribute.SPEED, extra_action=True),
    _moves("Ice slide", "You lay your own road.", raises=Attribute.SPEED),
    _moves("Great leaps", "Rooftops are stepping stones."),
    _moves("Tunnelling", "You swim through soil and concrete.", phases=True),
    _moves("Shadow step", "In by one dark corner, out by another.", phases=True),
    _moves("Teleport", "Vanish, and arrive with a friend on each arm.",
           phases=True, carries=2, effect=Effect("Teleport", moves=True),
           stunts=(_trick("Blink behind", grants=(Grant.SUPERIOR_POSITION,), self_only=True,
                          **_BY_PL),)),
)

BOONS = (
    _lends("Force field", "A bubble around you or an ally, for as long as you keep it up.",
           "Shielded", becomes=("protection",), lasts=Lasts.KEPT_UP),
    _shapes("Invisibility", "Light forgets you, until you strike.",
            "Invisible", grants=(Grant.UNSEEN,), becomes=("dodge",), lasts=Lasts.KEPT_UP),
    _shapes("Alternate form", "You become something huge, hard and a little clumsy.",
            "Transformed", becomes=("strength", "protection"), shifts={"dodge": -1},
            **_UNTIL_REMOVED),
    _shapes("Beast shape", "Fur, feather or fin: whatever is quickest here.",
            "Beast-shaped", becomes=("agility", "speed"), grants=(Grant.DARK_SIGHT,),
            **_UNTIL_REMOVED),
    _shapes("Disguise", "You pass for anyone, and your first blow comes from a friend.",
            "Disguised", becomes=("charisma",), shifts={"attack": 1}, spent_by=(Purpose.ATTACK,),
            **_UNTIL_REMOVED),
    _shapes("Mist form", "Hard to hurt, and hardly able to hurt.",
            "Misty", becomes=("protection",), shifts={"damage": -2}, immune=("blade", "bullet"),
            **_UNTIL_REMOVED),
    _shapes("Shrinking", "A small target with small fists.",
            "Tiny", becomes=("agility",), shifts={"dodge": 1, "strength": -1}, **_UNTIL_REMOVED),
    _lends("Raised wall", "Cover, wherever it is wanted.",
           "Behind a wall", grants=(Grant.HARD_COVER,), **_BY_PL),
    _shapes("Mirror images", "Which of you is real?",
            "Mirrored", becomes=("dodge",), shifts={"dodge": 1}, **_BY_PL),
    _shapes("Battle fury", "Hit harder, and forget to duck.",
            "Furious", becomes=("strength",), shifts={"damage": 1, "dodge": -1}, **_BY_PL),
    _lends("Haste", "Someone's seconds grow longer.",
           "Hasted", shifts={"initiative": 2}, extra_action=True, **_BY_PL),
    _lends("Foresight", "You have seen the next blow land.",
           "Forewarned", becomes=("initiative",), shifts={"attack": 2}, spent_by=(Purpose.ATTACK,)),
    _lends("Power surge", "An ally's gifts burn brighter.",
           "Surging", shifts={"powers": 1}, **_BY_PL),
    _lends("Mind shield", "You lend your calm to another.",
           "Warded", becomes=("psyche",), lasts=Lasts.KEPT_UP),
    _power("Regeneration", "Your wounds close as people watch.", heals=Heals.REGENERATION),
    _power("Healing hands", "You mend others with a touch.", heals=Heals.HEALING),
    _power("Second dawn", "You can call back the newly dead.", heals=Heals.RESURRECTION),
    _power("Night eyes", "Darkness hides nothing from you.",
           grants=(Grant.DARK_SIGHT,), raises=Attribute.WITS),
    _power("Echo sense", "You hear the shape of a room, and of a blow.",
           grants=(Grant.DARK_SIGHT,), dodges=True),
    _power("Danger sense", "You leave before the blast.", dodges=True),
)

HINDRANCES = (
    _inflicts("Entangling web", "Sticky strands hold them until they tear free.",
              "Entangled", _BODY, holds=True),
    _inflicts("Grasping vines", "Roots burst up and seize their legs.",
              "Rooted", _BODY, "plant", holds=True),
    _inflicts("Deep freeze", "A shell of ice that must be broken.",
              "Frozen", _BODY, "cold", holds=True),
    _inflicts("Power drain", "Every power they have falters.",
              "Drained", _BODY, shifts={"powers": -2}),
    _inflicts("Dazzling flash", "They fight through purple spots.",
              "Dazzled", _BODY, "light", grants=(Grant.BLINDED,), **_BRIEFLY),
    _inflicts("Choking smoke", "Stinging eyes and a hacking cough.",
              "Choking", _BODY, "smoke", grants=(Grant.BLINDED,), shifts={"initiative": -1},
              **_BRIEFLY),
    _inflicts("Gale", "A gust takes their feet away.",
              "Blown over", _BODY, "wind", grants=(Grant.KNOCKED_DOWN,), lasts=Lasts.TURNS),
    _inflicts("Crushing weight", "Their own limbs become a burden.",
              "Weighed down", _BODY, "gravity", shifts={"agility": -1, "speed": -2}),
    _inflicts("Numbing venom", "Their muscles turn to wet rope.",
              "Numbed", _BODY, "poison", shifts={"strength": -2}),
    _inflicts("Corrosion", "Armor flakes away like pastry.",
              "Corroded", _BODY, "acid", shifts={"protection": -1}),
    _inflicts("Set ablaze", "The flames cling, and go on burning.",
              "Burning", _BODY, "fire", harms=True, lethal=True, **_BRIEFLY),
    _power("Poison touch", "One scratch, and they sicken by the second.",
           effect=Effect("Poisoned", resisted=_BODY, harms=True, lasts=Lasts.TURNS, turns=3),
           tags=("poison",), limits=Limits(touch=True)),
    _inflicts("Mind control", "They fight for you, and think it was their idea.",
              "Controlled", _MIND, "psychic", controls=True),
    _inflicts("Lullaby", "They sleep where they stand.",
              "Asleep", _MIND, grants=(Grant.HELPLESS,), **_BRIEFLY),
    _inflicts("Dread", "Their hands will not stop shaking.",
              "Terrified", _MIND, "fear", shifts={"attack": -1, "task": -1}),
    _inflicts("Bewilder", "They lose track of what they were doing.",
              "Bewildered", _MIND, costs_actions=1, lasts=Lasts.TURNS),
    _inflicts("Jinx", "Whatever can slip, slips.",
              "Jinxed", _MIND, "magic", shifts={"attack": -1, "dodge": -1}, **_BRIEFLY),
    _inflicts("Mind reading", "Their plans are an open book.",
              "Read", _MIND, "psychic", shifts={"dodge": -1}, lasts=Lasts.KEPT_UP),
)

PLACES = (
    _power("Wall of fire", "A sheet of flame that burns whoever stays by it.",
           terrain=Terrain(hazard=True, tags=("fire",)), lethal=True, tags=("fire",)),
    _power("Force dome", "A shimmering roof over you and yours, for as long as you keep it up.",
           terrain=Terrain(cover=True), effect=Effect("Force dome", becomes=("protection",)),
           limits=Limits(kept_up=True)),
    _power("Weather control", "The sky does as it is told, starting with a black downpour.",
           terrain=Terrain(dark=True, tags=("water",)), stunts=(
               Stunt("Fog", terrain=Terrain(dark=True)),
               Stunt("Thunderbolt", RANGED, tags=("electricity",)),
               _trick("Whirlwind", "wind", moves=True, resisted=_BODY),
               Stunt("Hailstorm", terrain=Terrain(hazard=True), tags=("cold",)))),
)

TRICKS = (
    _power("Telekinesis", "What you can see, you can lift and put elsewhere.", tags=("force",),
           effect=Effect("Telekinesis", resisted=_BODY, moves=True), stunts=(
               Stunt("Flung debris", RANGED, brute_force=True),
               _trick("Unseen grip", holds=True, resisted=_BODY))),
    _inflicts("Mimicry", "Whatever they can do, you can do too.", "Copied", _BODY, copies=True),
    _power("Illusions", "They swing at people who are not there.", tags=("illusion",), area=True,
           effect=Effect("Misled", {"attack": -2}, resisted=_MIND, **_BRIEFLY), stunts=(
               Stunt("False night", terrain=Terrain(dark=True)),
               _trick("Decoys", becomes=("dodge",), **_BY_PL),
               Stunt("Phantom horror", MENTAL))),
    _power("Gadget belt", "There is a pouch for that.", limits=Limits(uses=4), stunts=(
               Stunt("Smoke pellet", terrain=Terrain(dark=True, tags=("smoke",))),
               _trick("Bolas", holds=True, resisted=_BODY),
               Stunt("Stun dart", RANGED, tags=("electricity",)),
               _trick("Grapnel", moves=True, self_only=True))),
)

SUMMONS = (
    _power("Duplication", "You step out of yourself, and bring friends.", summons=summons.COPIES),
    _power("Summon a hound", "A great grey dog pads out of nowhere.", summons=summons.HOUND),
    _power("Raise a golem", "The pavement stands up and takes your side.", summons=summons.GOLEM),
    _power("Launch drones", "Two humming helpers unfold from your back.", summons=summons.DRONES),
)

SUPERSKILLS = (
    _superskill("Robotics", "If it moves and thinks, you can build or stop it."),
    _superskill("Deduction", "A muddy boot tells you the whole story."),
    _superskill("Medicine", "You treat what the textbooks have not met yet."),
    _superskill("Occult lore", "You have read the books that are kept chained."),
    _superskill("Codebreaking", "No cipher or network stays shut."),
    _superskill("Chemistry", "A kitchen cupboard is laboratory enough."),
    _superskill("Grand strategy", "You planned for this last spring."),
    _superskill("Languages", "An hour of listening makes you fluent."),
)
# fmt: on

SHELVES = {
    "Attacks": ATTACKS,
    "Defenses": DEFENSES,
    "Attributes": ATTRIBUTES,
    "Movement": MOVEMENT,
    "Boons": BOONS,
    "Hindrances": HINDRANCES,
    "Places": PLACES,
    "Tricks": TRICKS,
    "Summons": SUMMONS,
    "Superskills": SUPERSKILLS,
}
POWERS = {power.name: power for shelf in SHELVES.values() for power in shelf}
