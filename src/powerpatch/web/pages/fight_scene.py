"""The dialogs in which the GM changes a scene while it is being played."""

from typing import Any

from fastapi import APIRouter, Response

from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.fingerprint import fingerprint
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.play.encounters import prepared
from powerpatch.campaign.play.fights import fight_in_progress
from powerpatch.campaign.play.groups import sides_of
from powerpatch.narration.levels import level_menu
from powerpatch.narration.scenes.objectives import GOAL_KINDS
from powerpatch.narration.scenes.places import HOW_FAR, TERRAIN, WALLS, opening_terms
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.combat.commands.arrivals import arrival_of
from powerpatch.rules.combat.commands.goals import goal_numbered
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.rules.combat.turns.staging import countdown_named
from powerpatch.web.history import History, history_of
from powerpatch.web.rendering import fragment
from powerpatch.web.session import OpenCampaign

router = APIRouter(prefix="/fight/scene")


@router.get("")
def overview(campaign: OpenCampaign) -> Response:
    fight, history = _scene(campaign)
    return _dialog("overview", fight, history, seen=fingerprint(fight.text))


@router.get("/countdown")
def countdown(campaign: OpenCampaign, name: str = "") -> Response:
    fight, history = _scene(campaign)
    active = countdown_named(fight, name) if name else None
    return _dialog("countdown", fight, history, active=active)


@router.get("/goal")
def goal(campaign: OpenCampaign, number: int | None = None, way: str = "") -> Response:
    fight, history = _scene(campaign)
    active = None if number is None else goal_numbered(fight, number)
    way = way or next(w for w in GOAL_KINDS if not active or getattr(active.goal, w))
    if way not in GOAL_KINDS:
        raise unknown("kind of goal", way, GOAL_KINDS)
    return _dialog("goal", fight, history, active=active, number=number, way=way, ways=GOAL_KINDS)


@router.get("/arrival")
def arrival(campaign: OpenCampaign, who: str) -> Response:
    fight, history = _scene(campaign)
    return _dialog("arrival", fight, history, arrival=arrival_of(fight, who))


@router.get("/group")
def group(campaign: OpenCampaign, id: str = "") -> Response:
    saved = campaign.consult(prepared)
    if id and id not in saved:
        raise Refusal("That encounter is no longer prepared.")
    id = id or next(iter(saved), "")
    offered = sides_of(saved[id]) if id else []
    return _dialog("group", *_scene(campaign), saved=saved, id=id, offered=offered)


@router.get("/zones")
def zones(campaign: OpenCampaign, name: str = "") -> Response:
    fight, history = _scene(campaign)
    zone = fight.map[name] if name else None
    return _dialog(
        "zones",
        fight,
        history,
        zone=zone,
        distances=level_menu(HOW_FAR),
        terrain=TERRAIN,
        protections=level_menu(WALLS),
    )


@router.get("/opening")
def opening(campaign: OpenCampaign, name: str = "", zone: str = "") -> Response:
    fight, history = _scene(campaign)
    old = fight.map.opening(name) if name else None
    terms = opening_terms(fight.map, old) if old else []
    return _dialog("opening", fight, history, old=old, terms=terms, start=fight.map.spelled(zone))


def _scene(campaign: Campaign) -> tuple[Fight, History]:
    with campaign.read() as (records, log):
        return fight_in_progress(records), history_of(log, FIGHT, 0)


def _dialog(name: str, fight: Fight, history: History, **more: Any) -> Response:
    powers = (power.name for one in fight.everyone for power in one.sheet.powers)
    return fragment(
        f"fight/scene/{name}.html",
        fight=fight,
        history=history,
        zones={zone.name: zone.name for zone in fight.map.zones},
        sides={side: side for side in (one.true_side for one in fight.everyone)},
        running={active.name: active.name for active in fight.countdowns if active.is_running},
        tasks=dict.fromkeys([*(attribute.capitalize() for attribute in Attribute), *powers]),
        **more,
    )
