"""A scope's log, paused question and undo, ready for `history.html`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from markupsafe import Markup

from powerpatch.base.cache_keys import Same, cache_by_identity
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.command import tool_shelf
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.store.log import Log, LogEntry, Play
from powerpatch.dice.questions import Answer
from powerpatch.narration.questions import remarks_on_dice
from powerpatch.narration.stories import Card, Story, prompts_of
from powerpatch.narration.working import Step
from powerpatch.web.templating import TEMPLATES, draw, macros_of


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
        cards.append(_card(entry.id, entry.play, log.late_offers(entry)))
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


def history_seen(sight: Sight, scope: str, limit: int = 12) -> History:
    cards, paused = sight.cards(scope, limit), sight.paused(scope)
    return History(scope, sight.revision(scope), cards, paused, can_undo=False, can_redo=False)


def _card(id: int, play: Play, asked: dict[int, Answer]) -> Card:
    remarks = remarks_on_dice(play.typed, play.unused_dice)
    return Card(id, _story(Same(play)), prompts_of(asked, play.voice), (), play.briefing, remarks)


@lru_cache(maxsize=128)
def _story(play: Same[Play]) -> Story:
    return play.value.story


@cache_by_identity
def _drawn_steps(steps: list[Step]) -> Markup:
    """Most of a log is this, and it is the same at every update."""
    return draw("working.html", steps=steps)


@cache_by_identity
def _plain_card(story: Story, id: int, remarks: tuple[str, ...], latest: bool) -> Any:
    """One with nothing to press is the same for all who are told the same story."""
    return macros_of("history.html").entry(Card(id, story, [], remarks=remarks), latest)


def _drawn_cards(history: History, routes: str, overrides: str) -> Markup:
    entry, drawn = macros_of("history.html").entry, []
    for place, card in enumerate(history.cards):
        latest = place == 0
        if card.prompts or (latest and overrides):
            drawn.append(entry(card, latest, history, routes, overrides if latest else ""))
        else:
            drawn.append(_plain_card(card.story, card.id, card.remarks, latest))
    return Markup("".join(drawn))


TEMPLATES.filters |= {"drawn_steps": _drawn_steps, "drawn_cards": _drawn_cards}

S = TypeVar("S")


def read_tool(campaign: Campaign, tool: str, state_type: type[S]) -> tuple[S, History]:
    with campaign.read() as (records, log):
        return records.one(tool_shelf(tool, state_type)), history_of(log, tool)
