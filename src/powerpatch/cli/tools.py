"""Giving an add-on's command from a terminal, then showing the tool as it stands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from powerpatch.campaign.store.records import Shelf
from powerpatch.campaign.summaries.results import ResultSummary
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import show_json
from powerpatch.cli.performing import perform
from powerpatch.dice.live import LiveTable
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Voice
from powerpatch.rules.command import ToolCommand

S = TypeVar("S")


@dataclass(frozen=True)
class Tool(Generic[S]):
    shelf: Shelf[S]
    summary: Callable[[S], dict[str, Any]]
    print: Callable[[S], None]

    def read(self, call: Invocation) -> S:
        with call.records() as records:
            return records.one(self.shelf)

    def show(self, call: Invocation, **more: Any) -> None:
        state = self.read(call)
        if call.as_json:
            show_json(self.summary(state) | more)
        else:
            self.print(state)

    def give(self, call: Invocation, command: ToolCommand[S]) -> None:
        with call.campaign(create=True) as campaign:
            receipt = perform(call, campaign, command)
        self.show(call, text=ResultSummary.of(receipt).text)

    def rehearse(self, call: Invocation, command: ToolCommand[S]) -> None:
        """Show what a command makes of an empty tool, with no campaign."""
        table = LiveTable(asks_people=False)
        state = command.apply(self.shelf.shape(), table)
        text = tell(table.events, Voice({})).action.text
        call.reply(self.summary(state) | {"text": text}, f"{text} Nothing was saved.")
