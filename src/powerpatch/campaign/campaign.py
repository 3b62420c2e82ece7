"""An open campaign: the one path by which the command line, the server and programs change it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from powerpatch.base.errors import Refusal
from powerpatch.base.names import YES_OR_NO
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.execute import Played, play_out
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.store.backup_files import back_up_before_upgrade
from powerpatch.campaign.store.changes import Conflict, End
from powerpatch.campaign.store.database import Database
from powerpatch.campaign.store.log import GM, Log, LogEntry, Play
from powerpatch.campaign.store.new_files import create_file
from powerpatch.campaign.store.records import Records
from powerpatch.dice.live import Diverged
from powerpatch.dice.questions import Answer, DiceWanted
from powerpatch.narration.questions import ask
from powerpatch.narration.stories import StoryPassage
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.command import Command

P = ParamSpec("P")
T = TypeVar("T")


class Stale(Refusal):
    """The request was made against a state that someone else has since changed."""


@dataclass(frozen=True)
class Receipt:
    """What came of a request, once it is safely on disk."""

    scope: str
    revision: int
    entry: LogEntry | None = None  # what was finished, undone or redone
    pending: Play | None = None  # what is waiting for an answer
    unused_dice: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """What happened, as the GM is told it. Empty while it is paused."""
        return self._told.text

    @property
    def working(self) -> list[str]:
        """A line for each of its rolls."""
        return [str(step) for step in self._told.steps]

    @property
    def questions(self) -> dict[int, str]:
        """What it waits for, by the numbers that `Campaign.answer` takes."""
        if (play := self.pending) is None:
            return {}
        return {n: ask(answer.question, play.voice) for n, answer in play.open_questions.items()}

    @property
    def _told(self) -> StoryPassage:
        return self.entry.play.story.action if self.entry else StoryPassage()


class CampaignReading(NamedTuple):
    records: Records
    log: Log


class Campaign:
    """Each change may carry the `revision` that its sender saw, and is refused if that is stale.

    It may also carry a `request_id`, and is then applied once however often it is sent.
    """

    def __init__(self, path: str | PathLike[str], create: bool = False) -> None:
        self.house_rules: dict[str, str] = {}  # settings overridden for as long as it is open
        load_kinds()
        self.path = Path(path)
        if create and not self.path.exists():
            create_file(self.path)
        self.database = Database(self.path, back_up_before_upgrade)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def read(self) -> Iterator[CampaignReading]:
        """The records and the log as they stand at one moment."""
        with self.database.transaction() as connection:
            yield CampaignReading(Records(connection, self.house_rules), Log(connection))

    def consult(
        self, find: Callable[Concatenate[Records, P], T], *of: P.args, **how: P.kwargs
    ) -> T:
        """One thing from the records. Things that must agree are found in one `read`."""
        with self.read() as (records, _):
            return find(records, *of, **how)

    @contextmanager
    def write(self) -> Iterator[Records]:
        """For what is outside the log, such as seats. Commands given inside it share its fate."""
        with self.database.transaction(write=True) as connection:
            yield Records(connection, self.house_rules)

    @contextmanager
    def keeping(self, picture: bytes | None) -> Iterator[str | None]:
        """The name of any cleaned picture, which is saved only with the command that uses it."""
        with self.write() as records:
            yield None if picture is None else records.pictures.keep(picture)

    def fight(self) -> Fight | None:
        return self.consult(find_fight)

    def perform(
        self,
        command: Command,
        *,
        dice: Sequence[str] = (),
        seed: int | None = None,
        settings: Mapping[str, str] | None = None,
        asks_people: bool = True,
        seat: str = GM,
        revision: int | None = None,
        request_id: str = "",
    ) -> Receipt:
        """Carry out a command, or pause it at its first question for a person.

        `dice` are real dice for its first rolls. With `asks_people` off it never pauses.
        """
        if isinstance(command, RecordCommand):
            with self.read() as (records, _):
                command = command.addressed(records)

        def work(log: Log) -> Played:
            scopes = [command.scope]
            if isinstance(command, RecordCommand):
                scopes += command.scopes_ended(Records(log.connection))
            if any(map(log.pending, scopes)):
                raise Stale("A roll is still waiting for an answer: answer or cancel it first.")
            house_rules = {**self.house_rules, **(settings or {})}
            play = Play(command, seat, house_rules, seed, typed=tuple(dice), nonce=token_hex(8))
            return play_out(log, play, asks_people)

        return self._change(command.scope, work, revision, request_id)

    def answer(
        self,
        answers: Mapping[int, str],
        scope: str = FIGHT,
        *,
        seat: str = GM,
        revision: int | None = None,
        request_id: str = "",
    ) -> Receipt:
        """Answer open questions by number: `yes` or `no`, or dice. Blank dice are rolled."""
        outcome: list[Refusal] = []

        def work(log: Log) -> Played:
            play = _answered(paused_play(log, scope), answers, seat)
            log.connection.execute("SAVEPOINT answer")
            try:
                return play_out(log, play)
            except (Diverged, Refusal) as error:
                log.connection.execute("ROLLBACK TO answer")
                _cancel(log, scope)
                cause = str(error) or "Something it depended on has changed."
                outcome.append(Stale(f"The paused command was cancelled. {cause}"))
                return Played(None)

        receipt = self._change(scope, work, revision, request_id)
        if outcome:
            raise outcome[0]
        return receipt

    def take_offer(
        self,
        entry_id: int,
        number: int,
        scope: str = FIGHT,
        *,
        seat: str = GM,
        revision: int | None = None,
        request_id: str = "",
    ) -> Receipt:
        """Take a reroll that the latest command passed over, keeping the dice before it."""

        def work(log: Log) -> Played:
            entry, _ = log.latest_move(scope)
            if log.pending(scope) or entry is None or entry.id != entry_id:
                raise Stale("That reroll was on offer only until the next action.")
            if number not in entry.play.late_offers:
                raise Refusal(f"There is no reroll number {number} on offer.")
            _move(log, entry, "before")
            try:
                return play_out(log, _rerolled(entry.play, number, seat))
            except Diverged:
                raise Stale("That reroll is no longer on offer.") from None

        return self._change(scope, work, revision, request_id)

    def cancel(
        self, scope: str = FIGHT, *, revision: int | None = None, request_id: str = ""
    ) -> Receipt:
        """Drop a paused command as if it had never been given."""
        return self._change(scope, lambda log: _cancel(log, scope), revision, request_id)

    def undo(
        self, scope: str | None = None, *, revision: int | None = None, request_id: str = ""
    ) -> Receipt:
        """Take back a scope's paused or latest command; with no scope, the GM's latest anywhere."""

        def work(log: Log) -> Played:
            if log.pending(chosen):
                return _cancel(log, chosen)
            if entry := log.to_undo(chosen):
                return _move(log, entry, "before")
            raise Refusal("There is nothing to undo.")

        with self.read() as (_, log):
            chosen = scope or log.scope_to_undo()
        return self._change(chosen, work, revision, request_id)

    def redo(
        self, scope: str | None = None, *, revision: int | None = None, request_id: str = ""
    ) -> Receipt:
        """Put back what was last undone, with the same dice."""

        def work(log: Log) -> Played:
            if not log.pending(chosen) and (entry := log.to_redo(chosen)):
                return _move(log, entry, "after")
            raise Refusal("There is nothing to redo.")

        with self.read() as (_, log):
            chosen = scope or log.scope_to_redo()
        return self._change(chosen, work, revision, request_id)

    def _change(
        self,
        scope: str,
        work: Callable[[Log], Played],
        revision: int | None,
        request_id: str,
    ) -> Receipt:
        if not re.fullmatch(r"[ -~]{0,200}", request_id):
            raise Refusal("A request id is up to 200 plain ASCII characters.")
        with self.database.transaction(write=True) as connection:
            log = Log(connection)
            if request_id and (seen := log.request(request_id)):
                scope, entry_id = seen
                played = Played(log.entry(entry_id) if entry_id else None)
            else:
                check_revision(revision, log.revision(scope))
                played = work(log)
                if request_id:
                    log.remember_request(request_id, scope, played.entry)
            return Receipt(
                scope, log.revision(scope), played.entry, log.pending(scope), played.unused_dice
            )


def check_revision(seen: int | None, current: int) -> None:
    if seen is not None and seen != current:
        raise Stale("Someone else got there first. Look again, then retry.")


def paused_play(log: Log, scope: str) -> Play:
    play = log.pending(scope)
    if play is None:
        raise Stale("Nothing is waiting for an answer.")
    return play


def _answered(play: Play, typed: Mapping[int, str], seat: str) -> Play:
    answers = list(play.answers)
    if not typed:
        raise Refusal("Give at least one answer.")
    for number, text in typed.items():
        if number not in play.open_questions:
            raise Stale(f"Question {number} is not waiting for an answer.")
        question, text = answers[number].question, text.strip().lower()
        if isinstance(question, DiceWanted):
            answers[number] = Answer(question, question.read(text) if text else None, seat)
        elif not text or text in YES_OR_NO:
            answers[number] = Answer(question, (int(YES_OR_NO.get(text, False)),), seat)
        else:
            raise Refusal(f"Answer yes or no, not “{text[:40]}”.")
    return replace(play, answers=tuple(answers))


def _rerolled(play: Play, number: int, seat: str) -> Play:
    """Cut back to an offer, now taken. What was rolled or decided after it waits to be again."""
    taken, later = replace(play.answers[number], value=(1,), by=seat), play.answers[number + 1 :]
    typed = (answer.typed for answer in later if answer.typed is not None)
    kept = (
        answer
        for answer in later
        if not (answer.typed or "").strip()
        and (answer.by or isinstance(answer.question, DiceWanted))
    )
    return replace(
        play,
        answers=(*play.answers[:number], taken),
        typed=(*typed, *play.unused_dice),
        kept=tuple(kept),
        unused_dice=(),
        revises=True,
    )


def _cancel(log: Log, scope: str) -> Played:
    if paused_play(log, scope).revises and (first_telling := log.to_redo(scope)):
        _move(log, first_telling, "after")
    log.advance(scope)
    return Played(None)


def _move(log: Log, entry: LogEntry, end: End) -> Played:
    try:
        log.move_to(end, entry)
    except Conflict:
        verb = "undone" if end == "before" else "redone"
        raise Refusal(
            f"“{entry.play.story.action.text[:120]}” cannot be {verb}, because what it changed "
            "has since been changed on another page. Undo that change first."
        ) from None
    log.mark(entry, undone=end == "before")
    log.advance(entry.scope)
    return Played(entry)
