"""Fights played die by die, through the very path that the table's commands take.

This gives sample fights and `--die-by-die`, and is what the cache is checked against.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import TypeVar

from powerpatch.base.errors import Refusal
from powerpatch.dice.events import Event
from powerpatch.dice.rolling import RandomTable
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.progress import carry_out
from powerpatch.rules.combat.turns.stepper import Stepper
from powerpatch.simulation.director import Director
from powerpatch.simulation.tactics.commander import Commander
from powerpatch.simulation.tactics.orders import FighterOrder
from powerpatch.simulation.tally import Ledger, Tally, fate_of
from powerpatch.simulation.trial import Trial
from powerpatch.simulation.uses import Chosen, note_choice, uses_in

A = TypeVar("A")


class RealField(Stepper):
    """A real fight, as a `Battlefield` for the commander. `give` carries a command out."""

    def each(self, look: Callable[[Combatant], A]) -> tuple[tuple[str, ...], tuple[A, ...]]:
        people = self.fight.combatants
        return tuple(c.id for c in people), tuple(map(look, people))

    def pick(self, options: int) -> int:
        return self.table.pick(options)

    def attempt(self, order: FighterOrder, *people: str) -> bool:
        command = order(self.fight, self.table, *people)
        if command is None:
            return False
        try:
            self.give(command)
        except Refusal:
            return False
        return True

    def give(self, command: FightCommand) -> None:
        before, self.fight = self.fight, carry_out(command, self.fight, self.table)
        note_choice(command, before, self.table)


class Playthrough:
    """One try at a trial. Iterating plays it, and gives each command's events."""

    def __init__(self, trial: Trial, seed: str, commander: Commander | None = None) -> None:
        self._table = RandomTable(Random(seed).getrandbits(64))
        self._field = RealField(trial.fight, self._table)
        commander = commander or Commander(trial.fight, trial.tactics)
        self._director = Director(self._field, commander, trial.fight)
        self.uses: Counter[tuple[str, str]] = Counter()

    def __iter__(self) -> Iterator[list[Event]]:
        for _ in self._director.commands():
            events, self._table.events = self._table.events, []
            self.uses.update(uses_in(events))
            yield [event for event in events if not isinstance(event, Chosen)]

    @property
    def fight(self) -> Fight:
        return self._field.fight

    @property
    def turns(self) -> int:
        return self._director.turns


class DieByDie:
    """Only the tactics' valuations are kept from one fight to the next."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._commander = Commander(trial.fight, trial.tactics)

    def run(self, fights: int, seed: str, first: int = 0) -> Tally:
        trial, ledger = self._trial, Ledger(self._trial, first)
        for number in range(first, first + fights):
            played = Playthrough(trial, f"{seed}:{number}", self._commander)
            for _ in played:
                pass
            end = played.fight
            there = {c.id: fate_of(c) for c in end.combatants}
            ledger.record(end.result, played.turns, [there.get(c.id) for c in trial.fight.everyone])
            ledger.count_uses(played.uses)
        return ledger.tally()
