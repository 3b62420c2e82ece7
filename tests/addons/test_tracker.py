from dataclasses import replace
from fractions import Fraction

import pytest

from powerpatch.addons.tracker.arrivals import AddFighters
from powerpatch.addons.tracker.attacking import Feat, MakeManeuver, TrackerAttack
from powerpatch.addons.tracker.battle import Battle
from powerpatch.addons.tracker.choices import choices_for
from powerpatch.addons.tracker.fighter import Hurt, Injury, Trait
from powerpatch.addons.tracker.roster import (
    EditFighter,
    EndBattle,
    RemoveFighter,
    SetHouseRules,
    SplitUnit,
)
from powerpatch.addons.tracker.swing import Swing, swing_odds
from powerpatch.addons.tracker.turns import BeginBattle, Pass, TrackerMove
from powerpatch.base.errors import Refusal
from tests.fights import play

EVEN = {"attack": 10, "damage": 10, "defense": 20, "dodge": 4, "toughness": 10}
WILD_SWING = {"description": "Swings a lamppost", "plus": Trait.DAMAGE, "minus": Trait.ATTACK}


def hero(name="Ann", **changes):
    return AddFighters(name=name, **EVEN | changes)


def villain(name="Vex", **changes):
    return hero(name, side="Villains", **changes)


def after(battle, *commands):
    for command in commands:
        battle, _ = play(battle, command)
    return battle


def begun(*fighters):
    """They act in the order given, and all are on their guard."""
    counted = (replace(add, count=30 - place) for place, add in enumerate(fighters))
    return after(Battle(), SetHouseRules(flat_footed=False), *counted, BeginBattle())


def struck(battle, dice, target="Vex", **fields):
    return play(battle, TrackerAttack(target=target, **fields), dice)[0]


def swing(battle, target="Vex", **fields):
    return TrackerAttack(target=target, **fields).plan(battle).swing


def test_initiative_orders_by_total_then_bonus_and_copies_share_a_roll():
    battle = after(Battle(), hero(initiative=1), villain("Thug", copies=2, initiative=3))
    battle, _ = play(battle, BeginBattle(), "12, pick 0, 10, pick 5")
    assert [(f.name, f.count) for f in battle.order] == [
        ("Thug 1", 13),
        ("Thug 2", 13),
        ("Ann", 13),
    ]


@pytest.mark.parametrize(
    ("save", "lethal", "hurt", "stunned"),
    [
        (15, False, Hurt(), False),
        (14, False, Hurt(bruises=1), False),
        (11, True, Hurt(bruises=1, injuries=1), False),
        (10, False, Hurt(bruises=1), True),
        (6, True, Hurt(bruises=1, injuries=1), True),
        (5, False, Hurt(staggered=True), True),
        (1, True, Hurt(staggered=True, disabled=True), True),
    ],
)
def test_a_failed_toughness_save_hurts_by_fives(save, lethal, hurt, stunned):
    battle = struck(begun(hero(lethal=lethal), villain()), f"10, {save}", by="Ann")
    assert (battle["Vex"].hurt, bool(battle["Vex"].stunned_until)) == (hurt, stunned)


@pytest.mark.parametrize("lethal", [False, True])
def test_a_critical_adds_five_and_failing_by_fifteen_puts_the_target_out(lethal):
    battle = struck(begun(hero(lethal=lethal), villain()), "20, 5")
    assert battle["Vex"].hurt == Hurt(unconscious=True, dying=lethal)


def test_a_1_always_misses_and_a_20_always_hits_but_is_critical_only_if_it_reaches():
    assert swing_odds(Swing(50, 10, 0, 0))[Injury.MISS] == Fraction(1, 20)
    odds = swing_odds(Swing(0, 50, 0, 0))
    assert odds[Injury.UNHARMED] == Fraction(1, 20) * Fraction(6, 20)


def test_bruises_count_against_non_lethal_damage_and_injuries_against_lethal():
    battle = begun(hero(), hero("Gun", lethal=True), villain())
    battle = after(battle, EditFighter(fighter="Vex", bruises=3, injuries=1))
    assert (swing(battle).toughness, swing(battle, by="Gun").toughness) == (7, 9)


