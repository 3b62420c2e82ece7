"""Imported characters, set against the cast that is already there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.campaign.cast.commands import EditCharacter
from powerpatch.campaign.cast.members import CAST, MEMBERS, AddCharacters, Member, member_id
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.store.records import Records
from powerpatch.dice.table import Table
from powerpatch.files.imported import Imported
from powerpatch.files.overlays import laid_over
from powerpatch.narration.events.versions import differences
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.derive import derive_sheet

_OFF_THE_SHEET = {
    "category": "another category",
    "method": "another method",
    "sidekick": "another Sidekick",
    "notes": "other notes",
}


class Existing(StrEnum):
    """What becomes of a character whose name the cast already has."""

    SKIP = "skip"
    REPLACE = "replace"
    ADD = "add"


@dataclass(frozen=True, kw_only=True)
class IncomingCharacter(Imported):
    """Its `character` is as it will be saved."""

    skipped: bool = False
    replaces: str = ""  # a member's id


@dataclass(frozen=True, kw_only=True)
class ImportCharacters(RecordCommand):
    """Add `characters` and make members those in `replacing`, advancement and all. All, or none."""

    characters: tuple[Character, ...] = ()
    replacing: Mapping[str, Character] = field(default_factory=dict)

    scope = CAST

    def run(self, records: Records, table: Table) -> None:
        for member, character in self.replacing.items():
            id = member_id(records, member)
            EditCharacter(member=id, character=character).run(records, table)
            # An edit keeps the old advancement and approval, which the import has settled already.
            records.update(MEMBERS, id, character=character)
        if self.characters or not self.replacing:
            AddCharacters(characters=self.characters).run(records, table)


def saving(found: list[IncomingCharacter]) -> ImportCharacters:
    return ImportCharacters(
        characters=tuple(each.character for each in found if not (each.skipped or each.replaces)),
        replacing={each.replaces: each.character for each in found if each.replaces},
    )


def arrivals(
    imported: Iterable[Imported], cast: Mapping[str, Member], existing: Existing
) -> Iterator[IncomingCharacter]:
    ids: dict[str, list[str]] = defaultdict(list)
    for id, member in cast.items():
        ids[folded(member.character.name)].append(id)
    met: set[str] = set()
    for each in imported:
        name = folded(each.character.name)
        if name not in ids:
            again = ["This name comes more than once in the import."] if name in met else []
            yield _incoming(each, again)
        elif existing is Existing.REPLACE:
            id = _only_namesake(each.character.name, ids[name], name in met)
            old = cast[id].character
            new = laid_over(each, old)
            yield _incoming(new, _on_replacing(old, new.character), replaces=id)
        else:
            skipped = existing is Existing.SKIP
            outcome = "so this one is skipped" if skipped else "and this makes another"
            yield _incoming(each, [f"The cast has someone of this name, {outcome}."], skipped)
        met.add(name)


def _incoming(
    found: Imported, remarks: Iterable[str], skipped: bool = False, replaces: str = ""
) -> IncomingCharacter:
    given: dict[str, Any] = vars(found) | {"remarks": (*found.remarks, *remarks)}
    return IncomingCharacter(**given, skipped=skipped, replaces=replaces)


def _only_namesake(name: str, ids: list[str], met_before: bool) -> str:
    if len(ids) > 1:
        raise Refusal(
            f"The cast has {len(ids)} characters called “{name}”. "
            "Rename or archive all but the one to replace."
        )
    if met_before:
        raise Refusal(f"“{name}” comes twice in the import. Leave only the one to save.")
    return ids[0]


def _on_replacing(old: Character, new: Character) -> Iterator[str]:
    yield f"This replaces the cast’s {old.name}, whose wounds, E-points, seat and history stay."
    if new.role is not old.role:
        yield f"The role changes from {old.role} to {new.role}."
    changes = differences(derive_sheet(replace(new, role=old.role)), derive_sheet(old))
    changes += [words for key, words in _OFF_THE_SHEET.items() if vars(new)[key] != vars(old)[key]]
    if changes:
        yield f"What changes: {'; '.join(changes)}."
    if moved := [
        f"{trait} +{new.advancement.get(trait, 0)}, not +{old.advancement.get(trait, 0)}"
        for trait in old.advancement | new.advancement
        if old.advancement.get(trait) != new.advancement.get(trait)
    ]:
        yield f"Advancement changes: {'; '.join(moved)}."
    before = set(check(old).problems)
    for problem in check(new).problems:
        if problem not in before:
            yield f"This breaks a rule of its build: {problem.message}"
