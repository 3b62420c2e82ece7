"""The garage and the vehicle editor."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.play.fights import find_fight_in_progress
from powerpatch.campaign.play.garage import GARAGE, PARKED, READY, SaveVehicle, find_vehicle
from powerpatch.files.documents import parse_document
from powerpatch.files.dumping import to_yaml
from powerpatch.files.problems import located
from powerpatch.narration.events.vehicles import GUIDANCE, damage_chips, features
from powerpatch.narration.roster import Chip, trouble_chips
from powerpatch.rules.characters.traits import Feed
from powerpatch.rules.sides import Sides
from powerpatch.rules.vehicles.damage import Damage
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.showroom import VEHICLES
from powerpatch.rules.vehicles.vehicle import Countermeasure, Location, Vehicle
from powerpatch.web.fight.setup import states
from powerpatch.web.forms import Form
from powerpatch.web.history import history_of
from powerpatch.web.rendering import Link, fragment, page
from powerpatch.web.responses import download_headers
from powerpatch.web.session import OpenCampaign

router = APIRouter()
LINKS = [Link(35, "Vehicles", "/vehicles", "powergame-tools")]


@router.get("/vehicles")
def garage(request: Request, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, log):
        parked, history = records.all(PARKED), history_of(log, GARAGE, 1)
    return page(
        request,
        "vehicles/garage.html",
        parked=parked,
        ready={READY + vehicle.name: vehicle for vehicle in VEHICLES},
        history=history,
        intact=Damage(),
        damage_chips=damage_chips,
        features=features,
    )


@router.get("/vehicles/edit")
def editor(request: Request, campaign: OpenCampaign, vehicle: str = "") -> Response:
    """One of the garage's, a ready-made one to start from, or with no `vehicle` a new one."""
    with campaign.read() as (records, log):
        id, parked = find_vehicle(records, vehicle) if vehicle else ("", None)
        history = history_of(log, GARAGE, 0)
    return page(
        request,
        "vehicles/editor.html",
        id=id,
        history=history,
        is_blank=parked is None,
        vehicle=parked.vehicle if parked else Vehicle("New"),
        guidance=GUIDANCE,
        feeds=list(Feed),
        countermeasures=list(Countermeasure),
        locations=list(Location),
    )


@router.post("/vehicles")
def save(form: Form, campaign: OpenCampaign) -> Response:
    """`_remove` names the fields of each weapon that is to go."""
    removed = tuple(form.all("_remove"))
    kept = replace(form, pairs=[pair for pair in form.pairs if not pair[0].startswith(removed)])
    return form.perform(campaign, kept.load(SaveVehicle), "/vehicles")


@router.post("/vehicles/upload")
def upload(form: Form, campaign: OpenCampaign) -> Response:
    name, data = form.document()
    with located(name):
        vehicle = parse_document(Vehicle, data)
    return form.perform(campaign, SaveVehicle(vehicle=vehicle))


@router.get("/vehicles/vehicle.yaml")
def download(vehicle: str, campaign: OpenCampaign) -> Response:
    text = to_yaml(campaign.consult(find_vehicle, vehicle)[1].vehicle)
    return Response(text, media_type="application/yaml", headers=download_headers())


@router.get("/vehicles/deploy")
def deploy(vehicle: str, campaign: OpenCampaign) -> Response:
    with campaign.read() as (records, _):
        parked, fight = find_vehicle(records, vehicle)[1], find_fight_in_progress(records)
        members = active_members(records)
    present = fight.combatants if fight else ()
    people = {
        c.id: _option(c.label, [Chip(f"In the fight for {c.side}"), *trouble_chips(c)])
        for c in present
        if not isinstance(c.track, Hull)
    }
    for id, chips in states(members).items():
        people.setdefault(id, _option(members[id].character.name, chips))
    return fragment(
        "vehicles/deploy.html",
        key=vehicle,
        vehicle=parked.vehicle,
        fight=fight,
        people=people,
        sides=Sides.among(present),
    )


def _option(name: str, chips: list[Chip]) -> str:
    return f"{name} ({', '.join(chip.text for chip in chips)})" if chips else name
