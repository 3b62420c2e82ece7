"""The fight, and those who are in it."""

from typing import Self

from pydantic import Field

from powerpatch.campaign.campaign import CampaignReading
from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.summaries.results import QuestionSummary, Summary
from powerpatch.campaign.summaries.scene import (
    ArrivalSummary,
    CountdownSummary,
    GoalSummary,
    OpeningSummary,
    TerrainSummary,
    ZoneSummary,
)
from powerpatch.narration.scenes.moves import moves_of
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.placing import loot_of
from powerpatch.rules.combat.state.track import Carrier, Post
from powerpatch.rules.vehicles.hull import Hull


class VehicleSummary(Summary):
    state: str
    locations: dict[str, str] = Field(description="The state of each section of a huge one.")
    maneuvering: bool
    occupants: dict[str, Post] = Field(description="By label.")

    @classmethod
    def of(cls, fight: Fight, owner: Combatant, hull: Hull) -> Self:
        return cls(
            state=hull.damage.state.value,
            locations={part.value: hull.damage.at(part).value for part in hull.vehicle.locations},
            maneuvering=hull.pilot(fight, owner) is not None,
            occupants={fight[s.who].label: s.post for s in hull.seats if s.who in fight},
        )


class CombatantSummary(Summary):
    health: str | None = Field(description="Null below PL 0, and for an NPC seen from a seat.")
    wounded: bool
    dazes: int
    e_points: int | None = Field(description="Null for an NPC seen from a seat.")
    condition: Condition
    side: str
    zone: str | None = Field(description="Null in a fight without zones.")
    aloft: bool
    heading_for: str | None = Field(description="The zone of an unfinished move.")
    bystander: bool
    standing: Standing
    actions: int
    effects: list[str]
    copied: dict[str, int] = Field(description="The power that it has copied, and its PL.")
    uses_left: dict[str, int] = Field(description="Of each power whose uses are limited.")
    holding: list[str] = Field(description="The labels of its loot.")
    looks: str = Field(default="", description="For a seat: how hurt it is, in words.")
    aboard: str = Field(default="", description="The label of its vehicle, if it is in one.")
    vehicle: VehicleSummary | None = Field(default=None, description="Only if it is a vehicle.")

    @classmethod
    def of(cls, fight: Fight, one: Combatant) -> Self:
        body = one.track if isinstance(one.track, Body) else None
        health = body.health(one) if body else None
        summary = cls(
            health=str(health) if health else None,
            wounded=bool(body and body.wounded),
            dazes=body.dazes if body else 0,
            e_points=one.status.e_points,
            condition=one.track.condition,
            side=one.side,
            zone=one.zone or None,
            aloft=one.aloft,
            heading_for=one.trip.to if one.trip else None,
            bystander=one.bystander,
            standing=one.standing,
            actions=fight.slots[one.id].actions if one.id in fight.queue else 0,
            effects=[active.effect.name for active in one.effects_in_force],
            copied={one.copy.power.name: one.copy.power.level} if one.copy else {},
            uses_left=one.counted_uses,
            holding=[loot.label for loot in loot_of(fight, one.id)],
        )
        if isinstance(one.track, Hull):
            summary.vehicle = VehicleSummary.of(fight, one, one.track)
        elif ride := fight.ride_of(one):
            summary.aboard = ride.owner.label
        return summary


class ChaseSummary(Summary):
    pursuer: str
    quarry: str
    gap: int


class FightSummary(Summary):
    name: str
    turn: int
    active: str | None
    order: list[str]
    combatants: dict[str, CombatantSummary]
    over: bool = Field(description="For a seat, as far as it can see.")
    winner: str | None = Field(description="A side. It outlasts `end-fight`.")
    lost: str | None = Field(description="The side that has lost with no winner.")
    chases: list[ChaseSummary]
    zones: dict[str, ZoneSummary]
    terrain: list[TerrainSummary]
    openings: list[OpeningSummary]
    countdowns: list[CountdownSummary] = Field(description="No secret one, for a seat.")
    goals: list[GoalSummary] = Field(description="The GM’s commands number them from 1.")
    arrivals: list[ArrivalSummary] = Field(description="Empty for a seat.")
    text: str = Field(description="The GM’s own. Empty for a seat.")
    moves: dict[str, int | None] = Field(
        description="By zone, the actions that the active combatant would spend to get there: 0 "
        "if it is free, null if it is too far or walled off. "
        "Of a longer way, those for its first step. A seat is told only of its own characters.",
    )
    questions: list[QuestionSummary]

    @classmethod
    def for_gm(cls, reading: CampaignReading) -> Self:
        questions = QuestionSummary.open_in(reading.log.pending(FIGHT))
        return cls.of(find_fight(reading.records), questions)

    @classmethod
    def of(
        cls, fight: Fight | None, questions: list[QuestionSummary], with_moves: bool = True
    ) -> Self:
        fight = fight or Fight("", ended=True)
        return cls(
            name=fight.name,
            turn=fight.turn,
            active=fight.active.label if fight.active else None,
            order=[one.label for one in fight.lineup if has_a_place_in_the_order(one)],
            combatants={one.label: CombatantSummary.of(fight, one) for one in fight.combatants},
            over=fight.is_over,
            winner=fight.winner,
            lost=(fight.result and fight.result.loser) or None,
            chases=[
                ChaseSummary(
                    pursuer=fight[c.pursuer].label, quarry=fight[c.quarry].label, gap=c.gap
                )
                for c in fight.running_chases
            ],
            zones={zone.name: ZoneSummary.of(fight, zone.name) for zone in fight.map.zones},
            terrain=[TerrainSummary.of(fight, laid) for laid in fight.terrain],
            openings=[OpeningSummary.of(fight.map, o) for o in fight.map.ways_through],
            countdowns=[CountdownSummary.of(fight, active) for active in fight.countdowns],
            goals=[GoalSummary.of(fight, active) for active in fight.goals],
            arrivals=[ArrivalSummary.of(arrival) for arrival in fight.arrivals],
            text=fight.text,
            moves=_moves(fight) if with_moves else {},
            questions=questions,
        )


def has_a_place_in_the_order(combatant: Combatant) -> bool:
    """Bystanders and objects have none. A vehicle stands with its crew."""
    return combatant.takes_turns or isinstance(combatant.track, Carrier)


def _moves(fight: Fight) -> dict[str, int | None]:
    if fight.ended or not (fight.active and fight.is_acting(fight.active)):
        return {}
    return {zone: cost.actions for zone, cost in moves_of(fight, fight.active).costs.items()}
