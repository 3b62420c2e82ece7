"""What the GM does to the cast between fights. A `member` is an id or a name."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.base.references import TraitName, renamed
from powerpatch.campaign.cast.members import (
    CAST,
    MEMBERS,
    Member,
    heroes,
    ids_called,
    member_id,
    member_scope,
    note_namesakes,
)
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.notes.artwork import hang_portrait, portrait_of
from powerpatch.campaign.notes.former_names import remember_name
from powerpatch.campaign.play.downtime import fight_under_way
from powerpatch.campaign.play.encounters import follow_renamed_member
from powerpatch.campaign.store.records import Records, id_named
from powerpatch.dice.table import Table
from powerpatch.narration.events.versions import changed_by_modeling
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.characters.catalogue.powers import POWERS
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.events import CharacterFate, EPointsAwarded, FateSet, TraitAdvanced
from powerpatch.rules.characters.namesakes import Names
from powerpatch.rules.characters.revising import (
    advanced,
    dodging_with,
    lost_advancement,
    rebuilt,
    trait_levels,
    trait_named,
    with_earned_power,
)
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.renaming import renamed_traits

MAX_E_POINTS = 999


@dataclass(frozen=True, kw_only=True)
class MemberCommand(RecordCommand, abstract=True):
    """A change to one character, in that character's own history."""

    member: str

    @property
    def scope(self) -> str:
        return member_scope(self.member)

    def addressed(self, records: Records) -> Self:
        try:
            return replace(self, member=self.find(records))
        except Refusal:  # `run` will say so, unless this repeats a request that renamed it
            return self

    def run(self, records: Records, table: Table) -> None:
        id = self.find(records)
        records.put(MEMBERS, self.change(records.get(MEMBERS, id), table), id)

    def find(self, records: Records) -> str:
        return member_id(records, self.member)

    @abstractmethod
    def change(self, member: Member, table: Table) -> Member: ...


@dataclass(frozen=True, kw_only=True)
class EditCharacter(MemberCommand):
    """Replace a character's build. Its wounds, E-points and advancement stay."""

    character: Character
    renames: dict[str, str] | None = None  # powers' new names by their old, if they are known

    def run(self, records: Records, table: Table) -> None:
        id = self.find(records)
        was, now = records.get(MEMBERS, id).character.name, self.character.name
        portrait = portrait_of(records, id)  # which it may have had only by its name
        super().run(records, table)
        if was != now:
            hang_portrait(records, id, portrait)
            remember_name(records, id, was, now)
            _follow_rename(records, was, now)
            note_namesakes(records, [now], table)

    def change(self, member: Member, table: Table) -> Member:
        old, new = member.character, rebuilt(member.character, self.character, self.renames)
        table.note(Kept("Edited", (new.name,)))
        if lost := lost_advancement(old, new, self.renames):
            table.note(Kept("Dropped the advancement of", tuple(lost)))
        if changed := changed_by_modeling(old, new):
            table.note(Kept("As Modeled, it has", ("; ".join(changed),)))
        traits = renamed_traits(member.sheet, derive_sheet(new)) | (self.renames or {})
        return replace(renamed(member, TraitName, traits, but_in=(Character,)), character=new)


@dataclass(frozen=True, kw_only=True)
class ApproveCharacter(MemberCommand):
    """Allow a character despite its problems, or withdraw that (C6)."""

    approved: bool = True

    def change(self, member: Member, table: Table) -> Member:
        name = member.character.name
        if member.character.approved == self.approved:
            raise Refusal(f"{name} is {'already' if self.approved else 'not'} approved.")
        table.note(Kept("Approved" if self.approved else "Withdrew approval from", (name,)))
        return replace(member, character=replace(member.character, approved=self.approved))


@dataclass(frozen=True, kw_only=True)
class ArchiveCharacter(MemberCommand):
    """Put a character out of sight. Nothing about it is lost."""

    def change(self, member: Member, table: Table) -> Member:
        if member.archived:
            raise Refusal(f"{member.character.name} is already archived.")
        table.note(Kept("Archived", (member.character.name,)))
        return replace(member, archived=True)


@dataclass(frozen=True, kw_only=True)
class RestoreCharacter(MemberCommand):
    """Bring a character back from the archive."""

    def run(self, records: Records, table: Table) -> None:
        name = records.get(MEMBERS, self.find(records)).character.name
        super().run(records, table)
        note_namesakes(records, [name], table)

    def find(self, records: Records) -> str:
        if records.find(MEMBERS, self.member):
            return self.member
        names = {id: m.character.name for id, m in records.all(MEMBERS).items() if m.archived}
        return id_named(names, self.member, "archived character called")

    def change(self, member: Member, table: Table) -> Member:
        if not member.archived:
            raise Refusal(f"{member.character.name} is not archived.")
        table.note(Kept("Restored", (member.character.name,)))
        return replace(member, archived=False)


@dataclass(frozen=True, kw_only=True)
class AwardEPoints(MemberCommand, kind="award-e-points"):
    """Give a character E-points, or with a negative number take some (B7)."""

    points: int = 1

    def change(self, member: Member, table: Table) -> Member:
        return _awarded(member, self.points, table)


