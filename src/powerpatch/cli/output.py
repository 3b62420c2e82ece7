"""Printing for people and for programs. Users' text is never markup or a terminal code."""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from powerpatch.narration.units import percent

if TYPE_CHECKING:
    from powerpatch.narration.stories import Story

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BAR_WIDTH = 40


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def show(text: str = "") -> None:
    print(printable(text), flush=True)


def remark(text: str) -> None:
    """An aside on standard error, which leaves JSON output clean."""
    print(printable(text), file=sys.stderr)


def show_file(data: bytes) -> None:
    """Redirected, it is a UTF-8 file whatever the console's code page."""
    if sys.stdout.isatty():
        show("\n".join(data.decode("utf-8-sig").splitlines()))
    else:
        sys.stdout.buffer.write(data)


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2), flush=True)


def show_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(Text(title), overflow="fold") for title in header), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


def show_bars(chances: Mapping[str, Fraction | float]) -> None:
    block = "█" if "utf" in (sys.stdout.encoding or "utf").lower() else "#"
    width = max(map(len, chances))
    for label, chance in chances.items():
        bar = block * round(chance * _BAR_WIDTH)
        show(f"{label:<{width}}  {percent(chance):>6}  {bar}".rstrip())


def show_exact(chances: Mapping[str, Fraction]) -> None:
    """As JSON, in which a fraction is text."""
    show_json({"chances": {key: str(chance) for key, chance in chances.items()}})


def remark_on_unused(dice: Sequence[str]) -> None:
    if dice:
        remark(f"These dice were not needed: {','.join(dice).strip()}")


def show_story(story: "Story") -> None:
    if story.action.sentences:
        show(story.action.text)
    for step in story.action.steps:
        show(f"  {step}")
    if story.upkeep.sentences:
        show(story.upkeep.text)
