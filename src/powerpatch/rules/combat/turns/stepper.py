"""A fight that is being moved on, one rule at a time."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.fight import Fight, Slot

A = TypeVar("A")
Share = tuple[int, int]  # of a new turn: a total for initiative, and a number of actions


class Stepper:
    """What `loop.py` is written against. The lab has one that remembers what each rule did.

    `people` are ids, which the rule is given last.
    """

    def __init__(self, fight: Fight, table: Table) -> None:
        self.fight, self.table = fight, table

    def do(self, rule: Callable[..., Fight], *people: str) -> bool:
        """Go on to `rule(fight, table, *people)`, and say whether that changed anything."""
        before, self.fight = self.fight, rule(self.fight, self.table, *people)
        return self.fight is not before

    def run(self, rule: Callable[..., tuple[Fight, A]], *people: str) -> A:
        """As `do`, for a rule that gives an answer with its fight."""
        self.fight, answer = rule(self.fight, self.table, *people)
        return answer

    def ask(self, question: Callable[..., A], *people: str) -> A:
        return question(self.fight, *people)

    def ask_of_each(self, question: Callable[[Fight, str], A]) -> dict[str, A]:
        return {one.id: question(self.fight, one.id) for one in self.fight.combatants}

    def those(self, qualifies: Callable[..., object], *given: Hashable) -> Sequence[str]:
        return [combatant.id for combatant in self.fight.those(qualifies, *given)]

    @property
    def order(self) -> tuple[str, ...]:
        return self.fight.order

    @property
    def queue(self) -> Sequence[str]:
        return self.fight.queue

    def pass_on(self) -> None:
        self.fight = self.fight.with_fields(queue=self.fight.queue[1:])

    def line_up(self, shares: dict[str, Share]) -> None:
        """Everyone is to act, in the order of these."""
        slots = {who: Slot(*share) for who, share in shares.items()}
        self.fight = self.fight.with_fields(order=tuple(slots), queue=tuple(slots), slots=slots)
