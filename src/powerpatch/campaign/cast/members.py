"""The campaign's characters, with what each carries from fight to fight."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.store.log import Log, LogEntry
from powerpatch.campaign.store.records import Records, Shelf, id_named
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.combatant import Combatant, Habits, Status

CAST = "cast"


@dataclass(frozen=True)
class Member:
    character: Character
    status: Status
    habits: Habits
    archived: bool = False

    @classmethod
    def new(cls, character: Character) -> "Member":
        return cls(character, Status.starting(character.role), Habits.starting(character.role))

    @cached_property
    def sheet(self) -> Sheet:
        return derive_sheet(self.character)

    def as_combatant(self, id: str) -> Combatant:
        """The member as rules see it between fights."""
        return Combatant(id, self.sheet.name, "", self.sheet, self.status, self.habits, member=id)


MEMBERS = Shelf("character", Member)


def member_scope(id: str) -> str:
    """Each character has its own revisions and undo."""
    return f"character:{id}"


def active_members(records: Records) -> dict[str, Member]:
    return {id: member for id, member in records.all(MEMBERS).items() if not member.archived}


def ids_called(records: Records, name: str) -> list[str]:
    """Of those who are not archived."""
    members = active_members(records).items()
    return [id for id, member in members if folded(member.character.name) == folded(name)]


def heroes(records: Records) -> dict[str, Member]:
    return {id: m for id, m in active_members(records).items() if m.character.role is Role.PC}


def members_added(log: Log, entry: LogEntry | None) -> list[str]:
    """The ids of those whom a command brought into the cast, and whom its undo takes away."""
    changes = log.changes(entry) if entry else []
    return [id for shelf, id, places in changes if shelf == MEMBERS.name and not places[0]["path"]]


def member_id(records: Records, id_or_name: str) -> str:
    if records.find(MEMBERS, id_or_name):
        return id_or_name
    names = {id: member.character.name for id, member in active_members(records).items()}
    return id_named(names, id_or_name, "character called")


def check_name_is_free(records: Records, name: str, own_id: str = "") -> None:
    """For a name that someone has typed. One that a character already has may stay."""
    if (bearers := ids_called(records, name)) and own_id not in bearers:
        raise Refusal(f"The cast already has someone called {name}. Give this one another name.")


def note_namesakes(records: Records, names: Iterable[str], table: Table) -> None:
    """A command may make namesakes, but never without a word."""
    bearers = Counter(folded(member.character.name) for member in active_members(records).values())
    if shared := tuple(name for name in dict.fromkeys(names) if bearers[folded(name)] > 1):
        table.note(Kept("The cast now has more than one", shared))


@dataclass(frozen=True, kw_only=True)
class AddCharacters(RecordCommand):
    """Save a batch of new characters, all or none."""

    characters: tuple[Character, ...]

    scope = CAST

    def run(self, records: Records, table: Table) -> None:
        if not self.characters:
            raise Refusal("There are no characters to add.")
        for character in self.characters:
            records.add(MEMBERS, Member.new(character))
        names = tuple(character.name for character in self.characters)
        table.note(Kept("Added", names))
        note_namesakes(records, names, table)
