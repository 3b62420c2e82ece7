"""The add-ons on the Powergame fight screen, each while its setting is on."""

from typing import Any

from powerpatch.addons.powergame.forces import size_of
from powerpatch.addons.powergame.maneuvers import TRAITS, why_no_maneuver
from powerpatch.addons.powergame.mobs import Mob
from powerpatch.addons.powergame.virtual_rolls import USUAL_FACE
from powerpatch.rules.combat.attacks.options import attack_options, find_option
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.web.fight.dialogs import FightAction


def _can_mob(fight: Fight, actor: Combatant) -> bool:
    is_copy = bool(actor.group) and isinstance(actor.track, Body)
    return isinstance(actor.track, Mob) or (fight.settings.mobs and is_copy)


def _maneuver(fight: Fight, actor: Combatant) -> dict[str, Any]:
    return {
        "traits": TRAITS,
        "foes": [c for c in fight.combatants if c.is_fighting and actor.opposes(c)],
        "attacks": [option.name for option in attack_options(actor)],
        "usual": find_option(actor).name,
    }


def _force(fight: Fight, actor: Combatant) -> dict[str, Any]:
    sizes = [size_of(c) for c in fight.combatants if c.is_fighting and actor.opposes(c)]
    return {
        "size": size_of(actor),
        "heroes": sizes.count(1),
        "opposing": sorted({size for size in sizes if size > 1}),
    }


ACTIONS = [
    FightAction(
        "maneuver",
        "Maneuver",
        "Add-ons",
        lambda fight, actor: fight.settings.maneuvers and not why_no_maneuver(fight, actor),
        _maneuver,
        prominent=True,
    ),
    FightAction(
        "assign-face",
        "Virtual roll",
        "Add-ons",
        lambda fight, actor: fight.settings.virtual_rolls and actor.is_up,
        lambda fight, actor: {"usual": USUAL_FACE},
        prominent=True,
    ),
    FightAction(
        "form-mob",
        "Mob",
        "Add-ons",
        _can_mob,
        lambda fight, actor: {"mob": actor.track if isinstance(actor.track, Mob) else None},
    ),
    FightAction(
        "form-force",
        "Force",
        "Add-ons",
        lambda fight, actor: fight.settings.forces and not actor.member,
        _force,
    ),
]
