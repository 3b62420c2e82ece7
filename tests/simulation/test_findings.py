"""What the lab tells a GM besides who wins."""

from math import sqrt
from types import SimpleNamespace

import pytest
import yaml

import powerpatch as pp
from powerpatch.base.errors import Refusal
from powerpatch.campaign.play.samples import Sample
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.simulation.balancing import WantedOdds, balance, side_to_weigh
from powerpatch.simulation.dials import countdown_dial, dial_named, main_dials, usual_dial
from powerpatch.simulation.factors import factors_of
from powerpatch.simulation.report import SideReport
from powerpatch.simulation.tally import Estimate
from powerpatch.simulation.trial import Trial
from tests.fights import parse_encounter
from tests.paths import CASES
from tests.rules.scenery import do, lined_up, one, power, scene

ROOFTOP = pp.read_encounter(CASES / "rooftop.yaml")
TITAN = one("Titan", strength=6, agility=6, protection=6)
HOUND = {"name": "Hound", "role": "npc", "attributes": {"strength": 4, "agility": 4}}


def written(heroes, villains, neutral=(), **keys):
    sides = {"Heroes": heroes, "Villains": villains} | ({"Neutral": neutral} if neutral else {})
    return yaml.safe_dump({"sides": sides, **keys}, sort_keys=False)


@pytest.fixture
def file_of(tmp_path):
    def write(*sides, **keys):
        (tmp_path / "scene.yaml").write_text(written(*sides, **keys), "utf-8")
        return tmp_path / "scene.yaml"

    return write


def test_the_ways_in_which_it_ends_add_up_to_the_wins_and_the_bystanders_are_told_of(cli, file_of):
    bomb = {"name": "Bomb", "turns": 1, "wins": "Villains"}
    gas = {"name": "Gas", "turns": 1, "damage": 3}
    file = file_of(
        [one("Ann", protection=6)],
        [one("Boss", protection=3), one("Guard", protection=6)],
        [one("Clerk", bystander=True)],
        countdowns=[gas, bomb],
        goals=[{"side": "Heroes", "defeat": "Boss"}],
    )
    asked = ("simulate", file, "--fights", 40, "--seed", 1)
    report = cli(*asked, "--json").json
    ways = {(way["winner"], way["how"]): way["fights"] for way in report["results"]}
    assert ways == {
        ("Heroes", "goal"): report["wins"]["Heroes"],
        ("Villains", "countdown"): report["wins"]["Villains"],
    }
    clerk = report["combatants"]["Clerk"]
    assert 0 < report["bystanders"]["death"]["value"] == clerk["endings"]["dead"]["value"]
    assert report["bystanders"]["harm"]["value"] == pytest.approx(
        1 - clerk["endings"]["unhurt"]["value"]
    )
    told = cli(*asked).out
    for words in ("By their goal: defeat Boss", "As time runs out: Bomb", "A bystander is dead"):
        assert words in told


@pytest.mark.parametrize(("breaking", "word"), [("flee", "fled"), ("surrender", "surrendered")])
def test_those_who_break_are_counted(cli, file_of, breaking, word):
    file = file_of([TITAN], [one("Thug", count=2)])
    tactics = ("--tactic", "Villains:morale=half", "--tactic", f"breaking={breaking}")
    asked = ("simulate", file, "--fights", 30, "--seed", 1, *tactics)
    people = cli(*asked, "--json").json["combatants"]
    assert (list(people["Thug 1"]["left"]), people["Titan"]["left"]) == ([word], {})
    assert f"Thug 1 {word}" in cli(*asked).out


def test_what_is_not_simulated_comes_before_the_figures(cli, file_of):
    file = file_of([one("Seer", power("Hunches", 2))], [one("Thug")])
    told = cli("simulate", file, "--fights", 5).out
    assert told.index("“Hunches”") < told.index("Heroes: win") < told.index("Uses a fight")


def test_die_by_die_is_offered_to_programs_and_on_the_command_line(cli):
    duel = CASES / "duel.yaml"
    report = pp.simulate(pp.read_encounter(duel), fights=6, seed=2, die_by_die=True)
    shown = cli("simulate", duel, "--fights", 6, "--seed", 2, "--die-by-die", "--json").json
    assert report.played_because
    assert (shown["wins"], shown["played_because"]) == (report.wins, report.played_because)


def test_a_sample_fight_names_summons_and_arrivals():
    caller = one("Hex", power("Call", 4, summons={"character": HOUND}), protection=5)
    fight = lined_up([caller], [one("Thug", protection=3), one("Latecomer", arrives=2)])
    stories = Sample.of(Trial.of(fight), 1, 1).stories
    steps = {
        str(step) for story in stories for p in (story.action, story.upkeep) for step in p.steps
    }
    for name in ("Hound", "Latecomer"):
        assert any(step.startswith(name) for step in steps)


