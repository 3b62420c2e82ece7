"""Everything that one fighter could do in a fight, in the order of what it gains its side."""

from collections.abc import Iterator
from statistics import fmean

from powerpatch.rules.combat.commands.moving import Move
from powerpatch.rules.scenes.orders import Punches
from powerpatch.simulation.tactics.attacking import Style, can_stay_aloft
from powerpatch.simulation.tactics.candidates import (
    EVADING,
    GRAPPLING,
    TENDING,
    CandidateAction,
    powers_of,
)
from powerpatch.simulation.tactics.choices import Choice, Duty
from powerpatch.simulation.tactics.options import Skill, Tactics, Target
from powerpatch.simulation.tactics.orders import WAIT, Attempt, Give, Instruction
from powerpatch.simulation.tactics.outcomes import TOO_LITTLE, uses_of
from powerpatch.simulation.tactics.scales import Scales, Weighed, with_changed
from powerpatch.simulation.tactics.ways import Approach

_HOPELESS = 0.1  # of the best attack that it has on anyone
_A_TURN_SAVED = 0.7  # by putting out someone who has yet to act
_GO_ALOFT = Instruction(Give(Move(aloft=True)))


def weigh(scales: Scales, tactics: Tactics, style: Style) -> list[Choice]:
    candidates = [] if tactics.skill is Skill.SIMPLE else list(_candidates(scales, tactics))
    has_more = bool(candidates) or scales.is_keeping or scales.holds_out or tactics.is_expert
    found = list(_attacks(scales, tactics, style, has_more))
    for candidate in candidates:
        found += uses_of(scales, candidate, tactics.area_catches)
    if scales.is_keeping or scales.holds_out:
        found.append(Choice(Instruction(WAIT), gain=0))
    found.sort(key=lambda choice: -round(choice.gain or 0, 9))
    if found and tactics.skill is not Skill.SIMPLE and (rising := _taking_off(scales, found[0])):
        found.insert(0, rising)
    return found


def _candidates(scales: Scales, tactics: Tactics) -> Iterator[CandidateAction]:
    me = scales.view.me
    yield from powers_of(me.sketch)
    if not me.sketch.combatant.track.is_person:
        return
    # A stranglehold goes by the holder's stance, and not by its orders.
    if (tactics.is_expert or scales.chases_loot) and me.orders.punches is not Punches.PULLED:
        yield GRAPPLING
    if tactics.is_expert:
        yield from TENDING
    if scales.holds_out:
        yield EVADING


def _attacks(scales: Scales, tactics: Tactics, style: Style, has_more: bool) -> Iterator[Choice]:
    """Short of an expert, one goes for anyone at random, but for its prey or a weakness.

    A choice that has no rival needs no gain.
    """
    found = _worth_going_for(scales, style)
    picks = scales.prey or (tactics.is_expert and tactics.target is Target.SPREAD)
    singled_out = {id: best for id, best in found.items() if picks or best.rated.exposes}
    has_rivals = has_more or len(singled_out) > (1 if picks else 0)
    gains = {id: _gain_by(scales, tactics, id, best) for id, best in found.items() if has_rivals}
    for id, best in singled_out.items():
        deed = Instruction(best.order(tactics.area_catches, tactics.is_expert), id)
        yield Choice(deed, best.way, gains.get(id), scales.why if id in scales.prey else None)
    if found and not picks:
        unheeded = (id for id in scales.view.foes if id not in scales.foes)
        yield Choice(None, gain=fmean(gains.values()) if gains else None, among=(*found, *unheeded))


def _gain_by(scales: Scales, tactics: Tactics, id: str, attack: Approach) -> float:
    view, start = scales.view, scales.let_go
    gain = attack.worth * scales.gain(scales.without(start.board, id), start)
    if attack.rated.swing.area:
        gain *= scales.caught_with(id, tactics.area_catches)
    if tactics.is_expert and id not in view.position.have_acted:
        gain *= 1 + _A_TURN_SAVED / scales.estimator.length
    if scales.holds_out and view.me.aloft and attack.rated.reach.value.needs_contact:
        gain += _gain_by_flying(scales, start, view.figures[id].aloft)
    return gain + scales.gain_by_letting_go


def _worth_going_for(scales: Scales, style: Style) -> dict[str, Approach]:
    """Its prey, if it can hurt that; and never a friend on loan while there is anyone else."""
    view, found = scales.view, {}
    for id in scales.foes:
        own = style._replace(ganging_up=True) if id in view.position.set_upon else style
        if best := view.approach(id, own):
            found[id] = best
    least = _HOPELESS * max((best.worth for best in found.values()), default=0)
    prey = {id: found[id] for id in scales.prey if id in found}
    if scales.why is not Duty.HAS_A_TARGET:
        prey = {id: best for id, best in prey.items() if best.worth > least / 2}
    foes = {id: best for id, best in found.items() if not view.is_on_loan(id)}
    return prey or {id: best for id, best in foes.items() if best.worth >= least} or foes or found


def _taking_off(scales: Scales, then: Choice) -> Choice | None:
    """It is free, so it comes first whenever it helps and what follows does not undo it."""
    view, sketch = scales.view, scales.view.me.sketch
    can_rise = view.position.has_free_move and sketch.combatant.can_fly and not view.me.aloft
    if not can_rise or then.way.step or view.ground.map[view.me.zone].low:
        return None
    power = then.deed.order.power if then.deed and isinstance(then.deed.order, Attempt) else None
    reaches = (c.reach.value for c in powers_of(sketch) if c.attempt.power == power)
    from_afar = any(not reach.needs_contact for reach in reaches)
    if not (from_afar or scales.holds_out or can_stay_aloft(sketch.but(aloft=True).combatant)):
        return None
    gain = _gain_by_flying(scales, scales.now, True)
    return Choice(_GO_ALOFT, gain=gain) if gain > TOO_LITTLE else None


def _gain_by_flying(scales: Scales, start: Weighed, aloft: bool) -> float:
    who = scales.view.who
    sketch = start.board[who].sketch.but(aloft=aloft)
    return scales.gain(with_changed(start.board, who, sketch=sketch), start)
