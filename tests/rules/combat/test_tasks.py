from fractions import Fraction

import pytest

from powerpatch.base.errors import Refusal
from powerpatch.dice.contest import Degree
from powerpatch.dice.rating import Rating
from powerpatch.narration.forecast import forecast
from powerpatch.odds.efforts import effort_odds
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.commands.attacking import SecondaryBlast
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.tasks import Lift, Task, TaskSkill
from powerpatch.rules.duration import HOUR
from tests.fights import play, someone
from tests.rules.people import after, brawl, having, hurt, levels, scene

ANN = someone("Ann", wits=2, strength=4, powers=[Power("Physics", 3, superskill=True)])


def rolled(script, fight=None, using="wits", **fields):
    return levels(play(fight or scene(ANN), Task(actor="Ann", using=using, **fields), script)[1])


def test_a_task_is_an_attribute_against_a_difficulty():
    _, events = play(scene(ANN), Task(actor="Ann", using="wits", difficulty=Rating(3)), "6 6, 6")
    assert levels(events) == [2, 3]
    assert events[-1].degree is Degree.CRITICAL


def test_a_task_can_be_against_a_fixed_number():
    _, events = play(scene(ANN), Task(actor="Ann", using="wits", fixed=7), "3 4")
    assert events[-1].degree is Degree.TIE


def test_a_task_against_a_character_suffers_its_wound_but_not_its_daze():
    fight = hurt(scene(ANN, someone("Bo", strength=3, health=2)), "Bo", dazes=1)
    assert rolled("10, 5", fight, "strength", opponent="Bo") == [4, 2]


def test_an_unfamiliar_skill_costs_one_pl_and_a_specialized_one_two():
    assert rolled("3, 3", skill=TaskSkill.UNFAMILIAR) == [1, 1]
    assert rolled("3, 3", skill=TaskSkill.SPECIALIZED) == [0, 1]


def test_an_ordinary_person_cannot_try_a_specialized_skill():
    with pytest.raises(Refusal, match="cannot even try"):
        rolled("", using="agility", skill=TaskSkill.SPECIALIZED)


def test_a_superskill_rolls_its_own_pl_with_no_penalty():
    assert rolled("10, 3", using="physics", skill=TaskSkill.SPECIALIZED) == [3, 1]


def test_natural_talent_waives_the_penalty_and_gives_no_bonus():
    gifted = scene(having(ANN, good_things=("Natural talent: machines",)))
    assert rolled("7, 3", gifted, skill=TaskSkill.UNFAMILIAR, talent=True) == [2, 1]


def test_assistance_lowers_the_difficulty_by_one_pl():
    assert rolled("7, 7", difficulty=Rating(3), assisted=True) == [2, 2]


def test_a_task_in_a_fight_suffers_a_daze_and_takes_the_action():
    fight, events = play(hurt(brawl(ANN), "Ann", dazes=1), Task(using="strength"), "7, 3")
    assert levels(events) == [2, 1]
    assert (fight["Ann"].track.dazes, fight.active.label) == (0, "Thug")


def test_an_e_point_adds_a_pl_to_a_task():
    hero = scene(someone("Ann", role="pc"))
    fight, events = play(hero, Task(actor="Ann", using="wits", boost=True), "7, 3")
    assert (levels(events), fight["Ann"].status.e_points) == ([2, 1], 0)


@pytest.mark.parametrize("load", ["3", "3 tons"])
def test_lifting_is_strength_against_size(load):
    assert levels(play(scene(ANN), Lift(actor="Ann", load=load), "14, 10")[1]) == [4, 3]


def test_the_odds_of_a_task_show_the_ratings_that_would_be_rolled():
    task = Task(actor="Ann", using="wits", difficulty=Rating(3), assisted=True, boost=True)
    ours, theirs, chances = effort_odds(task, scene(someone("Ann", role="pc")))
    assert (ours.effective, theirs.effective) == (Rating(2), Rating(2))
    assert chances[Degree.TIE] == Fraction(146, 1296)


def test_with_ties_rerolled_a_pl_1_task_fails_half_the_time():
    chances = forecast(Task(actor="Bo", using="wits"), scene(someone("Bo"), ties="reroll"))
    assert sum(chance for line, chance in chances.items() if "failure" in line) == 0.5


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"talent": True}, "does not have the Good Thing"),
        ({"fixed": 4, "assisted": True}, "lower the number"),
        ({"fixed": 4, "difficulty": Rating(2)}, "choose one"),
        ({"opponent": "Ann"}, "someone else"),
        ({"using": "Physics", "opponent": "Bo"}, "Say which rating Bo rolls"),
        ({"using": "speed", "skill": TaskSkill.UNFAMILIAR}, "cannot be based on Speed"),
        ({"boost": True}, "no E-point"),
    ],
)
def test_a_task_that_makes_no_sense_names_its_cause(fields, cause):
    with pytest.raises(Refusal, match=cause):
        rolled("", scene(ANN, someone("Bo")), **fields)


def test_a_lasting_effect_expires_by_the_duration_table():
    glowing = scene(someone("Ann", powers=[Power("Glow", 3)]))
    fight, _ = play(glowing, UsePower(actor="Ann", power="Glow"), "4")
    assert after(fight, 5 * HOUR - 1)["Ann"].status.effects
    assert not after(fight, 5 * HOUR)["Ann"].status.effects


def test_a_secondary_blast_is_an_optional_area_attack_two_pls_down():
    blast, pair = SecondaryBlast(damage=Rating(4), targets=("Ann", "Bo")), (ANN, someone("Bo"))
    fight, events = play(brawl(*pair, secondary_blast=True), blast, "4, 3, 5, 4, 6, 3, 4")
    assert levels(events) == [2, 0, 1, 2, 1, 0, 1, 1, 1]
    assert (fight["Ann"].track.wounded, fight["Bo"].track.wounded) == (True, False)
    with pytest.raises(Refusal, match="secondary_blast"):
        play(brawl(*pair), blast)
