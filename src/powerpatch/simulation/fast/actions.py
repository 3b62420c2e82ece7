"""One action in each of many fights, step for step as `MakeAttack` and `strike` take it."""

import numpy as np

from powerpatch.rules.settings import Settings
from powerpatch.simulation.fast.field import Field
from powerpatch.simulation.fast.lookups import NOTHING
from powerpatch.simulation.fast.swings import Swings
from powerpatch.simulation.tally import Ints


class Turn:
    """`actors` and `targets` are cells, at most one of each for a fight."""

    def __init__(self, field: Field, swings: Swings, settings: Settings) -> None:
        self._field, self._swings, self._settings = field, swings, settings
        gangs_up = field.cast.gangs_up.any()
        self._first_attackers = np.full(field.state.size, NOTHING) if gangs_up else None

    def act(self, rows: Ints, columns: Ints) -> None:
        field, swings = self._field, self._swings
        origins = rows * field.cast.size
        actors = origins + columns
        targets = origins + field.pick_target(rows, field.cast.side.take(columns))
        before = field.state.take(actors)
        stances = self._choose(before, columns, targets)
        if swings.all_plain:
            self._strike(actors, targets, stances)
        else:
            self._carry_out(actors, targets, stances)
        if swings.moves_leave_a_trace:
            field.set(actors, swings.after_move(field.state.take(actors), stances))
        # A daze taken during the action is for the next one.
        self._spend_action(actors[field.states.after_action(before) != before])

    def _choose(self, actors: Ints, columns: Ints, targets: Ints) -> Ints:
        swings, cast = self._swings, self._field.cast
        offences, defences = swings.offence(actors), self._defences(targets)
        stances = swings.choice(offences, defences)
        if self._first_attackers is not None:
            first = self._first_attackers[targets]
            first = self._first_attackers[targets] = np.where(first == NOTHING, columns, first)
            sides = cast.side[columns]
            team = cast.gangs_up[sides] & (cast.side[first] == sides) & (first != columns)
            stances[team] = swings.team_choice(offences[team], defences[team])
        return stances

    def _carry_out(self, actors: Ints, targets: Ints, stances: Ints) -> None:
        field, swings = self._field, self._swings
        attacks, area = swings.attacks(stances) == 1, swings.is_area(stances) == 1
        if area.any():
            self._blast(actors[area], targets[area], stances[area])
        aimed = attacks & ~area
        self._strike(actors[aimed], targets[aimed], stances[aimed])
        again = swings.is_pair(stances) == 1
        again &= field.is_fighting(actors) & field.is_fighting(targets)
        if again.any():
            seconds = swings.second(field.state.take(actors[again]), stances[again])
            self._strike(actors[again], targets[again], seconds)

    def _strike(self, actors: Ints, targets: Ints, stances: Ints, counterable: bool = True) -> None:
        planned = self._swings.swing(stances, self._defences(targets))
        self._fire(actors, stances)
        upshots = self._land(actors, targets, planned)
        if counterable and self._settings.counterattack:
            countered = self._swings.is_countered(upshots) == 1
            self._counter(targets[countered], actors[countered])

    def _counter(self, dodgers: Ints, attackers: Ints) -> None:
        stances = self._swings.counter(self._field.state.take(dodgers))
        able = stances != NOTHING
        if able.any():
            self._strike(dodgers[able], attackers[able], stances[able], counterable=False)
            self._spend_action(dodgers[able])

    def _blast(self, actors: Ints, targets: Ints, stances: Ints) -> None:
        """An area attack rolls to hit once, and each target dodges that total (A3)."""
        field, swings = self._field, self._swings
        caught = [(np.arange(len(actors)), targets), *self._bystanders(actors, targets)]
        plans = [swings.swing(stances[which], self._defences(cells)) for which, cells in caught]
        self._fire(actors, stances)
        if len(caught) > 1:
            aims, crowded = swings.aim(plans[0]), caught[1][0]
            for (which, _), planned in zip(caught[1:], plans[1:], strict=True):
                aims[which] = swings.shared_aim(aims[which], swings.aim(planned))
            totals = field.states.lotteries.draw(swings.totals(aims), field.random)
            plans[0][crowded] = swings.at_total(plans[0][crowded], totals[crowded])
            for (which, _), planned in zip(caught[1:], plans[1:], strict=True):
                planned[:] = swings.at_total(planned, totals[which])
        for (which, cells), planned in zip(caught, plans, strict=True):
            offences = swings.offence(field.state.take(actors[which]))
            self._land(actors[which], cells, swings.paid_by(planned, offences))

    def _bystanders(self, actors: Ints, targets: Ints) -> list[tuple[Ints, Ints]]:
        """The second enemy caught, the third and so on: which blasts have one, and its cell."""
        cast = self._field.cast
        rows, columns = np.divmod(actors, cast.size)
        sides, each = cast.side[columns], np.arange(len(actors))
        scores, latest = self._field.rank_enemies(rows, sides), targets % cast.size
        caught = []
        for already in range(1, cast.area_catches.max()):
            scores[each, latest] = 0
            latest = scores.argmax(axis=1)
            which = each[(scores[each, latest] > 0) & (cast.area_catches[sides] > already)]
            if not which.size:
                break
            caught.append((which, rows[which] * cast.size + latest[which]))
        return caught

    def _land(self, actors: Ints, targets: Ints, planned: Ints) -> Ints:
        field, swings = self._field, self._swings
        upshots = field.states.lotteries.draw(swings.upshots(planned), field.random)
        if swings.attacking_has_a_cost:
            field.set(actors, swings.after_attacking(field.state.take(actors), upshots))
        fates = swings.after_suffering(field.state.take(targets), upshots)
        field.befall(targets, fates)
        if field.cast.mobs:
            field.share_piles(targets[fates != NOTHING])
        return upshots

    def _fire(self, actors: Ints, stances: Ints) -> None:
        if self._settings.ammunition:
            states = self._field.state.take(actors)
            self._field.set(actors, self._swings.after_firing(states, stances))

    def _spend_action(self, actors: Ints) -> None:
        field = self._field
        field.set(actors, field.states.after_action(field.state.take(actors)))

    def _defences(self, targets: Ints) -> Ints:
        return self._swings.defence(self._field.state.take(targets))
