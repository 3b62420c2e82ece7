"""A fight's zones, countdowns, goals and arrivals."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from powerpatch.base.values import field_values
from powerpatch.campaign.summaries.results import Summary
from powerpatch.narration.events.scenes import aim_of
from powerpatch.narration.scenes.objectives import goal_progress
from powerpatch.rules.combat.state.fight import Arrival, Fight
from powerpatch.rules.powers.terrain import ActiveTerrain, Terrain
from powerpatch.rules.scenes.countdowns import ActiveCountdown, Countdown, Ticking
from powerpatch.rules.scenes.goals import ActiveGoal, Goal
from powerpatch.rules.scenes.openings import Opening, OpeningKind, OpeningState
from powerpatch.rules.scenes.zones import Map, Zone


@dataclass(frozen=True, kw_only=True)
class ZoneSummary(Zone):
    """What `set-zone` takes, and the Range PL to each other zone."""

    distances: dict[str, int]

    @classmethod
    def of(cls, fight: Fight, name: str) -> Self:
        """With the terrain that powers have given it, and the worst of its hazards."""
        map, zone = fight.map, fight.zone_now(name)
        hazards = [zone.hazard, *(laid.hazard for laid in fight.terrain if laid.zone == name)]
        zone = replace(zone, hazard=max((h for h in hazards if h is not None), default=None))
        others = (other.name for other in map.zones if other.name != name)
        return cls(
            **field_values(zone), distances={to: map.distance(zone.name, to) for to in others}
        )


@dataclass(frozen=True, kw_only=True)
class TerrainSummary(Terrain):
    """What a power has done to a zone. A seat is not told the last three of a stranger's."""

    name: str
    zone: Annotated[str | None, Field(description="Null in a fight without zones.")]
    source: str | None
    damage: Annotated[int | None, Field(description="The PL of its hazard.")]
    turns_left: Annotated[int | None, Field(description="After this one, unless it is kept up.")]

    @classmethod
    def of(cls, fight: Fight, laid: ActiveTerrain) -> Self:
        return cls(
            **field_values(laid.terrain),
            name=laid.name,
            zone=laid.zone or None,
            source=fight[laid.source].label if laid.source in fight else None,
            damage=laid.hazard,
            turns_left=None if laid.last_turn is None else laid.last_turn - fight.open_turn,
        )


@dataclass(frozen=True, kw_only=True)
class CountdownSummary(Countdown):
    """What `set-countdown` takes, and how it stands."""

    state: Ticking
    turns_left: Annotated[int | None, Field(description="Counting this one, while it runs.")]
    successes: Annotated[int, Field(description="At the task that stops it, so far.")]

    @classmethod
    def of(cls, fight: Fight, active: ActiveCountdown) -> Self:
        return cls(
            **field_values(active.countdown),
            state=active.state,
            turns_left=fight.turns_left(active) if active.is_running else None,
            successes=active.successes,
        )


@dataclass(frozen=True, kw_only=True)
class GoalSummary(Goal):
    """What `set-goal` takes, and how it stands."""

    aim: Annotated[str, Field(description="The goal in words.")]
    met: bool
    failed: bool
    done: Annotated[int, Field(description="Turns, successes, or those who are dealt with.")]
    needed: int

    @classmethod
    def of(cls, fight: Fight, active: ActiveGoal) -> Self:
        progress = goal_progress(fight, active)
        return cls(
            **field_values(active.goal),
            aim=aim_of(active.goal),
            met=fight.has_achieved(active),
            failed=active.failed,
            done=progress.done,
            needed=progress.needed,
        )


class OpeningSummary(Summary):
    """A doorway, a window, a door, or a wall that can be broken. It is attacked by its name."""

    name: str
    between: list[str]
    kind: OpeningKind
    state: OpeningState
    open: bool
    protection: int | None
    difficulty: str | None

    @classmethod
    def of(cls, map: Map, opening: Opening) -> Self:
        return cls(
            name=opening.label,
            between=list(opening.between),
            kind=opening.kind,
            state=opening.state,
            open=opening.is_open,
            protection=None if opening.is_open else map.protection_of(opening),
            difficulty=None if opening.difficulty is None else str(opening.difficulty),
        )


class ArrivalSummary(Summary):
    labels: list[str]
    side: str
    zone: str | None
    turn: int | None
    countdown: str | None

    @classmethod
    def of(cls, arrival: Arrival) -> Self:
        first = arrival.combatants[0]
        return cls(
            labels=[one.label for one in arrival.combatants],
            side=first.side,
            zone=first.zone or None,
            turn=arrival.turn,
            countdown=arrival.countdown or None,
        )
