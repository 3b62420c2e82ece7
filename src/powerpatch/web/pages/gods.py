"""Wrath of the Gods."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from powerpatch.addons.gods.commands import GODS, MOST_OPPOSING_DICE, Sacrifice
from powerpatch.addons.gods.pantheon import DEEDS, DIE_SIZES, POINTS, Pantheon
from powerpatch.addons.gods.sacrifice import patronages, sacrifice_modifier
from powerpatch.narration.addons.gods import CAUSES, die_text
from powerpatch.web.forms import Form
from powerpatch.web.history import read_tool
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(71, "Wrath of the Gods", "/gods", "add-ons")]

_WORDS = {
    "causes": CAUSES,
    "deeds": {cause: POINTS[cause] for cause in DEEDS},
    "dice": {sides: f"d{sides}" for sides in DIE_SIZES},
    "die_text": die_text,
    "modifier": sacrifice_modifier,
    "most_opposing_dice": MOST_OPPOSING_DICE,
}


@router.get("/gods")
def gods(request: Request, campaign: OpenCampaign) -> Response:
    pantheon, history = read_tool(campaign, GODS, Pantheon)
    return page(request, "addons/gods.html", pantheon=pantheon, history=history, **_WORDS)


@router.get("/gods/{dialog}")
def hero_dialog(
    dialog: Literal["sacrifice", "hero"], name: str, campaign: OpenCampaign
) -> Response:
    pantheon, _ = read_tool(campaign, GODS, Pantheon)
    hero = pantheon.hero(name)
    context = {"pantheon": pantheon, "hero": hero, "patronages": patronages(pantheon, hero)}
    return fragment(f"addons/gods_{dialog}.html", **context | _WORDS)


@router.post("/gods/odds")
def odds(form: Form, campaign: OpenCampaign) -> Response:
    # Until an ability is named, the odds are those of one that has no die noted.
    sacrifice = form.load(Sacrifice, ability="Any")
    *_, offering = sacrifice.offering(read_tool(campaign, GODS, Pantheon)[0])
    return fragment("addons/gods_odds.html", offering=offering, **_WORDS)