def test_everyone_every_power_and_every_arrival_is_a_factor_and_bystanders_are_not():
    factors = {f.name: f for f in factors_of(line_up(ROOFTOP, pp.Settings()))}
    assert [f.kind for f in factors.values()].count("power") == 8
    assert not any("Hostage" in name for name in factors)
    assert factors["3 × Thug, due on turn 3"].without.arrivals == ()
    assert len(factors["2 × Thug"].without.everyone) == 11
    assert (factors["Slag"].without.goals, "goal" in factors["Slag"].note) == ((), True)
    assert factors["Sniper"].without.goals


def test_without_a_power_goes_what_it_gave():
    wings, might = (
        power("Wings", 3, flies=True, movement=True),
        power("Might", 5, raises="strength"),
    )
    fight = lined_up(
        [one("Ann", wings, might, aloft=True)],
        [one("Thug")],
        chases=[{"pursuer": "Ann", "quarry": "Thug", "pursuer_uses": "Wings"}],
    )
    without = {factor.name: factor.without for factor in factors_of(fight)}
    assert rating_of(without["Might of Ann"]["Ann"], Attribute.STRENGTH).level == 1
    assert rating_of(without["Wings of Ann"]["Ann"], Attribute.STRENGTH).level == 5
    assert not without["Wings of Ann"]["Ann"].aloft
    assert without["Wings of Ann"].chases[0].pursuer_uses == ""
    assert without["Thug"].chases == ()


def test_what_matters_is_ranked_and_a_walkover_is_certain(cli, file_of):
    ann = one("Ann", power("Bolt", 6, attack="ranged"), agility=4)
    file = file_of([ann], [one("Brute", protection=4, strength=3)])
    asked = ("matters", file, "--fights", 40, "--seed", 1)
    found = cli(*asked, "--json").json
    without = {one["name"]: one for one in found["without"]}
    assert without["Ann"]["win"] == {"value": 0, "low": 0, "high": 0}
    assert without["Brute"]["change"]["value"] == pytest.approx(1 - found["win"]["value"])
    assert without["Bolt of Ann"]["change"]["high"] < -0.3
    assert list(without)[-1] == "Brute"
    assert "Bolt of Ann" in cli(*asked).out


def test_a_fight_under_way_can_be_weighed_without_those_whom_its_scene_names(cli, file_of):
    bomb = {"name": "Bomb", "turns": 2, "wins": "Villains", "stopped_by": {"task": "Hack"}}
    goals = [{"side": "Heroes", "defeat": "Boss"}, {"side": "Villains", "defeat": "Ann"}]
    heroes = [one("Ann", power("Hack", 3)), TITAN]
    file = file_of(heroes, [one("Boss"), one("Thug")], countdowns=[bomb], goals=goals)
    cli("fight", "start", file, "--seed", 1)
    found = cli("matters", "--live", "--fights", 2, "--seed", 1, "--json").json
    assert {"Ann", "Titan", "Boss", "Thug"} <= {one["name"] for one in found["without"]}


def test_the_interval_of_a_change_is_the_usual_one_for_large_counts():
    change = Estimate.of_chance(6000, 10_000).less(Estimate.of_chance(5000, 10_000))
    assert change.value == pytest.approx(0.1)
    assert change.margin == pytest.approx(1.96 * sqrt((0.24 + 0.25) / 10_000), rel=0.01)


def answer(dial, side, wins):
    def simulate(value):
        win, nil = Estimate.of_chance(min(max(wins(value), 0), 100), 100), Estimate(0, 0, 0)
        return SimpleNamespace(sides={side: SideReport(win, nil, nil)})

    return balance(dial, WantedOdds(side), simulate).answer


def test_the_hardest_arrival_or_countdown_that_meets_the_goal_is_found_for_either_side():
    thugs = dial_named(ROOFTOP, "thug", arrival=True)
    clock = countdown_dial(ROOFTOP, "the helicopter lands")
    assert thugs.set_to(6).entries[thugs.index].arrives == 6
    assert clock.set_to(6).countdowns[0].turns == 6
    for dial in (thugs, clock):
        assert answer(dial, "Heroes", lambda turn: 10 * turn) == 8
        assert answer(dial, "Villains", lambda turn: 130 - 10 * turn) == 5
    with pytest.raises(Refusal, match="arrives on a set turn"):
        dial_named(ROOFTOP, "Slag", arrival=True)


