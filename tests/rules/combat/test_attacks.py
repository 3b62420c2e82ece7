from dataclasses import replace

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.dice.events import Rolled
from powerpatch.dice.rating import Rating
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Persona, Voice
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Feed, Reach, Weapon
from powerpatch.rules.combat.attacks.situations import read_situations
from powerpatch.rules.combat.commands.attacking import GroupAttack, MakeAttack, TrickShot
from powerpatch.rules.combat.commands.corrections import Correct, SetHabits, Substitute
from powerpatch.rules.combat.commands.pacing import Evade, Reload
from powerpatch.rules.combat.events import Hurled, Struck
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.epoints import Ask
from powerpatch.rules.powers.effects import Grant
from tests.fights import PISTOL, fight_of, foe, next_turn, play, someone
from tests.rules.scenery import one, said, scene, thing

BLAST = Power("Blast", 4, attack=Reach.RANGED)
MIND_SPIKE = Power("Mind spike", 4, attack=Reach.MENTAL)
FLIGHT = Power("Flight", 5, movement=True)
SWORD = Weapon("Sword", Reach.MELEE, Rating(2))
RIFLE = Weapon("Rifle", Reach.RANGED, Rating(3), full_auto=Feed.MAGAZINE, rounds=5)
GRENADE = Weapon("Grenade", Reach.RANGED, Rating(3), area=True)


def duel(powers=(), **settings):
    weapons = [PISTOL, SWORD, RIFLE, GRENADE]
    ann = someone(
        "Ann", agility=2, strength=3, powers=[BLAST, MIND_SPIKE, *powers], weapons=weapons
    )
    bob = foe("Bob", agility=3, psyche=2, protection=4, health=3, powers=[FLIGHT], weapons=[PISTOL])
    return fight_of(ann, bob, foe("Cy"), **settings)


def attack(using="Pistol", situations="", targets=("Bob",), **declared):
    stated = read_situations([situations])
    return MakeAttack(
        actor="Ann", free=True, targets=targets, using=using, situations=stated, **declared
    )


def levels(fight, command):
    """The PLs to hit, to dodge, of damage and of Protection."""
    [plan] = command.plans(fight).values()
    return tuple(p.effective.level for p in (plan.to_hit, plan.dodge, plan.damage, plan.protection))


def outcomes(events):
    return [event.harm.outcome for event in events if isinstance(event, Struck)]


@pytest.mark.parametrize(
    ("using", "expected"),
    [
        ("Unarmed", (3, 3, 3, 4)),
        ("Sword", (3, 3, 2, 4)),
        ("Pistol", (2, 3, 2, 4)),
        ("Blast", (4, 3, 4, 4)),
        ("Mind spike", (4, 2, 4, 2)),
        ("Psyche", (1, 2, 1, 2)),
    ],
)
def test_each_kind_of_attack_uses_its_own_ratings(using, expected):
    assert levels(duel(), attack(using)) == expected


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ("surprised", (3, 2, 2, 4)),
        ("darkness", (2, 3, 2, 4)),
        ("hard-cover", (3, 4, 2, 4)),
        ("evading", (3, 4, 2, 4)),
        ("superior-position", (4, 3, 2, 4)),
        ("team-attack", (3, 2, 2, 4)),
        ("two-weapon", (2, 3, 2, 4)),
        ("non-vital", (3, 3, 1, 4)),
    ],
)
def test_each_situation_moves_one_rating_by_one_pl(situation, expected):
    assert levels(duel(), attack("Sword", situation)) == expected


def test_seeing_in_the_dark_negates_darkness():
    radar = Power("Radar", 2, grants=(Grant.DARK_SIGHT,))
    assert levels(duel([radar]), attack("Pistol", "darkness"))[0] == 2


def test_a_mental_attack_ignores_cover_and_never_turns_lethal():
    assert levels(duel(), attack("Mind spike", "hard-cover"))[1] == 2
    assert outcomes(play(duel(), attack("Mind spike"), "7, 6, 7, 6")[1]) == ["dazed"]


def test_someone_unconscious_dodges_at_pl_0():
    fight, _ = play(duel(), Correct(who="Bob", condition=Condition.OUT))
    assert levels(fight, attack())[1] == 0


