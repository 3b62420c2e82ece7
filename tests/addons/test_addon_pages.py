import pytest
from playwright.sync_api import expect

from powerpatch.addons.gods.commands import AddHero
from powerpatch.addons.piles.commands import AddGroup
from powerpatch.addons.tracker.arrivals import AddFighters
from powerpatch.addons.tracker.turns import BeginBattle
from powerpatch.campaign.play.fights import StartFight
from powerpatch.rules.encounter import Encounter
from tests.accessibility import violations
from tests.fights import PISTOL, foe, someone
from tests.pages import unfold

ODD_NAME = '<b>Ré & "co" #1?'


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def fill(scope, fields):
    for label, value in fields.items():
        scope.get_by_label(label, exact=True).fill(str(value))


def latest(page):
    return page.locator(".card.latest")


def check_the_page(page):
    """It fits a phone, and has no fault of accessibility."""
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []


@pytest.mark.parametrize("tool", ["gods", "piles", "virtual", "maneuvers", "battles"])
def test_a_campaign_can_open_on_a_tool_with_powergame_hidden(cli, campaign, client, tool):
    assert cli("do", "configure", f"tool={tool}", "--campaign", campaign.path).status == 0
    response = client.get("/")
    assert (response.status_code, response.url.path) == (200, f"/{tool}")
    assert 'href="/fight"' not in response.text


@pytest.mark.parametrize(
    ("command", "paths"),
    [
        (AddGroup(name=ODD_NAME, hit_points=5), ["/piles"]),
        (AddHero(name=ODD_NAME, patron="Zeus"), ["/gods", "/gods/hero", "/gods/sacrifice"]),
        (AddFighters(name=ODD_NAME, size=9), ["/battles", "/tracker/fighter"]),
    ],
)
def test_a_name_stays_text_on_every_page(campaign, client, command, paths):
    campaign.perform(command)
    for path in paths:
        text = client.get(path, params={"name": ODD_NAME}).text
        assert "&lt;b&gt;Ré" in text
        assert "<b>Ré" not in text


def test_a_hit_on_the_piles_page_is_a_number_and_enter(page):
    page.goto("/piles")
    fill(page, {"Name": "Gnolls", "How many": 20, "Hit points": 13})
    press(page, "Add to the fight")
    gnolls = page.get_by_role("region", name="Gnolls")
    box = gnolls.get_by_label("Damage to Gnolls")
    box.focus()
    for hit, shown in (("7", "7/13"), ("4", "11/13"), ("6", "19 standing"), ("28 x5", "14 stand")):
        page.keyboard.type(hit)
        page.keyboard.press("Enter")
        expect(gnolls).to_contain_text(shown)
        expect(box).to_have_value("")
    page.get_by_role("button", name="Undo").click()
    expect(gnolls).to_contain_text("19 standing")
    check_the_page(page)
    page.get_by_label("Cover the piles").check()
    expect(gnolls.get_by_text("Pile 1")).to_be_hidden()


def test_the_group_votes_the_knight_a_22_on_the_virtual_roll_page(page):
    page.goto("/virtual")
    press(page, "Open a vote")
    for voter, value in (("Kim", 15), ("Lee", 16)):
        fill(page, {"Voter": voter, "1 to 20": value})
        press(page, "Vote")
        expect(page.locator("#ballot")).to_contain_text(f"{voter} {value}")
        expect(page.get_by_label("1 to 20")).to_have_value("")
    fill(page, {"Character": "Knight", "Bonus": 6, "Or an opponent": "Priest", "Their bonus": 11})
    expect(page.get_by_role("row", name="+6 bonus")).to_contain_text("13 to 32")
    check_the_page(page)
    press(page, "Resolve")
    expect(latest(page)).to_contain_text("16 from the group, +6: 22 against Priest’s 21, a success")


