"""The exact odds of each maneuver, beside those of a plain attack."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from powerpatch.addons.tracker.attacking import CHOICES, TrackerAttack, maneuver_shifts, plan_swing
from powerpatch.addons.tracker.attacks import D20Attack
from powerpatch.addons.tracker.battle import Battle
from powerpatch.addons.tracker.fighter import Injury, Trait
from powerpatch.addons.tracker.swing import Swing, stage_odds, swing_odds
from powerpatch.base.errors import Refusal


class ManeuverOption(NamedTuple):
    shifts: dict[Trait, int]  # what gains, then what loses; empty for no maneuver
    attack: D20Attack
    swings: dict[str, Swing]  # by target
    reply: Swing  # the first target's own attack in return, which is where Defense shows

    @property
    def swing(self) -> Swing:
        return next(iter(self.swings.values()))

    @property
    def traits(self) -> list[Trait]:
        return list(self.shifts)

    @property
    def chances(self) -> dict[Injury, Fraction]:
        return swing_odds(self.swing)

    @property
    def is_hit(self) -> Fraction:
        return 1 - swing_odds(self.reply)[Injury.MISS]

    def ladder(self, target: str = "") -> dict[str, Fraction]:
        """The chance of a hit, and of each result or any worse one."""
        swing = self.swings[target] if target else self.swing
        injuries = swing_odds(swing)
        steps = dict(zip(self.attack.stages, stage_odds(swing), strict=False)) or {
            "hurts": injuries[Injury.BRUISED],
            "stuns": injuries[Injury.STUNNED] + injuries[Injury.STAGGERED],
            "drops": injuries[Injury.OUT],
        }
        or_worse = reversed(list(accumulate(reversed(steps.values()))))
        return {"hits": 1 - injuries[Injury.MISS], **dict(zip(steps, or_worse, strict=True))}


def choices_for(battle: Battle, strike: TrackerAttack) -> list[ManeuverOption]:
    """The attack with no new maneuver, then with each of the six that the rules allow now."""
    choices = [_choice(battle, replace(strike, plus=None, minus=None, description=""), {})]
    for plus, minus in CHOICES:
        with suppress(Refusal):
            shifts = maneuver_shifts(plus, minus, battle.rules.damage_step)
            maneuvering = replace(strike, plus=plus, minus=minus, description="?")
            choices.append(_choice(battle, maneuvering, shifts))
    return choices


def attacks_compared(battle: Battle, strike: TrackerAttack) -> list[ManeuverOption]:
    """Each way in which the attacker could attack the first target, with no new maneuver."""
    plain = replace(strike, plus=None, minus=None, description="", also=())
    choices = []
    for attack in (battle[strike.by] if strike.by else battle.active).ways_to_attack:
        with suppress(Refusal):
            choices.append(_choice(battle, replace(plain, power=attack.name), {}))
    return choices


def _choice(battle: Battle, strike: TrackerAttack, shifts: dict[Trait, int]) -> ManeuverOption:
    attacker, attack, swings = strike.plan(battle)
    target = battle[strike.target]
    reply = plan_swing(battle, target, attacker, target.usual_attack)
    return ManeuverOption(shifts, attack, swings, reply)
