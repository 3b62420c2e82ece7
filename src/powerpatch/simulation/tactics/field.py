"""A fight as tactics meet it: a real one, or the cache, which answers from memory."""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol, TypeVar

from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.simulation.tactics.orders import FighterOrder

A = TypeVar("A")


class Battlefield(Protocol):
    def ask(self, question: Callable[..., A], *people: str) -> A:
        """The answer of `question(fight, *people)`."""

    def each(self, look: Callable[[Combatant], A]) -> tuple[tuple[str, ...], tuple[A, ...]]:
        """Everyone's id, and what `look` makes of each."""

    def those(self, qualifies: Callable[..., object], *given: Hashable) -> Sequence[str]:
        """The ids of `fight.those`."""

    def attempt(self, order: FighterOrder, *people: str) -> bool:
        """False if it cannot be done, and then nothing has changed."""

    def pick(self, options: int) -> int: ...
