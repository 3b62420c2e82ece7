"""Things that end by themselves: with time, or when whoever kept them up goes down."""

from collections.abc import Callable
from dataclasses import replace

from powerpatch.dice.table import Table
from powerpatch.rules.combat.combatant import Combatant, Standing
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.fight import Fight, Grip
from powerpatch.rules.effects import ActiveEffect, Grant, Lasts

# The rules' own short-lived states come and go too often to be worth a line in the log.
_UNREMARKED = {Grant.SURPRISED, Grant.EVADING, Grant.KNOCKED_DOWN}


def pass_time(fight: Fight, turns: int, table: Table) -> Fight:
    """Run every combatant's timers forward."""
    changed = []
    for combatant in fight.combatants:
        combatant = combatant.with_track(combatant.track.elapse(fight, combatant, turns, table))
        changed.append(_age_effects(fight, combatant, turns, table))
    return release_the_fallen(fight.updated(*changed), table)


def end_effects(
    combatant: Combatant, ends: Callable[[ActiveEffect], bool], table: Table
) -> Combatant:
    for active in filter(ends, combatant.status.effects):
        if not _UNREMARKED.intersection(active.effect.grants):
            table.note(Did(Deed.EFFECT_ENDED, combatant.id, thing=active.effect.name))
    return combatant.without_effects(ends)


def stop_keeping_up(fight: Fight, stopped: Callable[[str], bool], table: Table) -> Fight:
    """End the kept-up effects of everyone who has `stopped`."""

    def ends(active: ActiveEffect) -> bool:
        return (
            active.effect.lasts is Lasts.KEPT_UP and bool(active.source) and stopped(active.source)
        )

    affected = (combatant for combatant in fight.combatants if combatant.status.effects)
    return fight.updated(*(end_effects(combatant, ends, table) for combatant in affected))


def release_the_fallen(fight: Fight, table: Table) -> Fight:
    """End the holds and kept-up effects of those who are down or gone."""

    def is_gone(who: str) -> bool:
        return who not in fight or not fight[who].is_fighting or fight[who].is_helpless

    def is_broken(grip: Grip) -> bool:
        if is_gone(grip.holder) or grip.held not in fight:
            return True
        return not fight[grip.held].is_up or fight[grip.held].standing is Standing.FLED

    if any(map(is_broken, fight.grips)):
        fight = replace(fight, grips=tuple(grip for grip in fight.grips if not is_broken(grip)))
    return stop_keeping_up(fight, is_gone, table)


def _age_effects(fight: Fight, combatant: Combatant, turns: int, table: Table) -> Combatant:
    if all(active.turns_left is None for active in combatant.status.effects):
        return combatant
    combatant = end_effects(
        combatant, lambda a: a.turns_left is not None and fight.runs_out(a.turns_left, turns), table
    )
    aged = tuple(
        a if a.turns_left is None else replace(a, turns_left=a.turns_left - turns)
        for a in combatant.status.effects
    )
    return combatant.with_status(effects=aged)
