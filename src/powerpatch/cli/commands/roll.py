from typing import Annotated

from typer import Argument

from powerpatch.base.errors import Refusal
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import show, show_json
from powerpatch.dice.contest import Contest, Roll
from powerpatch.dice.events import Contested, Rolled
from powerpatch.dice.live import LiveTable
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.narration.voice import Voice
from powerpatch.narration.working import step_of

app = Commands()


@app.add()
def roll(
    call: Rolling,
    actor: Annotated[str, Argument(help="The actor's rating, such as 3 or 1+1.")],
    opponent: Annotated[str, Argument(help="The opposing rating or difficulty.")],
) -> None:
    """Roll a contest between two ratings."""
    contest = Contest(
        Roll("", "actor", Pool(Rating.parse(actor))),
        Roll("", "opponent", Pool(Rating.parse(opponent))),
        call.settings().reroll_ties,
    )
    table = LiveTable(typed=call.rolls, seed=call.seed)
    table.contest(contest)
    if table.typed:
        spare = ",".join(table.typed).strip()
        raise Refusal(f"--dice has more rolls than the contest needs: {spare}.")
    rolls = [event for event in table.events if isinstance(event, Rolled | Contested)]
    if not call.as_json:
        for event in rolls:
            show(str(step_of(event, Voice({}))))
        return
    *_, ours, theirs, result = rolls
    assert isinstance(result, Contested)
    faces = [event.throws[0] for event in (ours, theirs) if isinstance(event, Rolled)]
    show_json({"totals": result.totals, "degree": result.degree.key, "dice": faces})
