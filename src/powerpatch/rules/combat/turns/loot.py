"""Portable objects: who holds them, and what makes them let go (S8)."""

from dataclasses import replace

from powerpatch.dice.table import Table
from powerpatch.rules.combat.attacks.reach import out_of_contact, span_between
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.placing import in_other_hands, is_held
from powerpatch.rules.combat.state.structures import is_loot


def loot_at_hand(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [one for one in fight.those(is_loot) if not why_not_taken(fight, actor, one)]


def why_not_taken(fight: Fight, actor: Combatant, thing: Combatant) -> str:
    if not is_loot(thing):
        return f"{thing.label} is not a portable object."
    if not thing.is_present:
        return f"{thing.label} is gone."
    if thing.held_by == actor.id:
        return f"{actor.label} already has {thing.label}."
    if why := in_other_hands(thing, actor):
        return why
    if not actor.track.is_person or not fight.is_at_large(actor):
        return f"{actor.label} is in no position to pick anything up."
    return out_of_contact(actor, thing, span_between(fight, actor, thing))


def hand_to(fight: Fight, thing: str, holder: str, table: Table) -> Fight:
    table.note(Did(Deed.TOOK_LOOT, holder, thing))
    taken = replace(fight[thing], held_by=holder, claimed_by=fight[holder].side)
    return fight.with_combatants(taken)


def let_go(fight: Fight, thing: str) -> Fight:
    return fight.with_combatants(replace(fight[thing], held_by="", aloft=False))


def keep_loot_with_holders(fight: Fight, table: Table) -> Fight:
    """It flies and flees with its holder, and drops from one who goes down or is held."""
    for loot in fight.those(is_held):
        if (
            loot.held_by not in fight
            or loot.condition is Condition.DEAD
            or (holder := fight[loot.held_by]).zone != loot.zone
        ):
            fight = let_go(fight, loot.id)
        elif holder.standing is not Standing.FLED and not fight.is_at_large(holder):
            table.note(Did(Deed.DROPPED, holder.id, loot.id))
            fight = let_go(fight, loot.id)
        else:
            now = replace(loot, aloft=holder.aloft, claimed_by=holder.side)
            now = replace(now, standing=holder.standing, escaped=holder.escaped)
            fight = fight if now == loot else fight.with_combatants(now)
    return fight
