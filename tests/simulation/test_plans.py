"""Whole plans, what must hold of their odds, and follies that fighters have dropped."""

import pytest

from powerpatch import Settings
from powerpatch.base.errors import Refusal
from powerpatch.narration.advice import advice_on
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.simulation.bench import Bench
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.tactics.plans import plan_of, plans_for
from tests.rules.scenery import do, lined_up, one, power, scene
from tests.simulation import wordings
from tests.simulation.watching import commands_of, played, tally_of, uses_of

PISTOL = {"name": "Pistol", "kind": "ranged", "damage": 2}
BOLT = power("Bolt", 3, attack="ranged", lethal=True)


def plans_in(name):
    fight = line_up(wordings.museum(name), Settings())
    return {plan.name: plan for plan in plans_for(fight, "Heroes", Tactics())}


def test_a_new_goal_adds_plans_and_changes_none():
    one_goal, two_goals = plans_in("annex"), plans_in("annex-two-goals")
    assert list(one_goal)[:3] == ["rescue", "stop", "fight"]
    assert one_goal["rescue"].clause == "if they rush Hostage to Loading dock"
    assert {p.aims for p in one_goal.values()} < {p.aims for p in two_goals.values()}


def test_a_plan_that_a_side_lacks_is_refused_with_those_that_it_has():
    fight = line_up(wordings.museum("annex"), Settings())
    with pytest.raises(Refusal, match="Did you mean “rescue”"):
        plan_of(fight, "Heroes", Tactics().overridden({"plan": "Rescues"}))


@pytest.fixture(scope="module")
def fire():
    bench, scene = Bench(), wordings.museum("fire")
    return scene, bench, wordings.heroes_chance(scene, 80, bench)


@pytest.mark.parametrize(
    "wording",
    [
        wordings.with_a_hopeless_goal,
        wordings.renamed_and_reordered,
        wordings.with_another_way_to_win,
    ],
)
def test_another_wording_does_not_lower_the_heroes_chance(fire, wording):
    scene, bench, chance = fire
    change = wordings.heroes_chance(wording(scene), 80, bench).less(chance)
    assert change.high > 0
    assert change.low < 0 or wording is wordings.with_another_way_to_win


def test_splitting_up_beats_either_errand_alone_in_the_fire():
    fight = line_up(wordings.museum("fire"), Settings())
    wins = {p: tally_of(fight, Heroes={"plan": p}).wins("Heroes") for p in plans_in("fire")}
    assert wins["split"] > max(wins["rescue"], wins["stop"])


def test_those_who_fight_first_turn_to_the_goal_while_there_is_just_time():
    fight = scene(
        [one("Ann", speed=2, protection=7)],
        [one("Ox", protection=7)],
        [one("Kid", bystander=True)],
        zones=["Yard", "Street"],
        countdowns=[{"name": "Bomb", "turns": 6, "wins": "Villains"}],
        goals=[{"side": "Heroes", "rescue": "Kid", "to": "Street"}],
    )
    steps, end = played(fight, Heroes={"plan": "fight"})
    assert steps[0][1].kind == "attack"
    assert end.winner == "Heroes"


def test_an_expert_gunman_is_no_worse_than_one_who_gangs_up_on_the_biggest_threat():
    fight = lined_up(*([one(name, count=4, attacks=[PISTOL])] for name in ("Red", "Blue")))
    expert = tally_of(fight, 400, Heroes={"skill": "expert"}).odds_of("Heroes")
    mix = tally_of(fight, 400, Heroes={"target": "threat", "team_attacks": "yes"}).odds_of("Heroes")
    assert expert.less(mix).high > 0
    assert expert.low > 0.6


def test_a_flash_that_would_seldom_land_is_not_tried():
    flash = power(
        "Flash", 1, effect={"name": "Dazzled", "resisted": "physical", "grants": ["blinded"]}
    )
    fight = lined_up(
        [one("Ann", flash, protection=3)], [one("Ninja", BOLT, agility=3, protection=4)]
    )
    assert uses_of(fight, "Ann", "Flash") == 0


def test_a_boost_that_lasts_is_cast_once():
    grow = power("Grow", 4, effect={"name": "Giant", "becomes": ["strength", "protection"]})
    fight = lined_up([one("Ann", grow, wits=8)], [one("Thug", count=3, protection=4)])
    assert uses_of(fight, "Ann", "Grow") == 1


def test_a_fragile_hero_shrinks_herself_rather_than_the_best_dodger():
    fight = line_up(wordings.museum("annex"), Settings())
    shrinkings = [
        command
        for seed in range(4)
        for command in commands_of("Mote", fight, seed=seed, most=14, Heroes={"plan": "fight"})
        if getattr(command, "power", "") == "Shrinking"
    ]
    assert shrinkings
    assert shrinkings[0].targets == (fight["Mote"].id,)


def test_someone_left_alone_does_not_hide_for_ever():
    mist = power("Mist", 4, effect={"name": "Gone", "immune": ["physical"], "lasts": "kept-up"})
    fight = lined_up([one("Ann", mist)], [one("Thug", count=2, attacks=[PISTOL], protection=2)])
    assert not tally_of(fight, 20).stalemates


def test_a_thrall_fights_its_friends_and_does_nothing_that_it_could_take_back_to_them():
    rule = {"name": "Ruled", "resisted": "mental", "controls": True, "lasts": "turns", "turns": 2}
    grow = power("Grow", 5, effect={"name": "Giant", "becomes": ["strength", "protection"]})
    fight = scene([one("Ann", power("Grip", 6, effect=rule))], [one("Ox", grow), one("Thug")])
    fight = do(fight, "use-power", "6 6 6 6 6 6, 1", power="Grip", targets=["Ox"])
    assert all("Thug" in advice.action for advice in advice_on(fight))
    assert all("Ann" in advice.action for advice in advice_on(do(fight, "next")))


def test_a_grapple_that_nearly_always_misses_is_not_suggested():
    fight = scene([one("Ann")], [one("Ninja", agility=4, protection=4)])
    assert not any(advice.command.kind == "grapple" for advice in advice_on(fight))


def test_nobody_briefly_charms_the_one_whom_it_must_defeat():
    def charms(**lasts):
        song = {"name": "Spellbound", "resisted": "mental", "controls": True, **lasts}
        siren = one("Siren", power("Song", 4, effect=song), attacks=[PISTOL], agility=3)
        goals = [{"side": "Heroes", "defeat": "Boss"}]
        fight = lined_up([siren], [one("Boss", protection=2)], goals=goals)
        return uses_of(fight, "Siren", "Song", Heroes={"plan": "defeat"})

    assert charms(lasts="turns", turns=2) == 0
    assert charms(lasts="until-removed") > 0.5


def test_the_last_foe_is_briefly_charmed_only_while_the_clock_is_a_friend():
    def charms(*countdowns, role="npc"):
        song = {"name": "Spellbound", "resisted": "mental", "controls": True, "lasts": "turns"}
        siren = one("Siren", power("Song", 5, effect=song), attacks=[PISTOL], protection=2)
        siren["character"]["role"] = role
        fight = lined_up([siren], [one("Boss", protection=2)], countdowns=list(countdowns))
        return uses_of(fight, "Siren", "Song")

    assert charms() == 0
    dawn = {"name": "Dawn", "turns": 4, "wins": "Heroes"}
    assert charms(dawn, role="pc") > 0.5
    assert charms(dawn | {"secret": True}) > 0.5
    assert charms(dawn | {"secret": True}, role="pc") == 0
