"""One object for each distinct value, so that comparing two is comparing their addresses."""

from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any

from powerpatch.base.values import OnDemand, fields_reader

_NOBODY = frozenset[str]()
_OUTLIVES = "A stand-in must not outlive the step that it was made for."


class Placeholder:
    """Stands for a part of a value that is to be filled in later."""


class Interned:
    __slots__ = ("mentions", "placeholders", "value")

    def __init__(self, value: Any, mentions: frozenset[str], placeholders: tuple[Any, ...]) -> None:
        self.value, self.placeholders = value, placeholders
        self.mentions = mentions  # the ids that are in it


class InternTable:
    def __init__(self, takes_placeholders: bool = False) -> None:
        self._takes_placeholders = takes_placeholders
        self.ids: set[str] = set()
        self._by_key: dict[tuple[Any, ...], Interned] = {}
        self._by_address: dict[int, Interned] = {}  # only of values that are kept alive here
        self._is_atom, self._parts = OnDemand(_is_atom), OnDemand(_parts_reader)

    def __len__(self) -> int:
        return len(self._by_key)

    def find(self, value: Any) -> Interned | None:
        """Quickly, if it has met this very object."""
        return self._by_address.get(id(value))

    def intern(self, value: Any) -> Interned:
        if found := self._by_address.get(id(value)):
            return found
        shape, is_atom, known = type(value), self._is_atom, self._by_address.get
        if is_atom[shape]:
            parts: tuple[Any, ...] = (value,)
            key = [value]
        else:
            parts = self._parts[shape](value)
            key = [p if is_atom[type(p)] else known(id(p)) or self.intern(p) for p in parts]
        whole = (shape, *key)
        return self._by_key.get(whole) or self._add(value, parts, whole)

    def _add(self, value: Any, parts: tuple[Any, ...], key: tuple[Any, ...]) -> Interned:
        is_placeholder = self._takes_placeholders and issubclass(type(value), Placeholder)
        if not (is_placeholder or type(value) is value.__class__):
            raise TypeError(_OUTLIVES)
        mentions = _NOBODY
        placeholders: tuple[Any, ...] = (value,) if is_placeholder else ()
        for part, inner in zip(parts, key[1:], strict=True):
            if type(inner) is Interned:
                self._by_address[id(part)] = inner
                mentions = mentions | inner.mentions if inner.mentions else mentions
                placeholders += inner.placeholders
            elif type(inner) is not inner.__class__:
                raise TypeError(_OUTLIVES)
            elif inner in self.ids:
                mentions |= {str.__str__(inner)}
        found = Interned(value, mentions, placeholders)
        self._by_key[key] = self._by_address[id(value)] = found
        return found


def _is_atom(shape: type) -> bool:
    """Whether a class's values go by their own hash, rather than part by part."""
    return not (issubclass(shape, tuple | list | dict | set | frozenset) or is_dataclass(shape))


def _parts_reader(shape: type) -> Callable[[Any], tuple[Any, ...]]:
    if issubclass(shape, dict):
        return lambda value: (*value, *value.values())
    return fields_reader(shape)[1] if is_dataclass(shape) else tuple
