"""What a scene holds, and how its countdowns, goals and arrivals stand, in a few words each."""

from collections import Counter
from typing import NamedTuple

from powerpatch.narration.units import capitalized, count
from powerpatch.rules.combat.state.fight import Arrival, Fight
from powerpatch.rules.combat.turns.objectives import Headcount
from powerpatch.rules.encounter import Encounter
from powerpatch.rules.scenes.countdowns import ActiveCountdown, Ticking
from powerpatch.rules.scenes.goals import ActiveGoal

# By the field of a `Goal` that each fills.
GOAL_KINDS = {
    "defeat": "Defeat or break",
    "hold_out": "Hold out",
    "rescue": "Rescue",
    "bring": "Bring loot",
    "task": "Do a task",
    "escape": "Escape a chase",
    "stop": "Stop a countdown",
    "other": "Something else",
}


class Progress(NamedTuple):
    done: int
    needed: int
    text: str
    is_over: bool = False
    has_failed: bool = False


def countdown_progress(fight: Fight, active: ActiveCountdown) -> Progress:
    """In turns that have gone by."""
    turns, left = active.countdown.turns, fight.turns_left(active)
    if not active.is_running:
        fate = "stopped" if active.state is Ticking.STOPPED else "time is up"
        return Progress(turns, turns, fate, is_over=True)
    return Progress(turns - left, turns, f"{count(left, 'turn')} left" if left > 1 else "last turn")


def countdown_terms(fight: Fight, active: ActiveCountdown) -> list[str]:
    """How far the work to stop it has come, what it does if it runs out, and what else stops it."""
    countdown, stopper = active.countdown, active.countdown.stopped_by
    terms = []
    if stopper and stopper.task:
        tally = f"{active.successes} of {count(stopper.successes, 'success', 'successes')}"
        where = f" in {stopper.zone}" if stopper.zone else ""
        terms.append(f"{tally} at {capitalized(stopper.task)}{where} to stop it")
    if countdown.wins:
        terms.append(f"a win for {countdown.wins}")
    if countdown.loses:
        terms.append(f"a loss for {countdown.loses}")
    if countdown.damage is not None:
        caught = f"in {countdown.zone}" if countdown.zone else "to everyone"
        terms.append(f"lethal damage {countdown.damage} {caught}")
    terms += [f"brings in {who_arrives(a)}" for a in fight.arrivals if a.countdown == active.name]
    if stopper and stopper.breaking:
        terms.append(f"stopped by breaking {stopper.breaking}")
    return terms


def goal_progress(fight: Fight, active: ActiveGoal) -> Progress:
    """In turns held out, in successes, or in those whom it names."""
    goal = active.goal
    done, lost, _, needed = Headcount.of(fight, active)
    if goal.task:
        done, needed = active.successes, goal.task.successes
    needed = goal.hold_out or needed
    if fight.has_achieved(active):
        return Progress(needed, needed, "met", is_over=True)
    if active.failed:
        return Progress(min(done, needed), needed, "failed", is_over=True, has_failed=True)
    if goal.hold_out:
        left = goal.hold_out - fight.open_turn + 1
        if left < 1:
            return Progress(needed, needed, "past", is_over=True)
        return Progress(needed - left, needed, f"{count(left, 'turn')} to go")
    if done >= needed:  # the rest are out of a seat's sight
        return Progress(done, done + 1, f"{done} so far")
    tally = f"{done} of {needed}" if needed > 1 else "not yet"
    return Progress(done, needed, f"{tally}, {lost} lost" if lost else tally)


def goal_terms(active: ActiveGoal) -> list[str]:
    """What is rolled for it, whose it is, and what comes of it. A small screen shows the first."""
    goal, terms = active.goal, []
    if task := goal.task:
        where = f" in {task.zone}" if task.zone and goal.name else ""
        terms.append(f"{task.rolled} against {task.difficulty}{where}")
    terms.append(f"a goal for {goal.side}" if goal.wins else f"a step for {goal.side}")
    if goal.note:
        terms.append(f"shares “{goal.note}”")
    return terms


def who_arrives(arrival: Arrival) -> str:
    names = Counter(one.sheet.name for one in arrival.combatants)
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in names.items())


def when_and_where(arrival: Arrival) -> str:
    when = f"on turn {arrival.turn}" if arrival.turn else f"when “{arrival.countdown}” runs out"
    zone = arrival.combatants[0].zone
    return f"{when}, in {zone}" if zone else when


def contents_in_words(encounter: Encounter) -> str:
    later = [entry for entry in encounter.entries if entry.arrives or entry.arrives_with]
    numbers = {
        "combatant": sum(entry.headcount for entry in encounter.entries),
        "zone": len(encounter.zones),
        "opening": len(encounter.openings),
        "arrival": len(later),
        "countdown": len(encounter.countdowns),
        "goal": len(encounter.goals),
        "chase": len(encounter.chases),
    }
    return ", ".join(count(number, noun) for noun, number in numbers.items() if number)
