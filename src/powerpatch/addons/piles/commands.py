"""The piles tool: one screen of groups and creatures, and their order of initiative."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum

from powerpatch.addons.checks import check_range, new_names, spelling
from powerpatch.addons.d20_numbers import Bonus, HitPoints, Sum
from powerpatch.addons.piles.groups import Group
from powerpatch.addons.piles.hits import MOST_CREATURES, Hit
from powerpatch.addons.piles.horde import Horde, PilesCommand, PileSlot, TurnPassed
from powerpatch.addons.piles.pile import PileChoice
from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS
from powerpatch.base.names import check_name, find_named
from powerpatch.base.values import swapped
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table

LONGEST_NOTES = 2_000


class PileHappening(StrEnum):
    ADDED = "added"
    HEALED = "healed"
    REINFORCED = "reinforced"
    THINNED = "thinned"
    CHANGED = "changed"
    REMOVED = "removed"


@dataclass(frozen=True)
class PileStruck(Event):
    group: Group  # afterwards
    hit: Hit
    kills: int


@dataclass(frozen=True)
class PileChanged(Event):
    group: Group
    happening: PileHappening
    amount: int = 0


@dataclass(frozen=True, kw_only=True)
class AddGroup(PilesCommand, kind="piles-add"):
    """Add a group on piles. One creature, or several added `singly`, keep their own hit points."""

    name: str
    hit_points: HitPoints
    count: int = 1
    piles: int = 1
    singly: bool = False
    waiting: bool = False
    initiative: Bonus = 0
    notes: str = ""  # for the GM to read in the fight: armor class, attacks, saves

    def play(self, horde: Horde, table: Table) -> Horde:
        model = Group.of(self.name, self.hit_points, self.count, self.piles)
        if self.singly or self.count == 1:
            model = replace(Group.of(self.name, self.hit_points, 1), unique=True)
        copies = self.count if self.singly else 1
        names = new_names(self.name, copies, horde.names, "group or creature")
        check_range("The number of groups", len(horde.groups) + len(names), 1, MAX_COMBATANTS)
        check_range("The length of the notes", len(self.notes), 0, LONGEST_NOTES)
        model = replace(model, initiative=self.initiative, notes=self.notes.strip())
        added = tuple(replace(model, name=name, waiting=self.waiting) for name in names)
        for group in added:
            table.note(PileChanged(group, PileHappening.ADDED))
        return replace(horde, groups=horde.groups + added)


@dataclass(frozen=True, kw_only=True)
class EnlistGroups(PilesCommand, kind="piles-enlist"):
    """Add `count` of each kind of creature that was read from a stat block."""

    creatures: tuple[AddGroup, ...] = ()
    count: int = 1
    piles: int = 1
    singly: bool = False
    waiting: bool = False

    def play(self, horde: Horde, table: Table) -> Horde:
        check_range("The number of stat blocks", len(self.creatures), 1, MAX_COMBATANTS)
        for creature in self.creatures:
            group = replace(creature, count=self.count, piles=self.piles)
            horde = replace(group, singly=self.singly, waiting=self.waiting).play(horde, table)
        return horde


@dataclass(frozen=True, kw_only=True)
class GroupCommand(PilesCommand, abstract=True):
    group: str

    @abstractmethod
    def change(self, group: Group, table: Table) -> PileStruck | PileChanged: ...

    def play(self, horde: Horde, table: Table) -> Horde:
        before = horde[self.group]
        event = self.change(before, table)
        table.note(event)
        return replace(horde, groups=swapped(horde.groups, before, event.group))


@dataclass(frozen=True, kw_only=True)
class HitGroup(GroupCommand, kind="piles-hit"):
    """Deal damage: `7`, `5+3`, `2d6+4`, `28 x5`, or `28 x5, 2 saved`."""

    hit: str
    pick: PileChoice = PileChoice.ALTERNATE

    def change(self, group: Group, table: Table) -> PileStruck:
        hit = Hit.parse(self.hit, table)
        after = replace(group.struck(hit, self.pick), waiting=False)
        return PileStruck(after, hit, group.standing - after.standing)


@dataclass(frozen=True, kw_only=True)
class HealGroup(GroupCommand, kind="piles-heal"):
    """Take damage off a creature, or off one of a group's piles."""

    amount: int | str  # or dice, such as 1d8+3
    pick: PileChoice = PileChoice.MOST_DAMAGED

    def change(self, group: Group, table: Table) -> PileChanged:
        healing = Sum.parse(str(self.amount))
        if healing is None:
            raise Refusal(f"Healing is a number or dice, not “{str(self.amount)[:40]}”.")
        after = group.healed(healing.roll(table, "healing"), self.pick)
        healed = sum(group.piles.damage) - sum(after.piles.damage)
        return PileChanged(after, PileHappening.HEALED, healed)


