"""Simulations that go on in the background, while the table is played."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from powerpatch.base.errors import Refusal
from powerpatch.campaign.store.records import Records
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.encounter import Encounter
from powerpatch.simulation.balancing import Balance
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.factors import Matters
from powerpatch.simulation.played import DieByDie
from powerpatch.simulation.report import Report
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.study import Forecast, Study
from powerpatch.simulation.tally import Tally
from powerpatch.simulation.trial import Trial

Findings = list[Report] | Balance | Matters

_RUNS_KEPT = 20
_GLANCE_SECONDS = 2.5  # of the server's own time
_GLANCE_HEADS = 40  # with more, even one fight could keep the table waiting


@dataclass(frozen=True)
class Asked:
    """What a run is about, which tells what to start and whether its result still holds."""

    source: str  # the id of the first encounter
    encounters: dict[int, Encounter]  # by the number of their report; a live fight has none
    fresh: bool
    line_ups: list[Fight]
    line_ups_from: Callable[[Records], list[Fight]]

    def is_outdated(self, records: Records) -> bool:
        try:
            return self.line_ups_from(records) != self.line_ups
        except Refusal:  # the fight has ended, or the encounter is gone
            return True


@dataclass
class Run:
    """Its thread only hands batches to worker processes, and adds up what comes back."""

    simulator: Simulator
    asked: Asked
    effort: SimulationEffort
    seed: int
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    stage: str = ""
    done: int = 0
    wanted: int = 0
    findings: Findings | None = None
    failure: str = ""
    stopped_early: bool = False
    forecasts: list[Forecast] = field(default_factory=list)  # the last may still be growing
    _glimpse: Forecast | None = None  # of the first report, until the workers have done more
    _kept: Findings | None = None

    @property
    def is_going(self) -> bool:
        return self.findings is None and not self.failure

    @property
    def latest(self) -> list[Forecast]:
        return (
            [self._glimpse] if self._glimpse and self._is_ahead(self._glimpse) else self.forecasts
        )

    @property
    def so_far(self) -> Findings | None:
        """What could be kept if it stopped now. Half a search for a balance says nothing."""
        return self._kept or [Report.of(result) for result in self.latest] or None

    def study(self, trial: Trial, stage: str) -> Study:
        return self.simulator.study(
            trial, self.effort, self.seed, watch=partial(self.follow, stage)
        )

    def report_on(self, trials: Mapping[str, Trial], die_by_die: bool) -> list[Report]:
        """One for each stage, with a running estimate meanwhile."""
        watches = [partial(self._note, stage, place) for place, stage in enumerate(trials)]
        studies = [
            self.simulator.study(trial, self.effort, self.seed, die_by_die, watch)
            for trial, watch in zip(trials.values(), watches, strict=True)
        ]
        first = next(iter(trials.values()))
        threading.Thread(target=self._glance, args=(first,), daemon=True).start()
        for study, watch in zip(studies, watches, strict=True):
            study.run()
            watch(study)
        return [Report.of(result) for result in self.forecasts]

    def follow(self, stage: str, study: Study) -> None:
        self.tell(stage, study.done, study.wanted)

    def tell(self, stage: str, done: int = 0, wanted: int = 0) -> None:
        """Which also stops the work, if the run has been cancelled."""
        if not self.is_going:
            raise Refusal(self.failure)
        self.stage, self.done, self.wanted = stage, done, wanted

    def keep(self, so_far: Findings) -> None:
        self._kept = so_far

    def stop(self) -> None:
        """Make do with what has been found, if anything has."""
        if self.is_going and (found := self.so_far):
            self.stopped_early, self.findings = True, found
        self.cancel()

    def cancel(self, why: str = "Cancelled.") -> None:
        if self.is_going:
            self.failure = why

    def carry_out(self, work: Callable[["Run"], Findings]) -> None:
        finished = False
        try:
            found, finished = work(self), True
            self.findings = self.findings or found
        except Refusal as refusal:
            self.cancel(str(refusal))
        finally:
            self.cancel("The simulation failed. The server’s terminal says why.")
            if not finished:
                self.simulator.close()

    def _glance(self, trial: Trial) -> None:
        """The first few fights are played sooner die by die than by workers that are starting."""
        played, total, deadline = DieByDie(trial), None, time.thread_time() + _GLANCE_SECONDS
        fights = self.effort.wanted([0]) if trial.fight.headcount <= _GLANCE_HEADS else 0
        for number in range(fights):
            tally: Tally = played.run(1, f"{self.seed}:first look {number}")
            total = total + tally if total else tally
            self._glimpse = glimpse = Forecast(trial, total, self.seed, die_by_die=True)
            if not (self.is_going and self._is_ahead(glimpse)) or time.thread_time() > deadline:
                return

    def _is_ahead(self, glimpse: Forecast) -> bool:
        return all(result.tally.fights < glimpse.tally.fights for result in self.forecasts)

    def _note(self, stage: str, place: int, study: Study) -> None:
        self.follow(stage, study)
        if forecast := study.so_far:
            self.forecasts = [*self.forecasts[:place], forecast]


class Runs:
    """One run goes at a time, so that they cannot pile up and starve the table.

    The workers are kept between runs, with all that they have worked out.
    """

    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}
        self._simulator = Simulator(hands_off=True)
        self._starting, self._running = threading.Lock(), threading.Lock()

    def start(
        self, work: Callable[[Run], Findings], asked: Asked, effort: SimulationEffort, seed: int
    ) -> Run:
        run = Run(self._simulator, asked, effort, seed)

        def in_turn() -> None:
            with self._running:
                run.carry_out(work)

        with self._starting:
            self._cancel_all("Stopped, to make way for a newer simulation.")
            self._runs = dict([*self._runs.items(), (run.id, run)][-_RUNS_KEPT:])
        threading.Thread(target=in_turn, daemon=True).start()
        return run

    def close(self) -> None:
        self._cancel_all("The table was closed.")
        with self._running:
            self._simulator.close()

    def _cancel_all(self, why: str) -> None:
        for run in self._runs.values():
            run.cancel(why)

    def __getitem__(self, id: str) -> Run:
        if id not in self._runs:
            raise Refusal("That result is no longer kept. Simulate the fight again.")
        return self._runs[id]
