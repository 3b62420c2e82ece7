"""The GM's page of seats: their links and codes, and what their players are asking for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import segno
from fastapi import APIRouter, Request, Response

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.play.fights import fight_in_progress, find_fight
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.seats import approvals, seating
from powerpatch.campaign.seats.portraits import waiting_portraits
from powerpatch.campaign.seats.seat import SEATS, PlayerSeat, unseated_heroes
from powerpatch.campaign.store.records import Records
from powerpatch.rules.characters.traits import Role
from powerpatch.rules.combat.state.fight import FightCommand
from powerpatch.web.access.keys import warning_about
from powerpatch.web.building.comparing import Difference, compare
from powerpatch.web.building.review import Review, review_of
from powerpatch.web.forms import Form
from powerpatch.web.pages.fight_odds import odds_of
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.session import CurrentSession, OpenCampaign, seat_link

router = APIRouter()
LINKS = [Link(45, "Players", "/seats", with_add_ons=True)]


@dataclass
class SeatCard:
    id: str
    seat: PlayerSeat
    link: str
    characters: list[str]
    hero: Review | None = None
    replaces: str = ""  # the name of the character of which that hero is a new version
    differences: Sequence[Difference] = ()  # from that character

    @property
    def code(self) -> str:
        return _qr_code(self.link)


@dataclass(frozen=True)
class Amendment:
    name: str | None = None
    plays: dict[str, bool] = field(default_factory=dict)
    asks_first: bool | None = None


@router.get("/seats")
def show(request: Request, session: CurrentSession, address: str = "") -> Response:
    port = request.scope["server"][1]
    origins = session.reach.origins(port)
    origin = address if address in origins else origins[0]
    with session.campaign.read() as (records, _):
        places = [_card(records, id, seat, origin) for id, seat in records.all(SEATS).items()]
        asked, offered = (
            approvals.requests(records, find_fight(records)),
            waiting_portraits(records),
        )
        unseated = list(unseated_heroes(records).values())
    return page(
        request,
        "seats/page.html",
        places=places,
        unseated=unseated,
        asked=asked,
        offered=offered,
        reach=session.reach,
        port=port,
        key_warning=warning_about(session.gm_key),
        origin=origin,
        origins=origins,
    )


def _card(records: Records, id: str, seat: PlayerSeat, origin: str) -> SeatCard:
    members = (records.find(MEMBERS, own) for own in seat.characters)
    card = SeatCard(id, seat, seat_link(origin, seat), [m.character.name for m in members if m])
    if seat.waiting_hero:
        hero = approvals.as_it_would_be(records, seat, seat.waiting_hero)
        card.hero = review_of(hero, settings_of(records))
        if earlier := approvals.earlier_version(records, seat):
            was = records.get(MEMBERS, earlier).character
            card.replaces, card.differences = was.name, compare(was, hero)
    return card


@router.get("/seats/{id}")
def edit(id: str, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        seat, members = records.get(SEATS, id), records.all(MEMBERS)
    cast = {
        key: member.character
        for key, member in members.items()
        if key in seat.characters or not member.archived
    }
    return fragment(
        "seats/edit.html",
        id=id,
        seat=seat,
        heroes={key: who.name for key, who in cast.items() if who.role is Role.PC},
        others={key: who.name for key, who in cast.items() if who.role is not Role.PC},
    )


@router.post("/seats")
def add(form: Form, campaign: OpenCampaign) -> Response:
    seating.add_seat(campaign, form.get("name"), watches=bool(form.get("watches")))
    return form.report()


@router.post("/seats/heroes")
def seat_heroes(form: Form, campaign: OpenCampaign) -> Response:
    seating.seat_every_hero(campaign)
    return form.report()


@router.post("/seats/{id}/amend")
def amend(id: str, form: Form, campaign: OpenCampaign) -> Response:
    changed = form.load(Amendment)
    seating.amend_seat(campaign, id, changed.name, changed.plays, changed.asks_first)
    return form.report()


@router.post("/seats/{id}/revoke")
def revoke(id: str, form: Form, campaign: OpenCampaign) -> Response:
    seating.revoke_key(campaign, id)
    return form.report(text="The old link no longer works. This seat has a new one.")


@router.post("/seats/{id}/remove")
def remove(id: str, form: Form, campaign: OpenCampaign) -> Response:
    seating.remove_seat(campaign, id)
    return form.report()


@router.post("/seats/{id}/action/approve")
def approve_action(id: str, form: Form, campaign: OpenCampaign) -> Response:
    approvals.approve_action(campaign, id, form.get("proposal"), _adjustment(form))
    return form.report()


@router.post("/seats/{id}/action/odds")
def odds_of_action(id: str, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        command = approvals.requested(records, id, form.get("proposal"), _adjustment(form))
        fight = fight_in_progress(records)
    if not isinstance(command, FightCommand):
        raise Refusal("That request has no odds.")
    return odds_of(command, fight)


def _adjustment(form: Form) -> int:
    return codec.load(int, form.get("adjust").strip() or 0)


@router.post("/seats/{id}/action/decline")
def decline_action(id: str, form: Form, campaign: OpenCampaign) -> Response:
    approvals.decline_action(campaign, id, form.get("proposal"), form.get("reason"))
    return form.report()


@router.post("/seats/{id}/hero/approve")
def approve_hero(id: str, form: Form, campaign: OpenCampaign) -> Response:
    approvals.approve_hero(campaign, id, form.get("hero"))
    return form.report()


@router.post("/seats/{id}/hero/decline")
def decline_hero(id: str, form: Form, campaign: OpenCampaign) -> Response:
    approvals.decline_hero(campaign, id, form.get("reason"), form.get("hero"))
    return form.report()


@lru_cache(maxsize=64)
def _qr_code(link: str) -> str:
    """The page is redrawn at every change, and a code is slow to make."""
    return segno.make(link, error="m", micro=False).svg_data_uri(border=4, light="#fff")