@dataclass(frozen=True, kw_only=True)
class AdvanceCharacter(MemberCommand):
    """Raise a power or attribute, at whatever `price` in E-points the GM asks (B7)."""

    trait: str
    levels: int = 1
    price: int = 0

    def change(self, member: Member, table: Table) -> Member:
        character = advanced(member.character, self.trait, self.levels)
        trait = trait_named(character, self.trait)
        table.note(TraitAdvanced(character.name, trait, trait_levels(character)[trait]))
        return _charged(replace(member, character=character), self.price, table)


@dataclass(frozen=True, kw_only=True)
class EarnPower(MemberCommand):
    """Add a new power by advancement: a `ready` one, or a plain one to work out in the builder."""

    ready: str = ""
    name: str = ""
    level: int = 1
    price: int = 0

    def change(self, member: Member, table: Table) -> Member:
        character = with_earned_power(member.character, power := self._power())
        table.note(TraitAdvanced(character.name, power.name, power.level))
        return _charged(replace(member, character=character), self.price, table)

    def _power(self) -> Power:
        if self.ready:
            ready = find_named(POWERS.values(), lambda power: power.name, self.ready, "ready power")
            return replace(at_level(ready, self.level), name=self.name.strip() or ready.name)
        if not self.name.strip():
            raise Refusal("Choose a ready power, or name a new one.")
        return Power(self.name.strip(), self.level)


@dataclass(frozen=True, kw_only=True)
class LetPowerDodge(MemberCommand):
    """Mark a power as one that dodges in place of a lower Agility (P1)."""

    power: str

    def change(self, member: Member, table: Table) -> Member:
        character = dodging_with(member.character, self.power)
        table.note(Kept(f"Let {character.name} dodge with", (trait_named(character, self.power),)))
        return replace(member, character=character)


@dataclass(frozen=True, kw_only=True)
class SetFate(MemberCommand):
    """Say that a character is captured, fled or dead, or with no `fate` that it is at large.

    One who turns out not to be dead comes back unhurt.
    """

    fate: CharacterFate | None = None

    def run(self, records: Records, table: Table) -> None:
        id, fight = self.find(records), fight_under_way(records)
        if fight and id in fight:
            raise Refusal(f"{fight[id].label} is in “{fight.name}”: do this there, or end it.")
        MemberCommand.run(replace(self, member=id), records, table)

    def change(self, member: Member, table: Table) -> Member:
        table.note(FateSet(self.member, member.character.name, self.fate))
        dies = self.fate is CharacterFate.DEAD
        if dies == (member.status.track.condition is Condition.DEAD):
            return member
        body = Body(Condition.DEAD if dies else Condition.UP)
        return replace(member, status=replace(member.status, track=body))


@dataclass(frozen=True, kw_only=True)
class AwardParty(RecordCommand):
    """Give E-points to every PC at once."""

    points: int = 1

    scope = CAST

    def run(self, records: Records, table: Table) -> None:
        party = heroes(records)
        if not party:
            raise Refusal("The cast has no PCs.")
        for id, member in party.items():
            records.put(MEMBERS, _awarded(member, self.points, table), id)


@dataclass(frozen=True, kw_only=True)
class CloneCharacter(RecordCommand):
    """Add an unhurt copy with the same portrait, numbered unless it is given a `name`."""

    member: str
    name: str = ""

    scope = CAST

    def run(self, records: Records, table: Table) -> None:
        id = member_id(records, self.member)
        original = records.get(MEMBERS, id).character
        name = self.name.strip() or unused_name(records, original.name)
        clone = records.add(MEMBERS, Member.new(replace(original, name=name)))
        hang_portrait(records, clone, portrait_of(records, id))
        table.note(Kept(f"Cloned {original.name} as", (name,)))
        note_namesakes(records, [name], table)


def unused_name(records: Records, name: str) -> str:
    """The name itself if it is free, and otherwise with the first free number after it."""
    return Names(member.character.name for member in records.all(MEMBERS).values()).claim(name)


def _follow_rename(records: Records, was: str, now: str) -> None:
    """What knows a character only by name follows it, unless someone else still has that name."""
    if ids_called(records, was):
        return
    follow_renamed_member(records, was, now)
    for id, member in records.all(MEMBERS).items():
        if folded(member.character.sidekick) == folded(was):
            records.update(MEMBERS, id, character=replace(member.character, sidekick=now))


def _charged(member: Member, price: int, table: Table) -> Member:
    if price < 0:
        raise Refusal("A price cannot be negative.")
    return _awarded(member, -price, table) if price else member


def _awarded(member: Member, points: int, table: Table) -> Member:
    name, had = member.character.name, member.status.e_points
    total = had + points
    if not points:
        raise Refusal("Award at least one E-point.")
    if total < 0:
        raise Refusal(f"{name} cannot give up {-points} of {had} E-points.")
    if total > MAX_E_POINTS:
        raise Refusal(f"{name} would have {total:,} E-points; the limit is {MAX_E_POINTS}.")
    table.note(EPointsAwarded(name, points, total))
    boosts = member.status.boosts if total else ()
    return replace(member, status=replace(member.status, e_points=total, boosts=boosts))
