"""Arrivals, bystanders, countdowns, goals and who has won (S1 to S6)."""

import pytest

from powerpatch import RandomTable, Refusal, Settings, read_encounter
from powerpatch.files.encounters import encounter_yaml
from powerpatch.rules.combat.turns.muster import line_up, open_fight
from tests.fights import parse_encounter
from tests.paths import CASES
from tests.rules.scenery import (
    do,
    end_of_turn,
    knock_out,
    lined_up,
    one,
    power,
    said,
    scene,
    turns_later,
)

BOMB = {"name": "Bomb", "turns": 2, "wins": "Villains"}
DETONATOR = {"object": {"name": "Detonator"}}


def duel(*more, neutral=(), **keys):
    return scene([one("Ann")], [one("Thug"), *more], neutral, **keys)


def test_an_arrival_joins_as_its_turn_starts_and_rolls_its_own_place():
    fight = end_of_turn(duel(one("Guard", arrives=3)))
    assert len(fight.combatants) == 2
    fight = end_of_turn(fight, "4")
    assert [c.label for c in fight.still_to_act] == ["Thug", "Guard"]


def test_no_id_or_label_gives_an_arrival_away():
    plain = scene([one("Ann")], [one("Thug", count=2)])
    later = scene([one("Thug", count=3, arrives=2), one("Ann")], [one("Thug", count=2)])
    assert (later.combatants, later.joined) == (plain.combatants, plain.joined)


def test_a_side_with_arrivals_to_come_is_not_beaten():
    fight = knock_out(duel(one("Guard", arrives=3)), "Thug")
    assert (fight.winner, do(fight, "cancel-arrival", arrival="Guard").winner) == (None, "Heroes")
    assert do(fight, "bring-in", "3", arrival="Guard")["Guard"].can_act
    assert len(turns_later(do(fight, "set-arrival", arrival="Guard", turn=2), 1).combatants) == 3


def test_bystanders_take_no_turns_and_keep_no_fight_going():
    fight = open_fight(
        lined_up([one("Ann")], [one("Thug"), one("Clerk", bystander=True)]), RandomTable(1)
    )
    assert {c.label for c in (fight.active, *fight.still_to_act)} == {"Ann", "Thug"}
    assert knock_out(fight, "Thug").winner == "Heroes"


def test_a_countdown_wins_as_its_last_turn_ends_and_playing_on_decides_afresh():
    fight = end_of_turn(duel(countdowns=[BOMB]))
    assert fight.winner is None
    fight = end_of_turn(fight)
    assert (fight.winner, fight.turn, do(fight, "end-fight").winner) == ("Villains", 2, "Villains")
    fight = do(fight, "next")
    assert (fight.winner, fight.turn, fight.active.label) == (None, 3, "Ann")


@pytest.mark.parametrize(
    ("keys", "winner"),
    [
        ({"countdowns": [BOMB]}, "Heroes"),
        ({"countdowns": [BOMB | {"stopped_by": {"task": "wits"}}]}, None),
        ({"countdowns": [BOMB], "goals": [{"side": "Heroes", "hold_out": 9}]}, None),
        ({"countdowns": [BOMB], "goals": [{"side": "Villains", "hold_out": 9}]}, "Heroes"),
    ],
)
def test_a_countdown_keeps_its_side_in_the_fight_only_while_it_can_be_beaten(keys, winner):
    assert knock_out(duel(**keys), "Thug").winner == winner


def test_breaking_its_object_stops_a_countdown_which_can_be_a_goal():
    countdowns = [BOMB | {"stopped_by": {"breaking": "Detonator"}}]
    fight = duel(DETONATOR, countdowns=countdowns, goals=[{"side": "heroes", "stop": "bomb"}])
    assert said(fight, "correct", who="Detonator", condition="out").endswith(
        "The countdown “Bomb” is stopped. The win goes to Heroes, whose goal is met: stop “Bomb”."
    )


def test_so_many_successes_at_a_task_in_its_zone_stop_a_countdown():
    stopper = {"task": "wits", "successes": 2, "zone": "Vault"}
    fight = duel(zones=["Hall", "Vault"], countdowns=[BOMB | {"stopped_by": stopper}])
    work = {"countdown": "Bomb", "actor": "Ann", "free": True}
    with pytest.raises(Refusal, match="done in Vault"):
        do(fight, "work-on", **work)
    fight, running = do(fight, "place", targets=["Ann"], to="Vault"), []
    for dice in ("6, 1", "1, 6", "4, 3"):
        fight = do(fight, "work-on", dice, **work)
        running.append(fight.countdowns[0].is_running)
    assert (running, turns_later(fight, 3).winner) == ([True, True, False], None)


def test_a_countdown_hurts_everyone_in_its_zone_and_brings_in_arrivals():
    cave_in = {"name": "Cave-in", "turns": 1, "damage": 1, "zone": "Pit"}
    more = one("Imp", zone="Pit"), one("Worm", arrives_with="cave-in")
    fight = duel(*more, zones=["Top", "Pit"], countdowns=[cave_in])
    for after in (
        end_of_turn(fight, "4, 3, 2"),
        do(fight, "trigger-countdown", "4, 3, 2", name="Cave-in"),
    ):
        assert [(c.label, c.track.wounded) for c in after.combatants[2:]] == [
            ("Imp", True),
            ("Worm", False),
        ]
    assert len(turns_later(do(fight, "stop-countdown", name="Cave-in"), 3).combatants) == 3


