"""What one sketch can do to another, found by the real rules on a stage of their own.

Wounds and effects make very many sketches, and the square of that in pairs. So each is staged
only against the other bare, and the two changes to the odds are multiplied.
"""

from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import NamedTuple

from powerpatch.dice.rating import Rating
from powerpatch.rules.combat.attacks.options import UNARMED, AttackOption
from powerpatch.rules.combat.attacks.platforms import find_attack, shelter_of
from powerpatch.rules.combat.attacks.reach import mover, range_of
from powerpatch.rules.combat.attacks.weaknesses import banes_among
from powerpatch.rules.combat.commands.grappling import BreakFree
from powerpatch.rules.combat.commands.work import WorkOn
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.combat.turns.closing import plan_lasting_harm
from powerpatch.rules.combat.turns.initiative import entrant_of
from powerpatch.rules.powers.effects import Effect, Grant, Lasts
from powerpatch.rules.powers.terrain import ActiveTerrain
from powerpatch.rules.scenes.goals import ActiveGoal, Goal
from powerpatch.rules.scenes.tasks import SceneTask
from powerpatch.rules.scenes.zones import Map, Zone
from powerpatch.simulation.tactics.attacking import (
    AttackChoice,
    Promise,
    Style,
    promise_of,
    readying,
    swings_at,
    worth_of_damage,
    worth_of_ramming,
)
from powerpatch.simulation.tactics.candidates import CandidateAction, On, powers_of
from powerpatch.simulation.tactics.foresight import opening_chance, outcomes
from powerpatch.simulation.tactics.sketches import MOST_SKETCHES, Key, Sketch, key_of, sketch_in

SHREWD = Style(shrewd=True)
RAMMING = AttackChoice("")
_MOST_PAIRS = 40_000
_NEARLY_SURE = 1 - 1e-6
_TWO_ZONES = Map((Zone("Here", distance=0), Zone("There", distance=0)))
_TURNS_AT_LEVEL = {0: 1.5, 1: 5.0}  # by the Duration table; the rest outlast a fight


class RatedSwing(NamedTuple):
    swing: AttackChoice
    promise: Promise
    reach: Key[AttackOption]
    actions: int = 1  # with any readying
    exposes: bool = False  # the target, to a substance that it fears


class Prospect(NamedTuple):
    """One way in which an attempt changes a stage."""

    actor: Sketch
    target: Sketch | None  # none for an attempt on oneself
    joined: tuple[Sketch, ...]
    laid: ActiveTerrain | None
    won_over: float  # the turns for which the target changes sides
    on_loan: bool  # that is too briefly to defeat it
    kept_up: bool  # so that its user cannot attack
    hostile: bool  # it drops whatever its user was keeping up


@lru_cache(_MOST_PAIRS)
def swings(actor: Sketch, target: Sketch, style: Style) -> tuple[RatedSwing, ...]:
    """Every attack that it could make from close by."""
    if actor.is_bare or target.is_bare:
        return _staged_swings(actor, target, style)
    theirs = {rated.swing: rated.promise for rated in swings(actor.bare, target, style)}
    bare = {rated.swing: rated.promise for rated in swings(actor.bare, target.bare, style)}
    return tuple(
        rated._replace(
            promise=Promise(*map(_together, rated.promise, theirs[rated.swing], bare[rated.swing]))
        )
        if rated.swing in theirs and rated.swing in bare
        else rated
        for rated in swings(actor, target.bare, style)
    )


@lru_cache(_MOST_PAIRS)
def lands(candidate: CandidateAction, actor: Sketch, target: Sketch) -> float:
    """The chance that it wins its contest, if it has one."""
    if actor.is_bare or target.is_bare:
        fight, who, whom = actor.stage(target)
        attempt = candidate.attempt
        if candidate.moves:  # which needs somewhere to put its target
            fight = fight.map_combatants(lambda one: replace(one, zone="Here"))
            fight, attempt = replace(fight, map=_TWO_ZONES), candidate.with_action(zone="There")
        return opening_chance(attempt.out_of_turn(who, whom), fight)
    pairs = ((actor, target.bare), (actor.bare, target), (actor.bare, target.bare))
    return _together(*(lands(candidate, *pair) for pair in pairs))


@lru_cache(_MOST_PAIRS)
def threat(actor: Sketch, target: Sketch) -> float:
    """What a turn's actions are worth against one enemy, where 1 puts it out."""
    if not (actions := tempo(actor)):
        return 0
    worths = [rated.promise.worth / rated.actions for rated in swings(actor, target, SHREWD)]
    for candidate in powers_of(actor):
        if On.FOES in candidate.on and candidate.power and not actor.combatant.snare:
            disabling = _worth_of_landing(candidate.power.used_effect)
            if disabling > max(worths, default=0):
                worths.append(disabling * lands(candidate, actor, target))
    return actions * max(worths, default=0)


@lru_cache(_MOST_PAIRS)
def prospects(
    candidate: CandidateAction, actor: Sketch, target: Sketch | None, is_a_friend: bool
) -> dict[Prospect, float]:
    """The chance of each way that it can come out. Neither should bear any effect yet."""
    fight, who, whom = actor.stage(target)
    if is_a_friend:
        fight = fight.map_combatants(lambda one: replace(one, side=fight[who].side))

    def summary(after: Fight) -> Prospect:
        new = [active for one in after.combatants for active in one.status.effects]
        control = (turns_of(a.effect, a.level) for a in new if a.effect.controls)
        return Prospect(
            sketch_in(after, who, passing=True),
            sketch_in(after, whom, passing=True) if target else None,
            tuple(sketch_in(after, one.id) for one in after.combatants if one.id not in fight),
            next(iter(after.terrain), None),
            max(control, default=0),
            any(a.effect.controls and a.is_brief for a in new),
            any(a.effect.lasts is Lasts.KEPT_UP for a in new)
            or any(t.kept_up for t in after.terrain),
            after.slots[who].attacked,
        )

    return outcomes(candidate.attempt.out_of_turn(who, whom), fight, summary)


