"""Notes: the GM's, and a player's own with those that they have been given."""

from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any

from fastapi import APIRouter, Request, Response

from powerpatch.base.errors import Refusal
from powerpatch.campaign.campaign import Campaign, CampaignReading
from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.notes.artwork import (
    scene_names,
)
from powerpatch.campaign.notes.commands import NOTEBOOK, SaveNote, SaveOwnNote, check_showable
from powerpatch.campaign.notes.note import lines_of
from powerpatch.campaign.notes.readers import GmReader, NoteReader
from powerpatch.campaign.notes.readings import NoteView, gm_views, names_withheld
from powerpatch.campaign.seats.seat import ONLOOKER, SEATS
from powerpatch.campaign.seats.sight import Sight
from powerpatch.campaign.seats.view_cache import ViewCache
from powerpatch.files.pictures import FULL_SIZE
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.notes.browsing import NotesPage, Wanted
from powerpatch.web.notes.writing import Writing, own_view
from powerpatch.web.rendering import Link, page, seat_page
from powerpatch.web.session import OpenCampaign, SeatedPlayer

router = APIRouter()
LINKS = [Link(32, "Notes", "/notes", with_add_ons=True)]


@router.get("/notes")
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


@router.get("/notes/write")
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


@router.post("/notes/save")
def save(form: Form, campaign: OpenCampaign) -> Response:
    written = _as_sent(form, "character", "scene")
    command = SaveNote(show=bool(form.get("show")), **written)
    if form.sent("readers") is not None:
        seats = tuple(form.all("seats"))
        command = replace(command, shared=bool(form.get("shared")), seats=seats)
    with campaign.keeping(form.picture(FULL_SIZE)) as name:
        image = name or ("" if form.get("no_picture") else None)
        return form.perform(campaign, replace(command, image=image))


@router.get("/play/notes")
def seats_notebook(
    player: SeatedPlayer, wanted: Wanted, write: str | None = None, title: str = ""
) -> Response:
    """`write` is the id of a note to change, or empty for a new one."""
    with player.look() as sight:
        listing, shown = NotesPage(sight.notes, wanted), sight.shown_note
        old = own_view(sight.reader, write or "")
        draft = None if write is None else Writing.by(sight.reader, old, title, wanted.folder)
    context = {"shown": shown, "listing": listing, "draft": draft, "note": old}
    return seat_page(player, "notes/seat.html", live=True, seat_id=player.seat_id, **context)


@router.post("/play/notes/save")
def save_own(form: Form, player: SeatedPlayer) -> Response:
    command = SaveOwnNote(delete=bool(form.get("delete")), **_as_sent(form))
    if readers := form.get("readers"):
        command = replace(command, shared=readers == "everyone", for_gm=readers == "gm")
    check_showable(lines_of(command.text or ""))  # here, while nobody waits for the campaign
    player.write(command, form.guards["request_id"])
    return form.report()


@router.post("/play/notes/rewind")
def rewind(form: Form, player: SeatedPlayer) -> Response:
    player.rewind_notes(bool(form.get("redo")), form.guards["request_id"])
    return form.report()


def _as_sent(form: Form, *more: str) -> dict[str, Any]:
    """A field that is sent blank is cleared, which the usual reading of a form cannot say."""
    changed = {name: form.sent(name) for name in ("title", "text", "folder", *more)}
    return {"note": form.get("note"), "version": form.get("version"), **changed}
