"""Reading another game's stat blocks for `tracker import` and `piles import`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_INPUT_BYTES
from powerpatch.cli.output import remark
from powerpatch.files.d20.readings import StatBlockReading, values_of
from powerpatch.files.problems import located
from powerpatch.files.text import decode, read_bytes

T = TypeVar("T")

File = Annotated[Path, Argument(help="One stat block or several, as text; - reads the input.")]
Name = Annotated[str, Option(help="In place of the name on the block.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show what is read, and save nothing.")]

_NOT_TEXT = (b"%PDF-", b"{\\rtf", b"PK\x03\x04")


def read_blocks(
    file: Path,
    encoding: str | None,
    read: Callable[[str, str], list[StatBlockReading[T]]],
    name: str,
) -> tuple[T, ...]:
    """What every block gives, after remarks on all that was assumed or passed over."""
    piped = str(file) == "-"
    with located("" if piped else str(file)):
        data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1) if piped else read_bytes(file)
        if data.startswith(_NOT_TEXT):
            raise Refusal("This is not plain text. Copy the stat block into a plain text file.")
        readings = read(decode(data, encoding), name)
        values = values_of(readings)
    for reading in readings:
        for line in reading.remarks:
            remark(line)
    return tuple(values)
