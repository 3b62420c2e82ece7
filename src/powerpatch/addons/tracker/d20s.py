"""The d20s of one command, kept so that a hero point can improve one and leave the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from powerpatch.addons.d20_numbers import D20
from powerpatch.dice.table import Table

LIFT = 10  # what a hero point adds to a low reroll


@dataclass(frozen=True)
class Die:
    who: str
    purpose: str
    face: int  # with any lift
    marks: tuple[int, ...] = ()  # the faces at which the result gets better
    improved: bool = False
    lifted: bool = False
    twenty: int = D20  # the mark that a natural 20 reaches, however high

    @property
    def natural(self) -> int:
        return self.face - LIFT if self.lifted else self.face

    @property
    def worth(self) -> int:
        return self.twenty if self.natural == D20 else self.face


class D20s:
    """Each roller has one die for each purpose, so one attack roll serves a whole area."""

    def __init__(self, table: Table, earlier: Iterable[Die] = ()) -> None:
        self.table = table
        self.note = table.note
        self._dice = {(die.who, die.purpose): die for die in earlier}
        self.used: dict[tuple[str, str], Die] = {}

    def roll(self, who: str, purpose: str, *marks: int, twenty: int = D20) -> Die:
        key = who, purpose
        die = self.used.get(key) or self._dice.get(key)
        die = die or Die(who, purpose, self.table.throw(who, purpose, sides=D20))
        marks = tuple(sorted({*die.marks, *marks}))
        self.used[key] = replace(die, marks=marks, twenty=max(die.twenty, twenty))
        return self.used[key]
