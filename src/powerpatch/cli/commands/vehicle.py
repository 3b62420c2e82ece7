from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from powerpatch.campaign.play.deploying import DeployVehicle, Rider
from powerpatch.campaign.play.garage import (
    PARKED,
    OverhaulVehicle,
    Parked,
    RemoveVehicle,
    SaveVehicle,
    find_vehicle,
)
from powerpatch.cli import options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.fights import give_in_fight
from powerpatch.cli.invocation import Invocation, Rolling
from powerpatch.cli.output import show_file, show_json, show_table
from powerpatch.cli.performing import give
from powerpatch.files.documents import read_document
from powerpatch.files.dumping import to_data, to_yaml
from powerpatch.files.words import read_choice, read_rating
from powerpatch.narration.events.vehicles import (
    damage_chips,
    ratings_line,
    summary_line,
    weapon_line,
)
from powerpatch.rules.combat.state.track import Post
from powerpatch.rules.vehicles.showroom import VEHICLES
from powerpatch.rules.vehicles.vehicle import Vehicle

app = Commands("Keep vehicles and bring them into fights. For what they do there, see `do`.")

Name = Annotated[str, Argument(help="A vehicle in the garage, or a ready-made one.")]
_OWN_NAME = Argument(metavar="name", help="A vehicle in the garage.")
File = Annotated[Path, Argument(help="A vehicle file.")]


@app.add("list")
def list_vehicles(call: Invocation) -> None:
    """List the garage, then the ready-made vehicles."""
    with call.records() as records:
        garage = list(records.all(PARKED).values())
    if call.as_json:
        kept = [to_data(parked.vehicle) | {"state": parked.damage.state} for parked in garage]
        show_json({"garage": kept, "ready": to_data(VEHICLES)})
        return
    rows = [(parked.vehicle, _state(parked)) for parked in garage]
    rows += [(vehicle, "Ready-made") for vehicle in VEHICLES]
    show_table(("Vehicle", "Ratings", "State"), ((v.name, ratings_line(v), s) for v, s in rows))


@app.add("show")
def show_vehicle(call: Invocation, name: Name) -> None:
    """Print a vehicle's file."""
    with call.records() as records:
        vehicle = find_vehicle(records, name)[1].vehicle
    if call.as_json:
        show_json(to_data(vehicle))
    else:
        show_file(to_yaml(vehicle).encode())


@app.add()
def check(call: Invocation, file: File, encoding: options.Encoding = None) -> None:
    """Read a vehicle file, and say what it describes."""
    vehicle = read_document(Vehicle, file, encoding)
    weapons = (f"  {weapon_line(weapon)}" for weapon in vehicle.weapons)
    call.reply(to_data(vehicle), f"{vehicle.name}: {summary_line(vehicle)}", *weapons)


@app.add("import")
def import_vehicle(
    call: Invocation,
    file: File,
    replace: Annotated[bool, Option("--replace", help="Change the one of that name.")] = False,
    encoding: options.Encoding = None,
) -> None:
    """Put a vehicle file in the garage."""
    vehicle = read_document(Vehicle, file, encoding)
    command = SaveVehicle(vehicle=vehicle, replaces=vehicle.name if replace else "")
    give(call, command, create=not replace)


app.gives("repair", OverhaulVehicle, give, vehicle=_OWN_NAME)
app.gives("remove", RemoveVehicle, give, vehicle=_OWN_NAME)


@app.add()
def deploy(
    call: Rolling,
    name: Name,
    side: Annotated[str, Option(help="The side that it joins; by default, its riders’.")] = "",
    riders: Annotated[
        list[str] | None,
        Option("--rider", metavar="NAME[=POST]", help="Someone in the fight or the cast."),
    ] = None,
    crew: Annotated[int | None, Option(help="Ordinary people; the usual, if no riders.")] = None,
    crew_agility: Annotated[str, Option(metavar="PL", help="Their Agility.")] = "1",
    stationary: Annotated[bool, Option("--stationary", help="It is not maneuvering.")] = False,
    surprised: Annotated[bool, Option("--surprised", help="It is caught unawares.")] = False,
) -> None:
    """Bring a vehicle and its crew into the fight, starting one if none is on."""
    command = DeployVehicle(
        vehicle=name,
        side=side,
        riders=tuple(map(_rider, riders or ())),
        crew=crew,
        crew_agility=read_rating(crew_agility),
        stationary=stationary,
        surprised=surprised,
    )
    give_in_fight(call, command)


def _rider(text: str) -> Rider:
    who, equals, post = text.rpartition("=")
    return Rider(who, read_choice(Post, post, "post")) if equals else Rider(text)


def _state(parked: Parked) -> str:
    return ", ".join(chip.text for chip in damage_chips(parked.damage))
