"""Distance, reach, moving, heights, terrain and chases (Z1 to Z6)."""

import pytest

from powerpatch import Refusal, command
from tests.rules.scenery import (
    do,
    end_of_turn,
    knock_out,
    lined_up,
    one,
    planned,
    power,
    said,
    scene,
)

FLIGHT = power("Flight", 3, movement=True, flies=True)
PISTOL = {"name": "Pistol", "kind": "ranged", "damage": 2}
RINGS = ["Here", *({"name": f"At {n}", "distance": n} for n in range(1, 5))]


def apart(distance, *powers, **ann):
    return scene([one("Ann", *powers, **ann)], [one("Thug", zone=f"At {distance}")], zones=RINGS)


def cost(fight, **fields):
    return command("move", **fields).route(fight, fight.active).actions


def test_a_distance_is_the_pairs_own_or_else_the_greater_of_the_two():
    own = [{"between": ["at 3", "Here"], "distance": 0}]
    zones = scene([one("Ann")], [one("Thug")], zones=RINGS, distances=own).map
    pairs = [("Here", "Here"), ("Here", "At 2"), ("At 4", "At 2"), ("Here", "At 3")]
    assert [zones.distance(*pair) for pair in pairs] == [0, 2, 4, 0]


@pytest.mark.parametrize(("distance", "level"), [(1, 3), (2, 2), (3, 1)])
def test_a_weapon_loses_a_pl_for_each_beyond_its_range(distance, level):
    assert (
        planned(apart(distance, attacks=[PISTOL], agility=3), "Ann", "Thug").to_hit.effective.level
        == level
    )


@pytest.mark.parametrize(
    ("using", "distance"), [("Pistol", 4), ("Bolt", 3), ("Unarmed", 1), ("Psyche", 1)]
)
def test_what_is_out_of_reach_is_refused_unless_the_gm_says_anyway(using, distance):
    fight = apart(distance, power("Bolt", 2, attack="ranged"), attacks=[PISTOL])
    with pytest.raises(Refusal, match=r"out of .*reach"):
        planned(fight, "Ann", "Thug", using=using)
    assert planned(fight, "Ann", "Thug", using=using, anyway=True).dodge.source


def test_a_power_reaches_its_own_pl_at_no_penalty_and_so_does_a_kind_one():
    powers = power("Bolt", 2, attack="ranged"), power("Ward", 1, effect={"name": "Warded"})
    assert planned(apart(2, *powers), "Ann", "Thug").to_hit.modifiers == ()
    with pytest.raises(Refusal, match="Ward reaches 1"):
        do(apart(2, *powers), "use-power", power="Ward", targets=["Thug"])


@pytest.mark.parametrize("kind", ["grapple", "charge", "first-aid", "heal"])
def test_hands_need_the_same_zone(kind):
    fight = do(apart(1, power("Healing", 2)), "correct", who="Thug", wounded=True)
    with pytest.raises(Refusal, match="Thug is in At 1"):
        do(fight, kind, target="Thug")


def test_an_areas_targets_share_one_zone():
    blast = power("Blast", 3, attack="ranged", area=True)
    fight = scene([one("Ann", blast)], [one("Thug"), one("Imp", zone="At 1")], zones=RINGS)
    with pytest.raises(Refusal, match="one zone"):
        do(fight, "attack", targets=["Thug", "Imp"])


def test_a_groups_members_attack_only_what_they_can_reach():
    fight = scene([one("Imp", count=2)], [one("Ann"), one("Bea", zone="At 1")], zones=RINGS)
    fight = do(fight, "place", targets=["Imp 2"], to="At 2")
    assert do(fight, "group-attack", "1, 6", targets=["Bea", "Ann"]).active.label == "Imp 2"
    with pytest.raises(Refusal, match="Bea is in At 1"):
        do(fight, "group-attack", targets=["Bea"])


def test_a_move_costs_by_its_distance_beyond_speed():
    assert [cost(apart(1, speed=2), to=f"At {n}") for n in range(1, 5)] == [0, 1, 3, 10]
    assert cost(apart(1, power("Dash", 4, movement=True)), to="At 3") == 0
    with pytest.raises(Refusal, match="too far"):
        do(apart(1), "move", to="At 4")
    with pytest.raises(Refusal, match="Did you mean “Here”"):
        do(apart(1), "move", to="Hear")


