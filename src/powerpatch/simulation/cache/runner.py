"""Playing many fights on one cache, and bounding it."""

import atexit
import gc
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from operator import getitem
from random import Random
from types import MethodType
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from powerpatch.base.errors import Refusal
from powerpatch.base.values import OnDemand
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.turns import loop
from powerpatch.simulation.cache.cells import ROSTER, STATE
from powerpatch.simulation.cache.names import LISTENER
from powerpatch.simulation.cache.states import State
from powerpatch.simulation.cache.steps import CachedStepper
from powerpatch.simulation.director import Director
from powerpatch.simulation.tactics import sketches
from powerpatch.simulation.tactics.commander import Commander
from powerpatch.simulation.tactics.orders import FighterOrder
from powerpatch.simulation.tally import Fate, Ledger, Tally, fate_of
from powerpatch.simulation.trial import Trial
from powerpatch.simulation.uses import note_choice

A = TypeVar("A")

atexit.register(gc.freeze)  # or taking the trees apart would delay the exit by a second


class CachedField(CachedStepper):
    """The cache, as the `Battlefield` that tactics give their orders in."""

    def __init__(self, random: Callable[[], float]) -> None:
        super().__init__(random)
        self.pick = self.table.pick
        self._obey = self._walker(self._obeying)
        self._looks = OnDemand[Any, Any](self._looks_at)

    def each(self, look: Callable[[Combatant], A]) -> tuple[tuple[str, ...], tuple[A, ...]]:
        roster = self.cells.cells[ROSTER]
        return roster, tuple(map(getitem, self._looks[look][roster], self.cells.roster_states()))

    def attempt(self, *order_and_people: Any) -> bool:
        if not self._obey(*order_and_people):
            return False
        loop.move_on(self)
        return True

    def forget_tactics(self) -> None:
        """Let go of what belongs to commanders who will not be back."""
        self._looks.clear()
        self.forget_rules(lambda rule: isinstance(rule, MethodType))

    def _obeying(
        self, order: FighterOrder, fight: Fight, table: Table, *people: str
    ) -> tuple[Fight, bool]:
        if (listener := LISTENER.get()) and self.cells.intern(order).mentions:
            listener.hear_of_a_look()
        command = order(fight, table, *people)
        if command is None:
            return fight, False
        try:
            after = command.take(fight, table)
        except Refusal:
            return fight, False
        note_choice(command, fight, table)
        return after, True

    def _looks_at(self, look: Callable[[Combatant], A]) -> dict[Any, list[dict[State, A]]]:
        """For each roster, a table for each of its people."""

        def table_for(who: str) -> dict[State, A]:
            return self.cells.people[who].table(look)

        tables = OnDemand(table_for)
        return OnDemand(lambda roster: [tables[who] for who in roster])


class SharedCache:
    """For runners that take turns. It is made afresh when it has grown too large."""

    def __init__(self) -> None:
        self.random = Random()
        self.renew()

    def renew(self) -> None:
        self.field = CachedField(self.random.random)
        self.seats = WeakKeyDictionary[CachedRunner, _Seat]()


class _Seat(NamedTuple):
    """All that ties a runner to the cache, which can then be dropped whole."""

    director: Director
    fates: list[tuple[int, Mapping[State, Fate]]]  # each one's cell, and what its states come to


class CachedRunner:
    def __init__(self, trial: Trial, cache: SharedCache | None = None) -> None:
        self._trial, self._cache = trial, cache or SharedCache()

    @property
    def field(self) -> CachedField:
        return self._cache.field

    def run(self, fights: int, seed: str, first: int = 0) -> Tally:
        """The seed's fights, numbered on from `first`."""
        ledger, key = Ledger(self._trial, first), Random(seed).getrandbits(64) << 32
        with _without_collecting():
            for number in range(first, first + fights):
                if self.field.is_full or sketches.are_too_many():
                    self._hand_over_uses(ledger)
                    self._cache.renew()
                    sketches.forget_them_all()
                    gc.collect()
                self._cache.random.seed(key + number)
                self._play(ledger)
        self._hand_over_uses(ledger)
        return ledger.tally()

    def _play(self, ledger: Ledger) -> None:
        field, cells = self.field, self.field.cells
        field.open(self._trial.fight)
        cells.restart()
        field.table.events.clear()
        director, everyone = self._cache.seats.get(self) or self._take_a_seat()
        for _ in director.commands():
            pass
        ends = [
            None if (state := cells.cells[cell]) is cells.absent else fates[state]
            for cell, fates in everyone
        ]
        ledger.record(field.ask(loop.result_of), director.turns, ends)

    def _take_a_seat(self) -> _Seat:
        fight = self._trial.fight
        people = [self.field.cells.people[one.id] for one in fight.everyone]
        seat = self._cache.seats[self] = _Seat(
            Director(self.field, Commander(fight, self._trial.tactics), fight),
            [(person.base + STATE, person.table(fate_of)) for person in people],
        )
        return seat

    def _hand_over_uses(self, ledger: Ledger) -> None:
        for who, person in self.field.cells.people.items():
            ledger.count_uses({(who, power): n for power, n in Counter(person.uses).items()})
            person.uses.clear()


@contextmanager
def _without_collecting() -> Iterator[None]:
    """The trees only grow, so searching them for garbage again and again finds none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if _is_nothing_frozen():
            gc.freeze()  # which with the next line counts everything as old, without a search
            gc.unfreeze()
        if was_on:
            gc.enable()


@cache
def _is_nothing_frozen() -> bool:
    """What a server froze as it started must stay so. Counting is slow, so this asks once."""
    return not gc.get_freeze_count()
