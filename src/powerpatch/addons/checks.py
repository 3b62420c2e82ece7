"""Checks on what a GM types into any of the tools."""

from collections.abc import Iterable
from itertools import count, islice

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, folded
from powerpatch.rules.combat.state.fight import Fight

MAX_BONUS = 100


def check_range(what: str, number: int, lowest: int, highest: int) -> None:
    if not lowest <= number <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {number:,}.")


def check_bonus(what: str, number: int) -> None:
    check_range(what, number, -MAX_BONUS, MAX_BONUS)


def new_name(name: str, taken: Iterable[str], what: str) -> str:
    """A name, tidied, that nothing else of its kind has."""
    check_name(name, f"{what}’s name")
    if folded(name) in map(folded, taken):
        raise Refusal(f"There is already a {what} called “{name.strip()}”.")
    return name.strip()


def numbered(name: str, copies: int, taken: Iterable[str]) -> list[str]:
    """`Orc 1`, `Orc 2` and so on, passing over names that are in use."""
    in_use = set(map(folded, taken))
    names = (f"{name} {number}" for number in count(1))
    return list(islice((name for name in names if folded(name) not in in_use), copies))


def new_names(name: str, copies: int, taken: Iterable[str], what: str) -> list[str]:
    """One goes by the name itself, which must be free. Several are numbered."""
    if copies == 1:
        return [new_name(name, taken, what)]
    return numbered(new_name(name, (), what), copies, taken)


def spelling(typed: str, known: Iterable[str]) -> str:
    """The way that a name is already written, if it is."""
    return next((name for name in known if folded(name) == folded(typed)), typed.strip())


def check_option(fight: Fight, setting: str) -> None:
    if not getattr(fight.settings, setting):
        raise Refusal(f"The option “{setting}” is off. Switch it on in the campaign’s settings.")
