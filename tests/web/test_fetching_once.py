"""A page hears of its own command twice, and of what it already shows once more."""

import pytest
from playwright.sync_api import expect

from powerpatch.campaign.archive.demo import fill_with_demo
from powerpatch.web import session
from tests.pages import press


@pytest.fixture(autouse=True)
def only_requests_announce(monkeypatch):
    monkeypatch.setattr(session, "_POLL_SECONDS", 600)


def test_a_page_is_fetched_once_as_it_opens_and_once_for_each_command(campaign, page):
    fill_with_demo(campaign)
    page.request.post("/api/fight/next", data={})  # so that the table has told of all that
    fetched = []
    page.on("request", lambda asked: asked.url.endswith("/fight") and fetched.append(asked))
    with page.expect_websocket() as opened:
        page.goto("/fight")
    opened.value.wait_for_event("framereceived")
    press(page, "Undo")
    expect(page.get_by_role("heading", name="Petrel acts")).to_be_visible()
    assert len(fetched) == 2


def test_only_a_change_gives_its_reply_a_stamp_and_only_a_key_is_told_one(client):
    def stamp_of(response):
        return response.headers["server-timing"].removeprefix("stamp;desc=")

    changed = stamp_of(client.post("/do/configure", data={"name": "Harbour"}))
    assert changed == stamp_of(client.get("/cast")) == client.get("/live").json()["stamp"]
    assert stamp_of(client.post("/do/configure", data={"name": "x" * 999})) == ""
    for path in ("/cast", "/healthz"):
        assert "server-timing" not in client.get(path, headers={"Authorization": ""}).headers
