"""The lab's tactics, lent to a real fight: what to do next, and why."""

import threading
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.rolling import RandomTable
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.commands.access import Chant, Prepare
from powerpatch.rules.combat.commands.pacing import EndTurn, Reload
from powerpatch.rules.combat.events import Struck
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.placing import place
from powerpatch.simulation.bench import race
from powerpatch.simulation.played import RealField
from powerpatch.simulation.tactics.board import surroundings_of
from powerpatch.simulation.tactics.choices import Choice
from powerpatch.simulation.tactics.commander import Commander, Intent, Routine, chase_due
from powerpatch.simulation.tactics.foresight import is_allowed
from powerpatch.simulation.tactics.options import Skill, Tactics
from powerpatch.simulation.tactics.orders import Instruction
from powerpatch.simulation.tactics.plans import plans_for
from powerpatch.simulation.trial import EVERYONE, Trial, sides_of

_MOST_SUGGESTIONS, _MOST_READYING = 3, 2
_FIGHTS_A_PLAN = 16  # people are waiting, and this is enough to tell a plan that is far better
_RACED = deque[tuple[object, dict[str, Tactics]]](maxlen=16)  # each with the scene that it is for
_RACING = threading.Lock()


@dataclass(frozen=True)
class Suggestion:
    command: FightCommand  # which may be only a step toward the deed
    deed: FightCommand
    stage: Fight  # as it would be for the deed, if nobody else did anything first
    choice: Choice


def suggestions(fight: Fight, blows: Iterable[Struck] = ()) -> list[Suggestion]:
    """An expert's best few for whoever is acting, given this turn's `blows` so far."""
    actor, chase = fight.active, chase_due(fight)
    found = [Suggestion(chase, chase, fight, Choice(None))] if chase else []
    if actor is None or not fight.is_acting(actor):
        if found:
            return found
        raise Refusal("Nobody has an action to take: move on to the next turn.")
    if actor.is_neutral:
        raise Refusal(f"{actor.label} is neutral, and so has no side to help.")
    usual = _with_plans(fight, {})
    experts = {side: replace(own, skill=Skill.EXPERT) for side, own in usual.items()}
    commander = _briefed(fight, experts, blows)

    def is_the_last(choice: Choice, intent: Intent) -> bool:
        if not (command := _command(choice.step, fight, actor.id)):
            return False
        one = Suggestion(command, *(_deed(choice, fight, actor.id) or (command, fight)), choice)
        is_idle = isinstance(command, EndTurn) and choice.gain is None
        if not (found and is_idle) and not any(_are_alike(one, other) for other in found):
            found.append(one)
        return is_idle or len(found) == _MOST_SUGGESTIONS

    routine = Routine(commander, RealField(fight, RandomTable(0)), actor.id, is_the_last)
    routine.act(commander.intent_of(fight, actor.id), surroundings_of(fight))
    return found


class Understudy:
    """Chooses each command of a real fight as a simulated fighter would, and gives none."""

    def __init__(
        self,
        fight: Fight,
        tactics: Mapping[str, Tactics],
        seed: int | None,
        blows: Iterable[Struck] = (),
    ) -> None:
        self._table, self._turn = RandomTable(seed), fight.turn
        self._commander = _briefed(fight, _with_plans(fight, tactics), blows)

    def next_command(self, fight: Fight) -> FightCommand:
        actor = fight.active
        if chase := chase_due(fight):
            return chase
        if actor is None or not fight.has_action(actor):
            return EndTurn()
        if fight.turn != self._turn:
            self._turn = fight.turn
            self._commander.begin_turn()
        field = _Choosing(fight, self._table)
        intent = self._commander.intent_of(fight, actor.id)
        Routine(self._commander, field, actor.id).act(intent, surroundings_of(fight))
        return field.chosen


class _Choosing(RealField):
    chosen: FightCommand

    def give(self, command: FightCommand) -> None:
        if not is_allowed(command, self.fight):
            raise Refusal("The rules do not allow it.")
        self.chosen = command


def _with_plans(fight: Fight, tactics: Mapping[str, Tactics]) -> dict[str, Tactics]:
    """Every side's. Plans are raced once, and again only when the scene has changed."""
    try:
        trial = Trial.of(fight, tactics)
    except Refusal:  # nothing is left to decide, but people may still act
        return {
            side: tactics.get(side, tactics.get(EVERYONE, Tactics())) for side in sides_of(fight)
        }
    scene = (
        [(side, own, plans_for(fight, side, own)) for side, own in trial.tactics.items()],
        fight.settings,
        [(zone.name, zone.walls) for zone in fight.map.zones],
        [(active.goal, active.is_open) for active in fight.goals],
        [(active.countdown, active.state) for active in fight.countdowns],
        {c.id: (c.true_side, c.sheet, c.orders) for c in fight.everyone if not c.summoner},
    )
    with _RACING:
        if raced := next((own for other, own in _RACED if other == scene), None):
            return raced
        forecast = race(trial, _FIGHTS_A_PLAN)
        raced = (forecast.trial if forecast else trial).tactics
        _RACED.append((scene, raced))
    return raced


def _briefed(fight: Fight, tactics: Mapping[str, Tactics], blows: Iterable[Struck]) -> Commander:
    """One who remembers what has happened in this turn."""
    commander = Commander(fight, tactics)
    commander.memory.have_acted.update(set(fight.order) - set(fight.queue))
    for blow in blows:
        if blow.attacker in fight and blow.hit is not None:
            first = (fight[blow.attacker].side, blow.attacker)
            commander.memory.first_attackers.setdefault(blow.target, first)
    return commander


def _are_alike(one: Suggestion, other: Suggestion) -> bool:
    """The same deed, or the same one on another of several who are in the same state."""
    if one.deed == other.deed:
        return True
    this, that = one.choice, other.choice
    if not (this.deed and that.deed and this.deed.order == that.deed.order):
        return False
    if len(caught := set(one.deed.people_named)) > 1 and caught == set(other.deed.people_named):
        return True  # an area attack, whichever of them it is aimed at
    return bool(this.gain) and (this.gain, this.way) == (that.gain, that.way)


def _deed(choice: Choice, fight: Fight, who: str) -> tuple[FightCommand, Fight] | None:
    """What any moving and readying lead up to."""
    if (way := choice.way).step and way.step != choice.deed:
        aloft = way.aloft or (fight[who].aloft and not fight.map[way.zone].low)
        fight = place(fight, mover(fight, who).id, way.zone, aloft).with_slot(who, moved=True)
    command = _command(choice.deed, fight, who)
    for _ in range(_MOST_READYING):
        if isinstance(command, Prepare | Chant | Reload):
            fight = replace(command, free=True).take(fight, RandomTable(0))
            command = _command(choice.deed, fight, who)
    return (command, fight) if command else None


def _command(step: Instruction | None, fight: Fight, who: str) -> FightCommand | None:
    command = step and step.order(fight, RandomTable(0), who, *filter(None, [step.target]))
    return command if command and is_allowed(command, fight) else None
