import dataclasses
import inspect
from typing import Annotated, Any

from typer import Argument

from powerpatch.campaign.amending import command_from_fields
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.summaries.fight import FightSummary
from powerpatch.campaign.summaries.results import ResultSummary
from powerpatch.cli import options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import show_json, show_table
from powerpatch.cli.performing import perform
from powerpatch.rules.combat.state.fight import FIGHT
from powerpatch.rules.command import Command

app = Commands()


@app.add()
def do(
    call: Rolling,
    kind: Annotated[str, Argument(help="Leave out to list every command and its fields.")] = "",
    fields: Annotated[
        list[str] | None,
        Argument(metavar="[FIELD=VALUE]...", help="Repeat a list's field; nest with dots."),
    ] = None,
) -> None:
    """Give any command that a page can: do grapple target='Robber 1'."""
    load_kinds()
    if not kind:
        _list_commands(call.as_json)
        return
    shape, typed = Command.named(kind), options.typed_fields(fields)
    with call.campaign(create=True) as campaign:
        receipt = perform(call, campaign, command_from_fields(campaign, shape, typed))
        if call.as_json:
            show_json(_state(campaign, receipt.scope) | ResultSummary.of(receipt).as_data())


def _state(campaign: Campaign, scope: str) -> dict[str, Any]:
    """After a fight's command, the keys of `fight show`."""
    if scope != FIGHT:
        return {}
    with campaign.read() as reading:
        return FightSummary.for_gm(reading).as_data()


def _list_commands(as_json: bool) -> None:
    listing = {
        kind: [field.name for field in dataclasses.fields(command)]
        for kind, command in sorted(Command.members.items())
    }
    if as_json:
        show_json({"commands": listing})
        return
    rows = ((kind, _summary(kind), ", ".join(fields)) for kind, fields in listing.items())
    show_table(("Command", "What it does", "Fields"), rows)


def _summary(kind: str) -> str:
    return (inspect.getdoc(Command.members[kind]) or "").partition("\n")[0]
