"""Every page, with things on it, at a phone's width and in both color schemes."""

import pytest
from playwright.sync_api import expect

from powerpatch import command
from powerpatch.base.discovery import import_all
from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.play.encounters import SaveEncounter
from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.seats.seating import add_seat
from powerpatch.files.encounters import read_encounter
from tests.accessibility import faults, violations
from tests.paths import CASES
from tests.whole.melee import MELEE

HEIST = CASES / "harbor-heist.yaml"
MENU = [k.path for m in import_all("powerpatch.web.pages") for k in getattr(m, "LINKS", ())]
OTHERS = [
    "/fight/new",
    "/fight/join",
    "/builder",
    "/races/new",
    "/cast/{ann}/profile",
    "/scenes/heist",
    "/scenes/new",
    "/lab?encounter=heist",
    "/notes/write",
    "/notes/pictures",
    "/help/tables",
    "/chronicle/recap",
    "/tv",
]
A_SEATS_PAGES = [
    "/play",
    "/play/chronicle",
    "/play/notes",
    "/play/notes?write=",
    "/play/builder",
    "/help",
]
SCENE_DIALOGS = [
    "/fight/scene",
    *(f"/fight/scene/{part}" for part in ("zones", "countdown", "goal", "group")),
    "/fight/suggestions",
    "/fight/autoplay",
    "/calls/new",
]
OPEN = """path => {
  const opener = document.querySelector("main [data-dialog]");
  opener.dataset.dialog = path;
  opener.click();
}"""


@pytest.fixture
def busy(campaign):
    campaign.perform(StartFight(encounter=MELEE), seed=1)
    campaign.perform(SaveEncounter(encounter=read_encounter(HEIST), id="heist"))
    for given in (
        command("attack", actor="Ann", free=True, targets=["Cal"]),
        command("piles-add", name="Gnolls", hit_points=13, count=20, piles=2),
        command("gods-add-hero", name="Kleon", patron="Zeus", enemy="Hera"),
        command("tracker-add", name="Comet", side="Heroes"),
        command("tracker-add", name="Legion", side="Villains", size=200),
        command("tracker-start"),
        command(
            "save-note", title="A clue", text="# Wet\n> [Boots](/help)", shared=True, show=True
        ),
    ):
        campaign.perform(given, seed=1, asks_people=False)
    with campaign.read() as (records, _):
        return {"ann": next(iter(active_members(records)))}


@pytest.fixture
def heist(campaign, busy):
    """A scene with a map, countdowns and goals, under way."""
    campaign.perform(StartFight(encounter=read_encounter(HEIST)), seed=1, asks_people=False)


@pytest.mark.parametrize("quarter", range(4))
def test_no_page_has_a_serious_violation_or_scrolls_sideways(busy, page, quarter):
    page.set_viewport_size({"width": 360, "height": 740})
    found = []
    for path in [*MENU, *OTHERS][quarter::4]:
        assert page.goto(path.format(**busy)).ok, path
        found += faults(page)
    assert found == []


def test_the_fights_dialogs_have_none_either(busy, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/fight")
    page.locator("#roster").get_by_role("button", name="Ann", exact=True).click()
    expect(page.get_by_role("button", name="Add an effect")).to_be_visible()
    found = faults(page)
    page.get_by_role("button", name="Add an effect").click()
    expect(page.get_by_role("textbox", name="Its PL")).to_be_visible()
    assert found + faults(page) == []


def test_a_scene_with_a_map_and_its_dialogs_have_none(heist, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/fight")
    found = faults(page)
    arrival = page.get_by_role("button", name="Smuggler ×2", exact=True).get_attribute(
        "data-dialog"
    )
    for path in [*SCENE_DIALOGS, arrival]:
        page.evaluate(OPEN, path)
        expect(page.get_by_role("dialog")).to_be_visible()
        found += [(path, *fault) for fault in faults(page, "#dialog")]
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_be_hidden()
    assert found == []


def test_a_players_pages_and_the_tv_have_none(heist, campaign, server, visit):
    seat = add_seat(campaign, "Sam", [campaign.fight().active.label])
    with campaign.read() as (records, _):
        key = records.get(SEATS, seat).key
    phone = visit(f"{server}/play?key={key}", viewport={"width": 360, "height": 740})
    expect(phone.locator("#banner")).to_contain_text("Your turn")
    found = []
    for path in A_SEATS_PAGES:
        assert phone.goto(server + path).ok, path
        found += faults(phone)
    phone.set_viewport_size({"width": 1280, "height": 720})
    assert phone.goto(f"{server}/tv").ok
    assert found + faults(phone) == []


def test_the_check_finds_each_kind_of_fault(browser):
    with browser.new_page() as page:
        page.set_content(
            "<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>"
            "<title>Faulty</title><p style='width: 200vw'>Pale in the dark</p>"
        )
        *serious, sideways = faults(page)
        assert [(scheme, violation["id"]) for _, scheme, violation in serious] == [
            ("light", "html-has-lang"),
            ("dark", "color-contrast"),
        ]
        assert "scrolls sideways" in sideways
        assert "landmark-one-main" in [violation["id"] for violation in violations(page)]
