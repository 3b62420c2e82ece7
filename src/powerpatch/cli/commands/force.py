from typing import Annotated

from typer import Argument, Option

from powerpatch.addons.forces import force_modifier, split_force
from powerpatch.base.errors import Refusal
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Invocation
from powerpatch.narration.addons.powergame import units_text

app = Commands()


@app.add()
def force(
    call: Invocation,
    size: Annotated[int, Argument(help="How many are in it.")],
    heroes: Annotated[int | None, Option(help="Split it into one unit a hero.")] = None,
    against: Annotated[int | None, Option(help="Split it to match a force of this size.")] = None,
) -> None:
    """Give a force's modifier, or split it into units."""
    if heroes is not None and against is not None:
        raise Refusal("Give --heroes or --against, not both.")
    sizes = split_force(size, units=heroes, against=against)
    units = [{"size": size, "modifier": force_modifier(size)} for size in sizes]
    call.reply({"units": units}, units_text(sizes))
