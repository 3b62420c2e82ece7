"""The GM and two phones, in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from powerpatch.addons.virtual.commands import OpenBallot
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.seats.seating import revoke_key
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.corrections import SetHabits
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.web.access.addresses import NetworkReach
from powerpatch.web.session import Session
from tests.accessibility import faults
from tests.campaign.seats.proxy import proxying
from tests.campaign.seats.tables import Table
from tests.pages import aim, unfold
from tests.serving import GM_KEY, serving

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def test_an_e_point_is_answered_on_a_phone_across_a_restart(campaign, visit):
    table = Table(campaign).with_fight()
    with serving(Session(campaign, GM_KEY)) as address:
        gm = visit(f"{address}/?key={GM_KEY}")
        ann, bo = (visit(f"{address}/play?key={p.key}", **PHONE) for p in (table.ann, table.bo))
        expect(ann.locator("#banner")).to_contain_text("Your turn, Ann!")
        ann.get_by_role("button", name="Roll", exact=True).tap()
        for screen in (gm, bo):
            expect(screen.locator(".latest .told")).to_contain_text("Thug")

        gm.get_by_role("button", name="Thug", exact=True).click()
        gm.get_by_role("button", name="Attack out of turn").click()
        dialog = gm.get_by_role("dialog")
        aim(dialog, "Bo")
        unfold(dialog, "Situation")
        dialog.get_by_label("Real dice").fill("6, 2 2, 3 3, 4")
        dialog.get_by_role("button", name="Roll", exact=True).click()
        expect(bo.get_by_role("button", name="Spend it and reroll")).to_be_visible()
        expect(ann.get_by_role("heading", name="Waiting for Bo")).to_be_visible()
    campaign.close()
    expect(ann.locator("#offline")).to_be_visible()

    port = urlsplit(address).port
    with Campaign(campaign.path) as reopened, serving(Session(reopened, GM_KEY), port):
        expect(bo.locator("#offline")).to_be_hidden()
        bo.get_by_role("button", name="Spend it and reroll").tap()
        for screen in (gm, ann, bo):
            expect(screen.locator(".latest")).to_contain_text("Bo, resist (E-point reroll)")
        assert reopened.fight()["Bo"].status.e_points == 0
        ann.reload()
        expect(ann.locator(".latest .told")).to_contain_text("Thug hits Bo with Pistol")


def test_dice_typed_on_one_phone_outlast_an_answer_from_another(campaign, visit, server):
    table = Table(campaign).with_fight()
    for who in ("Ann", "Bo"):
        campaign.perform(SetHabits(who=who, real_dice=True))
    campaign.perform(MakeAttack(targets=("Bo",)))
    ann = visit(f"{server}/play?key={table.ann.key}", **PHONE)
    ann.get_by_label("Ann: roll 2D6 for attack").fill("1 2")
    revision = ann.locator(".prompt [name=_revision]")
    seen = revision.input_value()
    campaign.answer({1: "6 6"})
    expect(revision).not_to_have_value(seen)
    ann.get_by_role("button", name="Use these dice").tap()
    expect(ann.locator(".latest")).to_contain_text("3 against 12")


def test_a_phone_behind_a_proxy_follows_the_game_until_its_key_is_revoked(campaign, visit):
    table = Table(campaign).with_fight()
    with proxying(keeps_host=False) as proxy:
        public = f"http://127.0.0.1:{proxy.server_port}"
        with serving(Session(campaign, GM_KEY, NetworkReach(public_url=public))) as address:
            proxy.upstream = urlsplit(address).port
            bo = visit(f"{public}/play?key={table.bo.key}", **PHONE)
            campaign.perform(EndTurn())
            bo.get_by_role("button", name="End turn").tap()
            expect(bo.locator("#banner")).to_contain_text("Thug acts")
            revoke_key(campaign, table.ids["Bo"])
            expect(bo.get_by_text("ask the GM for a new one")).to_be_visible()
            assert "Thug" not in bo.content()


@pytest.mark.parametrize("path", ["/play", "/play/builder", "/tv"])
def test_a_players_page_is_accessible_and_fits_a_phone(campaign, visit, server, path):
    table = Table(campaign).with_fight()
    campaign.perform(OpenBallot())
    campaign.perform(MakeAttack(free=True, targets=("Thug",)), dice=["1 1", "6"])
    phone = visit(f"{server}/play?key={table.ann.key}", **PHONE)
    phone.goto(server + path)
    assert faults(phone) == []
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
