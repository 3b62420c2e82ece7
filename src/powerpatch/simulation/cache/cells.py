"""A fight as a flat list of cells, which a tree can read and write without any of the rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import partial
from itertools import filterfalse
from operator import getitem, itemgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from powerpatch.base.cache_keys import cache_by_identity
from powerpatch.base.values import OnDemand, evolve
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, Slot
from powerpatch.rules.combat.turns.stepper import Share
from powerpatch.simulation.cache.blanks import TooVague
from powerpatch.simulation.cache.interning import Interned, InternTable
from powerpatch.simulation.cache.names import Id, Label, text_of, unheard
from powerpatch.simulation.cache.queries import RosterQueries, RosterQuery
from powerpatch.simulation.cache.states import State, States

# Each combatant has a block of cells: its id and label, its state, a table from states to their
# replies to the queries, its slot, and the uses of its powers.
IDENTITY, STATE, REPLIES, SLOT, USES = range(5)

# Every other field of a fight has a cell of its own.
BY_PERSON = ("combatants", "slots", "order", "queue")
SCENE = {
    name: cell for cell, name in enumerate(f.name for f in fields(Fight) if f.name not in BY_PERSON)
}
ROSTER = len(SCENE)
TURN, LAST_RESULT = SCENE["turn"], SCENE["last_result"]
_UNSET = object()

A = TypeVar("A")
Reader = Callable[[list[Any]], tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class Phase:
    """Nearly every rule asks whether the fight is under way, and for its last result.

    Those seldom change, so each pair of answers has its own trees, and no path has to read them.
    """

    is_under_way: bool
    trees: dict[tuple[Any, ...], Any]  # by rule, and who is named twice
    steps: dict[tuple[Any, ...], Any]  # by rule and people


class PersonCells:
    """Someone's place among the cells, and the combatant that it is in each state."""

    def __init__(self, who: str, label: str, base: int, states: States) -> None:
        self.who, self.label, self.base, self._states = who, label, base, states
        self.named = OnDemand(partial(self._as_combatant, who, str))
        self.watched_id: str = Id(who)
        self.watched = OnDemand(partial(self._as_combatant, self.watched_id, Label))
        self.uses: list[str] = []  # of its powers
        self._tables = WeakValueDictionary[int, OnDemand[Any, Any]]()

    def table(self, question: Callable[[Combatant], A]) -> OnDemand[Any, A]:
        """What a question makes of it in each state: once for a frame, unless its numbers tell."""

        def answer(state: State | Interned) -> Any:
            if type(state) is State:
                found = table[self._states.outlining[0, ()][state]]
                return question(self.named[state]) if found is _UNSET else found
            try:
                found = question(self.named[state])
            except TooVague:
                return _UNSET
            return _UNSET if self._states.intern(found).placeholders else found

        table = OnDemand[Any, A](answer)
        self._tables[id(table)] = table
        return table

    def relabel(self, label: str) -> None:
        self.label = label
        for table in (self.named, self.watched, *self._tables.values()):
            table.clear()

    def _as_combatant(
        self, who: str, text: Callable[[str], Any], state: State | Interned
    ) -> Combatant:
        combatant: Combatant = state.value
        return evolve(combatant, id=who, label=text(combatant.label or self.label))


