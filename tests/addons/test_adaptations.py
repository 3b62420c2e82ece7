from fractions import Fraction

import pytest

from powerpatch.addons.piles.pile import PileChoice
from powerpatch.addons.powergame.forces import FormForce, SplitForce, size_of
from powerpatch.addons.powergame.maneuvers import Maneuver
from powerpatch.addons.powergame.mobs import FormMob, Mob
from powerpatch.addons.powergame.virtual_rolls import AssignFace
from powerpatch.addons.virtual.commands import CastVote, OpenBallot
from powerpatch.base.errors import Refusal
from powerpatch.campaign.play.ballots import VIRTUAL_ROLLS, AssignVotedFace
from powerpatch.campaign.play.fights import StartFight
from powerpatch.files.encounters import encounter_yaml
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Voice
from powerpatch.odds.attacks import attack_odds
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.commands.powers import UsePower
from powerpatch.rules.combat.commands.roster import Remove
from powerpatch.rules.combat.events import Struck
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.harm import Outcome
from powerpatch.rules.encounter import Encounter
from tests.fights import PISTOL, fight_of, foe, parse_encounter, play, someone

ANN = someone("Ann", weapons=[PISTOL])
SUCCESS, CRITICAL, DOUBLE = "4, 3, 2 2, 3", "4, 3, 3 3, 3", "4, 3, 6 6, 3"


def mob_fight(count=4, piles=1, health=1):
    return fight_of(
        ANN, foe("Goon", health=health, entry={"count": count, "mob": piles}), mobs=True
    )


def shoot(fight, target, dice):
    return play(fight, MakeAttack(actor="Ann", free=True, targets=(target,)), dice)[0]


def plan(fight, actor, target):
    [attack] = MakeAttack(actor=actor, free=True, targets=(target,)).plans(fight).values()
    return attack


def test_the_member_whose_hit_overflows_the_pile_drops_and_the_other_is_unmarked():
    fight = shoot(mob_fight(), "Goon 1", SUCCESS)
    assert fight["Goon 3"].track.piles.damage == (1,)
    fight = shoot(fight, "Goon 2", SUCCESS)
    assert [c.is_up for c in fight.combatants[1:]] == [True, False, True, True]
    assert fight["Goon 1"].track == Mob()


@pytest.mark.parametrize(("dice", "pile", "up"), [(CRITICAL, 2, True), (DOUBLE, 0, False)])
def test_a_critical_adds_two_and_a_double_critical_fills_the_pile(dice, pile, up):
    goon = shoot(mob_fight(health=5), "Goon 1", dice)["Goon 1"]
    assert (goon.track.piles.damage, goon.is_up) == ((pile,), up)


def test_a_mobs_hits_alternate_until_the_gm_picks_the_most_damaged_pile():
    fight = shoot(mob_fight(piles=2, health=5), "Goon 1", CRITICAL)
    fight = shoot(fight, "Goon 1", SUCCESS)
    fight, _ = play(fight, FormMob(target="Goon 2", piles=2, pick=PileChoice.MOST_DAMAGED))
    fight = shoot(shoot(fight, "Goon 1", SUCCESS), "Goon 1", SUCCESS)
    assert fight["Goon 4"].track.piles.damage == (4, 1)


def test_the_last_of_a_mob_keeps_the_most_damaged_pile():
    fight = shoot(mob_fight(count=2, piles=2), "Goon 1", SUCCESS)
    fight, _ = play(fight, Remove(who="Goon 1"))
    assert not shoot(fight, "Goon 2", SUCCESS)["Goon 2"].is_up


def test_hitting_a_fallen_member_adds_nothing_to_the_pile():
    fight = shoot(mob_fight(health=3), "Goon 1", DOUBLE)
    fight = shoot(fight, "Goon 1", "4, 6, 2 2, 3")
    assert fight["Goon 2"].track.piles.damage == (0,)


