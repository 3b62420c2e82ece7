from typing import Annotated, Any

from typer import Argument, Option

from powerpatch.addons.piles.commands import (
    AddGroup,
    EnlistGroups,
    HealGroup,
    HitGroup,
    NextInOrder,
    PlaceInOrder,
    ReinforceGroup,
    ThinGroup,
)
from powerpatch.addons.piles.horde import PILES, Horde
from powerpatch.addons.piles.pile import PileChoice
from powerpatch.campaign.command import tool_shelf
from powerpatch.cli import d20_options, output
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.tools import Tool
from powerpatch.files.d20.creatures import read_creatures
from powerpatch.narration.addons.piles import state_text


def _summary(horde: Horde) -> dict[str, Any]:
    return {
        "groups": {
            group.name: {
                "hit_points": group.hit_points,
                "standing": group.standing,
                "piles": group.piles.damage,
                "unique": group.unique,
                "waiting": group.waiting,
                "initiative": group.initiative,
                "notes": group.notes,
            }
            for group in horde.groups
        },
        "round": horde.order.round,
        "active": horde.order.acting or None,
        "order": {slot.name: slot.count for slot in horde.order.line},
    }


def _print(horde: Horde) -> None:
    rows = (
        (
            group.name + (" (prepared)" if group.waiting else ""),
            str(group.hit_points),
            state_text(group),
        )
        for group in horde.groups
    )
    output.show_table(("Group", "Hit points", "Now"), rows)
    if horde.order.round:
        line = (
            f"{'> ' if s.name == horde.order.acting else ''}{s.name} {s.count}"
            for s in horde.order.line
        )
        output.show(f"Round {horde.order.round}: {', '.join(line)}")


app = Tool(
    "Keep hit point piles in the campaign. For the rest of the page, see `do`.",
    tool_shelf(PILES, Horde),
    _summary,
    _print,
)
_COUNT = Argument(metavar="count")
_PILES = Option(help="From 1 to 3.")
_SINGLY = Option("--singly", help="Each keeps its own hit points.")
_WAITING = Option("--prepare", help="Not in the fight yet.")


app.shows("Show every group and creature.")


app.offers(
    "add",
    AddGroup,
    "Add a group, or a unique creature.",
    name=Argument(),
    hit_points=d20_options.hit_points("--hp"),
    count=Option(help="How many there are."),
    piles=_PILES,
    singly=_SINGLY,
    waiting=_WAITING,
    initiative=d20_options.bonus("--initiative"),
)


app.imports(
    EnlistGroups,
    "creatures",
    read_creatures,
    "Add creatures from d20 stat blocks.",
    count=Option(help="How many there are of each."),
    piles=_PILES,
    singly=_SINGLY,
    waiting=_WAITING,
)


@app.add()
def hit(
    call: Rolling,
    group: str,
    damage: Annotated[list[str], Argument(help="7, 2d6+4, 28 x5, or 28 x5 2 saved.")],
    pick: Annotated[PileChoice, Option(help="Which pile takes it.")] = PileChoice.ALTERNATE,
) -> None:
    """Deal one hit."""
    app.give(call, HitGroup(group=group, hit=" ".join(damage), pick=pick))


@app.add()
def heal(call: Rolling, group: str, points: Annotated[str, Argument(help="7, or 1d8+3.")]) -> None:
    """Heal a creature, or a group's most damaged pile."""
    app.give(call, HealGroup(group=group, amount=points))


app.offers("reinforce", ReinforceGroup, group=Argument(), amount=_COUNT)
app.offers("thin", ThinGroup, group=Argument(), amount=_COUNT)
app.offers(
    "place",
    PlaceInOrder,
    "Put a hero in the order of initiative, or change anyone's count.",
    call=Rolling,
    name=Argument(),
    count=d20_options.bonus("--count", "The total rolled."),
    bonus=d20_options.bonus("--bonus", "To roll it with."),
)
app.offers("next", NextInOrder, call=Rolling)
