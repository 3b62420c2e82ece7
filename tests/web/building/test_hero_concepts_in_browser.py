"""Ordinary ideas for a hero, built with nothing but the builder's controls."""

import pytest
from playwright.sync_api import expect

from powerpatch import command
from powerpatch.campaign.cast.members import AddCharacters
from powerpatch.dice.rating import Rating
from powerpatch.dice.rolling import RandomTable
from powerpatch.files.dumping import to_data
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.checker import check
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.state.ratings import rating_of, regeneration_of
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.powers.effects import Effect, Resisted
from powerpatch.rules.powers.stunts import Stunt
from powerpatch.rules.powers.terrain import Terrain
from tests.accessibility import violations
from tests.rules.scenery import one, planned, scene, turns_later
from tests.web.building.inventing import add_stunt, choose, controls_in, invent
from tests.web.building.test_builder import members
from tests.web.building.test_builder_in_browser import save, take


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page


def begin(page, name, *ready):
    page.goto("/builder")
    page.get_by_label("Name", exact=True).fill(name)
    for choice in ready:
        take(page, *choice.split(": "))


def into_a_fight(page, campaign):
    """Saves a legal hero, and puts it against two thugs."""
    expect(page.locator("#verdict")).to_have_text("Legal")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    save(page)
    *_, member = members(campaign).values()
    assert check(member.character).by_the_rules
    gun = {"name": "Gun", "kind": "ranged", "damage": 2}
    thugs = [one("Thug", attacks=[gun], psyche=0), one("Lout")]
    return scene([{"character": to_data(member.character)}], thugs)


def using(fight, power, *targets):
    use = command("use-power", actor=fight.combatants[0].id, power=power, targets=targets)
    return carry_out(use, fight, RandomTable(1))


def test_a_speedster_dodges_with_speed_and_acts_twice(phone, campaign):
    begin(phone, "Jiffy", "Movement: Super-speed", "Attacks: Hundred blows", "Boons: Haste")
    expect(phone.get_by_role("complementary")).to_contain_text("dodged with Super-speed 4")
    fight = turns_later(into_a_fight(phone, campaign), 1)
    assert planned(fight, "Thug", "Jiffy").dodge.source == "Super-speed"
    assert fight.slots[fight["Jiffy"].id].actions == 2


def test_a_telepath_invents_a_power_that_turns_a_thug(phone, campaign):
    begin(phone, "Hush", "Attacks: Mind spike", "Defenses: Locked mind")
    row = invent(phone, "Puppetry", "Hinder a foe")
    row.get_by_label("It is used on").select_option(label="A foe, against Psyche")
    choose(row, "Fights for you")
    row.get_by_text("Limit it").click()
    row.get_by_label("Never on what counts as").fill("robot, undead")
    expect(row.locator(".does")).to_contain_text(
        "they fight for you. Limited: never on targets tagged robot or undead."
    )
    expect(row.locator(".pl")).to_have_text("PL 4")
    assert using(into_a_fight(phone, campaign), "Puppetry", "Thug")["Thug"].side == "Heroes"


def test_a_duplicator_is_offered_copies_that_suit_the_level(phone, campaign):
    begin(phone, "Legion", "Summons: Duplication", "Attacks: Arc bolt", "Defenses: Rubber body")
    expect(phone.locator(".does").first).to_contain_text("3 copies of you")
    fight = using(into_a_fight(phone, campaign), "Duplication")
    assert [c.side for c in fight.combatants].count("Heroes") == 4


def test_a_summoner_builds_a_creature(phone, campaign):
    begin(phone, "Fowler", "Attacks: Rune bolt", "Defenses: Half-real body")
    row = invent(phone, "Whistle", "Summon")
    row.get_by_label("It brings").select_option(label="A creature")
    row.get_by_label("Number", exact=True).fill("2")
    row.get_by_label("The creature is called").fill("Goshawk")
    ratings = row.locator(".creature-ratings")
    ratings.get_by_label("Agility").select_option("5")
    expect(phone.locator("#step-powers")).to_contain_text(
        "Goshawk has Agility 5, above Whistle’s PL 3"
    )
    ratings.get_by_label("Agility").select_option("3")
    for number, gift in enumerate(("Rending claws", "Flight"), 1):
        row.get_by_label("Give it").select_option(label=gift)
        row.get_by_role("button", name="Add it to the creature").click()
        expect(row.locator(".entry")).to_have_count(number)
    assert violations(phone) == []
    hawks = [c for c in using(into_a_fight(phone, campaign), "Whistle").combatants if c.summoner]
    assert [(c.sheet.name, c.sheet["agility"], c.can_fly) for c in hawks] == [
        ("Goshawk", Rating(3), True)
    ] * 2


