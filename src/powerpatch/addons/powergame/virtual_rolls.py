"""Virtual rolls: one assigned face for every die of a roll (Y2)."""

from dataclasses import dataclass

from powerpatch.addons.checks import check_option
from powerpatch.base.references import CombatantId
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Lasts

USUAL_FACE = 3


@dataclass(frozen=True)
class FaceAssigned(Event):
    who: CombatantId
    purpose: Purpose
    face: int


@dataclass(frozen=True, kw_only=True)
class AssignFace(FightCommand):
    """Give every die of someone's next roll of one kind the same face."""

    target: Someone
    purpose: Purpose = Purpose.ATTACK
    face: int = USUAL_FACE

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        check_option(fight, "virtual_rolls")
        roller = fight[self.target]
        effect = Effect(
            f"Virtual {self.purpose} roll",
            faces={self.purpose: self.face},
            lasts=Lasts.TURNS,
            spent_by=(self.purpose,),
        )
        table.note(FaceAssigned(roller.id, self.purpose, self.face))
        # With no clock started, it waits for its roll or for the end of the fight.
        return fight.with_combatants(roller.with_effect(ActiveEffect(effect)))
