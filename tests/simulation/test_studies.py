"""Racing plans and stopping at a precision, on made-up fights whose true odds are known."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from powerpatch.narration.lab import lead_sentence
from powerpatch.rules.combat.state.results import Ending, Result
from powerpatch.simulation import study as studying
from powerpatch.simulation.bench import Bench, race
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.report import Report
from powerpatch.simulation.study import Batch, Study
from powerpatch.simulation.tactics.plans import Plan
from powerpatch.simulation.tally import FinalState, Tally
from powerpatch.simulation.trial import Trial
from tests.fights import foe, someone
from tests.rules.scenery import lined_up, one
from tests.simulation.scenes import trial_of

DUEL = trial_of(someone("Ann"), foe("Thug"))
WON, LOST = (Result(Ending.LAST_STANDING, side) for side in DUEL.sides)


@pytest.fixture
def study_of(monkeypatch):
    def make(chances, seed=0, effort=SimulationEffort()):  # noqa: B008
        """`chances` are the heroes', by their plan and then the villains'."""
        names = {"Heroes": chances, "Villains": next(iter(chances.values()))}
        monkeypatch.setattr(
            studying, "plans_for", lambda _, side, t: tuple(Plan(n, f"by {n}") for n in names[side])
        )
        random, played = Random(seed).random, Counter()

        def play(batches):
            for place, (trial, fights) in enumerate(batches):
                ours, theirs = (tactics.plan for tactics in trial.tactics.values())
                played[ours] += len(fights)
                wins = sum(random() < chances[ours][theirs] for _ in fights)
                results = Counter({WON: wins, LOST: len(fights) - wins})
                yield place, Tally(results, Counter({1: len(fights)}), *(Counter(),) * 4)

        return Study(DUEL, effort, seed, play), played

    return make


@pytest.mark.parametrize(
    "chances", [[0.5], [0.2], [0.04], [0.01], [0.5, 0.5, 0.5], [0.4, 0.45, 0.2], [0.85, 0.9]]
)
def test_the_intervals_cover_the_truth_though_the_run_stops_itself(study_of, chances):
    runs, covered = 400, 0
    for seed in range(runs):
        study, _ = study_of({str(n): {"": chance} for n, chance in enumerate(chances)}, seed)
        forecast = study.run()
        odds, true = forecast.tally.odds_of("Heroes"), forecast.trial.tactics["Heroes"].plan
        assert odds.margin <= 0.03
        covered += odds.low <= chances[int(true)] <= odds.high
    assert covered / runs > 0.92  # 95%, less three standard errors


def test_a_lopsided_fight_takes_far_fewer_fights_than_an_even_one(study_of):
    fights = [study_of({"": {"": chance}})[0].run().tally.fights for chance in (0.5, 1)]
    assert fights == [pytest.approx(1070, abs=20), 125]


def test_a_poor_plan_is_dropped_early_and_the_result_leads_with_the_best(study_of):
    study, played = study_of({"rush": {"": 0.1}, "fight": {"": 0.55}})
    report = Report.of(study.run())
    assert [plan.name for plan in report.plans["Heroes"]] == ["fight", "rush"]
    assert played["rush"] == 40
    best, other = (f"{plan.chance:.0%}" for plan in report.plans["Heroes"])
    assert lead_sentence(report).endswith(f"{best} to win by fight, but {other} by rush.")


@pytest.mark.parametrize(
    ("dead", "dying", "price"),
    [
        (0, 90, "is dying at the end of 90% of fights"),
        (4, 22, "is dead or dying at the end of 26% of fights"),
        (5, 55, "dies in 5% of fights, and is left dying in another 55%"),
        (30, 2, "dies in 30% of fights"),
    ],
)
def test_a_win_that_leaves_heroes_dead_or_dying_is_not_called_easy(study_of, dead, dying, price):
    forecast = study_of({"fight": {"": 1}}, effort=SimulationEffort.of(100))[0].run()
    losses = Counter({("Heroes", FinalState.DEAD): dead, ("Heroes", FinalState.DYING): dying})
    lead = lead_sentence(Report.of(replace(forecast, tally=replace(forecast.tally, losses=losses))))
    assert lead == f"A likely win for Heroes, at a price: about 100% to win; one of them {price}."


def test_each_side_answers_the_plan_of_the_other(study_of):
    chances = {"a": {"x": 0.9, "y": 0.1}, "b": {"x": 0.7, "y": 0.4}}
    tactics = study_of(chances)[0].run().trial.tactics
    assert [own.plan for own in tactics.values()] == ["b", "y"]


def test_a_study_that_is_settled_stops_and_can_go_on_later(study_of):
    study, _ = study_of({"": {"": 0.5}})
    assert study.run(lambda tally: True).tally.fights == 50
    assert study.run().tally.fights > 1000


@pytest.mark.parametrize(("rival", "chosen"), [(0.5, "usual"), (0.95, "rival")])
def test_a_variant_keeps_the_usual_plan_unless_another_is_far_better(study_of, rival, chosen):
    usual = study_of({"rival": {"": 0}, "usual": {"": 1}})[0].run().trial
    study, _ = study_of({"rival": {"": rival}, "usual": {"": 0.6}})
    assert study.as_a_variant(usual).run().trial.tactics["Heroes"].plan == chosen


def test_a_scene_with_one_side_is_lost_with_no_winner():
    flood, goal = {"name": "Flood", "turns": 1, "damage": 2}, {"side": "Heroes", "hold_out": 2}
    trial = Trial.of(lined_up([one("Ann", protection=2)], [], countdowns=[flood], goals=[goal]))
    report = Report.of(Bench().study(trial, SimulationEffort.of(60), 1).run())
    assert min(report.losses, report.wins["Heroes"]) > 0
    assert (report.losses + report.wins["Heroes"], report.draws) == (60, 0)


def test_there_is_no_race_without_a_choice():
    assert race(DUEL, 10) is None


def test_variants_of_a_scene_share_a_cache_and_it_changes_no_result():
    def variant(thugs):
        return trial_of(foe("Thug", entry={"count": thugs}), someone("Cop", entry={"count": 2}))

    shared = Bench()
    for thugs in (1, 3, 2, 3):
        batch = Batch(variant(thugs), range(15))
        assert shared.play(batch, 1) == Bench().play(batch, 1)


@pytest.mark.parametrize(("touched", "then"), [(0, 0), (0.05, 0.2), (0.3, 0.5), (1, 0.6), (1, 0.7)])
def test_a_changes_interval_covers_the_truth_however_many_fights_it_touches(touched, then):
    def tally(wins):
        results = Counter({WON: sum(wins), LOST: len(wins) - sum(wins)})
        won = Counter(Heroes=sum(1 << number for number, win in enumerate(wins) if win))
        return Tally(results, *(Counter(),) * 5, won)

    random, changes = Random(1).random, []
    for _ in range(400):
        before = [random() < 0.7 for _ in range(400)]
        after = [random() < then if random() < touched else win for win in before[:100]]
        changes.append(tally(after).change_from(tally(before), "Heroes"))
    assert sum(c.low <= touched * (then - 0.7) <= c.high for c in changes) > 0.92 * 400
    assert touched > 0.05 or max(change.margin for change in changes) < 0.08
