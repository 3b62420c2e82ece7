"""The encounter lab: simulate, compare and balance, and read sample fights."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response

from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Campaign, Stale
from powerpatch.campaign.play.encounters import ENCOUNTERS, SaveEncounter, prepared
from powerpatch.campaign.play.fights import StartFight, find_fight_in_progress
from powerpatch.campaign.play.samples import Sample
from powerpatch.files.encounters import import_upload
from powerpatch.narration import lab as words
from powerpatch.narration.roster import chips_of
from powerpatch.narration.settings import house_rules_in_words
from powerpatch.rules.encounter import Encounter
from powerpatch.simulation import wording
from powerpatch.simulation.balancing import Balance, side_to_weigh
from powerpatch.simulation.dials import dials_of, main_dials, usual_dial
from powerpatch.simulation.effort import SimulationEffort
from powerpatch.simulation.factors import Matters
from powerpatch.simulation.running import new_seed
from powerpatch.simulation.subject import Subject
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.tactics.plans import plans_for
from powerpatch.simulation.trial import sides_of
from powerpatch.web.forms import Form
from powerpatch.web.lab.charts import Axis, ChartScale, length_bars
from powerpatch.web.lab.questions import LIVE, LabQuestion, subject_of
from powerpatch.web.lab.runs import Run, Runs
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign
from powerpatch.web.templating import TEMPLATES

router = APIRouter()
LINKS = [Link(25, "Lab", "/lab")]
TEMPLATES.filters["house_rules"] = house_rules_in_words

_NOTHING_CHOSEN: dict[str, Any] = {"fight": None, "encounter": None, "remarks": ()}


async def _run(request: Request, id: str) -> Run:
    runs: Runs = request.app.state.lab_runs
    return runs[id]


KeptRun = Annotated[Run, Depends(_run)]


@router.get("/lab")
def lab(request: Request, campaign: OpenCampaign, encounter: str = "", fight: str = "") -> Response:
    source = LIVE if fight else encounter
    with campaign.read() as (records, _):
        running, saved = find_fight_in_progress(records), prepared(records)
        subject = subject_of(records, source) if source else None
    shown = _about(subject, saved.get(source)) if subject else _NOTHING_CHOSEN
    return page(request, "lab/lab.html", source=source, running=running, prepared=saved, **shown)


def _about(subject: Subject, encounter: Encounter | None) -> dict[str, Any]:
    """A live fight has no `encounter`, and so nothing to vary."""
    fight, sides = subject.fight, sides_of(subject.fight)
    side = side_to_weigh(fight) if sides else ""
    return {
        "fight": fight,
        "remarks": subject.remarks,
        "cast": [(one, chips_of(fight, one)) for one in fight.combatants if one.member],
        "sides": sides,
        "side": side,
        "encounter": encounter,
        "dials": encounter and dials_of(encounter),
        "usual_dial": encounter and usual_dial(encounter, side),
        "main_dials": encounter and main_dials(encounter, side),
        "plans": {one: plans_for(fight, one, Tactics()) for one in sides},
        "usual": Tactics(),
        "wording": wording,
    }


@router.post("/lab/upload")
def upload(form: Form, campaign: OpenCampaign) -> Response:
    """Lead to the new scene's page, which says so if the scene had to take another name."""
    (encounter, remarks), id = import_upload(form.document()[1]), ENCOUNTERS.new_id()
    receipt = campaign.perform(SaveEncounter(encounter=encounter, id=id), **form.guards)
    with campaign.read() as (records, _):
        saved = records.find(ENCOUNTERS, id)
    if saved and saved.name != encounter.name:
        remarks = (receipt.text, *remarks)
    return form.done(receipt, f"/lab?encounter={id}", remarks=remarks)


@router.post("/lab/runs")
def start(
    request: Request,
    form: Form,
    campaign: OpenCampaign,
    to: Literal["simulate", "compare", "balance", "matters"] = "simulate",
) -> Response:
    question = form.load(LabQuestion)
    effort = SimulationEffort.of(question.fights, question.within)
    plan = {
        "simulate": question.simulating,
        "compare": question.comparing,
        "balance": question.balancing,
        "matters": question.weighing,
    }[to]
    with campaign.read() as (records, _):
        work, asked = plan(records), question.asked(records, to == "compare")
    seed = new_seed() if question.seed is None else question.seed
    return _shown(request.app.state.lab_runs.start(work, asked, effort, seed), campaign)


@router.get("/lab/runs/{id}")
def progress(run: KeptRun, campaign: OpenCampaign) -> Response:
    return _shown(run, campaign)


@router.post("/lab/runs/{id}/cancel")
def cancel(run: KeptRun, campaign: OpenCampaign) -> Response:
    run.cancel()
    return _shown(run, campaign)


@router.post("/lab/runs/{id}/stop")
def stop(run: KeptRun, campaign: OpenCampaign) -> Response:
    run.stop()
    return _shown(run, campaign)


@router.post("/lab/runs/{id}/save")
def save(run: KeptRun, form: Form, campaign: OpenCampaign, instead: bool = False) -> Response:
    """Into the scene itself, whose name the players will see and its notes go by."""
    if not isinstance(run.findings, Balance):
        raise Refusal("Only a balanced scene has anything new to save.")
    encounter, id = _variant(run, campaign, form.number("value"), instead), run.asked.source
    return form.perform(campaign, SaveEncounter(encounter=encounter, id=id), "/fight/new")


@router.post("/lab/runs/{id}/start")
def play(run: KeptRun, form: Form, campaign: OpenCampaign, instead: bool = False) -> Response:
    encounter = _variant(run, campaign, form.number("value"), instead)
    return form.perform(campaign, StartFight(encounter=encounter, fresh=run.asked.fresh), "/fight")


@router.get("/lab/runs/{id}/sample")
def sample(run: KeptRun, variant: int = 0, number: int = 1) -> Response:
    if not 0 <= variant < len(run.latest):
        raise Refusal("That simulation has no such variant.")
    told = Sample.of(run.latest[variant].trial, run.seed, number)
    roster = [(c, chips_of(told.fight, c)) for c in told.fight.combatants]
    return fragment(
        "lab/sample.html", run=run, variant=variant, number=number, sample=told, roster=roster
    )


def _shown(run: Run, campaign: Campaign) -> Response:
    shown = partial(fragment, run=run, words=words, scale_for=ChartScale.holding)
    if not (found := run.findings):
        so_far = run.so_far
        matters, reports = (so_far, []) if isinstance(so_far, Matters) else (None, so_far or [])
        return shown("lab/progress.html", matters=matters, reports=reports)
    shown = partial(shown, outdated=_is_outdated(run, campaign))
    if isinstance(found, Matters):
        return shown("lab/matters.html", found=found)
    if isinstance(found, Balance):
        return shown("lab/balance.html", found=found, axis=Axis(min(found.curve), max(found.curve)))
    return shown("lab/reports.html", reports=found, length_bars=length_bars)


def _is_outdated(run: Run, campaign: Campaign) -> bool:
    with campaign.read() as (records, _):
        return run.asked.is_outdated(records)


def _variant(run: Run, campaign: Campaign, value: int, instead: bool) -> Encounter:
    """A point of the curve, or the encounter of one of the reports."""
    if _is_outdated(run, campaign):
        raise Stale("The fight or its fighters have changed since this result. Work it out again.")
    if isinstance(run.findings, Balance):
        found = run.findings.instead if instead else run.findings
        if found and value in found.curve:
            return found.dial.set_to(value)
    elif run.findings and value in run.asked.encounters:
        return run.asked.encounters[value]
    raise Refusal("That simulation has no such variant.")