def test_the_gm_can_let_a_power_stand_in_once_or_from_now_on():
    assert levels(duel(), attack(hit_with="Blast", dodge_with="flight"))[:2] == (4, 5)
    fight, _ = play(duel(), Substitute(who="Bob", replaces="Protection", power="Flight"))
    assert levels(fight, attack()) == (2, 3, 2, 5)


def test_evading_helps_until_the_turn_ends_and_rules_out_attacking():
    fight, _ = play(duel(), Evade(who="Bob"))
    assert [levels(f, attack())[1] for f in (fight, next_turn(fight))] == [4, 3]
    with pytest.raises(Refusal, match="evading"):
        play(play(fight, Evade())[0], MakeAttack(targets=("Bob",)))
    with pytest.raises(Refusal, match="already attacked"):
        play(play(duel(), attack(), "2, 9")[0], Evade(who="Ann"))


def test_a_punch_can_be_pulled_to_a_lower_pl_but_a_gun_cannot():
    assert levels(duel(), attack("Blast", pull_to=1))[2] == 1
    with pytest.raises(Refusal, match="fixed power"):
        levels(duel(), attack("Pistol", pull_to=1))
    with pytest.raises(Refusal, match="from 0 to 4"):
        levels(duel(), attack("Blast", pull_to=5))


def test_a_pc_pulls_punches_unless_told_otherwise():
    fight = fight_of(someone("Ann", role="pc", powers=[BLAST]), foe("Bob"))
    plans = [attack("Blast", pull=pull).plans(fight)["c2"] for pull in (None, False)]
    assert [plan.turns_lethal for plan in plans] == [False, True]


def test_two_weapons_make_two_attacks_in_one_action_each_at_minus_one():
    both = MakeAttack(targets=("Bob",), using="Pistol", second="Sword", second_target="Cy")
    fight, events = play(duel(), both, "1, 9, 1 1, 6")
    assert [event.target for event in events if isinstance(event, Struck)] == ["c2", "c3"]
    assert fight.active.label == "Bob"


def test_a_second_weapon_that_cannot_be_used_is_refused_before_any_roll():
    fight = duel(ammunition=True)
    aloft = fight.with_combatants(replace(fight["Bob"], aloft=True))
    with pytest.raises(Refusal, match="out of Ann’s reach"):
        attack(second="Sword").plans(aloft)
    empty = fight.with_combatants(fight["Ann"].with_status(rounds_fired={"Rifle": 5}))
    with pytest.raises(Refusal, match="Rifle is empty"):
        attack(second="Rifle").plans(empty)


def test_two_weapons_must_be_small_without_superhuman_strength():
    fight, _ = play(duel(), Correct(who="Ann", attributes={"strength": Rating(2)}))
    with pytest.raises(Refusal, match="too big"):
        play(fight, attack(second="Rifle"))
    assert len(outcomes(play(duel(), attack(second="Rifle"), "1, 9, 1, 9")[1])) == 2


def test_an_area_attack_rolls_once_and_dodging_only_lessens_it():
    _, events = play(duel(), attack("Grenade", targets=("Bob", "Cy")), "4, 8, 1, 20, 4, 3, 6")
    rolls = [(e.purpose, e.pool.dice.number) for e in events if isinstance(e, Rolled)]
    assert [dice for purpose, dice in rolls if purpose == "damage"] == [1, 3]
    assert [dice for purpose, dice in rolls if purpose == "attack"] == [2, 0, 0]
    assert outcomes(events) == ["unharmed", "unharmed"]


def test_a_power_used_on_an_area_does_one_pl_less_and_evading_does_not_help():
    assert levels(duel(), attack("Blast", "area-power,evading")) == (4, 3, 3, 4)


def test_a_movement_power_can_escape_an_area_attack():
    assert outcomes(play(duel(), attack("Grenade", escaping=("Bob",)), "7, 1 1 1 2 3")[1]) == [
        "miss"
    ]


def test_only_an_area_attack_has_several_targets():
    with pytest.raises(Refusal, match="area"):
        play(duel(), attack(targets=("Bob", "Cy")))


def test_full_auto_keeps_the_better_of_two_damage_rolls():
    assert outcomes(play(duel(), attack("Rifle"), "7, 6, 3, 12, 11")[1]) == ["wounded"]


