"""A typed command that changes something changes only the keys that it gives."""

from dataclasses import replace

import pytest

from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.cast.races import RACES
from powerpatch.campaign.play.encounters import ENCOUNTERS, SaveEncounter
from powerpatch.campaign.play.garage import PARKED
from tests.web.map.scenes import ROOFTOP, encounter, give, start


@pytest.fixture
def do(campaign, cli):
    start(campaign)

    def run(*words):
        ran = cli("do", *words, "--campaign", campaign.path)
        assert ran.status == 0, ran.err
        return campaign.fight()

    return run


def only(campaign, shelf):
    with campaign.read() as (records, _):
        return next(iter(records.all(shelf).items()))


def test_an_existing_zone_is_changed_only_where_it_is_told(campaign, do):
    tower = campaign.fight().map["Clock tower"]
    fight = do("set-zone", "zone.name=Clock tower", "zone.dark=true", "zone.hazard=2")
    assert fight.map["Clock tower"] == replace(tower, dark=True, hazard=2)
    fight = do("set-zone", "replaces=clock tower", "zone.name=Belfry", "zone.hazard=")
    assert fight.map["Belfry"] == replace(tower, name="Belfry", dark=True)
    assert fight["Sniper"].zone == "Belfry"
    assert len(do("set-zone", "zone.name=Cellar").map.zones) == 4


def test_the_api_changes_only_the_keys_that_it_is_given(campaign, client):
    start(campaign)
    reply = client.post("/api/commands/set-zone", json={"zone": {"name": "Roof", "dark": True}})
    assert reply.status_code == 200
    roof = campaign.fight().map["Roof"]
    assert roof.high and roof.dark


def test_a_pages_new_zone_does_not_overwrite_one_of_that_name(campaign, client):
    start(campaign)
    assert (
        "Two zones are called Roof" in client.post("/do/set-zone", data={"zone.name": "Roof"}).text
    )


def test_a_changed_countdown_keeps_its_winner_and_the_turns_that_it_has_left(campaign, do):
    while campaign.fight().turn < 2:
        give(campaign, "next")
    [before] = campaign.fight().countdowns
    [after] = do(
        "set-countdown", f"countdown.name={before.name}", "countdown.secret=yes"
    ).countdowns
    assert (after.last_turn, after.countdown.wins) == (before.last_turn, "Villains")
    assert after.countdown.secret


def test_a_changed_goal_stays_secret_even_with_another_way_to_win(do):
    [active] = do("set-goal", "number=1", "goal.secret=true").goals
    assert (active.goal.defeat, active.goal.secret) == ("Slag", True)
    [active] = do("set-goal", "number=1", "goal.hold_out=5").goals
    assert (active.goal.defeat, active.goal.hold_out, active.goal.secret) == ("", 5, True)


def test_a_character_that_is_given_only_a_name_keeps_its_build(campaign, do):
    _, before = only(campaign, MEMBERS)
    do("edit-character", "member=Puppet", "character.name=Marionette")
    assert only(campaign, MEMBERS)[1].character == replace(before.character, name="Marionette")


def test_a_scene_a_vehicle_and_a_race_keep_all_but_their_names(campaign, do):
    campaign.perform(SaveEncounter(encounter=encounter(ROOFTOP)))
    give(campaign, "save-vehicle", vehicle={"name": "Van", "protection": 4})
    give(campaign, "define-race", race={"name": "Moth", "attributes": {"agility": 3}})
    (id, scene), (_, van), (_, moth) = (only(campaign, s) for s in (ENCOUNTERS, PARKED, RACES))
    do("save-encounter", f"id={id}", "encounter.name=Skyline")
    do("save-vehicle", "replaces=Van", "vehicle.name=Truck")
    do("define-race", "replaces=Moth", "race.name=Wasp")
    assert only(campaign, ENCOUNTERS)[1] == replace(scene, name="Skyline")
    assert only(campaign, PARKED)[1].vehicle == replace(van.vehicle, name="Truck")
    assert only(campaign, RACES)[1] == replace(moth, name="Wasp")


def test_an_opening_is_added_and_then_changed_only_where_it_is_told(do):
    do("set-zone", "zone.name=Vault", "zone.walls=4")
    between = ("opening.between=roof", "opening.between=vault")
    do("set-opening", *between, "opening.name=Hatch", "opening.kind=locked", "opening.difficulty=2")
    hatch = do("set-opening", "opening.name=Hatch", "opening.protection=5").map.opening("Hatch")
    assert (hatch.between, hatch.protection) == (("Roof", "Vault"), 5)
    assert (hatch.kind, hatch.difficulty.level) == ("locked", 2)
    fight = do("set-opening", "replaces=hatch", "opening.name=Trapdoor")
    assert fight.map.openings == (replace(hatch, name="Trapdoor"),)


def test_a_goal_is_kept_from_the_players_and_shown_again(do):
    number = len(do("set-goal", "goal.side=Heroes", "goal.other=Find the key").goals)
    assert do("show-goal", f"number={number}", "secret=true").goals[-1].goal.secret
    assert not do("show-goal", f"number={number}").goals[-1].goal.secret
