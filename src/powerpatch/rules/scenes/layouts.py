"""Ready-made places where scenes tend to happen. One that is a scene in itself has its stakes."""

from dataclasses import replace

from powerpatch.base.names import find_named
from powerpatch.dice.rating import Rating
from powerpatch.rules.characters.stock import BYSTANDER
from powerpatch.rules.combat.state.combatant import NEUTRAL
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.scenes.countdowns import Countdown
from powerpatch.rules.scenes.goals import Goal
from powerpatch.rules.scenes.openings import Opening, OpeningKind
from powerpatch.rules.scenes.zones import Distance, Zone
from powerpatch.rules.sides import HEROES

_WINDOW, _LOCKED = OpeningKind.WINDOW, OpeningKind.LOCKED

_STREET = Encounter(
    "Street",
    (),
    zones=(
        Zone("Street", column=2, row=2),
        Zone("Shopfronts", low=True, cover=True, column=1, row=2),
        Zone("Alley", dark=True, column=3, row=2),
        Zone("Rooftops", high=True, column=2, row=1),
        Zone("Far crossing", distance=2, column=3, row=1),
    ),
)
_BANK = Encounter(
    "Bank",
    (),
    zones=(
        Zone("Street", column=1, row=2),
        Zone("Lobby", walls=3, column=2, row=2),
        Zone("Counters", walls=3, low=True, cover=True, column=3, row=2),
        Zone("Gallery", walls=3, high=True, column=2, row=1),
        Zone("Vault", walls=5, low=True, cover=True, column=3, row=1),
    ),
    openings=(
        Opening(("Street", "Lobby")),
        Opening(("Lobby", "Counters")),
        Opening(("Lobby", "Gallery"), name="Stairs"),
        Opening(("Counters", "Vault"), _LOCKED, "Vault door", 4, Rating(3)),
    ),
)
_ROOFTOP = Encounter(
    "Rooftop",
    (),
    zones=(
        Zone("Roof", high=True, column=1, row=1),
        Zone("Next roof", high=True, column=2, row=1),
        Zone("Water tower", distance=2, high=True, cover=True, column=3, row=1),
        Zone("Stairwell", walls=3, low=True, cover=True, column=1, row=2),
        Zone("Street", column=2, row=2),
    ),
    distances=(Distance(("Next roof", "Water tower"), 1),),
    openings=(Opening(("Street", "Stairwell")), Opening(("Stairwell", "Roof"))),
)
_WAREHOUSE = Encounter(
    "Warehouse",
    (),
    zones=(
        Zone("Loading bay", column=1, row=2),
        Zone("Floor", walls=3, column=2, row=2),
        Zone("Stacks", walls=3, cover=True, dark=True, column=3, row=2),
        Zone("Catwalk", walls=3, high=True, column=2, row=1),
        Zone("Office", walls=2, high=True, low=True, cover=True, column=3, row=1),
    ),
    openings=(
        Opening(("Loading bay", "Floor")),
        Opening(("Floor", "Stacks")),
        Opening(("Floor", "Catwalk"), name="Ladder"),
        Opening(("Catwalk", "Office")),
        Opening(("Office", "Stacks"), _WINDOW, "Office window"),
    ),
)
_BRIDGE = Encounter(
    "Bridge",
    (),
    zones=(
        Zone("Near end", column=1, row=2),
        Zone("Mid-span", column=2, row=2),
        Zone("Far end", column=3, row=2),
        Zone("Tower", high=True, column=2, row=1),
        Zone("River", tags=("water",), column=2, row=3),
    ),
    distances=(Distance(("Near end", "Far end"), 2),),
)
_SUBWAY = Encounter(
    "Subway",
    (),
    zones=(
        Zone("Ticket hall", walls=4, low=True, column=1, row=1),
        Zone("Platform", walls=4, low=True, column=2, row=1),
        Zone("Train", walls=3, low=True, cover=True, column=3, row=1),
        Zone("Live tracks", walls=4, low=True, hazard=2, tags=("electricity",), column=2, row=2),
        Zone("Tunnel", distance=2, walls=4, low=True, dark=True, column=3, row=2),
    ),
    openings=(
        Opening(("Ticket hall", "Platform")),
        Opening(("Platform", "Train")),
        Opening(("Platform", "Live tracks")),
        Opening(("Live tracks", "Tunnel")),
        Opening(("Train", "Tunnel"), _LOCKED, "Cab door", 2, Rating(1)),
    ),
)
_FIRE = Encounter(
    "Burning building",
    (Entry(replace(BYSTANDER, name="Tenant"), NEUTRAL, 4, zone="Top floor", bystander=True),),
    zones=(
        Zone("Street", column=1, row=2),
        Zone("Ground floor", walls=3, low=True, hazard=1, tags=("fire",), column=2, row=2),
        Zone("Top floor", walls=3, high=True, low=True, dark=True, column=2, row=1),
        Zone("Fire escape", high=True, column=1, row=1),
    ),
    distances=(Distance(("Street", "Ground floor"), 0), Distance(("Street", "Fire escape"), 0)),
    openings=(
        Opening(("Street", "Ground floor")),
        Opening(("Ground floor", "Top floor"), name="Stairs"),
        Opening(("Fire escape", "Top floor"), _LOCKED, "Jammed door", 1, Rating(1)),
    ),
    countdowns=(Countdown("The roof falls in", 6, loses=HEROES),),
    goals=(Goal(HEROES, rescue="Tenant", to="Street", at_least=3),),
)

LAYOUTS = {
    layout.name: layout
    for layout in (_STREET, _BANK, _ROOFTOP, _WAREHOUSE, _BRIDGE, _SUBWAY, _FIRE)
}


def ready_layout(name: str, heroes: str = HEROES) -> Encounter:
    """With its stakes set for the side called `heroes`."""
    layout = LAYOUTS[find_named(LAYOUTS, str, name, "layout called")]
    return replace(
        layout,
        countdowns=tuple(replace(c, loses=c.loses and heroes) for c in layout.countdowns),
        goals=tuple(replace(goal, side=heroes) for goal in layout.goals),
    )
