"""What notes, characters and scenes were called before, so that links to them follow.

A rename changes no note. So it can be undone whatever has been written since.
"""

from collections.abc import Container
from dataclasses import dataclass

from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.names import folded
from powerpatch.campaign.store.records import Records, Shelf


@dataclass(frozen=True)
class FormerName:
    mark: str  # of the name
    bearer: str  # a record's id


FORMER_NAMES = Shelf("former-name", FormerName)


def mark_of_name(name: str) -> str:
    return fingerprint(folded(name))


def marks_in(path: str) -> list[str]:
    """Of the names that a link may mean: with its folders, and without."""
    return [mark_of_name(path), mark_of_name(path.rpartition("/")[2])]


def former_bearers(records: Records, among: Container[str]) -> dict[str, str]:
    """By each name's mark, the last of these ids to have given it up."""
    names = records.all(FORMER_NAMES).values()
    return {old.mark: old.bearer for old in names if old.bearer in among}


def remember_name(records: Records, bearer: str, was: str, now: str) -> None:
    if folded(was) != folded(now):
        records.add(FORMER_NAMES, FormerName(mark_of_name(was), bearer))
