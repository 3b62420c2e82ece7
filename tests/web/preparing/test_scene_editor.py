from dataclasses import replace
from html import unescape

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from powerpatch import simulate
from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.commands import ArchiveCharacter
from powerpatch.campaign.cast.members import AddCharacters
from powerpatch.campaign.play.encounters import DeleteEncounter, SaveEncounter, prepared
from powerpatch.campaign.play.fights import Join, find_fight
from powerpatch.campaign.play.garage import PARKED, SaveVehicle
from powerpatch.files.encounters import encounter_yaml, read_encounter
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.stock import STOCK
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.encounter import Entry
from powerpatch.rules.scenes.layouts import LAYOUTS
from powerpatch.rules.vehicles.damage import Damage
from powerpatch.rules.vehicles.vehicle import Vehicle
from tests.fights import parse_encounter
from tests.paths import CASES
from tests.rules.scenery import one
from tests.web.building.test_builder import Fields, members
from tests.web.map.scenes import encounter
from tests.web.preparing.scenes import scenes

ROOFTOP = read_encounter(CASES / "rooftop.yaml")


class Editing:
    """The editor as a browser would fill it in and send it."""

    def __init__(self, client, id="new"):
        self.client, self.path = client, f"/scenes/{id}"
        self.html = client.get(self.path).text

    def post(self, path, changes):
        body = Fields(self.html).encoded(changes)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.client.post(self.path + path, content=body, headers=headers)

    def press(self, button="", changes=None):
        response = self.post("", {"do": button, **(changes or {})})
        assert response.status_code == 200, response.text
        self.html = response.text
        return self

    def save(self, to="keep", changes=None):
        return self.post(f"/save?to={to}", changes or {})


def saved(campaign):
    with campaign.read() as (records, _):
        return prepared(records)


@pytest.fixture
def rooftop(campaign, client):
    campaign.perform(SaveEncounter(encounter=ROOFTOP, id="roof"))
    return Editing(client, "roof")


@settings(max_examples=25, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(scenes())
def test_a_files_scene_goes_through_the_editor_and_back_with_nothing_lost(campaign, client, scene):
    written = parse_encounter(encounter_yaml(scene).encode())
    assert sorted(written.entries, key=scene.entries.index) == sorted(
        scene.entries, key=scene.entries.index
    )
    assert replace(written, entries=scene.entries) == scene
    campaign.perform(SaveEncounter(encounter=written, id="it"))
    response = Editing(client, "it").press().save(changes={"name": "Edited"})
    assert response.status_code == 200, response.text
    exported = client.get("/encounters/it/encounter.yaml").content
    assert parse_encounter(exported) == replace(written, name="Edited")


def test_a_renamed_zone_is_followed_by_all_that_names_it(campaign, rooftop):
    rooftop.save(changes={"zones.1.name": "Helipad", "zones.1.distance": "120 m"})
    scene = saved(campaign)["roof"]
    assert (scene.zones[1].name, scene.zones[1].distance) == ("Helipad", 2)
    assert [entry.zone for entry in scene.entries].count("Helipad") == 3


def test_a_removed_zone_moves_nobody_in_silence(campaign, rooftop):
    rooftop.press("remove:zones.2").press("add-zone").press("", {"zones.2.name": "Moat"})
    assert "There is no zone “Clock tower”" in rooftop.html
    assert rooftop.save().json()["error"].startswith("Sniper: There is no zone “Clock tower”")
    assert saved(campaign)["roof"] == ROOFTOP


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"zones.0.distance": "3 kg"}, "Street: A distance is a PL from 0 to 8 or a length"),
        ({"zones.0.distance": "50"}, "such as “50 m”, not 50"),
        ({"zones.0.name": "roof"}, "Roof: Two zones are called"),
        ({"countdowns.0.turns": "0"}, "is from 1 to 9,999 turns, not 0"),
        ({"countdowns.0.has_stopped_by": "true"}, "is stopped by “breaking” an object"),
        ({"goals.0.defeat": "Slagg"}, "Goal 1: There is no combatant or object for a goal"),
        ({"entries.0.aloft": "true"}, "Puppet: Puppet has no working power of flight"),
        (
            {"entries.0.sheet": "powrs: []"},
            "Puppet: Its details: Line 1: There is no character key",
        ),
        ({"entries.0.sheet": "role: npc"}, "Leave “role” out"),
        ({"entries.6.mob": "1"}, "Thug: Thug is entered as a mob"),
        ({"goals.0.kind": "rescue"}, "Goal 1: This goal is not finished"),
    ],
)
def test_a_fault_is_shown_in_its_row_and_stops_the_save(campaign, rooftop, changes, fault):
    assert fault.split(": ")[-1] in unescape(rooftop.press("", changes).html)
    assert fault in rooftop.save().json()["error"]
    assert saved(campaign)["roof"] == ROOFTOP


