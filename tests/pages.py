"""Short ways to drive a page in a browser test."""

import re

from playwright.sync_api import expect


def revision(page):
    return int(page.locator("form[action$='/undo'] [name=_revision]").first.input_value())


def press(page, name):
    """Click a command's button, and wait until the page shows its result."""
    with page.expect_response(lambda r: r.request.method == "POST" and "odds" not in r.url) as sent:
        page.get_by_role("button", name=name).first.click()
    assert sent.value.ok, sent.value.text()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def unfold(within, title):
    """Open a menu or a folded line, unless it is open."""
    summary = within.locator("summary", has_text=re.compile(rf"^\s*{title}")).last
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


def target(within, name):
    """Someone's box in the attack form's list, which may be folded."""
    return within.locator(f'label:has(b:text-is("{name}")) > [data-target]:enabled')


def aim(within, name):
    unfold(within, "Target")
    if not target(within, name).is_visible():
        unfold(within, "Friends and others")
    target(within, name).check()


def tab(phone, title):
    phone.locator("#tabs").get_by_text(title).click()
