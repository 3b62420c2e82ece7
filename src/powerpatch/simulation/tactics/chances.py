"""An attack's results and their chances, solved a stage at a time.

A fight meets far fewer rolls to hit, and far fewer damage rolls, than pairs of the two. Each stage
is the real rule, explored with whatever only the other stage reads blanked out.
"""

from collections import defaultdict
from functools import lru_cache

from powerpatch.base.values import evolve
from powerpatch.dice.contest import Degree
from powerpatch.dice.exact import explore
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.odds.attacks import result_chances
from powerpatch.odds.contests import contest_odds
from powerpatch.rules.combat.attacks.attack import (
    Attack,
    AttackResult,
    lands,
    roll_damage,
    roll_to_hit,
)
from powerpatch.rules.combat.state.harm import Harm, Outcome, Person
from powerpatch.rules.epoints import Purse
from powerpatch.rules.settings import Settings

_BLANK = Pool(Rating(0))
_ANYONE = Person(0)

_Hit = tuple[Degree, Purse, Purse]


def results_of(attack: Attack) -> dict[AttackResult, float]:
    """Every distinct result, with each side taking the rerolls that its purse would ask for."""
    if attack.interception or attack.immune:
        return {result: float(chance) for result, chance in result_chances(attack).items()}
    aim = evolve(attack, damage=_BLANK, protection=_BLANK, health=_BLANK, victim=_ANYONE)
    results: dict[AttackResult, float] = defaultdict(float)
    for (hit, attacker, target), chance in _hits(aim):
        if not lands(attack, hit):
            results[AttackResult(hit, None, Harm(Outcome.MISS), attacker, target)] += chance
            continue
        landed = evolve(attack, to_hit=_BLANK, dodge=_BLANK, attacker=attacker, target=target)
        for result, share in _damage(landed, hit):
            results[result] += chance * share
    return dict(results)


def winning_chance(ours: Pool, theirs: Pool, settings: Settings) -> float:
    chances = contest_odds(ours, theirs, settings)
    return sum(float(chance) for degree, chance in chances.items() if degree.won)


def results_once_landed(attack: Attack) -> dict[AttackResult, float]:
    return dict(_damage(evolve(attack, to_hit=_BLANK, dodge=_BLANK), Degree.SUCCESS))


@lru_cache(maxsize=8192)
def _hits(attack: Attack) -> list[tuple[_Hit, float]]:
    def rule(table: Table) -> _Hit:
        hit, after = roll_to_hit(attack, table)
        return hit, after.attacker, after.target

    return [(hit, float(chance)) for hit, chance in explore(rule).items()]


@lru_cache(maxsize=8192)
def _damage(attack: Attack, hit: Degree) -> list[tuple[AttackResult, float]]:
    results = explore(lambda table: roll_damage(attack, hit, table))
    return [(result, float(chance)) for result, chance in results.items()]
