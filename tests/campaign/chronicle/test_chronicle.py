import html
import re
import shutil

import pytest

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.chronicle.chapters import open_chronicle
from powerpatch.campaign.chronicle.recaps import markdown_recap
from tests.campaign.chronicle.playing import ANN, AS_RELEASE_2_LOGGED, GILT, MARBLE, entry, scene
from tests.campaign.files import sql
from tests.paths import CASES

KNOCKOUT = "6, 1, 6, 3, 1, 6, 2"
EGG = {
    "character": {"name": "Egg", "role": "npc"},
    "side": "Neutral",
    "track": {"kind": "structure", "portable": True},
}


def chapters(campaign, for_players=False):
    with open_chronicle(campaign, for_players) as chronicle:
        return chronicle.chapters(chronicle.numbers_since(None))


@pytest.fixture
def two_evenings(gm):
    porters = entry("Porter", "Crooks", count=3)
    gm("start-fight", encounter=scene("Heist", GILT, MARBLE, porters, EGG))
    gm("set-habits", who="Ann", ask="never")
    gm("take", actor="Gilt", loot="Egg", free=True)
    for number in (1, 2, 3):
        gm("attack", KNOCKOUT, actor="Ann", targets=[f"Porter {number}"], free=True)
    gm("set-standing", who="Gilt", standing="fled")
    gm("set-standing", who="Marble", standing="captured")
    gm("advance-clock", amount=1, unit="weeks")
    gm("save-note", title="The ransom", text="Pay up.", show=True)
    gm("call-for-roll", what="Spot the tail", fixed=1)
    gm("answer-call", "6", member="Ann")
    gm("start-fight", encounter=scene("Chase", entry("Dog", "Crooks")))


@pytest.mark.parametrize("for_players", [False, True])
def test_scenes_and_downtime_are_listed_with_their_turning_points(
    two_evenings, campaign, for_players
):
    heist, downtime, chase = chapters(campaign, for_players)
    assert (heist.title, heist.clock, chase.clock) == ("Heist", "Day 1, 00:00", "Day 8, 00:00")
    assert heist.paragraph == (
        "Gilt took Egg. Ann knocked out Porter ×3. Gilt got away with Egg. Marble was captured."
    )
    assert heist.result == "Last side standing: Heroes."
    assert [one.name for one in heist.sides["Crooks"]] == ["Gilt", "Marble", "Porter ×3"]
    assert downtime.paragraph == "The clock moved on 1 week."
    assert downtime.rolls == ["Spot the tail: Ann succeeded."]
    assert [one.title for one in downtime.handouts] == ["The ransom"]
    assert chase.result == "Still undecided on turn 1."


def test_a_past_scenes_whole_log_can_be_read_at_a_lasting_address(two_evenings, campaign, client):
    address = chapters(campaign)[0].address
    page = client.get(f"/chronicle/{address}").text
    assert "Porter 3 is knocked out" in page and "Dog" not in page
    campaign.undo()
    assert "Porter 3 is knocked out" in client.get(f"/chronicle/{address}").text
    assert "no such page" in client.get("/chronicle/999").text


def test_unwinding_an_older_log_gives_the_same_story(two_evenings, campaign, gm):
    gm("start-fight", encounter=scene("Rematch", GILT))
    told = chapters(campaign)
    sql(campaign.path, AS_RELEASE_2_LOGGED)
    with Campaign(campaign.path) as reopened:
        assert chapters(reopened) == told


def test_it_follows_undo_and_redo(two_evenings, campaign):
    told = chapters(campaign)
    for _ in range(2):
        campaign.undo()
    assert [(one.title, one.rolls) for one in chapters(campaign)][1:] == [("Between scenes", [])]
    for _ in range(2):
        campaign.redo()
    assert chapters(campaign) == told


def test_a_past_result_does_not_depend_on_how_the_cast_is_now(gm, campaign):
    gm("start-fight", encounter=scene("Duel", GILT))
    gm("set-habits", who="Gilt", ask="never")
    gm("attack", KNOCKOUT, actor="Ann", targets=["Gilt"], free=True)
    gm("start-fight", encounter=scene("Later", MARBLE))
    assert chapters(campaign, True)[0].result == "Last side standing: Heroes."


def test_an_e_point_that_turned_a_blow_is_a_turning_point(gm, campaign):
    gun = {"name": "Gun", "kind": "ranged", "damage": 2, "lethal": True}
    thug = {"character": {"name": "Thug", "role": "npc", "attacks": [gun]}, "side": "Crooks"}
    gm("start-fight", encounter=scene("Alley", thug))
    gm("set-habits", who="Ann", real_dice=True)
    gm("attack", "3, 2, 2 2, 1", actor="Thug", targets=["Ann"], using="Gun", free=True)
    for answer in ("yes", "6"):
        with campaign.read() as (_, log):
            [number] = log.pending("fight").open_questions
        campaign.answer({number: answer})
    assert chapters(campaign)[0].paragraph == "An E-point saved Ann from a blow by Thug."


