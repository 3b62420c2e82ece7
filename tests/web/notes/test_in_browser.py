from base64 import b64encode

import pytest
from playwright.sync_api import expect

from powerpatch import command
from powerpatch.files.folders import write_folder
from tests.accessibility import violations
from tests.campaign.notes.test_folders import VAULT
from tests.campaign.seats.tables import Table
from tests.pages import press
from tests.paths import CASES
from tests.pictures import plain

PHONE = {"viewport": {"width": 360, "height": 700}}
HAND_OVER = """(target, [kind, data]) => {
  const held = new DataTransfer();
  held.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "image.png"));
  const how = { bubbles: true, cancelable: true, clipboardData: held, dataTransfer: held };
  target.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, how));
}"""


@pytest.fixture
def table(campaign):
    return Table(campaign).with_fight()


def hand_over(target, kind, data):
    target.evaluate(HAND_OVER, [kind, b64encode(data).decode()])


def expect_loaded(image, width):
    expect(image).to_have_js_property("naturalWidth", width)


def expect_accessible(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_pasted_handout_is_whispered_and_then_shown_to_all(table, page, server, visit):
    ann = visit(f"{server}/play?key={table.ann.key}", **PHONE)
    tv = visit(f"{server}/tv?key={table.tv.key}")
    page.goto("/notes/write")
    page.get_by_label("Title").fill("<b>Map</b>")
    page.get_by_label("Text").fill("\n**X** marks it")
    page.get_by_label("Choose a picture").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": b"<svg/>"}
    )
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".toast")).to_contain_text("SVG")
    hand_over(page.get_by_label("Text"), "paste", plain())
    expect_loaded(page.locator(".frame img"), 60)
    page.get_by_label("Everyone").check()
    page.get_by_role("checkbox", name="Ann").check()
    expect_accessible(page)
    page.get_by_role("button", name="Save and show now").click()
    expect(ann.locator(".shown h2")).to_have_text("<b>Map</b>")
    expect_loaded(ann.locator(".shown img"), 60)
    expect_accessible(ann)
    expect(tv.locator(".shown")).to_have_count(0)
    ann.locator(".shown summary").click()

    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Text")).to_have_value("\n**X** marks it")
    page.get_by_label("Everyone").check()
    page.get_by_role("button", name="Save and show now").click()
    expect(tv.locator(".shown strong")).to_have_text("X")
    expect_loaded(tv.locator(".shown img"), 60)
    expect(ann.locator(".shown img")).to_be_visible()
    expect_accessible(page)
    press(page, "Stop showing")
    expect(tv.locator(".shown")).to_have_count(0)


def test_the_fight_screen_says_that_a_handout_still_covers_the_tv(table, campaign, page):
    campaign.perform(command("save-note", title="A letter", shared=True, show=True))
    page.goto("/fight")
    expect(page.locator("#showing")).to_contain_text("On the screens of everyone: A letter")
    page.locator("#showing").get_by_role("button", name="Stop showing").click()
    expect(page.locator("#showing")).to_have_count(0)


def test_a_portrait_is_dropped_replaced_and_undone(table, page, server, visit):
    ann = visit(f"{server}/play?key={table.ann.key}", **PHONE)
    face = ann.locator(f"#row-{table.id_of('Thug')} img")
    page.goto("/notes/pictures")
    frame = page.locator(".stack", has_text="Thug").locator(".frame")
    hand_over(frame, "drop", plain())
    expect_loaded(face, 60)
    expect(page.locator("[aria-busy]")).to_have_count(0)
    frame.locator("img").click()
    hand_over(frame, "paste", plain(size=(900, 900)))
    expect_loaded(face, 512)
    expect_accessible(page)
    press(page, "Undo")
    expect_loaded(face, 60)


def test_a_player_writes_a_note_while_play_goes_on_and_sends_it_to_the_gm(
    table, page, server, visit
):
    bo = visit(f"{server}/play?key={table.bo.key}", **PHONE)
    bo.get_by_role("link", name="Notes").click()
    bo.get_by_role("link", name="New note").click()
    bo.get_by_label("Title").fill("I pocket the gem")
    page.goto("/fight")
    press(page, "End turn")
    expect(bo.locator("#tidings")).to_contain_text("Your turn, Bo!")
    expect_accessible(bo)
    bo.get_by_label("The GM").check()
    bo.get_by_role("button", name="Save").click()
    expect(page.locator("#scene-notes")).to_contain_text("I pocket the gem")
    press(bo, "Delete")
    expect(page.locator("#scene-notes")).to_have_count(0)
    press(bo, "Undo")
    expect(bo.locator("article h2")).to_have_text("I pocket the gem")


def test_the_gm_sees_secret_passages_marked_and_a_phone_gets_none(table, page, server, visit):
    text = (CASES / "faults" / "hidden-text.md").read_text("utf-8")
    table.campaign.perform(command("save-note", title="Quay", text=text, show=True))
    page.goto("/notes")
    expect(page.locator(".secret-passage")).to_contain_text(["Baron Culvert", "sold them out"])
    expect_accessible(page)
    ann = visit(f"{server}/play?key={table.ann.key}", **PHONE)
    expect(ann.locator(".shown .prose")).to_have_text("The party met the ferrywoman at the quay.")


def test_a_vault_is_chosen_previewed_and_imported_and_a_link_is_completed(page, tmp_path):
    write_folder(tmp_path / "vault", VAULT)
    page.goto("/notes/import")
    page.get_by_label("Choose a folder").set_input_files(tmp_path / "vault")
    expect(page.get_by_label("Passed over")).to_contain_text(".obsidian: It is hidden.")
    page.get_by_role("button", name="Import 3 notes").click()
    page.get_by_role("link", name="her", exact=True).click()
    expect(page.get_by_role("link", name="In People")).to_be_visible()
    page.get_by_role("link", name="Edit").click()
    page.wait_for_url("**/write?*")  # and so for its script
    page.get_by_label("Text").fill("> [!tip]- Ask\n> - [ ] at [[cafe")
    page.get_by_role("button", name="Café").click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.locator(".callout summary").click()
    expect(page.locator(".task a")).to_have_text("Café")
    expect_accessible(page)
