"""The state of the piles tool, and what all its commands do."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from powerpatch.addons.piles.groups import Group
from powerpatch.addons.piles.order import Order, PileSlot
from powerpatch.base.names import find_named
from powerpatch.dice.table import Table
from powerpatch.rules.command import ToolCommand

PILES = "piles"


@dataclass(frozen=True)
class Horde:
    groups: tuple[Group, ...] = ()
    order: Order = Order()

    def __getitem__(self, name: str) -> Group:
        return find_named(self.groups, lambda group: group.name, name, "group or creature called")

    @property
    def fighting(self) -> list[Group]:
        return [group for group in self.groups if not group.waiting]

    @property
    def fallen(self) -> set[str]:
        return {group.name for group in self.groups if not group.standing}

    @property
    def names(self) -> list[str]:
        heroes = (slot.name for slot in self.order.slots if slot.hero)
        return [*(group.name for group in self.groups), *heroes]

    def lined_up(self, table: Table) -> "Horde":
        """Whoever leaves the fight loses a place. Once the order runs, whoever joins it rolls."""
        fighting = {group.name: PileSlot(group.name, group.initiative) for group in self.fighting}
        kept = {slot.name: slot for slot in self.order.slots if slot.hero or slot.name in fighting}
        if not self.order.round:
            return replace(self, order=replace(self.order, slots=tuple(kept.values())))
        heroes = {name: slot for name, slot in kept.items() if slot.hero}
        slots = (heroes | fighting | kept).values()
        order = replace(self.order, slots=tuple(slot.rolled(table) for slot in slots))
        if order.acting not in kept:
            order = order.moved_on(self.fallen, table)
        return replace(self, order=order)


class PilesCommand(ToolCommand[Horde], abstract=True):
    tool = PILES
    state_type = Horde

    @abstractmethod
    def play(self, horde: Horde, table: Table) -> Horde: ...

    def apply(self, state: Horde, table: Table) -> Horde:
        return self.play(state, table).lined_up(table)
