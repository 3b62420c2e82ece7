"""Seven kinds of hero, made of ready powers and each played from a 360 px phone.

The GM only ends the others' turns and attacks for them: nothing is corrected by hand.
"""

import pytest
from playwright.sync_api import expect

from powerpatch.campaign.play.fights import StartFight
from powerpatch.rules.characters.catalogue.powers import POWERS
from powerpatch.rules.characters.catalogue.summons import at_level
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.traits import Vulnerability, VulnerabilityKind
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.encounter import Encounter, Entry
from tests.campaign.seats.tables import BO, Table
from tests.campaign.seats.test_phones_in_browser import PHONE
from tests.fights import PISTOL, foe
from tests.pages import aim, press, tab, target

THUGS = foe("Thug", weapons=[PISTOL], health=3, protection=6, entry={"count": 2})
ONE_ACTION_EACH = {"critical_initiative": "off"}


class Game:
    def __init__(self, campaign, phone):
        self.campaign, self.phone = campaign, phone
        self.form, self.odds = phone.locator("form.attack"), phone.locator("form.attack .odds")
        self.card = phone.locator(".latest").first

    def __getitem__(self, label):
        return self.campaign.fight()[label]

    def until_the_turn_of(self, label):
        while self.campaign.fight().active.label != label:
            self.campaign.perform(EndTurn(), seed=1, asks_people=False)
        with self.campaign.read() as reading:  # or the page may still be of its last turn
            latest = str(reading.log.revision("fight"))
        expect(self.form.locator("[name=_revision]")).to_have_value(latest)
        expect(self.phone.locator("#banner")).to_contain_text(f"Your turn, {label}!")

    def opens_on(self, choice):
        expect(self.form.get_by_role("radio", name=choice)).to_be_checked()

    def pick(self, name):
        self.form.get_by_role("radio", name=name).tap()

    def go(self, verb):
        expect(self.form.locator("button.big > span:visible")).to_have_text(verb)
        assert self.phone.evaluate("document.documentElement.scrollWidth") <= 360
        press(self.phone, verb)

    def dismiss(self, button):
        if not self.phone.locator("#acting").is_visible():
            tab(self.phone, "Sheet")
        self.phone.get_by_role("button", name="Dismiss or drop").first.tap()
        press(self.phone, button)

    def end(self, effect):
        self.dismiss(f"End {effect}")

    def shot_at(self, dice):
        shot = MakeAttack(actor="Thug 1", free=True, targets=("Ann",))
        self.campaign.perform(shot, dice=dice.split(","), asks_people=False)


@pytest.fixture
def playing(campaign, server, visit):
    def start(powers, **more):
        hero = Character(
            "Ann", powers=tuple(at_level(POWERS[p], pl) for p, pl in powers.items()), **more
        )
        encounter = Encounter("Showdown", (Entry(hero, "Heroes"), BO, THUGS), ONE_ACTION_EACH)
        campaign.perform(StartFight(encounter=encounter), seed=1, asks_people=False)
        key = Table(campaign).seated().ann.key
        return Game(campaign, visit(f"{server}/play?key={key}", **PHONE))

    return start


def test_a_speedster_dodges_by_her_speed_and_acts_twice(playing):
    game = playing({"Super-speed": 5, "Hundred blows": 3})
    game.shot_at("6, 4 4 4 4 4")
    expect(game.card).to_contain_text("Super-speed 5")
    game.opens_on("Hundred blows")
    game.go("Roll")
    game.until_the_turn_of("Ann")
    expect(game.phone.locator("#banner")).to_contain_text("2 actions")
    game.go("Roll")
    aim(game.form, "Thug 2")
    game.go("Roll")
    expect(game.card).to_contain_text("Thug 2 with Hundred blows")


