import csv
import json
import re
import threading
import time
from fractions import Fraction

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from powerpatch.campaign.play.encounters import SaveEncounter, prepared
from powerpatch.campaign.play.fights import StartFight
from powerpatch.files.encounters import import_upload
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.scenes.countdowns import Countdown
from powerpatch.rules.settings import Settings
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.trial import Trial
from powerpatch.web.lab.runs import Run
from tests.fights import PISTOL, foe, someone

HOLD_UP = Encounter(
    "Hold-up",
    (someone("<i>Ann</i>", weapons=[PISTOL], agility=3, protection=2), foe("Thug")),
)


@pytest.fixture
def saved(campaign):
    campaign.perform(SaveEncounter(encounter=HOLD_UP, id="e1"))


def findings(client, to, **fields):
    shown = client.post(f"/lab/runs?to={to}", data={"fights": 300, "seed": 1, **fields})
    while poll := re.search(r'data-poll="(.+?)"', shown.text):
        time.sleep(0.1)  # each poll draws the findings so far
        shown = client.get(poll[1])
    return shown.text


def test_a_fight_is_compared_told_and_balanced_and_the_answer_saved(client, campaign, saved):
    campaign.perform(StartFight(encounter=HOLD_UP))
    assert "from turn 1" in client.get("/lab?fight=live").text
    compared = findings(client, "compare", source="live", **{"versus_rules.ties": "reroll"})
    assert compared.count("<article") == 2
    assert "Ties: roll the contest again" in compared
    assert "&lt;i&gt;Ann" in compared
    assert "<i>Ann" not in compared
    run = re.search(r"/lab/runs/\w+", compared)[0]
    assert "Last side standing" in client.get(f"{run}/sample?variant=1&number=7").text

    balanced = findings(client, "balance", source="e1", dial="1:", side="Heroes", win="99")
    assert "× Thug gives Heroes at least 99% to win" in balanced
    run = re.search(r"/lab/runs/\w+", balanced)[0]
    client.post(f"{run}/start", data={"value": 4})
    assert (campaign.fight().name, len(campaign.fight().combatants)) == ("Hold-up", 5)
    client.post("/undo", data={"_scope": "fight"}).raise_for_status()
    client.post(f"{run}/save", data={"value": 2}).raise_for_status()
    assert "have changed" in client.post(f"{run}/save", data={"value": 4}).text
    with campaign.read() as (records, _):
        [scene] = prepared(records).values()
    assert (scene.name, scene.entries[1].count) == ("Hold-up", 2)


@pytest.mark.parametrize(
    ("to", "fields", "message"),
    [
        ("simulate", {"fights": 10_000_001}, "1 to 10,000,000"),
        ("simulate", {"source": "live"}, "no fight yet"),
        ("compare", {}, "to compare with"),
        ("balance", {"dial": "9:"}, "what to vary"),
        ("balance", {"dial": "1:", "side": "Heroes", "win": "lots"}, "percentage"),
    ],
)
def test_a_bad_question_is_refused_before_anything_runs(client, saved, to, fields, message):
    refused = client.post(f"/lab/runs?to={to}", data={"source": "e1", **fields})
    assert refused.status_code == 400
    assert message in refused.json()["error"]


def test_in_the_browser_the_table_plays_on_during_a_run_that_is_then_stopped(page, campaign, saved):
    campaign.perform(StartFight(encounter=HOLD_UP))
    page.goto("/lab?encounter=e1")
    expect(page.get_by_role("heading", name="Who wins")).to_be_visible()
    assert Axe().run(page).violations_count == 0
    page.get_by_label("Fights", exact=True).fill("10000000")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("progress[value]")).to_be_visible()
    assert page.request.post("/api/fight/next", data={}).ok
    page.get_by_role("button", name="Stop, and keep this").click()
    expect(page.locator("#findings")).to_contain_text("Stopped early, after")
    expect(page.get_by_role("heading", name="Who wins")).to_be_visible()


