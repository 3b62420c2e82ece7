import pytest

from powerpatch.base.errors import Refusal
from powerpatch.files.encounters import encounter_yaml
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.settings import Settings
from powerpatch.rules.vehicles.showroom import VEHICLES
from tests.fights import parse_encounter
from tests.paths import CASES

SCENE = """\
zones:
  - Street
  - {name: Roof, distance: 120 m}
distances:
  - {between: [Street, Roof], distance: 2 km}
countdowns:
  - name: Bomb
    turns: 4
    wins: Villains
    stopped_by: {breaking: Detonator, task: wits}
goals:
  - {side: Heroes, rescue: Hostage, to: Street}
  - {side: Heroes, stop: Bomb}
chases:
  - {pursuer: Nova, quarry: Van}
sides:
  Heroes:
    - character: {name: Nova, attacks: [{name: Bow, kind: ranged, range: 400 ft}]}
      zone: Roof
  Villains:
    - object: Detonator
    - {character: {name: Guard, role: npc}, arrives_with: Bomb}
    - vehicle: {name: Van}
      occupants: [{count: 2, bystander: true, character: {name: Hostage, role: npc}}]
    - {vehicle: Car, arrives: 2, zone: Roof, occupants: [{character: {name: Boss}}]}
"""


def refusal(*changes):
    text = SCENE
    for old, new in changes:
        text = text.replace(old, new, 1)
    with pytest.raises(Refusal) as refused:
        parse_encounter(text.encode())
    return str(refused.value)


def test_a_distance_can_be_a_length():
    scene = parse_encounter(SCENE.encode())
    bow = scene.entries[0].character.attacks[0]
    assert (scene.zones[1].distance, scene.distances[0].distance, bow.range) == (2, 4, 2)
    assert "Line 3: “distance” is a PL from 0 to 8, or a length" in refusal(("120 m", "120"))
    assert "Line 3: A distance is a PL from 0 to 8 or a length, not" in refusal(("120 m", "2 kg"))


@pytest.mark.parametrize(
    ("before", "name", "line"),
    [
        ("[Street, ", "Roof", 5),
        ("wins: ", "Villains", 9),
        ("breaking: ", "Detonator", 10),
        ("task: ", "wits", 10),
        ("side: ", "Heroes", 12),
        ("rescue: ", "Hostage", 12),
        ("to: ", "Street", 12),
        ("stop: ", "Bomb", 13),
        ("pursuer: ", "Nova", 15),
        ("zone: ", "Roof", 19),
        ("arrives_with: ", "Bomb", 22),
    ],
)
def test_a_misspelt_name_is_refused_with_its_line_and_a_suggestion(before, name, line):
    [problem] = refusal((before + name, f"{before}{name}x")).splitlines()
    assert problem.startswith(f"Line {line}: There is no")
    assert problem.endswith(f"Did you mean “{name}”?")


def test_every_bad_name_is_listed_at_once():
    problems = refusal(("zone: Roof", "zone: Rof"), ("Nova,", "Nov,"), ("to: Street", "to: X"))
    assert [line[:8] for line in problems.splitlines()] == ["Line 12:", "Line 15:", "Line 19:"]


def test_bystanders_ride_as_passengers_and_a_crew_arrives_with_its_vehicle():
    scene = parse_encounter(SCENE.encode())
    fight = line_up(scene, Settings())
    posts = {fight[seat.who].label: seat.post for seat in fight["Van"].track.seats}
    assert posts == {"Hostage 1": "passenger", "Hostage 2": "passenger", "Van driver": "driver"}
    assert [(c.label, c.zone) for c in fight.arrivals[0].combatants] == [
        ("Car", "Roof"),
        ("Boss", "Roof"),
    ]
    assert parse_encounter(encounter_yaml(scene).encode()) == scene


def test_what_was_guessed_at_in_a_character_is_passed_on(cli, tmp_path):
    (tmp_path / "thug.txt").write_text("Thug\nAgility 2\nLikes soup", "utf-8")
    job = tmp_path / "job.yaml"
    job.write_text("sides: {A: [thug.txt], B: [character: {name: Bo, powers: [Zap 3]}]}", "utf-8")
    for command in (("fight", "start"), ("simulate", "--fights", 5)):
        said = cli(*command, job, "--campaign", tmp_path / "new.powerpatch").err
        assert "Thug: " in said and "Likes soup" in said
        assert "Bo: “Zap” does not say what it does" in said


def test_every_ready_vehicles_weapon_outranges_a_pistol():
    assert min(weapon.range or 0 for vehicle in VEHICLES for weapon in vehicle.weapons) == 3


def test_the_example_scene_starts(cli):
    started = cli("fight", "start", CASES / "harbor-heist.yaml", "--json")
    assert started.json["combatants"]["Kittiwake"]["aloft"] and not started.err
