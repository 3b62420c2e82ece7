from fractions import Fraction
from itertools import product

import pytest

from powerpatch.addons.gods.commands import (
    AbilityDie,
    AddHero,
    ChangePatron,
    RecordDeed,
    RemoveGods,
    RemoveHero,
    RestoreAbility,
    Sacrifice,
    SetDice,
    SetGod,
    SetSacrifices,
    SpendOath,
)
from powerpatch.addons.gods.pantheon import Cause, Hero, Pantheon
from powerpatch.addons.gods.sacrifice import Offering, patronages
from powerpatch.base.errors import Refusal
from tests.fights import play

KLEON, THALIA = AddHero(name="Kleon", patron="Zeus"), AddHero(name="Thalia", patron="Athena")


def after(*commands, start=None):
    pantheon = start or Pantheon()
    for command in commands:
        pantheon, _ = play(pantheon, command)
    return pantheon


def deed(cause, god, hero=""):
    return RecordDeed(deed=Cause(cause), god=god, hero=hero)


def totals(pantheon, hero):
    return {god: score.total for god, score in pantheon.hero(hero).scores.items()}


def test_zeus_at_plus_one_gives_minus_one_to_a_sacrifice():
    deeds = [("offense", "Zeus"), ("quest", "Ares"), ("quest", "Ares"), ("offense", "Hera")]
    pantheon = after(KLEON, *(deed(*one) for one in deeds))
    assert totals(pantheon, "Kleon") == {"Zeus": 1, "Ares": 2, "Hera": -1}
    pantheon, events = play(pantheon, Sacrifice(hero="Kleon", ability="Might"), "3, 5, 4, 1")
    assert (events[-1].kept, events[-1].total, events[-1].against) == (5, 4, 4)
    assert (pantheon.hero("Kleon").impaired, pantheon.hero("Kleon").oaths) == ({"Might": 1}, {})


def test_a_score_shows_all_that_was_gained_and_lost():
    deeds = [deed("quest", "Apollo")] * 7 + [deed("attack", "apollo")] * 3
    assert str(after(KLEON, *deeds).hero("Kleon").score("Apollo")) == "+1 (+7/-6)"


def test_a_deed_is_one_heros_or_the_whole_partys_and_a_refusal_marks_fate():
    pantheon = after(KLEON, THALIA, deed("attack", "Hera"), deed("refusal", "Hera", "Thalia"))
    assert [(h.score("Hera").total, h.fate) for h in pantheon.heroes] == [(-2, 0), (-3, 1)]
    assert [(god, s.total) for god, s in pantheon.feelings.items()] == [
        ("Hera", -5),
        ("Zeus", 2),
        ("Athena", 2),
    ]


def test_a_change_of_patron_costs_one_with_the_old_and_gains_nothing_with_the_new():
    pantheon = after(KLEON, THALIA, ChangePatron(god="Athena"))
    assert totals(pantheon, "Kleon") == {"Athena": 0, "Zeus": 1}
    assert totals(pantheon, "Thalia") == {"Athena": 2}


@pytest.mark.parametrize(("half_divine", "points"), [(False, 2), (True, 4)])
def test_a_hero_can_start_with_a_hostile_god(half_divine, points):
    hero = AddHero(name="Ion", patron="Apollo", enemy="Hera", half_divine=half_divine)
    assert totals(after(hero), "Ion") == {"Apollo": points, "Hera": -points}


def test_oaths_are_won_and_spent_and_impairments_cleared():
    sacrifice = Sacrifice(hero="Thalia", ability="spear", die=10)
    pantheon, _ = play(after(THALIA), sacrifice, "1, 7, 6, 6")
    pantheon, _ = play(pantheon, sacrifice, "1, 1, 1, 1")
    hero = pantheon.hero("Thalia")
    assert (hero.oaths, hero.impaired, hero.dice) == ({"Athena": 1}, {"Spear": 1}, {"Spear": 10})
    spent = [SpendOath(hero="Thalia", god="Athena"), RestoreAbility(hero="Thalia", ability="Spear")]
    hero = after(*spent, start=pantheon).hero("Thalia")
    assert (hero.oaths, hero.impaired) == ({}, {})


@pytest.mark.parametrize(("name", "ability", "score"), [(6, 6, 2), (8, 12, -1), (4, 10, 5)])
def test_the_odds_of_a_sacrifice_match_a_count_of_every_throw(name, ability, score):
    throws = list(product(*(range(1, sides + 1) for sides in (name, ability, 6, 6))))
    wins = sum(max(a, b) + score - 2 > max(c, d) for a, b, c, d in throws)
    assert Offering(name, ability, score).chance == Fraction(wins, len(throws))


