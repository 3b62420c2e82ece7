from typing import Annotated

from typer import Argument, Option, Typer

from powerpatch.addons.piles.groups import Group
from powerpatch.addons.piles.hits import Hit, split_hits
from powerpatch.addons.piles.pile import Pick
from powerpatch.cli import options
from powerpatch.cli.output import remark, show, show_json
from powerpatch.narration.addons.piles import state_text
from powerpatch.narration.units import count

app = Typer()


@app.command()
def pile(
    hit_points: Annotated[int, Option("--hp", help="One creature's hit points.")],
    creatures: Annotated[int, Option("--count", help="How many creatures there are.")],
    hits: Annotated[
        list[str] | None, Argument(help="Damage; 28x5 is an area, and 28x5/2 has two who saved.")
    ] = None,
    piles: Annotated[int, Option(help="From 1 to 3.")] = 1,
    pick: Annotated[Pick, Option(help="Which pile takes each hit.")] = Pick.ALTERNATE,
    as_json: options.Json = False,
) -> None:
    """Work out a run of hits on a hit point pile. To keep one in a campaign, see `piles`."""
    group = Group.of("The group", hit_points, creatures, piles)
    kills: list[int] = []
    typed = split_hits(" ".join(hits or ()))
    for number, (text, hit) in enumerate([(text, Hit.parse(text)) for text in typed], 1):
        if not group.standing:
            remark(f"Nobody was left for these hits: {', '.join(typed[number - 1 :])}")
            break
        before, group = group, group.struck(hit, pick)
        fallen = before.standing - group.standing
        kills += [number] * fallen
        if not as_json:
            news = f"{count(fallen, 'falls', 'fall')}. " if fallen else ""
            show(f"Hit {number}, {text}: {news}{state_text(group)}.")
    if as_json:
        show_json({"standing": group.standing, "piles": group.piles.damage, "kills": kills})
    elif not typed:
        show(f"{state_text(group)}.")
