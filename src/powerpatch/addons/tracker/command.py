"""What all the tracker's commands share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import TYPE_CHECKING, TypeVar

from powerpatch.addons.tracker.battle import Battle, Retake
from powerpatch.addons.tracker.d20s import D20s, Die
from powerpatch.dice.table import Table
from powerpatch.rules.command import ToolCommand

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

D = TypeVar("D", bound="DataclassInstance")

TRACKER = "tracker"


class TrackerCommand(ToolCommand[Battle], abstract=True):
    tool = TRACKER
    state_type = Battle

    @abstractmethod
    def play(self, battle: Battle, dice: D20s) -> Battle: ...

    def apply(self, state: Battle, table: Table) -> Battle:
        return self.retakeable(state, table)

    def retakeable(self, battle: Battle, table: Table, earlier: Iterable[Die] = ()) -> Battle:
        """Play, keeping what it takes to play again if a roller has a hero point."""
        dice = D20s(table, earlier)
        before = replace(battle, retake=None, lapsed=())
        after = self.play(before, dice)
        rollers = {die.who for die in dice.used.values()}
        if not any(f.hero_points and f.name in rollers for f in before.fighters):
            return after
        if [f.name for f in before.fighters] != [f.name for f in after.fighters]:
            return after
        changed = before.unlike(after)
        return replace(after, retake=Retake(self, tuple(dice.used.values()), changed, before.turn))

    def over(self, value: D, **readers: Callable[[str], object]) -> D:
        """`value`, changed in each field for which this command gives one of the same name.

        Text goes through any reader that is named like its field.
        """
        changes = {}
        for name in (field.name for field in fields(value)):
            if (given := getattr(self, name, None)) is not None:
                changes[name] = readers[name](given) if name in readers else given
        return replace(value, **changes)
