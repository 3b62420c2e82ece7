"""A side's whole plans. No formula can weigh one against another, so the lab races them.

A plan heeds only its own aims. So a new goal adds plans, and changes none of the others.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from powerpatch.base.names import find_named, folded
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.scenes.countdowns import Countdown
from powerpatch.rules.scenes.goals import Goal
from powerpatch.simulation.tactics.options import Skill, Tactics


class Means(StrEnum):
    DEFEAT = "defeat"
    RESCUE = "rescue"
    BRING = "bring"
    WORK = "work"
    HOLD_OUT = "hold-out"
    STOP = "stop"  # a countdown, by its task
    BREAK = "break"  # what stops a countdown


@dataclass(frozen=True)
class PlanAim:
    """Something that a side can work toward, other than beating everyone."""

    means: Means
    serves: Goal | Countdown
    about: str  # whom or what, by name
    decides: bool  # it wins the scene, or saves it from being lost by the clock

    @property
    def in_words(self) -> str:
        match self.serves:
            case Goal(hold_out=int(turn)):
                return f"dig in until turn {turn}"
            case Goal(to=to) if to:
                return f"rush {self.about} to {to}"
        return {
            Means.DEFEAT: f"go for {self.about}",
            Means.WORK: f"work on “{self.about}”",
            Means.STOP: f"stop “{self.about}”",
            Means.BREAK: f"break {self.about}",
        }[self.means]


@dataclass(frozen=True)
class Plan:
    name: str  # for `plan=`
    clause: str  # follows a chance: “44% if they fight first”
    aims: tuple[PlanAim, ...] = ()  # in order. With none, it fights until time is short
    splits: bool = False  # only a few go for the first aim


FIGHT_FIRST = Plan("fight", "if they fight first")


def plans_for(fight: Fight, side: str, tactics: Tactics) -> tuple[Plan, ...]:
    """There is always one. The first is followed until another is chosen."""
    aims = () if tactics.skill is Skill.SIMPLE else aims_of(fight, side)
    if not aims:
        return (replace(FIGHT_FIRST, clause="if they fight it out"),)
    has_an_enemy = any(
        one.takes_turns and one.true_side != side and not one.is_neutral for one in fight.everyone
    )
    goals = [aim for aim in aims if isinstance(aim.serves, Goal) and aim.decides]
    clocks = [aim for aim in aims if isinstance(aim.serves, Countdown)]
    plans = [_going_for(aim) for aim in (*goals, *clocks) if aim.decides]
    if has_an_enemy or not plans:
        plans.append(FIGHT_FIRST if has_an_enemy else Plan("work", "if they get to work", aims))
    plans += [_going_for(aim) for aim in clocks if not aim.decides]
    if sum(one.takes_turns and one.true_side == side for one in fight.everyone) > 1:
        pressing = [aim for aim in clocks if aim.decides or not has_an_enemy]
        plans += _splits(goals, pressing, has_an_enemy)
    return _told_apart(plans)


def plan_of(fight: Fight, side: str, tactics: Tactics) -> Plan:
    """The one that its tactics name. A name that it does not have is refused."""
    plans = plans_for(fight, side, tactics)
    if not tactics.plan:
        return plans[0]
    return find_named(plans, lambda plan: plan.name, tactics.plan, f"plan for {side} called")


def aims_of(fight: Fight, side: str) -> tuple[PlanAim, ...]:
    """Those that it knows of, met or not, so that its plans keep their names as the scene goes on.

    A side with no PC knows its secret goals and every countdown.
    """
    players = {one.true_side for one in fight.everyone if one.sheet.role is Role.PC}
    goals = [a.goal for a in fight.goals if a.goal.side == side]
    goals = [goal for goal in goals if not (goal.secret and side in players)]
    aims = [aim for goal in goals if (aim := _aim_at(goal))]
    for clock in (active.countdown for active in fight.countdowns):
        if not clock.stopped_by or clock.wins == side or (clock.secret and side in players):
            continue
        is_wanted = any(goal.wins and goal.stop == clock.name for goal in goals)
        decides = is_wanted or bool(clock.wins) or clock.loses == side
        if decides or (not clock.loses and (side in players or not players)):
            if clock.stopped_by.task:
                aims.append(PlanAim(Means.STOP, clock, clock.name, decides))
            if clock.stopped_by.breaking:
                aims.append(PlanAim(Means.BREAK, clock, clock.stopped_by.breaking, decides))
    return tuple(dict.fromkeys(aims))


def _aim_at(goal: Goal) -> PlanAim | None:
    if goal.defeat:
        return PlanAim(Means.DEFEAT, goal, goal.defeat, goal.wins)
    if goal.brought:
        return PlanAim(Means.RESCUE if goal.rescue else Means.BRING, goal, goal.brought, goal.wins)
    if goal.task:
        return PlanAim(Means.WORK, goal, goal.task_name, goal.wins)
    return PlanAim(Means.HOLD_OUT, goal, str(goal.hold_out), goal.wins) if goal.hold_out else None


def _going_for(aim: PlanAim) -> Plan:
    first = " first" if isinstance(aim.serves, Countdown) else ""
    return Plan(aim.means.value, f"if they {aim.in_words}{first}", (aim,))


def _splits(goals: list[PlanAim], clocks: list[PlanAim], has_an_enemy: bool) -> Iterator[Plan]:
    def split(few: PlanAim, *rest: PlanAim) -> Plan:
        others = rest[0].in_words if rest else "fight"
        clause = f"if they split up: some {few.in_words}, and the rest {others}"
        return Plan("split", clause, (few, *rest), splits=True)

    yield from (split(clock, goal) for clock in clocks for goal in goals)
    if has_an_enemy:
        errands = (aim for aim in goals if aim.means in (Means.RESCUE, Means.BRING, Means.WORK))
        yield from map(split, (*errands, *clocks))


def _told_apart(plans: list[Plan]) -> tuple[Plan, ...]:
    """Namesakes get their aims' means, then their subjects, and then numbers."""
    details = (
        lambda plan, _: [aim.means.value for aim in plan.aims] if plan.splits else [],
        lambda plan, _: [word for aim in plan.aims for word in folded(aim.about).split()],
        lambda plan, place: [str(place)],
    )
    for detail in details:
        named = Counter(plan.name for plan in plans)
        plans = [
            replace(plan, name="-".join((plan.name, *detail(plan, place))).replace("_", "-"))
            if named[plan.name] > 1
            else plan
            for place, plan in enumerate(plans, 1)
        ]
    return tuple(plans)
