"""A hit as a GM types it: `7`, or `28 x5` for an area, with `2 saved` for those who take half."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from powerpatch.addons.checks import check_range
from powerpatch.errors import Refusal

MOST_DAMAGE = 1_000_000
MOST_CREATURES = 10_000

_HIT = re.compile(
    r"""(?P<damage>[0-9]{1,9})
        (?: \s* [x×*] \s* (?P<caught>[0-9]{1,9})
            (?: [\s,/(]+ (?P<saved>[0-9]{1,9}) \s* (?:saved?|saves|half)? \)? )?
          | [\s,]* (?P<half>saved?|half)
        )?""",
    re.VERBOSE | re.IGNORECASE,
)
# In a run of hits a bare number starts the next, so those who saved need their word or a slash.
_NEXT_HIT = re.compile(r"(?<=[^x×*/\s,]),?\s+(?=[0-9]++(?!\s*(?:save|half)))", re.IGNORECASE)


def split_hits(text: str) -> list[str]:
    """The hits of a run such as `7 4 28 x5, 2 saved 6`."""
    return [hit for hit in _NEXT_HIT.split(text.strip(" ,")) if hit]


@dataclass(frozen=True)
class Hit:
    damage: int
    caught: int = 1
    saved: int = 0

    def __post_init__(self) -> None:
        check_range("Damage", self.damage, 0, MOST_DAMAGE)
        check_range("The number caught", self.caught, 1, MOST_CREATURES)
        check_range("The number who saved", self.saved, 0, self.caught)

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _HIT.fullmatch(unicodedata.normalize("NFKC", text).strip())
        if not match:
            raise Refusal(
                f"“{text.strip()[:40]}” is not a hit. Type the damage, such as 7, or an area "
                "with how many it caught, such as “28 x5” or “28 x5, 2 saved”."
            )
        saved = int(match["saved"] or bool(match["half"]))
        return cls(int(match["damage"]), int(match["caught"] or 1), saved)

    @property
    def blows(self) -> list[int]:
        """One for each creature caught (X1): the full ones, then the halves, rounded down."""
        return [self.damage] * (self.caught - self.saved) + [self.damage // 2] * self.saved
