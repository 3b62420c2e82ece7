"""Finding the way: what it takes to get to each zone, and where best to act on someone from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.reach import (
    Span,
    mover,
    out_of_reach,
    range_penalty,
    span_to,
    zone_out_of_reach,
)
from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.combat.commands.work import WorkOn, jobs_for
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.structures import Structure
from powerpatch.rules.combat.turns.travel import actions_for_step, passes_walls
from powerpatch.rules.scenes.openings import Opening, OpeningState, Passage
from powerpatch.rules.vehicles.commands.driving import Ram
from powerpatch.simulation.tactics.attacking import Style
from powerpatch.simulation.tactics.board import BoardFigure, Ground
from powerpatch.simulation.tactics.candidates import CandidateAction, powers_of
from powerpatch.simulation.tactics.matchups import (
    RAMMING,
    SHREWD,
    RatedSwing,
    knack,
    swings,
    wasting,
)
from powerpatch.simulation.tactics.orders import Attempt, FighterOrder, Give, Instruction, Strike
from powerpatch.simulation.tactics.sketches import Key, Sketch, sketch_alone

_MOST_KEPT = 30_000
_A_FREE_MOVE = 0.05  # of an action, so that nobody moves for nothing
_A_LATER_FREE_MOVE = 0.5  # there is one a turn, beside an action
_HOPELESS = 0.02  # the chance, with one action, of opening a way
_HINDERED = 0.6  # what is left of a shot into cover, or at long range
_RAM = Attempt(Ram(target=""), "target")
_strike = lru_cache(_MOST_KEPT)(Strike)  # equal ones are then quick to compare


class Footing(NamedTuple):
    """Someone who is about to set out."""

    ground: Ground
    figure: BoardFigure
    has_free_move: bool = True
    stays: bool = False  # in its zone


class Way(NamedTuple):
    zone: str  # where it leads
    actions: float = 0  # on average, with any opening and breaking
    step: Instruction | None = None  # the first; none if it is already there
    via: str = ""  # the zone that this step goes to, unless something must first be opened
    aloft: bool = False  # it must rise, to reach a flier


class Vantage(NamedTuple):
    way: Way
    pace: float  # what an action is worth from there, with the going, as a share of a clear one


class Approach(NamedTuple):
    """The best attack on someone, and the way to where it is made."""

    rated: RatedSwing
    way: Way
    worth: float  # for each action

    def order(self, catches: int, buys: bool) -> FighterOrder:
        swing = self.rated.swing
        return _RAM if swing == RAMMING else _strike(swing, catches if swing.area else 1, buys)


class _Exit(NamedTuple):
    to: str
    actions: int  # 0 for a move that is free once a turn
    step: Instruction
    opening: float = 0  # the actions that must first go on a door, window or wall


def ways_of(footing: Footing) -> dict[str, Way]:
    """To every zone that it can get to, the nearest first."""
    figure = footing.figure
    if footing.stays or not figure.zone:
        return {figure.zone: Way(figure.zone)}
    return ways_from(footing.ground, figure.sketch.unhurt, figure.zone, footing.has_free_move)


@lru_cache(_MOST_KEPT)
def ways_from(ground: Ground, sketch: Sketch, start: str, has_free_move: bool) -> dict[str, Way]:
    found: dict[str, Way] = {}
    frontier, tried = [(0.0, 0, Way(start))], 0
    while frontier:
        *_, way = heappop(frontier)
        if found.setdefault(way.zone, way) is not way:
            continue
        for to, actions, step, opening in _exits(ground, sketch, way.zone):
            if to in found:
                continue
            if way.step:
                cost = opening + (actions or _A_LATER_FREE_MOVE) + peril(ground, sketch, way.zone)
                onward = way._replace(zone=to, actions=way.actions + cost)
            else:
                cost = opening + (actions or (_A_FREE_MOVE if has_free_move else 1))
                onward = Way(to, cost, step, "" if opening else to)
            tried += 1
            heappush(frontier, (onward.actions, tried, onward))
    return found


@lru_cache(_MOST_KEPT)
def approach(footing: Footing, foe: BoardFigure, style: Style, gap: int | None) -> Approach | None:
    """Only the attack that it always uses, if that can be made to reach."""
    actor, found = footing.figure.sketch, []
    for rated in swings(actor, foe.sketch, style):
        if place := vantage(footing, rated.reach, foe.zone, foe.aloft, gap):
            drops, harms, worth = (chance * place.pace for chance in rated.promise)
            worth /= rated.actions
            merit = (worth, drops, place.pace) if style.shrewd else (drops, harms, place.pace)
            is_usual = rated.swing.using == actor.combatant.always_uses != ""
            found.append(((is_usual, merit), Approach(rated, place.way, worth)))
    return max(found, key=lambda option: option[0])[1] if found else None


@lru_cache(_MOST_KEPT)
def vantage(
    footing: Footing, reach: Key[AttackOption], zone: str, aloft: bool, gap: int | None
) -> Vantage | None:
    """Where best to act from, on someone in this zone; `None` if nowhere will do."""
    figure, ground, option = footing.figure, footing.ground, reach.value
    actor, overhead = figure.sketch.combatant, aloft and not figure.aloft
    if gap is not None:
        is_short = out_of_reach(actor, actor, option, Span(gap, True, overhead))
        return None if is_short else Vantage(Way(figure.zone), 1)
    rises = overhead and option.needs_contact
    if rises and not _traveller(figure.sketch).can_fly:
        return None
    best = None
    for way in ways_of(footing).values():
        if best and best.pace >= 1 / (1 + way.actions):
            break
        span = span_to(ground.map, way.zone, zone)
        if out_of_reach(actor, actor, option, span):
            continue
        if rises:
            way = _rising(way, footing.has_free_move)
        pace = (1 - peril(ground, figure.sketch.unhurt, way.zone)) / (1 + way.actions)
        in_cover = (
            span.apart and option.reach is not Reach.MENTAL and ground.fight.zone_now(zone).cover
        )
        if in_cover or range_penalty(actor, option, span):
            pace *= _HINDERED
        if best is None or pace > best.pace:
            best = Vantage(way, pace)
    return best


def can_send(
    ground: Ground, user: BoardFigure, candidate: CandidateAction, start: str, to: str
) -> bool:
    """Whether its power, from where it stands, could put someone in another zone (P13)."""
    assert candidate.power
    if start == to or zone_out_of_reach(ground.fight, user.combatant, candidate.power, to):
        return False
    return candidate.power.phases or bool(ground.map.way(start, to))


def _rising(way: Way, has_free_move: bool) -> Way:
    if way.step is None:
        return Way(
            way.zone,
            _A_FREE_MOVE if has_free_move else 1,
            Instruction(Give(Move(aloft=True))),
            aloft=True,
        )
    if way.via == way.zone:
        return way._replace(step=Instruction(Give(Move(to=way.via, aloft=True))), aloft=True)
    return way._replace(aloft=True)


@lru_cache(_MOST_KEPT)
def peril(ground: Ground, sketch: Sketch, zone: str) -> float:
    """How much less a fighter likes a zone for its hazards, from 0 to nearly 1."""
    harms = ground.harms_in(zone, sketch)
    return min(2 * wasting(sketch.plain.under(harms)), 0.9) if harms else 0


@lru_cache(_MOST_KEPT)
def _exits(ground: Ground, sketch: Sketch, here: str) -> list[_Exit]:
    fight, who, _ = sketch.stage()
    ride = fight.ride_of(fight[who])
    if fight[who].snare or (ride and ride.track.pilot(fight, ride.owner) is not fight[who]):
        return []
    traveller, exits = _traveller(sketch), list(_leaps(ground, sketch, here))
    phases = passes_walls(traveller)
    for to in (zone.name for zone in ground.map.zones if zone.name != here):
        if (actions := actions_for_step(ground.fight, traveller, here, to)) is None:
            continue
        if phases or ground.map.passage(here, to) is Passage.EVERYTHING:
            exits.insert(0, _Exit(to, actions, Instruction(Give(Move(to=to)))))
            continue
        shut = (way for way in ground.map.ways_through if set(way.between) == {here, to})
        for chance, order in (means for way in shut for means in _openers(ground, sketch, way)):
            if chance > _HOPELESS:
                exits.append(_Exit(to, actions, Instruction(order), 1 / chance))
    return exits


def _leaps(ground: Ground, sketch: Sketch, here: str) -> Iterator[_Exit]:
    """By a power that moves its own user, such as a grapnel."""
    user = replace(sketch.combatant, zone=here)
    for candidate in powers_of(sketch):
        if not (candidate.moves and candidate.power and not candidate.power.rider):
            continue
        for to in (zone.name for zone in ground.map.zones if zone.name != here):
            is_clear = candidate.power.phases or ground.map.step(here, to) is not None
            if is_clear and not zone_out_of_reach(ground.fight, user, candidate.power, to):
                yield _Exit(to, 1, Instruction(candidate.with_action(zone=to)), 2 * _A_FREE_MOVE)


def _openers(ground: Ground, sketch: Sketch, shut: Opening) -> Iterator[tuple[float, FighterOrder]]:
    """Each means of opening it, with about what share of that one action does."""
    for job in jobs_for(ground.fight, ""):
        if job.serves == shut:
            yield knack(sketch, job.task), Give(WorkOn(task=job.name))
    track = Structure(damaged=shut.state is OpeningState.DAMAGED)
    barrier = ground.fight.barriers[shut.label].with_track(track)
    for rated in swings(sketch, sketch_alone(barrier, sketch.outline.settings.value), SHREWD):
        if rated.swing != RAMMING:
            yield rated.promise.worth / rated.actions, Strike(rated.swing, barrier=shut.label)


def _traveller(sketch: Sketch) -> Combatant:
    """Itself, or the vehicle that it is aboard."""
    if not sketch.outline.id:
        return sketch.combatant
    fight, who, _ = sketch.stage()
    return mover(fight, who)
