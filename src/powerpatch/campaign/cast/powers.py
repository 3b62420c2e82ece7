"""Changing what one of a character's powers can do, outside the builder."""

from dataclasses import dataclass, replace
from functools import partial

from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.commands import MemberCommand
from powerpatch.campaign.cast.members import MEMBERS, Member
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.play.fights import current_fight, save_fight
from powerpatch.campaign.store.records import Records
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.characters.renewing import newer_version, with_power_changed, with_stunt
from powerpatch.rules.combat.commands.stunts import check_name_is_free, stunt_to_keep
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.events import StuntKept


@dataclass(frozen=True, kw_only=True)
class RenewPower(MemberCommand):
    """Swap a power for the newer ready one of its name, at the same PL."""

    power: str

    def change(self, member: Member, table: Table) -> Member:
        character = with_power_changed(member.character, self.power, newer_version)
        table.note(Kept(f"Gave {character.name} the newer version of", (self.power,)))
        return replace(member, character=character)


@dataclass(frozen=True, kw_only=True)
class KeepStunt(RecordCommand):
    """Put someone's latest stunt on the sheet, where it needs no approval again (P17)."""

    who: Someone

    scope = FIGHT

    def run(self, records: Records, table: Table) -> None:
        fight = current_fight(records)
        user = fight[self.who]
        if (tried := stunt_to_keep(user)) is None:
            raise Refusal(f"{user.label} has tried no new stunt with a power of their own.")
        check_name_is_free(user, tried.stunt.name)
        keeping = partial(with_stunt, stunt=tried.stunt)
        member = records.find(MEMBERS, user.member) if user.member else None
        if member and any(power.name == tried.power for power in member.sheet.powers):
            character = with_power_changed(member.character, tried.power, keeping)
            records.put(MEMBERS, replace(member, character=character), user.member)
        powers = tuple(keeping(p) if p.name == tried.power else p for p in user.sheet.powers)
        user = replace(user, sheet=replace(user.sheet, powers=powers), tried=None)
        table.note(StuntKept(user.id, tried.power, tried.stunt.name))
        save_fight(records, fight.with_combatants(user))
