"""What the commands of the gods, the piles and the tracker share."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_INPUT_BYTES
from powerpatch.campaign.store.records import Shelf
from powerpatch.campaign.summaries.results import ResultSummary
from powerpatch.cli import options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation, Rolling
from powerpatch.cli.output import remark, show_json
from powerpatch.cli.performing import perform
from powerpatch.dice.live import LiveTable
from powerpatch.files.d20.readings import StatBlockReading, values_of
from powerpatch.files.problems import located
from powerpatch.files.text import decode, read_bytes
from powerpatch.narration.stories import tell
from powerpatch.narration.voice import Voice
from powerpatch.rules.command import ToolCommand

S = TypeVar("S")
_Reader = Callable[[str, str], list[StatBlockReading[Any]]]
_NOT_TEXT = (b"%PDF-", b"{\\rtf", b"PK\x03\x04")


@dataclass(frozen=True, kw_only=True)
class Pasting(Rolling):
    file: Annotated[Path, Argument(help="One stat block or several, as text; - reads the input.")]
    name: Annotated[str, Option(help="In place of the name on the block.")] = ""
    dry_run: Annotated[bool, Option("--dry-run", help="Show what is read; save nothing.")] = False
    encoding: options.Encoding = None

    def read(self, reader: _Reader) -> tuple[Any, ...]:
        """What every block gives, after remarks on all that was assumed or passed over."""
        piped = str(self.file) == "-"
        with located("" if piped else str(self.file)):
            data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1) if piped else read_bytes(self.file)
            if data.startswith(_NOT_TEXT):
                raise Refusal("This is not plain text. Copy the stat block into a plain text file.")
            readings = reader(decode(data, self.encoding), self.name)
            values = values_of(readings)
        for reading in readings:
            for line in reading.remarks:
                remark(line)
        return tuple(values)


class Tool(Commands, Generic[S]):
    """After each change it shows the tool as it stands: by `summary` for JSON, or by `print`."""

    def __init__(
        self,
        help: str,
        shelf: Shelf[S],
        summary: Callable[[S], dict[str, Any]],
        print: Callable[[S], None],
    ) -> None:
        super().__init__(help)
        self._shelf, self._summary, self._print = shelf, summary, print

    def shows(self, help: str) -> None:
        self._add("show", help, self._show, Invocation, ())

    def offers(self, name: str, shape: type, help: str = "", /, **fields: Any) -> None:
        self.gives(name, shape, self.give, help, **fields)

    def imports(self, shape: type, into: str, reader: _Reader, help: str, /, **fields: Any) -> None:
        """Add `import`, which fills the field `into` from another game's stat blocks."""

        def enlist(call: Pasting, command: Any) -> None:
            carry_out = self._rehearse if call.dry_run else self.give
            carry_out(call, replace(command, **{into: call.read(reader)}))

        self.gives("import", shape, enlist, help, call=Pasting, **fields)

    def read(self, call: Invocation) -> S:
        with call.records() as records:
            return records.one(self._shelf)

    def give(self, call: Invocation, command: ToolCommand[S]) -> None:
        with call.campaign(create=True) as campaign:
            receipt = perform(call, campaign, command)
        self._show(call, text=ResultSummary.of(receipt).text)

    def _show(self, call: Invocation, **more: Any) -> None:
        state = self.read(call)
        if call.as_json:
            show_json(self._summary(state) | more)
        else:
            self._print(state)

    def _rehearse(self, call: Invocation, command: ToolCommand[S]) -> None:
        """Show what a command makes of an empty tool, with no campaign."""
        table = LiveTable(asks_people=False)
        state = command.apply(self._shelf.shape(), table)
        text = tell(table.events, Voice({})).action.text
        call.reply(self._summary(state) | {"text": text}, f"{text} Nothing was saved.")
