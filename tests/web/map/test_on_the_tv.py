import pytest
from playwright.sync_api import expect

from powerpatch.campaign.archive.demo import fill_with_demo
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.pacing import EndTurn
from tests.serving import GM_KEY


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_the_whole_map_and_the_latest_dice_are_both_in_view(campaign, server, visit, width, height):
    fill_with_demo(campaign)
    campaign.perform(MakeAttack(targets=("Wrecker 1",)), seed=1, asks_people=False)
    tv = visit(f"{server}/tv?key={GM_KEY}", viewport={"width": width, "height": height})
    expect(tv.locator("#map")).to_be_in_viewport(ratio=1)
    expect(tv.locator(".latest .working")).to_be_in_viewport(ratio=1)


def test_whoever_acts_stays_in_view_down_a_long_roster(campaign, server, visit):
    fill_with_demo(campaign)
    tv = visit(f"{server}/tv?key={GM_KEY}", viewport={"width": 1280, "height": 720})
    while campaign.fight().still_to_act:
        campaign.perform(EndTurn(), asks_people=False)
    last = tv.locator("#roster [aria-current]", has_text=campaign.fight().active.label)
    expect(last).to_be_in_viewport(ratio=1)


def test_what_was_played_just_before_the_latest_card_is_still_told(campaign, server, visit):
    fill_with_demo(campaign)
    campaign.perform(MakeAttack(targets=("Wrecker 1",)), seed=1, asks_people=False)
    campaign.perform(EndTurn(), asks_people=False)
    tv = visit(f"{server}/tv?key={GM_KEY}")
    expect(tv.locator(".card", has_text="Wrecker 1 with")).to_be_in_viewport()
