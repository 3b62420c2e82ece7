"""The Universal Combat Maneuver: a described move that trades one trait for another."""

from dataclasses import dataclass
from typing import TypeVar

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.base.references import CombatantId
from powerpatch.dice.events import Event

T = TypeVar("T", bound=str)

STEP = 2


@dataclass(frozen=True)
class Maneuvered(Event):
    who: CombatantId
    description: str
    bonuses: dict[str, int]


def trade(plus: T, minus: T) -> dict[T, int]:
    if plus == minus:
        raise Refusal(f"A maneuver’s bonus and penalty go on different traits, not both on {plus}.")
    return {plus: STEP, minus: -STEP}


def described(description: str) -> str:
    if not description.strip():
        raise Refusal("A maneuver needs a description: say what the character does.")
    check_name(description, "maneuver’s description")
    return description.strip()