def test_a_stun_costs_one_turn_and_the_dodge_bonus_until_just_before_it_began():
    battle = struck(begun(hero(), villain(), hero("Bo")), "10, 10")
    assert (battle.acting, battle["Vex"].defense) == ("Bo", 14)
    battle = after(battle, Pass())
    assert (battle.round, battle.acting, battle["Vex"].defense) == (2, "Ann", 20)
    assert after(battle, Pass()).acting == "Vex"


def test_any_further_damage_knocks_out_the_staggered():
    battle = after(begun(hero(), villain()), EditFighter(fighter="Vex", staggered=True))
    assert not struck(battle, "10, 14")["Vex"].is_up


@pytest.mark.parametrize(
    ("dice", "fields"), [("10, 14", {}), ("20", {}), ("14", {"take_ten": True})]
)
def test_a_minion_is_out_on_any_failed_save_or_critical(dice, fields):
    assert not struck(begun(hero(), villain(minion=True)), dice, **fields)["Vex"].is_up


def test_a_minion_scores_no_critical_on_a_non_minion():
    assert struck(begun(hero(minion=True), villain()), "20, 15")["Vex"].hurt == Hurt()


def test_damage_10_ranges_from_8_to_12_with_a_maneuver_and_5_to_15_with_a_feat():
    battle = begun(hero(), villain())
    choices = choices_for(battle, TrackerAttack(target="Vex"))
    assert sorted(c.swing.damage for c in choices[1:]) == [8, 8, 10, 10, 12, 12]
    feats = (Feat.ACCURATE_ATTACK, Feat.POWER_ATTACK)
    assert [swing(battle, feats=(feat,)).damage for feat in feats] == [5, 15]


def test_the_six_choices_have_the_odds_worked_out_by_hand(cli):
    numbers = ("--attack", 10, "--damage", 10, "--defense", 20, "--toughness", 10)
    plain, *six = cli("maneuver", *numbers, "--json").json["choices"]
    # Ten hits save on 15 or more, and one critical only on 20.
    assert Fraction(plain["chances"]["unharmed"]) == Fraction(10 * 6 + 1, 400)
    assert {(*c["shifts"], c["chances"]["miss"], c["is_hit"]) for c in six} == {
        ("attack", "damage", "7/20", "11/20"),
        ("attack", "defense", "7/20", "13/20"),
        ("damage", "attack", "11/20", "11/20"),
        ("damage", "defense", "9/20", "13/20"),
        ("defense", "attack", "11/20", "9/20"),
        ("defense", "damage", "9/20", "9/20"),
    }


def test_the_gm_sets_the_damage_step_for_another_game():
    battle = after(begun(hero(), villain()), SetHouseRules(damage_step=4))
    planned = swing(battle, **WILD_SWING)
    assert (planned.attack, planned.damage) == (8, 14)


def test_a_maneuver_lasts_until_its_makers_next_turn():
    aim = MakeManeuver(description="Stands still", plus=Trait.ATTACK, minus=Trait.DEFENSE)
    battle = after(begun(hero(), villain()), aim)
    assert swing(battle).attack == 12
    battle = struck(battle, "2")
    assert (swing(battle, by="Ann").attack, battle["Ann"].defense) == (10, 18)
    assert after(battle, Pass())["Ann"].defense == 20


@pytest.mark.parametrize("feat", Feat)
def test_a_maneuver_stacks_only_with_what_it_does_not_replace(feat):
    battle = begun(hero(), villain())
    if feat in (Feat.SNEAK_ATTACK, Feat.GRAPPLE):
        assert swing(battle, feats=(feat,), modifiers={Trait.DAMAGE: 2}, **WILD_SWING).damage == 14
        return
    for state, fields in ((battle, WILD_SWING), (after(battle, MakeManeuver(**WILD_SWING)), {})):
        with pytest.raises(Refusal, match="do not stack"):
            swing(state, feats=(feat,), **fields)


@pytest.mark.parametrize(
    ("before", "fields", "message"),
    [
        ([TrackerMove()], {}, "already moved"),
        ([EditFighter(fighter="Ann", staggered=True)], {}, "is staggered"),
        ([MakeManeuver(**WILD_SWING)], {}, "do not stack"),
        ([], {"description": ""}, "needs a description"),
        ([], {"minus": Trait.DAMAGE}, "different traits"),
        ([], {"minus": None}, "needs both"),
        ([], {"take_ten": True}, "only to hit a minion"),
    ],
)
def test_a_maneuver_and_attack_outside_the_rule_are_refused(before, fields, message):
    battle = after(begun(hero(), villain()), *before)
    with pytest.raises(Refusal, match=message):
        struck(battle, "", **WILD_SWING | fields)


