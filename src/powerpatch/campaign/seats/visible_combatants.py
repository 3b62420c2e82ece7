"""One combatant as it looks from a seat: an open book, a thrall or a stranger.

The last two are built afresh from a few things, so that whatever is later added to a combatant is
withheld until it is named here.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import singledispatch
from typing import NamedTuple

from powerpatch.base.cache_keys import cache_by_identity
from powerpatch.narration.voice import Persona, alias_of
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.characters.traits import Role, Vulnerability, VulnerabilityKind, Weapon
from powerpatch.rules.combat.attacks.options import weapons_in_hand
from powerpatch.rules.combat.state.access import Access
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant, Copy, Habits, Status, Trip
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.structures import Structure
from powerpatch.rules.combat.state.track import Track
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Grant
from powerpatch.rules.powers.limits import Limits
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.vehicle import HUGE, Vehicle

SOME_WEAPON = Weapon("weapon")  # all that is seen of whatever a stranger is armed with
_WAYS_OF_CASTING = (VulnerabilityKind.SPELLCRAFT, VulnerabilityKind.RITUAL)


class Acquaintance(NamedTuple):
    """Ids, from one seat."""

    there: frozenset[str]  # in sight
    known: frozenset[str]  # with their ratings on the table
    zones: frozenset[str]  # the names of those on its map


class Stranger(Combatant):
    def exclusion_by(self, limits: Limits) -> str:
        """Its tags are not known, so any power may be tried on it."""
        return ""

    def power_to_copy(self, name: str) -> Power:
        """Nor are its powers, so any may be asked for."""
        return Power(name or "One of its powers", 0)


def is_open_book(who: Combatant | Persona) -> bool:
    """A PC's ratings and dice are on the table, unless the GM has made a secret of it."""
    role = who.role if isinstance(who, Persona) else who.sheet.role
    return role is Role.PC and not who.hidden and not who.alias


@cache_by_identity
def familiar(combatant: Combatant, seen: Acquaintance) -> Combatant:
    """The PL of what a stranger did to it is the stranger's rating."""
    effects = []
    for active in combatant.status.effects:
        source = _source(combatant, active, seen)
        if active.source in seen.known or active.effect.becomes:
            effects.append(replace(active, source=source))
        else:
            effects.append(ActiveEffect(active.effect, source=source, turns_left=active.turns_left))
    summoner, trip = _in_sight(combatant.summoner, seen), _trip(combatant, seen)
    known = replace(
        combatant,
        summoner=summoner,
        trip=trip,
        orders=None,
        habits=replace(combatant.habits, orders=None),
        out_of_sight=False,
        copy=_copy(combatant, seen),
    )
    return known.with_status(effects=tuple(effects))


@cache_by_identity
def stranger(combatant: Combatant, seen: Acquaintance) -> Combatant:
    name = public_name(combatant)
    weapons = [Weapon(lost) for lost in combatant.dropped]
    if weapons_in_hand(combatant):
        weapons.append(SOME_WEAPON)
    return Stranger(
        combatant.id,
        name,
        combatant.side,
        Sheet(name, Role.NPC, weapons=tuple(weapons)),
        Status(outward_track(combatant.track), effects=tuple(_outward_effects(combatant, seen))),
        standing=combatant.standing,
        dropped=combatant.dropped,
        zone=combatant.zone,
        aloft=combatant.aloft,
        trip=_trip(combatant, seen),
        bystander=combatant.bystander,
        escaped=combatant.escaped,
        own_side=combatant.own_side,
        held_by=_in_sight(combatant.held_by, seen),
        claimed_by=combatant.claimed_by,
        summoner=_in_sight(combatant.summoner, seen),
    )


