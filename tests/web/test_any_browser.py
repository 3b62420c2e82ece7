"""Pages work in Safari 15 and Chrome 100, whatever the server's system makes of their files."""

import mimetypes
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.campaign.seats.tables import Table

WEB = files("powerpatch.web")
# What either of them lacks, and neither `fallbacks.js` nor `z-fallbacks.css` makes up for.
TOO_NEW = {
    "styles": r"light-dark\(|color-mix\(|\b(ok)?l(ab|ch)\(|\(from |@(container|layer|scope)"
    r"|@property|@starting-style|\d(dv|sv|lv|cq)[whib]\b|\dr?lh\b|[{;]\s*(translate|rotate|scale):|&"
    r"|@media[^{]*[<>]|overflow(-[xy])?: clip|:(modal|popover-open|user-invalid)|nth-[^)]* of "
    r"|^(?!.*@supports).*subgrid",
    "static": r"FormData\([^()]*,|requestSubmit|\.(at|findLast\w*|to(Sorted|Reversed|Spliced))\("
    r"|structuredClone|Object\.(hasOwn|groupBy)|randomUUID|withResolvers|AbortSignal\.\w+\("
    r"|\.(union|intersection|difference|checkVisibility|showPopover|showPicker)\(|\.role\b"
    r"|URL\.(canParse|parse)|:has\(|:focus-visible|\(\?<[=!]|static \{|BroadcastChannel"
    r"|requestIdleCallback|^(const .*= )?await ",
    "templates": r"\bpopover(target)?\b|<search\b|importmap|\bcommandfor\b",
}
AS_SAFARI_15 = """
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
delete SubmitEvent.prototype.submitter;
delete HTMLFormElement.prototype.requestSubmit;
delete AbortSignal.timeout;
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


def sources(folder):
    for item in folder.iterdir():
        yield from sources(item) if item.is_dir() else [(item.name, item.read_text("utf-8"))]


@pytest.mark.parametrize("folder", TOO_NEW)
def test_nothing_is_too_new_for_the_oldest_browsers(folder):
    found = [
        (name, match[0])
        for name, text in sources(WEB / folder)
        for match in re.finditer(TOO_NEW[folder], text, re.MULTILINE)
    ]
    assert found == []


def test_a_selector_that_may_not_be_understood_takes_no_other_down_with_it(client):
    css = re.sub(r"/\*.*?\*/", "", client.get("/static/style.css").text, flags=re.DOTALL)
    for selectors in re.findall(r"([^{}]+)\{", css):
        listed = re.split(r",(?![^()]*\))", selectors)
        assert len({bool(re.search(":has|:focus-visible", one)) for one in listed}) == 1, selectors


def test_a_browser_with_no_dialog_and_no_submitter_can_answer_a_prompt(campaign, client, page):
    table = Table(campaign, client).with_fight()
    page.add_init_script(AS_SAFARI_15)
    page.goto("/fight")
    page.get_by_role("button", name="Thug", exact=True).click()
    expect(page.locator("dialog.stand-in")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_be_hidden()
    table.shoot("Ann")
    page.locator(".prompt button[value=yes]").click()
    expect(page.locator(".latest")).to_contain_text("E-point reroll")


def test_every_static_file_has_its_type_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    types = {".js": "text/javascript", ".svg": "image/svg+xml"}
    for suffix in types:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    for name, _ in sources(WEB / "static"):
        served = client.get(f"/static/{name}").headers["content-type"]
        assert served.partition(";")[0] == types[name[name.rindex(".") :]]


def test_only_the_files_that_this_version_links_to_are_kept_for_good(client):
    linked = re.findall(r'"(/static/[^"]+)"', client.get("/cast").text)
    assert len(linked) >= 3
    assert all("immutable" in client.get(path).headers["cache-control"] for path in linked)
    assert client.get("/static/another-version/page.js").headers["cache-control"] == "no-cache"


def test_no_page_links_to_a_second_copy_of_a_script():
    templates = (WEB / "templates").rglob("*.html")
    assert [path.name for path in templates if '"/static/' in path.read_text("utf-8")] == []
