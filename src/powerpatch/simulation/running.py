"""Playing a study's fights, here or in worker processes.

Tallies add up in any order, so the number of workers never changes a result.
"""

import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from powerpatch.base.errors import Refusal
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.simulation.batching import Pace
from powerpatch.simulation.bench import Bench
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.study import Batch, Forecast, Study
from powerpatch.simulation.tally import Tally
from powerpatch.simulation.trial import Trial

if TYPE_CHECKING:
    from concurrent.futures import Future

    from powerpatch.simulation.workers import Workers

T = TypeVar("T")

_MOST_WORKERS = 8
_QUEUED = 2  # jobs for each worker, so that none waits while this process is busy
_SECONDS_ALONE = 0.15  # less work than this does not pay for starting other processes
_LEAST_SECONDS_EACH = 5e-5  # a combatant and a fight, by which long work is known beforehand


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


class Simulator:
    """Owns the worker processes, for as many studies as are made inside its `with`.

    By default this process does the work, and hires others unless that is soon done.
    With `hands_off` it only waits, so that a server's own threads stay free.
    """

    def __init__(self, workers: int | None = None, hands_off: bool = False) -> None:
        if workers is not None and not 1 <= workers <= _MOST_WORKERS:
            raise Refusal(f"A simulation takes 1 to {_MOST_WORKERS} workers, not {workers}.")
        self._processes = workers or _cores()
        self._helpers, self._hands_off = self._processes - (not hands_off), hands_off
        self._seconds_alone = 0 if hands_off or workers else _SECONDS_ALONE
        self._bench = Bench()
        self._workers: Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """End the workers, in mid-batch if need be. A later run hires new ones."""
        workers, self._workers = self._workers, None
        if workers:
            workers.dismiss()

    def study(
        self,
        trial: Trial,
        effort: SimulationEffort,
        seed: int | None = None,
        die_by_die: bool = False,
        watch: Callable[[Study], None] = lambda study: None,
    ) -> Study:
        seed = new_seed() if seed is None else seed
        self._seconds_alone -= _LEAST_SECONDS_EACH * effort.wanted([0.5]) * trial.fight.headcount
        own = deepcopy(trial.fight)  # so that no other thread adds to its caches as it is pickled
        play = partial(self._play, own, Pace(self._processes), seed, die_by_die)
        return Study(trial, effort, seed, play, die_by_die, watch)

    def forecasts(
        self,
        variants: Sequence[Trial],
        original: Forecast,
        effort: SimulationEffort,
        is_settled: Callable[[Tally], bool],
    ) -> Iterator[tuple[int, Forecast] | None]:
        """Each with its place, and `None` while waiting. One process does the whole of each."""
        jobs = (
            partial(_study, place, trial, original, effort, is_settled)
            for place, trial in enumerate(variants)
        )
        return self._results(jobs)

    def _play(
        self, fight: Fight, pace: Pace, seed: int, die_by_die: bool, batches: Sequence[Batch]
    ) -> Iterator[tuple[int, Tally] | None]:
        parts: list[tuple[int, Batch]] = []

        def jobs() -> Iterator[Callable[[Bench], tuple[int, Tally, float]]]:
            own = [Batch(replace(trial, fight=fight), fights) for trial, fights in batches]
            for part in pace.parts_of(own):
                parts.append(part)
                yield partial(_timed, len(parts) - 1, part[1], seed, die_by_die)

        for done in self._results(jobs()):
            if done:
                place, part = parts[done[0]]
                pace.took(part, done[2])
            yield done and (place, done[1])

    def _results(self, jobs: Iterable[Callable[[Bench], T]]) -> Iterator[T | None]:
        """In any order, with `None` now and then while waiting."""
        jobs, handed_out = iter(jobs), list["Future[T]"]()
        while True:
            workers = self._hired()
            while workers and self._has_room(workers, handed_out) and (job := next(jobs, None)):
                handed_out.append(workers.submit(job))
            may_work = not (self._hands_off or any(future.done() for future in handed_out))
            if may_work and (job := next(jobs, None)):
                began, result = time.perf_counter(), job(self._bench)
                self._seconds_alone -= time.perf_counter() - began
                yield result
            elif workers and handed_out:
                yield workers.collect(handed_out)
            else:
                return

    def _has_room(self, workers: "Workers", handed_out: "list[Future[T]]") -> bool:
        """This process would only wait for a worker that is still starting."""
        waiting = sum(not future.done() for future in handed_out)
        return waiting < _QUEUED * self._helpers and (self._hands_off or workers.are_ready)

    def _hired(self) -> "Workers | None":
        if self._helpers and not self._workers and self._seconds_alone <= 0:
            from powerpatch.simulation.workers import Workers  # slow to import

            self._workers = Workers(self._helpers)
        return self._workers


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _MOST_WORKERS)


def _timed(
    number: int, batch: Batch, seed: int, die_by_die: bool, bench: Bench
) -> tuple[int, Tally, float]:
    began = time.perf_counter()
    return number, bench.play(batch, seed, die_by_die), time.perf_counter() - began


def _study(
    place: int,
    trial: Trial,
    original: Forecast,
    effort: SimulationEffort,
    is_settled: Callable[[Tally], bool],
    bench: Bench,
) -> tuple[int, Forecast]:
    study = bench.study(trial, effort, original.seed).as_a_variant(original.trial)
    return place, study.run(is_settled)
