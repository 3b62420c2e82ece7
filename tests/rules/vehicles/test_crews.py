from dataclasses import replace

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Rating
from powerpatch.dice.scripted import ScriptedTable
from powerpatch.rules.combat.commands.corrections import Correct
from powerpatch.rules.combat.commands.pacing import Evade
from powerpatch.rules.combat.commands.roster import Remove
from powerpatch.rules.combat.state.harm import Condition, Outcome
from powerpatch.rules.combat.state.track import Post, Shelter
from powerpatch.rules.combat.turns.initiative import initiative_pool, set_order
from powerpatch.rules.combat.turns.stepper import Stepper
from powerpatch.rules.vehicles.commands.crewing import BoardVehicle, LeaveVehicle
from powerpatch.rules.vehicles.commands.driving import DriveOff, SetMotion, Steer
from powerpatch.rules.vehicles.entries import with_crew
from tests.fights import fight_of, foe, play, someone
from tests.rules.vehicles.motor_pool import GUN, at, corrected, machine, plan, shooter, told


def tank_fight(gunner="gunner", **ratings):
    crew = (at("driver", "Dan", agility=3), at("commander", "Cam", wits=2), at(gunner, "Gus"))
    return fight_of(shooter(), machine("Tank", *crew, weapons=(GUN,), **ratings))


def totals(fight, script):
    with ScriptedTable(script) as table:
        set_order(play := Stepper(fight, table))
    fight = play.fight
    return {c.label: fight.slots[c.id].total for c in fight.combatants}


def post(fight, vehicle, who):
    return fight[vehicle].track.post_of(fight[who].id)


@pytest.mark.parametrize(
    ("agility", "handling", "rolled"), [(3, -2, 1), (1, -2, 0), (6, 2, 7), (8, -2, 8)]
)
def test_handling_shifts_the_maneuver_roll_between_pl_0_and_7_but_never_pl_8(
    agility, handling, rolled
):
    fight = fight_of(shooter(), machine("Car", foe("Dan", agility=agility), handling=handling))
    assert plan(fight, "Ann", "Car").dodge.effective == Rating(rolled)


def test_a_maneuvering_vehicle_and_its_crew_share_the_drivers_maneuver_roll():
    assert totals(tank_fight(handling=1), "5, 1 2 3 3") == {"Ann": 5} | dict.fromkeys(
        ("Tank", "Dan", "Cam", "Gus"), 9
    )


def test_the_commander_of_a_stationary_vehicle_rolls_wits_for_the_crew_without_handling():
    fight, _ = play(tank_fight(handling=-2), SetMotion(who="Cam", stationary=True))
    assert totals(fight, "5, 3 4")["Gus"] == 7
    assert plan(fight, "Ann", "Tank").dodge.effective == Rating(0)


@pytest.mark.parametrize("seat", ["independent-gunner", "passenger"])
def test_independent_gunners_and_passengers_roll_their_own_initiative(seat):
    rolled = totals(tank_fight(seat), "5, 1 2 4, 2")
    assert (rolled["Cam"], rolled["Gus"]) == (7, 2)


def test_a_damaged_vehicle_loses_one_pl_on_initiative_and_gunfire():
    fight = corrected(tank_fight(), "Tank", state=Outcome.DAMAGED)
    assert initiative_pool(fight, fight["Gus"]).effective == Rating(2)
    assert plan(fight, "Gus", "Ann").to_hit.effective == Rating(0)


def test_the_crew_act_twice_on_a_critical_initiative_and_the_vehicle_not_at_all():
    with ScriptedTable("2, 6 6 6") as table:
        set_order(play := Stepper(tank_fight(), table))
    fight = play.fight
    assert [fight.slots[fight[who].id].actions for who in ("Tank", "Gus")] == [0, 2]


