"""What the GM keeps from the players: who is there, who they really are, and notes on them."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_NAME_LENGTH
from powerpatch.base.names import check_name
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.play.fights import current_fight, save_fight
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.scenes.events import Aliased, Annotated, Concealed

MAX_NOTE_LENGTH = 5_000


@dataclass(frozen=True)
class SecretNote:
    text: str = ""


SECRET_NOTES = Shelf("gm-note", SecretNote)  # apart from the fight, so no view of it holds one


def notes_on(records: Records, fight: Fight, combatant: Combatant) -> str:
    found = (records.find(SECRET_NOTES, id) for id in _note_ids(fight, combatant))
    return next((note.text for note in found if note), "")


def _note_ids(fight: Fight, one: Combatant) -> list[str]:
    """Notes on one of the cast follow it from fight to fight. They are saved under the first.

    A copy of one goes by that one's id, which outlasts a rename. Release 2 used its name.
    """
    models = filter(None, (one.copy_of, one.sheet.name))
    return [one.member] if one.member else [f"{fight.name}/{one.id}/{model}" for model in models]


@dataclass(frozen=True, kw_only=True)
class SetSecrets(RecordCommand):
    """Hide or reveal a combatant, give it an alias, or keep notes on it.

    What is left out stays as it is. `unmask` drops the alias, and `forget` the notes. With
    `copies`, those who joined with it are hidden and named alike.
    """

    who: str
    hidden: bool | None = None
    alias: str = ""
    unmask: bool = False
    notes: str = ""
    forget: bool = False
    copies: bool = False

    scope = FIGHT
    is_aside = True

    def run(self, records: Records, table: Table) -> None:
        fight = current_fight(records)
        chosen = fight[self.who]
        group = [c for c in fight.combatants if self.copies and c.group and c.group == chosen.group]
        changed = [self._masked(each, table) for each in group or [chosen]]
        changed += self._occupants(fight, changed, table) + self._doubles(fight, chosen, table)
        noted = self._save_notes(records, fight, chosen, table)
        if not noted and all(each == fight[each.id] for each in changed):
            raise Refusal(f"That changes nothing about {chosen.label}.")
        save_fight(records, fight.with_combatants(*changed))

    def _masked(self, old: Combatant, table: Table) -> Combatant:
        alias = self.alias.strip() or ("" if self.unmask else old.alias)
        if alias:
            check_name(alias, "alias")
        hidden = old.hidden if self.hidden is None else self.hidden
        # An alias that was only ever worn in hiding is no news to the players.
        if alias != old.alias and (alias or hidden or not old.hidden):
            table.note(Aliased(old.id, alias, old.alias))
        if hidden != old.hidden:
            table.note(Concealed(old.id, hidden))
        return replace(old, alias=alias, hidden=hidden)

    def _doubles(self, fight: Fight, original: Combatant, table: Table) -> list[Combatant]:
        """The copies that it has summoned of itself would give its true name away."""
        summoned = (c for c in fight.combatants if c.summoner == original.id)
        alike = replace(self, hidden=None)
        return [alike._masked(c, table) for c in summoned if c.sheet.name == original.sheet.name]

    def _occupants(self, fight: Fight, vehicles: list[Combatant], table: Table) -> list[Combatant]:
        """Those aboard vanish with a vehicle, and a crew named after it takes its alias."""
        changed = []
        for vehicle in vehicles:
            seats = vehicle.track.seats if isinstance(vehicle.track, Carrier) else ()
            for rider in (fight[seat.who] for seat in seats if seat.who in fight):
                alike = SetSecrets(who=rider.id, hidden=self.hidden or None)
                if rider.sheet.name.startswith(f"{vehicle.sheet.name} "):
                    title = rider.sheet.name.removeprefix(vehicle.sheet.name)
                    alias = vehicle.alias and vehicle.alias[: MAX_NAME_LENGTH - len(title)] + title
                    alike = replace(alike, alias=alias, unmask=self.unmask, hidden=self.hidden)
                changed.append(alike._masked(rider, table))
        return changed

    def _save_notes(self, records: Records, fight: Fight, about: Combatant, table: Table) -> bool:
        old = notes_on(records, fight, about)
        new = "\n".join(self.notes.strip().splitlines()) or ("" if self.forget else old)
        if len(new) > MAX_NOTE_LENGTH:
            raise Refusal(
                f"The notes have {len(new):,} characters; the limit is {MAX_NOTE_LENGTH:,}."
            )
        if new != old:
            records.put(SECRET_NOTES, SecretNote(new), _note_ids(fight, about)[0])
            table.note(Annotated(about.id))
        return new != old
