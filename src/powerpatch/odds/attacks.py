"""The exact chances of an attack, from the rule that live play calls."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from powerpatch.dice.contest import Degree
from powerpatch.dice.exact import explore
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.rules.combat.attacks.attack import Attack, AttackResult, resolve_attack, roll_damage
from powerpatch.rules.combat.attacks.situations import Situation, in_situations
from powerpatch.rules.combat.state.body import WOUND
from powerpatch.rules.combat.state.harm import Machine, Outcome, Person, Victim
from powerpatch.rules.epoints import Ask
from powerpatch.rules.settings import Settings


def result_chances(attack: Attack) -> Mapping[AttackResult, Fraction]:
    """Every distinct result. Each side takes the rerolls that its purse would ask for."""
    return _solve(attack.nameless())


def attack_odds(attack: Attack, rerolls: bool = False) -> dict[Outcome, Fraction]:
    """The chance of each outcome. Only extra PLs already declared are spent, unless `rerolls`."""
    if not rerolls:
        attacker, target = (replace(p, ask=Ask.NEVER) for p in (attack.attacker, attack.target))
        attack = replace(attack, attacker=attacker, target=target)
    odds = dict.fromkeys(attack.victim.outcomes, Fraction(0))
    for result, chance in result_chances(attack).items():
        odds[result.harm.outcome] += chance
    return odds


def attack_between(
    attack: Rating,
    dodge: Rating,
    damage: Rating,
    protection: Rating,
    *,
    health: Rating = Rating(1),
    lethal: bool = False,
    vehicle: bool = False,
    situations: Collection[Situation] = (),
    settings: Settings = Settings(),
) -> Attack:
    """An attack from bare ratings. Under `death: heroic` the target counts as a hero."""
    hurt = Situation.TARGET_WOUNDED in situations
    victim: Victim = (
        Machine(Outcome.DAMAGED if hurt else Outcome.UNHARMED)
        if vehicle
        else Person(health.level, wounded=hurt, spared=settings.death == "heroic")
    )
    plain = Attack(
        Pool(attack),
        Pool(dodge, modifiers=(WOUND,) if hurt else ()),
        Pool(damage),
        Pool(protection),
        Pool(health),
        victim,
        lethal=lethal,
        settings=settings,
    )
    return in_situations(plain, set(situations))


@lru_cache(maxsize=32768)
def _solve(attack: Attack) -> Mapping[AttackResult, Fraction]:
    return explore(lambda table: resolve_attack(attack, table))


def impact_odds(impact: Attack) -> dict[Outcome, Fraction]:
    """The chance of each outcome, with no E-point rerolls."""
    impact = replace(impact, target=replace(impact.target, ask=Ask.NEVER))
    chances = explore(lambda table: roll_damage(impact, Degree.SUCCESS, table).harm.outcome)
    return {outcome: chances.get(outcome, Fraction(0)) for outcome in impact.victim.outcomes}
