"""Giving a command for one character, in the fight if it is there and otherwise between fights."""

from dataclasses import dataclass, replace
from typing import Annotated

from typer import Option

from powerpatch.base.names import folded
from powerpatch.campaign.play.downtime import BetweenFights, fight_under_way
from powerpatch.cli.invocation import Rolling
from powerpatch.cli.output import show, show_bars, show_exact
from powerpatch.cli.performing import give
from powerpatch.narration.forecast import forecast
from powerpatch.narration.units import sentence_case
from powerpatch.narration.working import explain_prospect
from powerpatch.odds.contests import by_key
from powerpatch.odds.efforts import effort_odds
from powerpatch.rules.combat.commands.tasks import Effort
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.command import Command


@dataclass(frozen=True, kw_only=True)
class Attempting(Rolling):
    odds: Annotated[bool, Option("--odds", help="Show the chances, and roll nothing.")] = False


def attempt(call: Attempting, command: FightCommand) -> None:
    """In a fight it takes an action if it is that character's turn, and is otherwise free."""
    who = getattr(command, command.subject_field())
    with call.records() as records:
        fight = fight_under_way(records)
        given: Command
        if fight and any(folded(c.label) == folded(who) for c in fight.combatants):
            given = command = _in_turn(fight, who, command)
        else:
            given = BetweenFights(command=command)
            command, fight = given.staged(records)
    if call.odds:
        _show_odds(command, fight, call.as_json)
    else:
        give(call, given)


def _in_turn(fight: Fight, who: str, command: FightCommand) -> FightCommand:
    if isinstance(command, Action) and fight.labelled(who) is not fight.active:
        return replace(command, free=True)
    return command


def _show_odds(command: FightCommand, fight: Fight, as_json: bool) -> None:
    if isinstance(command, Effort):
        ours, theirs, odds = effort_odds(command, fight)
        chances = by_key(odds)
        if not as_json:
            show(f"{explain_prospect(ours)} against {explain_prospect(theirs)}")
            chances = {sentence_case(key): chance for key, chance in chances.items()}
    else:
        chances = forecast(command, fight)
    if as_json:
        show_exact(chances)
    elif chances:
        show_bars(chances)
    else:
        show("There are no odds to show: the result is certain, or has too many branches.")
