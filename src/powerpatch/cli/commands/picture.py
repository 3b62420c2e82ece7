from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from powerpatch.base.errors import Refusal
from powerpatch.campaign.notes.artwork import SetBackdrop, SetPortrait
from powerpatch.campaign.notes.readings import picture_path
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.files.pictures import FULL_SIZE, PORTRAIT_SIZE, read_picture
from powerpatch.rules.command import Command

app = Commands("Give a character a portrait, or a scene a backdrop.")

_File = Annotated[Path | None, Argument(help="The picture.")]
_Remove = Annotated[bool, Option("--remove", help="Take it away.")]


@app.add()
def portrait(
    call: Invocation,
    who: Annotated[str, Argument(help="One of the cast, or a name in a scene.")],
    file: _File = None,
    remove: _Remove = False,
) -> None:
    """Set the face on someone's row, token and sheet."""
    _hang(call, partial(SetPortrait, who=who), _read(file, remove, PORTRAIT_SIZE))


@app.add()
def backdrop(
    call: Invocation,
    scene: Annotated[str, Argument(help="The name of the fight, or of a prepared scene.")],
    file: _File = None,
    remove: _Remove = False,
) -> None:
    """Set the picture under a scene's zones."""
    _hang(call, partial(SetBackdrop, scene=scene), _read(file, remove, FULL_SIZE))


def _read(file: Path | None, remove: bool, size: int) -> bytes | None:
    if bool(file) == remove:
        raise Refusal("Name a picture file, or else give --remove.")
    return read_picture(file, size) if file else None


def _hang(call: Invocation, command: Callable[..., Command], picture: bytes | None) -> None:
    with call.campaign() as campaign, campaign.keeping(picture) as name:
        told = campaign.perform(command(image=name or "")).text
    call.reply({"text": told, "image": name and picture_path(name)}, told)
