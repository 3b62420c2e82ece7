"""Portable objects (S8), and bringing things and people along (Z3, S4)."""

from dataclasses import replace

import pytest

from powerpatch import Refusal
from powerpatch.campaign.seats.visible_fight import fight_seen_by
from powerpatch.rules.combat.commands.disarming import weapons_at_hand
from tests.rules.scenery import do, knock_out, lined_up, one, power, said, scene, thing

EGG = thing("Egg", "Vault", portable=True)
STEAL = {"side": "Villains", "bring": "Egg", "to": "Van"}


def heist(*more, goals=(STEAL,), thief=()):
    heroes = [one("Ann", zone="Vault", speed=3), one("Bo", zone="Vault")]
    villains = [one("Thief", *thief, zone="Vault", speed=3)]
    return scene(heroes, villains, [EGG, *more], zones=["Van", "Vault"], goals=list(goals))


def as_thief(fight, kind, dice="", **fields):
    return do(fight, kind, dice, actor="Thief", free=True, **fields)


def test_picking_up_is_free_and_the_loot_goes_with_its_holder():
    fight = do(heist(), "take", loot="Egg")
    assert (fight.active.label, fight.slots[fight.active.id].actions) == ("Ann", 1)
    assert do(fight, "move", to="Van")["Egg"].zone == "Van"
    assert do(do(fight, "put-down", loot="Egg"), "move", to="Van")["Egg"].zone == "Vault"


def test_loot_leaves_the_one_place_free_for_an_ally():
    move = {"to": "Van", "bringing": ["Egg", "Bo"]}
    assert said(heist(), "move", **move) == "Ann picks up Egg. Ann moves to Van with Bo."
    fight = do(heist(), "move", **move)
    assert (fight["Egg"].zone, fight["Bo"].zone) == ("Van", "Van")
    assert (fight.slots[fight["Bo"].id].actions, fight.slots[fight["Bo"].id].moved) == (1, False)


def test_only_one_person_is_brought_along():
    fight = heist(one("Guest", zone="Vault", bystander=True))
    with pytest.raises(Refusal, match="one person, not 2"):
        do(fight, "move", to="Van", bringing=["Bo", "Guest"])


def test_an_object_counts_as_brought_only_if_the_goals_side_brought_it():
    assert as_thief(heist(), "move", to="Van", bringing="Egg").winner == "Villains"
    assert not do(heist(), "move", to="Van", bringing="Egg").is_over
    assert not do(heist(), "place", targets=["Egg"], to="Van").is_over


def test_nobody_else_can_take_it_until_its_holder_goes_down():
    fight = as_thief(heist(), "take", loot="Egg")
    for kind, fields in (("take", {"loot": "Egg"}), ("move", {"to": "Van", "bringing": "Egg"})):
        with pytest.raises(Refusal, match="in other hands"):
            do(fight, kind, **fields)
    assert do(knock_out(fight, "Thief"), "take", loot="Egg")["Egg"].held_by == fight["Ann"].id


def test_a_holder_who_is_held_drops_it():
    fight = as_thief(heist(), "take", loot="Egg")
    assert "Thief drops Egg." in said(fight, "grapple", "4, 3", target="Thief")


def test_a_critical_disarm_knocks_it_loose_and_a_hit_starts_a_struggle():
    fight = as_thief(heist(), "take", loot="Egg")
    assert not do(fight, "disarm", "6, 1", target="Thief")["Egg"].held_by
    struggling = do(fight, "disarm", "4, 3", target="Thief")
    assert struggling["Egg"].held_by == fight["Thief"].id
    won = do(struggling, "struggle", "6, 1", actor="Ann", free=True)
    assert (won["Egg"].held_by, won["Egg"].claimed_by, won.grips) == (fight["Ann"].id, "Heroes", ())


def test_it_flies_with_its_holder_and_does_not_fall():
    wings = power("Wings", 3, movement=True, flies=True)
    fight = as_thief(as_thief(heist(thief=[wings]), "take", loot="Egg"), "move", aloft=True)
    assert (fight["Egg"].aloft, fight["Egg"].track.damaged) == (True, False)