def test_the_odds_against_a_mob_follow_its_pile():
    fresh = attack_odds(plan(mob_fight(), "Ann", "Goon 1"))
    worn = attack_odds(plan(shoot(mob_fight(), "Goon 2", SUCCESS), "Ann", "Goon 1"))
    assert fresh[Outcome.DAMAGED] > 0 == worn[Outcome.DAMAGED]
    assert worn[Outcome.KNOCKED_OUT] == fresh[Outcome.KNOCKED_OUT] + fresh[Outcome.DAMAGED]


def test_only_a_listener_who_knows_the_mob_hears_of_its_piles():
    class Player(Voice):
        def knows(self, who):
            return False

    _, events = play(mob_fight(), MakeAttack(free=True, targets=("Goon 1",)), SUCCESS)
    assert "Pile 1" in tell(events, Voice({})).action.text
    assert "pile" not in tell(events, Player({})).action.text.lower()


def test_a_disbanded_mob_takes_wounds_again():
    fight, _ = play(mob_fight(), FormMob(target="Goon 1", piles=0))
    assert fight["Goon 2"].track == Body()


def test_an_encounter_file_can_hold_mobs_and_forces(campaign):
    encounter = parse_encounter(b"""
        settings: {mobs: on, forces: on}
        sides:
          Gang: [{count: 3, mob: true, character: {name: Goon, role: npc}}]
          Army: [{force: 50, character: {name: Platoon}}]
    """)
    assert parse_encounter(encounter_yaml(encounter).encode()) == encounter
    campaign.perform(StartFight(encounter=encounter), asks_people=False)
    fight = campaign.fight()
    assert fight["Goon 3"].track == Mob()
    assert (size_of(fight["Platoon"]), fight["Platoon"].member) == (50, "")


@pytest.mark.parametrize(
    ("entry", "settings", "message"),
    [
        ({"count": 3, "mob": 1}, {}, "“mobs” is off"),
        ({"force": 50}, {}, "“forces” is off"),
        ({"mob": 1}, {"mobs": True}, "count of 2 or more"),
        ({"count": 9, "mob": 4}, {"mobs": True}, "from 1 to 3"),
        ({"force": -5}, {"forces": True}, "size must be from 1"),
    ],
)
def test_an_entry_that_cannot_be_a_mob_or_a_force_is_refused(entry, settings, message):
    with pytest.raises(Refusal, match=message):
        fight_of(foe("Goon", entry=entry), **settings)


@pytest.mark.parametrize(
    "command",
    [
        FormMob(target="Goon 1"),
        FormForce(target="Goon 1", size=5),
        SplitForce(target="Goon 1", units=2),
        AssignFace(target="Ann"),
        Maneuver(description="Aims", plus=Purpose.ATTACK, minus=Purpose.DODGE),
    ],
)
def test_every_adaptation_is_off_by_default(command):
    with pytest.raises(Refusal, match="is off"):
        play(fight_of(ANN, foe("Goon", entry={"count": 2})), command)


def test_a_force_adds_its_modifier_to_attack_damage_and_protection_but_not_dodge():
    fight = fight_of(ANN, foe("Platoon", entry={"force": 50}), forces=True)
    theirs, ours = plan(fight, "Platoon", "Ann"), plan(fight, "Ann", "Platoon")
    pools = (theirs.to_hit, theirs.damage, ours.protection, ours.dodge)
    assert [pool.dice.offset for pool in pools] == [5, 5, 5, 0]


def test_any_power_is_damage_against_a_force():
    seer = someone("Seer", powers=[Power("Illusions", 2)])
    fight = fight_of(seer, foe("Squad", entry={"force": 2}), forces=True)
    command = UsePower(power="Illusions", targets=("Squad",), free=True, pull=True)
    _, events = play(fight, command, "2 2, 3, 2 2, 2")
    assert [e.harm.outcome for e in events if isinstance(e, Struck)] == [Outcome.DAZED]


def test_a_unit_that_splits_again_is_numbered_on():
    fight = fight_of(foe("Company", entry={"force": 200}), forces=True)
    for whole in ("Company", "Company, unit 1"):
        fight, _ = play(fight, SplitForce(target=whole, units=2))
    assert {c.label: size_of(c) for c in fight.combatants} == {
        "Company, unit 1": 50,
        "Company, unit 3": 50,
        "Company, unit 2": 100,
    }