def test_a_power_shows_only_the_parts_that_suit_what_it_is_for(phone, campaign):
    begin(phone, "Squall")
    blink = invent(phone, "Blink", "Get around")
    blink.get_by_label("Passes walls").check()
    blink.get_by_label("Passengers").fill("2")
    expect(blink.locator(".does")).to_contain_text("2 passengers")
    assert controls_in(blink) <= 12
    invent(phone, "Gust", "Move someone")
    weather = invent(phone, "Weather", "Do many tricks")
    add_stunt(weather, "Fog", "Change a place")
    add_stunt(weather, "Hail", "Attack")
    assert violations(phone) == []
    into_a_fight(phone, campaign)
    [member] = members(campaign).values()
    stunts = (Stunt("Fog", terrain=Terrain(dark=True)), Stunt("Hail", attack=Reach.RANGED))
    assert member.character.powers == (
        Power("Blink", 4, movement=True, phases=True, carries=2),
        Power("Gust", 3, effect=Effect("Gust", resisted=Resisted.PHYSICAL, moves=True)),
        Power("Weather", 3, stunts=stunts),
    )


def test_a_battlesuit_flies_until_it_is_taken_off(phone, campaign):
    begin(phone, "Rivet", "Defenses: Alloy plating", "Attacks: Pulse cannon", "Movement: Flight")
    take(phone, "Vulnerability", "Gizmo")
    phone.get_by_label("A suit, slow to put on").check()
    suited = into_a_fight(phone, campaign)
    bare = carry_out(command("lose-gizmo", who="Rivet"), suited, RandomTable(1))
    assert [fight["Rivet"].can_fly for fight in (suited, bare)] == [True, False]
    assert [planned(f, "Thug", "Rivet").dodge.source for f in (suited, bare)] == [
        "Flight",
        "Agility",
    ]


def test_a_regenerator_has_a_bane_and_a_sidekick(phone, campaign):
    campaign.perform(AddCharacters(characters=(Character("Pip"),)))
    begin(phone, "Burr", "Boons: Regeneration", "Attacks: Rending claws", "Defenses: Thick hide")
    take(phone, "Vulnerability", "Substance")
    phone.get_by_label("Set off by").fill("silver, Fire")
    phone.locator("summary", has_text="Good Things").click()
    phone.get_by_role("checkbox", name="Sidekick").check()
    phone.get_by_label("The Sidekick is").select_option("Pip")
    burr = into_a_fight(phone, campaign)["Burr"]
    assert regeneration_of(burr) == 4
    assert burr.sheet.vulnerabilities[0].is_set_off_by(["fire"])
    expect(phone.locator("#sidekick").get_by_role("link")).to_have_text("Pip")


def test_a_shapeshifter_changes_shape_and_later_earns_a_power(phone, campaign):
    begin(phone, "Motley", "Boons: Beast shape", "Boons: Disguise", "Boons: Alternate form")
    fight = using(into_a_fight(phone, campaign), "Beast shape")
    assert rating_of(fight["Motley"], Attribute.AGILITY) == Rating(4)

    phone.get_by_text("Earn a new power").click()
    phone.get_by_label("Ready power").select_option("Intangibility")
    phone.get_by_role("button", name="Add the power").click()
    expect(phone.locator("#details")).to_contain_text("immune to physical attacks. Earned in play.")
    phone.get_by_role("link", name="Edit").click()
    expect(phone.locator("#budgets")).to_contain_text("Powers 3/3")
    expect(phone.locator("#verdict")).to_have_text("Legal")
