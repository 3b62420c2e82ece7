"""The turn, questions, whispers and results reach people on whichever page they are."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from powerpatch import command
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.rules.settings import Settings
from powerpatch.web.help.glossary import glossary
from tests.campaign.seats.tables import Table
from tests.pages import press, tab, unfold
from tests.web.test_one_screen import SMALL_PHONE

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


@pytest.fixture
def table(campaign, client):
    return Table(campaign, client).with_fight()


def give(table, kind, dice=(), **fields):
    table.campaign.perform(command(kind, **fields), dice=dice)


def whisper(table, title, seat):
    give(table, "save-note", title=title, seats=[table.ids[seat]])


def test_a_whisper_is_news_to_its_reader_alone(table):
    whisper(table, "The butler did it", "Bo")
    for path in ("/play/news", "/play"):
        assert "The butler did it" in table.bo.get(path).text
        assert "butler" not in table.ann.get(path).text
    assert "butler" not in table.tv.get("/play/news").text


def test_the_tv_shows_a_call_to_everyone_but_not_a_call_to_some(table):
    give(table, "call-for-roll", what="the trap", fixed=4, characters=["Ann"])
    assert "the trap" not in table.tv.get("/tv").text
    give(table, "call-for-roll", what="the ambush", fixed=987)
    give(table, "answer-call", ["6"], member="Ann")
    shown = table.tv.get("/tv").text
    assert "Everyone rolls Wits: the ambush" in shown
    assert "987" not in re.sub(r"<[^>]*>", "", shown)
    assert "Bo has yet to roll" in shown
    assert "Ann has yet to roll" not in shown
    assert table.tv.do("answer-call", member="Bo").status_code == 403


def test_every_chip_on_a_phone_has_a_meaning(table):
    give(table, "correct", who="Thug", wounded=True, dazes=1)
    give(table, "add-effect", targets=["Ann", "Thug"], effect={"name": "Soaked"})
    give(table, "set-standing", who="Bo", standing="surrendered")
    patterns = [term.chip for term in glossary(Settings()).values() if term.chip]
    page = table.ann.get("/play").text
    untitled = re.findall(r'<span class="chip[^"]*">([^<]+)<', page)
    assert "Soaked" in page
    assert [text for text in untitled if not any(re.fullmatch(p, text) for p in patterns)] == []


def test_news_finds_a_player_in_the_help_and_in_the_log(table, server, visit):
    bo = visit(f"{server}/play?key={table.bo.key}", **SMALL_PHONE)
    unfold(bo, "Menu")
    bo.get_by_label("Sound and vibration").check()
    with bo.expect_response("**/play/news"):
        bo.get_by_role("link", name="Help").tap()
    bo.evaluate(COUNT_BUZZES + "; scrollTo(0, 2000)")
    whisper(table, "The butler did it", "Bo")
    tidings = bo.locator("#tidings")
    expect(tidings.get_by_text("The butler did it")).to_be_in_viewport()
    tidings.get_by_role("button", name="Dismiss").tap()
    give(table, "next")
    expect(tidings).to_have_text("Your turn, Bo!")
    assert bo.evaluate("buzzes") == 2

    tidings.get_by_role("link").tap()
    tab(bo, "Log")
    expect(bo.locator("#acting")).to_be_hidden()
    give(table, "attack", ["6", "2 2", "3 3", "4"], actor="Thug", free=True, targets=["Bo"])
    expect(bo.get_by_role("button", name="Keep the roll")).to_be_in_viewport(ratio=1)
    while bo.get_by_role("button", name="Keep the roll").count():
        press(bo, "Keep the roll")
    expect(bo.locator(".latest .told", has_text="Thug")).to_be_in_viewport(ratio=1)


def test_a_players_note_finds_the_gm(table, page):
    page.goto("/cast")
    note = {"title": "I pocket the gem", "readers": "gm"}
    table.bo.post("/play/notes/save", data=note).raise_for_status()
    page.get_by_role("link", name="A note from Bo: I pocket the gem").click()
    expect(page.locator("article")).to_contain_text("I pocket the gem")
    page.goto("/fight")
    expect(page.locator("#scene-notes")).to_contain_text("I pocket the gem")
    expect(page.locator("#tidings")).to_be_empty()


def test_a_request_that_is_turned_down_keeps_what_was_chosen(table, page, server, visit):
    with table.campaign.write() as records:
        records.put(SEATS, replace(table.seat("Ann"), asks_first=True), table.ids["Ann"])
    ann = visit(f"{server}/play?key={table.ann.key}", **SMALL_PHONE)
    page.goto("/fight")

    def turned_down():
        page.get_by_role("button", name="Say no").click()
        expect(ann.locator("#acting")).to_be_visible()

    def task():
        ann.get_by_role("button", name="More actions").tap()
        ann.get_by_role("dialog").get_by_role("button", name="Try a task").tap()
        return ann.locator("dialog [name=what]")

    unfold(ann, "Situation")
    ann.get_by_label("Darkness").check()
    press(ann, "Roll")
    turned_down()
    expect(ann.get_by_label("Darkness")).to_be_checked()
    task().fill("Pick the lock")
    ann.locator("dialog button.primary").tap()
    expect(ann.locator("#proposal")).to_be_visible()
    turned_down()
    expect(task()).to_have_value("Pick the lock")
