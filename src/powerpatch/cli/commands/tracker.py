from dataclasses import asdict
from typing import Annotated, Any

from typer import Option, Typer

from powerpatch.addons.tracker.attacking import MOST_FEAT_POINTS, Feat, Pass, Strike
from powerpatch.addons.tracker.battle import Battle
from powerpatch.addons.tracker.choices import choices_for
from powerpatch.addons.tracker.fighter import Trait
from powerpatch.addons.tracker.roster import TRACKER, AddFighters, BeginBattle, SplitUnit
from powerpatch.campaign.tools import tool_shelf
from powerpatch.cli import options, output
from powerpatch.cli.maneuvers import show_choices
from powerpatch.cli.tools import Tool
from powerpatch.narration.addons.tracker import fighter_chips, mismatch_text

app = Typer(help="Run an M&M fight with maneuvers and forces. For the rest of the page, see `do`.")


def _summary(battle: Battle) -> dict[str, Any]:
    return {
        "round": battle.round,
        "active": battle.acting or None,
        "order": [fighter.name for fighter in battle.order],
        "fighters": {
            fighter.name: {
                "side": fighter.side,
                "size": fighter.size,
                "defense": fighter.defense,
                "stunned": bool(fighter.stunned_until),
                **asdict(fighter.hurt),
            }
            for fighter in battle.fighters
        },
        "warnings": list(map(mismatch_text, battle.mismatches)),
    }


def _print(battle: Battle) -> None:
    rows = (
        (
            ">" * (fighter.name == battle.acting),
            "" if fighter.count is None else str(fighter.count),
            fighter.name,
            fighter.side,
            ", ".join(chip.text for chip in fighter_chips(fighter)),
        )
        for fighter in battle.order
    )
    output.show_table(("", "Initiative", "Name", "Side", "State"), rows)
    for mismatch in battle.mismatches:
        output.show(mismatch_text(mismatch))


_TOOL = Tool(tool_shelf(TRACKER, Battle), _summary, _print)


@app.command()
def show(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """Show the fighters and whose turn it is."""
    _TOOL.show(path, as_json)


@app.command()
def add(
    name: str,
    side: str = "Heroes",
    attack: int = 0,
    damage: int = 0,
    defense: int = 10,
    dodge: Annotated[int, Option(help="The part of Defense that a stun takes away.")] = 0,
    toughness: int = 0,
    initiative: int = 0,
    lethal: bool = False,
    minion: bool = False,
    copies: int = 1,
    size: Annotated[int, Option(help="Above 1, it is a force.")] = 1,
    powers: Annotated[str, Option(help="Others with ranks: 'Mind Control 10, Snare 8'.")] = "",
    dice: options.RealDice = "",
    seed: options.Seed = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Add a character, minions or a force."""
    command = AddFighters(
        name=name,
        side=side,
        attack=attack,
        damage=damage,
        defense=defense,
        dodge=dodge,
        toughness=toughness,
        initiative=initiative,
        lethal=lethal,
        minion=minion,
        copies=copies,
        size=size,
        powers=powers,
    )
    _TOOL.give(command, path, as_json, dice, seed)


@app.command()
def start(
    dice: options.RealDice = "",
    seed: options.Seed = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Roll initiative."""
    _TOOL.give(BeginBattle(), path, as_json, dice, seed)


@app.command()
def odds(target: str, path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """The acting fighter's exact odds against a target, with each maneuver."""
    show_choices(choices_for(_TOOL.read(path), Strike(target=target)), as_json)


@app.command()
def attack(
    target: str,
    maneuver: Annotated[str, Option(metavar="DESCRIPTION", help="Make one first.")] = "",
    plus: Annotated[Trait | None, Option(help="What the maneuver adds to.")] = None,
    minus: Annotated[Trait | None, Option(help="What it takes from.")] = None,
    feats: Annotated[list[Feat] | None, Option("--feat", help="A feat or a stance.")] = None,
    points: Annotated[int, Option(help="What a feat trades.")] = MOST_FEAT_POINTS,
    power: Annotated[str, Option(help="Against a force, any power is damage.")] = "",
    take_ten: Annotated[bool, Option("--take-10", help="To hit a minion.")] = False,
    by: Annotated[str, Option(metavar="NAME", help="Attack for anyone, out of turn.")] = "",
    dice: options.RealDice = "",
    seed: options.Seed = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Attack, and end the turn. Real dice are the attack, then the Toughness save."""
    command = Strike(
        target=target,
        by=by,
        power=power,
        description=maneuver,
        plus=plus,
        minus=minus,
        feats=tuple(feats or ()),
        points=points,
        take_ten=take_ten,
    )
    _TOOL.give(command, path, as_json, dice, seed)


@app.command("next")
def end_turn(path: options.CampaignFile = None, as_json: options.Json = False) -> None:
    """End the acting fighter's turn."""
    _TOOL.give(Pass(), path, as_json)


@app.command()
def split(
    force: str,
    units: Annotated[int | None, Option(help="Into this many.")] = None,
    against: Annotated[int | None, Option(help="To match a force of this size.")] = None,
    path: options.CampaignFile = None,
    as_json: options.Json = False,
) -> None:
    """Split a force; by default, into one unit for each hero that it faces."""
    _TOOL.give(SplitUnit(fighter=force, units=units, against=against), path, as_json)
