"""The import preview asks what an untagged power does."""

from playwright.sync_api import expect

from powerpatch.campaign.cast.members import active_members
from powerpatch.rules.characters.derive import derive_sheet
from tests.accessibility import violations

POST = "Perihelion\nAttributes: Agility 3\nSuperpowers: Star blast 6, Super strength 5, Glow 2"


def sheets(campaign):
    with campaign.read() as (records, _):
        return [derive_sheet(member.character) for member in active_members(records).values()]


def test_a_likely_answer_is_one_click_away_and_is_what_gets_saved(page, campaign):
    page.goto("/cast/import")
    page.get_by_label("Or paste").fill(POST)
    page.get_by_text("Raises Strength?").click()
    expect(page.locator(".arrival-scores")).to_contain_text("Strength5")
    expect(page.get_by_label("Super strength (Perihelion)")).to_be_focused()
    assert violations(page) == []
    page.get_by_label("Star blast (Perihelion)").select_option("A mental attack")
    expect(page.get_by_text("A ranged attack?")).to_have_count(0)
    page.get_by_label("Or paste").fill(f"{POST}\n\nUmbra\nPowers: star blast 2")
    page.get_by_role("button", name="Import 2 characters").click()
    page.wait_for_url("**/cast")
    hero, twin = sheets(campaign)
    assert [power.attack for power in (*hero.powers, *twin.powers)] == [
        "mental",
        None,
        None,
        "mental",
    ]
    assert hero["strength"].level == 5


def test_a_likely_answer_is_taken_only_when_it_is_asked_for(client, campaign):
    client.post("/cast/import", data={"text": POST})
    client.post("/cast/import", data={"text": POST, "likely_uses": "true"})
    unasked, asked = sheets(campaign)
    assert (unasked.powers[0].attack, unasked["strength"].level) == (None, 1)
    assert (asked.powers[0].attack, asked["strength"].level) == ("ranged", 5)