def test_the_free_move_comes_once_a_turn_and_works_off_no_daze():
    fight = do(do(apart(1, speed=2), "correct", who="Ann", dazes=1), "move", to="At 1")
    assert (fight.active.label, fight["Ann"].zone, fight["Ann"].track.dazes) == ("Ann", "At 1", 1)
    assert (cost(fight, to="Here"), cost(end_of_turn(fight), to="Here")) == (1, 0)


def test_a_traveller_arrives_by_repeating_the_move_and_another_action_gives_it_up():
    fight, zones = apart(2), []
    for fields in ({"to": "At 2"}, {}, {"to": "At 2"}):
        fight = end_of_turn(do(fight, "move", **fields))
        zones.append(fight["Ann"].zone)
    assert zones == ["Here", "Here", "At 2"]
    fight = end_of_turn(do(apart(2), "move", to="At 2"))
    assert do(fight, "something-else", text="Ties a lace")["Ann"].trip is None


def test_the_held_cannot_move_and_a_holder_who_does_lets_go():
    fight = scene([one("Ann", speed=2)], [one("Thug")], zones=RINGS)
    with pytest.raises(Refusal, match="Thug is held"):
        do(do(fight, "grapple", "4, 3", target="Thug"), "move", to="At 1")
    fight = do(fight, "grapple", "4, 3", target="Thug", free=True)
    assert (len(fight.grips), do(fight, "move", to="At 1").grips) == (1, ())


def test_a_mover_brings_one_bystander_or_fallen_person():
    fight = scene(
        [one("Ann"), one("Bea")], [one("Thug")], [one("Kid", bystander=True)], zones=RINGS
    )
    assert do(fight, "move", to="At 1", bringing="Kid")["Kid"].zone == "At 1"
    assert do(knock_out(fight, "Bea"), "move", to="At 1", bringing="Bea")["Bea"].zone == "At 1"
    with pytest.raises(Refusal, match="no bystander or ally"):
        do(fight, "move", to="At 1", bringing="Thug")


def test_a_vehicle_moves_at_its_own_speed_with_everyone_aboard():
    car = {"vehicle": {"name": "Van", "speed": 3}, "occupants": [one("Ann"), one("Bea")]}
    fight = do(scene([car], [one("Thug")], zones=RINGS), "next")
    after = do(fight, "move", to="At 2")
    assert ({after[who].zone for who in ("Van", "Ann", "Bea")}, after.active.label) == (
        {"At 2"},
        "Ann",
    )
    with pytest.raises(Refusal, match="goes where Ann drives it"):
        do(do(fight, "next"), "move", to="At 2")


def test_climbing_is_one_pl_further_once_and_not_for_a_movement_power():
    zones = ["Street", {"name": "Roof", "high": True}, {"name": "Spire", "high": True}]
    costs = [
        cost(scene([one("Ann", *powers, zone=start)], [one("Thug")], zones=zones), to="Spire")
        for start, powers in (
            ("Street", []),
            ("Roof", []),
            ("Street", [power("Leap", 1, movement=True)]),
        )
    ]
    assert costs == [3, 3, 1]


@pytest.mark.parametrize(
    ("opening", "actions"),
    [
        ({}, 1),
        ({"kind": "locked", "state": "unlocked"}, 1),
        ({"kind": "window", "state": "broken"}, 3),
    ],
)
def test_a_door_to_a_high_room_has_stairs_but_a_window_is_a_climb(opening, actions):
    zones = ["Street", {"name": "Loft", "high": True, "walls": 2}]
    openings = [{"between": ["Street", "Loft"], **opening}]
    fight = scene([one("Ann")], [one("Thug")], zones=zones, openings=openings)
    assert cost(fight, to="Loft") == actions


def aloft():
    return do(
        scene([one("Ann", FLIGHT), one("Bea")], [one("Thug", attacks=[PISTOL])]), "move", aloft=True
    )


def test_a_flier_is_out_of_melee_even_without_zones_and_lands_to_punch():
    with pytest.raises(Refusal, match="Ann is aloft"):
        planned(aloft(), "Thug", "Ann", using="Unarmed")
    assert planned(aloft(), "Thug", "Ann").to_hit.modifiers == ()
    assert not do(aloft(), "attack", "1, 6", targets=["Thug"])["Ann"].aloft


