"""The GM's notes, and the pictures of characters and scenes."""

from dataclasses import replace
from functools import cache
from itertools import chain

from fastapi import APIRouter, Request, Response, UploadFile

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_PICTURE_BYTES
from powerpatch.campaign.campaign import Campaign, CampaignReading
from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.notes.artwork import (
    SetBackdrop,
    SetPortrait,
    backdrop_of,
    gallery,
    scene_names,
)
from powerpatch.campaign.notes.commands import NOTEBOOK, SaveNote
from powerpatch.campaign.notes.readers import GmReader, NoteReader
from powerpatch.campaign.notes.readings import NoteView, gm_views, names_withheld
from powerpatch.campaign.seats.portraits import waiting_portraits
from powerpatch.campaign.seats.seat import ONLOOKER, SEATS
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.seats.view_cache import ViewCache
from powerpatch.files.pictures import FULL_SIZE, PORTRAIT_SIZE, clean_picture
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.notes.browsing import NotesPage, Wanted
from powerpatch.web.notes.writing import Writing, own_view
from powerpatch.web.rendering import Link, page
from powerpatch.web.session import OpenCampaign

router = APIRouter(prefix="/notes")
LINKS = [Link(32, "Notes", "/notes", with_add_ons=True)]


@router.get("")
def notebook(request: Request, campaign: OpenCampaign, wanted: Wanted) -> Response:
    with campaign.read() as reading:
        notes, history = gm_views(reading.records), history_of(reading.log, NOTEBOOK, 1)
        listing = NotesPage(notes, wanted)
        gaps = _gaps_for_players(campaign, reading, listing.notes)
    shown = next((one for one in notes if one.showing), None)
    return page(
        request, "notes/page.html", listing=listing, gaps=gaps, shown=shown, history=history
    )


def _gaps_for_players(
    campaign: Campaign, reading: CampaignReading, notes: list[NoteView]
) -> dict[str, list[str]]:
    """By id, the names in the GM's notes that are withheld from some of their readers."""

    @cache
    def reader(seat_id: str) -> NoteReader:
        seat = reading.records.find(SEATS, seat_id) or ONLOOKER
        return Sight(reading, seat, ViewCache.as_saved(campaign, reading.records)).reader

    gaps = {}
    for note in (note for note in notes if note.own and note.links):
        readers = map(reader, [""] if note.shared else (seat.id for seat in note.seats))
        names = (names_withheld(one, note.id) for one in readers if note.id in one.notes)
        gaps[note.id] = list(dict.fromkeys(chain(*names)))
    return gaps


@router.get("/write")
def editor(
    request: Request,
    campaign: OpenCampaign,
    note: str = "",
    title: str = "",
    folder: str = "",
    character: str = "",
    scene: str = "",
) -> Response:
    with campaign.read() as (records, _):
        reader = GmReader(records)
        old = own_view(reader, note)
        if note and old is None:
            raise Refusal("That note has been deleted. Undo on the Notes page brings it back.")
        cast = {id: member.character.name for id, member in active_members(records).items()}
        seats = {id: seat.name for id, seat in records.all(SEATS).items() if not seat.watches}
        scenes, draft = scene_names(records), Writing.by(reader, old, title, folder)
    if old:
        character, scene = old.character, old.scene
        cast |= {character: old.character_name} if character else {}
    scenes += [scene] if scene and scene not in scenes else []
    return page(
        request,
        "notes/editor.html",
        note=old,
        draft=draft,
        cast=cast,
        seats=seats,
        scenes=scenes,
        character=character,
        scene=scene,
    )


@router.post("/save")
def save(form: Form, campaign: OpenCampaign, picture: UploadFile | None = None) -> Response:
    """A field that is sent blank is cleared, which the usual reading of a form cannot say."""
    command = SaveNote(
        note=form.get("note"),
        version=form.get("version"),
        show=bool(form.get("show")),
        title=form.sent("title"),
        text=form.sent("text"),
        folder=form.sent("folder"),
        character=form.sent("character"),
        scene=form.sent("scene"),
    )
    if form.sent("readers") is not None:
        seats = tuple(text for name, text in form.pairs if name == "seats")
        command = replace(command, shared=bool(form.get("shared")), seats=seats)
    with campaign.keeping(picture_in(picture, FULL_SIZE)) as name:
        image = name or ("" if form.get("no_picture") else None)
        return form.perform(campaign, replace(command, image=image))


@router.get("/pictures")
def pictures(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        portraits, history = gallery(records), history_of(log, NOTEBOOK, 1)
        backdrops = {name: backdrop_of(records, name) for name in scene_names(records)}
        offered = waiting_portraits(records)
    return page(
        request,
        "notes/pictures.html",
        portraits=portraits,
        backdrops=backdrops,
        offered=offered,
        history=history,
    )


@router.post("/portrait")
def portrait(form: Form, campaign: OpenCampaign, picture: UploadFile) -> Response:
    with campaign.keeping(picture_in(picture, PORTRAIT_SIZE)) as name:
        return form.perform(campaign, SetPortrait(who=form.get("who"), image=_chosen(name)))


@router.post("/backdrop")
def backdrop(form: Form, campaign: OpenCampaign, picture: UploadFile) -> Response:
    with campaign.keeping(picture_in(picture, FULL_SIZE)) as name:
        return form.perform(campaign, SetBackdrop(scene=form.get("scene"), image=_chosen(name)))


def _chosen(name: str | None) -> str:
    if name is None:
        raise Refusal("Choose a picture.")
    return name


def picture_in(upload: UploadFile | None, size: int) -> bytes | None:
    if upload is None or not upload.filename:
        return None
    data = upload.file.read(MAX_PICTURE_BYTES + 1)
    return clean_picture(data, f"“{upload.filename[:80]}”", size)