@dataclass(frozen=True, kw_only=True)
class ReinforceGroup(GroupCommand, kind="piles-reinforce"):
    """Add creatures to a group."""

    amount: int

    def change(self, group: Group, table: Table) -> PileChanged:
        check_range("The number who join", self.amount, 1, MOST_CREATURES)
        return PileChanged(group.resized(self.amount), PileHappening.REINFORCED, self.amount)


@dataclass(frozen=True, kw_only=True)
class ThinGroup(GroupCommand, kind="piles-thin"):
    """Take creatures out of a group without damage."""

    amount: int

    def change(self, group: Group, table: Table) -> PileChanged:
        check_range("The number who leave", self.amount, 1, MOST_CREATURES)
        return PileChanged(group.resized(-self.amount), PileHappening.THINNED, self.amount)


@dataclass(frozen=True, kw_only=True)
class ChangeGroup(GroupCommand, kind="piles-change"):
    """Change how many piles a group has, or whether it is waiting to enter the fight."""

    piles: int | None = None
    waiting: bool | None = None

    def change(self, group: Group, table: Table) -> PileChanged:
        if self.piles is not None:
            if group.unique:
                raise Refusal(f"{group.name} is one creature, and has no piles.")
            group = group.on_piles(self.piles)
        if self.waiting is not None:
            group = replace(group, waiting=self.waiting)
        return PileChanged(group, PileHappening.CHANGED)


@dataclass(frozen=True, kw_only=True)
class RemoveGroup(PilesCommand, kind="piles-remove"):
    """Take a group or a creature off the screen."""

    group: str

    def play(self, horde: Horde, table: Table) -> Horde:
        gone = horde[self.group]
        table.note(PileChanged(gone, PileHappening.REMOVED))
        return replace(horde, groups=tuple(group for group in horde.groups if group is not gone))


@dataclass(frozen=True)
class ClearGroups(PilesCommand, kind="piles-clear"):
    """End the fight: remove all but the groups that are still waiting."""

    def play(self, horde: Horde, table: Table) -> Horde:
        if not horde.fighting:
            raise Refusal("Nobody is in the fight.")
        for group in horde.fighting:
            table.note(PileChanged(group, PileHappening.REMOVED))
        return Horde(tuple(group for group in horde.groups if group.waiting), horde.order.at_rest())


@dataclass(frozen=True)
class SlotChanged(Event):
    slot: PileSlot
    left: bool = False


@dataclass(frozen=True, kw_only=True)
class PlaceInOrder(PilesCommand, kind="piles-place"):
    """Put a hero in the order of initiative, or change the count on which anyone acts."""

    name: str
    count: Bonus | None = None  # without one, a newcomer's is rolled
    bonus: Bonus | None = None

    def play(self, horde: Horde, table: Table) -> Horde:
        check_name(self.name)
        name = spelling(self.name, horde.names)
        known = {g.name: PileSlot(g.name, g.initiative) for g in horde.groups}
        known |= {slot.name: slot for slot in horde.order.slots}
        slot = known.get(name) or PileSlot(name, hero=True)
        if not slot.hero and horde[name].waiting:
            raise Refusal(f"{name} is only prepared: bring it into the fight first.")
        slot = replace(
            slot,
            count=slot.count if self.count is None else self.count,
            bonus=slot.bonus if self.bonus is None else self.bonus,
        )
        order = horde.order.with_slot(slot)
        check_range("The number in the order", len(order.slots), 1, 2 * MAX_COMBATANTS)
        table.note(SlotChanged(slot))
        return replace(horde, order=order)


@dataclass(frozen=True, kw_only=True)
class LeaveOrder(PilesCommand, kind="piles-leave"):
    """Take a hero out of the order of initiative."""

    name: str

    def play(self, horde: Horde, table: Table) -> Horde:
        heroes = (slot for slot in horde.order.slots if slot.hero)
        gone = find_named(heroes, lambda slot: slot.name, self.name, "hero called")
        table.note(SlotChanged(gone, left=True))
        slots = tuple(slot for slot in horde.order.slots if slot is not gone)
        return replace(horde, order=replace(horde.order, slots=slots))


@dataclass(frozen=True)
class NextInOrder(PilesCommand, kind="piles-next"):
    """Pass the turn on. The first time, roll initiative for all who have no count."""

    def play(self, horde: Horde, table: Table) -> Horde:
        if horde.order.round:
            return replace(horde, order=horde.order.moved_on(horde.fallen, table))
        if not any(group.standing for group in horde.fighting):
            raise Refusal("Nobody is in the fight: add some creatures first.")
        return replace(horde, order=replace(horde.order, round=1))


@dataclass(frozen=True)
class StopOrder(PilesCommand, kind="piles-stop"):
    """Put the order of initiative away, and leave the creatures as they are."""

    def play(self, horde: Horde, table: Table) -> Horde:
        if not horde.order.round:
            raise Refusal("Initiative has not been rolled.")
        table.note(TurnPassed("", horde.order.round))
        return replace(horde, order=horde.order.at_rest())
