"""Putting someone in a zone, with all that goes where they go."""

from dataclasses import replace

from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.track import Carrier


def place(fight: Fight, who: str, zone: str, aloft: bool = False) -> Fight:
    """Put someone somewhere, with everyone aboard and all their loot. Holds do not stretch."""
    track = fight[who].track
    riders = [seat.who for seat in track.seats] if isinstance(track, Carrier) else []
    party = [fight[one] for one in (who, *riders) if one in fight]
    party += [loot for one in party for loot in loot_of(fight, one.id)]
    left = {c.id for c in party if c.zone != zone}
    fight = fight.with_combatants(*(replace(c, zone=zone, aloft=aloft, trip=None) for c in party))
    for grip in fight.grips:
        if (grip.holder in left) != (grip.held in left):
            fight = fight.without_grip(grip)
    return fight


def loot_of(fight: Fight, holder: str) -> list[Combatant]:
    return [one for one in fight.those(is_held) if one.held_by == holder]


def bearer_of(fight: Fight, one: Combatant) -> Combatant:
    """Whoever holds it, if it is loot in someone's hands; or else itself."""
    return fight[one.held_by] if one.held_by and one.held_by in fight else one


def in_other_hands(thing: Combatant, taker: Combatant) -> str:
    """Why loot cannot be taken or moved, if that is why (S8)."""
    if thing.held_by in ("", taker.id):
        return ""
    return f"{thing.label} is in other hands, until it is put down or knocked away."


def is_held(one: Combatant) -> bool:
    return bool(one.held_by)
