"""The exact odds of each maneuver, beside those of a plain attack."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from powerpatch.addons.tracker.attacking import CHOICES, Strike, maneuver_shifts, plan_swing
from powerpatch.addons.tracker.battle import Battle
from powerpatch.addons.tracker.fighter import Injury, Trait
from powerpatch.addons.tracker.swing import Swing, swing_odds


class Choice(NamedTuple):
    shifts: dict[Trait, int]  # what gains, then what loses; empty for no maneuver
    swing: Swing
    reply: Swing  # the target's own attack in return, which is where Defense shows

    @property
    def traits(self) -> list[Trait]:
        return list(self.shifts)

    @property
    def chances(self) -> dict[Injury, Fraction]:
        return swing_odds(self.swing)

    @property
    def hits(self) -> Fraction:
        return 1 - self.chances[Injury.MISS]

    @property
    def hurts(self) -> Fraction:
        return self.hits - self.chances[Injury.UNHARMED]

    @property
    def stuns(self) -> Fraction:
        """Or worse."""
        return self.hurts - self.chances[Injury.BRUISED]

    @property
    def drops(self) -> Fraction:
        return self.chances[Injury.OUT]

    @property
    def is_hit(self) -> Fraction:
        return 1 - swing_odds(self.reply)[Injury.MISS]


def choices_for(battle: Battle, strike: Strike) -> list[Choice]:
    """The attack with no new maneuver, then with each of the six if one can still be made."""
    attacker, swing = replace(strike, plus=None, minus=None, description="").plan(battle)
    reply = plan_swing(battle, battle[strike.target], attacker)
    choices = [Choice({}, swing, reply)]
    has_time = not strike.by and attacker.actions - battle.spent > 1
    if not has_time or not all(feat.stacks for feat in strike.feats):
        return choices
    for plus, minus in CHOICES:
        attacker, swing = replace(strike, plus=plus, minus=minus, description="?").plan(battle)
        reply = plan_swing(battle, battle[strike.target], attacker)
        choices.append(Choice(maneuver_shifts(plus, minus, battle.rules.damage_step), swing, reply))
    return choices
