"""The state of the piles tool, with its optional order of initiative, and what commands share."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace

from powerpatch.addons.checks import check_bonus
from powerpatch.addons.initiative import roll_initiative
from powerpatch.addons.piles.groups import Group
from powerpatch.base.names import find_named
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.rules.command import ToolCommand

Place = tuple[int, int, int, str]  # sorts in initiative order
PILES = "piles"


@dataclass(frozen=True)
class TurnPassed(Event):
    who: str  # empty when the order is put away
    round: int


@dataclass(frozen=True)
class PileSlot:
    name: str
    bonus: int = 0
    count: int | None = None
    hero: bool = False  # or anyone else who has no hit points here

    def __post_init__(self) -> None:
        check_bonus("The initiative bonus", self.bonus)
        check_bonus("The initiative count", self.count or 0)

    @property
    def place(self) -> Place:
        return -(self.count or 0), -self.bonus, len(self.name), self.name

    def rolled(self, table: Table) -> "PileSlot":
        if self.count is not None:
            return self
        return replace(self, count=roll_initiative(self.name, self.bonus, table) + self.bonus)


@dataclass(frozen=True)
class Order:
    """For the groups, and for the heroes who fight them."""

    slots: tuple[PileSlot, ...] = ()
    round: int = 0  # 0 until initiative is rolled
    acting: str = ""
    place: Place | None = None  # kept apart, so that changing a count skips nobody

    @property
    def line(self) -> list[PileSlot]:
        return sorted(self.slots, key=lambda slot: slot.place) if self.round else list(self.slots)

    def with_slot(self, new: PileSlot) -> "Order":
        slots = {slot.name: slot for slot in (*self.slots, new)}
        return replace(self, slots=tuple(slots.values()))

    def moved_on(self, fallen: Collection[str], table: Table) -> "Order":
        """To the next who is standing, or to rest if there is nobody."""
        line = [slot for slot in self.line if slot.name not in fallen]
        later = [slot for slot in line if self.place is None or slot.place > self.place]
        if not line:
            return self.at_rest()
        slot, round = (later[0], self.round) if later else (line[0], self.round + 1)
        table.note(TurnPassed(slot.name, round))
        return replace(self, round=round, acting=slot.name, place=slot.place)

    def at_rest(self) -> "Order":
        """The heroes stay for the next fight, without their counts."""
        return Order(tuple(replace(slot, count=None) for slot in self.slots if slot.hero))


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
