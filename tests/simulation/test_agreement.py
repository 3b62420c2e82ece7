"""The cache against the table's own commands, playing the same tactics."""

import gc
import weakref

import pytest

from powerpatch import Settings, read_encounter
from powerpatch.odds.attacks import result_chances
from powerpatch.rules.combat.attacks import strikes
from powerpatch.rules.combat.attacks.options import attack_options
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.simulation.cache import steps
from powerpatch.simulation.cache.runner import CachedRunner
from powerpatch.simulation.tactics import sketches
from powerpatch.simulation.tactics.attacking import plan_swing
from powerpatch.simulation.tactics.chances import results_of
from powerpatch.simulation.trial import Trial
from tests.fights import foe, someone
from tests.paths import CASES
from tests.simulation.scenes import (
    SCENES,
    trial_of,
    wild_disagreements,
)
from tests.whole.test_random_scenes import everything


@pytest.mark.parametrize("scene", SCENES)
def test_whole_draws_agree_with_playing_die_by_die(scene):
    assert wild_disagreements(SCENES[scene](), 300, 60) == {}


@pytest.mark.parametrize("scene", ["a mob and a force", "rooftop", "everything"])
def test_what_the_cache_remembers_or_forgets_changes_no_result(scene, monkeypatch):
    fights = {
        "rooftop": lambda: line_up(read_encounter(CASES / "rooftop.yaml"), Settings()),
        "everything": everything,
    }
    trial = Trial.of(fights[scene]()) if scene in fights else SCENES[scene]()
    used = CachedRunner(trial)
    used.run(10, "earlier")
    warm = used.run(8, "seed")
    assert CachedRunner(trial).run(8, "seed") == warm
    monkeypatch.setattr(steps, "MOST_NODES", 0)
    gc.freeze()  # each fight now starts with a collection, which would walk the whole test run
    assert CachedRunner(trial).run(8, "seed") == warm


def test_copies_share_what_is_remembered(monkeypatch):
    runs, suffer = [], strikes.suffer
    monkeypatch.setattr(strikes, "suffer", lambda *given: runs.append(1) or suffer(*given))

    def remembered(copies):
        before = len(runs)
        thugs = foe("Thug", entry={"count": copies})
        runner = CachedRunner(trial_of(someone("Cop", entry={"count": copies}), thugs))
        runner.run(600 // copies, "any")
        return len(runs) - before

    assert remembered(20) < 2 * remembered(2)


@pytest.mark.parametrize("scene", SCENES)
def test_an_attack_solved_in_stages_has_the_exact_odds(scene):
    fight = SCENES[scene]().fight
    actor = fight.combatants[0]
    target = next(c for c in fight.combatants if c.opposes(actor))
    for option in attack_options(actor):
        attack = plan_swing(fight, actor, target, option).nameless()
        exact = {result: float(chance) for result, chance in result_chances(attack).items()}
        assert results_of(attack) == pytest.approx(exact)


def test_sketches_are_let_go_once_there_are_too_many(monkeypatch):
    sketches.forget_them_all()  # another test may have kept or frozen some
    trial = Trial.of(everything())
    usual = CachedRunner(trial).run(3, "seed")
    kept = weakref.ref(sketches.sketch_in(trial.fight, trial.fight.combatants[0].id))
    monkeypatch.setattr(sketches, "MOST_SKETCHES", 1)
    assert CachedRunner(trial).run(3, "seed") == usual
    assert kept() is None
