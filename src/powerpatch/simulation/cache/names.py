"""Ids and labels that tell when a rule looks at their text.

Copies share what is remembered, which is right only for a rule that does not care which copy it
has. It may pass a name on, compare one id with another, and use an id as a key. Anything more
makes who they are part of the step's path. An id's text means nothing, so no rule may decide by it.
"""

from collections.abc import Callable
from contextvars import ContextVar
from operator import contains, eq, ge, getitem, gt, le, lt
from typing import Any, Protocol, TypeVar, cast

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


def _telling(work: Callable[..., Any]) -> Callable[..., Any]:
    def told(*given: Any, **named: Any) -> Any:
        if listener := LISTENER.get():
            listener.hear_of_a_look()
        return work(*given, **named)

    return told


class Label:
    """No real string, which `re` or `join` could read unheard. They fail, and it runs uncached."""

    __slots__ = ("text",)
    __class__: Any = property(_telling(lambda label: str))

    def __init__(self, text: str) -> None:
        self.text = text


def _on_its_text(work: Callable[..., Any]) -> Callable[..., Any]:
    return _telling(lambda label, *given: work(label.text, *given))


for _work in (getattr, hash, str, repr, format, len, iter, eq, lt, le, gt, ge, contains, getitem):
    setattr(Label, f"__{_work.__name__}__", _on_its_text(_work))


def text_of(label: Label | str) -> str:
    return label.text if type(label) is Label else cast(str, label)


class Id(str):
    """A real string, since rules put ids into the values that they make."""

    __slots__ = ()
    __hash__ = str.__hash__
    __bool__ = True.__bool__  # or its length would be looked at

    def __eq__(self, other: object) -> bool:
        if type(other) is str and (listener := LISTENER.get()):
            listener.hear_of_a_comparison(other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str.__str__(self),)


for _name, _method in vars(str).items():
    if callable(_method) and _name not in (*vars(Id), "__new__", "__getattribute__", "maketrans"):
        setattr(Id, _name, _telling(_method))
