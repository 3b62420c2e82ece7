import json
from fractions import Fraction

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.dice.exact import explore
from powerpatch.dice.rating import Rating
from powerpatch.odds.attacks import attack_between, attack_odds, impact_odds
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.impacts import Charge, Collide, Toss
from powerpatch.rules.combat.state.harm import Condition, Harm, Outcome
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.vehicles.commands.driving import Ram
from powerpatch.rules.vehicles.commands.upkeep import RepairVehicle
from powerpatch.rules.vehicles.damage import casualties
from tests.fights import fight_of, foe, play, someone
from tests.paths import CASES
from tests.rules.vehicles.motor_pool import at, corrected, machine, plan, shooter, shot, state, told

HIT = "4, 3"  # Agility 1 against a driver's Agility 1
SUCCESS, CRITICAL, DOUBLE = "12, 11", "20, 10", "24, 6"  # damage 4 against Protection 3
SHRUGGED_OFF = "4, 6"  # the same damage against an occupant


def car_fight(**ratings):
    return fight_of(shooter(), machine("Car", foe("Dan"), foe("Pam"), **ratings))


def test_a_failed_damage_roll_only_scratches_a_vehicle():
    fight, _ = play(car_fight(), shot("Ann", "Car"), f"{HIT}, 10, 11")
    assert state(fight, "Car") is Outcome.UNHARMED


def test_a_normal_hit_costs_a_vehicle_one_pl_on_its_dodge():
    fight, _ = play(car_fight(handling=2), shot("Ann", "Car"), f"4, 3, {SUCCESS}")
    assert state(fight, "Car") is Outcome.DAMAGED
    assert plan(fight, "Ann", "Car").dodge.effective == Rating(2)


def test_a_second_normal_hit_disables_a_vehicle_and_hurts_a_random_passenger():
    fight = corrected(car_fight(handling=1), "Car", state=Outcome.DAMAGED)
    fight, events = play(fight, shot("Ann", "Car"), f"{HIT}, {SUCCESS}, pick 1, 7, 6")
    assert state(fight, "Car") is Outcome.DISABLED
    assert (fight["Dan"].track.wounded, fight["Pam"].track.wounded) == (False, True)
    assert "Car comes to a halt." in told(fight, events)


def test_a_critical_disables_a_vehicle_and_another_destroys_it():
    fight, _ = play(car_fight(), shot("Ann", "Car"), f"{HIT}, {CRITICAL}, pick 0, {SHRUGGED_OFF}")
    assert state(fight, "Car") is Outcome.DISABLED
    fight, _ = play(fight, shot("Ann", "Car"), f"3, 5, {CRITICAL}, {SHRUGGED_OFF}, {SHRUGGED_OFF}")
    assert state(fight, "Car") is Outcome.DESTROYED


def test_each_normal_hit_on_a_disabled_vehicle_hurts_one_passenger():
    fight = corrected(car_fight(), "Car", state=Outcome.DISABLED)
    fight, _ = play(fight, shot("Ann", "Car"), f"3, 5, {SUCCESS}, pick 0, 7, 6")
    assert state(fight, "Car") is Outcome.DISABLED
    assert fight["Dan"].track.wounded


def test_a_double_critical_is_a_fireball_that_hits_everyone_aboard():
    fight, events = play(car_fight(), shot("Ann", "Car"), f"{HIT}, {DOUBLE}, 7, 6, 24, 1")
    assert state(fight, "Car") is Outcome.DESTROYED
    assert fight["Dan"].track.wounded
    assert fight["Pam"].track.condition is Condition.DEAD
    assert fight.ride_of(fight["Dan"]) is None
    assert "fireball" in told(fight, events)


def test_a_flying_vehicle_that_is_disabled_offers_the_gm_a_crash():
    script = f"{HIT}, {CRITICAL}, pick 0, {SHRUGGED_OFF}"
    assert "call for a crash" in told(*play(car_fight(flies=True), shot("Ann", "Car"), script))


@pytest.mark.parametrize(("strength", "harmless"), [(3, True), (4, False)])
def test_a_vehicle_ignores_non_lethal_damage_unless_it_converts(strength, harmless):
    fight = fight_of(someone("Ann", role="pc", strength=strength), machine("Car"))
    odds = attack_odds(plan(fight, "Ann", "Car"))
    assert (odds[Outcome.MISS] + odds[Outcome.UNHARMED] == 1) is harmless


def test_a_weak_spot_costs_one_pl_of_protection_on_vehicles_that_have_one():
    weak = {"situations": (Situation.WEAK_SPOT,)}
    fight, _ = play(car_fight(), shot("Ann", "Car", **weak), f"{HIT}, 12, 5 6")
    assert state(fight, "Car") is Outcome.DAMAGED
    with pytest.raises(Refusal, match="no weak spot"):
        plan(car_fight(weak_spots=False), "Ann", "Car", **weak)


def test_a_vehicle_in_a_fight_has_the_odds_of_the_bare_ratings():
    bare = attack_between(*map(Rating, (1, 2, 4, 3)), lethal=True, vehicle=True)
    assert attack_odds(plan(car_fight(handling=1), "Ann", "Car")) == attack_odds(bare)


def test_every_worked_case_against_a_vehicle_matches_exactly(cli):
    cases = json.loads((CASES / "odds.json").read_text("utf-8"))
    against_vehicles = [case for case in cases if "--vehicle" in case["command"]]
    assert against_vehicles
    for case in against_vehicles:
        assert cli(*case["command"].split(), "--json").json["chances"] == case["chances"]


