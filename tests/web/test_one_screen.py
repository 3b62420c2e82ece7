"""What matters is in view together, in any crowd, and targets are picked where people are."""

import pytest
from playwright.sync_api import expect

from powerpatch.campaign.archive.demo import fill_with_demo
from powerpatch.campaign.notes.artwork import Artwork
from powerpatch.campaign.play.fights import StartFight
from powerpatch.files.encounters import read_encounter
from powerpatch.narration.roster import all_chips
from powerpatch.web.fight.attack_form import AttackForm
from powerpatch.web.fight.roster import roster_of
from powerpatch.web.map.tokens import occupants_by_zone
from tests.pages import press, tab, target, unfold
from tests.paths import CASES
from tests.rules.scenery import do, one, power, scene
from tests.web.map.scenes import encounter, give, seat_key, token, turn_of, zone

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
STORM = power("Storm", 3, attack="ranged", area=True)
OVERFLOW = (
    "frame => [frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight]"
)
SMALLEST_TEXT = "all => Math.min(...all.map(one => parseFloat(getComputedStyle(one).fontSize)))"
CONTROLS = ":is(a[href], button, input, select, summary):visible"


def museum(campaign, name, first):
    found = read_encounter(CASES / "museum" / f"{name}.yaml")
    campaign.perform(StartFight(encounter=found), seed=3, asks_people=False)
    turn_of(campaign, first)


def whole(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.98)


def test_copies_share_a_row_until_they_differ_and_the_fallen_fold_away():
    def rows(fight):
        roster = roster_of(fight, Artwork(), all_chips)
        return sorted(row.label for row in roster.rows), roster.who_fell

    fight = scene([one("Ann")], [one("Rat", count=6)])
    assert rows(fight) == (["Ann", "Rat ×6"], "")
    fight = do(fight, "correct", who="Rat 6", wounded=True)
    for rat in ("Rat 4", "Rat 5"):
        fight = do(fight, "correct", who=rat, condition="out")
    assert rows(fight) == (["Ann", "Rat 6", "Rat ×3"], "Rat ×2")
    assert rows(do(fight, "next")) == (["Ann", "Rat 1", "Rat 6", "Rat ×2"], "Rat ×2")
    assert "Rat 6" in rows(do(fight, "correct", "3", who="Rat 6", condition="dying"))[0]


def test_four_copies_who_look_alike_share_a_token():
    def labels(fight):
        return [one.label for one in occupants_by_zone(fight, Artwork())["Yard"].below]

    fight = scene([one("Ann")], [one("Rat", count=4)], zones=["Yard"])
    assert labels(fight) == ["Ann", "Rat ×4"]
    assert len(labels(do(fight, "correct", who="Rat 2", wounded=True))) == 5


def test_only_those_with_a_movement_power_may_be_let_escape_an_area():
    foes = [one("Hare", power("Dash", 2, movement=True)), one("Ox", power("Horns", 2))]
    fight = scene([one("Ann", STORM)], foes)
    assert [one.label for one in AttackForm(fight, fight.active).movers] == ["Hare"]


@pytest.mark.parametrize(("powers", "is_a_step"), [([], True), ([STORM], False)])
def test_the_big_button_is_the_next_step_when_no_enemy_is_in_reach(powers, is_a_step):
    fight = scene([one("Ann", *powers)], [one("Thug", zone="Roof")], zones=["Street", "Roof"])
    assert AttackForm(fight, fight.active).has_other_work is is_a_step


def test_the_form_does_not_open_on_someone_hidden_but_offers_to_reveal_them(campaign, client):
    sides = {"Heroes": [one("Ann", role="pc")], "Villains": [one("Dog", hidden=True), one("Thug")]}
    campaign.perform(StartFight(encounter=encounter({"sides": sides})), seed=3, asks_people=False)
    turn_of(campaign, "Ann")
    fight = campaign.fight()
    assert AttackForm(fight, fight.active).first_target.label == "Thug"
    assert "Reveal Dog" in client.get("/fight").text
    give(campaign, "set-secrets", who="Dog", hidden=False)
    assert "Reveal Dog" not in client.get("/fight").text


def test_the_form_does_not_open_on_a_friend_who_is_under_control():
    spell = power("Spell", 3, effect={"name": "Thrall", "resisted": "mental", "controls": True})
    fight = scene([one("Ann"), one("Bea")], [one("Witch", spell)])
    fight = do(
        fight, "use-power", "6 6 6, 1, 3", actor="Witch", free=True, power="Spell", targets=["Bea"]
    )
    form = AttackForm(fight, fight["Ann"])
    assert ([c.label for c in form.foes], [c.label for c in form.others]) == (["Witch"], ["Bea"])


