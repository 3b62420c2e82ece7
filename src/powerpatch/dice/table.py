"""The one way in which a rule gets dice and decisions, and reports what happened."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from powerpatch.dice.contest import Contest, Roll, Verdict
from powerpatch.dice.events import Event


def time_from(pips: int, plus: int, unit: int) -> int:
    return max(pips + plus, 0) * unit


class Table(ABC):
    """Rules are deterministic: given the same answers, they ask the same questions."""

    @abstractmethod
    def contest(self, contest: Contest) -> Verdict:
        """Settle a contest, its repeated ties and its E-point rerolls."""

    @abstractmethod
    def totals(self, rolls: Sequence[Roll]) -> list[tuple[int, bool]]:
        """Roll ratings side by side: each one's total, and whether an E-point rerolled it."""

    @abstractmethod
    def throw(self, who: str, purpose: str, number: int = 1, sides: int = 6) -> int:
        """The sum of plain dice, thrown by `who`."""

    def timer(self, who: str, purpose: str, number: int = 1, plus: int = 0, unit: int = 1) -> int:
        """A length of time in turns: so many D6 and `plus`, each point worth `unit` turns."""
        return time_from(self.throw(who, purpose, number), plus, unit)

    @abstractmethod
    def pick(self, options: int) -> int:
        """A fair choice below `options` that nobody rolls by hand: a roll-off, a random victim."""

    @abstractmethod
    def note(self, event: Event) -> None:
        """Report what happened."""

    @contextmanager
    def casting(self, roles: Mapping[str, str]) -> Iterator[None]:
        """Say who plays each role while a nameless rule runs."""
        yield
