"""A rule's tree: each fork reads a cell or draws dice, and each leaf is what comes of that."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from powerpatch.simulation.cache.blanks import Role, Told, TooVague
from powerpatch.simulation.cache.cells import FightCells, Reader
from powerpatch.simulation.cache.interning import Interned
from powerpatch.simulation.cache.tape import ACTING, CHANCE, Facet, Mark

# In place of a role, for a node that is no fork.
UNKNOWN, UNCACHED, LEAF = -3, -4, -5
_SHORT = 3  # reads, which are as quick to make again as to check

Write = tuple[int, int, Any]  # role, offset, and what to do there


class Changes(NamedTuple):
    states: tuple[Write, ...]  # these and the slots, each with what it makes of any old one
    slots: tuple[Write, ...]
    scene: tuple[tuple[int, Interned], ...]
    uses: tuple[Write, ...]  # of a power, by whoever's id is in that cell


class Node:
    """One class for forks and leaves alike, which keeps the walk quick."""

    __slots__ = ("answer", "changes", "drawn", "facet", "next", "offset", "read", "role")

    offset: Any
    facet: Facet | None
    next: dict[Any, "Node"]
    changes: Changes | None
    answer: Any
    read: Reader | None  # of a leaf that only looks at the scene: the cells on the way to it

    def __init__(self, drawn: tuple[int, ...] = ()) -> None:
        self.role = UNKNOWN
        self.drawn = drawn  # on the way here


def leaf(changes: Changes | None, answer: object) -> Node:
    node = Node()
    node.role, node.changes, node.answer, node.read = LEAF, changes, answer, None
    return node


# What a tree last answered, which holds for as long as these cells read the same.
_Look = tuple[Reader, tuple[Any, ...], Any]


class Tree:
    def __init__(self, rule: Callable[..., Any]) -> None:
        self.rule = rule  # given the fight, the table and its people; gives a fight and an answer
        self.told = defaultdict[Role, Told](tuple)  # of the numbers that would be withheld
        self.forget()

    def forget(self) -> None:
        self.root = Node()
        self.constants: set[int] = set()  # the cells that it takes for granted
        self.last: _Look | None = None

    def must_be_told(self, vague: TooVague) -> bool:
        """Whether that is news. If so, it starts again with more of that number told."""
        told = dict(self.told[vague.role])
        if vague.least <= told.get(vague.name, 0):
            return False
        self.told[vague.role] = tuple(sorted((told | {vague.name: vague.least}).items()))
        self.forget()
        return True

    def graft(self, marks: Sequence[Mark], end: Node | None) -> int:
        """How many nodes this path adds. With no leaf, or where the rule wavers, it is uncached."""
        node, added = self.root, 0
        for role, offset, facet, value in marks:
            if node.role == UNKNOWN:
                node.role, node.offset, node.facet, node.next = role, offset, facet, {}
            elif node.role != role or node.offset != offset or node.facet is not facet:
                end = None
                break
            if value not in node.next:
                node.next[value] = Node((*node.drawn, value) if role == CHANCE else node.drawn)
                added += 1
            node = node.next[value]
        if end and node.role in (UNKNOWN, LEAF):
            node.role, node.changes, node.answer = LEAF, end.changes, end.answer
            is_a_long_look = len(marks) > _SHORT and not any(mark[0] for mark in marks)
            node.read = itemgetter(*{mark[1] for mark in marks}) if is_a_long_look else None
        else:
            node.role = UNCACHED
        return added


@dataclass(frozen=True, slots=True)
class BoundStep:
    """A tree, and the people whom it is walked for."""

    tree: Tree
    people: tuple[str, ...]
    bases: tuple[int, ...]  # of their cells, by role
    roles: dict[str, int]


def walker(  # noqa: C901
    fight: FightCells,
    steps: Mapping[tuple[Any, ...], BoundStep],
    random: Callable[[], float],
    learn: Callable[[BoundStep, Node], Node],
) -> Callable[..., Any]:
    """A function of a rule and its people. It is all inline, since most of the time goes here.

    `learn` gives the leaf for a path that is not known.
    """
    cells, queue = fight.cells, fight.queue

    def walk(*rule_and_people: Any) -> Any:  # noqa: C901
        step = steps[rule_and_people]
        tree, bases = step.tree, step.bases
        if (last := tree.last) and last[0](cells) == last[1]:
            return last[2]
        node = tree.root
        while (role := node.role) != LEAF:
            if role >= 0:
                value = cells[bases[role] + node.offset]
                if node.facet is not None:
                    value = node.facet[value]
            elif role == CHANCE:
                value = bisect(node.offset, random())
            elif role == ACTING:
                value = step.roles.get(queue[0], queue[0]) if queue else ""
            else:
                node = learn(step, node)
                break
            try:
                node = node.next[value]
            except KeyError:
                node = Node((*node.drawn, value) if role == CHANCE else node.drawn)
        if node.changes is None:
            if node.read:
                tree.last = node.read, node.read(cells), node.answer
            return node.answer
        states, slots, scene, uses = node.changes
        for role, offset, patch in slots:
            cell = bases[role] + offset
            cells[cell] = patch[cells[cell]]
        if states:
            is_stale = False
            for role, offset, change in states:
                cell = bases[role] + offset
                old, replies = cells[cell], cells[cell + 1]
                new = cells[cell] = change[old]
                if replies[old] != replies[new]:
                    is_stale = True
            if is_stale:
                fight.answer_again()
        for cell, value in scene:
            fight.put(cell, value)
        for role, offset, power in uses:
            fight.people[cells[bases[role] + offset][0]].uses.append(power)
        return node.answer

    return walk
