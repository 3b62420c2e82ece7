"""Working at a scene's tasks: stopping a countdown, meeting a goal, picking a lock (S3, S4, Z8)."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.attacks.reach import overruled_or_refused
from powerpatch.rules.combat.commands.tasks import Effort, TaskRolls, task_pool
from powerpatch.rules.combat.events import Attempted
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.ratings import find_trait
from powerpatch.rules.combat.state.structures import with_state
from powerpatch.rules.combat.turns.objectives import (
    stop_countdown,
    with_goal_changed,
    with_progress,
)
from powerpatch.rules.combat.turns.staging import running_countdown
from powerpatch.rules.scenes.countdowns import ActiveCountdown
from powerpatch.rules.scenes.events import CountdownNews, GoalNews, Tick, Worked
from powerpatch.rules.scenes.goals import ActiveGoal
from powerpatch.rules.scenes.openings import Opening, OpeningState
from powerpatch.rules.scenes.tasks import SceneTask


class Job(NamedTuple):
    """A task that is there to be done."""

    name: str
    task: SceneTask
    done: int  # successes
    zones: tuple[str, ...]  # where it can be done; with none, anywhere
    serves: ActiveCountdown | ActiveGoal | Opening

    def is_at_hand(self, actor: Combatant) -> bool:
        return not self.zones or actor.zone in self.zones


def jobs_for(fight: Fight, side: str) -> list[Job]:
    """Its own goals' tasks, then those of any countdown, then locks."""
    jobs = []
    for goal in fight.goals:
        if (task := goal.goal.task) and goal.is_open and goal.goal.side == side:
            jobs.append(Job(goal.goal.task_name, task, goal.successes, _where(task), goal))
    for clock in fight.countdowns:
        stopper = clock.countdown.stopped_by
        if clock.is_running and stopper and (task := stopper.work):
            jobs.append(Job(clock.name, task, clock.successes, _where(task), clock))
    for door in fight.map.openings:
        if door.difficulty is not None and not door.is_open:
            task = SceneTask(Attribute.AGILITY.value, door.difficulty)
            jobs.append(Job(door.label, task, 0, door.between, door))
    return jobs


def _where(task: SceneTask) -> tuple[str, ...]:
    return (task.zone,) if task.zone else ()


@dataclass(frozen=True, kw_only=True)
class WorkOn(Effort):
    """Try a goal's task, a countdown's, or a door's lock. Each win is one success.

    With neither `task` nor `countdown`, it is the only one at hand.
    """

    task: str = ""  # the name of any of those
    countdown: str = ""
    using: str = ""  # another rating than the one that the task names

    works_between_fights = False

    def job(self, fight: Fight, actor: Combatant) -> Job:
        jobs = jobs_for(fight, actor.side)
        if self.task and self.countdown:
            raise Refusal("Work on a task or on a countdown, not both.")
        if self.countdown:
            clock = running_countdown(fight, self.countdown)
            if job := next((job for job in jobs if job.serves == clock), None):
                return job
            raise Refusal(f"No task stops {clock.name}.")
        if self.task:
            names = dict.fromkeys(job.name for job in jobs)
            name = find_named(names, str, self.task, f"task for {actor.label} called")
            return max((j for j in jobs if j.name == name), key=lambda j: j.is_at_hand(actor))
        match [job for job in jobs if job.is_at_hand(actor)] or jobs:
            case []:
                raise Refusal(f"There is no task for {actor.label} to work on.")
            case [only]:
                return only
            case several:
                raise Refusal(f"Say which task: {', '.join(job.name for job in several)}.")

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return (self.using or self.job(fight, actor).task.using,)

    def trial(self, fight: Fight, actor: Combatant) -> TaskRolls:
        job = self.job(fight, actor)
        if not job.is_at_hand(actor):
            why = f"That is done in {' or '.join(job.zones)}, and {actor.label} is in {actor.zone}."
            overruled_or_refused(why, self.anyway)
        ours = task_pool(actor, find_trait(actor, self.using or job.task.using))
        return TaskRolls(ours, Pool(job.task.difficulty, "difficulty"))

    def result(self, fight: Fight, actor: Combatant, degree: Degree, table: Table) -> Fight:
        job = self.job(fight, actor)
        left = job.task.successes - job.done - 1
        match job.serves:
            case Opening() as door:
                table.note(Worked(actor.id, degree, door=door.label))
                if degree.won:
                    fight = replace(fight, map=with_state(fight.map, door, OpeningState.UNLOCKED))
            case ActiveGoal() as active:
                table.note(Worked(actor.id, degree, goal=active.goal))
                if degree.won and left > 0:
                    table.note(GoalNews(active.goal, left=left))
                if degree.won:
                    fight = with_goal_changed(fight, active, successes=active.successes + 1)
            case ActiveCountdown() as clock:
                name = "" if clock.countdown.secret else clock.name
                table.note(Attempted.at_countdown(actor.id, name, degree))
                if degree.won:
                    fight = _against_countdown(fight, clock, left, table)
        return fight


def _against_countdown(fight: Fight, clock: ActiveCountdown, left: int, table: Table) -> Fight:
    clock = replace(clock, successes=clock.successes + 1)
    if left <= 0:
        return stop_countdown(fight, clock, table)
    table.note(CountdownNews(Tick.WORKED_ON, clock.name, clock.countdown.secret, left))
    return with_progress(fight, clock)
