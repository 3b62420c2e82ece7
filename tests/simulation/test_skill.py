"""What fighters know, whom they spare, when they break, and what each level of skill adds."""

from collections import Counter
from dataclasses import replace

import pytest

from powerpatch.rules.combat.commands.work import WorkOn
from powerpatch.rules.combat.events import Struck
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Standing
from powerpatch.rules.combat.state.fight import Slot
from powerpatch.simulation.advice import suggestions
from powerpatch.simulation.cache.runner import CachedRunner
from powerpatch.simulation.played import DieByDie, Playthrough
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.trial import Trial
from tests.rules.scenery import lined_up, one, power, scene

GUN = {"name": "Gun", "kind": "ranged", "damage": 3}
KNIFE = {"name": "Knife", "kind": "melee", "damage": 2}
BLAST = power("Blast", 3, attack="ranged", area=True)
BOLT = power("Bolt", 4, attack="ranged", lethal=True)


def trial(fight, **sides):
    return Trial.of(fight, {side: Tactics().overridden(own) for side, own in sides.items()})


def run(fight, fights=100, engine=CachedRunner, **sides):
    return engine(trial(fight, **sides)).run(fights, "skill")


def blows(fight, seeds=range(8), **sides):
    """Who struck at whom, by label, in each of some fights."""
    labels = {c.id: c.label for c in fight.everyone}
    for seed in seeds:
        events = (e for told in Playthrough(trial(fight, **sides), str(seed)) for e in told)
        yield [(labels[e.attacker], labels[e.target]) for e in events if isinstance(e, Struck)]


def standings(tally, who):
    return Counter(fate.standing for fate in tally.fates_of(who).elements())


def test_with_no_power_to_weigh_and_no_goal_the_default_is_a_simple_fighter():
    fight = lined_up([one("Ann", BOLT, wits=3)], [one("Thug", count=2, attacks=[GUN])])
    simple = {"skill": "simple"}
    assert run(fight) == run(fight, Heroes=simple, Villains=simple)


@pytest.mark.parametrize("skill", ["simple", "powers", "expert"])
def test_a_blast_catches_no_friend_and_no_bystander(skill):
    fight = lined_up(
        [one("Ann", BLAST, protection=4), one("Bo", protection=4)],
        [one("Thug", count=2)],
        [one("Kid", bystander=True)],
    )
    fought = blows(fight, range(4), Heroes={"skill": skill, "area_catches": "9"})
    assert {whom for all_ in fought for who, whom in all_ if who == "Ann"} == {"Thug 1", "Thug 2"}


@pytest.mark.parametrize("skill", ["simple", "powers", "expert"])
def test_nobody_goes_for_someone_hidden_before_it_has_acted(skill):
    fight = lined_up(
        [one("Ann", BOLT, wits=6, agility=6, protection=4)],
        [one("Sniper", attacks=[GUN], hidden=True), one("Thug", protection=5)],
    )
    firsts = {
        next(blow for blow in all_ if "Sniper" in blow)
        for all_ in blows(fight, range(5), Heroes={"skill": skill})
    }
    assert firsts == {("Sniper", "Ann")}


@pytest.mark.parametrize("engine", [CachedRunner, DieByDie])
@pytest.mark.parametrize(
    ("breaking", "standing"), [("flee", Standing.FLED), ("surrender", Standing.SURRENDERED)]
)
def test_a_side_breaks_at_half_strength(engine, breaking, standing):
    fight = lined_up([one("Ann", BOLT, agility=5, protection=6)], [one("Thug", count=4)])
    thugs = [c.id for c in fight.combatants[1:]]
    broken = run(fight, 20, engine, Villains={"morale": "half", "breaking": breaking})
    assert 1.5 * 20 < sum(standings(broken, thug)[standing] for thug in thugs) <= 2 * 20
    assert not any(standings(run(fight, 20, engine), thug)[standing] for thug in thugs)


def test_a_side_breaks_when_its_leader_falls_and_not_before():
    fight = lined_up(
        [one("Ann", BOLT, agility=5, protection=6)],
        [one("Thug", count=2), one("Boss", role="major-npc")],
    )
    tally = run(fight, Villains={"morale": "leader"})
    assert standings(tally, fight.labelled("Thug 1").id)[Standing.FLED] > 20
    assert not standings(tally, fight.labelled("Boss").id)[Standing.FLED]


def test_each_use_of_a_power_is_counted_once():
    hound = {"name": "Hound", "attributes": {"agility": 5, "strength": 5, "protection": 5}}
    ann = one("Ann", power("Call", 4, summons={"character": hound}), wits=8, protection=7)
    fight = lined_up([ann], [one("Thug", protection=3, attacks=[GUN])])
    for engine in (CachedRunner, DieByDie):
        assert run(fight, 20, engine).uses[fight.labelled("Ann").id, "Call"] == 20


@pytest.mark.parametrize("target", ["focus", "threat"])
def test_an_expert_beats_the_best_mixes_of_the_other_tactics(target):
    def party(side):
        return [
            one(f"{side} blaster", BOLT, role="pc", agility=3, protection=2),
            one(f"{side} bruiser", role="pc", strength=4, health=2, protection=4),
            one(f"{side} duellist", attacks=[GUN, KNIFE], agility=4, protection=2),
        ]

    mix = {"skill": "simple", "team_attacks": "yes", "two_weapons": "yes"}
    mix |= {"target": target, "e_points": "before-harm"}
    fight = lined_up(party("Red"), party("Blue"))
    tally = run(fight, 60, Heroes={"skill": "expert"}, Villains=mix)
    assert tally.wins("Heroes") > tally.wins("Villains")


def test_in_a_crowd_of_unlike_people_a_fighter_still_goes_for_the_goal():
    crowd = [one(f"Thug {n}", agility=n % 3, strength=n // 3, wits=0) for n in range(18)]
    fight = lined_up(
        [one("Ann", BOLT, wits=8, agility=8, protection=8)],
        [*crowd, one("Boss", wits=0)],
        goals=[{"side": "Heroes", "defeat": "Boss"}],
    )
    [fought] = blows(fight, range(1))
    assert {whom for who, whom in fought if who == "Ann"} == {"Boss"}


def test_only_the_heroes_go_to_defuse_a_bomb_that_wins_nobody_the_fight():
    bomb = {"name": "Bomb", "turns": 2, "damage": 3, "stopped_by": {"task": "wits"}}
    fight = lined_up(
        [one("Ann", role="pc", wits=3, protection=8)],
        [one("Thug", wits=3, protection=8)],
        countdowns=[bomb],
    )
    for first, works in (("Ann", True), ("Thug", False)):
        who, turn = fight.labelled(first).id, {c.id: Slot() for c in fight.combatants}
        acting = replace(fight, turn=1, order=tuple(turn), queue=(who,), slots=turn)
        assert any(isinstance(s.command, WorkOn) for s in suggestions(acting)) is works


@pytest.mark.parametrize("fresh", ["Thug 1", "Thug 2", "Thug 3"])
def test_an_expert_finds_the_one_unhurt_copy_whatever_its_number(fresh):
    fight = scene([one("Ann", BOLT, agility=2)], [one("Thug", count=3, agility=3, protection=4)])
    others = (thug for thug in fight.combatants[1:] if thug.label != fresh)
    fight = fight.with_combatants(*(thug.with_track(Body(wounded=True)) for thug in others))
    assert suggestions(fight)[0].command.targets == (fight[fresh].id,)