def test_bursts_use_up_ammunition_when_it_is_counted():
    fight, fired = duel(ammunition=True), []
    for _ in range(2):
        fight, _ = play(fight, attack("Rifle"), "2, 9")
        fired.append(fight["Ann"].status.rounds_fired["Rifle"])
    assert fired == [3, 5]
    with pytest.raises(Refusal, match="empty"):
        play(fight, attack("Rifle"))
    assert not play(fight, Reload(weapon="Rifle"))[0]["Ann"].status.rounds_fired


def test_a_trick_shot_needs_a_critical_and_does_no_damage():
    shot = TrickShot(target="Bob", using="Pistol", weapon="Pistol")
    assert not play(duel(), shot, "7, 6")[0]["Bob"].dropped
    assert play(duel(), shot, "12, 6")[0]["Bob"].dropped == ("Pistol",)


def test_an_object_that_is_knocked_back_is_the_subject_of_its_own_clause():
    fight = scene([one("Ann", strength=5)], [one("Bob"), thing("Crate", protection=1)])
    told = said(fight, "attack", "20, 1, 20, 1", targets=["Crate"])
    assert told.startswith("Ann destroys Crate unarmed; it is knocked back ")


def test_a_strength_5_punch_throws_a_man_dozens_of_meters_and_leaves_him_down():
    fight = fight_of(someone("Ann", strength=5), foe("Bob"), foe("Cy"))
    fight, events = play(fight, attack("Unarmed", pull=True), "6, 5, 10, 5, 6, 5")
    story = tell(events, Voice({c.id: Persona.of(c) for c in fight.combatants}))
    assert story.action.sentences == [
        "Ann hits Bob unarmed: Bob is dazed for 2 actions but still conscious, "
        "and knocked down and back dozens of meters."
    ]
    later = (fight, next_turn(fight), next_turn(next_turn(fight)))
    assert [levels(f, attack("Unarmed"))[0] for f in later] == [6, 6, 5]


def test_only_brute_force_causes_knockback_and_not_to_something_too_big():
    giant = foe("Bob", health=3)
    giant = replace(giant, character=replace(giant.character, size=2))
    _, punched = play(fight_of(someone("Ann"), giant), attack("Unarmed"), "4, 3, 6, 3, 9, 1")
    _, blasted = play(duel(), attack("Blast"), "7, 6, 12, 6, 18, 4")
    assert not [event for event in (*punched, *blasted) if isinstance(event, Hurled)]


def test_a_critical_dodge_earns_one_counterattack_when_the_setting_is_on():
    _, events = play(duel(counterattack=True), attack(), "2, 9, 3, 12")
    assert [event.attacker for event in events if isinstance(event, Struck)] == ["c1", "c2"]
    assert len(outcomes(play(duel(), attack(), "2, 9")[1])) == 1


def test_an_e_point_buys_an_extra_pl_and_another_rerolls_the_larger_pool():
    fight, _ = play(duel(), Correct(who="Ann", e_points=2))
    fight, events = play(fight, attack(boosts=("attack",)), "1 1 1, 9, yes, 6 6 1, 2, 9")
    assert (fight["Ann"].status.e_points, outcomes(events)) == (0, ["unharmed"])


def test_an_extra_pl_for_a_roll_that_never_comes_costs_nothing():
    fight, _ = play(duel(), Correct(who="Ann", e_points=1))
    status = play(fight, attack(boosts=("damage",)), "2, 9")[0]["Ann"].status
    assert (status.e_points, status.boosts) == (1, ())


@pytest.mark.parametrize(
    ("ask", "script"),
    [("before-harm", "7, 6, 7, 6, no"), ("always", "7, 6, no, 7, 6, no"), ("never", "7, 6, 7, 6")],
)
def test_each_character_chooses_when_play_stops_for_a_reroll(ask, script):
    fight, _ = play(duel(), Correct(who="Bob", e_points=1))
    fight, _ = play(fight, SetHabits(who="Bob", ask=Ask(ask)))
    assert outcomes(play(fight, attack(), script)[1]) == ["wounded"]


def test_copies_attack_as_a_group_until_their_target_is_down():
    goons = foe("Goon", weapons=[PISTOL], entry={"count": 3})
    fight = fight_of(goons, someone("Ann"), someone("Dan"))
    fight, events = play(fight, GroupAttack(targets=("Ann",)), "1, 6, 4, 3, 6 6, 1")
    assert outcomes(events) == ["miss", "dead"]
    assert fight.active.label == "Goon 3"
