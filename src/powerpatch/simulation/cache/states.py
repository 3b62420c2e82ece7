"""A combatant's state, as a frame and the counts and clocks that fill it.

A clock's tick then makes no new combatant, and states that share a frame mostly share their paths.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import partial
from operator import is_
from typing import Any

from powerpatch.base.values import OnDemand, derived, evolve, fields_reader
from powerpatch.simulation.cache.blanks import TIMER, WITHHELD, Blank, Role, Told, TooVague
from powerpatch.simulation.cache.interning import Interned, InternTable, Placeholder


@dataclass(frozen=True)
class _Gap(Placeholder):
    name: str


_GAPS = {name: _Gap(name) for name in WITHHELD}


class State:
    def __init__(self, states: "States", frame: Interned, numbers: tuple[int, ...]) -> None:
        self._states, self.frame, self.numbers = states, frame, numbers

    @derived
    def value(self) -> Any:
        return self._states.filled(self.frame, self.numbers).value


Change = Mapping[State, State]
_Sources = tuple[tuple[int | None, int], ...]  # of each number: an old one's place, and what to add


class States:
    def __init__(self, interned: InternTable) -> None:
        self._interned, self.intern = interned, interned.intern
        self._states = OnDemand[Any, State](lambda key: State(self, *key))
        self._splits: dict[Interned, tuple[Any, list[Any]]] = {}
        self._outlines = OnDemand(self._outline)
        self._changes = OnDemand[Any, Change](lambda key: OnDemand(partial(self._after, *key)))
        # From a state to what a rule is shown of it.
        self.outlining = OnDemand[tuple[Role, Told], Mapping[State, Interned]](
            lambda key: OnDemand(partial(self._outline_of, *key))
        )

    def __len__(self) -> int:
        return len(self._states)

    def of(self, value: Any) -> State:
        frame, numbers = self._split(value)
        return self._states[self.intern(frame), tuple(numbers)]

    def change_to(self, value: Any, role: Role) -> tuple[Interned, Callable[[int], Change]]:
        """The frame of a value with blanks, and for each length of a timer, the change to it."""
        part, numbers = self._split(value)
        frame = self.intern(part)
        strays = [part for part in frame.placeholders if type(part) is Blank]
        blanks = (number for number in numbers if type(number) is Blank and number.role != TIMER)
        strays += [blank for blank in blanks if blank.role != role or blank.place is None]
        if strays:  # put in another kind of field, or taken from someone else or from a slot
            raise TooVague(strays[0])

        def source(number: Any, timer: int) -> tuple[int | None, int]:
            if type(number) is not Blank:
                return None, number
            return number.place, number.added + (timer if number.role == TIMER else 0)

        return frame, lambda timer: self._changes[frame, tuple([source(n, timer) for n in numbers])]

    def filled(self, frame: Interned, numbers: Sequence[Any]) -> Interned:
        return self.intern(self._fill(iter(numbers), "", frame.value))

    def _after(self, frame: Interned, sources: _Sources, old: State) -> State:
        new = [more if at is None else old.numbers[at] + more for at, more in sources]
        return self._states[frame, tuple(new)]

    def _outline_of(self, role: Role, told: Told, state: State) -> Interned:
        least, gaps = dict(told), state.frame.placeholders
        shown = [
            number if number < least.get(gap.name, 0) else None
            for gap, number in zip(gaps, state.numbers, strict=True)
        ]
        return self._outlines[role, told, state.frame, tuple(shown)]

    def _outline(self, key: tuple[Role, Told, Interned, tuple[int | None, ...]]) -> Interned:
        role, told, frame, shown = key
        numbers = [
            Blank(role, gap.name, place, dict(told).get(gap.name, 0)) if number is None else number
            for place, (gap, number) in enumerate(zip(frame.placeholders, shown, strict=True))
        ]
        return self.filled(frame, numbers)

    def _split(self, value: Any) -> tuple[Any, list[Any]]:
        """With gaps in place of its withheld numbers, and those in order."""
        known = self._interned.find(value)
        if known in self._splits:
            return self._splits[known]
        numbers = []

        def take(name: str, part: Any) -> Any:
            if not _has_parts[type(part)]:
                if name not in WITHHELD:
                    return part
                numbers.append(part)
                return _GAPS[name]
            frame, inner = self._split(part)
            numbers.extend(inner)
            return frame

        split = (_map_parts(value, take) if _has_parts[type(value)] else value), numbers
        if known:
            self._splits[known] = self.intern(split[0]).value if numbers else value, numbers
        return split

    def _fill(self, numbers: Iterator[Any], name: str, part: Any) -> Any:
        if type(part) is _Gap:
            return next(numbers)
        if _has_parts[type(part)] and self.intern(part).placeholders:
            return _map_parts(part, partial(self._fill, numbers))
        return part


_has_parts = OnDemand[type, bool](
    lambda shape: shape is tuple or (is_dataclass(shape) and not issubclass(shape, Placeholder))
)
_matters = OnDemand[type, bool](lambda shape: shape in (int, Blank, _Gap) or _has_parts[shape])


def _map_parts(value: Any, change: Callable[[str, Any], Any]) -> Any:
    """Each number or compound part, by its field's name. If none changes, the very same value."""
    if type(value) is tuple:
        parts = tuple([change("", part) if _matters[type(part)] else part for part in value])
        return value if all(map(is_, parts, value)) else parts
    names, read = fields_reader(type(value))
    changes = {
        name: new
        for name, part in zip(names, read(value), strict=True)
        if _matters[type(part)] and (new := change(name, part)) is not part
    }
    return evolve(value, **changes) if changes else value
