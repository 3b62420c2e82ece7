"""Countdowns running out or being stopped, and goals being met (S3, S4, S7)."""

from dataclasses import replace
from typing import Any, NamedTuple

from powerpatch.base.values import swapped
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.combat.attacks.blows import inflict
from powerpatch.rules.combat.attacks.planning import plan_harm
from powerpatch.rules.combat.attacks.platforms import shelter_of, vehicles_last
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.results import Decided, Ending, Result, sides_with_fighters
from powerpatch.rules.combat.state.structures import is_loot
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.powers.tags import Tags
from powerpatch.rules.scenes.countdowns import ActiveCountdown, Ticking
from powerpatch.rules.scenes.events import CountdownNews, GoalNews, Tick
from powerpatch.rules.scenes.goals import ActiveGoal, Goal


def review_objectives(fight: Fight, table: Table) -> Fight:
    """Stop each countdown whose object is broken, judge the goals, and announce any new result."""
    for active in fight.countdowns:
        if active.is_running and _are_broken(fight, active.objects):
            fight = stop_countdown(fight, active, table)
    goals = tuple(_reviewed(fight, active, table) for active in fight.goals)
    if goals != fight.goals:
        fight = fight.with_fields(goals=goals)
    fight = with_enemies_noted(fight)
    result = fight.result
    if result is None or result == fight.last_result:
        return fight
    if not fight.decided and (result.goal or fight.one_sided):
        table.note(Decided(result))
    return fight.with_fields(last_result=result)


def with_enemies_noted(fight: Fight) -> Fight:
    """Once two sides have had fighters, T4 applies for good (S7)."""
    if fight.one_sided and len(sides_with_fighters(fight)) > 1:
        return fight.with_fields(one_sided=False)
    return fight


def has_done_its_part(goal: Goal, subject: Combatant) -> bool:
    """Whether one of those whom a goal names is defeated, brought or away, as it asks."""
    fled = subject.standing is Standing.FLED
    if goal.escape:
        return fled and subject.escaped
    if goal.brought:
        is_ours = not is_loot(subject) or subject.claimed_by == goal.side
        return is_ours and subject.zone == goal.to and not is_past_its_part(goal, subject)
    return not fled and (not subject.is_fighting or subject.is_won_over)


def is_past_its_part(goal: Goal, subject: Combatant) -> bool:
    """Whether one of those whom a goal names can no longer do as it asks."""
    if goal.escape:
        return not (subject.is_present or has_done_its_part(goal, subject))
    if goal.brought:
        return not subject.is_present or not (subject.track.is_person or subject.is_up)
    return subject.standing is Standing.FLED


class Headcount(NamedTuple):
    """Of those whom a goal names. Anyone taken off the roster no longer counts."""

    done: int
    lost: int
    named: int
    needed: int

    @classmethod
    def of(cls, fight: Fight, active: ActiveGoal) -> "Headcount":
        goal = active.goal
        there = [fight[who] for who in active.subjects if who in fight]
        named = len(there) + sum(one.id in active.subjects for one in fight.expected)
        done = sum(has_done_its_part(goal, subject) for subject in there)
        lost = sum(is_past_its_part(goal, subject) for subject in there)
        return cls(done, lost, named, goal.at_least or max(named, 1))


def stop_countdown(fight: Fight, active: ActiveCountdown, table: Table) -> Fight:
    table.note(CountdownNews(Tick.STOPPED, active.name, active.countdown.secret))
    return with_progress(fight, replace(active, state=Ticking.STOPPED))


def run_out(fight: Fight, active: ActiveCountdown, table: Table) -> Fight:
    """Its arrivals join as the next turn starts."""
    countdown = active.countdown
    table.note(CountdownNews(Tick.RAN_OUT, active.name, countdown.secret))
    fight = with_progress(fight, replace(active, state=Ticking.RAN_OUT))
    arrivals = (
        replace(a, turn=fight.turn + 1, countdown="") if a.countdown == active.name else a
        for a in fight.arrivals
    )
    fight = fight.with_fields(arrivals=tuple(arrivals))
    if countdown.wins or countdown.loses:
        result = Result(Ending.COUNTDOWN, countdown.wins, None, countdown, countdown.loses)
        fight = decide(fight, result, table)
    if countdown.damage is None:
        return fight
    caught = [c.id for c in fight.combatants if countdown.zone in ("", c.zone)]
    cause = "the blast" if countdown.secret else countdown.name
    return devastate(fight, caught, Pool(Rating(countdown.damage), cause), countdown.tags, table)


def devastate(fight: Fight, caught: list[str], damage: Pool, tags: Tags, table: Table) -> Fight:
    """Lethal damage with no dodge, which does not reach those shut inside a vehicle."""
    exposed = [who for who in caught if shelter_of(fight, fight[who]) is not Shelter.SEALED]
    for who in vehicles_last(fight, exposed):
        attack = plan_harm(fight, fight[who], damage, True, tags)
        fight = inflict(fight, who, damage.source, attack, table)
    return fight


def decide(fight: Fight, result: Result, table: Table) -> Fight:
    """The first win stands (S6)."""
    if fight.decided:
        return fight
    table.note(Decided(result))
    return fight.with_fields(decided=result)


def with_progress(fight: Fight, changed: ActiveCountdown) -> Fight:
    countdowns = (changed if active.name == changed.name else active for active in fight.countdowns)
    return fight.with_fields(countdowns=tuple(countdowns))


def with_goal_changed(fight: Fight, active: ActiveGoal, **changes: Any) -> Fight:
    return fight.with_fields(goals=swapped(fight.goals, active, replace(active, **changes)))


def _reviewed(fight: Fight, active: ActiveGoal, table: Table) -> ActiveGoal:
    """One that does not end the scene stays met, whatever happens next."""
    if active.met and not active.goal.wins:
        return active
    met, failed = (True, False) if active.declared else _met_or_failed(fight, active)
    if (met, failed) == (active.met, active.failed):
        return active
    if failed or (met and not active.goal.wins):
        table.note(GoalNews(active.goal, met, failed))
    return replace(active, met=met, failed=failed)


def _met_or_failed(fight: Fight, active: ActiveGoal) -> tuple[bool, bool]:
    """Holding out is judged as a turn ends."""
    goal = active.goal
    if goal.stop:
        states = [clock.state for clock in fight.countdowns if clock.name == goal.stop]
        return Ticking.STOPPED in states, Ticking.RAN_OUT in states
    if goal.task:
        return active.successes >= goal.task.successes, False
    if not goal.subject:
        return False, active.failed
    done, lost, named, needed = Headcount.of(fight, active)
    return done >= needed, named - lost < needed


def judge_holding_out(fight: Fight, table: Table) -> Fight:
    """As a turn ends (S6)."""
    for active in fight.goals:
        goal = active.goal
        if goal.hold_out != fight.turn or not active.is_open:
            continue
        if goal.side not in fight.sides_standing:
            table.note(GoalNews(goal, failed=True))
            fight = with_goal_changed(fight, active, failed=True)
        elif goal.wins:
            fight = decide(fight, Result(Ending.GOAL, goal.side, goal=goal), table)
        else:
            fight = with_goal_changed(fight, active, declared=True)
    return fight


def _are_broken(fight: Fight, objects: tuple[str, ...]) -> bool:
    there = [fight[who] for who in objects if who in fight]
    are_broken = bool(there) and not any(c.is_up for c in there)
    return are_broken and not any(one.id in objects for one in fight.expected)
