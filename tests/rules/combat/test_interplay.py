"""Where one combat rule meets another."""

from dataclasses import replace

import pytest

from powerpatch.addons.powergame.forces import FormForce
from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Rating
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.commands.access import Chant
from powerpatch.rules.combat.commands.attacking import GroupAttack, MakeAttack, SecondaryBlast
from powerpatch.rules.combat.commands.corrections import Correct
from powerpatch.rules.combat.commands.disarming import Disarm
from powerpatch.rules.combat.commands.grappling import Grapple
from powerpatch.rules.combat.commands.impacts import Charge, Toss
from powerpatch.rules.combat.commands.pacing import Evade, Rouse
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.roster import SetStanding
from powerpatch.rules.combat.commands.tasks import Lift, Task
from powerpatch.rules.combat.events import Struck
from powerpatch.rules.combat.state.combatant import Standing
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.powers.effects import Effect, Lasts, Resisted
from tests.fights import PISTOL, fight_of, foe, play, someone
from tests.rules.people import levels, weak_to
from tests.rules.vehicles.motor_pool import GUN, at, machine, plan

KILLS = "6, 1, 6 6, 1"  # a pistol's double critical
WARD = Power("Ward", 1, effect=Effect("Ward", lasts=Lasts.KEPT_UP))
BOLT = Power("Bolt", 1, attack=Reach.RANGED)


def with_bob_out():
    fight = fight_of(someone("Ann", weapons=[PISTOL]), foe("Cy"), foe("Bob"))
    return play(fight, Correct(who="Bob", condition=Condition.OUT))[0]


def test_someone_killed_while_knocked_out_cannot_be_woken():
    fight, _ = play(with_bob_out(), MakeAttack(targets=("Bob",)), KILLS)
    with pytest.raises(Refusal, match="cannot be woken"):
        play(fight, Rouse(target="Bob"))


def test_a_second_weapon_is_held_back_when_the_first_kills_someone_already_down():
    fight, _ = play(with_bob_out(), MakeAttack(targets=("Bob",), second="Pistol"), KILLS)
    assert fight["Bob"].track.condition is Condition.DEAD


def test_a_weapon_cannot_be_fired_during_the_struggle_for_it():
    fight = fight_of(someone("Ann"), foe("Bob", weapons=[PISTOL]), someone("Dan"))
    fight, _ = play(fight, Disarm(target="Bob"), "4, 3")
    with pytest.raises(Refusal, match="win the struggle for the Pistol"):
        play(fight, MakeAttack(targets=("Ann",)))
    assert play(fight, MakeAttack(targets=("Ann",), using="Unarmed"), "1, 6")[0].grips


@pytest.mark.parametrize(
    ("hindrance", "script", "why"),
    [(Evade(), "", "evading"), (Grapple(actor="Bob", free=True, target="Ann"), "4, 3", "is held")],
)
@pytest.mark.parametrize(
    "attack", [Toss(thrown="Dan", at="Bob"), UsePower(power="Ward", targets=("Army",))]
)
def test_nobody_evading_or_held_can_toss_or_turn_a_power_on_a_force(attack, hindrance, script, why):
    ann = someone("Ann", powers=[WARD])
    fight = fight_of(ann, someone("Dan"), foe("Bob"), foe("Army"), forces="on")
    fight = play(play(fight, FormForce(target="Army", size=10))[0], hindrance, script)[0]
    with pytest.raises(Refusal, match=why):
        play(fight, attack)


def test_using_a_power_on_a_foe_ends_what_was_being_kept_up():
    stare = Power("Stare", 1, effect=Effect("Stare", resisted=Resisted.MENTAL))
    fight = fight_of(someone("Ann", powers=[WARD, stare]), foe("Bob"))
    fight, _ = play(fight, UsePower(power="Ward", free=True))
    assert fight["Ann"].status.effects
    fight, _ = play(fight, UsePower(power="Stare", targets=("Bob",)), "1, 6")
    assert not fight["Ann"].status.effects


