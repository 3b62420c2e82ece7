"""One combatant in close-up, and its further actions: a button each, which opens a dialog."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from starlette.responses import Response

from powerpatch.base.discovery import import_all
from powerpatch.base.errors import Refusal
from powerpatch.dice.rating import Rating
from powerpatch.narration.powers import what_it_does
from powerpatch.narration.roster import Chip
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Weapon
from powerpatch.rules.combat.attacks.options import weapons_in_hand
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.structures import Structure
from powerpatch.rules.command import Command
from powerpatch.web.fight.attack_form import can_fall_short, reachable
from powerpatch.web.rendering import fragment

_FOLDER = "fight/actions"

Ask = Callable[[Fight, Combatant], object]
Group = Literal["Fighting", "Powers and tasks", "Vehicles", "Add-ons", "Other"]


@dataclass(frozen=True, eq=False)
class FightAction:
    """Its dialog is `fight/actions/NAME.html`, which extends `fight/action.html`.

    It is offered between fights if its command works there, and to players if they may give it.
    Whatever `applies` gives, such as those to whom it could be done, is the dialog's `choices`.
    """

    name: str
    title: str
    group: Group
    applies: Ask = lambda fight, actor: actor.is_up and actor.track.acts
    context: Callable[[Fight, Combatant], dict[str, Any]] = lambda fight, actor: {}
    prominent: bool = False  # it seldom applies, and is then shown beside the attack
    on_objects: bool = False  # as well as on people and vehicles
    gives: type[Command] | None = None  # if the command's kind is not `name`

    @property
    def command(self) -> type[Command]:
        return self.gives or Command.named(self.name)

    def dialog(
        self, fight: Fight, actor: Combatant, folder: str = _FOLDER, **more: Any
    ) -> Response:
        """The template sees the names below, then `more` and whatever `context` adds.

        A page's own `folder` may hold a template to use instead of the usual one.
        """
        if not (choices := self.applies(fight, actor)):
            raise Refusal(f"{actor.label} cannot do that now.")
        usual = {
            "fight": fight,
            "actor": actor,
            "action": self,
            "choices": choices,
            "others": {other.id: _placed(other, actor) for other in reachable(fight, actor)},
            "can_fall_short": can_fall_short(fight, actor),
            "free": False,  # whether it is out of turn
            "given": {},  # the query, which may fill in fields
            "routes": "",  # the prefix of every URL
        }
        context = usual | more | self.context(fight, actor)
        names = [f"{each}/{self.name}.html" for each in (folder, _FOLDER)]
        return fragment(names, **context)


def if_up(ask: Ask) -> Ask:
    return lambda fight, actor: actor.is_up and ask(fight, actor)


@cache
def all_actions() -> dict[str, FightAction]:
    modules = import_all("powerpatch.web.fight.actions")
    return {action.name: action for module in modules for action in module.ACTIONS}


def actions_for(fight: Fight, actor: Combatant, only_prominent: bool = False) -> list[FightAction]:
    is_object = isinstance(actor.track, Structure)
    return [
        action
        for action in all_actions().values()
        if (action.on_objects or not is_object)
        and (action.prominent or not only_prominent)
        and action.applies(fight, actor)
    ]


@dataclass(frozen=True, eq=False)
class CloseUp:
    """For the GM's dialogs and a player's own sheet."""

    who: Combatant
    chips: Sequence[Chip]
    actions: Sequence[FightAction]

    @property
    def ratings(self) -> dict[Attribute, Rating]:
        shown = [Attribute.PROTECTION] if isinstance(self.who.track, Structure) else list(Attribute)
        return {attribute: rating_of(self.who, attribute) for attribute in shown}

    @property
    def powers(self) -> list[tuple[Power, Rating]]:
        return [(power, rating_of(self.who, power)) for power in self.who.powers]

    @staticmethod
    def describe(power: Power) -> str:
        stunt = f"A stunt of {power.origin}." if power.origin != power.name else ""
        return f"{stunt} {power.description} {what_it_does(power, stunts=False)}".lstrip()

    @property
    def weapons(self) -> list[Weapon]:
        return weapons_in_hand(self.who)


def _placed(other: Combatant, actor: Combatant) -> str:
    return other.label if other.zone == actor.zone else f"{other.label} ({other.zone})"
