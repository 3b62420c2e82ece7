"""The before and after values that make a command undoable.

A change names one place in one record, so that it stays small and so that undo can leave alone
whatever other scopes have since changed in the same record.
"""

from collections.abc import Iterator
from typing import Any, Literal

Change = dict[str, Any]  # `path`, with `before` and `after` wherever the value existed
End = Literal["before", "after"]

ABSENT: Any = object()


class Conflict(Exception):
    """The place no longer holds the value that the change left there."""


def differences(before: Any, after: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        for key in before:
            yield from differences(before[key], after[key], (*path, key))
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            yield from differences(old, new, (*path, index))
    else:
        ends = {"before": before, "after": after}
        yield {"path": path, **{end: value for end, value in ends.items() if value is not ABSENT}}


def moved_to(end: End, data: Any, changes: list[Change]) -> Any:
    """`data`, changed in place from one end of the changes to the other."""
    start = "after" if end == "before" else "before"
    root = [data]
    for change in changes:
        path: list[Any] = [0, *change["path"]]
        *steps, last = path
        place = root
        try:
            for step in steps:
                place = place[step]
            if place[last] != change.get(start, ABSENT):
                raise Conflict
        except (LookupError, TypeError):
            raise Conflict from None
        place[last] = change.get(end, ABSENT)
    return root[0]
