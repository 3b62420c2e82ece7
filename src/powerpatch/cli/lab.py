"""What the lab's commands share: their options, their progress line and their figures."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named
from powerpatch.cli import options
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import printable, remark, show
from powerpatch.files.encounters import import_encounter
from powerpatch.narration.settings import house_rules_in_words
from powerpatch.narration.units import percent
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.report import Report
from powerpatch.simulation.running import new_seed
from powerpatch.simulation.study import Study
from powerpatch.simulation.subject import Subject
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.tally import Estimate
from powerpatch.simulation.trial import EVERYONE, Trial, side_called

File = Annotated[Path | None, Argument(help="An encounter file.")]
Prepared = Annotated[
    str, Option("--encounter", metavar="NAME", help="One of the campaign's prepared encounters.")
]
Live = Annotated[bool, Option("--live", help="The campaign's fight, as it stands.")]
Side = Annotated[str, Option("--side", metavar="NAME", help="Whose chances; by default, the PCs’.")]


@dataclass(frozen=True, kw_only=True)
class Simulating(Invocation):
    within: Annotated[
        float | None,
        Option(metavar="POINTS", help="Fight until the odds are this precise; usually 3."),
    ] = None
    fights: Annotated[
        int | None, Option(metavar="N", help="Exactly so many, in place of a precision.")
    ] = None
    tactics: options.Tactic = None
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes to use; by default, as pays.")
    ] = None
    encoding: options.Encoding = None

    @cached_property
    def effort(self) -> SimulationEffort:
        return SimulationEffort.of(self.fights, self.within)

    @cached_property
    def some_seed(self) -> int:
        return new_seed() if self.seed is None else self.seed

    def trials(self, *subjects: Subject) -> list[Trial]:
        """A side's tactics hold in whichever of them has that side."""
        fights = [subject.fight for subject in subjects]
        tactics = tactics_of(self.tactics, *fights)
        return [Trial.of(fight, tactics) for fight in fights]

    def subject(self, file: Path | None, prepared: str = "", live: bool = False) -> Subject:
        if bool(file) + bool(prepared) + live != 1:
            raise Refusal(
                "Name one fight: an encounter file, or one of the campaign’s (see --help)."
            )
        subject = self._from_file(file) if file else self._from_campaign(prepared)
        return subject.under(self.house_rules)

    def _from_file(self, file: Path) -> Subject:
        encounter, remarks = import_encounter(file, self.encoding)
        if not (self.path and self.path.exists()):
            return Subject(encounter, remarks=remarks)
        from powerpatch.campaign.play.lab import encounter_subject

        with Invocation(path=self.path).records() as records:  # as they are, without `--set`
            subject = encounter_subject(records, encounter)
        return replace(subject, remarks=(*remarks, *subject.remarks))

    def _from_campaign(self, prepared: str) -> Subject:
        from powerpatch.campaign.play import encounters, lab

        with Invocation(path=self.path).records() as records:
            if not prepared:
                return lab.live_subject(records)
            saved = encounters.prepared(records)
            id = find_named(saved, lambda id: saved[id].name, prepared, "prepared encounter called")
            return lab.prepared_subject(records, id)


def show_remarks(*subjects: Subject) -> None:
    """On standard error, which leaves `--json` whole."""
    for text in dict.fromkeys(text for subject in subjects for text in subject.remarks):
        remark(text)


def tactics_of(typed_tactics: list[str] | None, *fights: Fight) -> dict[str, Tactics]:
    changes: dict[str, dict[str, str]] = {EVERYONE: {}}
    for typed in typed_tactics or ():
        whose, equals, value = typed.rpartition("=")
        if not equals:
            raise Refusal(f"--tactic takes NAME=VALUE, such as target=focus, not “{typed[:40]}”.")
        side, _, name = whose.rpartition(":")
        changes.setdefault(side and side_called(side, *fights), {})[name] = value
    shared = Tactics().overridden(changes[EVERYONE])
    return {side: shared.overridden(own) for side, own in changes.items()}


class ProgressLine:
    """On standard error, and only at a terminal."""

    def __init__(self, on_interrupt: str = "cancels") -> None:
        self._on_interrupt, self._width = on_interrupt, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def clear(self) -> None:
        self._draw("")

    def say(self, text: str) -> None:
        self._draw(f"{text} (Ctrl+C {self._on_interrupt})")

    def follow(self, title: str, study: Study) -> None:
        self.say(f"{printable(title[:24])}: {study.done:,} of {study.wanted:,} fights")

    def _draw(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"{text:<{self._width}}", end="\r", file=sys.stderr, flush=True)
            self._width = len(text)


def chance(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} ({estimate.span})"


def show_small_print(report: Report) -> None:
    for tactics in report.tactics:
        show(f"Tactics. {tactics}")
    if house_rules := house_rules_in_words(report.settings):
        show(f"House rules. {'; '.join(house_rules)}.")
    if report.played_because:
        show("Played die by die.")


def show_omissions(report: Report) -> None:
    """They go beside the headline, which they may make wrong."""
    if report.not_simulated:
        show("Not simulated:")
    for omission in report.not_simulated:
        show(f"  {omission}")
