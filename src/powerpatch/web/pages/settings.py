"""The way in, the first question of a new campaign, and the settings."""

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.profile import PROFILE
from powerpatch.narration.settings import SETTINGS
from powerpatch.web.history import history_of
from powerpatch.web.rendering import Link, page
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(90, "Settings", "/settings", "campaign")]


@router.get("/")
def home(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        profile, fight = records.one(PROFILE), find_fight(records)
    if not profile.welcomed and fight is None:
        return page(request, "welcome.html", wording=SETTINGS["death"])
    tools = (link.path for link in request.app.state.links if link.path == f"/{profile.tool}")
    return RedirectResponse(next(tools, "/fight"), 303)


@router.get("/settings")
def settings(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (_, log):
        history = history_of(log, "settings", 1)
    return page(request, "settings.html", history=history)
