"""Simulated fighters find their way, fetch and chase loot, and use powers that change places."""

import pytest

from powerpatch.narration.advice import advice_on
from powerpatch.rules.combat.state.results import Ending
from powerpatch.simulation.played import DieByDie
from powerpatch.simulation.report import Report
from powerpatch.simulation.study import Forecast
from powerpatch.simulation.trial import Trial
from tests.rules.scenery import do, knock_out, lined_up, one, power, scene, thing
from tests.simulation.watching import commands_of, played, tally_of, uses_of

GUN = {"name": "Gun", "kind": "ranged", "damage": 3}
BOLT = power("Bolt", 4, attack="ranged", lethal=True)
EGG = thing("Egg", "Vault", portable=True)
FETCH = [{"side": "Heroes", "bring": "Egg", "to": "Street"}]
RESCUE = [{"side": "Heroes", "rescue": "Kid", "to": "Street"}]
ROOF = ["Street", {"name": "Roof", "high": True}]


def bank(**door):
    return {
        "zones": ["Street", {"name": "Hall", "walls": 7}, {"name": "Vault", "walls": 7}],
        "openings": [
            {"between": ["Street", "Hall"]},
            {"between": ["Hall", "Vault"], "kind": "locked", "name": "Door", **door},
        ],
    }


def kids(count):
    return one("Kid", count=count, bystander=True, zone="Roof")


@pytest.mark.parametrize(
    ("ann", "door", "opens_by"),
    [
        (one("Ann", agility=5), {"difficulty": 1}, ["work-on"]),
        (one("Ann", strength=6), {"difficulty": 6, "protection": 1}, ["attack"]),
        (one("Ann", power("Blink", 4, movement=True, phases=True)), {}, []),
    ],
)
def test_a_thief_gets_past_a_door_as_it_best_can_and_brings_the_loot_out(ann, door, opens_by):
    steps, end = played(scene([ann], [], [EGG], goals=FETCH, **bank(**door)))
    kinds = dict.fromkeys(command.kind for _, command, _ in steps)
    assert list(kinds) == ["move", *opens_by, "take"]
    assert end.winner == "Heroes"


def test_a_weak_wall_is_broken_where_the_door_is_too_strong():
    rooms = bank(protection=7)
    rooms["zones"] = [
        {"name": "Street", "column": 1, "row": 1},
        {"name": "Hall", "walls": 1, "column": 2, "row": 1},
        {"name": "Vault", "walls": 1, "column": 3, "row": 1},
    ]
    fight = scene([one("Ann", strength=5, zone="Hall")], [], [EGG], goals=FETCH, **rooms)
    best = advice_on(fight)[0]
    assert "wall" in best.action.lower()
    assert "is in the way" in best.reason
    assert sum(best.odds.values()) == 1


@pytest.mark.parametrize("skill", ["simple", "powers", "expert"])
def test_a_fighter_goes_through_rooms_to_an_enemy_and_the_cache_agrees(skill):
    fight = lined_up(
        [one("Ann", BOLT, protection=6)], [one("Thug", zone="Vault")], **bank(protection=1)
    )
    assert tally_of(fight, 20, Heroes={"skill": skill}).wins("Heroes") == 20
    assert DieByDie(Trial.of(fight)).run(3, "any").wins("Heroes") == 3


def test_nobody_sets_about_a_door_while_there_is_an_enemy_at_hand():
    foes = [one("Near", zone="Hall", protection=6), one("Far", zone="Vault")]
    fight = scene([one("Ann", strength=3, protection=7, zone="Hall")], foes, **bank(protection=4))
    attacks = commands_of("Ann", fight, most=24)
    assert {fight[attack.targets[0]].label for attack in attacks} == {"Near"}


def test_whoever_has_the_loot_is_chased_and_what_is_dropped_is_picked_up():
    goals = [{"side": "Villains", "bring": "Egg", "to": "Street"}]
    thieves = [one("Thief", zone="Vault", protection=2), one("Thug", count=3, zone="Vault")]
    fight = scene([one("Ann", BOLT, zone="Vault")], thieves, [EGG], goals=goals, **bank())
    fight = do(fight, "take", actor="Thief", free=True, loot="Egg")
    best = advice_on(fight)[0]
    assert "Thief" in best.action
    assert "Thief has the loot" in best.reason
    assert advice_on(knock_out(fight, "Thief"))[0].action == "Pick up Egg"


def test_a_prisoner_who_is_named_walks_out_and_waits_there_for_the_rest():
    goals = [{"side": "Heroes", "bring": "Con", "to": "Street"}]
    cons = [
        one("Con", zone="Hall", protection=7),
        one("Con", zone="Vault", agility=6, protection=7),
    ]
    _, end = played(
        scene(cons, [one("Screw", zone="Hall", protection=7)], goals=goals, **bank(difficulty=1)),
        Heroes={"plan": "bring"},
    )
    assert end.result.how is Ending.GOAL