def test_a_spellcaster_fires_a_vehicles_gun_without_a_chant_and_keeps_one_that_is_ready():
    mage = weak_to(at("gunner", "Ann", powers=[BOLT]), "spellcraft")
    fight = fight_of(machine("Tank", mage, weapons=(GUN,)), someone("Bob"))
    fight = replace(fight, queue=fight.queue[1:])
    shot = MakeAttack(targets=("Bob",))
    assert [e.using for e in play(fight, shot, "1, 6")[1] if isinstance(e, Struck)] == ["Gun"]
    chanted, _ = play(fight, Chant(free=True))
    assert play(chanted, shot, "1, 6")[0]["Ann"].status.access.chanted


@pytest.mark.parametrize(
    "use",
    [
        Task(using="Bolt"),
        Lift(load="1", using="Bolt"),
        Charge(target="Bob", using="Bolt"),
        Grapple(target="Bob", hit_with="Bolt"),
        MakeAttack(targets=("Bob",), using="Unarmed", hit_with="Bolt"),
    ],
)
def test_a_power_is_a_spell_whatever_it_is_used_for(use):
    fight = fight_of(weak_to(someone("Ann", powers=[BOLT]), "spellcraft"), foe("Bob"))
    with pytest.raises(Refusal, match="to chant"):
        play(fight, use)


def getaway(**van):
    fight = fight_of(
        machine("Van", at("driver", "Bob"), at("passenger", "Cy"), **van), someone("Ann")
    )
    fight = replace(
        fight, queue=fight.queue[1:], settings=replace(fight.settings, secondary_blast=True)
    )
    return fight.with_combatants(replace(fight["Cy"], side="Heroes"))


def standings(fight):
    return [fight[who].standing for who in ("Van", "Bob", "Cy")]


def test_a_vehicle_flees_and_returns_with_everyone_aboard():
    fight, _ = play(getaway(), SetStanding(who="Van", standing=Standing.FLED))
    assert standings(fight) == ["fled"] * 3
    assert fight.is_over
    fight, _ = play(fight, SetStanding(who="Van", standing=Standing.FIGHTING))
    assert standings(fight) == ["fighting"] * 3
    assert "hard cover" in str(plan(fight, "Ann", "Bob").dodge.modifiers)


def test_a_vehicle_surrenders_with_its_crew_but_not_with_a_stowaway():
    fight, _ = play(getaway(), SetStanding(who="Van", standing=Standing.SURRENDERED))
    assert standings(fight) == ["surrendered", "surrendered", "fighting"]


def test_a_secondary_blast_strikes_occupants_in_their_cover_and_before_their_vehicle():
    blast = SecondaryBlast(damage=Rating(3), targets=("Van", "Bob"))
    _, events = play(getaway(), blast, "3, 1 2, 1, 6, 3, 1, 6 6 6")
    assert [e.target for e in events if isinstance(e, Struck)] == ["c2", "c1"]
    assert levels(events)[:3] == [1, 0, 2]


@pytest.mark.parametrize(
    "attack",
    [SecondaryBlast(damage=Rating(5), targets=("Bob",)), Toss(actor="Ann", free=True, thrown="Cy")],
)
def test_neither_a_blast_nor_a_toss_reaches_into_a_sealed_vehicle(attack):
    with pytest.raises(Refusal, match="shut inside"):
        play(getaway(shelter=Shelter.SEALED), attack)


def test_a_vehicle_cannot_become_a_force():
    with pytest.raises(Refusal, match="is a vehicle"):
        play(fight_of(machine("Van"), forces="on"), FormForce(target="Van", size=10))


def test_a_parting_shot_from_someone_who_has_fled_is_not_countered():
    fight = fight_of(someone("Ann"), foe("Bob", weapons=[PISTOL]), counterattack="on")
    fight, _ = play(fight, SetStanding(who="Bob", standing=Standing.FLED))
    _, events = play(fight, MakeAttack(actor="Bob", free=True, targets=("Ann",)), "1, 6")
    assert len([event for event in events if isinstance(event, Struck)]) == 1


def test_a_group_attack_goes_on_without_a_member_who_falls_during_it():
    fight = fight_of(foe("Goon", weapons=[PISTOL], entry={"count": 3}), someone("Ann"))
    _, events = play(fight, GroupAttack(targets=("Goon 2", "Ann")), f"{KILLS}, 1, 6")
    assert [event.attacker for event in events if isinstance(event, Struck)] == ["c1", "c3"]
