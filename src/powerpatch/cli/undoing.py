"""`undo` and `redo`, which differ only in direction."""

from collections.abc import Callable
from typing import Annotated

from typer import Option

from powerpatch.campaign.campaign import Campaign, Receipt
from powerpatch.campaign.seats.seating import warning_after_undo
from powerpatch.cli.declaring import Commands
from powerpatch.cli.fights import show_fight
from powerpatch.cli.invocation import Invocation
from powerpatch.cli.output import remark, show
from powerpatch.rules.combat.state.fight import FIGHT

_Scope = Annotated[
    str | None, Option(help="Only this page's history, such as fight, cast or piles.")
]


def rewinding(move: Callable[[Campaign, str | None], Receipt], done: str, help: str) -> Commands:
    app = Commands()

    @app.add(move.__name__, help)
    def rewind(call: Invocation, scope: _Scope = None) -> None:
        with call.campaign() as campaign:
            receipt = move(campaign, scope)
            if not call.as_json:
                told = receipt.entry.play.story.action.text if receipt.entry else "the paused roll."
                show(f"{done}: {told}")
            if warning := warning_after_undo(campaign, receipt):
                remark(warning)
            if call.as_json or receipt.scope == FIGHT:
                show_fight(campaign, call.as_json)

    return app
