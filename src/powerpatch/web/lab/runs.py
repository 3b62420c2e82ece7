"""Simulations that go on in the background, while the table is played."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from powerpatch.errors import Refusal
from powerpatch.simulation.balancing import Balance
from powerpatch.simulation.report import Report
from powerpatch.simulation.running import Simulator
from powerpatch.simulation.trial import Trial

Findings = list[Report] | Balance

_RUNS_KEPT = 20


@dataclass
class Run:
    """Its thread only hands batches to worker processes, and adds up what comes back."""

    seed: int
    fights: int | None
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    trials: list[Trial] = field(default_factory=list)  # those begun, for their sample fights
    stage: str = ""
    done: int = 0
    wanted: int = 0
    findings: Findings | None = None
    failure: str = ""
    _simulator: Simulator = field(default_factory=lambda: Simulator(hands_off=True))

    @property
    def is_going(self) -> bool:
        return self.findings is None and not self.failure

    def simulate(self, trial: Trial, stage: str) -> Report:
        self.trials.append(trial)
        self.stage, self.done = stage, 0
        return Report.of(self._simulator.run(trial, self.fights, self.seed, self._progress))

    def cancel(self, why: str = "Cancelled.") -> None:
        if self.is_going:
            self.failure = why

    def carry_out(self, work: Callable[["Run"], Findings]) -> None:
        try:
            with self._simulator:
                self.findings = work(self)
        except Refusal as refusal:
            self.cancel(str(refusal))
        finally:
            self.cancel("The simulation failed. The server’s terminal says why.")

    def _progress(self, done: int, wanted: int) -> None:
        if self.failure:
            raise Refusal(self.failure)
        self.done, self.wanted = done, wanted


class Runs:
    """One run goes at a time, so that they cannot pile up and starve the table."""

    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}
        self._lock = threading.Lock()

    def start(self, run: Run, work: Callable[[Run], Findings]) -> None:
        with self._lock:
            self.cancel_all("Stopped, to make way for a newer simulation.")
            self._runs = dict([*self._runs.items(), (run.id, run)][-_RUNS_KEPT:])
        threading.Thread(target=run.carry_out, args=(work,), daemon=True).start()

    def cancel_all(self, why: str) -> None:
        for run in self._runs.values():
            run.cancel(why)

    def __getitem__(self, id: str) -> Run:
        if id not in self._runs:
            raise Refusal("That result is no longer kept. Simulate the fight again.")
        return self._runs[id]
