"""The keys that a dataclass has in a file."""

import dataclasses
from collections.abc import Collection
from functools import cache
from typing import Any, get_type_hints

from powerpatch.base.values import field_defaults
from powerpatch.rules.characters.character import Spend

_RENAMED: dict[tuple[type, str], str] = {(Spend, "raises"): "raise"}  # Python reserves the word


@dataclasses.dataclass(frozen=True)
class FileKey:
    name: str
    type: Any
    default: object


@cache
def fields_of(shape: Any) -> dict[str, FileKey]:
    """A dataclass's fields, by their keys in a file."""
    hints, defaults = get_type_hints(shape), field_defaults(shape)
    return {
        _RENAMED.get((shape, field.name), field.name): FileKey(
            field.name, hints[field.name], defaults.get(field.name, dataclasses.MISSING)
        )
        for field in dataclasses.fields(shape)
        if field.init
    }


def keys_of(shape: type, but: Collection[str] = ()) -> list[str]:
    return [key for key, field in fields_of(shape).items() if field.name not in but]
