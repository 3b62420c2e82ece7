"""Stored data as this release would write it, so that it compares with what any release logged.

A later release's records have more fields. While one is at its default, it is no change.
"""

import dataclasses
from typing import Any

from powerpatch.base import codec
from powerpatch.base.tagged import Tagged
from powerpatch.base.values import field_defaults


class Fields(dict[str, Any]):
    """The data of a dataclass, as opposed to that of a mapping."""

    def __init__(self, data: dict[str, Any], value: Any) -> None:
        super().__init__(data)
        self.shape = value.__class__
        usual = field_defaults(self.shape).items()
        self.at_default = {name for name, default in usual if getattr(value, name) == default}

    def strays(self) -> set[str]:
        """The fields left over from its former kind, if that has been changed."""
        if "kind" not in self or not issubclass(self.shape, Tagged):
            return set()
        known = dataclasses.fields(self.shape.members[self["kind"]])
        return self.keys() - {"kind", *(field.name for field in known)}


def completed(stored: Any, value: object) -> Any:
    """`stored`, which loads as `value`, with the fields that it lacks."""
    return _completed(stored, codec.dump(value), value)


def holds(found: Any, logged: Any) -> bool:
    """Whether it is the logged value, apart from newer fields that are still at their defaults."""
    if found == logged:
        return True
    if isinstance(found, dict) and isinstance(logged, dict):
        spare = found.at_default if isinstance(found, Fields) else set()
        return found.keys() - logged.keys() <= spare and all(
            key in found and holds(found[key], item) for key, item in logged.items()
        )
    if isinstance(found, list) and isinstance(logged, list):
        return len(found) == len(logged) and all(map(holds, found, logged))
    return False


def _completed(stored: Any, whole: Any, value: Any) -> Any:
    if isinstance(stored, list) and isinstance(whole, list) and len(stored) == len(whole):
        return list(map(_completed, stored, whole, value))
    if not (isinstance(stored, dict) and isinstance(whole, dict)):
        return stored
    items = value.values() if isinstance(value, dict) else (getattr(value, key) for key in whole)
    data = {
        key: _completed(stored.get(key, part), part, item)
        for (key, part), item in zip(whole.items(), items, strict=True)
    }
    return data if isinstance(value, dict) else Fields(data, value)
