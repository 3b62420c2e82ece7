"""The GM's part in a simulated fight: saying whose go it is, until it is over."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from powerpatch.base.limits import MAX_SIMULATED_TURNS
from powerpatch.base.values import OnDemand
from powerpatch.dice.table import Table
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.loop import begin_fight
from powerpatch.simulation.tactics.board import Surroundings, surroundings_of
from powerpatch.simulation.tactics.commander import (
    Commander,
    Intent,
    Routine,
    chase_due,
    out_of_hiding,
)


class _Moment(NamedTuple):
    turn: int
    is_over: bool
    has_a_chase_due: bool
    around: Surroundings


class Director:
    """`field` is a `Stepper` and a `Battlefield` at once: a real fight, or the cache."""

    def __init__(self, field: Any, commander: Commander, opening: Fight) -> None:
        self.commander, self._field, self._opening = commander, field, opening
        self.turns = 0  # of the latest fight
        self._routines = OnDemand(partial(Routine, commander, field))

    def commands(self) -> Iterator[None]:
        """Plays from the opening, where the field must stand, and yields after each command."""
        field, routines, ready, turn = self._field, self._routines, self._ready, 0
        self.commander.begin_fight()
        if not self._opening.turn:
            begin_fight(field)
            yield
        while True:
            now, is_over, has_a_chase_due, around = field.ask(_moment)
            if now != turn:
                turn, begun = now, now - self._opening.open_turn + 1
                self.turns = min(begun, MAX_SIMULATED_TURNS)
                if begun > MAX_SIMULATED_TURNS:
                    return
                self.commander.begin_turn()
            if is_over:
                return
            if has_a_chase_due:
                field.attempt(_run_the_chase)
            elif (queue := field.queue) and (intent := field.run(ready, queue[0])):
                routines[queue[0]].act(intent, around)
            else:
                field.attempt(_move_on)
            yield

    def _ready(self, fight: Fight, table: Table, who: str) -> tuple[Fight, Intent | None]:
        if not fight.has_action(fight[who]):
            return fight, None
        return out_of_hiding(fight, who), self.commander.intent_of(fight, who)


def _moment(fight: Fight) -> _Moment:
    return _Moment(fight.turn, fight.is_over, bool(chase_due(fight)), surroundings_of(fight))


def _run_the_chase(fight: Fight, table: Table) -> FightCommand | None:
    return chase_due(fight)


def _move_on(fight: Fight, table: Table) -> FightCommand:
    return EndTurn()