def test_each_possible_patron_is_weighed_with_the_heros_best_favored_ability():
    dice = SetDice(hero="Thalia", abilities=(AbilityDie("sword", 12), AbilityDie("Lore", 8)))
    pantheon = after(THALIA, dice, SetSacrifices(opposition=(8,)))
    found = {p.god.name: (p.ability, p.offering) for p in patronages(pantheon, pantheon.heroes[0])}
    assert found["Athena"] == ("Lore", Offering(6, 8, 2, (8,)))
    assert found["Hermes"] == ("Sword", Offering(6, 12, 0, (8,)))


def test_the_olympians_can_give_way_to_any_pantheon():
    odin = SetGod(name="Odin", abilities="lore; Runes, runes,")
    pantheon = after(KLEON, RemoveHero(hero="Kleon"), THALIA, RemoveGods(), odin)
    assert [(god.name, god.abilities) for god in pantheon.gods] == [
        ("Athena", ("Insight", "Lore", "Spear")),
        ("Odin", ("Lore", "Runes")),
    ]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Sacrifice(hero="Thalia", ability="Sword", god="Hermes"), "only to the current patron"),
        (Sacrifice(hero="Thalia", ability="Music"), "no ability of Athena’s"),
        (Sacrifice(hero="Thalia", ability="Lore", die=7), "not 7"),
        (AddHero(name="Ion", patron="Zeus", half_divine=True), "must also have a hostile god"),
        (AddHero(name="Ion", patron="Zeus", enemy="zeus"), "cannot be both"),
        (AddHero(name="thalia", patron="Zeus"), "already a hero"),
        (ChangePatron(god="Athena"), "already the patron"),
        (deed("patron", "Zeus"), "no deed"),
        (deed("quest", "Zues"), "Did you mean “Zeus”"),
        (RemoveGods(name="Athena"), "has a history"),
        (SpendOath(hero="Thalia", god="Athena"), "no oath"),
    ],
)
def test_what_the_rule_forbids_is_refused(command, message):
    with pytest.raises(Refusal, match=message):
        after(THALIA, command)


def test_the_command_line_keeps_the_pantheon_in_the_campaign(cli):
    cli("gods", "add", "Kleon", "--patron", "Zeus")
    cli("gods", "deed", "quest", "Ares", "--note", "Held the pass")
    assert "Kleon +1 (+2/-1)" in cli("gods", "patron", "Ares").out
    hero = cli("gods", "sacrifice", "Kleon", "Might", "--dice", "6,1,2,4", "--json").json["heroes"]
    assert hero["Kleon"]["oaths"] == {"Ares": 1}
    assert "Held the pass" in cli("gods", "history", "Kleon").out
    assert cli("gods", "odds", "Kleon", "--json").json["chances"]["Ares"] == str(
        Offering(6, 6, 1).chance
    )


def test_each_impairment_offers_a_smaller_die_and_then_none():
    pantheon, _ = play(Pantheon(), AddHero(name="Ione", patron="Zeus"))
    sacrifice = Sacrifice(hero="Ione", ability="Might")
    pantheon, _ = play(pantheon, Sacrifice(hero="Ione", ability="Might", die=8), "1, 1, 6, 6")
    offered = []
    for dice in ("1, 1, 6, 6", "1, 1, 6, 6", "1, 6, 6"):
        offered.append(sacrifice.offering(pantheon)[2].ability_die)
        pantheon, _ = play(pantheon, sacrifice, dice)
    assert (offered, pantheon.hero("Ione").dice) == ([6, 4, 0], {"Might": 8})
    assert sacrifice.offering(pantheon)[2].chance == Fraction(55, 216)  # a d6 alone


def test_a_new_ability_without_a_die_is_refused_and_not_dropped():
    pantheon = Pantheon(heroes=(Hero("Thalia", "Athena"),))
    with pytest.raises(Refusal, match="Choose a die for Music"):
        play(pantheon, SetDice(hero="Thalia", abilities=(AbilityDie("Music"),)))


def test_a_game_without_sacrifices_refuses_one():
    with pytest.raises(Refusal, match="switched off"):
        after(KLEON, SetSacrifices(sacrifices=False), Sacrifice(hero="Kleon", ability="Might"))
