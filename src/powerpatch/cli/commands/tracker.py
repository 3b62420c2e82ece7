from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from powerpatch.addons.tracker.arrivals import (
    AddFighters,
    BringFighter,
    EnlistFighters,
    OpenBattle,
    PrepareBattle,
    SaveFighter,
)
from powerpatch.addons.tracker.attacking import MOST_FEAT_POINTS, Feat, TrackerAttack
from powerpatch.addons.tracker.attacks import Save
from powerpatch.addons.tracker.battle import TRACKER, Battle
from powerpatch.addons.tracker.choices import choices_for
from powerpatch.addons.tracker.fighter import Fighter, Trait
from powerpatch.addons.tracker.hero_points import SpendHeroPoint, offers
from powerpatch.addons.tracker.recovery import Recover
from powerpatch.addons.tracker.roster import SetAttack, SetCondition, SplitUnit
from powerpatch.addons.tracker.turns import BeginBattle, Pass, StepIn, TrackerDelay
from powerpatch.campaign.command import tool_shelf
from powerpatch.cli import d20_options, output
from powerpatch.cli.d20_options import bonus
from powerpatch.cli.invocation import Invocation, Rolling
from powerpatch.cli.maneuvers import show_choices
from powerpatch.cli.tools import Tool
from powerpatch.files.d20.fighters import read_fighters
from powerpatch.narration.addons.fighters import fighter_chips, line_up_text
from powerpatch.narration.addons.tracker import mismatch_text, offer_text


def _fighter(fighter: Fighter) -> dict[str, Any]:
    return {
        "side": fighter.side,
        "size": fighter.size,
        "defense": fighter.defense,
        **{save.value: fighter.save_bonus(save) for save in Save},
        "initiative": fighter.stats.initiative,
        "attacks": [asdict(a) | {"name": a.name or "Attack"} for a in fighter.arsenal],
        "hero_points": fighter.hero_points,
        "conditions": [condition.name for condition in fighter.conditions],
        "delaying": fighter.delaying,
        "stunned": bool(fighter.stunned_until),
        **asdict(fighter.hurt),
    }


def _summary(battle: Battle) -> dict[str, Any]:
    return {
        "round": battle.round,
        "active": battle.acting or None,
        "order": [fighter.name for fighter in battle.order],
        "fighters": {fighter.name: _fighter(fighter) for fighter in battle.fighters},
        "warnings": list(map(mismatch_text, battle.mismatches)),
        "rerolls": [{"fighter": o.die.who, "roll": o.die.purpose} for o in offers(battle)],
        "saved": [fighter.name for fighter in battle.saved],
        "prepared": {one.name: [f.name for f in one.fighters] for one in battle.prepared},
    }


def _print(battle: Battle) -> None:
    rows = (
        (
            ">" if fighter.name == battle.acting else "",
            "" if fighter.count is None else str(fighter.count),
            fighter.name,
            fighter.side,
            str(fighter.defense),
            ", ".join(chip.text for chip in fighter_chips(fighter)),
        )
        for fighter in battle.order
    )
    output.show_table(("", "Initiative", "Name", "Side", "Defense", "State"), rows)
    for line in (*map(mismatch_text, battle.mismatches), *map(offer_text, offers(battle))):
        output.show(line)
    if not battle.round:
        if battle.saved:
            output.show(f"Saved · {line_up_text(battle.saved)}")
        for prepared in battle.prepared:
            output.show(f"Prepared “{prepared.name}” · {line_up_text(prepared.fighters)}")


app = Tool(
    "Run an M&M fight with maneuvers and forces. For the rest of the page, see `do`.",
    tool_shelf(TRACKER, Battle),
    _summary,
    _print,
)

_SIZE = Option(help="Above 1, it is a force.")
_HIDDEN = Option("--hidden", help="The players do not see it.")
_BATTLE = Option(metavar="NAME", help="Put it in this prepared battle instead.")
_AS_SAVED = Option(help="By default, the one that it was saved with.")
_Targets = Annotated[list[str], Argument(metavar="TARGET...", help="Several, for an area.")]
_Using = Annotated[
    str, Option("--power", "--using", help="A named attack; against a force, any power.")
]

app.offers(
    "add",
    AddFighters,
    "Add a character, minions or a force.",
    call=Rolling,
    name=Argument(),
    side=Option(),
    attack=bonus("--attack"),
    damage=bonus("--damage"),
    defense=d20_options.defense("--defense"),
    dodge=bonus("--dodge", "The part of Defense that a stun takes."),
    toughness=bonus("--toughness"),
    fortitude=bonus("--fortitude"),
    reflex=bonus("--reflex"),
    will=bonus("--will"),
    initiative=bonus("--initiative"),
    recovery=bonus("--recovery", "The Constitution bonus."),
    hero_points=Option(),
    lethal=Option(),
    minion=Option(),
    copies=Option(),
    size=_SIZE,
    powers=Option(help="Others with ranks: 'Mind Control 10, Snare 8'."),
    hidden=_HIDDEN,
    battle=_BATTLE,
)


