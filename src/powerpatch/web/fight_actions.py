"""The fight screen's further actions: a button each, which opens a dialog."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from powerpatch.discovery import import_all
from powerpatch.rules.combat.combatant import Combatant
from powerpatch.rules.combat.fight import Fight


@dataclass(frozen=True)
class FightAction:
    """The dialog is `fight/actions/NAME.html`, which extends `fight/action.html`.

    It is rendered for one combatant, `actor`, with `fight`, `others` (ids to labels), `free`
    (it is not the actor's turn) and whatever `context` adds.
    """

    name: str
    title: str
    group: Literal["Fighting", "Powers and tasks", "Vehicles", "Add-ons", "Other"]
    applies: Callable[[Fight, Combatant], object] = lambda fight, actor: (
        actor.is_up and actor.track.acts
    )
    context: Callable[[Fight, Combatant], dict[str, Any]] = lambda fight, actor: {}
    gm_only: bool = False
    prominent: bool = False  # shown beside the attack whenever it applies


@cache
def all_actions() -> dict[str, FightAction]:
    modules = import_all("powerpatch.web.actions")
    return {action.name: action for module in modules for action in module.ACTIONS}


def actions_for(fight: Fight, actor: Combatant) -> list[FightAction]:
    return [action for action in all_actions().values() if action.applies(fight, actor)]
