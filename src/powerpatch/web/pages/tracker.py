"""The d20 fight tracker, with a door for each of its two add-ons."""

from fastapi import APIRouter, Request, Response

from powerpatch.addons.forces import FORCE_SIZES
from powerpatch.addons.tracker.attacking import Feat, Strike
from powerpatch.addons.tracker.battle import Battle
from powerpatch.addons.tracker.choices import choices_for
from powerpatch.addons.tracker.fighter import Stats
from powerpatch.addons.tracker.roster import TRACKER
from powerpatch.narration.addons.powergame import trade_text
from powerpatch.narration.addons.tracker import fighter_chips, mismatch_text
from powerpatch.web.forms import Form
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign
from powerpatch.web.tools import read_tool

router = APIRouter()
LINKS = [
    Link(74, "Combat maneuver", "/maneuvers", "add-ons"),
    Link(75, "Field battles", "/battles", "add-ons"),
]


@router.get("/maneuvers")
@router.get("/battles")
def tracker(request: Request, campaign: OpenCampaign) -> Response:
    battle, history = read_tool(campaign, TRACKER, Battle)
    return page(
        request,
        "addons/tracker.html",
        battle=battle,
        history=history,
        for_forces=request.url.path == "/battles",
        feats=list(Feat),
        force_sizes=FORCE_SIZES,
        blank=Stats(),
        fighter_chips=fighter_chips,
        mismatch_text=mismatch_text,
    )


@router.get("/tracker/fighter")
def fighter(name: str, campaign: OpenCampaign) -> Response:
    battle, _ = read_tool(campaign, TRACKER, Battle)
    return fragment("addons/tracker_fighter.html", battle=battle, fighter=battle[name])


@router.post("/tracker/odds")
def odds(form: Form, campaign: OpenCampaign) -> Response:
    strike = form.load(Strike)
    battle, _ = read_tool(campaign, TRACKER, Battle)
    return fragment(
        "addons/tracker_odds.html",
        choices=choices_for(battle, strike),
        chosen=[trait for trait in (strike.plus, strike.minus) if trait],
        target=battle[strike.target],
        trade_text=trade_text,
    )
