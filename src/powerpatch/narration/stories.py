"""A command's events as one card: the sentences, with the working beneath them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from powerpatch.dice.events import Contested, Event, Rolled, Thrown, Upkeep
from powerpatch.discovery import import_all
from powerpatch.narration.sentences import say
from powerpatch.narration.voice import Voice
from powerpatch.narration.working import Step, step_of

import_all("powerpatch.narration")  # each module registers the sentences for its events


@dataclass
class Passage:
    sentences: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass
class Story:
    action: Passage = field(default_factory=Passage)
    upkeep: Passage = field(default_factory=Passage)  # the game moving on: new turns, timers


def tell(events: Iterable[Event], voice: Voice) -> Story:
    story = Story()
    passage = story.action
    for event in events:
        if isinstance(event, Upkeep):
            passage = story.upkeep
        elif isinstance(event, Rolled | Thrown | Contested):
            passage.steps.append(step_of(event, voice))
        elif sentence := say(event, voice):
            passage.sentences.append(sentence)
    return story
