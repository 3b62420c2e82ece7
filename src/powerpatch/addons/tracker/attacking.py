"""The Universal Combat Maneuver, the feats that it replaces, and attacking."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from powerpatch.addons.checks import check_bonus, check_range
from powerpatch.addons.d20_numbers import Bonus
from powerpatch.addons.maneuver import STEP, Maneuvered, described, trade
from powerpatch.addons.tracker.attacks import Aim, D20Attack, Save
from powerpatch.addons.tracker.battle import Battle, TrackerCommand
from powerpatch.addons.tracker.conditions import UNCONSCIOUS, D20Condition
from powerpatch.addons.tracker.d20s import D20s
from powerpatch.addons.tracker.events import TrackerSwung
from powerpatch.addons.tracker.fighter import Fighter, Injury, Trait
from powerpatch.addons.tracker.swing import Landing, Swing, resolve_swing
from powerpatch.addons.tracker.turns import check_action, end_turn, on_if_spent, spend_action
from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.dice.events import Event

MOST_FEAT_POINTS = 5
CHOICES = tuple(permutations(Trait, 2))  # the six maneuvers, as what gains and what loses


class Feat(StrEnum):
    POWER_ATTACK = "power-attack"
    ACCURATE_ATTACK = "accurate-attack"
    ALL_OUT_ATTACK = "all-out-attack"
    DEFENSIVE_ATTACK = "defensive-attack"
    AIM = "aim"
    AGGRESSIVE_STANCE = "aggressive-stance"
    DEFENSIVE_STANCE = "defensive-stance"
    IMPROVISED_WEAPON = "improvised-weapon"
    SNEAK_ATTACK = "sneak-attack"
    GRAPPLE = "grapple"

    @property
    def stacks(self) -> bool:
        """Whether it can go with a maneuver, which replaces all the others."""
        return self in (Feat.SNEAK_ATTACK, Feat.GRAPPLE)

    @property
    def words(self) -> str:
        return self.replace("-", " ").replace("all out", "all-out")


FEAT_TRADES = {  # what gains, and what loses
    Feat.POWER_ATTACK: (Trait.DAMAGE, Trait.ATTACK),
    Feat.ACCURATE_ATTACK: (Trait.ATTACK, Trait.DAMAGE),
    Feat.ALL_OUT_ATTACK: (Trait.ATTACK, Trait.DEFENSE),
    Feat.DEFENSIVE_ATTACK: (Trait.DEFENSE, Trait.ATTACK),
}


def maneuver_shifts(plus: Trait, minus: Trait, damage_step: int = STEP) -> dict[Trait, int]:
    shifts = trade(plus, minus)
    if Trait.DAMAGE in shifts:
        shifts[Trait.DAMAGE] = damage_step if plus is Trait.DAMAGE else -damage_step
    return shifts


@dataclass(frozen=True, kw_only=True)
class MakeManeuver(TrackerCommand, kind="tracker-maneuver"):
    """Spend a move action on +2 to attack, damage or defense and −2 to another, for a round."""

    description: str = ""
    plus: Trait
    minus: Trait

    def made(self, battle: Battle) -> tuple[Battle, Event]:
        actor = battle.active
        if actor.maneuver:
            raise Refusal(f"{actor.name} has already made a maneuver, and they do not stack.")
        shifts = maneuver_shifts(self.plus, self.minus, battle.rules.damage_step)
        actor = replace(actor.shifted(shifts), maneuver=described(self.description))
        event = Maneuvered(actor.name, actor.maneuver, {t.value: n for t, n in shifts.items()})
        return spend_action(battle).updated(actor), event

    def play(self, battle: Battle, dice: D20s) -> Battle:
        battle, event = self.made(battle)
        dice.note(event)
        return on_if_spent(battle, dice)


class PlannedSwings(NamedTuple):
    attacker: Fighter  # with its shifts
    attack: D20Attack
    swings: dict[str, Swing]  # by target, the first one first

    @property
    def swing(self) -> Swing:
        return next(iter(self.swings.values()))


@dataclass(frozen=True, kw_only=True)
class TrackerAttack(TrackerCommand, kind="tracker-attack"):
    """Attack, after a maneuver if `plus` and `minus` are given, and end the turn.

    With `by`, anyone attacks and the turn stays where it is.
    """

    target: str
    also: tuple[str, ...] = ()  # the others whom an area catches
    by: str = ""
    power: str = ""  # one of the attacker's attacks; against a force, any of its powers
    description: str = ""
    plus: Trait | None = None
    minus: Trait | None = None
    feats: tuple[Feat, ...] = ()
    points: int = MOST_FEAT_POINTS  # for each feat that trades one trait for another
    modifiers: dict[Trait, Bonus] = field(default_factory=dict)  # the GM's, for everything else
    take_ten: bool = False

    def play(self, battle: Battle, dice: D20s) -> Battle:
        if maneuver := self._maneuver():
            battle, event = maneuver.made(battle)
            dice.note(event)
        attacker, attack, swings = self._planned(battle)
        using = (*filter(None, [attack.name]), *(feat.words for feat in self.feats))
        for name, swing in swings.items():
            landing = resolve_swing(swing, dice, attacker.name, name)
            target = suffering(battle, battle[name], against(battle[name], attack), landing)
            leaves = attack.stages[landing.stage - 1] if landing.stage else ""
            dice.note(
                TrackerSwung(attacker.name, name, using, swing, *landing[:5], target.hurt, leaves)
            )
            battle = battle.updated(target)
        lasting = {Trait.DEFENSE: attacker.shifts.get(Trait.DEFENSE, 0)}
        battle = battle.updated(replace(attacker, shifts={}).shifted(lasting))
        return battle if self.by else end_turn(battle, dice)

    def plan(self, battle: Battle) -> PlannedSwings:
        """The attack as it would be rolled."""
        maneuver = self._maneuver()
        return self._planned(maneuver.made(battle)[0] if maneuver else battle)

    def _maneuver(self) -> MakeManeuver | None:
        if not (self.plus or self.minus or self.description.strip()):
            return None
        if not (self.plus and self.minus):
            raise Refusal("A maneuver needs both a trait that gains and one that loses.")
        if self.by:
            raise Refusal("A maneuver takes a move action, so it cannot be made out of turn.")
        return MakeManeuver(description=self.description, plus=self.plus, minus=self.minus)

    def _planned(self, battle: Battle) -> PlannedSwings:
        acting = battle.active
        attacker = self._with_feats(battle[self.by] if self.by else acting)
        check_action(attacker, 0 if self.by else battle.spent)
        attack = self._attack(attacker)
        _check_attack(attacker, attack)
        targets = {battle[name].name: battle[name] for name in (self.target, *self.also)}
        if len(targets) > 1 and not attack.aim.is_area:
            raise Refusal(f"{attack.name or 'That attack'} has no area, so it takes one target.")
        swings = {}
        for name, target in targets.items():
            self._check_target(attacker, attack, target)
            swing = plan_swing(battle, attacker, target, attack)
            swings[name] = replace(swing, takes_ten=self.take_ten)
        return PlannedSwings(attacker, attack, swings)

    def _attack(self, attacker: Fighter) -> D20Attack:
        if not self.power:
            return attacker.usual_attack
        what = f"attack or power of {attacker.name}’s called"
        return find_named(attacker.ways_to_attack, lambda way: way.name, self.power, what)

    def _check_target(self, attacker: Fighter, attack: D20Attack, target: Fighter) -> None:
        if target.name == attacker.name:
            raise Refusal(f"{target.name} cannot be both the attacker and the target.")
        if not target.is_up:
            raise Refusal(f"{target.name} is already out.")
        if attack not in attacker.arsenal and not target.is_force:
            raise Refusal(
                f"{attack.name} counts as damage only against a force. "
                "To have it call for a save, make it one of the fighter’s attacks."
            )
        if self.take_ten and (attacker.is_minion or not target.is_minion):
            raise Refusal("Only a non-minion can take 10, and only to hit a minion.")

    def _with_feats(self, attacker: Fighter) -> Fighter:
        check_range("A feat’s points", self.points, 1, MOST_FEAT_POINTS)
        for feat in dict.fromkeys(self.feats):
            if attacker.maneuver and not feat.stacks:
                raise Refusal(f"A maneuver replaces {feat.words}, so the two do not stack.")
            if feat in FEAT_TRADES:
                plus, minus = FEAT_TRADES[feat]
                attacker = attacker.shifted({plus: self.points, minus: -self.points})
        for trait, points in self.modifiers.items():
            check_bonus(f"The {trait} modifier", points)
        return attacker.shifted(self.modifiers)


def against(target: Fighter, attack: D20Attack) -> D20Attack:
    """Against a force, every power is damage of its rank."""
    if target.is_force and (attack.stages or attack.save is not Save.TOUGHNESS):
        return replace(attack, save=Save.TOUGHNESS, leaves="", lasting=False, opposed=False)
    return attack


def plan_swing(battle: Battle, attacker: Fighter, target: Fighter, attack: D20Attack) -> Swing:
    """The bare numbers, with every shift, Force modifier and condition counted."""
    rules, attack = battle.rules, against(target, attack)
    rank = attack.damage + attacker.shifts.get(Trait.DAMAGE, 0)
    save = target.save_bonus(attack.save) + target.force_modifier * rules.force_toughness
    armored = attack.save is Save.TOUGHNESS and not attack.penetrating
    return Swing(
        attack.attack + attacker.attack_modifier,
        target.defense,
        rank + attacker.force_modifier * rules.force_damage,
        save - (0 if attack.stages else target.hurt.penalty(attack.lethal)),
        attack.lethal,
        by_minion=attacker.is_minion,
        at_minion=target.is_minion,
        at_staggered=target.hurt.staggered,
        save=attack.save,
        stages=len(attack.stages),
        least_stage=_least_stage(target, attack.stages),
        aim=attack.aim,
        reflex=target.save_bonus(Save.REFLEX),
        evasion=target.stats.evasion,
        impervious=target.stats.impervious * armored,
        threat=attack.threat,
        blind=not attacker.sees,
        opposed=attack.opposed,
    )


def _least_stage(target: Fighter, stages: list[str]) -> int:
    """A power never eases what it has already done, and some conditions worsen when repeated."""
    held = (
        stages.index(condition.name) + 1 + condition.hindrance.worsens
        for condition in target.conditions
        if condition.name in stages
    )
    return max(held, default=1)


def suffering(battle: Battle, target: Fighter, attack: D20Attack, landing: Landing) -> Fighter:
    if landing.stage:
        return _afflicted(target, attack, landing)
    if landing.degree:
        target = replace(target, hurt=target.hurt.after(landing.degree, attack.lethal))
    if landing.injury is Injury.OUT:
        return target.knocked_out()
    if landing.injury in (Injury.STUNNED, Injury.STAGGERED):
        return replace(target, stunned_until=battle.a_round_from_now)
    return target


def _check_attack(attacker: Fighter, attack: D20Attack) -> None:
    for condition in attacker.conditions:
        if not condition.hindrance.attacks:
            raise Refusal(f"{attacker.name} is {condition.name}, and cannot attack.")
    if attack.aim is Aim.PERCEPTION and not attacker.sees:
        raise Refusal(f"{attacker.name} is blinded, and {attack.name} needs a target in sight.")
    if not attack.aim.rolls_to_hit and attacker.shifts.get(Trait.ATTACK, 0) < 0:
        raise Refusal(f"{attack.name} makes no attack roll, so it has no attack bonus to give up.")


def _afflicted(target: Fighter, attack: D20Attack, landing: Landing) -> Fighter:
    name, target = attack.stages[landing.stage - 1], target.without(*attack.stages)
    if name == UNCONSCIOUS:
        return target.knocked_out()
    condition = D20Condition(name)
    if attack.lasting and landing.difficulty is not None:
        save = condition.hindrance.ended_by or attack.save
        condition = D20Condition(name, save, landing.difficulty, tries=1)
    return target.under(condition)
