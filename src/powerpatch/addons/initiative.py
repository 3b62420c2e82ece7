"""A d20 roll for initiative, as the piles and the tracker both make it."""

from dataclasses import dataclass

from powerpatch.addons.d20_numbers import D20
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table


@dataclass(frozen=True)
class InitiativeCounted(Event):
    who: str
    die: int
    bonus: int


def roll_initiative(who: str, bonus: int, table: Table) -> int:
    """The face of the die, which copies with other bonuses may share."""
    die = table.throw(who, "initiative", sides=D20)
    table.note(InitiativeCounted(who, die, bonus))
    return die
