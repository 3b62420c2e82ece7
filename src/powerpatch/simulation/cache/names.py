"""Ids and labels that tell when a rule looks at their text.

Copies share what is remembered, which is right only for a rule that does not care which copy it
has. It may pass a name on, compare one id with another, and use an id as a key. Anything more
makes who they are part of the step's path.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Listener(Protocol):
    def hear_of_a_look(self) -> None: ...

    def hear_of_a_comparison(self, other: str) -> None: ...


LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


def unheard(work: Callable[[T], R], given: T) -> R:
    """For the cache's own work, which is no part of a step that is being recorded."""
    listening = LISTENER.set(None)
    try:
        return work(given)
    finally:
        LISTENER.reset(listening)


class Label(str):
    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str.__str__(self),)


def _telling(method: Callable[..., Any]) -> Callable[..., Any]:
    def told(*given: Any, **named: Any) -> Any:
        if listener := LISTENER.get():
            listener.hear_of_a_look()
        return method(*given, **named)

    return told


for _name, _method in vars(str).items():
    if callable(_method) and _name not in ("__new__", "__getattribute__", "maketrans"):
        setattr(Label, _name, _telling(_method))


class Id(Label):
    __slots__ = ()
    __hash__ = str.__hash__
    __bool__ = True.__bool__  # or its length would be looked at

    def __eq__(self, other: object) -> bool:
        if type(other) is str and (listener := LISTENER.get()):
            listener.hear_of_a_comparison(other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other