@lru_cache(_MOST_PAIRS)
def changed(sketch: Sketch, before: Sketch, after: Sketch) -> Sketch:
    """With what befell a plainer sketch of it, on a stage."""
    old, new, own = before.outline, after.outline, sketch.outline
    return sketch.under(new.effects).but(
        track=own.track if new.track == old.track else new.track,
        access=replace(own.access, everyday_form=new.access.everyday_form),
        copied=new.copied or own.copied,
    )


@lru_cache(MOST_SKETCHES)
def tempo(sketch: Sketch) -> int:
    """Its actions in a turn."""
    fight, who, _ = sketch.stage()
    fighter = fight[who]
    if not fighter.can_act:
        return 0
    lost = sum(active.effect.costs_actions for active in fighter.effects_in_force)
    return max(entrant_of(fight, fighter).actions - lost, 0)


@lru_cache(MOST_SKETCHES)
def wasting(sketch: Sketch) -> float:
    """What each turn's lasting harm is worth against it."""
    fight, who, _ = sketch.stage()
    harms = (active for active in fight[who].effects_in_force if active.effect.harms)
    return sum(worth_of_damage(plan_lasting_harm(fight, fight[who], active)) for active in harms)


@lru_cache(MOST_SKETCHES)
def breaks_free(sketch: Sketch) -> float:
    """Its chance with one action."""
    return opening_chance(BreakFree(free=True), sketch.stage()[0])


@lru_cache(MOST_SKETCHES)
def phases(sketch: Sketch) -> tuple[tuple[float, Sketch], ...]:
    """How it will be as its effects wear off, and until what turn. The last is for good."""
    turns = {borne: turns_of(borne[0].value, borne[1]) for borne in sketch.outline.effects}
    if sketch.combatant.snare and (chance := breaks_free(sketch)):
        turns |= {b: min(t, 1 / chance) for b, t in turns.items() if b[0].value.holds}
    return tuple(
        (end, sketch.but(effects=tuple(borne for borne in turns if turns[borne] >= end)))
        for end in sorted({*turns.values(), inf})
    )


@lru_cache(MOST_SKETCHES)
def needs_readying(sketch: Sketch, power: str) -> bool:
    fight, who, _ = sketch.stage()
    return readying(fight, fight[who], power) is not None


@lru_cache(MOST_SKETCHES)
def knack(sketch: Sketch, task: SceneTask) -> float:
    """Its chance of one success."""
    goal = ActiveGoal(Goal(sketch.combatant.side, task=task))
    fight = sketch.stage()[0].with_fields(goals=(goal,))
    return opening_chance(WorkOn(free=True, anyway=True), fight)


def turns_of(effect: Effect, level: Rating) -> float:
    """About how long it lasts. The turn in which it begins counts as half."""
    if effect.spent_by or effect.lasts is Lasts.UNTIL_NEXT_ACTION:
        return 1
    match effect.lasts:
        case Lasts.TURNS:
            return effect.turns + 0.5
        case Lasts.TURN_PER_PL:
            return level.level + 0.5
        case Lasts.DURATION:
            return _TURNS_AT_LEVEL.get(level.level, inf)
    return inf


def _staged_swings(actor: Sketch, target: Sketch, style: Style) -> tuple[RatedSwing, ...]:
    fight, who, whom = actor.stage(target)
    attacker, rated = fight[who], []
    victims = {False: fight[whom]}
    if shelter_of(fight, fight[whom]) is Shelter.SEALED:
        victims[True] = mover(fight, whom)
    for at_its_vehicle, victim in victims.items():
        for swing in swings_at(fight, attacker, victim, style):
            used = (find_attack(fight, attacker, n) for n in (swing.using, swing.second) if n)
            option = min(used, key=lambda o: (not o.needs_contact, range_of(attacker, o)))
            rated.append(
                RatedSwing(
                    swing._replace(at_its_vehicle=at_its_vehicle),
                    promise_of(fight, attacker, victim, swing),
                    key_of(option),
                    2 if option.power and readying(fight, attacker, swing.using) else 1,
                    bool(option.power and banes_among(fight, victim, option.tags)),
                )
            )
    if (ramming := worth_of_ramming(fight, attacker, fight[whom])) > 0:
        rated.append(RatedSwing(RAMMING, Promise(ramming, ramming, ramming), key_of(UNARMED)))
    return tuple(rated)


def _together(one: float, other: float, neither: float) -> float:
    """A chance under two changes, from those under each alone."""
    if not neither:
        return max(one, other)
    odds = _odds(one) * _odds(other) / _odds(neither)
    return odds / (1 + odds)


def _odds(chance: float) -> float:
    chance = min(chance, _NEARLY_SURE)
    return chance / (1 - chance)


def _worth_of_landing(effect: Effect) -> float:
    """A rough measure, so that a power's user counts for what it is."""
    if effect.controls:
        return 1
    if Grant.HELPLESS in effect.grants:
        return 0.5
    return 0.3 if effect.holds or effect.harms else 0
