"""The damage table for vehicles (Vehicle damage, V2)."""

from dataclasses import dataclass

from powerpatch.dice.contest import Degree
from powerpatch.rules.combat.track import Blow, Harm, Outcome, Victim


@dataclass(frozen=True)
class Machine(Victim):
    state: Outcome = Outcome.UNHARMED  # or DAMAGED, or DISABLED

    outcomes = (
        Outcome.MISS,
        Outcome.UNHARMED,
        Outcome.DAMAGED,
        Outcome.DISABLED,
        Outcome.DESTROYED,
    )

    def harm(self, blow: Blow) -> Harm:
        if not (blow.degree.won and blow.lethal):
            return Harm(Outcome.UNHARMED)
        if blow.degree is Degree.DOUBLE_CRITICAL:
            return Harm(Outcome.DESTROYED)
        if blow.degree is Degree.CRITICAL and self.state is Outcome.DISABLED:
            return Harm(Outcome.DESTROYED)
        if blow.degree is Degree.SUCCESS and self.state is Outcome.UNHARMED:
            return Harm(Outcome.DAMAGED)
        return Harm(Outcome.DISABLED)
