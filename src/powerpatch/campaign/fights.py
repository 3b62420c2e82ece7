"""The campaign's fight, and how its characters go into it and come out.

A character's record is the one home of its sheet, wounds and habits: they are laid over the fight
when that is read, and written back when it is saved.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from powerpatch.campaign.cast import MEMBERS, Member, active_members, member_id
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.garage import keep_damage, with_kept_damage
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.records import Records, Shelf
from powerpatch.dice.rolling import RandomTable
from powerpatch.dice.table import Table
from powerpatch.errors import Refusal
from powerpatch.names import folded
from powerpatch.rules.combat.combatant import Combatant
from powerpatch.rules.combat.commands.roster import EndFight, ResumeFight, after_the_fight
from powerpatch.rules.combat.fight import FIGHT, Fight, FightCommand
from powerpatch.rules.combat.muster import Carried, line_up, muster, open_fight, seat_newcomers
from powerpatch.rules.encounter import Encounter, Entry, with_occupants

_FIGHTS = Shelf("fight", Fight)


def find_fight(records: Records) -> Fight | None:
    fight = records.find(_FIGHTS)
    if fight is None:
        return None
    fight = fight.updated(*(_refreshed(records, c) for c in fight.combatants if c.member))
    fight = fight.updated(*(with_kept_damage(records, c) for c in fight.combatants))
    _meet(records, fight.combatants)
    return replace(fight, settings=settings_of(records, fight.house_rules))


def current_fight(records: Records) -> Fight:
    fight = find_fight(records)
    if fight is None:
        raise Refusal("There is no fight yet: start one first.")
    return fight


def find_fight_in_progress(records: Records) -> Fight | None:
    fight = find_fight(records)
    return fight if fight and not fight.ended else None


def fight_in_progress(records: Records) -> Fight:
    fight = current_fight(records)
    if fight.ended:
        raise Refusal("The fight has ended: continue it, or start another.")
    return fight


def save_fight(records: Records, fight: Fight) -> None:
    records.put(_FIGHTS, fight)
    save_members(records, fight.combatants)
    keep_damage(records, fight.combatants)


def save_members(records: Records, combatants: Iterable[Combatant]) -> None:
    for combatant in combatants:
        _meet(records, [combatant])
        member = records.find(MEMBERS, combatant.member) if combatant.member else None
        if member and (member.status, member.habits) != (combatant.status, combatant.habits):
            kept = replace(member, status=combatant.status, habits=combatant.habits)
            records.put(MEMBERS, kept, combatant.member)


def scene_of(records: Records, ids: Iterable[str]) -> Fight:
    """Characters between fights, on whom any fight command can run. Keep it by `save_members`."""
    combatants = tuple(records.get(MEMBERS, id).as_combatant(id) for id in dict.fromkeys(ids))
    _meet(records, combatants)
    return Fight("", settings_of(records), combatants=combatants)


def run_in_fight(records: Records, command: FightCommand, table: Table) -> None:
    resuming = isinstance(command, ResumeFight)
    before = current_fight(records) if resuming else fight_in_progress(records)
    after = command.apply(before, table)
    save_fight(records, after)
    gone = (c for c in before.combatants if c.member and c.id not in after)
    offstage = RandomTable()
    save_members(records, (after_the_fight(before, c, offstage) for c in gone))


def carried_by(records: Records, entries: Iterable[Entry]) -> Carried:
    members = {
        e.member: records.find(MEMBERS, e.member) for e in with_occupants(entries) if e.member
    }
    return {id: (member.status, member.habits) for id, member in members.items() if member}


def cast_entry(records: Records, member: str, side: str) -> Entry:
    id = member_id(records, member)
    return Entry(records.get(MEMBERS, id).character, side, member=id)


@dataclass(frozen=True, kw_only=True)
class StartFight(RecordCommand):
    """End any fight in progress and start this one.

    A PC or major NPC is the campaign's character of that name, wounds and all, and joins the cast
    if it is new. With `fresh`, everyone starts unhurt and the cast is left alone.
    """

    encounter: Encounter
    fresh: bool = False

    @property
    def scope(self) -> str:
        return FIGHT

    def run(self, records: Records, table: Table) -> None:
        if previous := find_fight_in_progress(records):
            save_fight(records, EndFight().apply(previous, RandomTable()))
        if self.fresh:
            entries = tuple(map(_stranger, self.encounter.entries))
        else:
            entries = _enrolled(records, self.encounter.entries)
        house_rules = {**self.encounter.settings, **records.house_rules}
        encounter = Encounter(self.encounter.name, entries, house_rules)
        fight = line_up(encounter, settings_of(records), carried_by(records, entries))
        save_fight(records, open_fight(_introduced(records, fight), table))


@dataclass(frozen=True, kw_only=True)
class Join(RecordCommand):
    """Bring more combatants into the fight."""

    entries: tuple[Entry, ...]

    @property
    def scope(self) -> str:
        return FIGHT

    def run(self, records: Records, table: Table) -> None:
        entries = _enrolled(records, self.entries)
        fight = muster(fight_in_progress(records), entries, carried_by(records, entries))
        save_fight(records, seat_newcomers(_introduced(records, fight), table))


def _enrolled(records: Records, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    by_name = {folded(m.character.name): id for id, m in active_members(records).items()}

    def enrolled(entry: Entry, copied: bool = False) -> Entry:
        member = records.find(MEMBERS, entry.member)
        if member:
            entry = replace(entry, character=member.character)
        elif entry.count == 1 and not copied and entry.character.role.is_major:
            name = folded(entry.character.name)
            if name not in by_name:
                by_name[name] = records.add(MEMBERS, Member.new(entry.character))
            entry = replace(entry, member=by_name[name])
        return replace(
            entry, occupants=tuple(enrolled(o, entry.count > 1) for o in entry.occupants)
        )

    return tuple(map(enrolled, entries))


def _stranger(entry: Entry) -> Entry:
    return replace(entry, member="", occupants=tuple(map(_stranger, entry.occupants)))


def _introduced(records: Records, fight: Fight) -> Fight:
    """A file's version of a character keeps its own sheet, and never overwrites the cast's."""
    _meet(records, fight.combatants)
    members = ((c, records.find(MEMBERS, c.member)) for c in fight.combatants if c.member)
    variants = (c for c, member in members if member and member.sheet != c.sheet)
    return fight.updated(*(replace(c, own_sheet=True) for c in variants))


def _refreshed(records: Records, combatant: Combatant) -> Combatant:
    member = records.find(MEMBERS, combatant.member)
    if member is None:
        return combatant
    sheet = combatant.sheet if combatant.own_sheet else member.sheet
    label = sheet.name if combatant.label == combatant.sheet.name else combatant.label
    return replace(combatant, label=label, sheet=sheet, status=member.status, habits=member.habits)


def _meet(records: Records, combatants: Iterable[Combatant]) -> None:
    records.people.update((combatant.id, combatant) for combatant in combatants)
