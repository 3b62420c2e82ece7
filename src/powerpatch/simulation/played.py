"""Fights played by the table's own commands, die by die.

This gives sample fights, runs whatever the fast path cannot, and is what that is checked against.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from powerpatch.dice.events import Event
from powerpatch.dice.rolling import RandomTable
from powerpatch.limits import MAX_SIMULATED_TURNS
from powerpatch.rules.combat.combatant import Combatant
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.grappling import BreakFree
from powerpatch.rules.combat.commands.pacing import EndTurn, Reload
from powerpatch.rules.combat.fight import Fight, FightCommand
from powerpatch.rules.combat.muster import open_fight
from powerpatch.rules.effects import Grant
from powerpatch.simulation.tactics import Target, choose_move
from powerpatch.simulation.tally import Ending, Tally
from powerpatch.simulation.trial import Trial


class Playthrough:
    """One try at a trial. Iterating plays it, and gives each command's events."""

    def __init__(self, trial: Trial, seed: str) -> None:
        self.fight = trial.fight
        self._trial = trial
        self._table = RandomTable(Random(seed).getrandbits(64))
        self._first_attackers: dict[tuple[int, str], Combatant] = {}  # by turn and target

    def __iter__(self) -> Iterator[list[Event]]:
        table = self._table
        if not self.fight.turn:
            self.fight = open_fight(self.fight, table)
            yield table.events
        while not self.fight.is_over and self._turns_finished < MAX_SIMULATED_TURNS:
            table.events = []
            self.fight = self._command(self.fight).apply(self.fight, table)
            yield table.events

    @property
    def turns(self) -> int:
        return min(self._turns_finished + 1, MAX_SIMULATED_TURNS)

    @property
    def winner(self) -> str | None:
        standing = self.fight.sides_standing
        return standing[0] if len(standing) == 1 else None

    @property
    def _turns_finished(self) -> int:
        return self.fight.turn - self._trial.first_turn

    def _command(self, fight: Fight) -> FightCommand:
        actor = fight.active
        if not (actor and actor.can_act and fight.slots[actor.id].actions) or actor.is_neutral:
            return EndTurn()
        if fight.hold_on(actor):
            return BreakFree()
        if Grant.EVADING in actor.grants:
            return EndTurn()
        tactics = self._trial.tactics[actor.side]
        enemies = [who for who in self._trial.hit_lists[actor.side] if fight[who].is_fighting]

        def next_target() -> str:
            at_random = tactics.target is Target.SPREAD
            return enemies.pop(self._table.pick(len(enemies)) if at_random else 0)

        targets = [next_target()]
        first = self._first_attackers.setdefault((fight.turn, targets[0]), actor)
        ganging_up = tactics.team_attacks and first.side == actor.side and first.id != actor.id
        move = choose_move(fight, actor, fight[targets[0]], tactics, ganging_up)
        if move.reloads:
            return Reload(weapon=move.using)
        while move.area and enemies and len(targets) < tactics.area_catches:
            targets.append(next_target())
        return MakeAttack(
            targets=tuple(targets), using=move.using, second=move.second, situations=move.situations
        )


def play_out(trial: Trial, fights: int, seed: str) -> Tally:
    winners, turns, endings, points = [], [], [], []
    for number in range(fights):
        played = Playthrough(trial, f"{seed}:{number}")
        for _ in played:
            pass
        winners.append([*trial.sides, None].index(played.winner))
        turns.append(played.turns)
        endings.append([Ending.of(c) for c in played.fight.combatants])
        points.append([c.status.e_points for c in played.fight.combatants])
    return Tally.of(trial, np.array(winners), np.array(turns), np.array(endings), np.array(points))
