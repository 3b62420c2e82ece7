"""The start of a turn, and of each one's place in it."""

from collections.abc import Sequence

from powerpatch.dice.table import Table
from powerpatch.rules.combat.attacks.aftermath import end_effects
from powerpatch.rules.combat.attacks.holds import contest_afresh, squeeze
from powerpatch.rules.combat.events import Deed, Did, TurnBegan
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Arrival, Fight
from powerpatch.rules.combat.turns.initiative import keeps_its_order, slot_in
from powerpatch.rules.combat.turns.settling import settle
from powerpatch.rules.powers.effects import Lasts


def open_turn(fight: Fight, table: Table) -> Fight:
    """What happens as a turn starts, before initiative (S1)."""
    fight = fight.with_fields(turn=fight.turn + 1, turn_closed=False)
    table.note(TurnBegan(fight.turn))
    due = [arrival for arrival in fight.arrivals if arrival.turn and arrival.turn <= fight.turn]
    if not due:
        return fight
    fight, newcomers = admit(fight, due, table)
    return slot_in(fight, newcomers, table) if keeps_its_order(fight) else fight


def admit(fight: Fight, due: Sequence[Arrival], table: Table) -> tuple[Fight, list[Combatant]]:
    """Put arrivals on the roster. They still need a place in the order (S1)."""
    newcomers = [combatant for arrival in due for combatant in arrival.combatants]
    for newcomer in newcomers:
        table.note(Did(Deed.ARRIVED, newcomer.id))
    later = tuple(arrival for arrival in fight.arrivals if arrival not in due)
    return fight.with_fields(combatants=(*fight.combatants, *newcomers), arrivals=later), newcomers


def begin_slot(fight: Fight, who: str, table: Table) -> Fight:
    """What happens as someone's place in the turn comes."""
    before = fight
    fight = fight.with_combatants(
        end_effects(fight[who], lambda a: a.effect.lasts is Lasts.UNTIL_NEXT_ACTION, table)
    )
    for active in fight[who].status.effects:
        if active.fresh_contest and fight[who].is_up:
            fight = contest_afresh(fight, who, active, table)
    for grip in fight.grips:
        if grip.holder == who and grip.strangling and grip.turn < fight.turn:
            fight = squeeze(fight, grip, table)
    begun = fight.with_slot(who, begun=True)
    if cost := sum(active.effect.costs_actions for active in fight[who].effects_in_force):
        begun = begun.with_slot(who, actions=max(fight.slots[who].actions - cost, 0))
    return begun if fight is before else settle(begun, table)
