"""Numbers in words."""

from collections.abc import Iterable
from fractions import Fraction

from powerpatch.base.names import unnumbered
from powerpatch.rules import duration

A_FEW = 6  # as many names as a sentence lists
_UNITS = (
    ("year", duration.YEAR),
    ("month", duration.MONTH),
    ("week", duration.WEEK),
    ("day", duration.DAY),
    ("hour", duration.HOUR),
    ("minute", duration.MINUTE),
)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """Such as `Ann, Bo and Cy`, or with room for two at `most`, `Ann and 2 more`."""
    shown = list(words)
    if most and len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def several(label: str, number: int) -> str:
    """Copies as one, such as `Porter ×4`, from the label of any of them."""
    return f"{unnumbered(label)} ×{number}" if number > 1 else label


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def span(turns: int) -> str:
    """A length of time in its most natural unit."""
    for name, length in _UNITS:
        if turns >= length and turns % length == 0:
            return count(turns // length, name)
    for name, length in _UNITS:
        if turns >= 2 * length:
            return f"about {count(round(turns / length), name)}"
    return count(turns, "turn")


def time_on_the_clock(turns: int) -> str:
    """Such as `Day 3, 14:05`, with the year once there is more than one, and any odd seconds."""
    year, turns = divmod(turns, duration.YEAR)
    day, turns = divmod(turns, duration.DAY)
    hour, turns = divmod(turns, duration.HOUR)
    minute, turns = divmod(turns, duration.MINUTE)
    date = f"Year {year + 1}, day {day + 1}" if year else f"Day {day + 1}"
    seconds = f":{turns * duration.SECONDS_A_TURN:02}" if turns else ""
    return f"{date}, {hour:02}:{minute:02}{seconds}"


def percent(chance: Fraction | float) -> str:
    """Never rounds the possible to 0%, nor the uncertain to 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def sentence_case(key: str) -> str:
    return capitalized(key.replace("_", " ").replace("-", " "))


def capitalized(words: str) -> str:
    """The rest stay as they are, since there may be names among them."""
    return words[:1].upper() + words[1:]
