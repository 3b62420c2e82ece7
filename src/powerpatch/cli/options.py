"""The options that several commands have."""

from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Rating

Encoding = Annotated[str | None, Option(help="The file's encoding, if it is unusual.")]
With = Annotated[
    list[str] | None,
    Option("--with", metavar="A,B", help="Situations, such as darkness,hard-cover."),
]
Tactic = Annotated[
    list[str] | None,
    Option(
        "--tactic",
        metavar="[SIDE:]NAME=VALUE",
        help="Change plan, skill, morale, breaking, target, punches, e_points, team_attacks, "
        "two_weapons or area_catches.",
    ),
]
ADJUST = Option(metavar="PLS", help="The GM's own bonus or penalty, such as -1.")
REASON = Option(metavar="TEXT", help="Why the roll is adjusted, for the log.")


def read_by(read: Callable[[str, str], object], flag: str, metavar: str, help: str) -> Any:
    """An option whose text is read by a function, which is also told the flag."""

    # A parser's refusal would be reworded by Typer; a callback's comes through as it is.
    def callback(typed: Any) -> Any:
        return read(typed, flag) if isinstance(typed, str) else typed

    return Option(flag, parser=lambda typed: typed, callback=callback, metavar=metavar, help=help)


def rating(flag: str, help: str) -> Any:
    return read_by(_rating, flag, "RATING", help)


def _rating(typed: str, flag: str) -> Rating:
    try:
        return Rating.parse(typed)
    except Refusal as refusal:
        raise Refusal(f"{flag}: {refusal}") from None


def typed_fields(fields: list[str] | None) -> list[tuple[str, str]]:
    """A command's `NAME=VALUE` arguments, whose names may have hyphens for underscores."""
    pairs = []
    for field in fields or ():
        name, equals, value = field.partition("=")
        if not equals:
            raise Refusal(f"Write a field as NAME=VALUE, not “{field[:40]}”.")
        pairs.append((name.replace("-", "_"), value))
    return pairs
