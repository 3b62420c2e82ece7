import multiprocessing
from dataclasses import replace

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Rating
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach, Weapon
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.fight import Grip
from powerpatch.rules.combat.state.harm import Condition, Outcome
from powerpatch.rules.powers.effects import Effect
from powerpatch.rules.vehicles.damage import Damage
from powerpatch.rules.vehicles.entries import vehicle_entry, with_crew
from powerpatch.rules.vehicles.showroom import ready_vehicle
from powerpatch.simulation import running
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.played import Playthrough
from powerpatch.simulation.report import Report
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.tally import Estimate
from powerpatch.simulation.trial import Trial
from tests.fights import PISTOL, fight_of, foe, someone
from tests.simulation.scenes import caster, trial_of

CANNON = Weapon("Cannon", Reach.RANGED, Rating(7))


def report_of(trial, fights=200, seed=1):
    return Report.of(Simulator(workers=1).study(trial, SimulationEffort.of(fights), seed).run())


def shoot_out():
    return trial_of(someone("Ann", weapons=[PISTOL]), foe("Thug", entry={"count": 2}))


@pytest.mark.parametrize("effort", [SimulationEffort.of(1500), SimulationEffort.of(points=2.5)])
def test_a_seed_gives_one_result_with_any_number_of_workers(effort):
    def report(seed, *workers):
        with Simulator(*workers) as simulator:
            return Report.of(simulator.study(shoot_out(), effort, seed).run())

    shared = report(1, 2, True)
    assert not multiprocessing.active_children()
    assert shared == report(1, 1)
    assert shared.lengths != report(2, 1).lengths
    assert shared.fights == sum(shared.wins.values()) + shared.draws > 1000


def test_by_default_a_long_study_is_shared_with_other_cores(monkeypatch):
    monkeypatch.setattr(running, "_cores", lambda: 2)
    monkeypatch.setattr(running, "_SECONDS_ALONE", 0.001)
    with Simulator() as simulator:
        shared = Report.of(simulator.study(shoot_out(), SimulationEffort.of(1500), 1).run())
        assert len(multiprocessing.active_children()) == 1
    assert shared == report_of(shoot_out(), 1500, 1)


def test_workers_can_take_a_fight_that_has_been_played_in_this_process():
    trial = shoot_out()
    list(Playthrough(trial, "first"))

    def report(*workers):
        with Simulator(*workers) as simulator:
            study = simulator.study(trial, SimulationEffort.of(20), 1, die_by_die=True)
            return Report.of(study.run())

    assert report(1, True) == report(1)


@pytest.mark.parametrize(("fights", "hired"), [(5, 0), (5000, 1)])
def test_workers_are_hired_at_once_only_for_a_long_study(fights, hired, monkeypatch):
    def stop(study):
        raise InterruptedError

    monkeypatch.setattr(running, "_cores", lambda: 2)
    with Simulator() as simulator:
        with pytest.raises(InterruptedError):
            simulator.study(shoot_out(), SimulationEffort.of(fights), watch=stop).run()
        assert len(multiprocessing.active_children()) == hired


def test_a_study_is_watched_after_each_part_and_can_be_stopped():
    told = []

    def watch(study):
        told.append((study.done, study.so_far.tally.fights, study.wanted))
        if len(told) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Simulator(workers=1).study(shoot_out(), SimulationEffort.of(10_000_000), watch=watch).run()
    assert all(done == kept and wanted == 10_000_000 for done, kept, wanted in told)
    assert 0 < told[0][0] < told[1][0] < 100


def test_a_worker_that_dies_stops_the_run_with_a_message():
    def end_the_workers(study):
        for worker in multiprocessing.active_children():
            worker.kill()

    with Simulator(1, hands_off=True) as simulator, pytest.raises(Refusal, match="worker"):
        simulator.study(shoot_out(), SimulationEffort.of(10_000_000), watch=end_the_workers).run()


def test_fighters_who_cannot_hurt_each_other_draw_after_a_hundred_turns():
    trial = trial_of(someone("Wall", protection=7), foe("Cliff", protection=7))
    report = report_of(trial)
    assert (report.draws, report.wins, report.lengths) == (
        200,
        {"Heroes": 0, "Villains": 0},
        {100: 200},
    )
    assert report.stalemate == "nobody can hurt Wall or Cliff"
    played = Playthrough(trial, "any")
    assert len(list(played)) > 200
    assert (played.fight.winner, played.turns) == (None, 100)


def test_a_death_from_before_the_simulation_is_not_counted_as_a_risk():
    fight = fight_of(someone("Ann", weapons=[CANNON], protection=7), someone("Late"), foe("Thug"))
    fight = fight.with_combatants(fight["Late"].with_track(Body(Condition.DEAD)))
    report = report_of(Trial.of(fight))
    assert report.combatants["Late"].endings["dead"].value == 1
    assert report.sides["Heroes"].death.value == 0
    assert report.sides["Villains"].death.value > 0.8


def test_a_hold_is_played_out():
    fight = fight_of(someone("Ox", strength=5, protection=7), foe("Thug"))
    held = replace(fight, grips=(Grip(fight["Ox"].id, fight["Thug"].id, 0, strangling=True),))
    report = report_of(Trial.of(held), 10)
    assert report.wins["Heroes"] == 10


def test_a_tank_fires_its_gun_and_its_crew_give_up_when_it_is_knocked_out():
    tank = with_crew(vehicle_entry(ready_vehicle("Battle tank"), "Army"), 3)
    report = report_of(trial_of(tank, foe("Thug")), 5)
    assert report.wins["Army"] == 5
    wreck = replace(tank, track=tank.track.with_damage(Damage(Outcome.DISABLED)))
    report = report_of(trial_of(wreck, foe("Thug")), 5)
    assert (report.wins["Villains"], report.lengths) == (5, {1: 5})


def test_what_is_not_simulated_is_listed():
    powers = [
        Power("Flight", 3, movement=True),
        Power("Web", 2, effect=Effect("Webbed", holds=True)),
        Power("Ray", 3, attack=Reach.RANGED, limitations=("daylight only",)),
        Power("Regeneration", 3),
        Power("X-ray eyes", 2),
    ]
    trial = trial_of(
        someone("Ann", powers=powers),
        caster("ritual"),
        foe("Thug"),
        someone("Clerk", "Neutral"),
        secondary_blast=True,
    )
    assert report_of(trial).not_simulated == [
        "Ann: “Ray” is limited: daylight only",
        "Ann: the power “X-ray eyes”, which has no mechanics",
        "Mage: beginning a ritual, which nobody does under fire",
        "Secondary blasts, since nobody is placed near a target",
    ]


def test_a_fight_with_one_side_and_nothing_to_end_it_is_refused():
    with pytest.raises(Refusal, match="two sides"):
        trial_of(someone("Ann"), someone("Clerk", "Neutral"))


def test_intervals_match_published_ones_and_stay_in_bounds():
    # Newcombe (1998), table II: 81 of 263, and 0 of 20.
    assert vars(Estimate.of_chance(81, 263)) == pytest.approx(
        {"value": 0.3080, "low": 0.2553, "high": 0.3662}, abs=1e-4
    )
    assert Estimate.of_chance(0, 20).span == "0.0–16.2"
    assert Estimate.of_chance(20, 20).high == 1