app.imports(
    EnlistFighters,
    "fighters",
    read_fighters,
    "Add fighters from Mutants & Masterminds 2e stat blocks.",
    side=Option(),
    copies=Option(),
    size=_SIZE,
    minion=Option("--minion", help="They are minions."),
    hero_points=Option(),
    hidden=_HIDDEN,
    battle=_BATTLE,
    saved=Option("--save", help="Keep them for other fights instead."),
)
app.offers(
    "arm",
    SetAttack,
    "Give a fighter a named attack, or change one.",
    fighter=Argument(),
    name=Argument(),
    attack=bonus("--attack"),
    damage=bonus("--damage", "Or the power's rank."),
    like=Option(metavar="POWER", help="Such as snare, stun or paralyze."),
    save=Option(),
    leaves=Option(help="Conditions: 'dazed, stunned'."),
    lasting=Option(help="A new save each round ends them."),
    aim=Option(),
    lethal=Option(),
)
app.offers(
    "split",
    SplitUnit,
    "Split a force; by default, into one unit for each hero that it faces.",
    fighter=Argument(metavar="force"),
    units=Option(help="Into this many."),
    against=Option(help="To match a force of this size."),
)
app.offers("save", SaveFighter, fighter=Argument())
app.offers(
    "bring",
    BringFighter,
    "Add a saved fighter.",
    call=Rolling,
    name=Argument(),
    side=_AS_SAVED,
    copies=Option(),
    size=_AS_SAVED,
    hidden=_HIDDEN,
    battle=_BATTLE,
)
app.offers(
    "prepare",
    PrepareBattle,
    "Keep those on the tracker as a battle for later.",
    name=Argument(),
    side=Option(help="By default, everyone."),
)
app.offers("open", OpenBattle, call=Rolling, name=Argument())
app.offers("start", BeginBattle, "Roll initiative.", call=Rolling)


app.shows("Show the fighters and whose turn it is.")


@app.add()
def odds(call: Invocation, targets: _Targets, power: _Using = "") -> None:
    """The acting fighter's exact odds against a target, with each maneuver."""
    strike = TrackerAttack(target=targets[0], also=tuple(targets[1:]), power=power)
    show_choices(choices_for(app.read(call), strike), call.as_json)


@app.add()
def attack(
    call: Rolling,
    targets: _Targets,
    power: _Using = "",
    maneuver: Annotated[str, Option(metavar="DESCRIPTION", help="Make one first.")] = "",
    plus: Annotated[Trait | None, Option(help="What the maneuver adds to.")] = None,
    minus: Annotated[Trait | None, Option(help="What it takes from.")] = None,
    feats: Annotated[list[Feat] | None, Option("--feat", help="A feat or a stance.")] = None,
    points: Annotated[int, Option(help="What a feat trades.")] = MOST_FEAT_POINTS,
    take_ten: Annotated[bool, Option("--take-10", help="To hit a minion.")] = False,
    by: Annotated[str, Option(metavar="NAME", help="Attack for anyone, out of turn.")] = "",
) -> None:
    """Attack, and end the turn. Real dice are the attack, then each target's saves."""
    command = TrackerAttack(
        target=targets[0],
        also=tuple(targets[1:]),
        by=by,
        power=power,
        description=maneuver,
        plus=plus,
        minus=minus,
        feats=tuple(feats or ()),
        points=points,
        take_ten=take_ten,
    )
    app.give(call, command)


app.offers(
    "next",
    Pass,
    "End the acting fighter's turn. Real dice are the saves against lasting conditions.",
    call=Rolling,
)
app.offers("delay", TrackerDelay, "Hold the acting fighter's turn.", call=Rolling)
app.offers("step-in", StepIn, "Take a delayed turn now.", fighter=Argument())
app.offers(
    "reroll",
    SpendHeroPoint,
    "Spend a hero point on a roll of the last action.",
    call=Rolling,
    fighter=Argument(),
    roll=Option(help="Which roll, if it made several: Toughness."),
)
app.offers(
    "recover",
    Recover,
    "Make a recovery check.",
    call=Rolling,
    fighter=Argument(),
    ailment=Option("--from", help="By default, the worst."),
)
app.offers(
    "condition",
    SetCondition,
    "Put a fighter under a named condition, such as entangled.",
    fighter=Argument(),
    condition=Argument(metavar="name"),
    end=Option("--end", help="Take it off."),
)
