"""Running a rule from memory, and learning it where it is not yet known."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from operator import call
from typing import Any, TypeVar

from powerpatch.base.values import OnDemand
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.turns.stepper import Stepper
from powerpatch.simulation.cache.blanks import TIMER, TooVague
from powerpatch.simulation.cache.cells import IDENTITY, ROSTER, SCENE, SLOT, FightCells
from powerpatch.simulation.cache.names import LISTENER
from powerpatch.simulation.cache.queries import RosterQuery
from powerpatch.simulation.cache.recording import Facets, Recording
from powerpatch.simulation.cache.tape import Tape, TapedTable, Unrecordable
from powerpatch.simulation.cache.trees import (
    UNCACHED,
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
Steps = OnDemand[tuple[Any, ...], BoundStep]  # by rule and people

MOST_NODES = 450_000  # with their states, about 250 MB
_NODES_IN_A_STEP = _NODES_IN_A_VALUE = 4  # by the memory that they take


class CachedStepper(Stepper):
    """What it has remembered never changes a result: a path makes the same draws either way."""

    def __init__(self, random: Callable[[], float]) -> None:
        self.table: DrawingTable = DrawingTable(random)
        self.cells = cells = FightCells(self._forget_all_that_assumed)
        self.uncached = Counter[object]()  # runs, by rule
        self._random, self._facets, self._queue = random, Facets(cells), cells.queue
        self._trees: dict[tuple[Any, ...], Tree] = {}  # by rule, manner, and who is named twice
        self._steps: list[Steps] = []
        self._size = 0
        self._rolls = OnDemand[Any, Any](lambda key: cells.cell_of(RosterQuery(*key)))
        vars(self).update(do=self._walker(_doing), run=self._walker(call))
        vars(self).update(ask=self._walker(_asking), line_up=cells.line_up)
        vars(self).update(pass_on=partial(cells.queue.pop, 0))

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

    @property
    def acting(self) -> str:
        return self._queue[0] if self._queue else ""

    def forget_rules(self, is_unwanted: Callable[[object], bool]) -> None:
        tables: list[dict[Any, Any]] = [self._trees, *self._steps]
        for known in tables:
            for key in [key for key in known if is_unwanted(key[0])]:
                del known[key]

    def open(self, fight: Fight) -> None:
        """Make this the fight that each `restart` goes back to."""
        if self.cells.open(fight):  # its labels may be new, though no cell shows it
            for tree in self._trees.values():
                tree.last = None

    def _walker(self, manner: Rule) -> Callable[..., Any]:
        """`manner` is given a rule and its arguments, and gives a fight and an answer."""

        def step(rule_and_people: tuple[Any, ...]) -> BoundStep:
            rule, own = rule_and_people[0], [*map(self.cells.person, rule_and_people[1:])]
            people = tuple(person.who for person in own)
            if (key := (rule, manner, *map(people.index, people))) not in self._trees:
                self._trees[key] = Tree(partial(manner, rule))
            self._size += _NODES_IN_A_STEP
            roles = {who: role for role, who in enumerate(people, 1)}
            return BoundStep(self._trees[key], people, (0, *(person.base for person in own)), roles)

        self._steps.append(steps := Steps(step))
        return walker(self.cells, steps, self._random, self._learn)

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
                return self._learn(
                    step, Node(tuple(table.drawn)), vague.role != TIMER and withholds
                )
        except (Unrecordable, Exception):  # a fault of the rule's own will be raised again below
            pass
        finally:
            LISTENER.reset(listening)
            recording.close()
        if not self.is_full:
            tree.constants |= tape.constants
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
            tuple([(*tape.address(who, IDENTITY), power) for who, power in uses_in(table.events)]),
        )

        def leaf_for(timer: int) -> Node:
            states = tuple([(role, offset, change(timer)) for role, offset, change in writes])
            return leaf(Changes(states, *others) if states or any(others) else None, kept.value)

        return leaf_for

    def _run_uncached(self, rule: Rule, people: tuple[str, ...], drawn: Sequence[int]) -> Node:
        self.uncached[rule] += 1
        table, before = TapedTable(self._random, drawn, []), self.fight
        fight, answer = rule(before, table, *people)
        if fight is not before:
            self.fight = fight
        for who, power in uses_in(table.events):
            self.cells.person(who).uses.append(power)
        return leaf(None, answer)

    def _forget_all_that_assumed(self, cell: int) -> None:
        for tree in self._trees.values():
            if cell in tree.constants:
                tree.forget()


def _doing(
    rule: Callable[..., Fight], fight: Fight, table: Table, *people: str
) -> tuple[Fight, bool]:
    after = rule(fight, table, *people)
    return after, after is not fight


def _asking(
    question: Callable[..., A], fight: Fight, table: Table, *people: str
) -> tuple[Fight, A]:
    return fight, question(fight, *people)
