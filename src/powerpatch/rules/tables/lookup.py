"""Looking things up in the nine tables, both ways (Universal Power Level Tables)."""

import re
from fractions import Fraction
from math import inf
from typing import NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.dice.rating import Rating
from powerpatch.rules.tables.levels import Scale
from powerpatch.rules.tables.measures import LIGHT_SPEED, Measure, Quantity, read_measure


class TableRow(NamedTuple):
    """One PL of one table. For a measure in a gap, `between` holds the PLs on either side."""

    scale: Scale
    level: int
    measured: bool = False  # a measure was placed here
    between: tuple[int, int] | None = None

    @property
    def text(self) -> str:
        return self.scale.rows[self.level]


class _Band(NamedTuple):
    level: int
    low: float | Fraction
    high: float | Fraction
    under: bool = False  # up to `high`, but not including it
    capped: bool = False  # the rulebook gives `high` as a limit, so that any more is the next PL


_KM = _TON = 1000
_KPH = Fraction(5, 18)
_HOUR, _DAY = 3600, 86_400

# Where a row gives only words or examples, the figures are ours.
_BANDS = {
    Scale.DAMAGE: (_Band(2, 0, 1350, under=True), _Band(3, 1350, inf)),  # firearms
    Scale.SIZE: (
        _Band(0, 0, 50, capped=True),
        _Band(1, 100, 150),
        _Band(2, 400, 500),
        _Band(3, 1 * _TON, 10 * _TON),
        _Band(4, 12 * _TON, 100 * _TON),
        _Band(5, 200 * _TON, 1000 * _TON),
        _Band(6, 50_000 * _TON, 10**6 * _TON),
        _Band(7, 10**15, 10**21),
        _Band(8, 10**24, inf),
    ),
    Scale.SPEED: (
        _Band(0, 0, 15 * _KPH),
        _Band(1, 25 * _KPH, 30 * _KPH),
        _Band(2, 60 * _KPH, 80 * _KPH),
        _Band(3, 180 * _KPH, 220 * _KPH),
        _Band(4, 280 * _KPH, 700 * _KPH),
        _Band(5, 800 * _KPH, 5000 * _KPH),
        _Band(6, 25_000 * _KPH, LIGHT_SPEED),
        _Band(7, LIGHT_SPEED, inf),
    ),
    Scale.DURATION: (
        _Band(0, 0, 12, under=True),
        _Band(1, 12, 60),
        _Band(2, 60, _HOUR, under=True),
        _Band(3, _HOUR, _DAY),
        _Band(4, _DAY, 7 * _DAY, under=True),
        _Band(5, 7 * _DAY, 30 * _DAY, under=True),
        _Band(6, 30 * _DAY, 365 * _DAY, under=True),
        _Band(7, 365 * _DAY, inf),
    ),
    Scale.RANGE: (
        _Band(0, 0, 10, under=True),
        _Band(1, 10, 50, under=True, capped=True),
        _Band(2, 100, 150),
        _Band(3, 200, 1 * _KM),
        _Band(4, 2 * _KM, 10 * _KM),
        _Band(5, 20 * _KM, 100 * _KM),
        _Band(6, 3000 * _KM, 20_000 * _KM),
        _Band(7, 300_000 * _KM, 10**13),
        _Band(8, 10**16, inf),
    ),
    Scale.AREA: (
        _Band(0, 0, Fraction(3, 10)),
        _Band(1, Fraction(8, 10), 1.5),
        _Band(2, 2, 8),
        _Band(3, 10, 15),
        _Band(4, 24, 100),
        _Band(5, 200, 900),
        _Band(6, 2 * _KM, 10 * _KM),
        _Band(7, 5000 * _KM, 40_100 * _KM),
        _Band(8, 10**9, inf),
    ),
}
_MEASURED_ON = {
    Quantity.ENERGY: (Scale.DAMAGE,),
    Quantity.WEIGHT: (Scale.SIZE,),
    Quantity.SPEED: (Scale.SPEED,),
    Quantity.TIME: (Scale.DURATION,),
    Quantity.LENGTH: (Scale.RANGE, Scale.AREA),
}
_OTHER_NAMES = {"weight": Scale.SIZE, "size and weight": Scale.SIZE, "technology": Scale.TECH}
_NAMES = {name: s for s in Scale for name in (folded(s.heading), s.value)} | _OTHER_NAMES
_A_LEVEL = re.compile(r"(?:pl ?)?([0-9])")


def rows_for(measure: Measure) -> list[TableRow]:
    """The row of each table that a measure fits; in a gap, the nearer by ratio."""
    return [_place(scale, measure.amount) for scale in _MEASURED_ON[measure.quantity]]


def look_up(query: str = "") -> list[TableRow]:
    """The rows for a PL, a measure or some words, in every table or in the one named first."""
    scales, rest = _split_off_table(folded(query))
    rows = [TableRow(scale, level) for scale in scales for level in range(len(scale.rows))]
    if level := _A_LEVEL.fullmatch(rest):
        return [row for row in rows if row.level == Rating(int(level[1])).level]
    try:
        measure = read_measure(rest)
    except Refusal:
        matches = [row for row in rows if _mentions(row.text, rest)]
        if not matches and re.search("[0-9]", rest):
            raise
        if not matches:
            raise Refusal(f"No row mentions “{rest[:80]}”.") from None
        return matches
    placed = [row for row in rows_for(measure) if row.scale in scales]
    if not placed:
        raise Refusal(f"The {scales[0].heading} table does not measure {measure.quantity}.")
    return placed


def size_of(load: str) -> int:
    """The Size of a load that is given as a PL or as a weight."""
    return _level_on(Scale.SIZE, load, "A load is a Size from 0 to 8 or a weight")


def range_level(distance: str) -> int:
    """The Range PL of a distance that is given as a PL or as a length."""
    return _level_on(Scale.RANGE, distance, "A distance is a PL from 0 to 8 or a length")


def _level_on(scale: Scale, typed: str, wanted: str) -> int:
    if level := _A_LEVEL.fullmatch(folded(typed)):
        return Rating(int(level[1])).level
    measure = read_measure(typed)
    if scale not in _MEASURED_ON[measure.quantity]:
        raise Refusal(f"{wanted}, not a {measure.quantity}.")
    return _place(scale, measure.amount).level


def _place(scale: Scale, amount: Fraction) -> TableRow:
    bands = _BANDS[scale]
    upper = next(b for b in bands if amount < b.high or (amount == b.high and not b.under))
    if amount >= upper.low:
        return TableRow(scale, upper.level, measured=True)
    lower = bands[bands.index(upper) - 1]
    nearer = upper if lower.capped or amount**2 >= lower.high * upper.low else lower
    return TableRow(scale, nearer.level, measured=True, between=(lower.level, upper.level))


def _split_off_table(query: str) -> tuple[tuple[Scale, ...], str]:
    for name in sorted(_NAMES, key=len, reverse=True):
        if f"{query} ".startswith(f"{name} "):
            return (_NAMES[name],), query.removeprefix(name).strip()
    return tuple(Scale), query


def _mentions(text: str, words: str) -> bool:
    """Every word, singular or plural, begins one in the text, so that it matches as it is typed."""
    stems = (word.removesuffix("s") if len(word) > 3 else word for word in words.split())
    return all(re.search(rf"(?<!\w){re.escape(stem)}", folded(text)) for stem in stems)
