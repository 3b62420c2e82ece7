"""Imported characters, set against the cast that is already there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from powerpatch.campaign.cast import active_members
from powerpatch.campaign.records import Records
from powerpatch.files.imported import Imported
from powerpatch.names import folded
from powerpatch.rules.characters.character import Character


@dataclass(frozen=True)
class Arrival:
    character: Character
    remarks: tuple[str, ...]
    skipped: bool


def cast_names(records: Records) -> set[str]:
    return {folded(member.character.name) for member in active_members(records).values()}


def arrivals(imported: Iterable[Imported], taken: set[str], skip_taken: bool) -> Iterator[Arrival]:
    """`taken` holds the cast's names. An import never replaces anyone."""
    met: set[str] = set()
    for each in imported:
        name, remarks = folded(each.character.name), each.remarks
        if name in taken:
            outcome = "so this one is skipped" if skip_taken else "and this makes another"
            remarks += (f"The cast has someone of this name, {outcome}.",)
        elif name in met:
            remarks += ("This name comes more than once in the import.",)
        met.add(name)
        yield Arrival(each.character, remarks, skip_taken and name in taken)
