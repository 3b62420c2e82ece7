"""Short ways to drive a page in a browser test."""

from playwright.sync_api import expect


def revision(page):
    return int(page.locator("form[action$='/undo'] [name=_revision]").first.input_value())


def press(page, name):
    """Click a command's button, and wait until the page shows its result."""
    with page.expect_response(lambda r: r.request.method == "POST" and "odds" not in r.url) as sent:
        page.get_by_role("button", name=name).first.click()
    assert sent.value.ok, sent.value.text()
    expect(page.locator("[aria-busy]")).to_have_count(0)
