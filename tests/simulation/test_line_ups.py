"""What the lab fights is what Start begins."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from powerpatch.campaign.cast.commands import AdvanceCharacter, AwardEPoints
from powerpatch.campaign.cast.members import MEMBERS, AddCharacters, member_id
from powerpatch.campaign.play.encounters import SaveEncounter
from powerpatch.campaign.play.fights import StartFight, cast_entry, current_fight
from powerpatch.campaign.play.lab import encounter_subject
from powerpatch.files.encounters import read_encounter
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.commands.roster import EndFight
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.settings import Settings
from powerpatch.simulation.dials import LevelDial, dials_of
from powerpatch.web.lab.charts import Axis
from tests.fights import foe, someone
from tests.paths import CASES, ROOT
from tests.simulation.test_pages import findings

FAULTS = CASES / "faults"
BANK_JOB = ROOT / "examples" / "bank-job.yaml"
WOUNDS = Body(lost=2, wounded=True)


def hurt(campaign, name, body=WOUNDS):
    with campaign.write() as records:
        id = member_id(records, name)
        member = records.get(MEMBERS, id)
        records.put(MEMBERS, replace(member, status=replace(member.status, track=body)), id)


def at_the_table(campaign):
    with campaign.read() as (records, _):
        return current_fight(records)


def in_the_lab(campaign, encounter, fresh=False):
    with campaign.read() as (records, _):
        return encounter_subject(records, encounter, fresh).fight


def fighters(fight):
    return [(c.label, c.side, c.sheet, c.status, c.habits) for c in fight.combatants]


@pytest.fixture
def bank_job(campaign):
    """Prepared from its file, after a first go that left Ratchet wounded."""
    encounter = read_encounter(BANK_JOB)
    campaign.perform(SaveEncounter(encounter=encounter, id="e1"))
    campaign.perform(StartFight(encounter=encounter))
    campaign.perform(EndFight())
    hurt(campaign, "Ratchet")
    return encounter


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("trait", ["", "Strength"])
def test_the_lab_and_start_line_up_the_same_fighters(campaign, bank_job, trait, fresh):
    encounter = dials_of(bank_job)[f"0:{trait}"].set_to(1)
    promised = in_the_lab(campaign, encounter, fresh)
    campaign.perform(StartFight(encounter=encounter, fresh=fresh), seed=1)
    assert fighters(at_the_table(campaign)) == fighters(promised)
    assert promised.combatants[0].track == (Body() if fresh else WOUNDS)


def test_the_lab_counts_on_the_fight_in_progress_being_ended(campaign, bank_job):
    campaign.perform(StartFight(encounter=bank_job), seed=1)
    hurt(campaign, "Ratchet", replace(WOUNDS, dazes=2))
    assert in_the_lab(campaign, bank_job).combatants[0].track == WOUNDS


def test_a_minor_npc_of_the_cast_keeps_its_wounds_when_a_pl_is_varied(campaign):
    campaign.perform(AddCharacters(characters=(foe("Ox", health=3).character,)))
    campaign.perform(AdvanceCharacter(member="Ox", trait="Strength"))
    hurt(campaign, "Ox")
    with campaign.read() as (records, _):
        encounter = Encounter("Barn", (cast_entry(records, "Ox", "Villains"), someone("Ann")))
    ox = in_the_lab(campaign, LevelDial(encounter, 0, "Strength").set_to(4)).combatants[0]
    assert (ox.track, ox.sheet[Attribute.STRENGTH].level) == (WOUNDS, 4)


def test_a_file_simulated_in_a_campaign_meets_its_cast(campaign, bank_job, cli, tmp_path):
    def wins(*source):
        return cli("simulate", *source, "--fights", 200, "--seed", 1, "--json").json["wins"]

    here = ("--campaign", tmp_path / "test.powerpatch")
    assert wins(BANK_JOB, *here) == wins("--encounter", "Bank job", *here)
    assert wins(BANK_JOB, *here)["Heroes"] < wins(BANK_JOB)["Heroes"] / 2


@pytest.mark.parametrize(
    ("written", "fights_at", "remark"),
    [(4, 5, None), (5, 5, None), (2, 3, "the cast’s sheet: Strength 3, not 5.")],
)
def test_advancement_stays_with_the_cast_member(campaign, written, fights_at, remark):
    rematch = read_encounter(FAULTS / "rematch.yaml")
    campaign.perform(StartFight(encounter=rematch))
    campaign.perform(AdvanceCharacter(member="Tusk", trait="Strength"))
    entries = (someone("Tusk", role="pc", strength=written), rematch.entries[1])
    told = campaign.perform(StartFight(encounter=replace(rematch, entries=entries))).entry.play
    assert at_the_table(campaign).combatants[0].sheet[Attribute.STRENGTH].level == fights_at
    text = told.story.action.text
    assert remark in text if remark else "differs" not in text


def test_a_numbered_copy_never_takes_a_real_name():
    fight = line_up(read_encounter(FAULTS / "wolves.yaml"), Settings())
    assert [c.label for c in fight.combatants] == ["Tusk", "Wolf", "Wolf 3", "Wolf 2"]
    assert fight.labelled("Wolf 2").sheet[Attribute.STRENGTH].level == 3


def test_the_curves_axis_is_to_scale():
    axis = Axis(1, 40)
    assert axis.place(32) - axis.place(16) == pytest.approx(16 * (axis.place(2) - axis.place(1)))
    assert axis.ticks == [5, 10, 15, 20, 25, 30, 35, 40]


def test_an_outdated_result_cannot_be_started(client, campaign, bank_job):
    run = re.search(r"/lab/runs/\w+", findings(client, "simulate", source="e1"))[0]
    assert "Out of date" not in client.get(run).text
    hurt(campaign, "Ratchet", Body())
    assert "Out of date" in client.get(run).text
    assert "have changed" in client.post(f"{run}/start", data={"value": 0}).json()["error"]


def test_in_the_browser_a_balance_outlasts_back_goes_stale_and_starts_unhurt(
    page, campaign, bank_job
):
    page.goto("/lab?encounter=e1")
    expect(page.get_by_role("button", name="Start this fight")).to_be_visible()
    page.get_by_label("Fights", exact=True).fill("200")
    page.get_by_label("A death, at most").fill("100")
    page.get_by_role("button", name="Balance").click()
    expect(page.locator(".verdict")).to_be_visible()
    verdict = page.locator(".verdict").inner_text()
    page.get_by_role("link", name="Cast", exact=True).click()
    page.go_back()
    expect(page.locator(".verdict")).to_have_text(verdict)
    expect(page.get_by_label("A death, at most")).to_have_value("100")

    campaign.perform(AwardEPoints(member="Ratchet"))
    expect(page.get_by_text("Out of date.", exact=True)).to_be_visible()
    page.get_by_label("The cast start unhurt").check()
    page.get_by_role("button", name=re.compile("Start with .*, unhurt")).click()
    page.wait_for_url("**/fight")
    assert at_the_table(campaign).combatants[0].track == Body()
