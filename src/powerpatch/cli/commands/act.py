from typing import Annotated

from typer import Argument

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.campaign.kinds import load_kinds
from powerpatch.cli import options
from powerpatch.cli.attempting import Attempting, attempt
from powerpatch.cli.declaring import Commands
from powerpatch.rules.combat.state.fight import FightCommand

app = Commands()


@app.add()
def act(
    call: Attempting,
    who: Annotated[str, Argument(help="Someone in the fight or the cast.")],
    kind: Annotated[str, Argument(help="Such as first-aid, set-care, heal, lift or transform.")],
    fields: Annotated[
        list[str] | None, Argument(metavar="[FIELD=VALUE]...", help="As `do` lists them.")
    ] = None,
) -> None:
    """Give a command for a character, in or out of a fight: act Ann first-aid target=Bo."""
    load_kinds()
    shape = FightCommand.named(kind)
    subject = shape.subject_field()
    if not subject:
        raise Refusal(f"“{kind}” is not one character’s command: give it with `do`.")
    command = codec.load_fields(shape, [(subject, who), *options.typed_fields(fields)])
    attempt(call, command)
