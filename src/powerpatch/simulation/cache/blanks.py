"""A number whose size is withheld from a rule, so that one path serves every size.

Most rules only carry a count or a clock along, add to it, or ask whether it has run out. Any other
use raises, and the rule's tree is learned again with more of that number told.
"""

from dataclasses import dataclass
from math import inf
from typing import NoReturn

from powerpatch.simulation.cache.interning import Placeholder

# The fields that would multiply the states most. Any other choice would give the same results.
# A rule that needs more than so many of a field's values told is told them all.
WITHHELD = {"dazes": 4, "turns_left": 4, "actions": 4, "lost": 4, "e_points": 0}

Role = int | str  # a place among a step's people, from 1; or the id of anyone else
TIMER = -1  # in place of a role, for a length of time that has just been rolled
Told = tuple[tuple[str, float], ...]  # by field, the value from which a number is withheld


class TooVague(BaseException):
    """A rule must be told a number whenever that is below `least`. No rule catches this."""

    def __init__(self, blank: "Blank", least: float = inf) -> None:
        self.role, self.name = blank.role, blank.name
        least = max(least, 1)
        self.least = least if least <= WITHHELD.get(blank.name, 0) else inf


@dataclass(frozen=True, eq=False, repr=False)
class Blank(Placeholder):
    role: Role  # whose it is
    name: str
    place: int | None  # among the numbers of a state; none for a slot's
    least: float = 0  # that it began at
    added: int = 0

    def __add__(self, more: int) -> "Blank":
        if type(more) not in (int, bool):
            self._refuse()
        return (
            Blank(self.role, self.name, self.place, self.least, self.added + more) if more else self
        )

    def __sub__(self, fewer: int) -> "Blank":
        return self + -fewer

    def __gt__(self, other: int) -> bool:
        if type(other) not in (int, bool):
            self._refuse()
        if self.least + self.added > other:
            return True
        raise TooVague(self, other - self.added + 1)

    def __ge__(self, other: int) -> bool:
        return self > other - 1

    def __le__(self, other: int) -> bool:
        return not self > other

    def __lt__(self, other: int) -> bool:
        return not self >= other

    def __bool__(self) -> bool:
        return self > 0

    def _refuse(self, *anything: object) -> NoReturn:
        raise TooVague(self)

    __class__ = property(_refuse)  # for `isinstance`


for _use in (
    *("eq", "ne", "hash", "index", "int", "float", "repr", "format", "getattr"),
    *("neg", "abs", "radd", "rsub", "mul", "rmul", "truediv", "floordiv", "mod"),
):
    setattr(Blank, f"__{_use}__", Blank._refuse)