def test_only_a_flier_goes_aloft_and_not_where_it_is_low():
    with pytest.raises(Refusal, match="no working power of flight"):
        do(apart(1), "move", aloft=True)
    fight = scene(
        [one("Ann", FLIGHT, aloft=True)],
        [one("Thug")],
        zones=["Sky", {"name": "Cave", "low": True}],
    )
    assert not do(fight, "move", to="Cave")["Ann"].aloft
    with pytest.raises(Refusal, match="too low"):
        do(fight, "move", to="Cave", aloft=True)


def test_a_flier_that_goes_down_or_is_held_falls_from_pl_2():
    assert "The fall leaves" in said(
        aloft(), "correct", "3 3, 1, 1 1, 6", who="Ann", condition="out"
    )
    net = {"name": "Netted", "holds": True, "lasts": "until-removed"}
    assert not do(aloft(), "add-effect", "1 1, 6", targets=["Ann"], effect=net)["Ann"].aloft


def test_cover_helps_only_from_another_zone_and_darkness_always():
    zones = ["Street", {"name": "Ruin", "cover": True, "dark": True}]
    heroes = [one("Ann", attacks=[PISTOL]), one("Bea", attacks=[PISTOL], zone="Ruin")]
    fight = scene(heroes, [one("Thug", zone="Ruin")], zones=zones)
    plans = [planned(fight, who, "Thug") for who in ("Ann", "Bea")]
    assert [(p.to_hit.effective.level, p.dodge.effective.level) for p in plans] == [(0, 2), (0, 1)]


def test_a_hazard_hurts_those_not_aloft():
    fight = scene(
        [one("Ann", FLIGHT, aloft=True)], [one("Thug")], zones=[{"name": "Lava", "hazard": 1}]
    )
    assert [c.track.wounded for c in end_of_turn(fight, "4, 3").combatants] == [False, True]


@pytest.mark.parametrize(("gap", "level"), [(3, 1), (4, 0)])
def test_a_chases_gap_takes_the_place_of_zones(gap, level):
    van = {"vehicle": {"name": "Van", "shelter": "open"}, "occupants": [one("Thug")]}
    chases = [{"pursuer": "Ann", "quarry": "Thug", "gap": gap}]
    fight = scene([one("Ann", attacks=[PISTOL])], [van], chases=chases)
    assert planned(fight, "Ann", "Thug").to_hit.effective.level == level
    with pytest.raises(Refusal, match="across a chase’s gap"):
        planned(fight, "Thug", "Ann")


def test_a_pursuer_who_catches_up_shares_the_quarrys_zone():
    fight = do(apart(2), "start-chase", pursuer="Ann", quarry="Thug", gap=1)
    assert do(fight, "run-chase", "4, 3", pursuer="Ann")["Ann"].zone == "At 2"


def test_the_gm_adds_renames_measures_and_removes_zones_in_play():
    fight = do(
        scene([one("Ann")], [one("Thug"), one("Imp", arrives=3)]), "set-zone", zone={"name": "Yard"}
    )
    fight = do(fight, "set-zone", zone={"name": "Barn"})
    fight = do(fight, "set-distance", between=["yard", "Barn"], distance="120 m")
    fight = do(fight, "set-zone", zone={"name": "Court"}, replaces="Yard")
    assert ({c.zone for c in fight.everyone}, fight.map.distance("Court", "Barn")) == ({"Court"}, 2)
    assert {c.zone for c in do(fight, "remove-zone", zone="Court").everyone} == {"Barn"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"zones": [f"Room {n}" for n in range(51)]}, "51 zones; the limit is 50"),
        ({"zones": ["Roof", "roof"]}, "Two zones are called Roof"),
        ({"zones": ["Rooftop"]}, "no zone “Roof”. Did you mean “Rooftop”"),
        ({}, "this fight has no zones"),
    ],
)
def test_a_bad_map_names_its_fault(keys, message):
    with pytest.raises(Refusal, match=message):
        lined_up([one("Ann", zone="Roof")], [one("Thug")], **keys)