def test_the_big_button_of_someone_held_is_to_break_free(campaign, client):
    sides = {"Heroes": [one("Ann", role="pc", strength=4)], "Villains": [one("Thug")]}
    campaign.perform(StartFight(encounter=encounter({"sides": sides})), seed=3, asks_people=False)
    turn_of(campaign, "Ann")
    give(campaign, "add-effect", targets=["Ann"], effect={"name": "Net", "holds": True}, level=2)
    assert "/fight/next-step" in client.get("/fight").text
    assert "/do/break-free" in client.post("/fight/next-step").text


def test_a_seats_big_button_has_no_odds_against_ratings_that_it_cannot_know(campaign, client):
    sides = {"Heroes": [one("Ann", role="pc")], "Villains": [one("Thug", zone="Roof", agility=4)]}
    apart = encounter({"zones": ["Street", "Roof"], "sides": sides})
    campaign.perform(StartFight(encounter=apart), seed=3, asks_people=False)
    turn_of(campaign, "Ann")
    seat = {"Authorization": f"Bearer {seat_key(campaign, 'Ann')}"}
    step = client.post("/play/fight/next-step", headers=seat).text
    assert ("Move to Roof" in step, "%" in step) == (True, False)
    assert "%" in client.post("/fight/next-step").text


def test_many_powers_and_goals_leave_the_target_and_every_goal_in_view(campaign, server, visit):
    tricks = [power(f"Trick {letter}", 3, attack="ranged") for letter in "ABCDE"]
    task = {"using": "wits", "difficulty": 2, "zone": "Roof"}
    clue = {"side": "Heroes", "task": task, "wins": False}
    goals = [clue | {"name": f"Read what is written on wall {n}"} for n in range(4)]
    sides = {"Heroes": [one("Ann", *tricks, role="pc")], "Villains": [one("Thug")]}
    busy = encounter({"zones": ["Street", "Roof"], "goals": goals, "sides": sides})
    campaign.perform(StartFight(encounter=busy), seed=3, asks_people=False)
    turn_of(campaign, "Ann")
    key = seat_key(campaign, "Ann")
    phone = visit(f"{server}/play?key={key}", **SMALL_PHONE)
    whole(phone, ".toggle:has([value='attack Trick E'])", "[data-target]", "button.big")
    expect(phone.locator(".objective small").first).to_contain_text("· Wits against 2 in Roof")
    whole(visit(f"{server}/tv?key={key}"), ".objective:last-child", "#map")

    give(campaign, "end-fight")
    phone.get_by_role("button", name="Try a task").tap()
    phone.get_by_role("dialog").locator("button.primary").tap()
    whole(phone, "#downtime .latest .told")
    give(campaign, "call-for-roll")
    phone.locator("#call button.primary").tap()
    expect(phone.locator("#call button.primary")).to_have_count(0)
    assert (
        phone.locator("#call").bounding_box()["y"] < phone.locator("#downtime").bounding_box()["y"]
    )


def test_a_gala_fits_a_laptop_and_its_targets_are_picked_on_the_map_and_the_roster(campaign, page):
    museum(campaign, "gala", "Nimbra")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/fight")
    whole(page, "#acting h2", "button.big", ".spectrum", ".latest .told", ".roster > :last-child")
    assert page.locator("#map .zones").evaluate(OVERFLOW) == [0, 0]
    assert page.locator(CONTROLS).count() <= 48

    aimed_at = page.locator(".whom [data-says]")
    token(page, "Gilt").click()
    expect(aimed_at).to_have_text("Gilt")
    page.get_by_role("button", name="Catch all in Great hall").click()
    token(page, "Guest ×4").click()
    page.get_by_role("button", name="Aim at Marble").click()
    expect(aimed_at).to_have_text("5: Porter 1, Porter 2, Porter 3, Porter 4, Porter 5")
    page.keyboard.press("1")
    expect(aimed_at).to_have_text("Marble")

    unfold(page, "Situation")
    page.get_by_label("Darkness").check()
    expect(page.locator(".situation [data-says]")).to_have_text("Darkness")
    whole(page, "button.big", ".spectrum", ".latest .told")


