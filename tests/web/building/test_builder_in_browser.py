from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from powerpatch.campaign.cast.commands import EarnPower
from powerpatch.campaign.cast.members import AddCharacters
from powerpatch.campaign.play.fights import StartFight
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.state.ratings import find_trait, rating_of
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.powers.effects import Grant
from tests.accessibility import violations
from tests.fights import foe, someone
from tests.web.building.inventing import choose, invent
from tests.web.building.test_builder import added, members


def take(page, shelf, name):
    entries = page.locator("li.entry:not(li li)")
    before = entries.count()
    page.get_by_text(f"+ {shelf}", exact=True).click()
    page.locator("details[open]").get_by_role("button", name=name).first.click()
    expect(entries).to_have_count(before + 1)


def save(page):
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/profile")


def test_a_pass_hero_with_a_vulnerability_is_built_printed_and_sent_into_a_fight(page):
    page.goto("/cast")
    page.get_by_role("link", name="Build a hero").click()
    page.get_by_label("Name", exact=True).fill("Kiln Otter")
    for shelf, name in (("Attacks", "Flame jet"), ("Attributes", "Mighty"), ("Movement", "Flight")):
        take(page, shelf, name)
    take(page, "Vulnerability", "Phobia")
    page.get_by_label("Phobia").first.fill("Deep water")
    raises = page.get_by_role("group", name="Raise a power")
    for name in ("Flame jet", "Mighty muscles", "Flight"):
        raises.get_by_label(name).check()
    expect(page.locator("#step-vulnerabilities")).to_contain_text("spends 3 vulnerability points")
    raises.get_by_label("Flight").uncheck()
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.get_by_role("complementary")).to_contain_text("Strength lifts a tank")
    expect(page.locator("#pistol")).to_contain_text("Kills")
    save(page)

    link = page.get_by_role("link", name="Print the sheet").get_attribute("href")
    [printed] = PdfReader(BytesIO(page.request.get(link).body())).pages
    assert all(words in printed.extract_text() for words in ("Flame jet", "Deep water"))

    page.goto("/fight/new")
    page.locator("[name='npcs.0.name']").fill("Robber")
    page.locator("[name='npcs.0.surprised']").check()
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator("#acting")).to_contain_text("Flame jet 5")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#log .latest")).to_contain_text("Flame jet")


def test_five_classic_powers_work_in_a_fight_straight_from_the_builder(page, campaign):
    page.goto("/builder")
    page.get_by_label("Name", exact=True).fill("Vex")
    page.get_by_label("Method").select_option("modeled")
    for name in ("Force field", "Invisibility", "Alternate form"):
        take(page, "Boons", name)
    take(page, "Hindrances", "Entangling web")
    drain = invent(page, "Leech", "Hinder a foe")
    choose(drain, "Change a rating or roll")
    drain.get_by_label("It changes").select_option("powers")
    drain.locator("[name$='.change']").select_option("shifts:-2")
    for row in (3, 4):  # PL 7 never loses to Agility 0
        page.locator(f"[name='powers.{row}.level']").select_option("7")
    save(page)

    entries = (
        someone("Vex", role="pc", entry={"member": page.url.split("/")[-2]}),
        someone("Ally", wits=8),  # always first, so Vex acts out of turn
        foe("Brute", agility=0, powers=[Power("Blast", 4, attack=Reach.RANGED)]),
    )
    campaign.perform(StartFight(encounter=Encounter("Test", entries)), seed=1)
    page.goto("/fight")
    for power, target, chip in (
        ("Leech", "Brute", "Leech"),
        ("Entangling web", "Brute", "Entangled"),
        ("Force field", "Ally", "Shielded"),
        ("Alternate form", "Vex", "Transformed"),
        ("Invisibility", "Vex", "Invisible"),
    ):
        page.locator("#roster").get_by_role("button", name="Vex").click()
        dialog = page.get_by_role("dialog")
        dialog.get_by_role("button", name="Use a power").click()
        dialog.get_by_role("radio", name=power).check()
        dialog.get_by_role("checkbox", name=target, exact=True).check()
        dialog.get_by_role("button", name="Use it").click()
        expect(page.locator("#roster li", has_text=target)).to_contain_text(chip)

    fight = campaign.fight()
    vex, ally, brute = (fight[name] for name in ("Vex", "Ally", "Brute"))
    assert rating_of(brute, find_trait(brute, "Blast")).level == 2
    assert fight.hold_on(brute)
    assert rating_of(ally, Attribute.PROTECTION).level == 3
    assert rating_of(vex, Attribute.STRENGTH).level == 3
    assert Grant.UNSEEN in vex.grants


def test_a_press_and_keystrokes_made_while_a_redraw_is_on_its_way_are_not_lost(page):
    page.goto("/builder")
    held = []
    page.route(
        "**/builder",
        lambda route: (
            route.fallback() if held or route.request.method == "GET" else held.append(route)
        ),
    )
    with page.expect_request(lambda request: request.method == "POST"):
        page.get_by_label("Name", exact=True).fill("Slow")
    page.get_by_role("button", name="Invent a weapon").click()
    held[0].continue_()
    page.get_by_label("Skills, one a line").fill("chess")
    expect(page.locator("li.entry")).to_have_count(1)
    expect(page.get_by_label("Skills, one a line")).to_have_value("chess")


def test_a_draft_on_a_phone_survives_a_live_update_and_a_reload_until_it_is_saved(page, campaign):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/builder")
    take(page, "Boons", "Force field")
    name = page.get_by_label("Name", exact=True)
    name.fill("Half typ")
    with page.expect_response(lambda reply: reply.request.method == "GET"):
        campaign.perform(AddCharacters(characters=(Character("Other"),)))
    expect(name).to_be_focused()
    page.reload()
    expect(page.get_by_text("This is your unsaved draft.")).to_be_visible()
    expect(name).to_have_value("Half typ")
    expect(page.get_by_label("Power", exact=True)).to_have_value("Force field")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []
    save(page)
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "draft" in key] == []


def test_each_tab_keeps_its_own_draft_and_a_closed_tabs_is_offered(page):
    def name(tab):
        return tab.get_by_label("Name", exact=True)

    page.goto("/builder")
    name(page).fill("Kite")
    other = page.context.new_page()
    other.goto("/builder")
    expect(other.locator("#drafts")).to_contain_text("Kite")
    expect(name(other)).to_have_value("")
    name(other).fill("Wren")
    page.reload()
    expect(name(page)).to_have_value("Kite")
    other.close()
    save(page)
    page.goto("/builder")
    page.get_by_role("button", name="Open it").click()
    expect(name(page)).to_have_value("Wren")


def test_an_edit_that_is_taken_up_later_keeps_a_power_earned_since(page, campaign):
    id = added(campaign, Character("Tusk"))
    page.goto(f"/cast/{id}/edit")
    page.get_by_label("Skills, one a line").fill("chess")
    campaign.perform(EarnPower(member=id, name="Spark", level=2))
    page.reload()
    expect(page.locator("#kept")).to_contain_text("Spark")
    save(page)
    tusk = members(campaign)[id].character
    assert (tusk.skills, tusk.powers) == (("chess",), (Power("Spark", 2),))