def test_a_vehicle_whose_driver_is_out_stops_dodging():
    fight, _ = play(tank_fight(), Correct(who="Dan", condition=Condition.OUT))
    assert plan(fight, "Ann", "Tank").dodge.effective == Rating(0)
    fight, _ = play(fight, BoardVehicle(actor="Cam", free=True, vehicle="Tank"))
    assert (post(fight, "Tank", "Cam"), post(fight, "Tank", "Dan")) == (Post.DRIVER, Post.PASSENGER)


def test_a_vehicle_evades_when_its_driver_does():
    fight, _ = play(tank_fight(), Evade(who="Dan"))
    assert plan(fight, "Ann", "Tank").dodge.effective == Rating(4)


def test_an_empty_vehicle_does_not_keep_a_fight_going():
    fight = fight_of(shooter(), foe("Bob"), machine("Car"))
    assert fight.without([fight["Bob"].id]).winner == "Heroes"


def test_boarding_and_leaving_mid_fight_each_take_an_action():
    fight = fight_of(someone("Ann"), foe("Bob"), machine("Car"))
    fight, events = play(fight, BoardVehicle(vehicle="Car"))
    assert told(fight, events) == "Ann boards Car as driver."
    assert (fight["Car"].side, fight.active.label) == ("Heroes", "Bob")
    with pytest.raises(Refusal, match="not Ann’s turn"):
        play(fight, LeaveVehicle(actor="Ann"))
    fight, _ = play(fight, LeaveVehicle(actor="Ann", free=True))
    assert post(fight, "Car", "Ann") is None


def test_a_foe_cannot_walk_into_a_sealed_vehicle_or_take_a_held_wheel():
    with pytest.raises(Refusal, match="shut against Ann"):
        play(tank_fight(shelter=Shelter.SEALED), BoardVehicle(vehicle="Tank"))
    with pytest.raises(Refusal, match="Dan will not give up"):
        play(tank_fight(), BoardVehicle(vehicle="Tank", post=Post.DRIVER))


def test_someone_helpless_can_be_pulled_out_and_carried_aboard():
    fight, _ = play(tank_fight(), Correct(who="Gus", condition=Condition.OUT))
    fight, _ = play(fight, LeaveVehicle(actor="Ann", free=True, carrying="Gus"))
    assert post(fight, "Tank", "Gus") is None
    fight, _ = play(fight, BoardVehicle(actor="Ann", free=True, vehicle="Tank", carrying="Gus"))
    assert post(fight, "Tank", "Gus") is Post.PASSENGER


def test_removing_an_occupant_or_the_vehicle_leaves_the_rest_playable():
    fight, _ = play(tank_fight(), Remove(who="Dan"))
    assert totals(fight, "5, 3 4")["Gus"] == 7
    fight, _ = play(fight, Remove(who="Tank"))
    assert totals(fight, "5, 3 4, 2") == {"Ann": 5, "Cam": 7, "Gus": 2}


def test_a_maneuver_roll_that_fails_critically_offers_a_crash():
    steer = Steer(actor="Dan", free=True, difficulty=Rating(2), stunt="a hairpin")
    assert told(*play(tank_fight(), steer, "9, 8")) == "Dan maneuvers Tank (a hairpin): success."
    assert "call for a crash" in told(*play(tank_fight(), steer, "4, 8"))
    with pytest.raises(Refusal, match="Cam is not the driver"):
        play(tank_fight(), replace(steer, actor="Cam"))


def test_driving_off_takes_everyone_aboard_out_of_the_fight():
    fight, _ = play(tank_fight(), DriveOff(actor="Dan", free=True))
    assert fight.sides_standing == ["Heroes"]


def test_each_copy_of_a_vehicle_gets_a_crew_of_its_own_in_the_open_posts():
    tanks = replace(with_crew(machine("Tank", weapons=(GUN,), crew=4)), count=2)
    fight = fight_of(tanks)
    posts = [[seat.post for seat in fight[tank].track.seats] for tank in ("Tank 1", "Tank 2")]
    assert posts == [[Post.DRIVER, Post.GUNNER, Post.COMMANDER, Post.PASSENGER]] * 2
    assert len(fight.combatants) == 10
