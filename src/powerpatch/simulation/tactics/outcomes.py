"""What each use of a power, or other attempt, would gain.

The ways that it came out on a stage, between bare sketches, are laid over the real board.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import inf

from powerpatch.rules.combat.attacks.reach import zone_out_of_reach
from powerpatch.simulation.tactics.board import BoardFigure, Ground, ground_of, standing_on
from powerpatch.simulation.tactics.candidates import GRAPPLING, CandidateAction, On, variants_of
from powerpatch.simulation.tactics.choices import Choice
from powerpatch.simulation.tactics.estimate import Piece
from powerpatch.simulation.tactics.matchups import (
    SHREWD,
    Prospect,
    changed,
    lands,
    needs_readying,
    prospects,
)
from powerpatch.simulation.tactics.orders import Attempt, Instruction
from powerpatch.simulation.tactics.scales import Board, Scales, with_changed
from powerpatch.simulation.tactics.sketches import Borne, Sketch
from powerpatch.simulation.tactics.ways import Footing, Vantage, Way, approach, can_send, vantage

TOO_LITTLE = 1e-6
_LONG_SHOT, _DECISIVE = 0.15, 0.25  # a chance, and the gain that is worth trying it for
_SELF_REGARD = 2  # times as much must a friend gain, to be helped in a fighter's own place


def uses_of(scales: Scales, candidate: CandidateAction, catches: int) -> list[Choice]:
    """Those that would gain anything."""
    if scales.view.me.on_loan and On.FOES not in candidate.on:
        return []  # whatever a thrall makes of itself, it takes back to its own side
    if On.PLACES in candidate.on:
        found = list(_on_places(scales, candidate))
    else:
        found = list(_on_people(scales, candidate, catches))
    own = next((choice for choice in found if choice.deed and not choice.deed.target), None)
    least = _SELF_REGARD * (own.gain or 0) if own and On.FRIENDS in candidate.on else 0
    return [c for c in found if (c.gain or 0) > max(TOO_LITTLE, 0 if c is own else least)]


def _on_people(scales: Scales, candidate: CandidateAction, catches: int) -> Iterator[Choice]:
    view = scales.view
    for id in _targets(scales, candidate.on):
        target, place = view.figures[id], _vantage(scales, candidate, id)
        if place is None or _bears(target, candidate):
            continue
        for variant in variants_of(candidate, target.sketch.bare):
            if not variant.moves or id == view.who:
                attempt, gain = variant.attempt, _gain(scales, variant, id)
            elif place.way.step:
                continue
            else:
                attempt, gain = _best_throw(scales, variant, id)
            if gain <= 0:
                continue
            if variant.power and variant.power.area and not variant.copies:
                attempt = replace(attempt, catches=catches)
                gain *= scales.caught_with(id, catches)
            gain *= place.pace / _actions_for(view.me, variant)
            if On.FOES in variant.on:
                gain += scales.gain_by_letting_go
            deed = Instruction(attempt, "" if id == view.who else id)
            yield Choice(deed, place.way, gain, scales.why if id in scales.prey else None)


def _gain(scales: Scales, candidate: CandidateAction, id: str) -> float:
    view, target = scales.view, scales.view.figures[id]
    is_a_friend, has_a_rider = target.side == view.side, candidate.power and candidate.power.rider
    staged = (
        target.sketch.plain if On.THE_HURT in candidate.on or has_a_rider else target.sketch.bare
    )
    actor = staged if id == view.who else view.me.sketch.bare
    scale = 1.0  # how much likelier it is to land than it was on the stage
    if not is_a_friend and (usual := lands(candidate, actor, staged)):
        scale = lands(candidate, view.me.sketch, target.sketch) / usual
    ends = prospects(candidate, actor, None if id == view.who else staged, is_a_friend)
    gain = works = 0.0
    for prospect, chance in ends.items():
        start = scales.let_go if prospect.hostile else scales.now
        if not (is_a_friend or id in start.board):
            return 0
        if prospect.on_loan and not scales.is_better_off_without(id):
            return 0
        board = _with_the_actor(scales, start.board, actor, prospect)
        if prospect.target:
            _lay_over(scales, board, id, staged, prospect.target)
        lasts = 1.0
        if prospect.won_over and id in board:
            board = with_changed(board, id, is_ours=True, is_prey=False)
            lasts = scales.estimator.share(prospect.won_over)
        if board != start.board:
            works += chance * scale
            gain += chance * scale * lasts * scales.gain(board, start)
    return 0 if works < _LONG_SHOT and gain < _DECISIVE * works else gain


def _with_the_actor(scales: Scales, board: Board, staged: Sketch, prospect: Prospect) -> Board:
    """As it leaves its user, with anyone whom it summons."""
    who = scales.view.who
    board = with_changed(board, who, keeping=True) if prospect.kept_up else dict(board)
    _lay_over(scales, board, who, staged, prospect.actor)
    return board | {f"+{n}": Piece(sketch, True) for n, sketch in enumerate(prospect.joined)}


def _lay_over(scales: Scales, board: Board, id: str, before: Sketch, after: Sketch) -> None:
    if before is after:
        return
    piece = board.get(id) or scales.piece(id)
    sketch = changed(piece.sketch, before, after)
    one = sketch.combatant
    drops_the_loot = scales.chases_loot and piece.is_prey and (one.snare or one.is_helpless)
    if drops_the_loot or not one.is_up:
        board.pop(id, None)
    elif sketch.outline != piece.sketch.outline:
        board[id] = piece._replace(sketch=sketch)


def _on_places(scales: Scales, candidate: CandidateAction) -> Iterator[Choice]:
    """Terrain, in each zone with anyone in it, but never a hazard on the helpless (P14)."""
    view, me, figures = scales.view, scales.view.me, scales.view.figures
    prospect = next(iter(prospects(candidate, me.sketch.bare, None, True)), None)
    if not (prospect and prospect.laid and candidate.power):
        return
    laid, start = prospect.laid, scales.let_go if prospect.hostile else scales.now
    spared = {other.zone for other in view.ground.terrain if other.name == laid.name}
    if laid.terrain.hazard:
        spared |= {one.zone for one in figures.values() if _is_at_its_mercy(one, view.side)}
    for zone in dict.fromkeys(figures[id].zone for id in start.board):
        is_too_far = zone_out_of_reach(view.ground.fight, me.combatant, candidate.power, zone)
        if is_too_far or zone in spared:
            continue
        terrain = (*view.ground.terrain, replace(laid, zone=zone, source="", last_turn=None))
        ground = ground_of(view.ground.map, terrain)
        board = _with_the_actor(scales, start.board, me.sketch.bare, prospect)
        for id in (id for id in start.board if figures[id].zone == zone):
            board[id] = board[id]._replace(sketch=standing_on(ground, zone, board[id].sketch))
        gain = scales.gain(board, start) / _actions_for(me, candidate)
        deed = Instruction(candidate.with_action(zone=zone))
        yield Choice(deed, gain=gain + start.chance - scales.now.chance)


def _best_throw(scales: Scales, candidate: CandidateAction, id: str) -> tuple[Attempt, float]:
    """Into a hazard, or to where a foe will lose most time in coming back (P13)."""
    view, start, foe = scales.view, scales.let_go, scales.view.figures[id]
    chance = lands(candidate, view.me.sketch, foe.sketch)
    if id not in start.board or chance < _LONG_SHOT:
        return candidate.attempt, 0
    idle, gains = scales.gain(with_changed(start.board, id, keeping=True), start), {"": 0.0}
    for zone, lost, harms in _throws(view.ground, view.me, candidate, foe):
        gains[zone] = idle * scales.estimator.share(max(lost, 0))
        if harms:
            hurt = start.board[id].sketch.under(harms)
            gains[zone] += scales.gain(with_changed(start.board, id, sketch=hurt), start)
    zone = max(gains, key=gains.__getitem__)
    return candidate.with_action(zone=zone) if zone else candidate.attempt, chance * gains[zone]


@lru_cache(maxsize=8192)
def _throws(
    ground: Ground, me: BoardFigure, candidate: CandidateAction, foe: BoardFigure
) -> list[tuple[str, float, list[Borne]]]:
    """Each zone that it could be sent to, with the actions that it would lose and the hazards."""

    def actions_to_return(zone: str) -> float:
        best = approach(Footing(ground, foe.moved_to(zone)), me, SHREWD, None)
        return int(best.way.actions) if best else inf

    if (lost_already := actions_to_return(foe.zone)) == inf:
        return []
    zones = (z.name for z in ground.map.zones if can_send(ground, me, candidate, foe.zone, z.name))
    losses = ((zone, actions_to_return(zone) - lost_already) for zone in zones)
    return [(zone, lost, ground.harms_in(zone, foe.sketch)) for zone, lost in losses if lost < inf]


def _targets(scales: Scales, on: On) -> Iterator[str]:
    view, figures = scales.view, scales.view.figures
    if On.SELF in on:
        yield view.who
    if On.FOES in on:
        foes = [id for id in scales.prey if figures[id].stands] or scales.foes
        yield from (id for id in foes if figures[id].stands and not view.is_on_loan(id))
    for_friends, for_the_hurt = On.FRIENDS in on, On.THE_HURT in on
    if not (for_friends or for_the_hurt):
        return
    for id, one in figures.items():
        if id == view.who or one.side != view.side or one.on_loan:
            continue
        fighter, is_heeded = one.sketch.combatant, id in scales.now.board
        is_hurt = fighter.takes_turns and (not fighter.is_up or (fighter.wounded and is_heeded))
        if (for_friends and is_heeded) or (for_the_hurt and is_hurt):
            yield id


def _vantage(scales: Scales, candidate: CandidateAction, id: str) -> Vantage | None:
    view, target = scales.view, scales.view.figures[id]
    if id == view.who:
        return Vantage(Way(target.zone), 1)
    gap = view.gap_to(id)
    return vantage(view.footing, candidate.reach, target.zone, target.aloft, gap)


def _bears(target: BoardFigure, candidate: CandidateAction) -> bool:
    """Nobody renews an effect that is still working."""
    power = candidate.power
    if power is None:
        return candidate is GRAPPLING and bool(target.sketch.combatant.snare)
    return not power.rider and power.used_effect.name in target.sketch.effect_names


def _actions_for(user: BoardFigure, candidate: CandidateAction) -> int:
    name = candidate.attempt.power
    return 2 if name and needs_readying(user.sketch, name) else 1


def _is_at_its_mercy(one: BoardFigure, side: str) -> bool:
    """A bystander, or one of its own who has fallen."""
    person = one.sketch.combatant
    return person.bystander or (one.side == side and person.track.is_person and not one.stands)