def test_it_flees_with_its_holder_and_a_goal_to_bring_it_fails():
    fight = as_thief(heist(goals=[{**STEAL, "side": "Heroes"}]), "take", loot="Egg")
    fled = do(fight, "set-standing", who="Thief", standing="fled")
    assert (fled["Egg"].is_present, fled.goals[0].failed) == (False, True)


def test_a_side_can_bring_a_fighter_of_its_own():
    fight = heist(goals=[{"side": "Heroes", "bring": "Bo", "to": "Van"}])
    assert do(fight, "move", to="Van", bringing="Bo").winner == "Heroes"


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ({"bring": "Statue"}, "Statue cannot be carried"),
        ({"bring": "Ann"}, "Ann is none of those"),
        ({"bring": "Egg", "at_least": 2}, "at least 2 of Egg, and there is only 1"),
        ({"bring": "Egg", "at_least": 0}, "counts, from 1"),
    ],
)
def test_a_goal_to_bring_what_cannot_be_is_refused(goal, cause):
    goals = [{"side": "Villains", "to": "Van", **goal}]
    with pytest.raises(Refusal, match=cause):
        lined_up(
            [one("Ann")],
            [one("Thief")],
            [EGG, thing("Statue")],
            zones=["Van", "Vault"],
            goals=goals,
        )


def struggle_for_the_egg():
    return do(as_thief(heist(), "take", loot="Egg"), "disarm", "4, 3", target="Thief")


def test_a_struggle_ends_when_its_prize_is_removed_or_put_down():
    assert not do(struggle_for_the_egg(), "remove", who="Egg").grips
    assert not as_thief(struggle_for_the_egg(), "put-down", loot="Egg").grips


def test_a_struggle_goes_on_when_its_prize_is_renamed():
    fight = do(struggle_for_the_egg(), "correct", who="Egg", label="Fake")
    won = do(fight, "struggle", "6, 1", actor="Ann", free=True)
    assert won["Fake"].held_by == fight["Ann"].id


def disarmed_in_the_vault(knives=1):
    heroes = [one("Ann", zone="Vault"), one("Bo", zone="Van", role="pc")]
    knife = {"name": "Knife", "damage": 2}
    thief, driver = (
        one("Thief", zone="Vault", attacks=[knife] * knives),
        one("Driver", attacks=[knife]),
    )
    fight = scene(heroes, [thief, driver], zones=["Van", {"name": "Vault", "walls": 5}])
    return do(do(fight, "disarm", "6, 1", target="Thief"), "place", targets=["Thief"], to="Van")


@pytest.mark.parametrize("knives", [1, 2])
def test_a_weapon_lies_where_it_fell_wherever_its_owner_goes(knives):
    fight = disarmed_in_the_vault(knives)
    with pytest.raises(Refusal, match="Knife lies in another zone"):
        as_thief(fight, "pick-up", weapon="Knife")
    assert not as_thief(fight, "pick-up", weapon="Knife", anyway=True)["Thief"].dropped
    taken = do(fight, "pick-up", actor="Ann", free=True, weapon="Knife")
    assert ([weapon.name for weapon in taken["Ann"].seized], taken.loose) == (["Knife"], ())


def test_a_fallen_weapon_follows_its_zones_new_name():
    fight = do(disarmed_in_the_vault(), "set-zone", replaces="Vault", zone={"name": "Cellar"})
    assert weapons_at_hand(fight, fight["Ann"]) == ["Knife"]


def test_a_player_is_not_offered_a_weapon_that_fell_out_of_sight_nor_told_where():
    fight = disarmed_in_the_vault()
    seen = fight_seen_by([fight["Bo"].id], fight)
    assert weapons_at_hand(seen, seen["Bo"]) == []
    assert [weapon.zone for weapon in seen.loose] == ["out of sight"]


def test_a_weapon_that_fell_before_its_place_was_kept_is_within_anyones_reach():
    fight = replace(disarmed_in_the_vault(), loose=())
    assert not as_thief(fight, "pick-up", weapon="Knife")["Thief"].dropped


def test_a_weapon_is_at_hand_though_its_like_fell_elsewhere_from_someone_since_removed():
    fight = do(disarmed_in_the_vault(), "remove", who="Thief")
    fight = do(fight, "disarm", "6, 1", actor="Bo", free=True, target="Driver")
    assert weapons_at_hand(fight, fight["Bo"]) == ["Knife"]
