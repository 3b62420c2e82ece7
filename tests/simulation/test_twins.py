"""One stream of draws, through the cache and through plain play, gives the very same fights."""

import gc
import pickle
import re
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from random import Random

import pytest

from powerpatch import RandomTable, Refusal, Settings, generate, read_encounter
from powerpatch.rules.combat.attacks import blows, strikes
from powerpatch.rules.combat.state.body import DAZE, Body
from powerpatch.rules.combat.state.combatant import Standing
from powerpatch.rules.combat.turns import loop
from powerpatch.rules.combat.turns.muster import line_up, open_fight
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Lasts
from powerpatch.rules.scenes.countdowns import Countdown
from powerpatch.rules.scenes.zones import Zone
from powerpatch.simulation.cache import steps
from powerpatch.simulation.cache.runner import CachedField, CachedRunner
from powerpatch.simulation.director import Director
from powerpatch.simulation.drawing import DrawingTable
from powerpatch.simulation.played import RealField
from powerpatch.simulation.tactics.commander import Commander
from powerpatch.simulation.tactics.options import Skill, Tactics
from powerpatch.simulation.trial import EVERYONE, Trial
from tests.fights import foe, someone
from tests.paths import CASES
from tests.simulation.scenes import SCENES, trial_of
from tests.whole.test_random_scenes import everything, random_command


def play_twins(trial, fights, monkeypatch):
    """Compares after every command, and checks every step of the cache against its own rule."""
    ours, theirs, spare, walker = Random(), Random(), Random(), steps.walker

    def checked_walker(cells, bind, *rest):
        walk = walker(cells, bind, *rest)

        def checked(rule, *people):
            spare.setstate(ours.getstate())
            tree = (cells.phase.steps.get((rule, *people)) or bind(rule, *people)).tree
            fight, answer = tree.rule(cells.as_fight(), DrawingTable(spare.random), *people)
            found = walk(rule, *people)
            assert found == answer
            assert (cells.as_fight(), ours.getstate()) == (fight, spare.getstate())
            return found

        return checked

    monkeypatch.setattr(steps, "walker", checked_walker)
    cached, plain = CachedField(ours.random), RealField(trial.fight, DrawingTable(theirs.random))
    cached.open(trial.fight)
    directors = [
        Director(field, Commander(trial.fight, trial.tactics), trial.fight)
        for field in (cached, plain)
    ]
    ends = []
    for number in range(fights):
        ours.seed(number), theirs.seed(number), cached.cells.restart()
        plain.fight = trial.fight
        for _ in zip_longest(*(director.commands() for director in directors)):
            assert cached.fight == plain.fight
        ends.append(plain.fight)
    return ends


def case(name):
    return Trial.of(line_up(read_encounter(CASES / name), Settings()))


def generated(seed):
    table = RandomTable(seed)
    heroes = [replace(generate(table), name=f"Hero {n}") for n in range(3)]
    places = zip(heroes, ("Red", "Blue", "Blue"), ("Street", "Roof", "Street"), strict=True)
    entries = tuple(
        Entry(hero, side, 1 + (side == "Red"), zone=zone) for hero, side, zone in places
    )
    zones = (Zone("Street"), Zone("Roof", high=True, cover=True))
    countdowns = (Countdown("Dawn", 6, wins="Red"),)
    fight = line_up(Encounter("Generated", entries, zones=zones, countdowns=countdowns), Settings())
    return Trial.of(fight, {EVERYONE: Tactics(skill=Skill.EXPERT if seed % 2 else Skill.POWERS)})


@pytest.mark.parametrize("scene", SCENES)
def test_twins_stay_equal(scene, monkeypatch):
    play_twins(SCENES[scene](), 6, monkeypatch)


@pytest.mark.parametrize("seed", range(6))
def test_twins_stay_equal_on_generated_scenes(seed, monkeypatch):
    play_twins(generated(seed), 5, monkeypatch)


def test_twins_stay_equal_on_whole_scenes(monkeypatch):
    play_twins(case("rooftop.yaml"), 3, monkeypatch)
    monkeypatch.undo()
    play_twins(Trial.of(everything()), 2, monkeypatch)


@pytest.mark.parametrize("seed", range(2))
def test_twins_stay_equal_on_a_fight_under_way_as_a_worker_gets_it(seed, monkeypatch):
    random, table = Random(seed), RandomTable(seed)
    fight = open_fight(everything(), table)
    for _ in range(60):
        with suppress(Refusal):
            after = carry_out(random_command(fight, random), fight, table)
            fight = fight if after.is_over else after
    play_twins(pickle.loads(pickle.dumps(Trial.of(fight))), 2, monkeypatch)


def fleeing(fight, people):
    return fight.with_combatants(*(replace(one, standing=Standing.FLED) for one in people))


