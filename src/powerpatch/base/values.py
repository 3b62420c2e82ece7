"""Copying frozen values and keeping what is worked out from them, both as cheaply as can be."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

K = TypeVar("K")
T = TypeVar("T")


if TYPE_CHECKING:
    derived = cached_property
else:

    class derived(cached_property):
        """Python 3.11 takes a lock for each first use, which costs more than most of these do."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


def evolve(value: T, **changes: Any) -> T:
    """As `dataclasses.replace`, for a class with no `__post_init__`, in a quarter of the time."""
    shape = value.__class__
    names, read = fields_reader(shape)
    copy = object.__new__(shape)
    state, own = copy.__dict__, value.__dict__
    # Copying a whole dict is quickest, where nothing derived has been added to it.
    state.update(own if len(own) == len(names) else zip(names, read(value)), **changes)  # noqa: B905
    if len(state) != len(names):
        raise TypeError(f"{shape.__name__} lacks one of the fields {', '.join(changes)}")
    return copy


def specified(**fields: Any) -> dict[str, Any]:
    """Those that are not `None`, for `replace`: what is left out stays as it is."""
    return {name: value for name, value in fields.items() if value is not None}


def swapped(items: tuple[T, ...], old: T | None, new: T) -> tuple[T, ...]:
    """With `new` where that very `old` one stood, or with no `old`, at the end."""
    return (*items, new) if old is None else tuple(new if item is old else item for item in items)


_Reader = tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]


def _fields_reader(shape: Any) -> _Reader:
    names = tuple(field.name for field in fields(shape))
    if len(names) < 2:
        return names, lambda value: tuple(getattr(value, name) for name in names)
    return names, attrgetter(*names)


# A dataclass's field names, and a function that gives their values.
fields_reader: Callable[[type], _Reader] = cache(_fields_reader)


def _field_hints(shape: Any) -> dict[str, Any]:
    hints = get_type_hints(shape, include_extras=True)
    return {field.name: hints[field.name] for field in fields(shape)}


# A dataclass's fields' types, with their annotations.
field_hints: Callable[[type], dict[str, Any]] = cache(_field_hints)


def _field_defaults(shape: Any) -> dict[str, Any]:
    defaults = {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(shape)
    }
    return {name: default for name, default in defaults.items() if default is not MISSING}


# Those of a dataclass's fields that have one. They are shared, so they must not be changed.
field_defaults: Callable[[type], dict[str, Any]] = cache(_field_defaults)


def field_values(value: Any) -> dict[str, Any]:
    """As `dataclasses.asdict`, one level deep."""
    names, read = fields_reader(value.__class__)
    return dict(zip(names, read(value), strict=True))


def stated(value: Any) -> dict[str, Any]:
    """The fields that are not left at their defaults."""
    defaults = field_defaults(type(value))
    return {
        name: held
        for name, held in field_values(value).items()
        if held != defaults.get(name, MISSING)
    }


class OnDemand(dict[K, T]):
    """Makes each value when it is first wanted. It stands for a function, so goes by address."""

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, make: Callable[[K], T]) -> None:
        self._make = make

    def __missing__(self, key: K) -> T:
        value = self[key] = self._make(key)
        return value
