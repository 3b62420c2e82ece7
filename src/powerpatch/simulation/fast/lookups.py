"""Plain Python functions and distributions, made to work on whole arrays of small integers."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from powerpatch.simulation.tally import Ints

T = TypeVar("T")

NOTHING = -1  # an answer that means "none" or "no change"
_UNASKED = -2


class Axis(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, code: int, /) -> Any: ...


class Codes(Generic[T]):
    """Numbers values from 0 as they are met. The first one met stands for all with its key."""

    def __init__(self) -> None:
        self._values: list[T] = []
        self._codes: dict[Hashable, int] = {}

    def code(self, value: T, key: Hashable = None) -> int:
        code = self._codes.setdefault(value if key is None else key, len(self._values))
        if code == len(self._values):
            self._values.append(value)
        return code

    def __getitem__(self, code: int) -> T:
        return self._values[code]

    def __iter__(self) -> Iterator[T]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Lookup:
    """A function of one or two coded values, called once for each that is ever asked about."""

    def __init__(self, function: Callable[..., int], *axes: Axis) -> None:
        self._function = function
        self._axes = axes
        self._answers = np.full((0,) * len(axes), _UNASKED, np.int32)

    def __call__(self, rows: Ints, columns: Ints | None = None) -> Ints:
        self._make_room()
        places = rows if columns is None else rows * self._answers.shape[1] + columns
        answers = self._answers.take(places)
        if answers.size and answers.min() == _UNASKED:
            for place in set(places[answers == _UNASKED].tolist()):
                codes = (place,) if columns is None else divmod(place, self._answers.shape[1])
                values = (axis[code] for axis, code in zip(self._axes, codes, strict=True))
                self._answers[codes] = self._function(*values)
            answers = self._answers.take(places)
        return answers.astype(np.intp)

    def _make_room(self) -> None:
        for number, axis in enumerate(self._axes):
            if len(axis) > self._answers.shape[number]:
                shape = list(self._answers.shape)
                shape[number] = len(axis) * 3 // 2
                larger = np.full(shape, _UNASKED, np.int32)
                larger[tuple(map(slice, self._answers.shape))] = self._answers
                self._answers = larger


class Lotteries:
    """Distributions over integers, each drawn from in constant time by Walker's alias method."""

    def __init__(self) -> None:
        self._known: dict[Hashable, int] = {}
        self._starts = np.zeros(1, np.intp)
        self._widths = np.zeros(1)
        self._cuts = np.zeros(1)
        self._prizes = np.zeros(2, np.intp)  # two for each cut: below it, and from it up
        self._used = 0

    def add(self, weights: Mapping[int, float]) -> int:
        key = tuple(weights.items())
        if key not in self._known:
            number = self._known[key] = len(self._known)
            cuts, prizes = _alias_table(weights)
            self._starts = _written(self._starts, number, [self._used])
            self._widths = _written(self._widths, number, [len(cuts)])
            self._cuts = _written(self._cuts, self._used, cuts)
            self._prizes = _written(self._prizes, 2 * self._used, prizes)
            self._used += len(cuts)
        return self._known[key]

    def draw(self, lotteries: Ints, random: np.random.Generator) -> Ints:
        spot = random.random(lotteries.shape)
        spot *= self._widths.take(lotteries)
        column = spot.astype(np.intp)
        spot -= column
        column += self._starts.take(lotteries)
        above = spot >= self._cuts.take(column)
        column *= 2
        column += above
        return self._prizes.take(column)


def _alias_table(weights: Mapping[int, float]) -> tuple[list[float], list[int]]:
    """Columns of equal chance, each shared by at most two prizes."""
    values, scale = list(weights), len(weights) / sum(weights.values())
    cuts = [weight * scale for weight in weights.values()]
    aliases = list(values)
    short = [i for i, cut in enumerate(cuts) if cut < 1]
    tall = [i for i, cut in enumerate(cuts) if cut >= 1]
    while short and tall:
        filled, giver = short.pop(), tall.pop()
        aliases[filled] = values[giver]
        cuts[giver] -= 1 - cuts[filled]
        (short if cuts[giver] < 1 else tall).append(giver)
    return cuts, [prize for pair in zip(values, aliases, strict=True) for prize in pair]


def _written(array: NDArray[Any], start: int, values: list[Any]) -> NDArray[Any]:
    end = start + len(values)
    if end > len(array):
        array = np.resize(array, 2 * end)
    array[start:end] = values
    return array
