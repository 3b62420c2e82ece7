"""Reading another game's stat blocks for `tracker import` and `piles import`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_INPUT_BYTES
from powerpatch.cli import options
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import remark
from powerpatch.files.d20.readings import StatBlockReading, values_of
from powerpatch.files.problems import located
from powerpatch.files.text import decode, read_bytes

T = TypeVar("T")

_NOT_TEXT = (b"%PDF-", b"{\\rtf", b"PK\x03\x04")


@dataclass(frozen=True, kw_only=True)
class Pasting(Rolling):
    file: Annotated[Path, Argument(help="One stat block or several, as text; - reads the input.")]
    name: Annotated[str, Option(help="In place of the name on the block.")] = ""
    dry_run: Annotated[bool, Option("--dry-run", help="Show what is read; save nothing.")] = False
    encoding: options.Encoding = None

    def read(self, reader: Callable[[str, str], list[StatBlockReading[T]]]) -> tuple[T, ...]:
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