def test_a_telepath_takes_a_thug_in_one_tap_runs_him_and_lets_him_go(playing):
    game = playing({"Mind control": 5})
    game.opens_on("Mind control")
    expect(game.odds).to_contain_text("Mind control 5")
    game.go("Roll")
    assert game["Thug 1"].side == "Heroes"
    game.until_the_turn_of("Thug 1")
    game.opens_on("Pistol")
    expect(target(game.form, "Thug 2")).to_be_checked()
    game.go("Roll")
    expect(game.card).to_contain_text("Thug 2 with Pistol")
    game.until_the_turn_of("Ann")
    expect(target(game.form, "Thug 2")).to_be_checked()
    game.pick("Unarmed")
    aim(game.form, "Thug 1")
    expect(game.odds).to_contain_text("this frees Thug 1 from control")
    game.end("Controlled")
    assert game["Thug 1"].side == "Villains"


def test_a_duplicator_runs_each_copy_and_dismisses_one(playing):
    game = playing({"Duplication": 3, "Mighty muscles": 3})
    game.opens_on("Duplication")
    game.go("Summon")
    first, second = (c.label for c in game.campaign.fight().combatants if c.summoner)
    for copy in (first, second):
        game.until_the_turn_of(copy)
        game.opens_on("Unarmed")
        expect(game.odds).to_contain_text("Strength 3")
        game.go("Roll")
        expect(game.card).to_contain_text(copy)
    game.dismiss(first)
    assert [c.label for c in game.campaign.fight().combatants if c.summoner] == [second]


def test_a_summoner_runs_her_hound_and_cannot_call_it_twice(playing):
    game = playing({"Summon a hound": 4})
    game.go("Summon")
    game.until_the_turn_of("Spirit hound")
    game.opens_on("Bite")
    game.go("Roll")
    expect(game.card).to_contain_text("Thug 1 with Bite")
    game.until_the_turn_of("Ann")
    expect(game.form.get_by_role("radio", name="Summon a hound")).to_have_count(0)
    game.end("Summon a hound")
    expect(game.phone.locator("#roster")).not_to_contain_text("Spirit hound")


def test_a_battlesuit_shields_a_friend_and_drops_that_to_fire_on_an_area(playing):
    suit = Vulnerability(VulnerabilityKind.GIZMO, "Armor", suit=True)
    powers = {"Pulse cannon": 4, "Micro-missiles": 3, "Force field": 4, "Alloy plating": 4}
    game = playing(powers, vulnerabilities=(suit,))
    game.opens_on("Pulse cannon")
    game.pick("Force field")
    game.form.get_by_role("checkbox", name="Bo").tap()
    game.go("Use it")
    expect(game.phone.locator("#roster li", has_text="Bo")).to_contain_text("Shielded")
    game.until_the_turn_of("Ann")
    game.pick("Micro-missiles")
    game.form.get_by_role("checkbox", name="Thug 2").tap()
    expect(game.odds).to_contain_text("Ann stops keeping up “Shielded”")
    game.go("Roll")
    expect(game.card).to_contain_text("Thug 2")
    assert not game["Bo"].status.effects


def test_a_regenerator_is_whole_again_while_she_fights_on(playing):
    game = playing({"Regeneration": 6, "Rending claws": 3, "Tireless body": 3})
    game.shot_at("6, 5, 3 3, 5")
    assert game["Ann"].track.wounded
    for _ in range(2):
        game.until_the_turn_of("Ann")
        game.opens_on("Rending claws")
        game.go("Roll")
    game.until_the_turn_of("Ann")
    assert not game["Ann"].track.needs_healing


def test_a_shapeshifter_changes_fights_in_her_new_shape_and_changes_back(playing):
    game = playing({"Alternate form": 4})
    game.opens_on("Alternate form")
    game.go("Use it")
    game.until_the_turn_of("Ann")
    game.opens_on("Unarmed")
    expect(game.odds).to_contain_text("Transformed 4")
    game.go("Roll")
    game.end("Transformed")
    assert not game["Ann"].status.effects
