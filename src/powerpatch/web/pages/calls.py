"""The GM's dialog for “everyone roll Wits”."""

from fastapi import APIRouter, Response

from powerpatch.campaign.play.calls import CALL, heroes_awake
from powerpatch.web.history import history_of
from powerpatch.web.rendering import fragment
from powerpatch.web.session import OpenCampaign

router = APIRouter()


@router.get("/calls/new")
def dialog(campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        heroes, history = heroes_awake(records), history_of(log, CALL, 1)
    return fragment("calls/dialog.html", heroes=heroes, history=history)
