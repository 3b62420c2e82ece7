"""Suggest, and Play the NPCs: the lab's tactics on the fight screen."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.base.fields import FieldTree
from powerpatch.base.values import stated
from powerpatch.campaign.autoplay import Autoplayed, autoplay, blows_this_turn
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.fights import fight_in_progress
from powerpatch.campaign.seats.seat import Forbidden
from powerpatch.narration.advice import advice_on
from powerpatch.narration.units import count
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.command import Command
from powerpatch.simulation import wording
from powerpatch.simulation.tactics.options import Tactics
from powerpatch.simulation.trial import sides_of
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.lab.questions import SideTactics, tactics_from
from powerpatch.web.rendering import fragment
from powerpatch.web.session import CurrentSession, OpenCampaign, SeatedPlayer, Session

router = APIRouter()


@dataclass(frozen=True)
class Autoplay:
    everyone: bool = False
    tactics: tuple[SideTactics, ...] = ()


@router.get("/fight/suggestions")
def suggest(campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        fight, seen = fight_in_progress(records), history_of(log, FIGHT, 0)
        blows = blows_this_turn(log)
    advice = [(one, _fields_of(one.command)) for one in advice_on(fight, blows)]
    return fragment("fight/suggestions.html", actor=fight.active, advice=advice, history=seen)


@router.post("/fight/next-step")
def next_step(campaign: OpenCampaign) -> Response:
    return _next_step(campaign.consult(fight_in_progress), "")


@router.post("/play/fight/next-step")
def seats_next_step(player: SeatedPlayer) -> Response:
    """Worked out from the fight as the seat sees it, so that it can hold no secret."""
    with player.look() as sight:
        fight = sight.stage
        if not (fight.active and sight.owns(fight.active.id)):
            raise Forbidden("It is not your turn.")
    return _next_step(fight, "/play")


def _next_step(fight: Fight, routes: str) -> Response:
    best = advice_on(fight)[0]
    fields = _fields_of(best.command)
    return fragment("fight/next_step.html", best=best, fields=fields, routes=routes)


@router.get("/fight/autoplay")
def choose_how(campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        fight, seen = fight_in_progress(records), history_of(log, FIGHT, 0)
    return fragment(
        "fight/autoplay.html", sides=sides_of(fight), history=seen, wording=wording, usual=Tactics()
    )


@router.post("/fight/autoplay")
async def play(form: Form, campaign: OpenCampaign, session: CurrentSession) -> Response:
    asked, revision = form.load(Autoplay), form.guards["revision"]
    run = partial(autoplay, campaign, tactics_from(asked.tactics), everyone=asked.everyone)
    played = await run_in_threadpool(run, revision=revision)
    text = f"Played {count(len(played.entries), 'action')}. {played.why_it_stopped}"
    if played.paused_at:
        session.autoplay = asyncio.create_task(_go_on(session, campaign, run, played.paused_at))
        text += " Then it goes on by itself."
    told = {"text": "", "warning": text} if played.failed else {"text": text}
    return form.report(scope=FIGHT, revision=played.revision, **told)


async def _go_on(
    session: Session, campaign: Campaign, run: Callable[..., Autoplayed], paused_at: str
) -> None:
    """After each answer, from whichever screen. A refusal leaves the rest to the GM."""
    with suppress(Refusal):
        while paused_at and session.campaign is campaign:
            changed = session.next_change
            paused_at = (await run_in_threadpool(run, resuming=paused_at)).paused_at
            await changed.wait()


def _fields_of(command: Command) -> list[tuple[str, str]]:
    """As its own form would send it."""
    data = codec.dump(command)
    return list(FieldTree().fill({name: data[name] for name in stated(command)}).pairs())