def test_removing_or_delaying_whoever_acts_skips_nobody():
    battle = begun(hero(), villain(), hero("Bo"))
    assert after(battle, RemoveFighter(fighter="Ann")).acting == "Vex"
    assert after(battle, EditFighter(fighter="Ann", count=1), Pass()).acting == "Vex"


def test_ending_a_fight_can_keep_one_side_and_its_damage():
    battle = after(begun(hero(), villain()), EditFighter(fighter="Ann", bruises=2))
    ended = after(battle, EndBattle(keep="heroes"))
    assert (ended.round, [(f.name, f.hurt.bruises) for f in ended.fighters]) == (0, [("Ann", 2)])


def test_a_force_adds_its_modifier_where_the_gm_says_and_is_no_minion():
    battle = begun(hero(size=200), villain(size=50, minion=True))
    assert swing(battle) == Swing(attack=16, defense=20, damage=16, toughness=15)
    battle = after(battle, SetHouseRules(force_damage=False, force_toughness=False))
    assert swing(battle) == Swing(attack=16, defense=20, damage=10, toughness=10)


def test_any_power_is_damage_ranks_against_a_force_alone():
    battle = begun(hero(damage=2, powers="Mind Control 10"), villain(size=50), villain("Boss"))
    assert swing(battle, power="mind control").damage == 10
    with pytest.raises(Refusal, match="only against a force"):
        swing(battle, "Boss", power="Mind Control")


def test_a_company_facing_a_platoon_is_warned_until_it_is_split_to_match():
    battle = begun(hero("Company", size=200), villain(size=50))
    assert [(m.force.name, m.units) for m in battle.mismatches] == [("Company", 4)]
    battle = after(battle, SplitUnit(fighter="Company", against=50))
    assert ([f.size for f in battle.order], battle.mismatches) == ([50] * 5, [])
    assert (battle.acting, after(battle, Pass()).acting) == ("Company, unit 1", "Company, unit 2")


def test_a_force_splits_into_one_unit_for_each_hero():
    battle = begun(hero(copies=3), hero("Aide", minion=True), villain(size=200))
    assert [m.units for m in battle.mismatches] == [3]
    battle = after(battle, SplitUnit(fighter="Vex"))
    assert ([f.size for f in battle.order[4:]], battle.mismatches) == ([67, 67, 66], [])


def test_the_command_line_runs_a_fight_with_real_dice(cli):
    cli("tracker", "add", "Ann", "--attack", 10, "--damage", 10)
    cli("tracker", "add", "Army", "--side", "Foes", "--size", 200)
    cli("tracker", "split", "Army", "--units", 2)
    assert cli("tracker", "start", "--dice", "18, 5, 4", "--json").json["active"] == "Ann"
    assert len(cli("tracker", "odds", "Army, unit 1", "--json").json["choices"]) == 7
    maneuver = ("--maneuver", "Dives", "--plus", "damage", "--minus", "attack")
    told = cli("tracker", "attack", "Army, unit 1", *maneuver, "--dice", "9, 20").out
    assert "is bruised (Toughness 26 against 27)" in told
    assert cli("tracker", "next", "--json").json["active"] == "Army, unit 2"


def test_a_natural_20_on_an_impossible_toughness_save_is_a_bruise_but_not_for_a_minion():
    battle = begun(hero(damage=40, lethal=True), villain(), villain("Thug", minion=True))
    assert struck(battle, "10, 20")["Vex"].hurt == Hurt(bruises=1, injuries=1)
    assert not struck(battle, "10, 19")["Vex"].is_up
    assert not struck(battle, "10, 20", "Thug")["Thug"].is_up
    assert swing_odds(swing(battle))[Injury.BRUISED] == Fraction(11, 20) * Fraction(1, 20)


def test_a_force_split_twice_has_plain_unit_numbers_and_no_more_hero_points():
    battle = after(
        begun(hero(), villain(size=100, hero_points=2)), SplitUnit(fighter="Vex", units=2)
    )
    battle = after(battle, SplitUnit(fighter="Vex, unit 1", units=2))
    assert [(f.name, f.size, f.hero_points) for f in battle.fighters[1:]] == [
        ("Vex, unit 1", 25, 2),
        ("Vex, unit 3", 25, 0),
        ("Vex, unit 2", 50, 0),
    ]
