"""A scope's log, paused question and undo, ready for `history.html`."""

from collections.abc import Callable
from dataclasses import dataclass

from powerpatch.campaign.log import Log, LogEntry, Play
from powerpatch.dice.questions import Answer, DiceWanted
from powerpatch.narration.questions import ask
from powerpatch.narration.stories import Story, tell


@dataclass(frozen=True)
class Prompt:
    number: int
    text: str
    wants_dice: bool
    minor: bool  # an initiative reroll, which is tucked away with the turn's working


@dataclass(frozen=True)
class Card:
    id: int
    story: Story
    prompts: list[Prompt]  # open questions if it is paused, and otherwise late rerolls


@dataclass(frozen=True)
class History:
    scope: str
    revision: int
    cards: list[Card]  # newest first
    paused: Card | None
    can_undo: bool
    can_redo: bool


def history_of(
    log: Log, scope: str, limit: int = 12, starts_at: Callable[[LogEntry], bool] | None = None
) -> History:
    """The latest entries, going back no further than one for which `starts_at` holds."""
    pending = log.pending(scope)
    cards: list[Card] = []
    for entry in log.recent(scope, limit):
        offers = {} if cards or pending else entry.play.late_offers
        cards.append(_card(entry.id, entry.play, offers))
        if starts_at and starts_at(entry):
            break
    return History(
        scope,
        log.revision(scope),
        cards,
        _card(0, pending, pending.open_questions) if pending else None,
        can_undo=bool(cards or pending),
        can_redo=not pending and log.to_redo(scope) is not None,
    )


def _card(id: int, play: Play, answers: dict[int, Answer]) -> Card:
    prompts = [
        Prompt(
            number,
            ask(answer.question, play.voice),
            isinstance(answer.question, DiceWanted),
            answer.question.purpose == "initiative",
        )
        for number, answer in answers.items()
    ]
    return Card(id, tell(play.events, play.voice), prompts)
