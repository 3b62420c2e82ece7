from typing import Annotated, Any

from typer import Argument, Option, Typer

from powerpatch.addons.piles.commands import (
    PILES,
    AddGroup,
    HealGroup,
    HitGroup,
    Horde,
    ReinforceGroup,
    ThinGroup,
)
from powerpatch.addons.piles.pile import Pick
from powerpatch.campaign.tools import tool_shelf
from powerpatch.cli import options, output
from powerpatch.cli.tools import Tool
from powerpatch.narration.addons.piles import state_text

app = Typer(help="Keep hit point piles in the campaign. For the rest of the page, see `do`.")


def _summary(horde: Horde) -> dict[str, Any]:
    return {
        "groups": {
            group.name: {
                "hit_points": group.hit_points,
                "standing": group.standing,
                "piles": group.piles.damage,
                "unique": group.unique,
                "waiting": group.waiting,
            }
            for group in horde.groups
        }
    }


def _print(horde: Horde) -> None:
    rows = (
        (group.name + " (prepared)" * group.waiting, str(group.hit_points), state_text(group))
        for group in horde.groups
    )
    output.show_table(("Group", "Hit points", "Now"), rows)


_TOOL = Tool(tool_shelf(PILES, Horde), _summary, _print)


@app.command()
def show(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Show every group and creature."""
    _TOOL.show(path, as_json)


@app.command()
def add(
    name: str,
    hit_points: Annotated[int, Option("--hp", help="One creature's hit points.")],
    count: Annotated[int, Option(help="How many there are.")] = 1,
    piles: Annotated[int, Option(help="From 1 to 3.")] = 1,
    singly: Annotated[bool, Option("--singly", help="Each keeps its own hit points.")] = False,
    waiting: Annotated[bool, Option("--prepare", help="Not in the fight yet.")] = False,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Add a group, or a unique creature."""
    command = AddGroup(
        name=name, hit_points=hit_points, count=count, piles=piles, singly=singly, waiting=waiting
    )
    _TOOL.give(command, path, as_json)


@app.command()
def hit(
    group: str,
    damage: Annotated[list[str], Argument(help="7, or 28 x5, or 28 x5 2 saved.")],
    pick: Annotated[Pick, Option(help="Which pile takes it.")] = Pick.ALTERNATE,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Deal one hit."""
    _TOOL.give(HitGroup(group=group, hit=" ".join(damage), pick=pick), path, as_json)


@app.command()
def heal(
    group: str, points: int, path: options.CampaignFile = None, as_json: options.Json = False
) -> None:
    """Heal a creature, or a group's most damaged pile."""
    _TOOL.give(HealGroup(group=group, amount=points), path, as_json)


@app.command()
def reinforce(
    group: str, count: int, path: options.CampaignFile = None, as_json: options.Json = False
) -> None:
    """Add creatures to a group."""
    _TOOL.give(ReinforceGroup(group=group, amount=count), path, as_json)


@app.command()
def thin(
    group: str, count: int, path: options.CampaignFile = None, as_json: options.Json = False
) -> None:
    """Take creatures out of a group without damage."""
    _TOOL.give(ThinGroup(group=group, amount=count), path, as_json)
