"""Numbers as d20 books print them: `−1`, `+5/+4`, `5+3`, `2d6+4` and `2d8+2 (11 hp)`."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self

from powerpatch.base.errors import Refusal
from powerpatch.base.names import DASHES
from powerpatch.dice.table import Table

D20 = 20
BASE_DEFENSE = 10
MOST_DICE = 100
MOST_SIDES = 1_000

TERM = r"(?:[0-9]{0,9}d[0-9]{1,9}|[0-9]{1,9})"
SUM = rf"{TERM}(?:\s*[+-]\s*{TERM}){{0,19}}"

_LONGEST = 200
# What may follow the figure that counts: a footnote's star, other figures, and a note.
_ASIDES = r"\*?(?:\s*/\s*[+-]?[0-9]{1,9}\*?){0,9}(?:\s*\([^()]*\))?"
_HIT_POINTS = r"\s*(?:hp|hit points?)?"


def plain(text: str) -> str:
    """With a keyboard's digits, spaces and minus signs."""
    return unicodedata.normalize("NFKC", text).translate(DASHES)


class D20Dice(NamedTuple):
    number: int  # negative if they are taken away
    sides: int


@dataclass(frozen=True)
class Sum:
    """Dice and plain numbers, added up."""

    dice: tuple[D20Dice, ...]
    constant: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        text = plain(text).strip().lower()
        if len(text) > _LONGEST or not re.fullmatch(rf"[+-]?\s*{SUM}", text):
            return None
        dice, constant = [], 0
        for sign, term in re.findall(rf"([+-]?)\s*({TERM})", text):
            number, _, sides = term.partition("d")
            if sides:
                dice.append(D20Dice(int(sign + (number or "1")), int(sides)))
            else:
                constant += int(sign + number)
        if sum(abs(number) for number, _ in dice) > MOST_DICE:
            raise Refusal(f"“{text[:40]}” is too many dice: the limit is {MOST_DICE}.")
        if not all(number and 2 <= sides <= MOST_SIDES for number, sides in dice):
            raise Refusal(f"“{text[:40]}” needs at least one die, of 2 to {MOST_SIDES:,} sides.")
        return cls(tuple(dice), constant)

    @property
    def average(self) -> int:
        """Rounded down, as the books have it."""
        return self.constant + sum(number * (sides + 1) for number, sides in self.dice) // 2

    def roll(self, table: Table, purpose: str) -> int:
        """Dice come to at least 1, whatever is taken from them."""
        total = self.constant
        for number, sides in self.dice:
            thrown = table.throw("", purpose, abs(number), sides)
            total += thrown if number > 0 else -thrown
        return max(total, 1) if self.dice else total


def read_bonus(text: str, what: str = "A bonus") -> int:
    """Of figures such as `+5/+4` or `+7 (+2 Con)`, the first is the one that counts."""
    figure = re.fullmatch(rf"([^/(*]*){_ASIDES}", plain(text).strip()[: _LONGEST + 1])
    found = Sum.parse(figure[1]) if figure else None
    if found is None:
        raise _not_a(text, what, "a number, such as +5 or −1")
    if found.dice:
        raise _not_a(text, what, "a number with no dice, such as +5 or 5+3")
    return found.constant


def read_defense(text: str, what: str = "Defense") -> int:
    """A signed Defense is a bonus, and a plain one is the total."""
    return read_bonus(text, what) + (BASE_DEFENSE if is_signed(text) else 0)


def is_signed(text: str) -> bool:
    return plain(text).lstrip().startswith(("+", "-"))


def read_hit_points(text: str, what: str = "Hit points") -> int:
    """The figure given, in `11`, `11 (2d8+2)` or `2d8+2 (11 hp)`; of dice alone, their average."""
    match = re.fullmatch(
        rf"(?:hp:?\s*)?({SUM}){_HIT_POINTS}(?:\s*\(\s*({SUM}){_HIT_POINTS}\s*\))?",
        plain(text).strip().lower()[: _LONGEST + 1],
    )
    sums = [Sum.parse(part) for part in match.groups() if part] if match else []
    if not sums or None in sums:
        raise _not_a(text, what, "a number or hit dice, such as 11 or 2d8+2 (11 hp)")
    return min(filter(None, sums), key=lambda found: bool(found.dice)).average


def _not_a(text: str, what: str, wanted: str) -> Refusal:
    return Refusal(f"{what} must be {wanted}, not “{text.strip()[:40]}”.")


@dataclass(frozen=True)
class _ReadWith:
    """Marks a whole-number field whose text, from a form or a command line, is read as printed."""

    read: Callable[[str, str], int]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        def reading(value: object, info: Any) -> object:
            what = (info.field_name or "it").replace("_", " ").capitalize()
            return self.read(value, what) if isinstance(value, str) else value

        return core_schema.with_info_before_validator_function(reading, handler(source))


Bonus = Annotated[int, _ReadWith(read_bonus)]
Defense = Annotated[int, _ReadWith(read_defense)]
HitPoints = Annotated[int, _ReadWith(read_hit_points)]