def test_a_hero_offends_zeus_and_sacrifices_on_the_gods_page(page):
    page.goto("/gods")
    fill(page, {"Name": "Kleon"})
    page.get_by_label("Patron (+2)").select_option("Zeus")
    press(page, "Add the hero")
    page.locator("#deed [name=god]").select_option("Zeus")
    page.get_by_role("button", name="Offense").click()
    kleon = page.get_by_role("region", name="Kleon")
    expect(kleon).to_contain_text("Zeus +1 (+2/-1) patron, −1 to sacrifice")
    check_the_page(page)
    press(kleon, "Sacrifice")
    fill(page, {"Ability": "Might", "Real dice: Name, ability, opposition": "6, 2, 4, 1"})
    expect(page.locator("dialog [data-preview]")).to_contain_text(
        "22.4% for a god oath"
    )  # 290/1296
    press(page, "Make the sacrifice")
    expect(kleon).to_contain_text("1 oath from Zeus")


def test_a_maneuver_is_chosen_by_its_odds_and_played_on_the_tracker(campaign, page):
    campaign.perform(AddFighters(name="Ann", attack=10, damage=10, count=20))
    campaign.perform(AddFighters(name="Vex", side="Foes", defense=20, toughness=10, count=5))
    page.goto("/maneuvers")
    press(page, "Roll initiative")
    page.get_by_label("describe it").fill("Swings a lamppost")
    page.locator("#maneuver").get_by_label("+2 damage").check()
    page.locator("#maneuver").get_by_label("−2 attack").check()
    expect(page.locator(".choices [aria-current]")).to_contain_text("+2 damage, −2 attack 45.0%")
    check_the_page(page)
    page.get_by_text("real dice…").click()
    fill(page, {"Real dice: attack, then each save": "12, 15"})
    press(page, "Attack")
    expect(latest(page)).to_contain_text("Vex is bruised (Toughness 25 against 27)")


def test_a_mismatched_company_is_split_on_the_field_battle_page(campaign, page):
    campaign.perform(AddFighters(name="Platoon", size=50))
    page.goto("/battles")
    fill(page.locator("#typing"), {"Name": "Company", "Side": "Invaders", "Force size": 200})
    press(page, "Add")
    expect(page.locator("#fighters")).to_contain_text("Force of 200 (+6)")
    press(page, "Split it")
    expect(page.locator("#fighters").get_by_text("Force of 50 (+5)")).to_have_count(5)
    expect(page.get_by_text("Mismatched sizes")).to_be_hidden()
    campaign.perform(BeginBattle(), seed=1)
    expect(page.locator(".choices tbody tr")).to_have_count(7)


def start_powergame(campaign):
    ann = someone("Ann", weapons=[PISTOL])
    goons = foe("Goon", entry={"count": 3, "mob": 1, "as_group": True})
    on = dict.fromkeys(("mobs", "maneuvers", "virtual_rolls", "forces"), "on")
    campaign.perform(StartFight(encounter=Encounter("Raid", (ann, goons), on)), dice=["4", "3"])


def test_a_hero_maneuvers_and_drops_one_of_a_mob_on_the_fight_screen(campaign, page):
    start_powergame(campaign)
    page.goto("/fight")
    expect(page.locator("#roster li", has_text="Goon ×3")).to_contain_text("Pile 0")
    page.get_by_role("button", name="Maneuver", exact=True).first.click()
    fill(page, {"What do you do?": "Takes aim"})
    expect(page.locator(".choices [aria-current]")).to_contain_text("+2 attack, −2 dodge 72.2%")
    press(page.locator("dialog"), "Maneuver")
    expect(page.locator(".odds .outcomes")).to_contain_text("Missed 27.8%")
    unfold(page.locator("form.attack"), "Situation")
    page.get_by_label("Real dice, just this once").fill("2, 3, 3 3, 3")
    press(page, "Roll")
    expect(latest(page)).to_contain_text(
        "Goon 1 is knocked out. Pile 0, with 2 of the mob standing"
    )


@pytest.mark.parametrize(
    ("dialog", "fields", "told"),
    [
        ("form-mob", {"piles": "2"}, "a mob of 3, with 2 piles"),
        ("form-force", {"size": "50"}, "fights as 1 unit of 50 (+5)"),
        ("assign-face", {"face": "5"}, "next attack roll is a 5"),
    ],
)
def test_each_adaptation_has_a_dialog_that_gives_its_command(
    campaign, client, dialog, fields, told
):
    start_powergame(campaign)
    assert told in client.post(f"/do/{dialog}", data={"target": "c2", **fields}).json()["text"]
    assert f'action="/do/{dialog}"' in client.get(f"/fight/combatants/c2/{dialog}").text
