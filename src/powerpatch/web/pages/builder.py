"""The builder, for a character or a race. What a player builds goes to the GM for approval."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.commands import EditCharacter
from powerpatch.campaign.cast.members import (
    CAST,
    MEMBERS,
    AddCharacters,
    active_members,
    check_name_is_free,
    member_scope,
)
from powerpatch.campaign.cast.races import RACES, DefineRace
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.seats.seat import PlayerSeat, new_key
from powerpatch.web.building.builder import Builder, finished_character, finished_race
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.building.hero_form import as_json, character_draft, renames_in
from powerpatch.web.forms import Form, Submission
from powerpatch.web.pages.cast import go_to_newcomer, profile_path
from powerpatch.web.rendering import fragment, page
from powerpatch.web.session import OpenCampaign, SeatedPlayer

router = APIRouter()

_NEW = "new"  # in place of a race's id


@router.api_route("/builder", methods=["GET", "POST"])
def build(request: Request, form: Form, campaign: OpenCampaign) -> Response:
    builder = _builder(campaign, request.url.path, "/builder/save")
    return page(request, "builder.html", builder=builder.showing(form.pairs))


@router.post("/builder/save")
def save_new(form: Form, campaign: OpenCampaign) -> Response:
    character = finished_character(form.pairs)
    _check_name(form, campaign, character.name)
    return go_to_newcomer(form, campaign, AddCharacters(characters=(character,)))


@router.api_route("/cast/{id}/edit", methods=["GET", "POST"])
def edit(id: str, request: Request, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        original = records.get(MEMBERS, id).character
    builder = replace(_builder(campaign, request.url.path, f"/cast/{id}/save"), original=original)
    return page(request, "builder.html", builder=builder.showing(form.pairs))


@router.post("/cast/{id}/save")
def save_edit(id: str, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        now, revision = records.get(MEMBERS, id).character, log.revision(member_scope(id))
    character = finished_character(form.pairs, now)
    renames = renames_in(FormDraft.posted(form.pairs))
    _check_name(form, campaign, character.name, id)
    command = EditCharacter(member=id, character=character, renames=renames)
    return _as_of(revision, form).perform(campaign, command, profile_path(id))


@router.api_route("/races/{id}", methods=["GET", "POST"])
def edit_race(id: str, request: Request, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        race = None if id == _NEW else records.get(RACES, id)
    builder = _builder(campaign, request.url.path, f"/races/{id}/save")
    return page(request, "race.html", builder=builder.showing_race(form.pairs, race))


@router.post("/races/{id}/save")
def save_race(id: str, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        now, revision = None if id == _NEW else records.get(RACES, id), log.revision(CAST)
    command = DefineRace(race=finished_race(form.pairs, now), replaces="" if id == _NEW else id)
    return _as_of(revision, form).perform(campaign, command, "/cast")


@router.api_route("/play/builder", methods=["GET", "POST"])
def build_from_a_seat(form: Form, player: SeatedPlayer, hero: str = "") -> Response:
    """`hero` is the id of the one to change."""
    with player.look() as sight:
        seat, campaign_name = sight.seat, sight.campaign_name
        if hero:
            sight.check_may_change(hero)
        query = f"?{urlencode({'hero': hero})}" if hero else ""
        builder = Builder(
            f"/play/builder{query}",
            f"/play/builder/save{query}",
            sight.settings,
            sight.races,
            original=sight.build_of(hero) if hero else None,
            save_label="Send to the GM",
            chooses_role=False,
        )
    if hero != seat.hero_being_changed:  # what it has sent is another matter
        seat = seat.without_hero()
    builder = builder.showing(form.pairs or _as_sent(seat))
    if not hero and not builder.draft.text("mark"):
        builder.draft.fill({"mark": new_key()})
    return fragment("play/builder.html", builder=builder, seat=seat, campaign_name=campaign_name)


@router.post("/play/builder/save")
def send(form: Form, player: SeatedPlayer, hero: str = "") -> Response:
    if not hero:
        player.offer_hero(finished_character(form.pairs), form.get("mark"))
        return form.report("/play")
    with player.look() as sight:
        sight.check_may_change(hero)
        now = sight.build_of(hero)
    renames = renames_in(FormDraft.posted(form.pairs))
    player.propose_change(hero, finished_character(form.pairs, now), renames, now)
    return form.report("/play")


@router.post("/play/builder/withdraw")
def withdraw(form: Form, player: SeatedPlayer) -> Response:
    player.withdraw_hero()
    return form.report()


def _check_name(form: Submission, campaign: Campaign, name: str, own_id: str = "") -> None:
    with campaign.read() as (records, log):
        if not log.request(form.get("_request")):  # one that is sent again would meet itself
            check_name_is_free(records, name, own_id)


def _as_of(revision: int, form: Submission) -> Submission:
    """So that nothing can come between merging an edit and saving it."""
    return replace(form, pairs=[*form.pairs, ("_revision", str(revision))])


def _builder(campaign: Campaign, path: str, save_to: str) -> Builder:
    with campaign.read() as (records, _):
        cast = {id: member.character for id, member in active_members(records).items()}
        races = tuple(records.all(RACES).values())
        return Builder(path, save_to, settings_of(records), races, cast)


def _as_sent(seat: PlayerSeat) -> list[tuple[str, str]]:
    """Each power remembers its name in the cast, so that its advancement follows it."""
    if seat.hero is None:
        return []
    draft = character_draft(seat.hero).fill({"mark": seat.hero_draft})
    draft.fill({"begun": seat.hero_begun_from and as_json(seat.hero_begun_from)})
    if seat.hero_renames is not None:
        was = {now: then for then, now in seat.hero_renames.items()}
        for row in draft.rows("powers"):
            row.fill({"was": was.get(row.text("name"), "")})
    return list(draft.pairs())