def test_a_long_form_keeps_its_buttons_in_view(campaign, page):
    fill_with_demo(campaign)
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/fight/new")
    page.locator("#setup h1").evaluate("heading => heading.scrollIntoView()")
    whole(page, "#setup button.big")
    page.locator("#prepared").get_by_role("link", name="Edit").first.click()
    whole(page, "[formaction$='to=start']", "[formaction$='to=weigh']")


def test_sixty_combatants_leave_the_same_things_in_view(campaign, page, server, visit):
    strangers = [one(f"Stranger {chr(65 + n // 26)}{chr(97 + n % 26)}") for n in range(59)]
    sides = {"Heroes": [one("Ann", STORM, role="pc", wits=7)], "Villains": strangers}
    crowd = encounter({"zones": ["Street", "Roof"], "sides": sides})
    campaign.perform(StartFight(encounter=crowd), seed=3, asks_people=False)
    turn_of(campaign, "Ann")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/fight")
    whole(page, "#acting h2", "button.big", ".spectrum", ".latest .told")
    assert page.locator("#map .zones").evaluate(OVERFLOW) == [0, 0]
    phone = visit(f"{server}/play?key={seat_key(campaign, 'Ann')}", **SMALL_PHONE)
    whole(phone, "#banner", "[data-gives]", "[data-target]", "button.big", ".latest .told", "#tabs")


def test_rooms_are_readable_on_a_phone_and_a_door_is_picked_on_the_map(
    campaign, page, server, visit
):
    museum(campaign, "heist", "Nimbra")
    phone = visit(f"{server}/play?key={seat_key(campaign, 'Nimbra')}", **SMALL_PHONE)
    whole(phone, "#banner", "#objectives", "button.big:visible", ".latest .told")
    tab(phone, "Map")
    assert phone.locator("#map .zones").evaluate(OVERFLOW) == [0, 0]
    assert phone.locator(".token .name").evaluate_all(SMALLEST_TEXT) >= 12
    zone(phone, "Street").get_by_role("button", name="Skylight").tap()
    expect(target(phone, "Skylight")).to_be_checked()
    whole(phone, "form.attack button.big")

    page.goto("/fight")
    skylight = zone(page, "Street").get_by_role("button", name="Skylight")
    skylight.click()
    expect(page.locator(".whom [data-says]")).to_have_text("Skylight")
    expect(page.locator("dialog")).to_be_hidden()
    skylight.click()
    expect(page.locator("dialog")).to_contain_text("Skylight")
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    expect(page.locator("#stage, #log").filter(has_text="Lightning").last).to_contain_text(
        "Skylight"
    )


def test_a_stack_of_copies_gives_up_one_token_at_a_time(campaign, page):
    museum(campaign, "gala", "Taffy")
    give(campaign, "correct", who="Porter 5", wounded=True)
    page.goto("/fight")
    token(page, "Porter ×4").click()
    press(page, "Place in Vault")
    assert [c.label for c in campaign.fight().combatants if c.zone == "Vault"] == [
        "Gilt",
        "Porter 1",
    ]


def test_the_first_turn_of_the_adventure_needs_no_scrolling_on_a_phone(campaign, server, visit):
    fill_with_demo(campaign)
    phone = visit(f"{server}/play?key={seat_key(campaign, 'Petrel')}", **SMALL_PHONE)
    expect(phone.locator(".odds")).to_contain_text("Squall 4")
    for frame in ("#stage", ".choosing", ".whom"):
        assert phone.locator(frame).evaluate(OVERFLOW) == [0, 0], frame
    whole(phone, "button.big", ".deeds", ".latest .told")


def test_a_roster_of_fifteen_fits_and_a_group_spreads_its_attacks_from_it(campaign, page):
    heroes = [one(f"Hero {letter}", role="pc") for letter in "ABCDEFGHIJKLM"]
    sides = {"Heroes": heroes, "Villains": [one("Rat", count=3) | {"as_group": True}]}
    campaign.perform(StartFight(encounter=encounter({"sides": sides})), seed=3, asks_people=False)
    turn_of(campaign, "Rat 1")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/fight")
    expect(page.locator(".roster > li")).to_have_count(15)
    assert page.locator("#roster").evaluate(OVERFLOW) == [0, 0]
    page.get_by_role("button", name="Aim at Hero C").click()
    page.get_by_label("Spread").check()
    page.get_by_role("button", name="Aim at Hero D").click()
    with page.expect_response("**/do/group-attack") as sent:
        page.keyboard.press("g")
    assert sent.value.ok
    assert sent.value.request.post_data.count("targets=c") == 2
