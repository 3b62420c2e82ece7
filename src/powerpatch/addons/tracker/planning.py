"""From two fighters to the bare numbers of an attack, and from its landing back to the target."""

from dataclasses import replace

from powerpatch.addons.tracker.attacks import D20Attack, Save
from powerpatch.addons.tracker.battle import Battle
from powerpatch.addons.tracker.conditions import UNCONSCIOUS, D20Condition
from powerpatch.addons.tracker.fighter import Fighter, Injury, Trait
from powerpatch.addons.tracker.swing import Landing, Swing


def against(target: Fighter, attack: D20Attack) -> D20Attack:
    """Against a force, every power is damage of its rank."""
    if target.is_force and (attack.stages or attack.save is not Save.TOUGHNESS):
        return replace(attack, save=Save.TOUGHNESS, leaves="", lasting=False, opposed=False)
    return attack


def plan_swing(battle: Battle, attacker: Fighter, target: Fighter, attack: D20Attack) -> Swing:
    """With every shift, Force modifier and condition counted."""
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


def _afflicted(target: Fighter, attack: D20Attack, landing: Landing) -> Fighter:
    name, target = attack.stages[landing.stage - 1], target.without(*attack.stages)
    if name == UNCONSCIOUS:
        return target.knocked_out()
    condition = D20Condition(name)
    if attack.lasting and landing.difficulty is not None:
        save = condition.hindrance.ended_by or attack.save
        condition = D20Condition(name, save, landing.difficulty, tries=1)
    return target.under(condition)
