"""The map, countdowns, goals and the result, as far as the players know them (Z9, S3, S4)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from powerpatch.base.names import folded, unnumbered
from powerpatch.campaign.seats.visible_combatants import public_name
from powerpatch.narration.events.scenes import UNKNOWN_THREAT
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.results import Result
from powerpatch.rules.combat.state.structures import barriers_of
from powerpatch.rules.scenes.countdowns import ActiveCountdown, Countdown
from powerpatch.rules.scenes.goals import ActiveGoal, Goal
from powerpatch.rules.scenes.openings import OpeningKind, OpeningState
from powerpatch.rules.scenes.zones import Map

InSight = Mapping[str, Combatant]  # by id, as a seat sees them


@dataclass(frozen=True)
class SceneSecrets:
    """What is secret now, which also covers what the log said of it before."""

    secret_countdowns: frozenset[str] = frozenset()
    unknown_zones: frozenset[str] = frozenset()
    goals: tuple[tuple[Goal, Goal | None], ...] = ()  # each with how it is shown, if it is

    def zone(self, name: str) -> str:
        return "an unknown place" if name in self.unknown_zones else name

    def goal(self, goal: Goal) -> Goal | None:
        """Of one that is no longer in the scene, it cannot be told whether its names are public."""
        unlisted = None if goal.secret or goal.subject or goal.stop else _placed(goal, self)
        return dict(self.goals).get(replace(goal, secret=False), unlisted)

    def result(self, result: Result) -> Result:
        ran_out = result.countdown
        shown = ran_out and not ran_out.secret and ran_out.name not in self.secret_countdowns
        return Result(
            result.how,
            result.winner,
            result.goal and self.goal(result.goal),
            Countdown(ran_out.name, ran_out.turns) if ran_out and shown else None,
            result.loser,
        )


class SeenScene(NamedTuple):
    secrets: SceneSecrets
    countdowns: tuple[ActiveCountdown, ...]
    goals: tuple[ActiveGoal, ...]


def scene_seen(fight: Fight, there: InSight, shown: Map) -> SeenScene:
    """Progress counts neither the hidden nor those still to arrive."""
    named = _nameable(fight, there, shown)
    secrets = SceneSecrets(
        frozenset(active.name for active in fight.countdowns if active.countdown.secret),
        frozenset(z.name for z in fight.map.zones).difference(z.name for z in shown.zones),
    )
    wordings = ((replace(a.goal, secret=False), _goal(a, secrets, named)) for a in fight.goals)
    secrets = replace(secrets, goals=tuple(wordings))
    countdowns = (
        replace(a, countdown=_countdown(a, secrets, named), objects=_among(a.objects, there))
        for a in fight.countdowns
        if not a.countdown.secret
    )
    goals = (
        replace(a, goal=goal, subjects=_among(a.subjects, there))
        for a in fight.goals
        if not a.goal.secret and (goal := secrets.goal(a.goal))
    )
    return SeenScene(secrets, tuple(countdowns), tuple(goals))


def shown_map(map: Map, view: Collection[str]) -> Map:
    """Without the zones that are still secret, and with each door as it was last seen."""
    if not any(zone.is_unknown for zone in map.zones) and not any(o.seen_as for o in map.openings):
        return map
    known = map.only(zone for zone in map.zones if zone.name in view or not zone.is_unknown)
    openings = []
    for opening in known.openings:
        is_in_view = any(zone in view for zone in opening.between)
        state = opening.state if is_in_view else opening.seen_as or opening.state
        is_plain_wall = opening.kind is OpeningKind.WALL and state is OpeningState.INTACT
        if not (is_plain_wall and opening.seen_as):
            openings.append(replace(opening, state=state, seen_as=None))
    return replace(known, openings=tuple(openings))


def _nameable(fight: Fight, there: InSight, shown: Map) -> InSight:
    """Whom a shown goal or countdown may name: anyone there but the hidden, and the map's doors."""
    away = (c for c in fight.combatants if not c.hidden and c.id not in there)
    return {**barriers_of(shown), **{c.id: replace(c, label=public_name(c)) for c in away}, **there}


def _countdown(active: ActiveCountdown, secrets: SceneSecrets, named: InSight) -> Countdown:
    countdown, stopper = active.countdown, active.countdown.stopped_by
    if stopper:
        name = _called(stopper.breaking, active.objects, named)
        breaking = stopper.breaking and (name or "an unknown object")
        stopper = replace(stopper, breaking=breaking, zone=secrets.zone(stopper.zone))
    return replace(countdown, stopped_by=stopper, zone=secrets.zone(countdown.zone))


def _placed(goal: Goal, secrets: SceneSecrets) -> Goal:
    task = goal.task and replace(goal.task, zone=secrets.zone(goal.task.zone))
    return replace(goal, to=secrets.zone(goal.to), task=task, note="")


def _goal(active: ActiveGoal, secrets: SceneSecrets, there: InSight) -> Goal | None:
    goal = active.goal
    if goal.secret:
        return None
    name = _called(goal.subject, active.subjects, there)
    return replace(
        _placed(goal, secrets),
        defeat=goal.defeat and (name or "an unknown foe"),
        rescue=goal.rescue and (name or "a missing person"),
        bring=goal.bring and (name or "an unknown prize"),
        escape=goal.escape and (name or "an unknown fugitive"),
        stop=UNKNOWN_THREAT if goal.stop in secrets.secret_countdowns else goal.stop,
        is_object=goal.is_object and bool(name),
    )


def _called(typed: str, ids: Sequence[str], there: InSight) -> str:
    """The GM's name for some people if the players know one by it, or else the players' own."""
    labels = [there[who].label for who in _among(ids, there)]
    names = list(map(unnumbered, labels))
    if folded(typed) in map(folded, (*labels, *names)):
        return typed
    return names[0] if len(labels) > 1 else "".join(labels)


def _among(ids: Sequence[str], there: InSight) -> tuple[str, ...]:
    return tuple(who for who in ids if who in there)
