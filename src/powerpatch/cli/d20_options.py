"""Options that take a number as a d20 book prints it."""

from typing import Any

from powerpatch.addons.d20_numbers import read_bonus, read_defense, read_hit_points
from powerpatch.cli.options import read_by


def bonus(flag: str, help: str = "") -> Any:
    return read_by(read_bonus, flag, "N", help)


def defense(flag: str, help: str = "") -> Any:
    return read_by(
        read_defense, flag, "N", f"{help} A total such as 20, or a bonus such as +10.".strip()
    )


def hit_points(flag: str) -> Any:
    return read_by(read_hit_points, flag, "N", "One creature's: 11, or '2d8+2 (11 hp)'.")