def thrall(combatant: Combatant, seen: Acquaintance) -> Combatant:
    """A stranger with what it takes to act for it: its ratings, attacks and working powers."""
    outward, access = stranger(combatant, seen), combatant.status.access
    unaffected = replace(combatant, habits=Habits()).with_status(effects=())
    sheet = replace(
        outward.sheet,
        attributes={attribute: rating_of(unaffected, attribute) for attribute in Attribute},
        size=combatant.sheet.size,
        powers=tuple(map(_bare, combatant.own_powers)),
        weapons=combatant.sheet.weapons,
        vulnerabilities=tuple(map(Vulnerability, filter(combatant.sheet.has, _WAYS_OF_CASTING))),
    )
    return replace(
        outward,
        sheet=sheet,
        habits=Habits(last_attack=combatant.habits.last_attack),
        seized=combatant.seized,
        has_summoned=combatant.has_summoned,
        has_used=combatant.has_used,
        copy=_copy(combatant, seen),
    ).with_status(
        track=combatant.track if type(combatant.track) is Body else outward.track,
        rounds_fired=combatant.status.rounds_fired,
        access=Access(chanted=access.chanted, ritual=access.ritual, prepared=access.prepared),
    )


@singledispatch
def outward_track(track: Track) -> Track:
    """How hurt a stranger looks, with nothing counted."""
    return Body(track.condition, wounded=bool(track.penalties(Purpose.DODGE)))


@outward_track.register
def _(track: Body) -> Track:
    return Body(
        track.condition,
        lost=min(track.lost, 2),
        wounded=track.wounded,
        dazes=min(track.dazes, 1),
        rousable=track.rousable,
        first_aid_used=track.first_aid_used,
    )


@outward_track.register
def _(track: Hull) -> Track:
    built = track.vehicle
    shape = Vehicle("vehicle", size=min(built.size, HUGE), shelter=built.shelter, flies=built.flies)
    return Hull(
        condition=track.condition,
        seats=track.seats,
        vehicle=shape,
        damage=track.damage,
        stationary=track.stationary,
    )


@outward_track.register
def _(track: Structure) -> Track:
    return Structure(track.condition, track.damaged, track.portable)


def _bare(power: Power) -> Power:
    """Without the GM's words on it, or the sheet of what it summons."""
    summons = power.summons
    if summons and summons.character:
        summons = replace(summons, character=Character(summons.character.name, role=Role.NPC))
    stunts = tuple(replace(stunt, description="") for stunt in power.stunts)
    return replace(power, description="", limitations=(), summons=summons, stunts=stunts)


def _copy(mimic: Combatant, seen: Acquaintance) -> Copy | None:
    copy = mimic.copy
    return copy and Copy(_bare(copy.power), _in_sight(copy.bearer, seen), copy.effect)


def _outward_effects(bearer: Combatant, seen: Acquaintance) -> Iterator[ActiveEffect]:
    """The heroes know all about what they did themselves."""
    for active in bearer.status.effects:
        effect, source = active.effect, _source(bearer, active, seen)
        if effect.faces:
            continue
        if active.source in seen.known:
            yield replace(active, source=source)
        elif Grant.SUMMONED not in effect.grants and active in bearer.effects_in_force:
            name = active.outward_name
            shape = Effect(name, grants=effect.grants, holds=effect.holds, controls=effect.controls)
            yield ActiveEffect(shape, source=source)


def _source(bearer: Combatant, active: ActiveEffect, seen: Acquaintance) -> str:
    """A stranger is named only as the one who is obeyed. Under someone unseen, nobody else is."""
    if active.effect.controls:
        return _in_sight(active.source, seen) if bearer.master in seen.there else ""
    return active.source if active.source in seen.known else ""


def _trip(traveller: Combatant, seen: Acquaintance) -> Trip | None:
    trip = traveller.trip
    if trip is None or trip.to not in seen.zones:
        return None
    return Trip(trip.to, trip.spent, tuple(who for who in trip.bringing if who in seen.there))


def _in_sight(who: str, seen: Acquaintance) -> str:
    return who if who in seen.there else ""


def public_name(combatant: Combatant) -> str:
    return alias_of(combatant) or combatant.label
