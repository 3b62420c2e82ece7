"""Fields that refer to something by its id or name. Their type says so, and all can be found."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar, get_args

from powerpatch.base.names import folded
from powerpatch.base.values import field_hints

T = TypeVar("T")

CombatantId = Annotated[str, "a combatant's id, or empty for nobody"]
PersonName = Annotated[str, "a character's or an object's name, or one copy's label"]
TraitName = Annotated[str, "the name of a power, a weapon or an attribute"]
ZoneName = Annotated[str, "a zone's name"]
CountdownName = Annotated[str, "a countdown's name"]
NoteTitle = Annotated[str, "a note's title"]


class OneOrMore:
    """Marks a tuple of names that JSON gives as plain text when there is only one, or none."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_after_validator_function(
            lambda given: tuple(filter(None, (given,) if isinstance(given, str) else given)),
            core_schema.union_schema([core_schema.str_schema(), handler(source)]),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda names: list(names) if len(names) > 1 else "".join(names)
            ),
        )


CombatantIds = Annotated[tuple[CombatantId, ...], OneOrMore]


def holds(hint: Any, kind: Any) -> bool:
    """Whether a type is `kind`, or has it anywhere within."""
    return hint == kind or any(holds(part, kind) for part in get_args(hint))


@cache
def fields_holding(shape: type, kind: Any) -> tuple[str, ...]:
    """The fields of a dataclass that hold a `kind`, a tuple of them, or a dict keyed by them."""
    return tuple(name for name, hint in field_hints(shape).items() if holds(hint, kind))


def ids_in(value: Any) -> Iterator[str]:
    """Those in a dataclass's own fields."""
    for name in fields_holding(value.__class__, CombatantId):
        held = getattr(value, name)
        yield from filter(None, (held,) if isinstance(held, str) else held)


def renamed(value: T, kind: object, names: Mapping[str, str], but_in: tuple[type, ...] = ()) -> T:
    """With each field of the type `kind` following `names`, which gives new names by their old.

    It looks at any depth, except inside the classes `but_in`. What is unchanged is not copied.
    """
    new_names = {folded(old): new for old, new in names.items() if old}

    def follow(held: Any, hint: Any) -> Any:
        if isinstance(held, str):
            return new_names.get(folded(held), held) if hint == kind else held
        if type(held) is tuple:
            item = _argument(hint, 0)
            return _unless_equal(held, tuple(follow(each, item) for each in held))
        if isinstance(held, dict):
            key, item = _argument(hint, 0), _argument(hint, 1)
            return _unless_equal(held, {follow(k, key): follow(v, item) for k, v in held.items()})
        if not is_dataclass(held) or isinstance(held, type):
            return held
        if isinstance(held, but_in):
            return held
        parts = (
            (name, follow(getattr(held, name), of)) for name, of in field_hints(type(held)).items()
        )
        changes = {name: part for name, part in parts if part is not getattr(held, name)}
        return replace(held, **changes) if changes else held

    followed: T = follow(value, None) if new_names else value
    return followed


def _argument(hint: Any, place: int) -> Any:
    arguments = get_args(hint)
    return arguments[place] if place < len(arguments) else None


def _unless_equal(old: T, new: T) -> T:
    return old if new == old else new