def in_the_loop_itself(patch, who):
    real = loop.begin_turn

    def begin_turn(play):
        if play.fight.turn == 1:
            play.fight = fleeing(play.fight, [play.fight[who]])
        real(play)

    patch.setattr(loop, "begin_turn", begin_turn)


def as_a_turn_opens(patch, find):
    real = loop.open_turn

    def open_turn(fight, table):
        fight = real(fight, table)
        return fleeing(fight, find(fight)) if fight.turn == 2 else fight

    patch.setattr(loop, "open_turn", open_turn)


def has_the_id(combatant, who):
    return combatant.id == who


def by_a_function_that_reads_the_id(patch, who):
    as_a_turn_opens(patch, lambda fight: fight.those(has_the_id, who))


def by_a_closure(patch, who):
    as_a_turn_opens(patch, lambda fight: fight.those(lambda one: one.id == who))


def by_a_plain_loop(patch, who):
    as_a_turn_opens(patch, lambda fight: [one for one in fight.combatants if one.id == who])


def by_the_order_of_play(patch, who):
    as_a_turn_opens(patch, lambda fight: [fight[one] for one in fight.order if one == who])


@pytest.mark.parametrize(
    "new_rule",
    [
        in_the_loop_itself,
        by_a_function_that_reads_the_id,
        by_a_closure,
        by_a_plain_loop,
        by_the_order_of_play,
    ],
)
def test_a_new_rule_that_makes_a_duellist_flee_is_followed(new_rule, monkeypatch):
    trial = case("duel.yaml")
    who = trial.fight.combatants[0].id
    new_rule(monkeypatch, who)
    ends = play_twins(trial, 25, monkeypatch)
    fled = [end.turn for end in ends if end[who].standing is Standing.FLED]
    assert len(fled) > 10
    assert set(fled) == {2}


def _kept(one, work):
    if "cursed" not in one.worked_out:
        one.worked_out["cursed"] = work()
    return one.worked_out["cursed"]


@pytest.mark.parametrize(
    "is_cursed",
    [
        lambda fight, one, last: one.id == last.id,
        lambda fight, one, last: one.id >= last.id,
        lambda fight, one, last: one.id[1:] == last.id[1:],
        lambda fight, one, last: one.label.endswith("3"),
        lambda fight, one, last: f"{one.label}!" == "Thug 3!",
        lambda fight, one, last: one.label in {"Thug 3"},
        lambda fight, one, last: one.label in "Thug 3 and friends",
        lambda fight, one, last: one.label == fight.combatants[-1].label,
        lambda fight, one, last: re.search("3$", one.label),
        lambda fight, one, last: " ".join([one.label, "flees"]) == "Thug 3 flees",
        lambda fight, one, last: isinstance(one.label, str) and one.label > "Thug 2",
        lambda fight, one, last: _kept(one, lambda: one.label.endswith("3")),
        lambda fight, one, last: one is fight.combatants[-1],
        lambda fight, one, last: one.side == last.side and fight.slots[one.id].total == 3,
        lambda fight, one, last: one.side == last.side and len(fight.queue) == 1,
    ],
)
def test_a_rule_may_tell_copies_apart(is_cursed, monkeypatch):
    trial = trial_of(someone("Ann", protection=4, health=4), foe("Thug", entry={"count": 3}))

    def suffer(fight, attacker, *rest):
        fight, result = blows.suffer(fight, attacker, *rest)
        cursed = is_cursed(fight, fight[attacker], trial.fight.combatants[-1])
        return (fleeing(fight, [fight[attacker]]) if cursed else fight), result

    monkeypatch.setattr(strikes, "suffer", suffer)
    ends = play_twins(trial, 5, monkeypatch)
    assert any(one.standing is Standing.FLED for end in ends for one in end.combatants)


def test_copies_share_paths_past_someone_elses_id_but_not_past_their_own(monkeypatch):
    """Only the thug who cast the hex flees on striking its bearer."""
    trial = trial_of(someone("Ann", protection=6, health=6), foe("Thug", entry={"count": 3}))
    ann, *_, last = trial.fight.combatants
    hexed = ann.with_effect(ActiveEffect(Effect("Hex", lasts=Lasts.UNTIL_REMOVED), source=last.id))

    def the_source_flees(fight, attacker, target):
        is_the_source = any(active.source == attacker.id for active in target.status.effects)
        return fleeing(fight, [attacker]) if is_the_source else fight

    after_each_blow(the_source_flees)(monkeypatch)
    ends = play_twins(replace(trial, fight=trial.fight.with_combatants(hexed)), 12, monkeypatch)
    fled = {one.id for end in ends for one in end.combatants if one.standing is Standing.FLED}
    assert fled == {last.id}


