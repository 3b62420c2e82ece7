"""The M&M fight tracker, with a door for each of its two add-ons."""

from dataclasses import replace
from types import SimpleNamespace

from fastapi import APIRouter, Request, Response

from powerpatch.addons.forces import FORCE_SIZES
from powerpatch.addons.tracker.arrivals import AddFighters, EnlistFighters
from powerpatch.addons.tracker.attacking import Feat, TrackerAttack
from powerpatch.addons.tracker.attacks import POWERS, Save
from powerpatch.addons.tracker.battle import TRACKER, Battle
from powerpatch.addons.tracker.choices import attacks_compared, choices_for
from powerpatch.addons.tracker.conditions import HINDRANCES
from powerpatch.addons.tracker.fighter import Stats
from powerpatch.addons.tracker.hero_points import offers
from powerpatch.addons.tracker.recovery import COURSES, ailments, recovery_odds
from powerpatch.files.d20.fighters import read_fighters
from powerpatch.files.d20.readings import values_of
from powerpatch.narration.addons import fighters
from powerpatch.narration.addons.powergame import trade_text
from powerpatch.narration.addons.tracker import mismatch_text, offer_text
from powerpatch.narration.units import sentence_case
from powerpatch.web.forms import Form
from powerpatch.web.history import read_tool
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [
    Link(74, "Combat maneuver", "/maneuvers", "add-ons"),
    Link(75, "Field battles", "/battles", "add-ons"),
]

_WORDS = SimpleNamespace(
    aims=fighters.AIMS,
    attack=fighters.attack_text,
    chips=fighters.fighter_chips,
    condition=fighters.condition_text,
    conditions=list(HINDRANCES),
    feats=list(Feat),
    line_up=fighters.line_up_text,
    mismatch=mismatch_text,
    numbers=fighters.numbers_text,
    offer=offer_text,
    powers=list(POWERS),
    saves=list(Save),
    swing=fighters.swing_text,
    trade=trade_text,
)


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
        force_sizes=FORCE_SIZES,
        blank=Stats(),
        offers=offers(battle),
        words=_WORDS,
    )


@router.get("/tracker/fighter")
def fighter(name: str, campaign: OpenCampaign) -> Response:
    battle, _ = read_tool(campaign, TRACKER, Battle)
    fighter = battle[name]
    checks = [(a, COURSES[a].interval, *recovery_odds(fighter, a)) for a in ailments(fighter)]
    return fragment(
        "addons/tracker_fighter.html", battle=battle, fighter=fighter, checks=checks, words=_WORDS
    )


@router.get("/tracker/out-of-turn")
def out_of_turn(name: str, campaign: OpenCampaign) -> Response:
    battle, _ = read_tool(campaign, TRACKER, Battle)
    return fragment(
        "addons/tracker_out_of_turn.html", battle=battle, fighter=battle[name], words=_WORDS
    )


@router.post("/tracker/reading")
def reading(form: Form) -> Response:
    """How the numbers of a fighter are read, even before it has a name."""
    [fighter] = form.load(AddFighters, name="?").models(Battle())
    return fragment("addons/tracker_reading.html", fighter=fighter, words=_WORDS)


@router.post("/tracker/preview")
def preview(form: Form) -> Response:
    readings = read_fighters(form.get("_text")) if form.get("_text").strip() else []
    return fragment("addons/tracker_preview.html", readings=readings, words=_WORDS)


@router.post("/tracker/import")
def import_fighters(form: Form, campaign: OpenCampaign) -> Response:
    read = tuple(values_of(read_fighters(form.get("_text"))))
    return form.perform(campaign, replace(form.load(EnlistFighters), fighters=read))


@router.post("/tracker/odds")
def odds(form: Form, campaign: OpenCampaign) -> Response:
    strike = form.load(TrackerAttack)
    battle, _ = read_tool(campaign, TRACKER, Battle)
    choices = choices_for(battle, strike)
    return fragment(
        "addons/tracker_odds.html",
        choices=choices,
        rows=[c.ladder() | {"shifts": c.shifts, "is_hit": c.is_hit} for c in choices],
        columns={key: sentence_case(key) for key in choices[0].ladder()}
        | {"is_hit": "Is hit back"},
        attacks=attacks_compared(battle, strike),
        chosen=[trait for trait in (strike.plus, strike.minus) if trait],
        target=battle[strike.target],
        words=_WORDS,
    )