def test_balancing_never_defaults_to_bystanders_or_objects():
    assert usual_dial(ROOFTOP, "Heroes").describe(2) == "2 × Thug"
    sides = {
        "Crowd": [one("Shopper", count=9, bystander=True)],
        "Heroes": [one("Ann")],
        "Villains": [one("Boss"), {"count": 3, "object": {"name": "Crate", "protection": 1}}],
    }
    mall = parse_encounter(yaml.safe_dump({"sides": sides}, sort_keys=False).encode())
    assert side_to_weigh(line_up(mall, pp.Settings())) == "Heroes"
    assert usual_dial(mall, "Heroes").title == "Number of Boss"


def test_only_a_few_dials_are_offered_and_none_of_a_bystanders():
    titles = [dial.title for dial in main_dials(ROOFTOP, "Heroes")]
    assert {"Number of Thug", "Turns of “The helicopter lands”"} <= set(titles)
    assert len(set(titles)) == len(titles) < 10
    assert not any("Hostage" in title for title in titles)


def test_when_no_value_reaches_the_goal_the_verdict_says_what_would(cli, file_of):
    bomb = {"name": "Bomb", "turns": 1, "wins": "Villains"}
    goals = [{"side": "Heroes", "defeat": "Thug"}]
    file = file_of([TITAN], [one("Thug", count=3), one("Goon")], countdowns=[bomb], goals=goals)
    asked = ("balance", file, "--vary", "Goon", "--within", 20, "--seed", 1, "--workers", 1)
    found = cli(*asked, "--json").json
    assert (found["answer"], found["instead"]["varied"]) == (None, "Number of Thug")
    assert found["verdict"].endswith("This would, instead: 1 × Thug.")


def test_the_command_line_finds_a_countdowns_length(cli, file_of):
    bomb = {"name": "Bomb", "turns": 1, "wins": "Villains"}
    goals = [{"side": "Heroes", "defeat": "Thug"}]
    file = file_of([TITAN], [one("Thug", count=3)], countdowns=[bomb], goals=goals)
    asked = ("balance", file, "--fights", 10, "--seed", 1, "--win", 50)
    found = cli(*asked, "--countdown", "bomb", "--json").json
    assert found["varied"] == "Turns of “Bomb”"
    assert found["answer"] in (3, 4)  # one thug a turn, at best
    assert "one thing at a time" in cli(*asked, "--countdown", "Bomb", "--vary", "Thug").err


def test_fights_are_spent_only_where_the_answer_is_in_doubt(cli, tmp_path):
    """In a mirror the odds are even, which takes 381 fights to know within five points."""
    useless = power("Gills", 1, immune=["water"])
    sides = {"Heroes": [one("Ann", useless, role="pc")], "Villains": [one("Bob", role="major-npc")]}
    (file := tmp_path / "mirror.yaml").write_text(yaml.safe_dump({"sides": sides}), "utf-8")
    asked = (file, "--within", 5, "--seed", 1, "--json")
    [gills] = (f for f in cli("matters", *asked).json["without"] if f["kind"] == "power")
    assert gills["change"]["low"] < 0 < gills["change"]["high"]
    assert gills["fights"] < 200
    curve = cli(
        "balance", *asked, "--vary", "Bob", "--power", "strength", "--win", 40, "--death", 100
    )
    spent = {point["value"]: point["fights"] for point in curve.json["curve"]}
    assert spent.pop(curve.json["answer"]) > 300 > max(spent.values())


def test_what_matters_lists_the_controlled_under_their_own_side_and_a_turncoat_apart():
    rule = power("Rule", 7, effect={"name": "Ruled", "resisted": "mental", "controls": True})
    fight = scene([one("Ann", rule)], [one("Thug", power("Zap", 1, attack="ranged"), count=3)])
    fight = do(fight, "change-side", who="Thug 3", side="Heroes")
    fight = do(fight, "use-power", "3", power="Rule", targets=["Thug 1"], willing=True)
    assert fight["Thug 1"].side == "Heroes"
    sides = {factor.name: factor.side for factor in factors_of(fight)}
    assert sides["2 × Thug"] == sides["Zap of 2 × Thug"] == "Villains"
    assert sides["Thug 3"] == "Heroes"


def test_a_fight_that_goes_on_after_a_goal_is_met_is_refused_as_decided():
    goals = [{"side": "Heroes", "defeat": "Boss"}]
    fight = scene([one("Ann")], [one("Boss"), one("Thug")], goals=goals)
    fight = do(fight, "set-standing", who="Boss", standing="surrendered")
    with pytest.raises(Refusal, match="already decided"):
        Trial.of(fight)
