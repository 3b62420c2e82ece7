"""From a paste to its labels, and from those to fields: a label with the text that it governs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from powerpatch.files.d20.paste import TextSpan, masked

FIGURE = r"(?=[\s:=./]{0,20}(?:[+-] ?)?[0-9]|[ :]{1,9}-)"  # what follows a number's label

_NUMBER = r"(?:[+-]?[0-9]{1,3}(?:/[+-]?[0-9]{1,3})?(?: ?\([^()\n]{0,40}\))?|-{1,3})"
# A figure's line goes on after a comma, inside brackets, and into a line that qualifies it.
_FIGURES_LINE = re.compile(r"(?:,\s*|\s+(?=§|flat.?footed\W{1,3}[0-9])|[^\n])*", re.IGNORECASE)


@dataclass(frozen=True)
class Vocabulary:
    """A game's labels, as patterns by key."""

    tool: str  # that reads them
    figures: dict[str, str]
    lists: dict[str, str]  # in which a figure's label is only a word
    headings: str
    anchors: tuple[str, ...]  # the figures that no block is without
    repeats: int  # how many of the last block's figures a new one must give again
    items: tuple[str, ...] = ()  # figures that, with no sign or colon, can be items of a list

    @cached_property
    def labels(self) -> re.Pattern[str]:
        patterns = self.figures | {"heading": self.headings} | self.lists
        either = "|".join(f"(?P<{key}>{pattern})" for key, pattern in patterns.items())
        return re.compile(rf"(?<![\w-])(?:{either})(?![^\W\d])", re.IGNORECASE | re.MULTILINE)


class FoundLabel(NamedTuple):
    key: str
    start: int
    end: int


class StatField(NamedTuple):
    key: str  # empty for text that no label claims
    label: str
    span: TextSpan


def unstacked(text: str, vocabulary: Vocabulary) -> str:
    """A table's row of labels and its rows of figures, as a line for each column."""
    names = "|".join(p.replace(FIGURE, "") for p in vocabulary.figures.values() if FIGURE in p)
    label = rf"\b(?:{names})\b"

    def by_column(table: re.Match[str]) -> str:
        labels, figures = re.findall(label, table[1], re.IGNORECASE), re.findall(_NUMBER, table[2])
        if len(figures) % len(labels):
            return f"{'? '.join(labels)}?\n{table[2]}"
        columns = (" ".join(figures[n :: len(labels)]) for n in range(len(labels)))
        return "\n".join(f"{name} {column}" for name, column in zip(labels, columns, strict=True))

    table = rf"^((?:{label}\s+){{3,10}})({_NUMBER}(?:\s+{_NUMBER}){{0,20}})(?!\w)"
    return re.sub(table, by_column, text, flags=re.IGNORECASE | re.MULTILINE)


def labels_in(text: str, vocabulary: Vocabulary) -> Iterator[FoundLabel]:
    """A label's word is a label where it opens something, or stands out from the words round it."""
    in_list, last_end = "", 0
    for match in vocabulary.labels.finditer(masked(text)):
        key, start = str(match.lastgroup), match.start()
        before = text[max(start - 4, 0) : start].rstrip(" ")
        after = text[match.end() : match.end() + 3].lstrip()
        if in_list and key in vocabulary.items and after[:1].isdecimal():
            continue
        if not before or before.endswith("\n"):
            counts = True
        elif key == in_list:
            counts = False
        elif before.endswith(";") or after.startswith(":"):
            counts = True
        elif key in vocabulary.figures:
            shouted = match[0].isupper() and (key == "rating" or after.startswith(("+", "-")))
            counts = not in_list or shouted or start - last_end <= 2
        else:
            counts = match[0].isupper()
        if counts:
            in_list, last_end = key if key in vocabulary.lists else "", match.end()
            yield FoundLabel(key, *match.span())


def fields_in(
    block: TextSpan, labels: Sequence[FoundLabel], vocabulary: Vocabulary
) -> Iterator[StatField]:
    """Between them they hold the whole block, but for the labels themselves."""
    starts = [label.start - block.start for label in labels]
    yield StatField("", "", block.part(0, starts[0] if labels else None))
    for label, end in zip(labels, [*starts[1:], None], strict=False):
        name, span = block.paste[label.start : label.end], block.part(label.end - block.start, end)
        span = span.part(len(span.text) - len(span.text.lstrip(" \n:=./")))
        if label.key in vocabulary.figures:
            line = _FIGURES_LINE.match(masked(span.text))
            assert line
            yield StatField(label.key, name, span.part(0, line.end()))
            yield StatField("", "", span.part(line.end()))
        else:
            yield StatField(label.key if label.key in vocabulary.lists else "", name, span)
