"""The sentences of a scene: moving, countdowns, goals, secrets, and how it came out."""

from powerpatch.dice.contest import Degree
from powerpatch.narration.units import count, listed
from powerpatch.narration.voice import Voice, say, stopped_once
from powerpatch.rules.combat.state.results import Decided, Ending, Result
from powerpatch.rules.scenes.events import (
    Aliased,
    Annotated,
    ClueFound,
    Concealed,
    CountdownNews,
    DoorSet,
    GoalNews,
    GoalSet,
    Moved,
    Opposed,
    SceneEdited,
    SightChanged,
    Tick,
    Worked,
)
from powerpatch.rules.scenes.goals import Goal

UNKNOWN_THREAT = "an unknown threat"  # a secret countdown that a shown goal names

_TICKS = {
    Tick.SET: "A countdown starts: “{name}”, in {turns}.",
    Tick.CHANGED: "The countdown “{name}” now has {turns} to go.",
    Tick.WORKED_ON: "{successes} will stop it.",
    Tick.STOPPED: "The countdown “{name}” is stopped.",
    Tick.RAN_OUT: "Time is up: {name}.",
    Tick.REMOVED: "The countdown “{name}” is removed.",
}


def aim_of(goal: Goal) -> str:
    """What a side must do, as a phrase."""
    if goal.hold_out:
        return f"hold out to the end of turn {goal.hold_out}"
    whom = f"{goal.subject} (at least {goal.at_least})" if goal.at_least else goal.subject
    if goal.rescue:
        return f"get {whom} safely to {goal.to}"
    if goal.bring:
        return f"bring {whom} to {goal.to}"
    if goal.escape:
        return f"{whom} escapes"
    if goal.defeat:
        return f"{'break' if goal.is_object else 'defeat'} {whom}"
    return f"stop {_countdown(goal.stop)}" if goal.stop else goal.task_name or goal.other


def _countdown(name: str) -> str:
    return name if name == UNKNOWN_THREAT else f"“{name}”"


@say.register
def _(event: Moved, voice: Voice) -> str:
    who = voice.name(event.who)
    if not event.to:
        return "" if event.actions_left else f"{who} slips out of sight."
    if event.placed:
        return f"{who} is now in {event.to}."
    along = f" with {listed(map(voice.name, event.bringing))}" if event.bringing else ""
    if event.actions_left:
        left = count(event.actions_left, "more action")
        return f"{who} heads for {event.to}{along}: {left} to go."
    return f"{who} moves to {event.to}{along}."


@say.register
def _(event: CountdownNews, voice: Voice) -> str:
    turns, successes = count(event.left, "turn"), _more_successes(event.left)
    return _TICKS[event.what].format(name=event.name, turns=turns, successes=successes)


def _more_successes(left: int) -> str:
    return count(left, "more success", "more successes")


@say.register
def _(event: GoalSet, voice: Voice) -> str:
    what = "No longer a goal" if event.removed else "A goal"
    return f"{what} for {event.goal.side}: {aim_of(event.goal)}."


@say.register
def _(event: SceneEdited, voice: Voice) -> str:
    return event.change


@say.register
def _(event: GoalNews, voice: Voice) -> str:
    side, aim = event.goal.side, aim_of(event.goal)
    if event.failed:
        return f"A goal for {side} can no longer be met: {aim}."
    if event.met:
        return f"A goal for {side} is met: {aim}."
    return f"{_more_successes(event.left)} to go."


@say.register
def _(event: Worked, voice: Voice) -> str:
    who, won = voice.name(event.who), event.degree.won
    if event.door:
        door = voice.name(event.door)
        return f"{who} picks the lock of {door}." if won else f"{who} fails to unlock {door}."
    task, gain = "a task", "makes headway"
    if goal := event.goal:
        task = f"“{goal.name}”" if goal.name else f"the {goal.task_name}"
        gain = "succeeds" if goal.task and goal.task.successes == 1 else gain
    return f"{who} works on {task}, and {gain if won else 'gets nowhere'}."


@say.register
def _(event: DoorSet, voice: Voice) -> str:
    return f"{voice.name(event.door)} is now {'open' if event.is_open else 'shut'}."


@say.register
def _(event: SightChanged, voice: Voice) -> str:
    return f"The way to {listed(event.zones)} is discovered." if event.zones else ""


@say.register
def _(event: ClueFound, voice: Voice) -> str:
    return f"A note is shared: “{event.title}”."


_VERDICTS = {
    Ending.LAST_STANDING: "Last side standing: {winner}.",
    Ending.NOBODY_STANDING: "Nobody is left standing.",
    Ending.CALLED_OFF: "The fight was called off.",
    Ending.GOAL: "The win goes to {winner}, whose goal is met{why}.",
    Ending.COUNTDOWN: "The win goes to {winner}, as time runs out{why}.",
    Ending.ALL_GOALS_MET: "The win goes to {winner}, with every goal met.",
    Ending.ALL_STOPPED: "The win goes to {winner}, with every countdown stopped.",
}
_LOSSES = {
    Ending.NOBODY_STANDING: "A loss for {loser}, with nobody left standing.",
    Ending.COUNTDOWN: "A loss for {loser}, as time runs out{why}.",
    Ending.GOALS_FAILED: "A loss for {loser}, whose goal has failed{why}.",
}


def verdict(result: Result) -> str:
    why = aim_of(result.goal) if result.goal else result.countdown and result.countdown.name
    words = (_LOSSES if result.loser else _VERDICTS)[result.how]
    because = f": {why}" if why else ""
    return stopped_once(words.format(winner=result.winner, loser=result.loser, why=because))


@say.register
def _(event: Decided, voice: Voice) -> str:
    return verdict(event.result)


@say.register
def _(event: Opposed, voice: Voice) -> str:
    verb = "wins" if event.degree.won else "ties" if event.degree is Degree.TIE else "loses"
    return f"{voice.name(event.who)} {verb} a roll against something unseen."


@say.register
def _(event: Concealed, voice: Voice) -> str:
    return f"{voice.name(event.who)} {'is hidden from the players' if event.hidden else 'appears'}."


@say.register
def _(event: Aliased, voice: Voice) -> str:
    name = voice.name(event.who)
    if not event.alias:
        return f"{event.was} turns out to be {name}." if name != event.was else ""
    return f"The players know {name} as {event.alias}." if voice.knows(event.who) else ""


@say.register
def _(event: Annotated, voice: Voice) -> str:
    return f"The notes on {voice.name(event.who)} are changed."
