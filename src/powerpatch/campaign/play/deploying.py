"""Bringing a vehicle and its crew into the fight."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.play.encounters import check_still_to_come
from powerpatch.campaign.play.fights import (
    Join,
    StartFight,
    cast_entry,
    current_fight,
    find_fight_in_progress,
    save_fight,
)
from powerpatch.campaign.play.garage import find_vehicle
from powerpatch.campaign.store.records import Records
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.sides import Sides
from powerpatch.rules.vehicles.commands.crewing import seat
from powerpatch.rules.vehicles.entries import as_character, crew_for, posts_for
from powerpatch.rules.vehicles.events import TookPost
from powerpatch.rules.vehicles.hull import Hull


@dataclass(frozen=True)
class Rider:
    who: str  # someone in the fight, or of the cast
    post: Post | None = None


@dataclass(frozen=True, kw_only=True)
class DeployVehicle(RecordCommand):
    """Bring in a vehicle from the garage, or a ready-made one. With no fight on, start one."""

    vehicle: str
    side: str = ""  # by default that of its riders, and with none the PCs' foes'
    riders: tuple[Rider, ...] = ()
    crew: int | None = None  # ordinary people; by default the usual crew, if there are no riders
    crew_agility: Rating = Rating(1)
    stationary: bool = False
    surprised: bool = False
    hidden: bool = False
    alias: str = ""
    zone: str = ""  # by default, that of a rider who is in the fight, or else the first
    aloft: bool = False
    arrives: int | None = None  # as this turn starts (S1)

    scope = FIGHT

    def run(self, records: Records, table: Table) -> None:
        fight = find_fight_in_progress(records)
        entry, present = self._entry(records, fight)
        if fight is None:
            StartFight(encounter=Encounter("Fight", (entry,))).run(records, table)
            return
        check_still_to_come([entry], fight)
        place = len(fight.combatants)
        Join(entries=(entry,)).run(records, table)
        if entry.arrives:
            return
        fight = current_fight(records)
        vehicle = fight.combatants[place].id
        for who, post in present.items():
            fight = seat(fight, who, vehicle, post)
            table.note(TookPost(who, vehicle, post, from_outside=True))
        save_fight(records, fight)

    def _entry(self, records: Records, fight: Fight | None) -> tuple[Entry, dict[str, Post]]:
        """The vehicle with those who arrive in it, and the posts of those already in the fight."""
        hull = self._hull(records, fight)
        side = self.side.strip() or self._usual_side(records, fight)
        posts = posts_for(hull.vehicle, [rider.post for rider in self.riders])
        present: dict[str, Post] = {}
        arriving: dict[str, Entry] = {}
        for rider, post in zip(self.riders, posts, strict=True):
            if here := _in_fight(fight, rider.who):
                present[here.id] = post
            else:
                member = cast_entry(records, rider.who, side)
                arriving[member.member] = replace(member, post=post)
        if len(present) + len(arriving) < len(self.riders):
            raise Refusal("Someone is listed twice among those aboard.")
        boarding = [fight[who] for who in present] if fight else []
        if boarding and self.arrives:
            raise Refusal(f"{boarding[0].label} is here already, and so cannot arrive in it later.")
        entry = Entry(
            as_character(hull.vehicle),
            side,
            surprised=self.surprised,
            hidden=self.hidden,
            alias=self.alias,
            track=hull,
            zone=self.zone or next((rider.zone for rider in boarding), ""),
            aloft=self.aloft,
            arrives=self.arrives,
        )
        hands = crew_for(entry, posts, self.crew, self.crew_agility)
        return replace(entry, occupants=(*arriving.values(), *hands)), present

    def _usual_side(self, records: Records, fight: Fight | None) -> str:
        for rider in self.riders:
            if here := _in_fight(fight, rider.who):
                return here.side
        sides = Sides.among(fight.combatants if fight else ())
        arriving = (cast_entry(records, rider.who, sides.foes) for rider in self.riders)
        return sides.usual_for(*(entry.character.role for entry in arriving))

    def _hull(self, records: Records, fight: Fight | None) -> Hull:
        id, parked = find_vehicle(records, self.vehicle)
        hull = Hull(vehicle=parked.vehicle, stationary=self.stationary)
        tracks = (c.track for c in fight.combatants) if fight else ()
        if not id or any(isinstance(track, Hull) and track.garage == id for track in tracks):
            return hull  # a second one is a fresh copy
        return replace(hull.with_damage(parked.damage), garage=id)


def _in_fight(fight: Fight | None, who: str) -> Combatant | None:
    everyone = fight.combatants if fight else ()
    return next((c for c in everyone if c.id == who or folded(c.label) == folded(who)), None)
