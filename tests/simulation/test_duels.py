"""Duels against a Markov chain whose turns, dazes, wounds and knockback are written out afresh."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from math import sqrt
from typing import NamedTuple

import pytest

from powerpatch.dice.chances import total_weights
from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier, Rating
from powerpatch.files.encounters import read_encounter
from powerpatch.odds.attacks import result_chances
from powerpatch.rules.characters.traits import Reach, Weapon
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.state.harm import Person
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.epoints import Ask, Purse
from powerpatch.rules.settings import Settings
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.trial import Trial
from tests.fights import someone
from tests.paths import CASES
from tests.simulation.scenes import trial_of

FIGHTS = 20_000


class Duellist(NamedTuple):
    strength: int
    agility: int
    wits: int
    protection: int
    health: int
    gun: int = 0  # its damage; without one it fights unarmed
    points: int = 0
    wounded: bool = False
    dazes: int = 0
    floored: int = 0  # ends of turns until it is no longer knocked down

    def entry(self, name):
        ratings = dict(zip(self._fields[:5], self, strict=False))
        gun = Weapon("Gun", Reach.RANGED, Rating(self.gun))
        role, attack = "major-npc" if self.points else "npc", "Gun" if self.gun else "Unarmed"
        return someone(name, name, role=role, weapons=[gun], entry={"attack": attack}, **ratings)


def pool(level, shift=0):
    return Pool(Rating(level), modifiers=(Modifier("", shift),))


@cache
def strike(settings, pair, who, counterable=True):
    """The pairs that one attack can leave, or the winner's number."""
    actor, target = pair[who], pair[1 - who]
    upper_hand = not actor.gun and target.floored > 0
    hindrance = actor.wounded + bool(actor.dazes)
    attack = Attack(
        pool(actor.agility if actor.gun else actor.strength, upper_hand - hindrance),
        pool(target.agility, -target.wounded),
        pool(actor.gun or actor.strength),
        pool(target.protection),
        pool(target.health),
        Person(target.health, target.wounded),
        lethal=bool(actor.gun),
        target=Purse(target.points, Ask.BEFORE_DROPPING),
        settings=settings,
    )
    found = defaultdict(float)
    for result, chance in result_chances(attack).items():
        if result.harm.outcome.drops:
            found[who] += float(chance)
            continue
        hurled = not actor.gun and result.blow and result.blow.degree >= Degree.CRITICAL
        hit = target._replace(
            health=target.health - result.harm.loss,
            wounded=target.wounded or result.harm.loss > 0,
            dazes=min(target.dazes + result.harm.dazes, 6),
            points=result.target.points,
            floored=2 if hurled else target.floored,
        )
        done = actor._replace(dazes=max(actor.dazes - 1, 0))
        after = (hit, done) if who else (done, hit)
        counters = counterable and settings.counterattack
        counters = counters and result.hit is Degree.CRITICAL_FAILURE
        for end, share in (
            strike(settings, after, 1 - who, False) if counters else {after: 1}
        ).items():
            found[end] += float(chance) * share
    return found


@cache
def orders(settings, pair):
    """The chance of each sequence of actions in a turn."""
    dice = (pool(duellist.wits, -duellist.wounded).dice for duellist in pair)
    ours, theirs = map(total_weights, dice)
    whole, found = sum(ours.values()) * sum(theirs.values()), defaultdict(float)
    for (a, ways_a), (b, ways_b) in product(ours.items(), theirs.items()):
        twice = settings.critical_initiative and a != b and max(a, b) >= 2 * min(a, b)
        leaders = (0, 1) if a == b else (int(b > a),)
        for lead in leaders:
            found[(lead,) * (1 + twice) + (1 - lead,)] += ways_a * ways_b / whole / len(leaders)
    return found


def chance_that_the_first_wins(first, second, settings):
    """Pushes the chances forward turn by turn, until next to nothing is undecided."""
    won, going = 0, {((first, second), None): 1}
    while sum(going.values()) > 1e-4:
        turns = defaultdict(float)
        for (pair, kept), chance in going.items():
            for order, share in ({kept: 1} if kept else orders(settings, pair)).items():
                turns[pair, order, order[-2:] if settings.initiative == "once" else None] += (
                    chance * share
                )
        going = defaultdict(float)
        while turns:
            acting, turns = turns, defaultdict(float)
            for (pair, order, kept), chance in acting.items():
                if not order:
                    pair = tuple(d._replace(floored=max(d.floored - 1, 0)) for d in pair)
                    going[pair, kept] += chance
                    continue
                for end, share in strike(settings, pair, order[0]).items():
                    if isinstance(end, int):
                        won += chance * share * (end == 0)
                    else:
                        turns[end, order[1:], kept] += chance * share
        going = {state: chance for state, chance in going.items() if chance > 1e-8}
    return won


def simulated(trial):
    return (
        Simulator(workers=1)
        .study(trial, SimulationEffort.of(FIGHTS), 1)
        .run()
        .tally.wins(trial.sides[0])
        / FIGHTS
    )


def within_sampling_error_of(chance):
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / FIGHTS))


def test_the_reference_duel_has_its_exact_chance():
    marshal, boilerplate = Duellist(1, 3, 1, 2, 3, gun=3), Duellist(1, 2, 2, 3, 2, gun=4)
    exact = chance_that_the_first_wins(marshal, boilerplate, Settings())
    assert exact == pytest.approx(0.675099, abs=1e-4)
    duel = read_encounter(CASES / "duel.yaml")
    assert simulated(Trial.of(line_up(duel, Settings()))) == within_sampling_error_of(0.675099)


BOXER, BRAWLER = Duellist(2, 2, 2, 2, 1), Duellist(2, 1, 1, 1, 2)
SHOOTER = Duellist(1, 2, 1, 2, 2, gun=2, points=1)


@pytest.mark.parametrize(
    ("first", "second", "house_rules"),
    [
        (BOXER, BRAWLER, {}),
        (BOXER, BRAWLER, {"counterattack": True, "critical_initiative": False}),
        (SHOOTER, BOXER, {"ties": "reroll", "double_critical": "3x"}),
        (SHOOTER, BOXER, {"initiative": "once", "double_critical": "both", "death": "heroic"}),
    ],
)
def test_a_duel_has_its_exact_chance_under_every_setting(first, second, house_rules):
    exact = chance_that_the_first_wins(first, second, replace(Settings(), **house_rules))
    trial = trial_of(first.entry("First"), second.entry("Second"), **house_rules)
    assert simulated(trial) == within_sampling_error_of(exact)
