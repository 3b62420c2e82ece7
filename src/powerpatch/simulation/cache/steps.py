"""Running a rule from memory, and learning it where it is not yet known."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from operator import call
from typing import Any, TypeVar

from powerpatch.base.values import OnDemand
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.turns.stepper import Stepper
from powerpatch.simulation.cache.blanks import TIMER, TooVague
from powerpatch.simulation.cache.cells import ROSTER, SCENE, SLOT, USES, FightCells
from powerpatch.simulation.cache.interning import Interned
from powerpatch.simulation.cache.names import LISTENER
from powerpatch.simulation.cache.queries import RosterQuery
from powerpatch.simulation.cache.recording import Facets, Recording
from powerpatch.simulation.cache.tape import Tape, TapedTable, Unrecordable
from powerpatch.simulation.cache.trees import (
    UNCACHED,
    UNKNOWN,
    BoundStep,
    Changes,
    Node,
    Tree,
    leaf,
    walker,
)
from powerpatch.simulation.drawing import DrawingTable
from powerpatch.simulation.uses import uses_in

A = TypeVar("A")
Rule = Callable[..., tuple[Fight, Any]]

MOST_NODES = 450_000  # with their states, about 250 MB
_NODES_IN_A_STEP = _NODES_IN_A_VALUE = 4  # by the memory that they take


class CachedStepper(Stepper):
    """What it has remembered never changes a result: a path makes the same draws either way."""

    # These take the place of the stepper's methods, and are quicker to find in slots.
    __slots__ = ("ask", "do", "line_up", "pass_on", "queue", "run")
    ask: Callable[..., Any]
    do: Callable[..., bool]
    run: Callable[..., Any]
    line_up: Callable[..., None]
    pass_on: Callable[..., Any]
    queue: list[str]

    def __init__(self, random: Callable[[], float]) -> None:
        self.table: DrawingTable = DrawingTable(random)
        self.cells = cells = FightCells(self._forget_all_that_assumed)
        self.uncached = Counter[object]()  # runs, by rule
        self._random, self._facets, self.queue = random, Facets(cells), cells.queue
        self._size, self._leaf = 0, cache(_leaf)  # most paths end as some other does
        self._rolls = OnDemand[Any, Any](lambda key: cells.cell_of(RosterQuery(*key)))
        self.do, self.run = self._walker(_doing), self._walker(call)
        self.ask = self._walker(_asking)
        self.line_up, self.pass_on = cells.line_up, partial(cells.queue.pop, 0)

    @property
    def is_full(self) -> bool:
        values = len(self.cells.interned) + len(self.cells.states)
        return self._size + _NODES_IN_A_VALUE * values > MOST_NODES

    @property
    def fight(self) -> Fight:
        return self.cells.as_fight()

    @fight.setter
    def fight(self, fight: Fight) -> None:
        self.cells.absorb(fight)

    def ask_of_each(self, question: Callable[[Fight, str], A]) -> dict[str, A]:
        ask = self.ask
        return {who: ask(question, who) for who in self.cells.cells[ROSTER]}

    def those(self, qualifies: Callable[..., object], *given: Hashable) -> Sequence[str]:
        found: Sequence[str] | None = self.cells.cells[self._rolls[qualifies, given]]
        return super().those(qualifies, *given) if found is None else found

    @property
    def order(self) -> tuple[str, ...]:
        return self.cells.order

    def forget_rules(self, is_unwanted: Callable[[object], bool]) -> None:
        for phase in self.cells.phases.values():
            for known in (phase.trees, phase.steps):
                for key in [key for key in known if is_unwanted(key[0])]:
                    del known[key]

    def open(self, fight: Fight) -> None:
        """Make this the fight that each `restart` goes back to."""
        if self.cells.open(fight):  # its labels may be new, though no cell shows it
            for tree in self._trees():
                tree.last = None

    def _walker(self, manner: Rule) -> Callable[..., Any]:
        """`manner` is given a rule and its arguments, and gives a fight and an answer."""

        def bind(rule: Any, *named: str) -> BoundStep:
            own, trees = [*map(self.cells.person, named)], self.cells.phase.trees
            people = tuple(person.who for person in own)
            if (key := (rule, *map(people.index, people))) not in trees:
                trees[key] = Tree(partial(manner, rule))
            self._size += _NODES_IN_A_STEP
            roles = {who: role for role, who in enumerate(people, 1)}
            return BoundStep(trees[key], people, (0, *(person.base for person in own)), roles)

        return walker(self.cells, bind, self._random, self._learn)

    def _trees(self) -> Iterator[Tree]:
        return (tree for phase in self.cells.phases.values() for tree in phase.trees.values())

    def _learn(self, step: BoundStep, reached: Node, withholds: bool = True) -> Node:
        """The leaf that holds whatever is still to be done."""
        tree, people = step.tree, step.people
        if reached.role == UNCACHED:
            return self._run_uncached(tree.rule, people, reached.drawn)
        tape = Tape(self.cells, people, tree.told)
        table = TapedTable(self._random, reached.drawn, tape.marks, withholds)
        recording, leaf_for = Recording(tape, self._facets), None
        listening = LISTENER.set(tape)
        try:
            leaf_for = self._record(tree.rule, recording, table)
        except TooVague as vague:
            if vague.role == TIMER or tree.must_be_told(vague):
                again = Node(UNKNOWN, tuple(table.drawn))
                return self._learn(step, again, vague.role != TIMER and withholds)
        except (Unrecordable, Exception):  # a fault of the rule's own will be raised again below
            pass
        finally:
            LISTENER.reset(listening)
            recording.close()
        tree.constants |= tape.constants
        if not self.is_full:
            for marks, timer in table.paths():
                self._size += tree.graft(marks, leaf_for and leaf_for(timer))
        if leaf_for:
            return leaf_for(table.withheld)
        return self._run_uncached(tree.rule, people, table.drawn)

    def _record(self, rule: Rule, recording: Recording, table: TapedTable) -> Callable[[int], Node]:
        """The leaf, for each length of a withheld timer."""
        tape, cells = recording.tape, self.cells
        fight, answer = rule(recording.fight(), table, *(one.watched_id for one in tape.own))
        combatants, slots, scene = recording.changes_in(fight)
        values = {SCENE[name]: cells.intern(value) for name, value in scene.items()}
        patches = {who: cells.intern(patch) for who, patch in slots.items()}
        kept = cells.intern(answer)
        for value in (kept, *values.values()):
            if value.placeholders:
                raise TooVague(value.placeholders[0])
            tape.make(value)
        for patch in patches.values():
            tape.make(patch)
        writes = [recording.write_of(*change) for change in combatants.items()]
        others = (
            tuple(
                [(*tape.address(who, SLOT), self._facets.patched[p]) for who, p in patches.items()]
            ),
            tuple(values.items()),
            tuple([(*tape.address(who, USES), power) for who, power in uses_in(table.events)]),
        )
        looked_at = tape.long_look()

        def leaf_for(timer: int) -> Node:
            states = tuple([(role, offset, change(timer)) for role, offset, change in writes])
            return self._leaf(kept, looked_at, states, *others)

        return leaf_for

    def _run_uncached(self, rule: Rule, people: tuple[str, ...], drawn: Sequence[int]) -> Node:
        self.uncached[rule] += 1
        table, before = TapedTable(self._random, drawn, []), self.fight
        fight, answer = rule(before, table, *people)
        if fight is not before:
            self.fight = fight
        for who, power in uses_in(table.events):
            self.cells.person(who).uses.append(power)
        return leaf(answer)

    def _forget_all_that_assumed(self, cell: int) -> None:
        for tree in self._trees():
            if cell in tree.constants:
                tree.forget()


def _leaf(answer: Interned, looked_at: frozenset[int], *writes: tuple[Any, ...]) -> Node:
    return leaf(answer.value, Changes(*writes) if any(writes) else None, looked_at)


def _doing(
    rule: Callable[..., Fight], fight: Fight, table: Table, *people: str
) -> tuple[Fight, bool]:
    after = rule(fight, table, *people)
    return after, after is not fight


def _asking(
    question: Callable[..., A], fight: Fight, table: Table, *people: str
) -> tuple[Fight, A]:
    return fight, question(fight, *people)
