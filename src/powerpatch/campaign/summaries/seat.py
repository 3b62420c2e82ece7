"""Whose a key is, and the fight and its results as a seat is told them."""

from typing import Any, Self

from pydantic import Field

from powerpatch.base import codec
from powerpatch.campaign.seats.approvals import standing_proposal
from powerpatch.campaign.seats.permits import PERMITS
from powerpatch.campaign.seats.player import SeatReceipt
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.summaries.fight import FightSummary
from powerpatch.campaign.summaries.results import QuestionSummary, ResultSummary, Summary
from powerpatch.narration.roster import looks_of
from powerpatch.narration.stories import Story
from powerpatch.rules.combat.attacks.platforms import attacks_in
from powerpatch.rules.combat.state.fight import FIGHT


class OwnCharacter(Summary):
    label: str
    runs: bool = Field(description="False while someone else controls it.")
    thrall: bool = Field(description="It obeys one of the seat’s own, and keeps its secrets.")
    attacks: list[str] = Field(description="What `attack` can be given in `using` now.")
    sheet: dict[str, Any]


# Each of these takes only the attributes that it names, which leaves out votes and difficulties.
class BallotSummary(Summary, from_attributes=True):
    number: int
    subject: str
    highest: int = Field(description="A vote is from 1 to this.")


class CallSummary(Summary, from_attributes=True):
    id: str
    using: str
    what: str
    rolled: dict[str, bool] = Field(description="By the id of each of the seat’s who is asked.")


class PlaceSummary(Summary, from_attributes=True):
    name: str
    acting: bool
    down: bool
    looks: list[str]


class LineupSummary(Summary, from_attributes=True):
    round: int
    order: list[PlaceSummary] = Field(validation_alias="places")


class Me(Summary):
    name: str
    gm: bool
    scope: str = Field(default=FIGHT, description="A seat acts in `fight` or `downtime`.")
    characters: list[OwnCharacter]
    commands: list[str] = Field(description="The kinds that this key may give.")
    fields: dict[str, list[str]] = Field(
        default={}, description="For a seat: the fields of each command that it may fill in."
    )
    ballot: BallotSummary | None = Field(
        description="The open vote. Answer it with `virtual-vote`."
    )
    call: CallSummary | None = Field(
        default=None, description="For a seat: a roll that the GM wants. Give `answer-call`."
    )
    lineup: LineupSummary | None = Field(
        default=None, description="For a seat: the turn order in the M&M tracker or on the piles."
    )
    waiting: bool = Field(default=False, description="An action waits for the GM’s approval.")
    notice: str = Field(default="", description="Why the GM said no, or other news for the seat.")

    @classmethod
    def seated(cls, sight: Sight) -> Self:
        kinds = [] if sight.seat.watches else sorted(PERMITS)
        return cls(
            name=sight.seat.name,
            gm=False,
            scope=sight.scope,
            characters=[
                OwnCharacter(
                    label=own.label,
                    runs=sight.owns(own.id),
                    thrall=sight.has_in_thrall(own.id),
                    attacks=[option.name for option in attacks_in(sight.stage, own)],
                    sheet=codec.dump(own.sheet),
                )
                for own in sight.characters
            ],
            commands=kinds,
            fields={kind: sorted(PERMITS[kind].fields) for kind in kinds},
            ballot=BallotSummary.model_validate(sight.ballot) if sight.ballot else None,
            call=CallSummary.model_validate(sight.call) if sight.call else None,
            lineup=LineupSummary.model_validate(sight.lineup) if sight.lineup else None,
            waiting=standing_proposal(sight.seat, sight.fight) is not None,
            notice=sight.seat.notice,
        )


def fight_seen(sight: Sight) -> FightSummary:
    """A stranger's numbers are null."""
    fight = sight.fight
    is_ours = bool(fight and fight.active and sight.owns(fight.active.id))
    summary = FightSummary.of(fight, QuestionSummary.on_card(sight.paused()), with_moves=is_ours)
    for combatant in fight.combatants if fight else ():
        told = summary.combatants[combatant.label]
        told.looks = ", ".join(chip.text for chip in looks_of(combatant))
        if not sight.knows(combatant):
            told.health = told.e_points = None
    return summary


def result_seen(receipt: SeatReceipt) -> ResultSummary:
    return ResultSummary.telling(
        receipt.done.story if receipt.done else Story(),
        scope=receipt.scope,
        revision=receipt.revision,
        questions=QuestionSummary.on_card(receipt.paused),
        proposed=receipt.proposed,
    )