def test_a_stale_editor_says_so_and_loses_neither_version(campaign, client, rooftop):
    campaign.perform(SaveEncounter(encounter=replace(ROOFTOP, name="Another")))
    assert "since you began" not in rooftop.press().html
    Editing(client, "roof").save(changes={"text": "Theirs"})
    assert "has been changed since you began" in rooftop.press("", {"text": "Mine"}).html
    assert "has been changed since you began" in rooftop.save("start").json()["error"]
    rooftop.save("copy").raise_for_status()
    texts = {scene.name: scene.text for scene in saved(campaign).values()}
    assert texts == {"Rooftop": "Theirs", "Another": "", "Rooftop (copy)": "Mine"}
    campaign.perform(DeleteEncounter(id="roof"))
    assert "has been discarded" in rooftop.press().html
    rooftop.save(changes={"replacing": "true"}).raise_for_status()
    assert saved(campaign)["roof"].text == "Mine"


def test_clones_get_names_of_their_own(campaign, client, rooftop):
    for _ in range(2):
        client.post("/encounters/roof/clone").raise_for_status()
    names = ["Rooftop", "Rooftop (copy)", "Rooftop (copy 2)"]
    assert list(saved(campaign).values()) == [replace(ROOFTOP, name=name) for name in names]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_starts_as_it_comes_with_nothing_to_remark_on(campaign, client, party, layout):
    editing = Editing(client).press("add-pcs").press(f"lay-out:{layout}")
    assert '<p class="notice">' not in editing.html
    editing.save("start").raise_for_status()
    assert campaign.fight().map == LAYOUTS[layout].map
    assert campaign.fight().result is None


def test_the_burning_building_brings_its_tenants_and_its_stakes(campaign, client, party):
    Editing(client).press("lay-out:Burning building").save("start").raise_for_status()
    fight = campaign.fight()
    assert (fight["Ann"].zone, fight["Tenant 4"].zone) == ("Street", "Top floor")
    assert (len(fight.goals[0].subjects), fight.countdowns[0].countdown.loses) == (4, "Heroes")


def test_two_heroes_on_foot_usually_win_the_burning_building():
    fire = LAYOUTS["Burning building"]
    pair = encounter({"sides": {"Heroes": [one("Ann", count=2, health=2, protection=3)]}})
    report = simulate(
        replace(fire, entries=pair.entries + fire.entries), fights=60, seed=1, workers=1
    )
    assert 42 <= report.wins["Heroes"] < 60


def test_a_heist_goes_through_the_editor_unchanged(campaign, client):
    heist = read_encounter(CASES / "museum" / "heist.yaml")
    campaign.perform(SaveEncounter(encounter=heist, id="it"))
    before = saved(campaign)["it"]
    Editing(client, "it").press().save().raise_for_status()
    assert saved(campaign)["it"] == before


