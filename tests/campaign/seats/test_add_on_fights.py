"""What phones and the TV see of a fight in the M&M tracker or on the piles."""

import pytest
from playwright.sync_api import expect

from powerpatch.addons.piles.commands import AddGroup, HitGroup, NextInOrder, PlaceInOrder
from powerpatch.addons.tracker.arrivals import AddFighters
from powerpatch.addons.tracker.roster import EditFighter, EndBattle, SetCondition
from powerpatch.addons.tracker.turns import BeginBattle, Pass
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.seats.seating import add_seat
from powerpatch.rules.combat.commands.pacing import EndTurn
from tests.accessibility import violations


def begin(campaign):
    for command in (
        AddFighters(name="Comet", count=20),
        AddFighters(name="Lurker", side="Cabal", count=15, hidden=True),
        AddFighters(name="Mayor Quill", side="Cabal", count=10, defense=87, powers="Hex 9"),
        AddFighters(name="Reserve", side="Cabal", battle="Ambush"),
        EditFighter(fighter="Mayor Quill", alias="The Mask", bruises=3),
        SetCondition(fighter="Mayor Quill", condition="entangled"),
        SetCondition(fighter="Comet", condition="controlled"),
        BeginBattle(),
    ):
        campaign.perform(command)


def order_seen(phone):
    lineup = phone.get("/api/me").json()["lineup"]
    return lineup and [
        (place["name"], place["acting"], place["looks"]) for place in lineup["order"]
    ]


def test_a_seat_sees_the_order_and_what_is_plain_to_see(table):
    begin(table.campaign)
    assert order_seen(table.ann) == [
        ("Comet", True, []),
        ("The Mask", False, ["bruised", "entangled"]),
    ]


@pytest.mark.parametrize("path", ["/play", "/tv", "/api/me"])
def test_no_secret_of_the_tracker_reaches_a_seat_even_on_a_hidden_turn(table, path):
    begin(table.campaign)
    table.campaign.perform(Pass())
    text = table.bo.get(path).text
    assert "The Mask" in text
    secrets = ("Lurker", "Quill", "Cabal", "Hex", "Reserve", "Ambush", "ontrolled", "3 bruises")
    assert [secret for secret in secrets if secret in text] == []


def test_the_screens_follow_the_running_fight_that_was_played_last(table):
    table.campaign.perform(AddFighters(name="Early"))
    assert order_seen(table.tv) is None
    begin(table.campaign)
    table.campaign.perform(EndTurn(), asks_people=False)
    assert order_seen(table.tv) is None
    table.campaign.perform(Pass())
    assert order_seen(table.tv)
    table.campaign.perform(EndBattle())
    assert order_seen(table.tv) is None


def test_a_seat_sees_how_many_stand_but_no_pile_and_nobody_prepared(table):
    for command in (
        AddGroup(name="Gnolls", hit_points=13, count=6, notes="AC 15"),
        AddGroup(name="Troll", hit_points=63, waiting=True),
        PlaceInOrder(name="Kim", count=30),
        NextInOrder(),
        HitGroup(group="Gnolls", hit="7"),
    ):
        table.campaign.perform(command)
    assert order_seen(table.tv) == [("Kim", True, []), ("Gnolls", False, ["6 standing"])]


def test_a_phone_with_no_hero_and_the_tv_follow_the_tracker(campaign, server, page, visit):
    seat = add_seat(campaign, "Kim")
    with campaign.read() as (records, _):
        key = records.get(SEATS, seat).key
    phone = visit(f"{server}/play?key={key}", viewport={"width": 360, "height": 740})
    page.goto("/tv")
    begin(campaign)
    for banner in ("Comet acts", "Over to the GM", "The Mask acts"):
        for screen in (page, phone):
            expect(screen.locator("#banner")).to_contain_text(banner)
        campaign.perform(Pass())
    expect(phone.locator("#roster")).to_contain_text("Entangled")
    expect(phone.get_by_text("You have no character yet")).to_be_hidden()
    assert violations(phone) == []