def test_a_countdown_set_in_play_counts_from_this_turn():
    fight = do(turns_later(duel(), 3), "set-countdown", countdown=BOMB)
    assert (fight.turns_left(fight.countdowns[0]), turns_later(fight, 2).winner) == (2, "Villains")


def test_holding_out_wins_as_the_turn_ends_and_a_countdown_comes_first():
    goals = [{"side": "Heroes", "hold_out": 2}]
    assert [turns_later(duel(goals=goals), n).winner for n in (1, 2)] == [None, "Heroes"]
    assert turns_later(duel(goals=goals, countdowns=[BOMB]), 2).winner == "Villains"


def test_lasting_harm_that_meets_a_goal_comes_before_a_countdown():
    goals = [{"side": "Heroes", "defeat": "Thug"}]
    fight = duel(one("Imp"), goals=goals, countdowns=[BOMB | {"turns": 1}])
    acid = {"name": "Acid", "harms": True, "lethal": True, "lasts": "until-removed"}
    assert (
        end_of_turn(do(fight, "add-effect", targets=["Thug"], effect=acid), "6, 1").winner
        == "Heroes"
    )


@pytest.mark.parametrize(
    ("standing", "winner"), [("captured", "Heroes"), ("surrendered", "Heroes"), ("fled", None)]
)
def test_someone_who_flees_is_not_defeated(standing, winner):
    fight = duel(one("Boss"), goals=[{"side": "Heroes", "defeat": "Boss"}])
    assert do(fight, "set-standing", who="Boss", standing=standing).winner == winner


def test_control_defeats_and_an_override_takes_the_win_back():
    grip = power(
        "Grip", 1, effect={"name": "Controlled", "controls": True, "lasts": "until-removed"}
    )
    fight = scene(
        [one("Ann", grip)], [one("Boss"), one("Thug")], goals=[{"side": "Heroes", "defeat": "Boss"}]
    )
    assert do(fight, "use-power", "6, 1", power="Grip", targets=["Boss"]).winner == "Heroes"
    assert do(knock_out(fight, "Boss"), "correct", who="Boss", condition="up").winner is None


def test_a_name_covers_all_its_copies_even_those_to_come():
    fight = duel(one("Imp"), one("Imp", arrives=2), goals=[{"side": "Heroes", "defeat": "Imp"}])
    fight = knock_out(fight, "Imp")
    assert (fight.winner, knock_out(turns_later(fight, 1), "Imp 2").winner) == (None, "Heroes")


def test_a_rescue_needs_every_one_alive_in_the_zone():
    goals = [{"side": "Heroes", "rescue": "Kid", "to": "Street"}]
    fight = duel(
        neutral=[one("Kid", count=2, bystander=True, zone="Roof")],
        zones=["Street", "Roof"],
        goals=goals,
    )
    fight = do(fight, "place", targets=["Kid 1"], to="Street")
    assert (fight.winner, do(fight, "place", targets=["Kid 2"], to="Street").winner) == (
        None,
        "Heroes",
    )
    fight = do(fight, "correct", who="Kid 1", condition="dead")
    assert do(fight, "place", targets=["Kid 2"], to="Street").winner is None


def test_only_getting_away_in_a_chase_is_an_escape_and_it_comes_before_the_last_side_standing():
    chases = [{"pursuer": "Ann", "quarry": "Thug", "gap": 5}]
    fight = duel(goals=[{"side": "Villains", "escape": "Thug"}], chases=chases)
    assert do(fight, "run-chase", "3, 4", pursuer="Ann").winner == "Villains"
    assert do(fight, "set-standing", who="Thug", standing="fled").winner == "Heroes"


def test_the_gm_sets_meets_and_removes_a_goal_of_any_kind():
    fight = do(duel(), "set-goal", goal={"side": "Heroes", "other": "talk them down"})
    fight = do(fight, "meet-goal", number=1)
    assert (fight.winner, do(fight, "remove-goal", number=1).winner) == ("Heroes", None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"goals": [{"side": "Heroes", "defeat": "Thugg"}]}, "“Thugg”. Did you mean “Thug”"),
        ({"goals": [{"side": "Heros", "defeat": "Thug"}]}, "no side “Heros”"),
        ({"goals": [{"side": "Heroes"}]}, "exactly one of"),
        ({"goals": [{"side": "Heroes", "stop": "Fuse"}]}, "no countdown “Fuse”"),
        ({"countdowns": [BOMB | {"turns": 0}]}, "from 1 to 9,999 turns, not 0"),
        ({"countdowns": [BOMB, BOMB]}, "Two countdowns are called Bomb"),
        ({"countdowns": [BOMB | {"stopped_by": {"breaking": "Thug"}}]}, "not an object"),
    ],
)
def test_a_bad_scene_names_its_fault(keys, message):
    with pytest.raises(Refusal, match=message):
        duel(**keys)


def test_the_rooftop_is_written_back_as_it_was_read_and_its_helicopter_lands():
    rooftop = read_encounter(CASES / "rooftop.yaml")
    assert parse_encounter(encounter_yaml(rooftop).encode()) == rooftop
    fight = turns_later(open_fight(line_up(rooftop, Settings()), RandomTable(1)), 8)
    assert (fight.winner, fight.turn, fight["Thug 5"].zone) == ("Villains", 8, "Street")
