"""Whether a scene is decided, and how it came out (T4, S4, S5, S7)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from powerpatch.dice.events import Event
from powerpatch.rules.combat.state.combatant import is_neutral
from powerpatch.rules.scenes.countdowns import Countdown, Ticking
from powerpatch.rules.scenes.goals import ActiveGoal, Goal

if TYPE_CHECKING:
    from powerpatch.rules.combat.state.fight import Fight


class Ending(StrEnum):
    LAST_STANDING = "last-standing"
    NOBODY_STANDING = "nobody-standing"
    CALLED_OFF = "called-off"
    GOAL = "goal"
    COUNTDOWN = "countdown"
    GOALS_FAILED = "goals-failed"  # this and the rest end a scene without an enemy (S7)
    ALL_GOALS_MET = "all-goals-met"
    ALL_STOPPED = "all-stopped"


@dataclass(frozen=True)
class Result:
    how: Ending
    winner: str = ""  # a side
    goal: Goal | None = None
    countdown: Countdown | None = None
    loser: str = ""  # a side that has lost with no winner


@dataclass(frozen=True)
class Decided(Event):
    result: Result


def judge(fight: "Fight") -> Result | None:
    """Goals come before having the last side standing."""
    if won := next((a.goal for a in fight.goals if a.met and a.goal.wins), None):
        return Result(Ending.GOAL, won.side, goal=won)
    result = _without_an_enemy(fight) if fight.one_sided else _by_who_stands(fight)
    if result or not fight.ended:
        return result
    return fight.last_result or Result(Ending.CALLED_OFF)


def sides_with_fighters(fight: "Fight") -> list[str]:
    """Whatever has become of them."""
    fighters = (one for one in fight.combatants if one.takes_turns)
    return list(dict.fromkeys(c.true_side for c in fighters if not is_neutral(c.true_side)))


def _by_who_stands(fight: "Fight") -> Result | None:
    racing = [clock for clock in _running(fight) if _can_be_beaten(fight, clock)]
    unbeaten = {*fight.sides_standing, *_sides_to_come(fight), *(c.wins for c in racing if c.wins)}
    match list(unbeaten):
        case []:
            return Result(Ending.NOBODY_STANDING)
        case [side] if not any(clock.loses == side for clock in racing):
            return Result(Ending.LAST_STANDING, side)
    return None


def _without_an_enemy(fight: "Fight") -> Result | None:
    side = next(iter(sides_with_fighters(fight)), None)
    if side is None:
        return None
    goals, to_come = [a for a in fight.goals if a.goal.side == side], _sides_to_come(fight)
    winning = [active for active in goals if active.goal.wins]
    if side not in (*fight.sides_standing, *to_come):
        return Result(Ending.NOBODY_STANDING, loser=side)
    if winning and all(active.failed for active in winning):
        return Result(Ending.GOALS_FAILED, goal=winning[-1].goal, loser=side)
    if winning or to_come - {side}:
        return None
    if goals:
        return Result(Ending.ALL_GOALS_MET, side) if all(a.met for a in goals) else None
    threats = [active.state for active in fight.countdowns if active.countdown.wins != side]
    return Result(Ending.ALL_STOPPED, side) if set(threats) == {Ticking.STOPPED} else None


def _running(fight: "Fight") -> list[Countdown]:
    return [active.countdown for active in fight.countdowns if active.is_running]


def _sides_to_come(fight: "Fight") -> set[str]:
    clocks = {clock.name for clock in _running(fight)}
    due = (arrival for arrival in fight.arrivals if arrival.turn or arrival.countdown in clocks)
    return {one.side for arrival in due for one in arrival.combatants if one.is_belligerent}


def _can_be_beaten(fight: "Fight", clock: Countdown) -> bool:
    """By stopping it, or by a goal that would end the scene first."""

    def beats_it(active: ActiveGoal) -> bool:
        side = active.goal.side
        is_against = side == clock.loses if clock.loses else side != clock.wins
        return is_against and active.goal.wins and not active.failed

    return bool(clock.stopped_by) or any(map(beats_it, fight.goals))
