"""The exact chances of any action, found by listening to its rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from powerpatch.dice.contest import Contest, Roll, Verdict
from powerpatch.dice.events import Event
from powerpatch.dice.exact import explore
from powerpatch.dice.table import Table

_MOST_PATHS = 2000
_DURATIONS = {"turns out", "minutes out", "time to live", "duration"}


class _TooManyPaths(Exception):
    pass


def event_chances(rule: Callable[[Table], object]) -> dict[tuple[Event, ...], Fraction] | None:
    """The chance of each run of events, or `None` if there are too many to work out at once.

    No E-point rerolls are taken, and every duration comes up as its shortest.
    """
    paths: Iterator[int] = count()

    def listen(table: Table) -> tuple[Event, ...]:
        if next(paths) > _MOST_PATHS:
            raise _TooManyPaths
        listener = _Listener(table)
        rule(listener)
        return tuple(listener.heard)

    try:
        return explore(listen)
    except _TooManyPaths:
        return None


class _Listener(Table):
    def __init__(self, table: Table) -> None:
        self.heard: list[Event] = []
        self._table = table

    def contest(self, contest: Contest) -> Verdict:
        actor, opponent = (replace(r, points=0) for r in (contest.actor, contest.opponent))
        return self._table.contest(replace(contest, actor=actor, opponent=opponent))

    def totals(self, rolls: Sequence[Roll]) -> list[tuple[int, bool]]:
        return self._table.totals(rolls)

    def throw(self, who: str, purpose: str, number: int = 1, sides: int = 6) -> int:
        return number if purpose in _DURATIONS else self._table.throw(who, purpose, number, sides)

    def pick(self, options: int) -> int:
        return self._table.pick(options)

    def note(self, event: Event) -> None:
        self.heard.append(event)