def test_what_matters_is_charted_and_die_by_die_is_only_for_one_fight(client, saved):
    chart = findings(client, "matters", source="e1", fights=20)
    assert chart.count('class="whisker"') == 2
    assert "&lt;i&gt;Ann" in chart
    assert "Played die by die" in findings(
        client, "simulate", source="e1", fights=3, die_by_die=True
    )
    refused = client.post("/lab/runs?to=matters", data={"source": "e1", "die_by_die": "true"})
    assert "too many fights" in refused.json()["error"]


def test_there_is_an_estimate_to_keep_before_any_worker_has_answered():
    class Silent(Simulator):
        def _results(self, jobs):
            while True:
                yield time.sleep(0.01)

    run = Run(Silent(), None, SimulationEffort.of(50), 1)
    trial = Trial.of(line_up(HOLD_UP, Settings()))
    work = threading.Thread(target=run.carry_out, args=[lambda r: r.report_on({"": trial}, False)])
    work.start()
    for _ in range(2000):
        if not run.so_far:
            time.sleep(0.01)
    run.stop()
    work.join()
    assert (run.stopped_early, run.failure) == (True, "")
    assert 1 <= run.findings[0].fights <= 50


def test_in_the_browser_an_uploads_remarks_follow_it_to_its_result(page, tmp_path):
    file = tmp_path / "raid.yaml"
    file.write_text(
        "sides: {A: [{character: {name: Ann, powers: [Zap 3]}}], B: [{character: {name: Bo}}]}",
        "utf-8",
    )
    [remark] = import_upload(file.read_bytes()).remarks
    page.goto("/lab")
    page.get_by_label("Or prepare one from an encounter file").set_input_files(file)
    page.get_by_role("button", name="Upload and simulate").click()
    expect(page.locator("#upload-remarks")).to_have_text(remark)


def test_the_exported_odds_are_those_of_the_command_line(client, cli):
    asked = {"down": "attack", "across": "protection", "lethal": "true", "situations": "darkness"}
    asked |= {"ratings.dodge": "2", "ratings.damage": "4"}
    rows = list(csv.DictReader(client.post("/odds/odds.csv", data=asked).text.splitlines()))
    row = next(r for r in rows if (r["attack"], r["protection"]) == ("PL 3", "PL 1+1"))
    ratings = ("--attack", 3, "--dodge", 2, "--damage", 4, "--protection", "1+1")
    ran = cli("odds", "attack", *ratings, "--lethal", "--with", "darkness", "--json")
    exact = json.loads(ran.out)["chances"]
    assert len(rows) == 121
    assert {key: float(row[key]) for key in exact} == {
        key: float(Fraction(chance)) for key, chance in exact.items()
    }


def test_the_heat_map_follows_the_ties_setting_and_refuses_a_clash(client):
    def pl_1_against_pl_1(**fields):
        shown = client.post("/odds/map", data={"kind": "contest", **fields}).text
        return re.findall(r">([^<>]+)</td>", shown)[2 * 11 + 2]

    assert "Any PL against any PL" in client.get("/odds?of=contest").text
    assert pl_1_against_pl_1() == "41.7%"
    assert pl_1_against_pl_1(**{"settings.ties": "reroll"}) == "50.0%"
    assert "different ratings" in client.post("/odds/map", data={"across": "damage"}).text


def test_the_odds_say_whom_the_heroic_rule_spares(client, cli):
    heroic = {"measure": "dead", "lethal": "on", "settings.death": "heroic"}
    assert "a PC or a major NPC" in client.post("/odds/map", data=heroic).text
    for other in ({"settings.death": ""}, {"vehicle": "on"}):
        assert "major NPC" not in client.post("/odds/map", data=heroic | other).text
    ratings = ("--attack", 2, "--dodge", 2, "--damage", 2, "--protection", 1, "--lethal")
    assert "a PC or a major NPC" in cli("odds", "attack", *ratings, "--set", "death=heroic").out


def test_a_scene_with_no_enemy_opens_ready_to_balance_its_countdown(client, campaign):
    flood = Countdown("Flood", 3, loses="Heroes")
    alone = Encounter("Cellar", HOLD_UP.entries[:1], countdowns=(flood,))
    campaign.perform(SaveEncounter(encounter=alone, id="e1"))
    first = re.search(r'name="dial">\s*<option[^>]*>(.*?)<', client.get("/lab?encounter=e1").text)
    assert first[1] == "Turns of “Flood”"
