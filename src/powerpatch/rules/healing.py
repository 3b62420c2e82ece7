"""How long one Health PL takes to come back (Healing)."""

from dataclasses import dataclass, replace
from enum import StrEnum

from powerpatch.base.references import CombatantId
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.rules.duration import DAY


class Care(StrEnum):
    NONE = "none"  # up and about, so that only a power heals
    REST = "rest"
    HOSPITAL = "hospital"


@dataclass(frozen=True)
class Mending(Event):
    """The next Health PL is this far off."""

    who: CombatantId
    turns: int


@dataclass(frozen=True)
class Mended(Event):
    """A Health PL is back; if `whole`, it was the last, and the wound goes with it."""

    who: CombatantId
    whole: bool


def healing_days(
    who: CombatantId, table: Table, power: int = 0, hospital: bool = False, days_saved: int = 0
) -> int:
    """1D6 days in a hospital or with a power and otherwise 2D6, less a day per PL of the power.

    At 0 the PL is back at once, or in a fight when the turn ends, and the next can be rolled for.
    """
    dice = 1 if power or hospital else 2
    return table.timer(who, "days to heal", dice, -power - days_saved, DAY) // DAY


@dataclass(frozen=True)
class Recovery:
    """How someone is being looked after, and the healing period that is running."""

    care: Care = Care.REST
    days_saved: int = 0  # by superior technology, from each period
    tended: int = 0  # the PL of a healing power that is at work
    turns_left: int | None = None  # until the next Health PL; `None` is still to be rolled
    rolled_with: int = 0  # the PL of the power behind that period

    def needs_roll(self, power: int) -> bool:
        """A period is rolled once, and again only for a stronger power."""
        return self.turns_left is None or power > self.rolled_with

    def is_worse_than(self, other: "Recovery") -> bool:
        """Whether its periods tend to be longer. Getting up only pauses a period of rest."""
        return self._usual_days > other._usual_days

    @property
    def _usual_days(self) -> float:
        return (3.5 if self.care is Care.HOSPITAL else 7) - self.days_saved

    def rolled(self, who: str, power: int, table: Table, healer: str = "") -> "Recovery":
        """With a new period, unless the one that is running is shorter."""
        hospital = self.care is Care.HOSPITAL
        turns = DAY * healing_days(healer or who, table, power, hospital, self.days_saved)
        if self.turns_left is not None:
            turns = min(turns, self.turns_left)
        if turns:
            table.note(Mending(who, turns))
        return replace(self, turns_left=turns, rolled_with=power)
