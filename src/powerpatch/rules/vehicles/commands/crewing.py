"""Getting in, getting out, and changing posts."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.table import Table
from powerpatch.rules.combat.attacks.planning import check_target
from powerpatch.rules.combat.attacks.reach import check_contact
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import place
from powerpatch.rules.combat.state.track import Post, Shelter
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.combat.turns.travel import can_be_carried
from powerpatch.rules.command import Someone
from powerpatch.rules.vehicles.events import Befell, Incident, TookPost
from powerpatch.rules.vehicles.hull import Hull, hull_of


@dataclass(frozen=True, kw_only=True)
class BoardVehicle(Action):
    """Get in, or take another post aboard. A vehicle that nobody holds changes sides."""

    vehicle: Someone
    post: Post | None = None  # by default, the first that is vacant
    carrying: Someone = ""  # a bystander or someone helpless, brought along as a passenger

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        vehicle = fight[self.vehicle]
        hull = hull_of(vehicle)
        check_target(vehicle)
        _check_free(fight, actor)
        check_contact(fight, actor, vehicle, self.anyway)
        old_post = hull.post_of(actor.id)
        post = self.post or open_post(fight, hull, actor)
        if post is old_post and not self.carrying:
            raise Refusal(f"{actor.label} already has that post aboard {vehicle.label}.")
        holders = hull.at_posts(fight, *Post)
        if not self.free:
            _check_unopposed(vehicle, actor, post, holders)
        if not holders and not hull.acts:
            fight = fight.with_combatants(replace(vehicle, side=actor.side))
        fight = seat(fight, actor.id, vehicle.id, post)
        table.note(TookPost(actor.id, vehicle.id, post, from_outside=old_post is None))
        if self.carrying:
            carried = _carried(fight, self.carrying)
            check_contact(fight, actor, carried, self.anyway)
            fight = seat(fight, carried.id, vehicle.id, Post.PASSENGER)
            table.note(TookPost(carried.id, vehicle.id, Post.PASSENGER, from_outside=True))
        return fight


@dataclass(frozen=True, kw_only=True)
class LeaveVehicle(Action):
    """Get out, or pull someone helpless out of whatever vehicle they are in."""

    carrying: Someone = ""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        _check_free(fight, actor)
        leaving = [actor] if fight.ride_of(actor) or not self.carrying else []
        leaving += [_carried(fight, self.carrying)] if self.carrying else []
        for person in leaving:
            ride = fight.ride_of(person)
            if ride is None:
                raise Refusal(f"{person.label} is not in a vehicle.")
            check_contact(fight, actor, person, self.anyway)
            table.note(Befell(Incident.LEFT, ride.owner.id, person.id))
            fight = _unseat(fight, person.id)
        return fight


def open_post(fight: Fight, hull: Hull, newcomer: Combatant) -> Post:
    """The most needed post that nobody else is fit to hold."""
    fit = {c.id for c in hull.at_posts(fight, *Post)} - {newcomer.id}
    return replace(hull, seats=tuple(s for s in hull.seats if s.who in fit)).vacant_post()


def seat(fight: Fight, who: str, vehicle: str, post: Post | None) -> Fight:
    if isinstance(fight[who].track, Hull):
        raise Refusal("A vehicle cannot be an occupant of another.")
    fight = place(_unseat(fight, who), who, fight[vehicle].zone, fight[vehicle].aloft)
    return fight.with_combatants(
        fight[vehicle].with_track(hull_of(fight[vehicle]).boarded(who, post))
    )


def _unseat(fight: Fight, who: str) -> Fight:
    hulls = ((c, c.track) for c in fight.combatants if isinstance(c.track, Hull))
    return fight.with_combatants(
        *(c.with_track(h.without(who)) for c, h in hulls if h.post_of(who))
    )


def _check_free(fight: Fight, actor: Combatant) -> None:
    if isinstance(actor.track, Hull):
        raise Refusal(f"{actor.label} is itself a vehicle: choose a person.")
    if fight.hold_on(actor):
        raise Refusal(f"{actor.label} is held, and must break free first.")


def _check_unopposed(
    vehicle: Combatant, actor: Combatant, post: Post, holders: list[Combatant]
) -> None:
    hull = hull_of(vehicle)
    foes = [holder for holder in holders if actor.opposes(holder)]
    if foes and hull.shelter is Shelter.SEALED and not hull.post_of(actor.id):
        raise Refusal(f"{vehicle.label} is shut against {actor.label}, unless the GM allows it.")
    for foe in foes:
        if post.is_sole and hull.post_of(foe.id) is post:
            raise Refusal(f"{foe.label} will not give up the {post}’s seat.")


def _carried(fight: Fight, who: str) -> Combatant:
    person = fight[who]
    if not can_be_carried(person):
        raise Refusal(
            f"Only a bystander or a helpless person can be carried, and {person.label} is not one."
        )
    return person
