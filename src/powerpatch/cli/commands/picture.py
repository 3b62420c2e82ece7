from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.library import open_campaign
from powerpatch.campaign.notes.artwork import SetBackdrop, SetPortrait
from powerpatch.campaign.notes.readings import picture_path
from powerpatch.cli import options
from powerpatch.cli.output import show, show_json
from powerpatch.files.pictures import FULL_SIZE, PORTRAIT_SIZE, read_picture
from powerpatch.rules.command import Command

app = Typer(help="Give a character a portrait, or a scene a backdrop.")

_File = Annotated[Path | None, Argument(help="The picture.")]
_Remove = Annotated[bool, Option("--remove", help="Take it away.")]


@app.command()
def portrait(
    who: Annotated[str, Argument(help="One of the cast, or a name in a scene.")],
    file: _File = None,
    remove: _Remove = False,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Set the face on someone's row, token and sheet."""
    picture = _read(file, remove, PORTRAIT_SIZE)
    _hang(lambda image: SetPortrait(who=who, image=image), picture, path, as_json)


@app.command()
def backdrop(
    scene: Annotated[str, Argument(help="The name of the fight, or of a prepared scene.")],
    file: _File = None,
    remove: _Remove = False,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Set the picture under a scene's zones."""
    picture = _read(file, remove, FULL_SIZE)
    _hang(lambda image: SetBackdrop(scene=scene, image=image), picture, path, as_json)


def _read(file: Path | None, remove: bool, size: int) -> bytes | None:
    if bool(file) == remove:
        raise Refusal("Name a picture file, or else give --remove.")
    return read_picture(file, size) if file else None


def _hang(
    command: Callable[[str], Command], picture: bytes | None, path: Path | None, as_json: bool
) -> None:
    with open_campaign(path) as campaign, campaign.keeping(picture) as name:
        told = campaign.perform(command(name or "")).text
    show_json({"text": told, "image": name and picture_path(name)}) if as_json else show(told)
