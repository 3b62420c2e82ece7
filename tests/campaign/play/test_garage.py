import re

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.members import AddCharacters
from powerpatch.campaign.play.deploying import DeployVehicle, Rider
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.play.garage import PARKED, OverhaulVehicle, SaveVehicle
from powerpatch.files.documents import parse_document
from powerpatch.files.dumping import to_json, to_yaml
from powerpatch.files.encounters import encounter_yaml, read_encounter
from powerpatch.rules.characters.character import Character
from powerpatch.rules.combat.commands.roster import EndFight
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.vehicles.commands.upkeep import CorrectVehicle
from powerpatch.rules.vehicles.showroom import VEHICLES, ready_vehicle
from powerpatch.rules.vehicles.vehicle import Vehicle
from tests.fights import fight_of, parse_encounter
from tests.paths import ROOT
from tests.rules.vehicles.motor_pool import shooter, shot, state

AMBUSH = """
name: Ambush
sides:
  Heroes:
    - vehicle: van.yaml
      occupants:
        - character: {name: Ada}
        - {character: {name: Bo}, post: driver}
  Army:
    - {vehicle: battle tank, count: 2, stationary: true, alias: Shape}
    - vehicle: {name: Jeep, weapons: [{name: Rifle, damage: 3}, {name: Cannon, damage: 4}]}
      crew: 1
      occupants: [{character: {name: Major, role: npc}, post: gunner, attack: Cannon}]
    - {vehicle: Car, crew: 0}
"""


@pytest.fixture
def ambush(tmp_path):
    (tmp_path / "van.yaml").write_text("name: Van\nhandling: -1\n")
    (tmp_path / "ambush.yaml").write_text(AMBUSH)
    return tmp_path / "ambush.yaml"


def garage(campaign):
    with campaign.read() as (records, _):
        return list(records.all(PARKED).values())


def test_a_dozen_ready_vehicles_survive_yaml_and_json():
    assert len(VEHICLES) == 12
    for write in (to_yaml, to_json):
        assert tuple(parse_document(Vehicle, write(v).encode()) for v in VEHICLES) == VEHICLES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: X\nprotecton: 3", "Line 2.*Did you mean “protection”"),
        ("name: X\nsize: 9", "PL 9 is not a power level"),
        ("name: X\nhandling: 12", "Handling is from"),
        ("name: X\nweapons: [{name: A, guidance: radr}]", "Did you mean “radar”"),
        ("name: X\nweapons: [{name: A}, {name: a}]", "same name"),
    ],
)
def test_a_faulty_vehicle_file_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse_document(Vehicle, text.encode())


def test_an_encounter_file_takes_vehicles_by_name_by_file_or_written_out(ambush):
    fight = fight_of(*read_encounter(ambush).entries)

    def posts(vehicle):
        return {fight[seat.who].label: seat.post for seat in fight[vehicle].track.seats}

    assert posts("Van") == {"Bo": "driver", "Ada": "passenger"}
    assert posts("Jeep") == {"Major": "gunner", "Jeep driver": "driver"}
    assert (len(posts("Battle tank 2")), posts("Car")) == (3, {})
    assert (fight["Major"].always_uses, fight["Battle tank gunner"].alias) == (
        "Cannon",
        "Shape gunner",
    )


def test_an_encounter_with_vehicles_survives_being_written_out(ambush):
    encounter = read_encounter(ambush)
    assert parse_encounter(encounter_yaml(encounter).encode()) == encounter


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("vehicle: Batle tank", "Did you mean “Battle tank”"),
        ("vehicle: van.yaml", "cannot refer to the file"),
        ("vehicle: ", "needs a vehicle"),
        ("vehicle: Car, crew: -1", "fewer than nobody"),
        ("vehicle: Car, crew: 999999999", "the limit is 500"),
        ("vehicle: Destroyer, count: 80", "the limit is 500"),
        ("vehicle: Car, occupants: [{character: {name: A}, count: 2, post: driver}]", "one driver"),
        ("character: {name: A}, post: driver", "no entry key “post”"),
    ],
)
def test_a_faulty_vehicle_entry_is_refused_with_its_line(entry, message):
    with pytest.raises(Refusal, match=f"^Line 3: .*{re.escape(message)}"):
        parse_encounter(f"sides:\n  A:\n    - {{{entry}}}".encode())


