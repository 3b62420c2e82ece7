"""Ratings, and the two different things that can be added to them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import DASHES

HIGHEST_MODIFIED_LEVEL = 7
COSMIC_LEVEL = 8

_RATING = re.compile(r"(?:pl\s*)?([0-9]{1,3})(?:\s*([+-])\s*1?)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Modifier:
    """A named change in power level: dice gained or lost."""

    name: str
    levels: int


@dataclass(frozen=True, slots=True)
class Bonus:
    """A named amount added to a roll's total."""

    name: str
    points: int


@dataclass(frozen=True, order=True, slots=True)
class Rating:
    """A power level (PL) from 0 to 8, and a pip of -1, 0 or +1 (B1)."""

    level: int
    pip: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.level <= COSMIC_LEVEL:
            raise Refusal(f"PL {self.level} is not a power level: they run from 0 to 8.")
        if self.pip not in (-1, 0, 1):
            raise Refusal(f"A rating's pip is -1, 0 or +1, not {self.pip:+}.")

    @classmethod
    def parse(cls, text: object) -> "Rating":
        """Read `3`, `1+1`, `1-`, `PL 3` and the like."""
        if isinstance(text, cls):
            return text
        if isinstance(text, str) and text in _AS_STORED:
            return _AS_STORED[text]
        tidy = unicodedata.normalize("NFKC", str(text)).translate(DASHES).strip()
        match = _RATING.fullmatch(tidy)
        if not match:
            raise Refusal(
                f"“{tidy[:40]}” is not a rating. Write a PL from 0 to 8, "
                "with +1 or -1 after it if it has a pip: 3, 1+1 or 1-1."
            )
        return cls(int(match[1]), {"+": 1, "-": -1, None: 0}[match[2]])

    def shifted(self, levels: int) -> "Rating":
        """Apply the sum of all PL modifiers: clamped once, pip kept, PL 8 untouched (B5)."""
        if levels == 0 or self.level == COSMIC_LEVEL:
            return self
        return Rating(min(max(self.level + levels, 0), HIGHEST_MODIFIED_LEVEL), self.pip)

    def __str__(self) -> str:
        return f"{self.level}{self.pip:+}" if self.pip else str(self.level)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            cls.parse,
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )


# A fight's record holds hundreds of ratings, and is read after every command.
_AS_STORED = {
    str(rating): rating
    for rating in (Rating(level, pip) for level in range(COSMIC_LEVEL + 1) for pip in (-1, 0, 1))
}
