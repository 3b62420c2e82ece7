"""The JSON API, its OpenAPI document, and the example client."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from powerpatch.campaign.summaries.fight import ChaseSummary, FightSummary
from powerpatch.rules.command import Command
from powerpatch.rules.vehicles.entries import vehicle_entry, with_crew
from powerpatch.rules.vehicles.vehicle import Vehicle
from tests.campaign.seats.tables import Table, refusal
from tests.paths import ROOT


def test_the_gms_fight_is_the_command_lines(table, cli):
    shown = cli("fight", "show", "--json", "--campaign", table.campaign.path).json
    assert table.client.get("/api/fight").json() == shown


def test_the_fight_fits_its_documented_shape_for_any_key(table):
    table.shoot("Ann")
    for fight in (table.client.get("/api/fight").json(), table.ann.fight()):
        assert len(FightSummary.model_validate(fight).questions) == 1


def test_a_seat_is_told_of_vehicles_and_chases_in_the_names_that_it_knows(campaign, client):
    van = with_crew(replace(vehicle_entry(Vehicle("Van"), "Villains"), alias="A blur"))
    table = Table(campaign, client).with_fight(van)
    table.gm("start-chase", pursuer="Ann", quarry="Van", gap=2)
    fight = FightSummary.model_validate(table.ann.fight())
    assert fight.chases == [ChaseSummary(pursuer="Ann", quarry="A blur", gap=2)]
    assert fight.combatants["A blur"].vehicle.occupants == {"A blur driver": "driver"}
    assert fight.combatants["A blur driver"].aboard == "A blur"


def test_a_seat_can_find_out_its_commands_and_their_fields(table):
    assert table.ann.get("/api/me").json()["fields"]["charge"] == ["actor", "target", "using"]
    assert table.tv.get("/api/me").json()["fields"] == {}
    assert "Did you mean “attack”?" in table.ann.do("atack").json()["error"]


def test_the_gm_gives_a_command_with_real_dice_and_undoes_and_redoes_it(table):
    hit = table.gm("attack", "1, 6", actor="Bo", free=True, targets=["Thug"])
    assert hit["text"] == "Bo attacks Thug unarmed, and misses."
    assert table.client.post("/api/undo", json={"revision": 0}).status_code == 409
    assert table.client.post("/api/undo", json={"revision": hit["revision"]}).is_success
    assert hit["text"] not in table.tv.log()
    assert table.client.post("/api/redo").json()["working"] == hit["working"]


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain"])
def test_a_body_is_json_whatever_it_is_labelled(table, kind):
    response = table.client.post("/api/fight/next", content="{}", headers={"Content-Type": kind})
    assert response.json()["active"] == "Bo"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/commands/atack", "{}", "Did you mean “attack”?"),
        ("/api/commands/attack", '{"target": "Thug"}', "Did you mean “targets”?"),
        ("/api/commands/attack", "[1]", "set of fields"),
        ("/api/commands/attack", "{", "not valid JSON, from character 2"),
        ("/api/commands/attack", '{"targets": ["\\ud800"]}', "?"),
        ("/api/commands/attack", '{"a":' * 40 + "1" + "}" * 40, "more than 32 levels"),
        ("/api/commands/attack", "[" * 100_000, ""),
        ("/api/fight/next", '{"revison": 1}', "revison"),
        ("/api/undo", '{"scope": "\\ud800"}', "scope"),
        ("/api/reroll", '{"entry": 1e400, "number": 1}', "entry"),
        ("/api/fight/next?revision=0", "{}", "Its fields go in the body."),
        ("/api/commands/next?revison=0", "{}", "Did you mean “revision”?"),
    ],
    ids=range(12),
)
def test_bad_input_is_a_400_that_names_its_cause(table, path, body, cause):
    response = table.client.post(path, content=body, headers={"Content-Type": "application/json"})
    status, message = refusal(response)
    assert status == 400
    assert cause in message


def test_the_openapi_document_has_every_command_and_no_loose_reference(client):
    document = client.get("/openapi.json").json()
    assert {f"/api/commands/{kind}" for kind in Command.members} <= set(document["paths"])
    references = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert references <= set(document["components"]["schemas"])
    attack = document["components"]["schemas"]["command.MakeAttack"]
    assert attack["required"] == ["targets"]


def test_the_openapi_document_gives_defaults_as_a_command_takes_them(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    vehicle = schemas["command.Vehicle"]["properties"]
    usual = {name: field["default"] for name, field in vehicle.items() if "default" in field}
    assert usual["protection"] == "3"
    saved = client.post("/api/commands/save-vehicle", json={"vehicle": usual | {"name": "Van"}})
    assert saved.status_code == 200, saved.text
    assert '"pip":' not in json.dumps(schemas)


def test_the_manual_names_every_route_of_the_api(client):
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        path = re.sub(r"commands/.*", "commands/KIND", path)
        assert all(f"`{method.upper()} {path}`" in manual for method in methods)


def test_the_example_bot_plays_its_seat(campaign, server):
    table = Table(campaign).with_fight()
    link = f"{server}/play?key={table.ann.key}"
    command = [sys.executable, ROOT / "examples" / "bot.py", link, "--actions", "1"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    with campaign.read() as (_, log):
        played = log.to_undo("fight").play
    assert (played.seat, played.command.targets) == (table.ids["Ann"], (table.id_of("Thug"),))
    assert ran.stdout.startswith(played.story.action.sentences[0])