class FightCells:
    """`on_varying` is told of each scene or query cell the first time that it changes."""

    def __init__(self, on_varying: Callable[[int], None]) -> None:
        self.interned = InternTable(takes_placeholders=True)
        self.intern = self.interned.intern
        self.states = States(self.interned)
        self.absent, self.no_slot = self.states.of(None), self.intern(None)
        self.cells: list[Any] = [_UNSET] * (ROSTER + 1)
        self.cells[TURN], self.cells[LAST_RESULT] = self.intern(0), self.intern(None)
        self.phases = OnDemand[tuple[bool, Interned], Phase](lambda key: Phase(key[0], {}, {}))
        self._phase_at = OnDemand[tuple[Interned, Interned], Phase](
            lambda at: self.phases[Fight("", turn=at[0].value).is_under_way, at[1]]
        )
        self._enter_phase()
        self.order: tuple[str, ...] = ()
        self.queue: list[str] = []
        self.slotted: Iterable[str] = ()  # in the order of `Fight.slots`
        self.people: dict[str, PersonCells] = {}
        self.varying: set[int] = set()
        self._on_varying = on_varying
        self._start = list(self.cells)
        self._opening = Fight("")
        self._queries = RosterQueries()
        self._query_cells: dict[RosterQuery, int] = {}
        self._readers = OnDemand(self._readers_of)
        # For some ids, a table from anyone's identity to its id, if that is one of them.
        self.identity_among = OnDemand[frozenset[str], Mapping[Any, Interned]](
            lambda ids: OnDemand(lambda one: self.intern(one[0] if one[0] in ids else None))
        )
        self._new_slots = OnDemand[Share, Interned](lambda share: self.intern(Slot(*share)))
        # Those who arrive are the very same objects in every fight. A state depends on the label.
        self._state_of = cache_by_identity(lambda one, label: self.states.of(self.nameless(one)))

    def open(self, fight: Fight) -> bool:
        """Whether it is a different one from before."""
        if fight is self._opening:
            return False
        for combatant in fight.everyone:
            person = self.person(combatant.id, combatant.label)
            if person.label != combatant.label:  # in another variant of the scene
                person.relabel(combatant.label)
                self.cells[person.base + IDENTITY] = person.who, person.label
        self.absorb(fight)
        self._start, self._opening = list(self.cells), fight
        return True

    def restart(self) -> None:
        self.cells[:] = self._start
        self._enter_phase()
        self._take_order_of(self._opening)

    def person(self, who: str, label: str = "") -> PersonCells:
        if (who := str.__str__(who)) not in self.people:
            self.interned.ids.add(who)
            person = self.people[who] = PersonCells(
                who, text_of(label), len(self.cells), self.states
            )
            replies = person.table(partial(unheard, self._queries.number_for))
            for cells in (self.cells, self._start):
                cells += ((who, person.label), self.absent, replies, self.no_slot, person.uses)
        return self.people[who]

    def nameless(self, combatant: Combatant) -> Combatant:
        """Copies in one state are equal without their ids and their first labels."""
        label = text_of(combatant.label)
        is_usual = label == self.person(combatant.id, label).label
        return evolve(combatant, id="", label="" if is_usual else combatant.label)

    def roster_states(self) -> tuple[State, ...]:
        return self._readers[self.cells[ROSTER]][0](self.cells)

    @property
    def queries(self) -> int:
        return len(self._query_cells)

    def cell_of(self, query: RosterQuery, adding: bool = True) -> int | None:
        """Where a query's answer is kept."""
        if adding and query not in self._query_cells:
            cell = self._query_cells[query] = len(self.cells)
            self._queries.asked.append(query)
            for person in self.people.values():
                self.cells[person.base + REPLIES].clear()
            for cells in (self.cells, self._start):
                cells.append(self._answers_in(cells)[-1])
            if self.cells[cell] != self._start[cell]:
                self.varying.add(cell)
        return self._query_cells.get(query)

    def put(self, cell: int, value: object) -> None:
        """Set a cell of the scene or of a query."""
        if cell not in self.varying and self._start[cell] not in (value, _UNSET):
            self.varying.add(cell)
            self._on_varying(cell)
        self.cells[cell] = value
        if cell in (TURN, LAST_RESULT):
            self._enter_phase()

    def answer_again(self) -> None:
        """After someone's replies have changed."""
        cells = self.cells
        for cell, answer in zip(self._query_cells.values(), self._answers_in(cells), strict=True):
            if cells[cell] != answer:
                self.put(cell, answer)

    def as_fight(self) -> Fight:
        cells, people = self.cells, self.people
        return Fight(
            **{name: cells[cell].value for name, cell in SCENE.items()},
            combatants=tuple(
                people[who].named[cells[people[who].base + STATE]] for who in cells[ROSTER]
            ),
            slots={who: cells[people[who].base + SLOT].value for who in self.slotted},
            order=self.order,
            queue=tuple(self.queue),
        )

    def absorb(self, fight: Fight) -> None:
        """Become this fight."""
        cells, people, states = self.cells, self.people, {}
        for one in fight.combatants:
            person = people.get(one.id) or self.person(one.id, one.label)
            state = cells[person.base + STATE]
            is_same = person.named.get(state) is one
            states[person.who] = state if is_same else self._state_of(one, person.label)
        for who, person in people.items():
            cells[person.base + STATE] = states.get(who, self.absent)
            slot = fight.slots.get(who)
            if cells[person.base + SLOT].value is not slot:
                cells[person.base + SLOT] = self.intern(slot)
        self.put(ROSTER, tuple(states))
        for name, cell in SCENE.items():
            if cells[cell] is _UNSET or cells[cell].value is not getattr(fight, name):
                self.put(cell, self.intern(getattr(fight, name)))
        self._take_order_of(fight)
        self.answer_again()

    def line_up(self, shares: dict[str, Share]) -> None:
        cells, people, new_slots = self.cells, self.people, self._new_slots
        for who in filterfalse(shares.__contains__, self.slotted):
            cells[people[who].base + SLOT] = self.no_slot
        for who, share in shares.items():
            cells[people[who].base + SLOT] = new_slots[share]
        self.queue[:] = self.order = self.slotted = tuple(shares)

    def _enter_phase(self) -> None:
        self.phase = self._phase_at[self.cells[TURN], self.cells[LAST_RESULT]]

    def _take_order_of(self, fight: Fight) -> None:
        self.order, self.queue[:], self.slotted = fight.order, fight.queue, fight.slots

    def _answers_in(self, cells: list[Any]) -> list[Any]:
        states, replies = self._readers[cells[ROSTER]]
        return self._queries.answers(cells[ROSTER], *map(getitem, replies(cells), states(cells)))

    def _readers_of(self, roster: tuple[str, ...]) -> tuple[Reader, Reader]:
        bases = [self.people[who].base for who in roster]
        return _reader([base + STATE for base in bases]), _reader([b + REPLIES for b in bases])


def _reader(wanted: list[int]) -> Reader:
    if len(wanted) > 1:
        return itemgetter(*wanted)
    return lambda cells: tuple(cells[cell] for cell in wanted)
