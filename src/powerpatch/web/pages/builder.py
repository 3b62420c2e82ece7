"""The builder, for a new character, an old one or a race."""

from dataclasses import replace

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
from powerpatch.web.building.builder import Builder, finished_character, finished_race
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.building.hero_form import renames_in
from powerpatch.web.forms import Form, Submission
from powerpatch.web.pages.cast import go_to_newcomer, profile_path
from powerpatch.web.rendering import page
from powerpatch.web.session import OpenCampaign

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
