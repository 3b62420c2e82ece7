"""The campaign's fight, and how its characters go into it and come out.

A character's record is the one home of its sheet, wounds and habits: they are laid over the fight
when that is read, and written back when it is saved.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.members import MEMBERS, Member, member_id
from powerpatch.campaign.chronicle.fates import life_stories, remarks_on_fates
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.notes.clues import remark_on_missing_clues, share_clues, take_down_clues
from powerpatch.campaign.play.cast_snapshot import CastSnapshot
from powerpatch.campaign.play.encounters import begin_playing
from powerpatch.campaign.play.garage import keep_damage, with_kept_damage
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.seats.seat import seated_characters
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.rolling import RandomTable
from powerpatch.dice.table import Table
from powerpatch.rules.characters.events import Differed
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.commands.roster import EndFight, ResumeFight, after_the_fight
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight, FightCommand
from powerpatch.rules.combat.turns.muster import open_fight, seat_newcomers
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.combat.turns.sight import barriers_as_seen
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.renaming import fight_following, with_name
from powerpatch.rules.scenes.events import SceneEdited

FIGHTS = Shelf("fight", Fight, pieces="combatants")


def find_fight(records: Records) -> Fight | None:
    fight = records.find(FIGHTS)
    if fight is None:
        return None
    refreshed = fight.map_combatants(lambda c: with_kept_damage(records, _refreshed(records, c)))
    fight = _with_players(records, fight_following(fight, refreshed))
    _meet(records, [*fight.everyone, *barriers_as_seen(fight)])
    settings = settings_of(records, fight.house_rules)
    return fight if settings == fight.settings else replace(fight, settings=settings)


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
    records.put(FIGHTS, fight)
    _meet(records, barriers_as_seen(fight))
    save_members(records, fight.combatants)
    keep_damage(records, fight.combatants)


def save_members(records: Records, combatants: Iterable[Combatant]) -> None:
    for one in combatants:
        _meet(records, [one])
        member = records.find(MEMBERS, one.member) if one.member else None
        if member and (member.status, member.habits) != (one.status, one.habits):
            records.update(MEMBERS, one.member, status=one.status, habits=one.habits)


def scene_of(records: Records, ids: Iterable[str]) -> Fight:
    """Characters between fights, on whom any fight command can run. Keep it by `save_members`."""
    combatants = tuple(records.get(MEMBERS, id).as_combatant(id) for id in dict.fromkeys(ids))
    _meet(records, combatants)
    return Fight("", settings_of(records), combatants=combatants)


def run_in_fight(records: Records, command: FightCommand, table: Table) -> None:
    resuming = isinstance(command, ResumeFight)
    before = current_fight(records) if resuming else fight_in_progress(records)
    after = carry_out(command, before, table)
    save_fight(records, after)
    share_clues(records, before, after, table)
    gone = (c for c in before.combatants if c.member and c.id not in after)
    offstage = RandomTable()
    save_members(records, (after_the_fight(before, c, offstage) for c in gone))


def cast_for_next_fight(records: Records) -> CastSnapshot:
    """Starting a fight ends the one in progress, which wakes its sleepers and lifts its dazes."""
    cast, ended = CastSnapshot.of(records), _ended(records)
    return cast.leaving(ended) if ended else cast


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

    scope = FIGHT

    def run(self, records: Records, table: Table) -> None:
        records.keep_whole(FIGHTS)  # for the chronicle
        if ended := _ended(records):
            save_fight(records, ended)
        if last := records.find(FIGHTS):
            take_down_clues(records, last)
        if not self.fresh:
            _enrol(records, self.encounter.entries)
        cast = CastSnapshot.of(records)
        fight = _with_players(records, cast.line_up(self.encounter, self.fresh))
        _introduce(records, fight, cast.remarks(self.encounter.entries), table)
        _remark_on_fates(records, fight.everyone, table)
        begin_playing(records, fight.name)
        remark_on_missing_clues(records, fight, table)
        opened = open_fight(fight, table)
        save_fight(records, opened)
        share_clues(records, fight, opened, table)


@dataclass(frozen=True, kw_only=True)
class Join(RecordCommand):
    """Bring more combatants into the fight."""

    entries: tuple[Entry, ...]

    scope = FIGHT

    def run(self, records: Records, table: Table) -> None:
        _enrol(records, self.entries)
        cast = CastSnapshot.of(records)
        before = fight_in_progress(records)
        fight, known = cast.join(before, self.entries), {one.id for one in before.everyone}
        _introduce(records, fight, cast.remarks(self.entries), table)
        _remark_on_fates(records, (one for one in fight.everyone if one.id not in known), table)
        save_fight(records, seat_newcomers(_with_players(records, fight), table))


def _ended(records: Records) -> Fight | None:
    fight = find_fight_in_progress(records)
    return EndFight().apply(fight, RandomTable()) if fight else None


def _enrol(records: Records, entries: Iterable[Entry]) -> None:
    for character in CastSnapshot.of(records).newcomers(entries):
        records.add(MEMBERS, Member.new(character), key=character.name)


def _introduce(records: Records, fight: Fight, remarks: Iterable[Differed], table: Table) -> None:
    _meet(records, fight.everyone)
    for remark in remarks:
        table.note(remark)


def _remark_on_fates(records: Records, coming: Iterable[Combatant], table: Table) -> None:
    if names := {one.member: one.label for one in coming if one.member}:
        for remark in remarks_on_fates(names, life_stories(records)):
            table.note(SceneEdited(remark))


def _refreshed(records: Records, combatant: Combatant) -> Combatant:
    id = combatant.member or combatant.copy_of
    member = records.find(MEMBERS, id) if id else None
    if member is None:
        return combatant
    combatant = with_name(combatant, member.sheet.name)
    sheet = combatant.sheet if combatant.own_sheet else member.sheet
    laid_over = (sheet, member.status, member.habits)
    if combatant.copy_of or laid_over == (combatant.sheet, combatant.status, combatant.habits):
        return combatant
    return replace(combatant, sheet=sheet, status=member.status, habits=member.habits)


def _with_players(records: Records, fight: Fight) -> Fight:
    """With each NPC marked that is run from a seat, if the map hides anything from it (Z9)."""
    if not fight.map.hides_anything:
        return fight
    seated = seated_characters(records)

    def marked(one: Combatant) -> Combatant:
        played = one.member in seated and one.sheet.role is not Role.PC
        return one if played == one.played else replace(one, played=played)

    return fight.map_combatants(marked)


def _meet(records: Records, combatants: Iterable[Combatant]) -> None:
    records.people.update((combatant.id, combatant) for combatant in combatants)
