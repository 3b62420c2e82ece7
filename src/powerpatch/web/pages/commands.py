"""The routes behind every form: give a command, answer a question, undo, redo."""

from fastapi import APIRouter, Response

from powerpatch.campaign.seats.permits import permitted
from powerpatch.campaign.seats.seating import warning_after_undo
from powerpatch.campaign.summaries.results import UndoSummary
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.command import Command
from powerpatch.web.forms import Form
from powerpatch.web.session import Caller, OpenCampaign, SeatedPlayer

router = APIRouter()


@router.post("/do/{kind}")
def do(kind: str, form: Form, campaign: OpenCampaign) -> Response:
    return form.perform(campaign, form.load(Command.named(kind)))


@router.post("/play/do/{kind}")
def do_from_a_seat(kind: str, form: Form, player: SeatedPlayer) -> Response:
    return form.done(player.perform(form.load(permitted(kind)), **form.guards))


@router.post("/answer")
@router.post("/play/answer")
def answer(form: Form, caller: Caller) -> Response:
    return form.done(caller.answer(form.answers, form.get("_scope") or FIGHT, **form.guards))


@router.post("/reroll")
@router.post("/play/reroll")
def reroll(form: Form, caller: Caller) -> Response:
    entry, number, scope = form.number("entry"), form.number("number"), form.get("_scope") or FIGHT
    return form.done(caller.take_offer(entry, number, scope, **form.guards))


@router.post("/undo")
def undo(form: Form, campaign: OpenCampaign) -> Response:
    undone = campaign.undo(form.get("_scope") or None, **form.guards)
    warning = warning_after_undo(campaign, undone)
    return form.report(**UndoSummary.of(undone, warning=warning).as_data())


@router.post("/redo")
def redo(form: Form, campaign: OpenCampaign) -> Response:
    return form.done(campaign.redo(form.get("_scope") or None, **form.guards))
