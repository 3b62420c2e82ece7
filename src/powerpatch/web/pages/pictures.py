"""Portraits and backdrops: the GM's own, and the portraits that players offer."""

from fastapi import APIRouter, HTTPException, Request, Response

from powerpatch.base.errors import Refusal
from powerpatch.campaign.notes.artwork import (
    SetBackdrop,
    SetPortrait,
    backdrop_of,
    gallery,
    scene_names,
)
from powerpatch.campaign.notes.commands import NOTEBOOK
from powerpatch.campaign.seats.portraits import (
    PORTRAIT_OFFERS,
    PortraitOffer,
    answer_portrait,
    waiting_portraits,
)
from powerpatch.campaign.store.pictures import media_type
from powerpatch.files.pictures import FULL_SIZE, PORTRAIT_SIZE
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.rendering import page, seat_page
from powerpatch.web.session import OpenCampaign, SeatedPlayer

router = APIRouter()


@router.get("/notes/pictures")
def pictures(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        context = {
            "portraits": gallery(records),
            "backdrops": {name: backdrop_of(records, name) for name in scene_names(records)},
            "offered": waiting_portraits(records),
            "history": history_of(log, NOTEBOOK, 1),
        }
    return page(request, "notes/pictures.html", **context)


@router.post("/notes/portrait")
def portrait(form: Form, campaign: OpenCampaign) -> Response:
    with campaign.keeping(form.picture(PORTRAIT_SIZE)) as name:
        return form.perform(campaign, SetPortrait(who=form.get("who"), image=_chosen(name)))


@router.post("/notes/backdrop")
def backdrop(form: Form, campaign: OpenCampaign) -> Response:
    with campaign.keeping(form.picture(FULL_SIZE)) as name:
        return form.perform(campaign, SetBackdrop(scene=form.get("scene"), image=_chosen(name)))


def _chosen(name: str | None) -> str:
    if name is None:
        raise Refusal("Choose a picture.")
    return name


@router.get("/play/portrait")
def chooser(player: SeatedPlayer, hero: str = "") -> Response:
    with player.look() as sight:
        offer, name = sight.portrait_offered(hero), sight.build_of(hero).name
        shown = {"offer": offer, "name": name, "portrait": sight.artwork.portraits.get(hero)}
    return seat_page(player, "notes/own_portrait.html", live=True, who=hero, **shown)


@router.post("/play/portrait")
def offer(form: Form, player: SeatedPlayer) -> Response:
    with player.look() as sight:
        sight.check_may_change(form.get("hero"))  # before the slow work on the picture
    data = form.picture(PORTRAIT_SIZE)
    if not (data or form.get("withdraw")):
        raise Refusal("Choose a picture.")
    player.offer_portrait(form.get("hero"), data)
    return form.report()


@router.get("/play/portrait/offered")
def own_offer(player: SeatedPlayer, hero: str = "") -> Response:
    with player.look() as sight:
        return _picture_of(sight.portrait_offered(hero))


@router.get("/notes/offered")
def offered(hero: str, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        return _picture_of(records.find(PORTRAIT_OFFERS, hero))


@router.post("/notes/offered")
def answer(form: Form, campaign: OpenCampaign) -> Response:
    answer_portrait(campaign, form.get("hero"), form.get("picture"), bool(form.get("approve")))
    return form.report()


def _picture_of(offer: PortraitOffer | None) -> Response:
    if offer is None:
        raise HTTPException(404, "No portrait is waiting.")
    return Response(offer.picture, media_type=media_type(offer.name))
