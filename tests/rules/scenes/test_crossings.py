"""Where walls, loot, vehicles, chases and the parts of powers meet."""

import pytest
import yaml

from powerpatch import Refusal
from powerpatch.narration.scenes.moves import moves_of
from tests.fights import parse_encounter
from tests.rules.scenery import do, end_of_turn, one, planned, power, said, scene, thing

ZONES = ["Street", "Roof", {"name": "Hills", "distance": 5}]
EGG = thing("Egg", portable=True)
GUN = {"name": "Gun", "kind": "ranged", "damage": 1}
LIFT = {"name": "Lifted", "moves": True, "resisted": "physical"}
VAULT = {
    "zones": ["Hall", {"name": "Vault", "walls": 1}],
    "openings": [{"between": ["Hall", "Vault"], "kind": "locked", "name": "Door"}],
}
WALL = "Wall between Hall and Vault"


def street(*powers, foe=(), **keys):
    heroes = [one("Ann", *powers, attacks=[GUN], strength=4), one("Bea"), one("Cy")]
    return scene(heroes, [one("Bob", *foe)], [EGG], **{"zones": ZONES, **keys})


def effects_on(fight, who):
    return [active.effect.name for active in fight[who].status.effects]


def with_bob_holding(fight):
    return do(fight, "take", actor="Bob", free=True, loot="Egg")


def test_an_effect_that_only_moves_leaves_nothing_and_rolls_no_duration():
    fight = street(power("Lift", 3, effect=LIFT))
    use = {"power": "Lift", "targets": ["Bea"], "zone": "Roof"}
    assert effects_on(do(fight, "use-power", **use), "Bea") == []
    assert said(fight, "use-power", **use) == "Ann uses Lift on Bea: “Lifted”. Bea is now in Roof."


def test_an_effect_that_moves_and_does_more_stays():
    fight = street(power("Lift", 3, effect={**LIFT, "shifts": {"dodge": -1}, "lasts": "turns"}))
    after = do(fight, "use-power", power="Lift", targets=["Bea"], zone="Roof")
    assert effects_on(after, "Bea") == ["Lifted"]


def test_a_moving_rider_with_no_zone_says_that_its_target_stays():
    fight = street(power("Gust", 1, attack="ranged", effect=LIFT))
    story = said(fight, "attack", "3, 2, 1, 6", using="Gust", targets=["Bob"])
    assert "Bob stays put, since no zone was chosen." in story


def test_a_moves_cost_says_what_more_passengers_would_make_it():
    jump = power("Teleport", 4, movement=True, phases=True, carries=2)
    fight = street(jump, power("Flight", 6, flies=True))
    costs = moves_of(fight, fight["Ann"]).costs
    assert costs["Hills"].text == "free (3 actions with 2 along)"
    assert costs["Roof"].text == "free"


def test_a_door_takes_no_effect_and_says_so():
    acid = power("Acid", 3, effect={"name": "Corroded", "shifts": {"protection": -1}})
    with pytest.raises(Refusal, match="Door is part of the building"):
        do(street(acid, **VAULT), "use-power", power="Acid", targets=["Door"])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("remove", {}),
        ("change-side", {"side": "Heroes"}),
        ("set-standing", {"standing": "fled"}),
    ],
)
def test_a_change_to_the_roster_refuses_a_door(kind, fields):
    with pytest.raises(Refusal, match="Door is part of the building"):
        do(street(**VAULT), kind, who="Door", **fields)


def test_an_area_that_breaks_a_door_passes_over_the_wall_beside_it():
    fight = street(power("Blast", 2, attack="ranged", area=True, lethal=True), **VAULT)
    after = do(fight, "attack", "6 6, 1, 6, 1", using="Blast", targets=["Door", WALL])
    assert after.map.opening("Door").is_open


def test_an_object_makes_no_counterattack():
    fight = street(power("Poke", 0, attack="melee"), settings={"counterattack": "true"})
    assert "counter" not in said(fight, "attack", "1, 6", using="Poke", targets=["Egg"])


def test_a_counterattack_is_not_made_at_the_price_of_what_is_kept_up():
    hide = power("Hide", 1, effect={"name": "Hidden", "lasts": "kept-up"})
    fight = street(foe=[hide], settings={"counterattack": "true"})
    fight = do(fight, "use-power", actor="Bob", free=True, power="Hide")
    story = said(fight, "attack", "1, 6", using="Gun", targets=["Bob"])
    assert "counter" not in story


