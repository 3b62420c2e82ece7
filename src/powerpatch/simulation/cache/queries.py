"""Questions to everyone, whose answers are kept up so that a step can read each in one go."""

from collections.abc import Callable, Hashable
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain, compress
from typing import Any, NamedTuple

from powerpatch.rules.combat.state.combatant import Combatant

_MOST_LINE_UPS = 4096
_FAILED = object()

Answer = tuple[Any, ...] | None  # none if the question fails for someone


class QueryKind(IntEnum):
    """What is made of everyone's replies."""

    THOSE = auto()  # the ids of those who say yes, as `Fight.those` gives
    DISTINCT = auto()  # all that they name, as `Fight.distinct` gives
    COLUMN = auto()  # the replies themselves


class RosterQuery(NamedTuple):
    ask: Callable[..., Any]
    given: tuple[Hashable, ...] = ()
    kind: QueryKind = QueryKind.THOSE

    def reply_of(self, combatant: Combatant) -> object:
        try:
            reply = self.ask(combatant, *self.given)
            if self.kind is QueryKind.DISTINCT:
                return tuple(reply)
            return bool(reply) if self.kind is QueryKind.THOSE else reply
        except Exception:  # the rule might never have asked it of someone in this state
            return _FAILED


class RosterQueries:
    """Each distinct set of replies to all of them has a number."""

    def __init__(self) -> None:
        self.asked: list[RosterQuery] = []
        self._numbers: dict[tuple[object, ...], int] = {}
        self._replies: list[tuple[Any, ...]] = []
        self.answers = lru_cache(_MOST_LINE_UPS)(self._answers)

    def number_for(self, combatant: Combatant) -> int:
        replies = tuple([query.reply_of(combatant) for query in self.asked])
        if replies not in self._numbers:
            self._numbers[replies] = len(self._replies)
            self._replies.append(replies)
        return self._numbers[replies]

    def _answers(self, roster: tuple[str, ...], *numbers: int) -> list[Answer]:
        rows = [self._replies[number] for number in numbers]
        columns = zip(*rows, strict=True) if rows else [()] * len(self.asked)
        return [_answer(query, roster, c) for query, c in zip(self.asked, columns, strict=True)]


def _answer(query: RosterQuery, roster: tuple[str, ...], replies: tuple[Any, ...]) -> Answer:
    if _FAILED in replies:
        return None
    if query.kind is QueryKind.COLUMN:
        return replies
    if query.kind is QueryKind.DISTINCT:
        return tuple(dict.fromkeys(chain.from_iterable(replies)))
    return tuple(compress(roster, replies))
