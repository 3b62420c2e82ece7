"""A question on a phone and on the TV, in Chromium."""

from playwright.sync_api import expect

from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.web.session import Session
from tests.campaign.seats.tables import Table
from tests.campaign.seats.test_phones_in_browser import PHONE
from tests.pages import tab
from tests.serving import GM_KEY, serving


def test_a_question_comes_into_view_on_a_phone_that_shows_the_sheet_with_its_stakes(
    campaign, visit
):
    table = Table(campaign).with_fight()
    with serving(Session(campaign, GM_KEY)) as address:
        ann = visit(f"{address}/play?key={table.ann.key}", **PHONE)
        tv = visit(f"{address}/tv?key={table.tv.key}")
        tab(ann, "Sheet")
        shot = MakeAttack(actor="Thug", free=True, targets=("Ann",))
        campaign.perform(shot, dice=["6", "1 1 2", "6 6", "2"])
        expect(ann.get_by_role("button", name="Keep the roll")).to_be_in_viewport(ratio=1)
        for screen in (ann, tv):
            for told in ("Thug attacks Ann with Pistol.", "Keep the roll: Ann is killed."):
                expect(screen.get_by_text(told)).to_be_in_viewport()
        ann.set_viewport_size({"width": 320, "height": 480})
        for answer in ("Spend it and reroll", "Keep the roll"):
            expect(ann.get_by_role("button", name=answer)).to_be_in_viewport(ratio=0.98)