def test_loot_cannot_be_tossed_out_of_other_hands():
    with pytest.raises(Refusal, match="Egg is in other hands"):
        do(with_bob_holding(street()), "toss", thrown="Egg")


def test_loot_that_is_tossed_leaves_the_hand_and_counts_as_brought():
    fight = do(street(), "take", loot="Egg")
    assert do(fight, "toss", thrown="Egg")["Egg"].held_by == ""
    assert do(street(), "toss", thrown="Egg")["Egg"].claimed_by == "Heroes"


def test_a_trick_shot_knocks_loot_from_a_hand():
    fight = with_bob_holding(street())
    after = do(fight, "trick-shot", "6, 1", using="Gun", target="Bob", weapon="Egg")
    assert after["Egg"].held_by == ""


def test_loot_is_as_far_off_as_its_holder_in_a_chase():
    fight = do(with_bob_holding(street()), "start-chase", pursuer="Ann", quarry="Bob")
    with pytest.raises(Refusal, match="Egg is across a chase’s gap"):
        planned(fight, "Ann", "Egg", using="Unarmed")


def test_loot_escapes_with_its_holder():
    goals = [{"side": "Villains", "escape": "Egg"}]
    fight = with_bob_holding(street(goals=goals))
    fight = do(fight, "start-chase", pursuer="Ann", quarry="Bob", gap=5)
    assert do(fight, "run-chase", "2, 3", pursuer="Ann").winner == "Villains"


def test_loot_is_shut_inside_a_vehicle_with_its_holder():
    van = {"vehicle": {"name": "Van", "shelter": "sealed"}, "occupants": [one("Bob")], "crew": 0}
    fight = with_bob_holding(scene([one("Ann", attacks=[GUN])], [van], [EGG]))
    with pytest.raises(Refusal, match="Egg is shut inside a vehicle"):
        planned(fight, "Ann", "Egg", using="Gun")


def test_loot_that_a_summons_held_is_let_go_when_the_fight_ends():
    fight = do(street(power("Twin", 3, summons={"count": 1})), "use-power", power="Twin", turns=5)
    fight = do(fight, "take", actor="Ann 2", free=True, loot="Egg")
    assert do(fight, "end-fight")["Egg"].held_by == ""


def test_terrain_laid_without_zones_is_in_the_first_that_is_added():
    fight = street(power("Fog", 3, terrain={"dark": True}), zones=[])
    fight = do(do(fight, "use-power", power="Fog", turns=3), "set-zone", zone={"name": "Street"})
    assert fight.zone_now("Street").dark


def test_a_shape_taken_with_a_copied_power_goes_with_the_copy():
    mimic = power("Mimic", 3, effect={"name": "Copied", "copies": True})
    form = power("Form", 3, effect={"name": "Huge", "self_only": True, "lasts": "until-removed"})
    fight = street(mimic, foe=[form])
    fight = do(fight, "use-power", power="Mimic", targets=["Bob"], willing=True, turns=0, free=True)
    fight = do(fight, "use-power", power="Form", free=True)
    assert effects_on(fight, "Ann") == ["Huge"]
    assert effects_on(end_of_turn(fight), "Ann") == []
    assert effects_on(do(fight, "end-fight"), "Ann") == []


def test_a_files_orders_are_checked_for_those_aboard_a_vehicle_too():
    van = {"vehicle": {"name": "Van"}, "occupants": [one("Bob", orders={"target": "Nobody"})]}
    text = yaml.safe_dump({"sides": {"Heroes": [one("Ann")], "Villains": [van]}})
    with pytest.raises(Refusal, match="Nobody"):
        parse_encounter(text.encode())


def test_a_movement_power_that_needs_preparing_is_prepared_for_each_move():
    slow = power("Teleport", 3, movement=True, phases=True, limits={"prepared": True})
    fight = street(slow, **VAULT)
    with pytest.raises(Refusal, match="no way to Vault"):
        do(fight, "move", to="Vault")
    fight = do(do(fight, "prepare", power="Teleport", free=True), "move", to="Vault")
    assert fight["Ann"].zone == "Vault"
    with pytest.raises(Refusal, match="no way to Hall"):
        do(fight, "move", to="Hall")


def test_a_summons_leaves_its_old_side_behind_when_its_summoner_changes_sides():
    fight = do(street(power("Twin", 3, summons={"count": 1})), "use-power", power="Twin", turns=5)
    assert do(fight, "change-side", who="Ann", side="Villains")["Ann 2"].true_side == "Villains"