def test_the_comic_is_one_file_in_which_names_stay_text(gm, campaign, cli, tmp_path):
    gm("start-fight", encounter=scene("<b>Heist</b>", entry("<i>Bo</i>", "<u>Crooks</u>")))
    file = tmp_path / "story.html"
    cli("campaign", "recap", "--players", "--output", file, "--campaign", campaign.path)
    page = file.read_text("utf-8")
    assert "<b>Heist</b>" in html.unescape(page) and not re.search("<[biu]>", page)
    assert "@media print" in page and not re.search("(src|href)=", page)


def test_a_long_chronicle_is_in_pages_that_leave_nothing_out(gm, client):
    for number in range(12):
        gm("start-fight", encounter={"name": f"Part {number}", "entries": [ANN, GILT]})
    pages = (client.get(f"/chronicle?earlier={n}").text for n in (1, 0))
    titles = [title for page in pages for title in re.findall(r">(Part \d+)</a>", page)]
    assert titles == [f"Part {number}" for number in range(12)]


@pytest.mark.parametrize("name", ["format-1.powerpatch", "format-2.powerpatch"])
def test_an_old_campaign_gets_its_chronicle_from_its_log(name, tmp_path):
    with Campaign(shutil.copy(CASES / name, tmp_path)) as campaign:
        scenes = [one for one in chapters(campaign, True) if one.is_scene]
        assert scenes and all(one.result and one.sides for one in scenes)
        assert any(one.paragraph or one.handouts for one in scenes)
        assert f"## {scenes[0].title}" in markdown_recap(campaign, False)


def test_a_roll_to_stop_something_is_listed_unless_that_is_a_countdown(gm, campaign):
    timed = {"name": "Bomb", "turns": 3, "stopped_by": {"task": "wits", "successes": 2}}
    gm("start-fight", encounter=scene("Heist", GILT))
    gm("set-countdown", countdown=timed)
    gm("work-on", "6, 1", actor="Gilt", free=True)
    gm("task", "6, 1", actor="Gilt", free=True, using="wits", what="to stop the bleeding")
    assert chapters(campaign)[-1].rolls == ["To stop the bleeding: Gilt succeeded."]


def test_a_task_is_not_taken_for_a_countdown_nor_a_removed_countdown_for_a_task(gm, campaign):
    timed = {"name": "Bomb", "turns": 3, "stopped_by": {"task": "wits", "successes": 2}}
    gm("start-fight", encounter=scene("Heist", GILT, countdowns=[timed, timed | {"name": "Tide"}]))
    gm("work-on", "6, 1", actor="Gilt", free=True, countdown="Bomb")
    gm("remove-countdown", name="Bomb")
    gm("task", "6, 1", actor="Gilt", free=True, using="wits", what="to stop Tide")
    assert chapters(campaign)[-1].rolls == ["To stop Tide: Gilt succeeded."]


@pytest.mark.parametrize(("for_players", "side"), [(False, "Crooks"), (True, "another side")])
def test_it_tells_who_was_turned_and_came_back(gm, campaign, for_players, side):
    gm("start-fight", encounter=scene("Heist", entry("Bo", "Heroes", "pc"), GILT, MARBLE))
    gm("add-effect", targets=["Ann"], source="Gilt", effect={"name": "Ruled", "controls": True})
    gm("set-standing", who="Gilt", standing="captured")
    assert chapters(campaign, for_players)[0].paragraph == (
        f"Ann was turned, and fought for {side}. Gilt was captured. Ann came back to Heroes."
    )


def test_it_names_a_substance_that_did_harm_unless_that_is_a_strangers_weakness(gm, campaign):
    weak = {"vulnerabilities": [{"kind": "substance", "name": "smoke", "level": 1}]}
    bo, thug = entry("Bo", "Heroes", "pc"), entry("Thug", "Crooks")
    for one in (bo, thug):
        one["character"] |= weak
    gm("start-fight", encounter=scene("Fire", bo, thug, GILT))
    gm("set-habits", who="Bo", ask="never")
    for who in ("Bo", "Thug"):
        gm("face-vulnerability", "6, 1, 6, 1", who=who, non_lethal=True)
    assert [chapters(campaign, for_players)[0].paragraph for for_players in (False, True)] == [
        "Exposure to smoke knocked out Bo and Thug.",
        "Exposure to smoke knocked out Bo. The exposure knocked out Thug.",
    ]
