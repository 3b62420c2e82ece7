import pytest

from powerpatch import Refusal
from powerpatch.rules.combat.commands.powers import UsePower
from tests.rules.scenery import do, end_of_turn, knock_out, one, planned, power, said, scene

GRIP = power("Grip", 1, effect={"name": "Controlled", "resisted": "mental", "controls": True})
SPLIT = power("Split", 1, summons={"count": 2})
HOUND = power("Call", 1, summons={"character": {"name": "Hound", "attributes": {"strength": 3}}})
TAKES_HOLD = "6, 1, 3"  # the contest, then four turns


def control(fight, actor, target):
    return do(
        fight, "use-power", TAKES_HOLD, actor=actor, free=True, power="Grip", targets=[target]
    )


def brawl():
    villains = [one("Boss", GRIP, HOUND, role="major-npc"), one("Thug")]
    return scene([one("Ann", GRIP, SPLIT, role="pc"), one("Bea")], villains)


def summoned(fight, actor, name):
    return do(fight, "use-power", "3", actor=actor, free=True, power=name)


def test_a_thrall_fights_for_its_masters_side_and_under_brief_control_is_not_beaten():
    fight = control(brawl(), "Ann", "Thug")
    assert (fight["Thug"].side, fight.leader_of(fight["Thug"]).label) == ("Heroes", "Ann")
    assert (fight.winner, knock_out(fight, "Boss").winner) == (None, None)


def test_a_thrall_spends_no_e_points_and_keeps_them():
    fight = control(brawl(), "Ann", "Boss")
    assert (planned(fight, "Thug", "Boss").target.points, fight["Boss"].status.e_points) == (0, 1)
    with pytest.raises(Refusal, match="no E-point"):
        planned(fight, "Boss", "Thug", boosts=["attack"])


@pytest.mark.parametrize(
    "ending",
    [
        lambda fight: knock_out(fight, "Ann"),
        lambda fight: do(fight, "set-standing", who="Ann", standing="fled"),
        lambda fight: do(fight, "remove", who="Ann"),
        lambda fight: do(fight, "attack", "1, 6", actor="Bea", free=True, targets=["Thug"]),
        lambda fight: do(fight, "grapple", "1, 6", actor="Bea", free=True, target="Thug"),
        lambda fight: do(fight, "dismiss", who="Ann"),
        lambda fight: do(fight, "remove-effect", who="Thug", name="Controlled"),
        lambda fight: do(fight, "end-fight"),
    ],
)
def test_control_ends_early(ending):
    thug = ending(control(brawl(), "Ann", "Thug"))["Thug"]
    assert (thug.side, thug.status.effects) == ("Villains", ())


def test_a_ram_from_its_masters_side_frees_a_thrall_even_if_it_misses():
    car = {"vehicle": "Car", "occupants": [one("Bea")]}
    fight = control(scene([one("Ann", GRIP), car], [one("Boss"), one("Thug")]), "Ann", "Thug")
    assert (
        do(fight, "ram", "1, 6", actor="Bea", free=True, target="Thug")["Thug"].side == "Villains"
    )


def test_an_attack_from_its_old_side_does_not_free_a_thrall_and_time_does():
    fight = control(brawl(), "Ann", "Thug")
    fight = do(fight, "attack", "1, 6", actor="Boss", free=True, targets=["Thug"])
    sides = []
    for _ in range(5):
        fight = end_of_turn(fight)
        sides.append(fight["Thug"].side)
    assert sides == ["Heroes"] * 4 + ["Villains"]


def test_a_thralls_own_summons_and_thralls_go_with_it():
    fight = control(control(summoned(brawl(), "Boss", "Call"), "Boss", "Bea"), "Ann", "Boss")
    assert {fight[who].side for who in ("Boss", "Hound", "Bea")} == {"Heroes"}
    fight = knock_out(fight, "Ann")
    assert {fight[who].side for who in ("Boss", "Hound", "Bea")} == {"Villains"}


def test_the_latest_control_wins_and_the_earlier_outlasts_it():
    fight = control(control(brawl(), "Ann", "Thug"), "Boss", "Thug")
    assert (fight["Thug"].side, knock_out(fight, "Boss")["Thug"].side) == ("Villains", "Heroes")


def test_a_loop_of_control_is_refused_before_any_roll():
    fight = control(brawl(), "Ann", "Boss")
    with pytest.raises(Refusal, match="loop of control"):
        do(fight, "use-power", actor="Boss", free=True, power="Grip", targets=["Ann"])
    with pytest.raises(Refusal, match="must be someone else"):
        do(brawl(), "use-power", power="Grip")


def test_a_resisted_power_has_one_target_unless_it_is_an_area_power():
    fight = scene([one("Ann", GRIP, GRIP | {"name": "Wave", "area": True})], [one("Thug", count=2)])
    uses = [UsePower(power=name, targets=("Thug 1", "Thug 2")) for name in ("Grip", "Wave")]
    assert [use.exceeds_its_targets(fight, fight["Ann"]) for use in uses] == [True, False]


def test_copies_are_unhurt_cannot_summon_have_no_e_points_and_act_from_the_next_turn():
    fight = do(brawl(), "correct", who="Ann", wounded=True)
    fight = do(fight, "use-power", "3", power="Split")
    copy = fight["Ann 2"]
    assert [power.name for power in copy.sheet.powers] == ["Grip"]
    assert (copy.side, copy.status.e_points, copy.track.wounded) == ("Heroes", 0, False)
    assert [c.label for c in fight.still_to_act] == ["Boss", "Thug"]
    assert [c.label for c in end_of_turn(fight).still_to_act][:2] == ["Ann 2", "Ann 3"]


@pytest.mark.parametrize(
    "ending",
    [
        lambda fight: knock_out(fight, "Boss"),
        lambda fight: do(fight, "dismiss", who="Boss", target="Hound"),
        lambda fight: do(fight, "end-fight"),
        lambda fight: end_of_turn(end_of_turn(end_of_turn(end_of_turn(end_of_turn(fight))))),
    ],
)
def test_summons_leave(ending):
    fight = summoned(brawl(), "Boss", "Call")
    hound = fight["Hound"].id
    after = ending(fight)
    assert (hound in fight, hound in after, hound in after.order) == (True, False, False)


def test_the_turn_moves_on_when_whoever_is_acting_vanishes():
    fight = do(end_of_turn(summoned(brawl(), "Ann", "Split")), "next")
    assert fight.active.label == "Ann 2"
    assert knock_out(fight, "Ann").active.label == "Bea"


def test_a_power_summons_once_a_fight_and_within_the_limit():
    with pytest.raises(Refusal, match="once a fight"):
        summoned(do(summoned(brawl(), "Boss", "Call"), "dismiss", who="Boss"), "Boss", "Call")
    swarm = power("Swarm", 1, summons={"count": 400})
    with pytest.raises(Refusal, match="502 combatants; the limit is 500"):
        do(
            scene([one("Ann", swarm)], [one("Thug"), one("Imp", count=100, arrives=3)]),
            "use-power",
            power="Swarm",
        )


def test_the_log_says_who_came_and_who_turned():
    assert (
        said(brawl(), "use-power", "3", power="Split")
        == "Ann uses Split, and brings in Ann 2 and Ann 3 for 4 turns."
    )
    told = said(brawl(), "use-power", TAKES_HOLD, power="Grip", targets=["Thug"])
    assert told.endswith("Thug now fights for Heroes.")
