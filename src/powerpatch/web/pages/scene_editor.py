"""The scene editor, for a new scene or a prepared one."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.chronicle.fates import life_stories
from powerpatch.campaign.notes.note import notes_by_the_gm
from powerpatch.campaign.notes.readings import notes_linking_to
from powerpatch.campaign.play.cast_snapshot import CastSnapshot
from powerpatch.campaign.play.encounters import (
    ENCOUNTERS,
    SaveEncounter,
    prepared_encounter,
    version_of,
    why_stale,
)
from powerpatch.campaign.play.fights import StartFight, find_fight_in_progress
from powerpatch.campaign.play.garage import PARKED
from powerpatch.campaign.play.scene_copies import CopyEncounter
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.store.records import Records
from powerpatch.rules.encounter import Encounter
from powerpatch.web.building.draft import FormDraft
from powerpatch.web.forms import Form
from powerpatch.web.preparing.buttons import press
from powerpatch.web.preparing.editor import Editor
from powerpatch.web.preparing.remarks import add_remarks
from powerpatch.web.preparing.scene_form import read_scene, scene_draft
from powerpatch.web.rendering import page
from powerpatch.web.session import OpenCampaign

router = APIRouter()

_NEW = "new"  # in place of a prepared encounter's id


@router.api_route("/scenes/{id}", methods=["GET", "POST"])
def edit(id: str, request: Request, form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        scene = FormDraft.posted(form.pairs) if form.pairs else _opened(records, id)
        if button := form.get("do"):
            press(scene, button, records)
        reading = read_scene(scene, settings_of(records))
        notes = [note.title for note in notes_by_the_gm(records).values()]
        add_remarks(reading, CastSnapshot.of(records), notes, life_stories(records))
        editor = Editor(
            request.url.path,
            reading,
            active_members(records),
            records.all(PARKED),
            notes,
            is_saved=id != _NEW,
            stale=why_stale(records, id, scene.text("seen")),
        )
        running, saved = find_fight_in_progress(records), records.find(ENCOUNTERS, id)
        linking = notes_linking_to(records, saved.name) if saved else []
    return page(request, "preparing/page.html", editor=editor, running=running, linking=linking)


@router.post("/scenes/{id}/save")
def save(
    id: str,
    form: Form,
    campaign: OpenCampaign,
    to: Literal["keep", "copy", "start", "weigh"] = "keep",
) -> Response:
    scene = FormDraft.posted(form.pairs)
    with campaign.read() as (records, _):
        encounter = read_scene(scene, settings_of(records)).finished()
        original = records.find(ENCOUNTERS, id) if to == "copy" else None
        if to == "start":  # saving alone would leave this page stale
            CastSnapshot.of(records).line_up(encounter)
    is_new = id == _NEW or to == "copy"
    id = ENCOUNTERS.new_id() if is_new else id
    seen = "" if is_new or scene.is_on("replacing") else scene.text("seen")
    saving = SaveEncounter(encounter=encounter, id=id, seen=seen)
    if original:
        saving = CopyEncounter(encounter=encounter, id=id, of=original.name)
    if to != "start":
        then = f"/lab?encounter={id}" if to == "weigh" else "/fight/new"
        return form.perform(campaign, saving, then)
    request_id = form.get("_request")
    campaign.perform(saving, request_id=request_id and f"{request_id}-saved")
    encounter = campaign.consult(prepared_encounter, id)  # under the name that it was saved with
    return form.perform(campaign, StartFight(encounter=encounter), "/fight")


def _opened(records: Records, id: str) -> FormDraft:
    """A scene that was discarded still has its page, where a draft of it may be waiting."""
    if records.find(ENCOUNTERS, id):
        scene, seen = scene_draft(prepared_encounter(records, id)), version_of(records, id)
    else:
        scene, seen = scene_draft(Encounter("Showdown", ())), "" if id == _NEW else "gone"
    scene.fill({"seen": seen})
    return scene
