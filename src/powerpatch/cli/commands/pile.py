from typing import Annotated

from typer import Argument, Option

from powerpatch.addons.piles.groups import Group
from powerpatch.addons.piles.hits import Hit, split_hits
from powerpatch.addons.piles.pile import PileChoice
from powerpatch.cli import d20_options
from powerpatch.cli.declaring import Commands
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import remark, remark_on_unused, show, show_json
from powerpatch.dice.events import Thrown
from powerpatch.dice.live import LiveTable
from powerpatch.narration.addons.piles import state_text
from powerpatch.narration.units import count

app = Commands()


@app.add()
def pile(
    call: Rolling,
    hit_points: Annotated[int, d20_options.hit_points("--hp")],
    creatures: Annotated[int, Option("--count", help="How many creatures there are.")],
    hits: Annotated[
        list[str] | None,
        Argument(help="7 or 2d6+4; 28x5 is an area, and 28x5/2 has two saved."),
    ] = None,
    piles: Annotated[int, Option(help="From 1 to 3.")] = 1,
    pick: Annotated[PileChoice, Option(help="Which pile takes each hit.")] = PileChoice.ALTERNATE,
) -> None:
    """Work out a run of hits on a hit point pile. To keep one in a campaign, see `piles`."""
    group = Group.of("The group", hit_points, creatures, piles)
    kills: list[int] = []
    typed = split_hits(" ".join(hits or ()))
    table = LiveTable(typed=call.rolls, seed=call.seed, asks_people=False)
    rolled = [_rolled(text, table) for text in typed]
    remark_on_unused(table.typed)
    for number, (text, hit) in enumerate(rolled, 1):
        if not group.standing:
            remark(f"Nobody was left for these hits: {', '.join(typed[number - 1 :])}")
            break
        before, group = group, group.struck(hit, pick)
        fallen = before.standing - group.standing
        kills += [number] * fallen
        if not call.as_json:
            news = f"{count(fallen, 'falls', 'fall')}. " if fallen else ""
            show(f"Hit {number}, {text}: {news}{state_text(group)}.")
    if call.as_json:
        result = {"standing": group.standing, "piles": group.piles.damage, "kills": kills}
        if any(hit.working for _, hit in rolled):
            result["damage"] = [hit.damage for _, hit in rolled]
        show_json(result)
    elif not typed:
        show(f"{state_text(group)}.")


def _rolled(text: str, table: LiveTable) -> tuple[str, Hit]:
    """The hit, and its text with the working of any sum or dice."""
    earlier = len(table.events)
    hit = Hit.parse(text, table)
    thrown = (event for event in table.events[earlier:] if isinstance(event, Thrown))
    faces = "".join(f" [{' '.join(map(str, event.faces))}]" for event in thrown)
    return text + (f"{faces} = {hit.damage:,}" if hit.working else ""), hit