def test_each_occupant_is_as_likely_as_another_to_be_hurt():
    chances = explore(lambda table: casualties(Harm(Outcome.DISABLED), 3, table))
    assert chances == {(place,): Fraction(1, 3) for place in range(3)}


def test_occupants_are_in_the_open_behind_cover_or_out_of_reach():
    assert plan(car_fight(shelter=Shelter.OPEN), "Ann", "Pam").dodge.effective == Rating(1)
    assert plan(car_fight(), "Ann", "Pam").dodge.effective == Rating(2)
    sealed = car_fight(shelter=Shelter.SEALED)
    for attacker, target in (("Ann", "Pam"), ("Pam", "Ann")):
        with pytest.raises(Refusal, match="Pam is shut inside"):
            plan(sealed, attacker, target)
    assert plan(sealed, "Dan", "Pam").dodge.effective == Rating(1)


def test_a_mental_attack_reaches_the_crew_and_not_the_vehicle():
    psychic = someone("Ann", powers=[Power("Mind spike", 3, attack=Reach.MENTAL)])
    fight = fight_of(psychic, machine("Tank", foe("Dan"), shelter=Shelter.SEALED))
    assert plan(fight, "Ann", "Dan").mental
    with pytest.raises(Refusal, match="no mind"):
        plan(fight, "Ann", "Tank")


def test_a_hero_at_the_wheel_spends_an_e_point_to_save_the_car():
    fight = fight_of(shooter(), machine("Car", at("driver", "Dan", role="pc")))
    fight, _ = play(fight, shot("Ann", "Car"), f"{HIT}, 16, 8, yes, 18")
    assert (state(fight, "Car"), fight["Dan"].status.e_points) == (Outcome.UNHARMED, 0)


def test_a_repair_mends_one_step_and_a_critical_mends_everything():
    fight = corrected(car_fight(), "Car", state=Outcome.DISABLED)
    repair = RepairVehicle(actor="Dan", free=True, vehicle="Car")
    states = [state(play(fight, repair, dice)[0], "Car") for dice in ("3, 3", "4, 3", "6, 3")]
    assert states == [Outcome.DISABLED, Outcome.DAMAGED, Outcome.UNHARMED]
    assert play(fight, repair, "4, 3")[0]["Car"].is_up


@pytest.mark.parametrize(
    "fight", [car_fight(), corrected(car_fight(), "Car", state=Outcome.DESTROYED)]
)
def test_neither_a_sound_vehicle_nor_a_wreck_can_be_repaired(fight):
    with pytest.raises(Refusal, match=r"Car (has nothing|is past)"):
        play(fight, RepairVehicle(actor="Ann", free=True, vehicle="Car"))


def test_a_crash_is_lethal_damage_at_the_speed_against_protection():
    fight, _ = play(car_fight(), Collide(who="Car"), "12, 11")
    assert state(fight, "Car") is Outcome.DAMAGED
    odds = impact_odds(Collide(who="Car").plans(car_fight())[fight["Car"].id])
    assert odds[Outcome.UNHARMED] == Fraction(4249, 7776)  # 3D6 not above 3D6


def test_the_larger_party_to_a_crash_and_its_passengers_take_one_pl_less():
    fight = fight_of(machine("Truck", foe("Tim"), size=4), machine("Car", foe("Dan")))
    script = "6 6, 1 2 3, 3 4, 6, 2 2 2, 6 6 6"
    fight, _ = play(fight, Collide(who="Truck", other="Car"), script)
    assert (state(fight, "Truck"), state(fight, "Car")) == (Outcome.DISABLED, Outcome.UNHARMED)
    assert fight["Tim"].track.wounded


def test_a_parked_vehicle_adds_no_speed_to_a_charge():
    fight = fight_of(someone("Ann"), machine("Racer", speed=5))
    fight, _ = play(fight, Charge(actor="Ann", free=True, target="Racer"), "4, 10, 4, 3")
    assert fight["Ann"].track.dazes == 1


def test_a_ram_that_wins_its_maneuver_roll_is_a_collision():
    ram = Ram(actor="Dan", free=True, target="Ann")
    assert "misses" in told(*play(car_fight(), ram, "3, 3"))
    fight, _ = play(car_fight(), ram, "4, 3, 2 2, 10, 2 2 3, 6")
    assert (state(fight, "Car"), fight["Ann"].track.wounded) == (Outcome.UNHARMED, True)


def test_an_area_attack_on_a_vehicle_and_its_rider_strikes_the_rider_before_the_fireball():
    fight = fight_of(shooter(), machine("Bike", foe("Dan"), shelter=Shelter.OPEN))
    area = MakeAttack(actor="Ann", free=True, targets=("Bike", "Dan"), situations=(Situation.AREA,))
    fight, _ = play(fight, area, f"4, 3, 7, 6, 3, {DOUBLE}, 24, 1")
    assert fight["Dan"].track.condition is Condition.DEAD


def test_a_parked_car_can_be_thrown_at_someone_without_a_grapple():
    fight = fight_of(someone("Ann", strength=5), machine("Car"), foe("Bob"))
    toss = Toss(actor="Ann", free=True, thrown="Car", at="Bob")
    fight, _ = play(fight, toss, "7, 6, 2, 10")
    assert fight["Bob"].track.wounded
