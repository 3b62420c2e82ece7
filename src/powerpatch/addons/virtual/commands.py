"""The virtual-roll tool: its checks, and the group's open ballot."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from powerpatch.addons.checks import check_range, numbered, spelling
from powerpatch.addons.d20_numbers import D20
from powerpatch.addons.virtual.roll import Check, VirtualResult, group_value, resolve_check
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.dice.events import Event
from powerpatch.dice.pool import SIDES
from powerpatch.dice.table import Table
from powerpatch.rules.command import ToolCommand

VIRTUAL = "virtual"
_MOST_VOTERS = 100


class Judge(StrEnum):
    GM = "gm"
    PLAYER = "player"
    GROUP = "group"


@dataclass(frozen=True)
class Ballot:
    number: int
    subject: str
    highest: int = D20  # 6 for a Powergame face
    votes: dict[str, int] = field(default_factory=dict)

    @property
    def value(self) -> int:
        return group_value(self.votes.values(), self.highest)


@dataclass(frozen=True)
class VirtualRolled(Event):
    check: Check
    judge: Judge
    die: int
    total: int
    against: int | None
    result: VirtualResult | None


@dataclass(frozen=True)
class BallotOpened(Event):
    subject: str
    highest: int


@dataclass(frozen=True)
class BallotMarked(Event):
    voter: str
    value: int


@dataclass(frozen=True)
class BallotClosed(Event):
    subject: str
    votes: tuple[int, ...]
    value: int | None  # none if it was called off


@dataclass(frozen=True)
class VirtualRolls:
    ballot: Ballot | None = None
    ballots: int = 0  # how many have been opened
    latest: VirtualRolled | None = None

    def open_ballot(self) -> Ballot:
        if self.ballot is None:
            raise Refusal("No vote is open.")
        return self.ballot

    def counted(self, highest: int, table: Table) -> tuple["VirtualRolls", int]:
        """Close the ballot, which must be for a die of `highest` sides, and give its value."""
        ballot = self.open_ballot()
        if ballot.highest != highest:
            raise Refusal(f"The open vote is for a D{ballot.highest}, not a D{highest}.")
        table.note(BallotClosed(ballot.subject, tuple(sorted(ballot.votes.values())), ballot.value))
        return replace(self, ballot=None), ballot.value


class VirtualCommand(ToolCommand[VirtualRolls], abstract=True):
    tool = VIRTUAL
    state_type = VirtualRolls


@dataclass(frozen=True, kw_only=True)
class MakeCheck(VirtualCommand, Check, kind="virtual-roll"):
    """Make a check. When the group is the judge, the open vote gives the value and closes."""

    judge: Judge = Judge.GM

    def check(self, state: VirtualRolls) -> Check:
        value = state.open_ballot().value if self.judge is Judge.GROUP else self.roller.value
        return Check(replace(self.roller, value=value), self.use, self.difficulty, self.opponent)

    def apply(self, state: VirtualRolls, table: Table) -> VirtualRolls:
        check = self.check(state)
        if self.judge is Judge.GROUP:
            state, _ = state.counted(D20, table)
        rolled = VirtualRolled(check, self.judge, *resolve_check(check, table))
        table.note(rolled)
        return replace(state, latest=rolled)


@dataclass(frozen=True, kw_only=True)
class OpenBallot(VirtualCommand, kind="virtual-ballot"):
    """Put a virtual roll to the group: from 1 to 20, or to 6 for a Powergame face."""

    subject: str = "The next roll"
    highest: int = D20

    def apply(self, state: VirtualRolls, table: Table) -> VirtualRolls:
        check_name(self.subject, "vote’s subject")
        if self.highest not in (D20, SIDES):
            raise Refusal(f"A vote goes up to {D20}, or to {SIDES} for a Powergame face.")
        if state.ballot:
            raise Refusal(f"The vote on “{state.ballot.subject}” is still open.")
        ballot = Ballot(state.ballots + 1, self.subject.strip(), self.highest)
        table.note(BallotOpened(ballot.subject, ballot.highest))
        return replace(state, ballot=ballot, ballots=ballot.number)


@dataclass(frozen=True, kw_only=True)
class CastVote(VirtualCommand, kind="virtual-vote"):
    """Cast one vote, or change it. `ballot` is the number of the vote that the voter saw."""

    voter: str = ""
    value: int
    ballot: int | None = None

    def apply(self, state: VirtualRolls, table: Table) -> VirtualRolls:
        ballot = state.open_ballot()
        if self.ballot not in (None, ballot.number):
            raise Refusal("That vote has closed, and another is open.")
        check_range("A vote", self.value, 1, ballot.highest)
        voter = self.voter.strip() or numbered("Voter", 1, ballot.votes)[0]
        check_name(voter, "voter’s name")
        voter = spelling(voter, ballot.votes)
        votes = ballot.votes | {voter: self.value}
        check_range("The number of voters", len(votes), 1, _MOST_VOTERS)
        table.note(BallotMarked(voter, self.value))
        return replace(state, ballot=replace(ballot, votes=votes))


@dataclass(frozen=True)
class CancelBallot(VirtualCommand, kind="virtual-cancel"):
    """Call off the open vote."""

    def apply(self, state: VirtualRolls, table: Table) -> VirtualRolls:
        table.note(BallotClosed(state.open_ballot().subject, (), None))
        return replace(state, ballot=None)
