"""What a command did, and what it asks."""

from typing import Any, Self

from pydantic import BaseModel, Field

from powerpatch.campaign.campaign import Receipt
from powerpatch.campaign.store.log import Play
from powerpatch.narration.stories import Card, Story, prompts_of


class Summary(BaseModel, defer_build=True):  # so that a command line pays only for those it uses
    def as_data(self) -> dict[str, Any]:
        """JSON data, without the keys that were not given."""
        return self.model_dump(mode="json", exclude_unset=True)


class QuestionSummary(Summary):
    number: int
    kind: str = Field(description="`dice-wanted` or `reroll-offer`.")
    text: str
    stakes: list[str] = Field(description="What is going on, and what may come of it.")

    @classmethod
    def open_in(cls, pending: Play | None) -> list[Self]:
        """As the GM is asked them."""
        if pending is None:
            return []
        prompts = prompts_of(pending.open_questions, pending.voice)
        return cls.on_card(Card(0, Story(), prompts, briefing=pending.briefing))

    @classmethod
    def on_card(cls, card: Card | None) -> list[Self]:
        if card is None:
            return []
        return [
            cls(
                number=prompt.number,
                kind="dice-wanted" if prompt.wants_dice else "reroll-offer",
                text=prompt.text,
                stakes=card.briefing.lines,
            )
            for prompt in card.prompts
        ]


class StorySummary(Summary):
    text: str
    working: list[str]

    @classmethod
    def telling(cls, story: Story, **rest: Any) -> Self:
        return cls(
            text=" ".join([*story.action.sentences, *story.upkeep.sentences]),
            working=[str(step) for step in (*story.action.steps, *story.upkeep.steps)],
            **rest,
        )


class ResultSummary(StorySummary):
    scope: str
    revision: int
    unused_dice: list[str] = Field(default=[], description="Real dice that the GM gave in vain.")
    questions: list[QuestionSummary] = Field(description="If there are any, the command is paused.")
    proposed: bool = Field(default=False, description="The action waits for the GM’s approval.")

    @classmethod
    def of(cls, receipt: Receipt, **rest: Any) -> Self:
        return cls.telling(
            receipt.entry.play.story if receipt.entry else Story(),
            scope=receipt.scope,
            revision=receipt.revision,
            unused_dice=[roll.strip() for roll in receipt.unused_dice if roll.strip()],
            questions=QuestionSummary.open_in(receipt.pending),
            **rest,
        )


class UndoSummary(ResultSummary):
    warning: str = Field(description="Empty unless it took a seated hero out of the cast.")


class EntrySummary(StorySummary):
    id: int
    offers: list[QuestionSummary] = Field(
        description="Rerolls that can be taken until the next action."
    )

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls.telling(card.story, id=card.id, offers=QuestionSummary.on_card(card))


class LogSummary(Summary):
    scope: str
    revision: int
    entries: list[EntrySummary] = Field(description="Newest first.")
    questions: list[QuestionSummary]
