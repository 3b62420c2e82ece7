"""A rule's tree: each fork reads a cell or draws dice, and each leaf is what comes of that."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from powerpatch.simulation.cache.blanks import Role, Told, TooVague
from powerpatch.simulation.cache.cells import FightCells, Reader
from powerpatch.simulation.cache.interning import Interned
from powerpatch.simulation.cache.tape import CHANCE, Facet, Mark

# In place of a role, for a node that is no fork.
UNKNOWN, UNCACHED, LEAF = -3, -4, -5

Write = tuple[int, int, Any]  # role, offset, and what to do there


@dataclass(frozen=True, slots=True)
class Changes:
    states: tuple[Write, ...]  # these and the slots, each with what it makes of any old one
    slots: tuple[Write, ...]
    scene: tuple[tuple[int, Interned], ...]
    uses: tuple[Write, ...]  # of a power, which joins the list in that cell


class Node:
    """One class for forks and leaves alike, which keeps the walk quick."""

    __slots__ = ("answer", "changes", "drawn", "facet", "next", "offset", "read", "role")

    offset: Any
    next: dict[Any, "Node"]
    changes: Changes | None
    answer: Any
    read: Reader | None  # of a leaf that only looks at the scene: the cells on the way to it

    def __init__(self, role: int, drawn: tuple[int, ...] = (), facet: Facet | None = None) -> None:
        self.role, self.facet = role, facet
        self.drawn = drawn  # on the way here


def leaf(answer: object, changes: Changes | None = None, looked_at: Collection[int] = ()) -> Node:
    node = Node(LEAF)
    node.answer, node.changes = answer, changes
    node.read = itemgetter(*looked_at) if looked_at else None
    return node


# What a tree last answered, which holds for as long as these cells read the same.
_Look = tuple[Reader, tuple[Any, ...], Any]


class Tree:
    def __init__(self, rule: Callable[..., Any]) -> None:
        self.rule = rule  # given the fight, the table and its people; gives a fight and an answer
        self.told = defaultdict[Role, Told](tuple)  # of the numbers that would be withheld
        self.forget()

    def forget(self) -> None:
        self.root = Node(UNKNOWN)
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
        top = branches = {None: self.root}
        branch, drawn, added = None, tuple[int, ...](), 0
        for role, offset, facet, value in marks:
            node = branches.get(branch)
            if not node or node.role == UNKNOWN:
                node = branches[branch] = Node(role, drawn, facet)
                node.offset, node.next = offset, {}
            elif node.role != role or node.offset != offset or node.facet is not facet:
                end = None
                break
            branches, branch = node.next, value
            drawn += (value,) if role == CHANCE else ()
            added += value not in branches
        is_free = branch not in branches or branches[branch].role in (UNKNOWN, LEAF)
        branches[branch] = end if end and is_free else Node(UNCACHED, drawn)
        self.root = top[None]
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
    bind: Callable[..., BoundStep],
    random: Callable[[], float],
    learn: Callable[[BoundStep, Node], Node],
) -> Callable[..., Any]:
    """A function of a rule and its people. It is all inline, since most of the time goes here.

    `bind` makes their step when it is new, and `learn` gives the leaf for a path that is.
    """
    cells, queue = fight.cells, fight.queue

    def walk(*rule_and_people: Any) -> Any:  # noqa: C901
        try:
            step: BoundStep = fight.phase.steps[rule_and_people]
        except KeyError:
            step = fight.phase.steps[rule_and_people] = bind(*rule_and_people)
        tree, bases = step.tree, step.bases
        if (last := tree.last) and last[0](cells) == last[1]:
            return last[2]
        node = tree.root
        try:
            while True:
                if (facet := node.facet) is not None:
                    node = node.next[facet[cells[bases[node.role] + node.offset]]]
                elif (role := node.role) <= UNKNOWN:
                    break
                elif role >= 0:
                    node = node.next[cells[bases[role] + node.offset]]
                elif role == CHANCE:
                    node = node.next[place := bisect(node.offset, random())]
                else:
                    node = node.next[step.roles.get(queue[0], queue[0]) if queue else ""]
        except KeyError:
            drawn = (*node.drawn, place) if node.role == CHANCE else node.drawn
            node = Node(role := UNKNOWN, drawn)
        if role != LEAF:
            node = learn(step, node)
        if (changes := node.changes) is None:
            if node.read:
                tree.last = node.read, node.read(cells), node.answer
            return node.answer
        for role, offset, patch in changes.slots:
            cell = bases[role] + offset
            cells[cell] = patch[cells[cell]]
        if changes.states:
            is_stale = False
            for role, offset, change in changes.states:
                cell = bases[role] + offset
                old, replies = cells[cell], cells[cell + 1]
                new = cells[cell] = change[old]
                if replies[old] != replies[new]:
                    is_stale = True
            if is_stale:
                fight.answer_again()
        if changes.scene:
            for cell, value in changes.scene:
                fight.put(cell, value)
        if changes.uses:
            for role, offset, power in changes.uses:
                cells[bases[role] + offset].append(power)
        return node.answer

    return walk