def test_a_room_or_a_goal_that_cannot_be_reached_draws_a_remark(client, party):
    editing = Editing(client).press("add-pcs").press("lay-out:Bank").press("add-goal:clue")
    clue = {"goals.0.task.using": "wits", "goals.0.task.zone": "Vault", "goals.0.note": "Ledger"}
    assert "no note called “Ledger”" in editing.press("", clue).html
    assert "reach Vault" not in editing.html
    editing.press("", {"openings.3.difficulty": ""})
    assert "Heroes can reach Vault only by breaking a door" in editing.html
    editing.press("remove:openings.1")
    assert "Nobody can reach Vault from Street" in editing.html
    assert "Heroes cannot reach Vault, except by breaking a wall" in editing.html
    assert "Vault has no opening" in editing.press("remove:openings.3").html


def test_every_stock_npc_is_legal_and_its_guns_have_a_range():
    for npc in STOCK:
        assert not check(npc).problems, npc.name
        assert npc.tags
        assert all(gun.range is not None for gun in npc.attacks if gun.kind == "ranged")


def test_the_cast_and_the_garage_come_as_they_are_on_the_day(campaign, client):
    campaign.perform(AddCharacters(characters=(Character("Ann"),)))
    campaign.perform(SaveVehicle(vehicle=Vehicle("Old van", crew=0)))
    [ann] = members(campaign)
    editing = Editing(client).press("add-chosen", {"adding": "vehicle:Old van"})
    editing.press("board:entries.0", {"entries.0.adding": "stock:Bystander"})
    editing.press("board:entries.0", {"entries.0.adding": f"cast:{ann}"}).save().raise_for_status()
    campaign.perform(SaveVehicle(vehicle=Vehicle("New van", speed=4), replaces="Old van"))
    [id] = saved(campaign)
    client.post(f"/encounters/{id}/start").raise_for_status()
    fight = campaign.fight()
    hull, ann = fight["New van"].track, fight["Ann"]
    assert hull.garage and ann.member
    assert [hull.post_of(c.id) for c in (ann, fight["Bystander"])] == ["driver", "passenger"]


@pytest.fixture
def party(campaign):
    """Ann's id, and the garage's van."""
    campaign.perform(AddCharacters(characters=(Character("Ann"), Character("Bo"))))
    campaign.perform(SaveVehicle(vehicle=Vehicle("Van")))
    return next(iter(members(campaign)))


def test_a_listed_hero_moves_aboard_and_the_vehicle_joins_her_side(campaign, client, party):
    editing = Editing(client).press("add-pcs").press("add-chosen", {"adding": "vehicle:Van"})
    again = editing.post("", {"do": "add-chosen", "adding": f"cast:{party}"})
    assert "Ann is in the scene already" in again.json()["error"]
    changes = {"entries.2.adding": f"cast:{party}", "entries.0.alias": "Ace"}
    editing.press("board:entries.2", changes)
    assert "Ann fights for Mob" in editing.post("", {"entries.2.side": "Mob"}).text
    editing.save("start").raise_for_status()
    fight = campaign.fight()
    assert [(c.side, c.alias) for c in fight.combatants if "Ann" in c.label] == [("Heroes", "Ace")]
    assert fight["Van"].track.post_of(party)


def test_a_goal_says_that_it_covers_a_later_wave_and_follows_a_renaming(campaign, client, party):
    editing, thug = Editing(client).press("add-pcs"), {"adding": "stock:Thug"}
    editing.press("add-chosen", thug).press("add-goal").press("", {"goals.0.defeat": "entries.2"})
    assert "This covers" not in editing.html
    editing.press("add-chosen", thug).press("", {"entries.3.count": "3", "entries.3.arrives": "4"})
    assert "covers all 4 called Thug, including 3 arriving on turn 4" in editing.html
    assert "Thug (all 4)" in editing.html
    editing.press("", {"entries.2.name": "Lookout"}).save("start").raise_for_status()
    assert campaign.fight().goals[0].subjects == (campaign.fight()["Lookout"].id,)