@pytest.mark.parametrize("copy", [replace, lambda fight, **fields: fight.with_fields(**fields)])
def test_a_copy_of_the_fight_is_remembered_however_it_is_made(copy, monkeypatch):
    real = loop.open_turn
    monkeypatch.setattr(loop, "open_turn", lambda f, table: copy(real(f, table), joined=f.turn))
    runner = CachedRunner(case("duel.yaml"))
    runner.run(5, "any")
    assert not runner.field.uncached
    assert all(end.joined == end.turn - 1 for end in play_twins(case("duel.yaml"), 5, monkeypatch))


def test_a_plain_loop_over_a_crowd_is_remembered(monkeypatch):
    def find(fight):
        return [one for one in fight.combatants if one.is_up and one.label.endswith("7")]

    as_a_turn_opens(monkeypatch, find)
    crowd = trial_of(someone("Cop", entry={"count": 35}), foe("Thug", entry={"count": 35}))
    runner = CachedRunner(crowd)
    assert any(fate.standing is Standing.FLED for _, fate in runner.run(1, "any").fates)
    assert not runner.field.uncached


def each_daze_costs_a_pl(patch):
    patch.setattr(Body, "penalties", lambda body, purpose: (DAZE,) * body.dazes)


def the_second_daze_costs_a_pl(patch):
    patch.setattr(Body, "penalties", lambda body, purpose: (DAZE,) if body.dazes == 2 else ())


def dazes_wear_off_in_pairs(patch):
    patch.setattr(Body, "after_action", lambda body: replace(body, dazes=max(body.dazes - 2, 0)))


def after_each_blow(change):
    def suffer(fight, attacker, target, *rest):
        fight, result = blows.suffer(fight, attacker, target, *rest)
        return change(fight, fight[attacker], fight[target]), result

    return lambda patch: patch.setattr(strikes, "suffer", suffer)


def to_the_target(change):
    return after_each_blow(lambda f, a, b: f.with_combatants(change(f, a, b)))


@pytest.mark.parametrize(
    "new_rule",
    [
        each_daze_costs_a_pl,
        the_second_daze_costs_a_pl,
        dazes_wear_off_in_pairs,
        to_the_target(lambda f, a, b: b.with_track(replace(b.track, dazes=a.track.dazes))),
        to_the_target(lambda f, a, b: b.with_status(e_points=b.track.dazes)),
        to_the_target(lambda f, a, b: b.with_status(turns_fought=f.slots[b.id].actions)),
        to_the_target(lambda f, a, b: b.with_status(illness_stages={"": b.track.dazes})),
        to_the_target(lambda f, a, b: replace(b, alias=f"{isinstance(b.track.dazes, int)}")),
        after_each_blow(lambda f, a, b: f.with_fields(joined=b.track.dazes)),
        after_each_blow(lambda f, a, b: f.with_slot(b.id, total=b.track.dazes)),
        after_each_blow(lambda f, a, b: f.with_slot(b.id, total=f.slots[a.id].actions)),
    ],
)
def test_a_rule_that_needs_a_withheld_number_gets_it(new_rule, monkeypatch):
    tough = {"strength": 2, "protection": 2, "health": 4}
    slugfest = trial_of(someone("Ann", **tough), foe("Ox", entry={"count": 2}, **tough))
    dazed = slugfest.fight.map_combatants(lambda one: one.with_track(Body(dazes=len(one.label))))
    new_rule(monkeypatch)
    assert all(end.is_over for end in play_twins(replace(slugfest, fight=dazed), 3, monkeypatch))


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        (lambda fight, table: fight.no_such_thing, AttributeError),
        (lambda fight, table: fight.numbered["no_such_thing"], KeyError),
    ],
)
def test_a_rule_that_is_simply_wrong_still_fails(rule, fault, monkeypatch):
    monkeypatch.setattr(loop, "open_turn", rule)
    with pytest.raises(fault, match="no_such_thing"):
        CachedRunner(case("duel.yaml")).run(1, "any")


def test_one_rule_is_followed_before_a_fight_during_it_and_once_it_has_a_result(monkeypatch):
    def count(fight, table):
        return fight.with_fields(joined=fight.is_under_way + 2 * bool(fight.last_result))

    def counting(real):
        return lambda play, *more: (play.do(count), real(play, *more), play.do(count))

    monkeypatch.setattr(loop, "begin_turn", counting(loop.begin_turn))
    monkeypatch.setattr(loop, "move_on", counting(loop.move_on))
    assert all(end.joined == 3 for end in play_twins(case("duel.yaml"), 4, monkeypatch))


def test_learning_leaves_nothing_for_the_garbage_collector():
    """It is off while fights are played, so garbage would count against the memory limit."""
    runner = CachedRunner(case("four-on-four.yaml"))
    gc.collect()
    runner.run(20, "any")
    assert gc.collect() < 500