def test_a_garage_vehicle_stays_damaged_until_it_is_repaired(campaign):
    campaign.perform(SaveVehicle(vehicle=Vehicle("Van")))
    deploy = DeployVehicle(vehicle="van", side="Heroes")
    for command in (
        deploy,
        CorrectVehicle(vehicle="Van", state=Outcome.DAMAGED),
        EndFight(),
        deploy,
    ):
        campaign.perform(command)
    assert state(campaign.fight(), "Van") is Outcome.DAMAGED
    campaign.perform(OverhaulVehicle(vehicle="Van"))
    assert state(campaign.fight(), "Van") is Outcome.UNHARMED


def test_undo_takes_back_a_fireball_in_the_fight_and_the_garage(campaign):
    campaign.perform(SaveVehicle(vehicle=Vehicle("Van")))
    campaign.perform(StartFight(encounter=Encounter("Raid", (shooter(),))))
    campaign.perform(DeployVehicle(vehicle="Van", side="Villains"))
    before = campaign.fight(), garage(campaign)
    campaign.perform(shot("Ann", "Van"), dice=["4", "3", "24", "3", "24", "1"])
    assert garage(campaign)[0].damage.state is Outcome.DESTROYED
    campaign.undo()
    assert (campaign.fight(), garage(campaign)) == before


def test_riders_come_from_the_fight_or_the_cast_and_ordinary_crew_fill_the_rest(campaign):
    campaign.perform(AddCharacters(characters=(Character("Bo"),)))
    campaign.perform(StartFight(encounter=Encounter("Raid", (shooter(),))))
    riders = (Rider("Bo"), Rider("ann", Post.DRIVER))
    campaign.perform(DeployVehicle(vehicle="Battle tank", side="Heroes", riders=riders, crew=1))
    fight = campaign.fight()
    posts = {fight[seat.who].label: seat.post for seat in fight["Battle tank"].track.seats}
    assert posts == {"Ann": "driver", "Bo": "gunner", "Battle tank commander": "commander"}


def test_the_command_line_keeps_deploys_and_fights_with_vehicles(cli, ambush, tmp_path):
    on = ("--campaign", tmp_path / "c.powerpatch", "--json")
    (tmp_path / "jet.yaml").write_text(cli("vehicle", "show", "fighter jet").out, "utf-8")
    assert cli("vehicle", "check", tmp_path / "jet.yaml", "--json").json["speed"] == 5
    assert cli("vehicle", "import", tmp_path / "jet.yaml", *on).status == 0
    assert "already has" in cli("vehicle", "import", tmp_path / "jet.yaml", *on).err
    cli("fight", "start", ambush, *on)
    cli("vehicle", "deploy", "Fighter jet", "--side", "Heroes", "--rider", "Ada=driver", *on)
    attack = ("fight", "attack", "Fighter jet", "--by", "Major", "--dice", "6, 5, 12, 11")
    shown = cli(*attack, *on).json["combatants"]
    assert shown["Ada"]["aboard"] == "Fighter jet"
    assert shown["Fighter jet"]["vehicle"]["state"] == "damaged"
    assert cli("vehicle", "list", *on).json["garage"][0]["state"] == "damaged"
    cli("vehicle", "repair", "Fighter jet", *on)
    assert cli("vehicle", "list", *on).json["garage"][0]["state"] == "unharmed"
    cli("vehicle", "remove", "Fighter jet", *on)
    assert cli("vehicle", "list", *on).json["garage"] == []


def test_a_vehicle_file_can_be_downloaded_and_uploaded(client, campaign):
    text = client.get("/vehicles/vehicle.yaml", params={"vehicle": "Destroyer"}).content
    assert client.post("/vehicles/upload", files={"file": ("ship.yaml", text)}).status_code == 200
    assert [parked.vehicle for parked in garage(campaign)] == [ready_vehicle("Destroyer")]


def test_the_files_in_the_manual_are_valid():
    manual = (ROOT / "docs/vehicles.md").read_text("utf-8")
    vehicle, encounter = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert len(parse_document(Vehicle, vehicle.encode()).locations) == 5
    assert len(fight_of(*parse_encounter(encounter.encode()).entries).combatants) == 11
