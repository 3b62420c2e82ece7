"""What was made of a stat block: the result, what was assumed, and what was passed over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.files.d20.blocks import Block, blocks_in, unused
from powerpatch.files.d20.paste import TextSpan
from powerpatch.files.d20.scanning import Vocabulary
from powerpatch.files.d20.vocabularies import pointer_for
from powerpatch.files.problems import Problems

T = TypeVar("T")


@dataclass
class StatBlockReading(Generic[T]):
    name: str
    block: Block = field(repr=False)
    value: T | None = None
    problems: list[str] = field(default_factory=list)  # with any, there is no value
    assumed: list[str] = field(default_factory=list)

    def assume(self, remark: str) -> None:
        self.assumed.append(remark)

    def figure(self, key: str) -> int | None:
        """The number that a field opens with. A dash, for a trait that is lacking, gives none."""
        span, what = self.block.first(key), key.replace("_", " ").title()
        if match := span.take(r"^([+-]?) ?([0-9]{1,9})(?![0-9d]|\.[0-9])"):
            return int(match[1] + match[2])
        if span.text and not span.take(r"^-+(?!\s?[0-9])"):
            self.problems.append(f"{what} must be a whole number, not “{span.text.strip()[:40]}”.")
        return None

    @cached_property
    def unread(self) -> list[str]:
        return list(unused(self.block))

    @property
    def remarks(self) -> list[str]:
        unread = [f"Not used: {'; '.join(self.unread)}"] if self.unread else []
        return [f"{self.name}: {remark}" for remark in (*self.assumed, *unread)]


def read_blocks(
    text: str, name: str, vocabulary: Vocabulary, read: Callable[[StatBlockReading[T]], T]
) -> list[StatBlockReading[T]]:
    """A `name` stands in place of the one on the only block."""
    if pointer := pointer_for(text, tried=vocabulary.tool):
        raise Refusal(pointer)
    blocks, name = blocks_in(text, vocabulary), name.strip()
    if name and len(blocks) > 1:
        raise Refusal(
            f"There are {len(blocks):,} stat blocks here, so one name will not do for them."
        )
    readings = [StatBlockReading[T](name or block.title.take_whole(), block) for block in blocks]
    for reading in readings:
        try:
            if reading.name:
                check_name(reading.name)
            else:
                reading.problems.append("It has no name: put one on its first line.")
            value = read(reading)
        except Refusal as refusal:
            reading.problems.append(str(refusal))
        else:
            reading.value = None if reading.problems else value
    return readings


def take_ability(span: TextSpan) -> int | None:
    """The bonus: printed with a sign, or else worked out from the score."""
    span = span.part(0, min(len(span.text), 20))
    signed = span.take(r"[+-][0-9]{1,2}\b")
    for score in span.find_all(r"(?<![\w+-])[0-9]{1,3}\b")[:1]:
        bonus = (int(score[0]) - 10) // 2
        if not signed or int(signed[0]) == bonus:
            span.part(*score.span()).take_whole()
            return bonus
    return int(signed[0]) if signed else None


def values_of(readings: Sequence[StatBlockReading[T]]) -> list[T]:
    """All of them, or a refusal with every problem."""
    problems = [f"{r.name}: {p}" if r.name else p for r in readings for p in r.problems]
    if problems:
        raise Problems(problems)
    return [reading.value for reading in readings if reading.value is not None]
