from dataclasses import replace

from playwright.sync_api import expect

from powerpatch.campaign.play.fights import StartFight
from powerpatch.campaign.play.garage import PARKED, SaveVehicle
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.corrections import Correct, SetHabits
from powerpatch.rules.combat.state.harm import Condition, Outcome
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.vehicles.commands.chasing import StartChase
from powerpatch.rules.vehicles.commands.upkeep import CorrectVehicle
from powerpatch.rules.vehicles.entries import vehicle_entry, with_crew
from powerpatch.rules.vehicles.showroom import ready_vehicle
from powerpatch.rules.vehicles.vehicle import Armament, Location, Vehicle
from powerpatch.web.fight.attack_form import AttackForm
from powerpatch.web.fight.dialogs import actions_for, all_actions
from tests.fights import foe, someone
from tests.pages import aim, unfold
from tests.rules.vehicles.motor_pool import machine, shot


def start(campaign, *entries, dice=(), **settings):
    encounter = Encounter("Test", entries, settings)
    campaign.perform(StartFight(encounter=encounter), dice=dice, seed=1)


def choose(page, who, action):
    page.locator("#roster").get_by_role("button", name=who, exact=True).click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name=action, exact=True).click()
    expect(dialog.get_by_role("heading", name=f"{who}: {action}")).to_be_visible()
    return dialog


def answer(page, *rolls):
    """Type real dice into the paused roll, and go on."""
    for question, dice in rolls:
        page.get_by_label(question).fill(dice)
    page.keyboard.press("Enter")


def test_every_dialog_opens_for_vehicles_and_their_crews(client, campaign):
    ships = (
        with_crew(vehicle_entry(ready_vehicle(name), "Navy"), 2)
        for name in ("Destroyer", "Flying saucer")
    )
    start(campaign, someone("Ann"), *ships, ammunition="true")
    for command in (
        shot("Destroyer gunner", "Flying saucer", using="Air-defense missile"),
        CorrectVehicle(vehicle="Destroyer", parts={Location.FUEL: Outcome.DAMAGED}),
        Correct(who="Flying saucer hand", condition=Condition.OUT),
        StartChase(pursuer="Ann", quarry="Destroyer"),
    ):
        campaign.perform(command, dice=["2", "18"] if command.kind == "attack" else [], seed=1)
    fight, opened = campaign.fight(), set()
    for one in fight.combatants:
        for action in actions_for(fight, one):
            assert client.get(f"/fight/combatants/{one.id}/{action.name}").status_code == 200
            opened.add(action.name)
    assert opened >= {a.name for a in all_actions().values() if a.group == "Vehicles"}


def test_ramming_and_crashing_show_their_odds_before_the_roll(client, campaign):
    start(
        campaign, machine("Truck", foe("Tim"), size=4), machine("Car", someone("Ann"), side="Law")
    )
    ram = client.post("/vehicles/odds/ram", data={"actor": "Tim", "free": "true", "target": "Ann"})
    assert "impact 3, the larger party −1 → PL 2" in ram.text
    assert "Car, if it connects" in ram.text
    assert "54.6%" in client.post("/vehicles/odds/collide", data={"who": "Car"}).text


def test_a_maneuvers_odds_count_an_extra_pl_that_is_already_declared(client, campaign):
    start(
        campaign,
        machine("Truck", foe("Tim")),
        machine("Car", someone("Ann", role="pc"), side="Law"),
    )
    campaign.perform(SetHabits(who="Ann", boosts=(Purpose.TASK,)))
    steer = client.post("/vehicles/odds/steer", data={"actor": "Ann", "free": "true"})
    assert "E-point +1 → PL 2" in steer.text


def test_the_editor_keeps_what_it_was_given_and_adds_and_removes_weapons(page, campaign):
    page.goto("/vehicles")
    page.locator("#ready li.panel", has_text="Destroyer").get_by_text("Make your own").click()
    page.get_by_role("button", name="Save to the garage").click()
    page.locator("#garage").get_by_role("link", name="Edit").wait_for()
    with campaign.read() as (records, _):
        assert [p.vehicle for p in records.all(PARKED).values()] == [ready_vehicle("Destroyer")]
    page.locator("#garage").get_by_role("link", name="Edit").click()
    page.get_by_label("Remove this weapon").first.check()
    page.get_by_text("Add a weapon").click()
    page.locator("[name='vehicle.weapons.2.name']").fill("<b>Harpoon</b>")
    page.get_by_role("button", name="Save to the garage").click()
    weapons = page.locator("#garage ul li")
    expect(weapons).to_have_text(
        ["Air-defense missile (damage 5, radar-guided)", "<b>Harpoon</b> (damage 1)"]
    )


