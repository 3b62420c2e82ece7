"""The fight screen, and the dialogs that open from it."""

from typing import Any

from fastapi import APIRouter, Request, Response

from powerpatch.base.errors import unknown
from powerpatch.campaign.autoplay import is_a_players
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.notes.artwork import artwork_of
from powerpatch.campaign.notes.readings import notes_about, notes_at_hand
from powerpatch.campaign.play.fights import current_fight, find_fight
from powerpatch.campaign.seats.approvals import requests
from powerpatch.campaign.seats.portraits import waiting_portraits
from powerpatch.campaign.seats.seat import SEATS, seated_characters
from powerpatch.campaign.seats.secrets import notes_on
from powerpatch.campaign.store.log import LogEntry
from powerpatch.narration.roster import all_chips, chips_of, effect_chips, verdict_on
from powerpatch.narration.scenes.moves import moves_of
from powerpatch.rules.combat.events import Hurled, Struck
from powerpatch.rules.combat.state.fight import FIGHT, Fight
from powerpatch.web.calls import roll_called
from powerpatch.web.fight.attack_form import AttackForm
from powerpatch.web.fight.dialogs import CloseUp, actions_for, all_actions
from powerpatch.web.fight.roster import roster_of
from powerpatch.web.haste import promptly
from powerpatch.web.history import history_of
from powerpatch.web.map.throws import open_throws
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(10, "Fight", "/fight")]

_CARDS = 12


@router.get("/fight")
async def screen(request: Request, campaign: OpenCampaign, cards: int = _CARDS) -> Response:
    return await promptly(campaign, lambda: _screen(request, campaign, cards), cards <= _CARDS)


def _screen(request: Request, campaign: Campaign, cards: int) -> Response:
    with campaign.read() as reading:
        records, log = reading
        fight, limit = find_fight(records), min(max(cards, 1), 10_000)
        history = history_of(log, FIGHT, limit, lambda entry: entry.play.starts_a_fight)
        if fight is None:
            has_cast = bool(active_members(records))
            return page(request, "fight/none.html", history=history, has_cast=has_cast)
        active, art = fight.active, artwork_of(records, fight)
        context = _aftermath(fight, log.to_undo(FIGHT)) | {
            "asked": requests(records, fight),
            "called": roll_called(reading),
            "new_heroes": [seat for seat in records.all(SEATS).values() if seat.waiting_hero],
            "offered": waiting_portraits(records),
            "notes": active and notes_on(records, fight, active),
            "npc_is_up": active and not is_a_players(fight, active.id, seated_characters(records)),
            "throws": open_throws(fight, log.recent(FIGHT, _CARDS)) if fight.map.zones else [],
            "attached": notes_at_hand(records, fight.name),
        }
    actor = active if active and fight.is_acting(active) else None
    return page(
        request,
        "fight/screen.html",
        fight=fight,
        history=history,
        art=art,
        more_cards=cards * 4 if len(history.cards) == cards else None,
        verdict=verdict_on(fight),
        roster=roster_of(fight, art, all_chips),
        form=actor and AttackForm(fight, actor),
        actions=actor and actions_for(fight, actor, only_prominent=True),
        moves=moves_of(fight, actor) if actor and not (fight.ended or history.paused) else None,
        **context,
    )


@router.get("/fight/combatants/{who}")
def combatant(who: str, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        fight = current_fight(records)
        actor = fight[who]
        context = {
            "seen": CloseUp(actor, chips_of(fight, actor), actions_for(fight, actor)),
            "effects": effect_chips(fight, actor),
            "notes": notes_on(records, fight, actor),
            "portrait": artwork_of(records, fight).portraits.get(actor.id),
            "attached": notes_about(records, actor.member),
        }
    return fragment("fight/combatant.html", **context)


@router.get("/fight/combatants/{who}/{name}")
def action(request: Request, who: str, name: str, campaign: OpenCampaign) -> Response:
    if name not in all_actions():
        raise unknown("action", name, all_actions())
    with campaign.read() as (records, _):
        fight = current_fight(records)
        actor, chosen = fight[who], all_actions()[name]
        notes = notes_on(records, fight, actor)
    free = not fight.is_acting(actor)
    return chosen.dialog(fight, actor, free=free, given=request.query_params, notes=notes)


def _aftermath(fight: Fight, latest: LogEntry | None) -> dict[str, Any]:
    """Those whom the latest card hurt or hurled, for the GM's overrides on it."""
    events = latest.play.events if latest else ()
    struck = dict.fromkeys(event.target for event in events if isinstance(event, Struck))
    return {
        "struck": [fight[who] for who in struck if who in fight],
        "hurled": [e for e in events if isinstance(e, Hurled) and not e.by and e.who in fight],
    }