def test_with_no_enemy_the_best_action_is_to_go_to_someone_and_then_carry_them_out():
    fight = scene([one("Ann", speed=3)], [], [kids(2)], zones=ROOF, goals=RESCUE)
    best = advice_on(fight)[0]
    assert (best.action, best.then) == ("Move to Roof (free)", "Bring Kid 1 to Street (1 action)")
    assert best.reason == "The goal is to bring Kid to Street."
    assert played(fight)[1].winner == "Heroes"


def test_each_takes_the_clue_that_it_is_best_at():
    clues = [
        {"side": "Heroes", "wins": False, "name": name, "task": {"using": using, "difficulty": 2}}
        for name, using in (("Read the ledger", "wits"), ("Charm the clerk", "charisma"))
    ]
    for ratings, task in (({"wits": 4}, "Read the ledger"), ({"charisma": 4}, "Charm the clerk")):
        fight = scene([one("Ann", **ratings)], [], goals=clues)
        best, other = advice_on(fight)
        assert best.action == f"Work on “{task}”"
        assert other.action.startswith("Work on")
        assert sum(best.odds.values()) == 1
        assert played(fight)[1].result.how is Ending.ALL_GOALS_MET


def test_with_nothing_else_to_do_a_dying_bystander_is_tended():
    fight = scene([one("Ann", wits=4)], [], [one("Kid", bystander=True)])
    fight = do(fight, "correct", "3", who="Kid", condition="dying")
    assert advice_on(fight)[0].action == "Give first aid to Kid"


def test_a_teleporter_takes_all_the_passengers_that_it_can():
    ann = one("Ann", power("Jump", 4, movement=True, phases=True, carries=3))
    moves = commands_of("Ann", scene([ann], [], [kids(4)], zones=ROOF, goals=RESCUE))
    assert [len(move.bringing) for move in moves if move.bringing] == [3, 1]


def test_telekinesis_lifts_people_out_where_climbing_is_slow():
    lift = power("Lift", 4, effect={"name": "Lifted", "resisted": "physical", "moves": True})
    fight = lined_up([one("Ann", lift)], [], [kids(2)], zones=ROOF, goals=RESCUE)
    assert uses_of(fight, "Ann", "Lift") == 2


def test_a_brute_is_thrown_into_the_furnace():
    fling = power("Fling", 5, effect={"name": "Flung", "resisted": "physical", "moves": True})
    zones = ["Floor", "Yard", {"name": "Furnace", "hazard": 4}]
    best = advice_on(
        scene([one("Ann", fling)], [one("Ox", strength=4, protection=3)], zones=zones)
    )[0]
    assert best.action == "Use Fling to move Ox to Furnace"


def test_nobody_stays_in_a_hazard_to_shoot_from_it():
    zones = [{"name": "Furnace", "hazard": 4}, "Yard", "Roof"]
    fight = scene([one("Ann", BOLT, speed=2)], [one("Thug", zone="Roof")], zones=zones)
    assert commands_of("Ann", fight, most=1)[0].kind == "move"


def test_fire_is_laid_on_the_enemy_and_never_on_a_bystander():
    ann = one("Ann", power("Blaze", 6, terrain={"hazard": True}, lethal=True), protection=4)
    thugs = one("Thug", count=3, zone="Yard", attacks=[GUN])
    assert advice_on(scene([ann], [thugs], zones=["Hall", "Yard"]))[0].action == "Use Blaze on Yard"
    kid = one("Kid", bystander=True, zone="Yard")
    advice = advice_on(scene([ann], [thugs], [kid], zones=["Hall", "Yard"]))
    assert not any("Blaze" in one.action for one in advice)


def test_a_mimic_copies_the_power_that_helps_it_and_then_uses_that():
    mimic = power("Mimic", 5, effect={"name": "Copied", "resisted": "physical", "copies": True})
    foe = one("Zap", power("Sums", 6, superskill=True), BOLT, protection=3, strength=0)
    first, second, *_ = commands_of("Ann", scene([one("Ann", mimic, protection=7)], [foe]))
    assert (first.copy, second.using) == ("Bolt", "Bolt")


def test_a_long_arm_punches_from_where_it_stands():
    ann = one("Ann", power("Arm", 4, attack="melee", range=1))
    fight = scene([ann], [one("Thug", zone="Yard")], zones=["Hall", "Yard"])
    assert commands_of("Ann", fight)[0].using == "Arm"


def test_limited_uses_are_spent_and_then_the_next_best_attack_is_used():
    ann = one(
        "Ann", power("Bomb", 5, attack="ranged", limits={"uses": 2}), attacks=[GUN], protection=7
    )
    attacks = commands_of("Ann", scene([ann], [one("Thug", count=4, protection=3)]))
    assert [attack.using for attack in attacks[:3]] == ["Bomb", "Bomb", "Gun"]


def test_an_attack_is_chosen_for_its_rider():
    sleep = {"name": "Asleep", "resisted": "physical", "grants": ["helpless"]}
    dart = power("Dart", 3, attack="ranged", effect=sleep)
    fight = scene([one("Ann", BOLT, dart)], [one("Ox", strength=4, protection=6)])
    best = advice_on(fight)[0]
    assert best.action == "Use Dart on Ox"
    assert sum(best.odds.values()) == 1


