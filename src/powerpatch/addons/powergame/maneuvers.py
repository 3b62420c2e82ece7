"""Maneuvers: +2 on one total and −2 on another, for a description and the turn's movement (Y3)."""

from dataclasses import dataclass

from powerpatch.addons.checks import check_option
from powerpatch.addons.maneuver import Maneuvered, described, trade
from powerpatch.base.errors import Refusal
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.action import acting
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Lasts

TRAITS = (Purpose.ATTACK, Purpose.DAMAGE, Purpose.DODGE)
_NAMES = {trait: f"Maneuver ({trait})" for trait in TRAITS}


def maneuvering(combatant: Combatant, plus: Purpose, minus: Purpose) -> Combatant:
    """Attack and damage last for one attack, and dodge to the next turn. It never stacks."""
    for trait in (plus, minus):
        if trait not in TRAITS:
            raise Refusal(f"A maneuver trades attack, damage or dodge, not {trait}.")
    combatant = combatant.without_effects(lambda active: active.effect.name in _NAMES.values())
    for trait, points in trade(plus, minus).items():
        effect = Effect(
            _NAMES[trait],
            bonuses={trait: points},
            lasts=Lasts.UNTIL_NEXT_ACTION,
            spent_by=() if trait is Purpose.DODGE else (Purpose.ATTACK,),
        )
        combatant = combatant.with_effect(ActiveEffect(effect))
    return combatant


def why_no_maneuver(fight: Fight, actor: Combatant) -> str:
    """It comes on one's own turn and before any attack, so that its penalty cannot be ducked."""
    if actor is not fight.active:
        return f"It is not {actor.label}’s turn."
    if fight.slots[actor.id].attacked:
        return f"{actor.label} has already attacked this turn."
    maneuvered = any(active.effect.name in _NAMES.values() for active in actor.status.effects)
    has_moved = fight.slots[actor.id].moved and not maneuvered
    if not actor.can_act or fight.hold_on(actor) or has_moved:
        return f"{actor.label} has no movement to give up."
    return ""


@dataclass(frozen=True, kw_only=True)
class Maneuver(FightCommand):
    """Give up the turn's movement for +2 on attack, damage or dodge and −2 on another."""

    who: Someone = ""
    description: str = ""
    plus: Purpose
    minus: Purpose

    def apply(self, fight: Fight, table: Table) -> Fight:
        check_option(fight, "maneuvers")
        actor = fight[self.who] if self.who else acting(fight)
        if reason := why_no_maneuver(fight, actor):
            raise Refusal(reason)
        bonuses = trade(self.plus.value, self.minus.value)
        table.note(Maneuvered(actor.id, described(self.description), bonuses))
        return fight.with_combatants(maneuvering(actor, self.plus, self.minus)).with_slot(
            actor.id, moved=True
        )
