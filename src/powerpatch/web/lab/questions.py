"""What the lab's form asks, turned into work for a run. All of it is checked before that starts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from powerpatch.base.errors import Refusal
from powerpatch.campaign.play.lab import live_subject, prepared_subject
from powerpatch.campaign.store.records import Records
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.encounter import Encounter
from powerpatch.simulation.balancing import WantedOdds, balance_scene, side_to_weigh
from powerpatch.simulation.dials import dials_of
from powerpatch.simulation.factors import weigh
from powerpatch.simulation.study import Study
from powerpatch.simulation.subject import Subject
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.trial import Trial
from powerpatch.web.lab.runs import Asked, Findings, Run

LIVE = "live"

Work = Callable[[Run], Findings]


@dataclass(frozen=True)
class SideTactics:
    side: str
    choices: dict[str, str] = field(default_factory=dict)


def tactics_from(chosen: Iterable[SideTactics]) -> dict[str, Tactics]:
    return {each.side: Tactics().overridden(each.choices) for each in chosen}


def subject_of(records: Records, source: str, fresh: bool = False) -> Subject:
    return live_subject(records) if source == LIVE else prepared_subject(records, source, fresh)


@dataclass(frozen=True)
class LabQuestion:
    source: str  # a prepared encounter's id, or `LIVE`
    fights: int | None = None
    within: float | None = None
    seed: int | None = None
    fresh: bool = False
    tactics: tuple[SideTactics, ...] = ()
    versus: str = ""
    versus_rules: dict[str, str] = field(default_factory=dict)
    dial: str = ""
    other_dial: str = ""  # from the long list, which comes first
    side: str = ""
    win: str = "80"
    death: str = "5"
    weighed_side: str = ""
    die_by_die: bool = False

    def simulating(self, records: Records) -> Work:
        trial = self._trial(subject_of(records, self.source, self.fresh))
        return lambda run: run.report_on({trial.fight.name: trial}, self.die_by_die)

    def comparing(self, records: Records) -> Work:
        if not (self.versus or self.versus_rules):
            raise Refusal("Choose another encounter or another house rule to compare with.")
        trials = dict(zip("AB", map(self._trial, self._subjects(records, True)), strict=True))
        staged = {f"{key}. {trial.fight.name}": trial for key, trial in trials.items()}
        return lambda run: run.report_on(staged, self.die_by_die)

    def weighing(self, records: Records) -> Work:
        self._check_remembering()
        trial = self._trial(subject_of(records, self.source, self.fresh))
        side = side_to_weigh(trial.fight, self.weighed_side)

        def work(run: Run) -> Findings:
            watch = partial(run.follow, "As it is")
            for found in weigh(trial, side, run.simulator, run.effort, run.seed, watch):
                run.tell(f"{len(found.influences)} of {found.factors} weighed")
                run.keep(found)
            return found

        return work

    def balancing(self, records: Records) -> Work:
        self._check_remembering()
        subject = subject_of(records, self.source, self.fresh)
        dial = dials_of(subject.encounter).get(self.other_dial or self.dial)
        if dial is None:
            raise Refusal("Choose what to vary.")
        trial = self._trial(subject)
        goal = WantedOdds.read(side_to_weigh(trial.fight, self.side), self.win, self.death)

        def work(run: Run) -> Findings:
            def study(encounter: Encounter, stage: str) -> Study:
                return run.study(trial.varied(subject.varied(encounter).fight), stage)

            return balance_scene(dial, goal, study)

        return work

    def asked(self, records: Records, compared: bool) -> Asked:
        def line_ups(records: Records) -> list[Fight]:
            return [subject.fight for subject in self._subjects(records, compared)]

        sources = [subject.source for subject in self._subjects(records, compared)]
        encounters = {n: one for n, one in enumerate(sources) if isinstance(one, Encounter)}
        return Asked(self.source, encounters, self.fresh, line_ups(records), line_ups)

    def _check_remembering(self) -> None:
        if self.die_by_die:
            raise Refusal("That takes too many fights to play die by die. Switch it off first.")

    def _subjects(self, records: Records, compared: bool) -> list[Subject]:
        subjects = [subject_of(records, self.source, self.fresh)]
        if compared:
            other = subject_of(records, self.versus or self.source, self.fresh)
            subjects.append(other.under(self.versus_rules))
        return subjects

    def _trial(self, subject: Subject) -> Trial:
        return Trial.of(subject.fight, tactics_from(self.tactics))