def test_a_car_chase_runs_in_the_browser_to_a_catch_and_a_crash(page, campaign):
    cruiser = machine("Cruiser", someone("Cop", agility=2), side="Law", speed=4)
    start(campaign, cruiser, machine("Getaway", foe("Robber")))
    campaign.perform(SetHabits(who="Cop", real_dice=True))
    campaign.perform(SetHabits(who="Robber", real_dice=True))
    page.goto("/fight")
    choose(page, "Cruiser", "Give chase").get_by_role("button", name="Give chase").click()
    expect(page.locator("#log")).to_contain_text("Cruiser goes after Getaway.")

    dialog = choose(page, "Cruiser", "Roll the chase")
    expect(dialog.locator(".odds")).to_contain_text("Agility 2, faster +1 → PL 3")
    dialog.get_by_role("button", name="Roll, and end the turn").click()
    answer(page, ("Cop: roll 3D6 for task", "1 2 2"), ("Robber: roll 1D6 for task", "4"))
    answer(page, ("Cop: roll 2D6 for initiative", "5"), ("Robber: roll 1D6 for initiative", "4"))
    expect(page.locator("#log")).to_contain_text("Cruiser gains on Getaway: 2 steps behind.")

    choose(page, "Cruiser", "Roll the chase").get_by_role("button", name="Roll", exact=True).click()
    answer(page, ("Cop: roll 3D6 for task", "6 6 6"), ("Robber: roll 1D6 for task", "1"))
    expect(page.locator("#log")).to_contain_text(
        "Cruiser catches Getaway. Getaway is out of control"
    )

    dialog = choose(page, "Getaway", "Crash")
    dialog.get_by_label("Speed PL").select_option("0")
    expect(dialog.locator(".odds")).to_contain_text("impact 0")
    dialog.get_by_role("button", name="Crash").click()
    expect(page.locator("#log")).to_contain_text("The impact leaves Getaway unharmed.")


def test_a_hero_fights_a_crewed_tank_in_the_browser_and_heals_over_days(page, campaign):
    start(campaign, someone("Granite", role="pc", strength=6, protection=5), dice=["6"])
    campaign.perform(SetHabits(who="Granite", real_dice=True))
    page.goto("/vehicles")
    page.locator("#ready li.panel", has_text="Battle tank").get_by_text(
        "Bring into the fight"
    ).click()
    page.get_by_role("dialog").get_by_label("Stationary").check()
    page.get_by_role("button", name="Bring in", exact=True).click()
    expect(page.locator("#roster")).to_contain_text("Battle tank commander")

    dialog = choose(page, "Battle tank gunner", "Fire the vehicle’s weapons")
    expect(dialog.locator(".odds")).to_contain_text("Main gun 5 against Protection 5")
    dialog.get_by_role("button", name="Fire").click()
    answer(page, ("Granite: roll 1D6 for dodge", "6"))
    expect(page.locator("#log")).to_contain_text("attacks Granite with Main gun, and misses")

    attack = page.locator("#acting")
    aim(attack, "Battle tank")
    expect(attack.locator(".odds")).to_contain_text("Strength 6 against stationary 0")
    unfold(attack, "Situation")
    attack.get_by_label("Real dice, just this once").fill("20, 3, 30, 12, 6, 6")
    attack.get_by_role("button", name="Roll").click()
    expect(page.locator("#log")).to_contain_text("Battle tank is disabled")
    expect(page.locator("#roster")).to_contain_text("Disabled")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#roster")).to_contain_text("Intact")

    shell = MakeAttack(actor="Battle tank gunner", free=True, targets=("Granite",))
    campaign.perform(shell, dice=["4", "3", "12", "10"], asks_people=False)
    expect(page.locator("#roster")).to_contain_text("Wounded")
    campaign.perform(SetHabits(who="Granite", real_dice=False))
    page.reload()
    unfold(page, "Scene")
    page.get_by_role("button", name="End the fight").click()
    page.get_by_role("link", name="Heal and pass time").click()
    page.get_by_label("Or by").fill("12")
    page.get_by_role("button", name="Move the clock").click()
    expect(page.locator(".card.latest")).to_contain_text("Granite is fully healed.")


def test_the_attack_panel_offers_a_gunner_the_guns_and_nobody_a_sealed_crew(client, campaign):
    start(campaign, someone("Ann"), with_crew(vehicle_entry(ready_vehicle("Battle tank"), "Army")))
    fight = campaign.fight()
    assert AttackForm(fight, fight["Battle tank gunner"]).usual.name == "Main gun"
    assert [foe.label for foe in AttackForm(fight, fight["Ann"]).foes] == ["Battle tank"]
    assert "Gunner, Battle tank" in client.get("/fight").text


def test_the_editor_keeps_what_only_a_file_can_say(page, campaign):
    gun = Armament("Flamer", range=2, tags=("fire", "oil"))
    vehicle = Vehicle("Dragon", weapons=(gun,), description="Old and slow.\nIt leaks.")
    campaign.perform(SaveVehicle(vehicle=vehicle))
    page.goto("/vehicles")
    page.locator("#garage").get_by_role("link", name="Edit").click()
    page.get_by_label("Usual crew").fill("4")
    page.get_by_role("button", name="Save to the garage").click()
    page.locator("#garage").wait_for()
    with campaign.read() as (records, _):
        assert [p.vehicle for p in records.all(PARKED).values()] == [
            replace(vehicle, crew=4, description="Old and slow. It leaks.")
        ]