def test_a_kept_stunt_is_used_and_counted_by_its_own_name_and_its_powers():
    weather = power("Weather", 5, stunts=[{"name": "Bolt", "attack": "ranged"}])
    fight = lined_up([one("Ann", weather, protection=5)], [one("Thug", count=2)])
    report = Report.of(Forecast(Trial.of(fight), tally_of(fight, 20), 0))
    assert report.uses["Ann"]["Bolt"] == report.uses["Ann"]["Weather"] >= 2
    assert report.not_simulated == []


def test_a_thief_takes_all_the_loot_in_one_trip():
    gems = thing("Egg", "Vault", count=3, portable=True)
    fight = scene(
        [one("Ann", agility=7, zone="Vault")], [], [gems], goals=FETCH, **bank(difficulty=0)
    )
    kinds = [command.kind for command in commands_of("Ann", fight)]
    assert kinds == ["take", "take", "take", "work-on", "move", "move"]


def test_nobody_turns_back_for_someone_whom_a_friend_is_already_leading_out():
    rooms = bank()
    rooms["openings"][1] = {"between": ["Hall", "Vault"]}
    lost = [one("Kid", bystander=True, zone=zone) for zone in ("Hall", "Vault")]
    heroes = [one("Ann", zone="Vault"), one("Bo", zone="Hall")]
    best = advice_on(scene(heroes, [], lost, goals=RESCUE, **rooms))[0]
    assert best.action == "Bring Kid 2 to Hall (1 action)"


def test_whoever_cannot_get_past_a_door_is_told_why_there_is_nothing_to_do():
    [best] = advice_on(scene([one("Ann")], [], [EGG], goals=FETCH, **bank()))
    assert best.action == "End the turn"
    assert best.reason == "Ann has no real chance of getting into Vault alone."


@pytest.mark.parametrize(
    ("spared", "action"), [({}, "Give first aid to Kid 1"), ({"at_least": 2}, "Move to Roof")]
)
def test_someone_brought_out_dying_is_tended_first_if_the_goal_needs_them(spared, action):
    fight = scene([one("Ann", wits=3)], [], [kids(3)], zones=ROOF, goals=[RESCUE[0] | spared])
    fight = do(fight, "place", targets=["Kid 1"], to="Street")
    fight = do(fight, "correct", "3", who="Kid 1", condition="dying")
    assert advice_on(fight)[0].action.startswith(action)


def job(name, using, zone, difficulty=1):
    task = {"using": using, "difficulty": difficulty, "zone": zone}
    return {"side": "Heroes", "name": name, "task": task, "wins": False}


SAFECRACKER = one("Bo", power("Safecracking", 4, superskill=True))


def test_an_idle_flier_gives_a_lift_to_a_friend_who_would_have_to_climb():
    flier = one("Ann", power("Wings", 4, flies=True, movement=True), wits=7)
    goals = [job("Open the safe", "Safecracking", "Roof")]
    fight = lined_up([flier, SAFECRACKER], [], zones=ROOF, goals=goals)
    first = commands_of("Ann", fight, most=2)[0]
    assert (first.to, first.bringing) == ("Roof", (fight["Bo"].id,))


def test_whoever_alone_can_do_a_job_leaves_the_nearer_one_to_the_others():
    goals = [job("Search", "wits", "Street"), job("Open the safe", "Safecracking", "Hall")]
    fight = lined_up([one("Ann"), SAFECRACKER], [], zones=["Street", "Hall"], goals=goals)
    assert commands_of("Bo", fight, most=4)[0].to == "Hall"


@pytest.mark.parametrize(
    ("yard", "countdowns"),
    [({"hazard": 3}, []), ({}, [{"name": "Bomb", "turns": 3, "damage": 4, "zone": "Yard"}])],
)
def test_nobody_stands_idle_in_harms_way(yard, countdowns):
    zones, goals = ["Street", {"name": "Yard", **yard}], [job("Safe", "Safecracking", "Street", 7)]
    heroes = [one("Ann", zone="Yard"), SAFECRACKER]
    fight = lined_up(heroes, [], zones=zones, goals=goals, countdowns=countdowns)
    assert commands_of("Ann", fight, most=3)[0].to == "Street"


def test_an_expert_with_a_gun_and_a_knife_shoots_from_where_the_knife_cannot_reach():
    knife = {"name": "Knife", "kind": "melee", "damage": 3}
    ace = one("Ace", attacks=[GUN, knife], agility=6, strength=6, role="pc", zone="Street")
    zones = [{"name": "Street"}, {"name": "Roof", "high": True}]
    fight = scene([ace], [one("Thug", protection=3, zone="Roof")], zones=zones)
    [shot] = commands_of("Ace", fight, most=1, Heroes={"skill": "expert"})
    assert (shot.using, shot.second) == ("Gun", "")
