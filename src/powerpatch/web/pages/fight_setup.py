"""Setting up a fight, preparing one for later, and bringing more people into one."""

from typing import Any

from fastapi import APIRouter, Request, Response

from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.play.encounters import (
    ENCOUNTERS,
    PREPARING,
    SaveEncounter,
    check_still_to_come,
    prepared,
    prepared_encounter,
)
from powerpatch.campaign.play.fights import (
    Join,
    StartFight,
    fight_in_progress,
    find_fight_in_progress,
)
from powerpatch.campaign.play.scene_copies import CopyEncounter
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.store.records import Records
from powerpatch.files.encounters import encounter_yaml, import_upload
from powerpatch.narration.scenes.objectives import contents_in_words
from powerpatch.rules.characters.armory import WEAPONS
from powerpatch.rules.characters.stock import BYSTANDER, STOCK
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.sides import Sides
from powerpatch.web.fight.setup import QUICK_NAME, Placing, Setup, states
from powerpatch.web.forms import Form, Submission
from powerpatch.web.history import history_of
from powerpatch.web.rendering import page
from powerpatch.web.responses import download_headers
from powerpatch.web.session import OpenCampaign

router = APIRouter()


@router.get("/fight/new")
def new(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        context = _muster(records, None) | {
            "prepared": prepared(records),
            "history": history_of(log, PREPARING, 1),
            "running": find_fight_in_progress(records),
        }
    return page(request, "fight/setup.html", contents_in_words=contents_in_words, **context)


def _muster(records: Records, fight: Fight | None) -> dict[str, Any]:
    members, sides = active_members(records), Sides.among(fight.combatants if fight else ())
    return {
        "fight": fight,
        "sides": sides,
        "rows": [
            Entry(m.character, sides.usual_for(m.character.role), member=id)
            for id, m in members.items()
        ],
        "states": states(members, fight),
        "settings": fight.settings if fight else settings_of(records),
        "weapons": WEAPONS,
        "stock": [npc for npc in STOCK if npc is not BYSTANDER],
        "unplaced": Placing(),
        "quick_name": QUICK_NAME,
    }


@router.post("/fight/new")
def start(form: Form, campaign: OpenCampaign) -> Response:
    return form.perform(campaign, StartFight(encounter=_encounter(form, campaign)), "/fight")


@router.post("/encounters")
def save(form: Form, campaign: OpenCampaign, weigh: bool = False, edit: bool = False) -> Response:
    id = ENCOUNTERS.new_id()
    command = SaveEncounter(encounter=_encounter(form, campaign), id=id)
    then = f"/lab?encounter={id}" if weigh else f"/scenes/{id}" if edit else "/fight/new"
    return form.perform(campaign, command, then)


@router.post("/encounters/upload")
def upload(form: Form, campaign: OpenCampaign) -> Response:
    encounter, remarks = import_upload(form.document()[1])
    return form.perform(campaign, SaveEncounter(encounter=encounter), remarks=remarks)


@router.post("/encounters/{id}/clone")
def clone(id: str, form: Form, campaign: OpenCampaign) -> Response:
    encounter = campaign.consult(prepared_encounter, id)
    return form.perform(campaign, CopyEncounter(encounter=encounter, of=encounter.name))


@router.post("/encounters/{id}/start")
def start_prepared(id: str, form: Form, campaign: OpenCampaign) -> Response:
    encounter = campaign.consult(prepared_encounter, id)
    return form.perform(campaign, StartFight(encounter=encounter), "/fight")


@router.get("/encounters/{id}/encounter.yaml")
def download(id: str, campaign: OpenCampaign) -> Response:
    text = encounter_yaml(campaign.consult(prepared_encounter, id))
    return Response(text, media_type="application/yaml", headers=download_headers())


@router.get("/fight/join")
def joining(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        context = _muster(records, fight_in_progress(records))
    return page(request, "fight/join.html", **context)


@router.post("/fight/join")
def join(form: Form, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        entries = form.load(Setup).entries(records)
        check_still_to_come(entries, fight_in_progress(records))
    return form.perform(campaign, Join(entries=entries), "/fight")


def _encounter(form: Submission, campaign: Campaign) -> Encounter:
    setup = form.load(Setup)
    return Encounter(setup.name.strip(), campaign.consult(setup.entries))