def test_a_goal_that_is_met_from_the_start_draws_a_remark(client, party):
    editing = Editing(client).press("add-pcs").press("lay-out:Street").press("add-bystanders")
    goal = {"goals.0.kind": "rescue", "goals.0.rescue": "Bystander", "goals.0.to": "Street"}
    assert "already met" in editing.press("add-goal").press("", goal).html
    assert "already met" not in editing.press("", {"entries.2.zone": "zones.2"}).html


def test_a_wreck_and_an_archived_hero_are_remarked_on_and_do_not_start(campaign, client, party):
    editing = Editing(client).press("add-pcs").press("add-chosen", {"adding": "vehicle:Van"})
    editing.save().raise_for_status()
    campaign.perform(ArchiveCharacter(member="Ann"))
    with campaign.write() as records:
        [(van, parked)] = records.all(PARKED).items()
        records.put(PARKED, replace(parked, damage=Damage(Outcome.DESTROYED)), van)
    [id] = saved(campaign)
    for text in (Editing(client, id).html, client.post(f"/encounters/{id}/start").text):
        assert "Ann is archived" in text and "Van is a wreck" in text
    with campaign.read() as (records, _):
        assert find_fight(records) is None


def test_someone_who_is_due_to_arrive_is_not_added_twice(campaign, client, party):
    editing = Editing(client).press("add-pcs").press("add-chosen", {"adding": "stock:Thug"})
    editing.save("start", {"entries.0.arrives": "3"}).raise_for_status()
    with pytest.raises(Refusal, match="Ann is due to arrive"):
        campaign.perform(Join(entries=(Entry(Character("Ann"), "Heroes", member=party),)))
    aboard = client.post("/do/deploy-vehicle", data={"vehicle": "Van", "riders.0.who": "Ann"})
    assert "Ann is due to arrive" in aboard.json()["error"]


def test_newcomers_get_zones_arrivals_objects_and_bystanders(campaign, client, rooftop):
    rooftop.save("start").raise_for_status()
    soldiers = {"npcs.0.stock": "Soldier", "npcs.0.attributes.wits": "3", "npcs.0.zone": "Roof"}
    late = client.post("/fight/join", data=soldiers | {"npcs.0.arrives": "1"})
    assert "Turn 1 has already begun" in late.json()["error"]
    others = {"bystanders.count": "2", "thing.name": "Door", "thing.zone": "Clock tower"}
    client.post("/fight/join", data=soldiers | others | {"npcs.0.arrives": "2"}).raise_for_status()
    fight = campaign.fight()
    [soldier] = fight.arrivals[-1].combatants
    assert (soldier.zone, soldier.sheet.weapons[0].name) == ("Roof", "Assault rifle")
    assert (fight["Door"].zone, fight["Door"].track.is_person) == ("Clock tower", False)
    assert (fight["Bystander 2"].bystander, fight["Bystander 2"].side) == (True, "Neutral")


def test_a_vehicle_joins_where_its_rider_is_or_arrives_later(campaign, client, rooftop):
    rooftop.save("start").raise_for_status()
    assert "Clock tower" in client.get("/vehicles/deploy?vehicle=Car").text
    car = {"vehicle": "Car", "riders.0.who": "Slag"}
    late = client.post("/do/deploy-vehicle", data=car | {"arrives": "4"})
    assert "Slag is here already" in late.json()["error"]
    client.post("/do/deploy-vehicle", data=car).raise_for_status()
    air = {"vehicle": "Attack helicopter", "zone": "Clock tower", "aloft": "true", "arrives": "4"}
    client.post("/do/deploy-vehicle", data=air).raise_for_status()
    fight = campaign.fight()
    assert fight["Car"].zone == fight["Slag"].zone == "Roof"
    assert {(c.zone, c.aloft) for c in fight.arrivals[-1].combatants} == {("Clock tower", True)}
