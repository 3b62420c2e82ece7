"""All that the editor's page shows: the form, what is wrong with it, and what its lists offer."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from powerpatch.base.limits import MAX_SCENE_TURNS
from powerpatch.campaign.cast.members import Member
from powerpatch.campaign.play.garage import READY, Parked
from powerpatch.narration.levels import level_menu
from powerpatch.narration.scenes.objectives import GOAL_KINDS
from powerpatch.narration.scenes.places import TERRAIN, USUAL_WALLS, WALLS
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.armory import WEAPONS
from powerpatch.rules.characters.stock import STOCK
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import Combatant, is_neutral
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.scenes.layouts import LAYOUTS
from powerpatch.rules.scenes.openings import OpeningKind
from powerpatch.rules.sides import Sides
from powerpatch.rules.vehicles.showroom import VEHICLES
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.preparing.scene_form import (
    GOAL_FIELDS,
    OBJECT,
    OPENING_FIELDS,
    VEHICLE,
    SceneReading,
)

Options = dict[str, str]


def _as_they_are(names: Iterable[str]) -> Options:
    return {name: name for name in names}


@dataclass(frozen=True)
class Editor:
    path: str
    reading: SceneReading
    members: Mapping[str, Member]
    garage: Mapping[str, Parked]
    notes: Sequence[str]  # the titles of the GM's own
    is_saved: bool
    stale: str  # what has become of the saved scene meanwhile

    goal_fields = GOAL_FIELDS
    goal_kinds = GOAL_KINDS
    last_turn = MAX_SCENE_TURNS
    layouts = LAYOUTS
    opening_fields = OPENING_FIELDS
    opening_kinds: ClassVar = {
        OpeningKind.OPEN: "Doorway",
        OpeningKind.WINDOW: "Window",
        OpeningKind.LOCKED: "Locked door",
        OpeningKind.WALL: "Wall",
    }
    roles: ClassVar = {Role.NPC: "NPC", Role.MAJOR_NPC: "Major NPC", Role.PC: "PC"}
    terrain = TERRAIN
    usual_walls = str(USUAL_WALLS)
    walls = level_menu(WALLS)
    weapons = _as_they_are(weapon.name for weapon in WEAPONS)

    @property
    def draft(self) -> FormDraft:
        return self.reading.scene

    @property
    def save_to(self) -> str:
        return f"{self.path}/save"

    @cached_property
    def zones(self) -> Options:
        return self._names_in("zones")

    def zone_path(self, name: str) -> str:
        return next(path for path, zone in self.zones.items() if zone == name)

    @cached_property
    def countdowns(self) -> Options:
        return self._names_in("countdowns")

    @cached_property
    def suggested_sides(self) -> tuple[str, ...]:
        return Sides.among(self._everyone).named

    @cached_property
    def sides(self) -> Options:
        return _as_they_are(c.side for c in self._everyone if not is_neutral(c.side))

    @cached_property
    def names(self) -> Options:
        return self._subjects(self._everyone)

    @cached_property
    def targets(self) -> Options:
        return self.names | self.objects

    def bringable(self, side: str, loot: bool) -> Options:
        """Bystanders and a side's own, after any loot if that is what is to be brought."""
        people = (c for c in self._everyone if c.bystander or c.side == side)
        return self._subjects([*filter(is_loot, self._everyone if loot else ()), *people])

    @cached_property
    def objects(self) -> Options:
        fight = self.reading.fight
        doors = (fight.barriers[o.name] for o in fight.map.openings if o.name in fight.barriers)
        return self._subjects([*(c for c in self._everyone if not c.track.is_person), *doors])

    @cached_property
    def runners(self) -> Options:
        present = self.reading.fight.combatants
        runners = self._subjects(c for c in present if OBJECT not in self.kind_of(c))
        labels = {c.label for c in present}
        return {key: name for key, name in runners.items() if name in labels}

    @cached_property
    def groups(self) -> Options:
        """Words for each name that covers several, by the path of its row."""
        counts = Counter(c.sheet.name for c in self._everyone)
        return {self._paths.get(n, n): f"{n} (all {k})" for n, k in counts.items() if k > 1}

    @cached_property
    def tasks(self) -> Options:
        powers = (power.name for c in self._everyone for power in c.sheet.powers)
        return {a.value: a.capitalize() for a in Attribute} | _as_they_are(powers)

    @cached_property
    def people_to_add(self) -> dict[str, Options]:
        return {
            "The cast": {f"cast:{id}": m.character.name for id, m in self.members.items()},
            "Stock NPCs": {f"stock:{npc.name}": npc.name for npc in STOCK},
        }

    @property
    def vehicles_to_add(self) -> dict[str, Options]:
        return {
            "The garage": {f"vehicle:{id}": kept.vehicle.name for id, kept in self.garage.items()},
            "Ready-made vehicles": {f"vehicle:{READY}{v.name}": v.name for v in VEHICLES},
        }

    def ways_to_move(self, label: str) -> Options:
        sheets = (c.sheet for c in self._everyone if c.label == label)
        return _as_they_are(p.name for sheet in sheets for p in sheet.powers if p.moves)

    @staticmethod
    def kind_of(combatant: Combatant) -> str:
        if combatant.track.is_person:
            return "bystander" if combatant.bystander else ""
        if is_loot(combatant):
            return "object loot"
        return VEHICLE if isinstance(combatant.track, Carrier) else OBJECT

    @property
    def _everyone(self) -> Iterable[Combatant]:
        return self.reading.fight.everyone

    def _names_in(self, part: str) -> Options:
        return {row.path: row.text("name") for row in self.draft.rows(part)}

    @cached_property
    def _paths(self) -> Options:
        """The first row of each name among the entries and the openings."""
        rows = reversed([*self.draft.part("entries").walk(), *self.draft.rows("openings")])
        return {row.text("name"): row.path for row in rows}

    def _subjects(self, combatants: Iterable[Combatant]) -> Options:
        """A name that covers several copies, and then each one's label."""
        names = (name for one in combatants for name in (one.sheet.name, one.label))
        return {self._paths.get(name, name): name for name in names}