def test_a_split_makes_no_new_e_points():
    fight = fight_of(someone("Guard", role="major-npc", entry={"force": 200}), forces=True)
    fight, _ = play(fight, SplitForce(target="Guard", units=3))
    assert [c.status.e_points for c in fight.combatants] == [1, 0, 0]


def test_a_split_force_keeps_its_place_in_the_turn():
    fight = fight_of(foe("Company", entry={"force": 200}), ANN, forces=True)
    fight, _ = play(fight, SplitForce(target="Company", against=70))
    assert [(c.label, size_of(c)) for c in fight.lineup] == [
        ("Company, unit 1", 67),
        ("Company, unit 2", 67),
        ("Company, unit 3", 66),
        ("Ann", 1),
    ]
    assert play(fight, EndTurn())[0].active.label == "Company, unit 2"


def test_a_maneuver_lasts_for_one_attack_and_its_dodge_until_the_next_turn():
    fight = fight_of(ANN, foe("Bob"), maneuvers=True, initiative="once")
    fight = fight.with_slot(fight.active.id, begun=True)
    fight, _ = play(fight, Maneuver(description="Aims", plus=Purpose.ATTACK, minus=Purpose.DODGE))
    assert plan(fight, "Ann", "Bob").to_hit.dice.offset == 2
    fight, _ = play(fight, MakeAttack(targets=("Bob",)), "1, 6")
    assert plan(fight, "Ann", "Bob").to_hit.dice.offset == 0
    assert plan(fight, "Bob", "Ann").dodge.dice.offset == -2
    assert play(fight, EndTurn())[0]["Ann"].status.effects == ()


def test_a_second_maneuver_replaces_the_first():
    fight = fight_of(ANN, foe("Bob"), maneuvers=True)
    for plus, minus in ((Purpose.ATTACK, Purpose.DODGE), (Purpose.DAMAGE, Purpose.DODGE)):
        fight, _ = play(fight, Maneuver(description="Lunges", plus=plus, minus=minus))
    attack = plan(fight, "Ann", "Bob")
    assert (attack.to_hit.dice.offset, attack.damage.dice.offset) == (0, 2)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"description": " "}, "needs a description"),
        ({"minus": Purpose.ATTACK}, "different traits"),
        ({"minus": Purpose.TASK}, "not task"),
        ({"who": "Bob"}, "not Bob’s turn"),
    ],
)
def test_a_maneuver_outside_the_rule_is_refused(fields, message):
    usual = {"description": "Aims", "plus": Purpose.ATTACK, "minus": Purpose.DODGE}
    with pytest.raises(Refusal, match=message):
        play(fight_of(ANN, foe("Bob"), maneuvers=True), Maneuver(**usual | fields))


def test_an_assigned_face_fills_every_die_of_one_roll():
    fight = fight_of(someone("Ann", agility=2, weapons=[PISTOL]), foe("Bob"), virtual_rolls=True)
    fight, _ = play(fight, AssignFace(target="Ann"))
    assert attack_odds(plan(fight, "Ann", "Bob"))[Outcome.MISS] == Fraction(1, 6)
    assert shoot(fight, "Bob", "6")["Ann"].status.effects == ()


def test_the_group_can_vote_on_a_face_and_undo_reopens_the_vote(campaign):
    encounter = Encounter("Brawl", (ANN, foe("Bob")), {"virtual_rolls": "on"})
    campaign.perform(StartFight(encounter=encounter))
    campaign.perform(OpenBallot(subject="Ann’s leap", highest=6))
    for voter, value in (("Kim", 4), ("Lee", 5)):
        campaign.perform(CastVote(voter=voter, value=value))
    campaign.perform(AssignVotedFace(target="Ann"))
    assert plan(campaign.fight(), "Ann", "Bob").to_hit.face == 5
    campaign.undo("fight")
    with campaign.read() as (records, _):
        assert records.one(VIRTUAL_ROLLS).ballot.votes == {"Kim": 4, "Lee": 5}
