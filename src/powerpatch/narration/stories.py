"""A command's events as one card: the sentences, with the working beneath them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from powerpatch.base.discovery import import_all
from powerpatch.dice.events import Contested, Event, Rolled, Thrown, Upkeep
from powerpatch.dice.questions import Answer, DiceWanted
from powerpatch.narration.events.combat import sequel
from powerpatch.narration.questions import Briefing, ask
from powerpatch.narration.voice import Voice, say, stopped_once
from powerpatch.narration.working import Step, step_of
from powerpatch.rules.combat.events import Struck

# Each of their modules registers the sentences for its events.
import_all("powerpatch.narration.events")
import_all("powerpatch.narration.addons")


@dataclass
class StoryPassage:
    sentences: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass
class Story:
    action: StoryPassage = field(default_factory=StoryPassage)
    upkeep: StoryPassage = field(default_factory=StoryPassage)  # new turns and timers


def tell(events: Iterable[Event], voice: Voice) -> Story:
    story = Story()
    passage, blow = story.action, None
    for event in events:
        if isinstance(event, Upkeep):
            passage, blow = story.upkeep, None
        elif isinstance(event, Rolled | Thrown | Contested):
            passage.steps.append(step_of(event, voice))
        elif blow and (clause := sequel(blow, event, voice)):
            passage.sentences[-1] = f"{passage.sentences[-1].removesuffix('.')}{clause}."
            blow = event if isinstance(event, Struck) else blow
        elif sentence := say(event, voice):
            passage.sentences.append(stopped_once(sentence))
            blow = event if isinstance(event, Struck) else None
    return story


@dataclass(frozen=True)
class Prompt:
    number: int
    text: str
    wants_dice: bool
    minor: bool  # an initiative reroll, which is tucked away with the turn's working


@dataclass(frozen=True)
class Card:
    """A command as one listener is told it, with the questions that are theirs to answer."""

    id: int
    story: Story
    prompts: list[Prompt]  # open questions if it is paused, and otherwise late rerolls
    waiting_for: tuple[str, ...] = ()  # who has the open questions that are not the listener's
    briefing: Briefing = Briefing()
    remarks: tuple[str, ...] = ()  # for the GM, on typed dice

    @property
    def is_blank(self) -> bool:
        if self.story.action.sentences or self.prompts:
            return False
        return self.story == Story() and not self.briefing.lines


def prompts_of(asked: Mapping[int, Answer], voice: Voice) -> list[Prompt]:
    return [
        Prompt(
            number,
            ask(answer.question, voice),
            isinstance(answer.question, DiceWanted),
            answer.question.purpose == "initiative",
        )
        for number, answer in asked.items()
    ]
