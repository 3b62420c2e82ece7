import re

import pytest
from playwright.sync_api import expect

from powerpatch.campaign.archive.demo import fill_with_demo
from powerpatch.campaign.play.fights import StartFight
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.commands.corrections import Correct, SetHabits
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.encounter import Encounter
from powerpatch.web.fight.dialogs import all_actions
from tests.fights import foe, someone
from tests.pages import aim, press, revision, target, unfold

FRAIL = dict.fromkeys([Attribute.AGILITY, Attribute.HEALTH, Attribute.PROTECTION], Rating(0))


@pytest.fixture
def demo(campaign):
    fill_with_demo(campaign)
    return campaign


def latest(page):
    return page.locator(".card.latest > .told")


def keep_every_roll(page):
    while page.locator(".prompt").count():
        press(page, "Keep the roll")


def test_the_demo_fight_is_played_to_its_end(demo, page):
    page.goto("/")
    expect(page.get_by_role("heading", name="Petrel acts")).to_be_visible()

    # An effect.
    page.get_by_role("radio", name="Sea fog").check()
    press(page, "Use it")
    expect(page.locator("#roster li", has_text="Petrel")).to_contain_text("Sea fog")

    # An undo, then a typed roll and an E-point reroll from the card.
    press(page, "Undo")
    expect(page.locator("#roster")).not_to_contain_text("Sea fog")
    page.get_by_role("radio", name="Squall").check()
    aim(page, "Wrecker 1")
    unfold(page, "Situation")
    page.get_by_label("Real dice").fill("1 1 1 1, 6 6")
    press(page, "Roll")
    expect(latest(page)).to_contain_text("Petrel attacks Wrecker 1 with Squall, and misses")
    press(page, "Petrel can spend an E-point")
    expect(page.locator(".card.latest")).to_contain_text("E-point reroll")
    assert demo.fight()["Petrel"].status.e_points == 0

    # A group attack.
    while not page.get_by_role("button", name=re.compile(r"All \d attack")).count():
        press(page, "End turn")
    press(page, re.compile(r"All \d attack"))
    keep_every_roll(page)
    expect(latest(page)).to_contain_text("Wrecker")

    # The rest goes as the dice will; the GM only keeps it from dragging on.
    weakened = set()
    for _ in range(150):
        if page.locator("#verdict").count():
            break
        fighting = {one.id for one in demo.fight().belligerents if one.side == "Wreckers"}
        if newcomers := fighting - weakened:
            for who in newcomers:
                demo.perform(Correct(who=who, attributes=FRAIL))
            weakened |= newcomers
            page.reload()
        big_button = page.locator("form.attack button.big")
        if page.locator(".instead").count():
            unfold(page, "Attack, or use a power")
        if (anyway := page.locator("form.attack").get_by_label("Allow it anyway")).is_visible():
            anyway.check()  # nobody here troubles to move
        press(page, big_button.inner_text().split()[0] if big_button.count() else "Move on")
        keep_every_roll(page)
    expect(page.locator("#verdict")).to_contain_text(demo.fight().winner)
    press(page, "End the fight")
    assert demo.fight().ended


def test_an_attack_is_three_keys_and_shows_its_odds_first(demo, page):
    page.goto("/fight")
    before = revision(page)
    page.keyboard.press("s")
    page.keyboard.press("2")
    expect(page.locator(".odds")).to_contain_text("Strength 1 against Agility 2")
    expect(page.locator(".odds")).to_contain_text("90.7%")
    page.keyboard.press("r")
    expect(latest(page)).to_contain_text("Wrecker 2 unarmed")
    assert revision(page) == before + 1


def test_a_double_click_applies_once(demo, page):
    page.goto("/fight")
    page.get_by_role("button", name="End turn").dblclick(delay=150)
    expect(latest(page)).to_contain_text("Petrel is done")
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    with demo.read() as (_, log):
        assert len(log.recent(FIGHT, 9)) == 2


