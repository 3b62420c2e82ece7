"""Everything that is wrong with a file, so that it can be mended in one sitting."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from powerpatch.base.errors import Refusal
from powerpatch.files.imported import Imported

T = TypeVar("T")
R = TypeVar("R")

_LINE = re.compile(r"Line ([0-9]+):")
MOST_PROBLEMS = 50  # past this many it is the wrong kind of file, and reading on only takes time


class Problems(Refusal):
    """A refusal with a line for each problem. `sound` holds the characters that have none."""

    def __init__(self, each: Iterable[str], sound: Iterable[Imported] = ()) -> None:
        self.each = tuple(dict.fromkeys(each))
        self.sound = tuple(sound)
        lines = list(self.each[:MOST_PROBLEMS])
        if len(self.each) > MOST_PROBLEMS:
            lines.append(f"These are only the first {MOST_PROBLEMS} problems.")
        super().__init__("\n".join(lines))

    @classmethod
    def of(cls, refusal: Refusal, place: str = "") -> "Problems":
        found = refusal if isinstance(refusal, Problems) else cls([str(refusal)])
        return cls((f"{place}: {each}" for each in found.each), found.sound) if place else found


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a file's name, a line's or a cell's in front of each problem."""
    try:
        yield
    except Refusal as refusal:
        raise Problems.of(refusal, place) from None


class Gathering:
    """Lets reading go on past a refusal."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.sound: list[Imported] = []

    @contextmanager
    def at(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add(refusal, place)

    def add(self, refusal: Refusal, place: str = "") -> None:
        found = Problems.of(refusal, place)
        self.problems += found.each
        self.sound += found.sound
        if len(self.problems) > MOST_PROBLEMS:
            self.refuse_any()

    def refuse_any(self) -> None:
        if self.problems:
            raise Problems(_in_reading_order(self.problems), self.sound) from None


def _in_reading_order(problems: list[str]) -> list[str]:
    lines = {problem: int(line[1]) for problem in problems if (line := _LINE.match(problem))}
    return sorted(lines, key=lines.__getitem__) if lines.keys() == set(problems) else problems


def read_each(read: Callable[[T], R], parts: Iterable[T]) -> list[R]:
    """What is made of every part, or a refusal with the problems of them all."""
    gathering, results = Gathering(), []
    for part in parts:
        try:
            result = read(part)
        except Refusal as refusal:
            gathering.add(refusal)
        else:
            results.append(result)
            if isinstance(result, Imported):
                gathering.sound.append(result)
    gathering.refuse_any()
    return results
