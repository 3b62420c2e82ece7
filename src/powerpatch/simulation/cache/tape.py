"""All that one run of a step reads and draws, in order."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from powerpatch.base.values import derived
from powerpatch.dice.pool import SIDES
from powerpatch.dice.table import time_from
from powerpatch.simulation.cache.blanks import TIMER, Blank, Role, Told
from powerpatch.simulation.cache.cells import IDENTITY, LAST_RESULT, FightCells
from powerpatch.simulation.cache.interning import Interned
from powerpatch.simulation.cache.names import unheard
from powerpatch.simulation.drawing import DrawingTable, Lottery, places, sums

# In place of a role, for a draw and for a look at who is acting.
CHANCE, ACTING = -1, -2
_MOST_READS = 120  # past this, a path is unlikely to be met again
_SHORT = 3  # reads, which are as quick to make again as to check

Facet = Mapping[Any, Interned]  # the only part of a cell's value that was used


class Unrecordable(BaseException):
    """The step needs the whole fight, so it runs uncached. No rule can catch this by mistake."""


# A read of the cell at an offset from the base of a role (0 has none), with its facet and value.
# For a draw, the bounds between its answers take the place of the offset.
Mark = tuple[int, Any, Facet | None, Any]


class Tape:
    """A step's own people go by their roles, so that one path serves everyone in the same state.

    When it meets ids in the fight, the path notes which of its own people those are, if any.
    Any other use of an id pins it: who they all are joins the path.
    """

    def __init__(
        self, fight: FightCells, people: tuple[str, ...], told: Mapping[Role, Told]
    ) -> None:
        self.fight = fight
        self.marks: list[Mark] = []
        self.constants: set[int] = set()  # left off the path, since they have never changed
        self.people, self.told = people, told
        self.own = [fight.people[who] for who in people]
        self.roles = {one.watched_id: role for role, one in enumerate(self.own, 1)}
        self._places = {who: role for role, who in enumerate(people, 1)}
        self._read: set[tuple[int, int]] = set()
        self._pinned = not people
        self._met = set[str]()
        self.has_looked = False  # at the text of a name

    def address(self, who: str, offset: int) -> tuple[int, int]:
        if role := self.roles.get(who):
            return role, offset
        if who not in self._met:
            self.pin()
        return 0, self.fight.person(who).base + offset

    def of_person(self, who: str, offset: int, facet: Facet) -> Interned:
        role, place = self.address(who, offset)
        cell = self.own[role - 1].base + offset if role else place
        value: Interned = self._mark(cell, role, place, facet)
        self.meet(value)
        return value

    def of_scene(self, cell: int) -> Any:
        value = self.fight.cells[cell]
        if cell not in self.fight.varying:
            self.constants.add(cell)
        elif cell != LAST_RESULT:  # which goes with the phase
            self._mark(cell, 0, cell, None)
        if not self._pinned:
            self.meet(value if type(value) is Interned else self.fight.intern(value))
        return value

    @derived
    def acting(self) -> str:
        who = self.fight.queue[0] if self.fight.queue else ""
        role = self._places.get(who, 0)
        self.marks.append((ACTING, None, None, role or who))
        return self.own[role - 1].watched_id if role else who

    def meet(self, value: Interned) -> None:
        """One that was read, and so is the same for everyone who has come this far."""
        if not (self._pinned or self._met.issuperset(value.mentions)):
            self._met |= value.mentions
            facet = self.fight.identity_among[value.mentions]
            for role, one in enumerate(self.own, 1):
                self._mark(one.base + IDENTITY, role, IDENTITY, facet)

    def make(self, value: Interned) -> None:
        """One that the rule made, which may have the ids of its own people in it."""
        if not self._met.issuperset(value.mentions):
            self.pin()

    def hear_of_a_comparison(self, other: str) -> None:
        if other in self._met:
            self.has_looked = True
        elif other in self.fight.interned.ids:
            self.hear_of_a_look()

    def hear_of_a_look(self) -> None:
        self.has_looked = True
        self.pin()

    def long_look(self) -> frozenset[int]:
        """The cells that were read, if they are many and all of the scene."""
        is_one = len(self.marks) > _SHORT and not any(mark[0] for mark in self.marks)
        return frozenset([mark[1] for mark in self.marks if is_one])

    def pin(self) -> None:
        if not self._pinned:
            self._pinned = True
            for role, one in enumerate(self.own, 1):
                self.marks.append((role, IDENTITY, None, self.fight.cells[one.base + IDENTITY]))

    def _mark(self, cell: int, role: int, offset: int, facet: Facet | None) -> Any:
        value = self.fight.cells[cell]
        if facet is not None:
            value = facet.get(value) or unheard(facet.__getitem__, value)
        if (cell, id(facet)) not in self._read:
            if len(self.marks) > _MOST_READS:
                raise Unrecordable
            self._read.add((cell, id(facet)))
            self.marks.append((role, offset, facet, value))
        return value


class TapedTable(DrawingTable):
    """Repeats the draws that were made on the way down a tree, and then makes the rest.

    It can withhold one timer, so that one run of a rule teaches the paths for all its lengths.
    """

    def __init__(
        self,
        random: Callable[[], float],
        drawn: Sequence[int],
        marks: list[Mark],
        withholds: bool = False,
    ) -> None:
        super().__init__(random)
        self.drawn, self._marks, self._asked = list(drawn), marks, 0
        self._withholds, self._timer_at, self._lengths = withholds, 0, list[int]()
        self.withheld = 0  # the timer's length

    def timer(self, who: str, purpose: str, number: int = 1, plus: int = 0, unit: int = 1) -> Any:
        at, turns = len(self._marks), super().timer(who, purpose, number, plus, unit)
        if self._lengths or not self._withholds or len(self._marks) == at:
            return turns
        self._lengths = [time_from(pips, plus, unit) for pips in sums(number, SIDES).answers]
        self._timer_at, self.withheld = at, turns
        return Blank(TIMER, "timer", None, least=min(self._lengths))

    def pick(self, options: int) -> int:
        place: int = self.draw(places(options))
        return place

    def paths(self) -> Iterator[tuple[list[Mark], int]]:
        """The tape as it would be with each length of the withheld timer."""
        if not self._lengths:
            yield self._marks, 0
        for place, turns in enumerate(self._lengths):
            marks = list(self._marks)
            marks[self._timer_at] = (*marks[self._timer_at][:3], place)
            yield marks, turns

    def draw(self, lottery: Lottery) -> Any:
        if not lottery.bounds:
            return lottery.answers[0]
        if self._asked == len(self.drawn):
            self.drawn.append(bisect(lottery.bounds, self._random()))
        place = self.drawn[self._asked]
        self._asked += 1
        self._marks.append((CHANCE, lottery.bounds, None, place))
        return lottery.answers[place]