def test_a_live_update_keeps_the_focus_and_a_half_filled_form(demo, page):
    page.goto("/fight")
    aim(page, "Wrecker 3")
    unfold(page, "Situation")
    page.get_by_label("Darkness").check()
    page.get_by_label("Pull damage to PL").select_option("2")
    page.get_by_label("Real dice").fill("6 6")
    demo.perform(Correct(who="Wrecker 1", label="Barnacle"))
    expect(page.locator("#roster")).to_contain_text("Barnacle")
    expect(page.get_by_label("Darkness")).to_be_checked()
    expect(target(page, "Wrecker 3")).to_be_checked()
    expect(page.get_by_label("Pull damage to PL")).to_have_value("2")
    expect(page.get_by_label("Real dice")).to_have_value("6 6")
    expect(page.get_by_label("Real dice")).to_be_focused()


def test_a_long_roster_follows_whoever_is_acting(campaign, page):
    crowd = (someone("Ann"), foe("Goon", entry={"count": 40}))
    campaign.perform(StartFight(encounter=Encounter("Crowd", crowd)), seed=1)
    page.goto("/fight")
    with campaign.database.transaction(write=True):
        for _ in range(30):
            campaign.perform(EndTurn())
    acting = page.locator(".roster > [aria-current]", has_text=f"{campaign.fight().active.label} ")
    expect(acting).to_be_in_viewport()


def test_real_dice_are_asked_for_and_a_bad_face_is_explained(demo, page):
    demo.perform(SetHabits(who="Petrel", real_dice=True))
    page.goto("/fight")
    press(page, "Roll")
    dice = page.get_by_label("Petrel: roll 4D6 for attack")
    expect(dice).to_be_focused()
    expect(page.locator(".prompt")).to_contain_text("Petrel attacks Wrecker 1 with Squall")
    dice.fill("1 1 1 9")
    dice.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no face 9")
    dice.fill("4")
    press(page, "Use these dice")
    expect(page.locator("#main")).to_contain_text("dice totalling 4")


def test_a_new_campaign_asks_how_deadly_and_a_fight_is_set_up_from_nothing(campaign, page):
    page.goto("/")
    page.get_by_label("Heroic").check()
    page.get_by_role("button", name="Begin").click()
    page.get_by_role("link", name="Set up a fight").click()
    name = "<b>O’Malley</b> & Zoë"
    page.locator("[name='npcs.0.name']").fill(name)
    page.locator("[name='npcs.0.count']").fill("2")
    page.locator("[name='npcs.0.weapon']").select_option("Pistol")
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator("#roster")).to_contain_text(f"{name} 2")
    assert campaign.fight().settings.death == "heroic"


def test_an_encounter_is_prepared_downloaded_and_started(campaign, client):
    form = {"name": "Now", "npcs.0.name": "Thug", "npcs.0.count": "2"}
    client.post("/encounters", data=form).raise_for_status()
    [id] = set(re.findall(r"/encounters/(\w+)/start", client.get("/fight/new").text))
    file = client.get(f"/encounters/{id}/encounter.yaml").content
    assert (
        client.post("/encounters/upload", files={"file": ("e.yaml", file)}).json()["text"]
        == "Another scene is called Now, so saved this as Now (copy)."
    )
    client.post(f"/encounters/{id}/start").raise_for_status()
    client.post("/fight/join", data={"npcs.0.name": "Thug"}).raise_for_status()
    assert [c.label for c in campaign.fight().combatants] == ["Thug 1", "Thug 2", "Thug 3"]


def test_every_dialog_that_is_offered_opens_and_shows_names_as_text(campaign, client):
    hostile = '<img src=x>"'
    campaign.perform(StartFight(encounter=Encounter(hostile, (someone(hostile), foe("Bob")))))
    campaign.perform(EndTurn())
    menu = client.get("/fight/combatants/c1").text
    offered = re.findall(r'data-dialog="([^"]+)"', menu)
    assert len(offered) > len(all_actions()) // 5
    for html in (menu, *(client.get(url).raise_for_status().text for url in ["/fight", *offered])):
        assert "&lt;img src=x&gt;" in html
        assert hostile not in html


def test_the_odds_ask_for_a_target_when_no_foe_is_preselected(campaign, page):
    campaign.perform(StartFight(encounter=Encounter("Drill", (someone("Ann"), someone("Dan")))))
    page.goto("/fight")
    expect(page.locator(".odds")).to_have_text("Choose a target.")
