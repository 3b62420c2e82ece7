"""What hangs on an open question, found by playing the rule on past it in each possible way.

No rule describes its own stakes: whatever it would report first is the outcome. Every degree is
tried whatever the dice, so that the list of them gives nobody's rating away.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.chances import total_weights
from powerpatch.dice.contest import ACTOR, OPPONENT, Contest, Degree, Roll, Verdict, keep_higher
from powerpatch.dice.events import Event, Upkeep
from powerpatch.dice.live import LiveTable, Suspended
from powerpatch.dice.pool import SIDES
from powerpatch.dice.questions import Answer, RerollOffer
from powerpatch.dice.table import Table, time_from

Rule = Callable[[Table], object]

_SCOUTED = 24  # contests and events: enough for an area attack's targets


@dataclass(frozen=True)
class ContestEnding:
    """One way in which the open contest can end."""

    degree: Degree  # for its actor
    outcomes: tuple[Event, ...] = ()  # two, if it then hangs on a roll that can only go two ways
    next_roll: str = ""  # what must be rolled before anything comes of it
    chance: float = 0  # that the reroll on offer ends so


@dataclass(frozen=True)
class Stakes:
    about: tuple[Event, ...] = ()  # a sample of what is to come, to tell who is doing what
    purpose: str = ""
    sides: tuple[str, ...] = ()  # actor and opponent, if a contest is open
    endings: tuple[ContestEnding, ...] = ()
    kept: Degree | None = None  # what stands if a reroll is on offer, and is declined

    @property
    def events(self) -> tuple[Event, ...]:
        return (*self.about, *(event for ending in self.endings for event in ending.outcomes))


def foresee(rule: Rule, answers: Sequence[Answer]) -> Stakes:
    """`answers` end with the open ones. The rule is run several times, and must leave no trace."""
    scout = _Scout(answers).run(rule)
    about = tuple(scout.heard)
    contest = scout.open_contest
    if contest is None:
        return Stakes(() if scout.in_upkeep else about)
    degrees = (d for d in Degree if contest.double_at or d is not Degree.DOUBLE_CRITICAL)
    endings = tuple(_ending(rule, answers, contest, degree) for degree in degrees)
    stakes = Stakes(about, contest.actor.purpose, _sides(contest), endings)
    offer = answers[-1].question
    return _with_reroll(stakes, contest, offer) if isinstance(offer, RerollOffer) else stakes


def _ending(
    rule: Rule, answers: Sequence[Answer], contest: Contest, degree: Degree
) -> ContestEnding:
    if contest.terms.repeats(degree):
        return ContestEnding(degree, next_roll=f"{contest.actor.purpose} again")
    runs = [_Rehearsal(answers, [degree]).run(rule)]
    if sequel := runs[0].next_contest:
        if set(_sides(sequel)).isdisjoint(filter(None, _sides(contest))):
            return ContestEnding(degree)
        if sequel.ceiling - sequel.floor > 1:
            return ContestEnding(degree, next_roll=sequel.actor.purpose)
        ways = (sequel.ceiling, sequel.floor)
        runs = [_Rehearsal(answers, [degree, way]).run(rule) for way in ways]
    outcomes = [event for run in runs for event in run.heard]
    if runs[0].in_upkeep:  # where one thing follows another without being caused by it
        people = list(filter(None, _sides(contest)))
        outcomes = [e for e in outcomes if any(value in people for value in vars(e).values())]
    return ContestEnding(degree, tuple(outcomes), runs[0].next_throw)


def _with_reroll(stakes: Stakes, contest: Contest, offer: RerollOffer) -> Stakes:
    assert offer.against is not None
    is_actor = (offer.who, offer.purpose) == (contest.actor.who, contest.actor.purpose)
    side = ACTOR if is_actor else OPPONENT
    totals = (offer.total, offer.against) if is_actor else (offer.against, offer.total)
    ways: Counter[Degree] = Counter()
    for total, weight in total_weights(contest.terms.dice[side]).items():
        ways[contest.terms.degree(keep_higher(totals, side, total))] += weight
    kept = contest.terms.degree(totals)
    endings = (replace(e, chance=ways[e.degree] / ways.total()) for e in stakes.endings)
    return replace(stakes, endings=tuple(endings), kept=kept)


def _sides(contest: Contest) -> tuple[str, str]:
    return contest.actor.who, contest.opponent.who


class _Enough(Exception):
    pass


class _Rehearsal(LiveTable):
    """Replays up to the open question, then ends contests as `assumed` until something is told."""

    def __init__(self, answers: Sequence[Answer], assumed: Sequence[Degree]) -> None:
        super().__init__(answers)
        self.heard: list[Event] = []
        self.open_contest: Contest | None = None
        self.next_contest: Contest | None = None
        self.next_throw = ""
        self._assumed = list(assumed)

    def run(self, rule: Rule) -> "_Rehearsal":
        with suppress(_Enough, Refusal):
            rule(self)
        return self

    def contest(self, contest: Contest) -> Verdict:
        if not self._waiting:
            with suppress(Suspended):
                return super().contest(contest)
            self.open_contest = self._cast(contest)
        if not self._assumed:
            self.next_contest = self._cast(contest)
            raise _Enough
        return Verdict(self._assumed.pop(0))

    def totals(self, rolls: Sequence[Roll]) -> list[tuple[int, bool]]:
        if not self._waiting:
            with suppress(Suspended):
                return super().totals(rolls)
        return [(roll.pool.dice.highest, False) for roll in rolls]

    def throw(self, who: str, purpose: str, number: int = 1, sides: int = SIDES) -> int:
        if not self._waiting:
            with suppress(Suspended):
                return super().throw(who, purpose, number, sides)
        return self._throw_ahead(purpose, number)

    def timer(self, who: str, purpose: str, number: int = 1, plus: int = 0, unit: int = 1) -> int:
        if not self._waiting:
            with suppress(Suspended):
                return super().timer(who, purpose, number, plus, unit)
        return time_from(number, plus, unit)

    def pick(self, options: int) -> int:
        return 0 if self._waiting else super().pick(options)

    def note(self, event: Event) -> None:
        if not self._waiting:
            super().note(event)
        elif isinstance(event, Upkeep) or not self._hear(event):
            raise _Enough

    def _hear(self, event: Event) -> bool:
        """Whether to go on."""
        self.heard.append(event)
        return False

    def _throw_ahead(self, purpose: str, number: int) -> int:
        self.next_throw = purpose
        raise _Enough

    def _cast(self, contest: Contest) -> Contest:
        actor, opponent = (
            replace(roll, who=self._who(roll.who)) for roll in (contest.actor, contest.opponent)
        )
        return replace(contest, actor=actor, opponent=opponent)


class _Scout(_Rehearsal):
    """Ties every contest, and listens for as long as it hears one kind of event."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        super().__init__(answers, [Degree.TIE] * _SCOUTED)

    def _hear(self, event: Event) -> bool:
        if self.heard and event.kind != self.heard[0].kind:
            return False
        self.heard.append(event)
        return len(self.heard) < _SCOUTED

    def _throw_ahead(self, purpose: str, number: int) -> int:
        return number
