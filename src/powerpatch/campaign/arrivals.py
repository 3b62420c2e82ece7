"""Imported characters, set against the cast that is already there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from powerpatch.campaign.cast import active_members
from powerpatch.campaign.records import Records
from powerpatch.files.imported import Imported
from powerpatch.names import folded
from powerpatch.rules.characters.character import Character
from powerpatch.rules.sheet import Role


@dataclass(frozen=True)
class Arrival:
    character: Character
    remarks: tuple[str, ...]
    skipped: bool


def cast_names(records: Records) -> set[str]:
    return {folded(member.character.name) for member in active_members(records).values()}


def arrivals(
    imported: Iterable[Imported], taken: set[str], skip_taken: bool, role: Role | None
) -> Iterator[Arrival]:
    """`taken` holds the cast's names, and `role` is everyone's. An import replaces nobody."""
    met: set[str] = set()
    for each in imported:
        name, remarks = folded(each.character.name), each.remarks
        if name in taken:
            outcome = "so this one is skipped" if skip_taken else "and this makes another"
            remarks += (f"The cast has someone of this name, {outcome}.",)
        elif name in met:
            remarks += ("This name comes more than once in the import.",)
        met.add(name)
        character = replace(each.character, role=role) if role else each.character
        yield Arrival(character, remarks, skip_taken and name in taken)
