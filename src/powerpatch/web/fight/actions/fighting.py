"""What a combatant can do besides an ordinary attack."""

from typing import Any

from powerpatch.rules.combat.attacks.options import attack_options, weapons_in_hand
from powerpatch.rules.combat.commands.disarming import struggle_of, weapons_at_hand
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.web.fight.attack_form import attack_form, reachable
from powerpatch.web.fight.dialogs import FightAction


def _armed(fight: Fight, actor: Combatant) -> dict[str, Any]:
    held = {other.id: weapons_in_hand(other) for other in reachable(fight, actor)}
    return {
        "armed": {who: fight[who].label for who, weapons in held.items() if weapons},
        "weapons": [weapon.name for weapons in held.values() for weapon in weapons],
        "attacks": [option.name for option in attack_options(actor)],
    }


def _sleepers(fight: Fight) -> dict[str, str]:
    return {
        c.id: c.label for c in fight.combatants if isinstance(c.track, Body) and c.track.rousable
    }


def _powers(fight: Fight, actor: Combatant) -> dict[str, Any]:
    return {"powers": sorted(actor.powers, key=lambda power: not power.moves)}


def _disarmable(fight: Fight, actor: Combatant) -> dict[str, Any]:
    loot = [one for one in fight.combatants if one.held_by in fight and one.held_by != actor.id]
    holders, armed = {one.held_by: fight[one.held_by].label for one in loot}, _armed(fight, actor)
    return armed | {"armed": holders | armed["armed"], "loot": [one.label for one in loot]}


ACTIONS = [
    FightAction(
        "attack",
        "Attack out of turn",
        "Fighting",
        lambda fight, actor: actor.is_up and actor.track.acts and not fight.is_acting(actor),
        lambda fight, actor: {"form": attack_form(fight, actor, free=True)},
        gm_only=True,
    ),
    FightAction("grapple", "Grapple", "Fighting"),
    FightAction(
        "disarm",
        "Disarm",
        "Fighting",
        lambda fight, actor: actor.is_up and _disarmable(fight, actor)["armed"],
        _disarmable,
    ),
    FightAction("trick-shot", "Trick shot", "Fighting", context=_disarmable),
    FightAction("charge", "Charge", "Fighting", context=_powers),
    FightAction("toss", "Toss or throw", "Fighting"),
    FightAction("evade", "Evade", "Fighting", lambda fight, actor: actor.can_act, prominent=True),
    FightAction(
        "break-free",
        "Break free",
        "Fighting",
        lambda fight, actor: actor.is_up and fight.hold_on(actor),
        prominent=True,
    ),
    FightAction(
        "struggle",
        "Struggle for the weapon",
        "Fighting",
        lambda fight, actor: struggle_of(fight, actor.id),
        prominent=True,
    ),
    FightAction(
        "release",
        "Let go",
        "Fighting",
        lambda fight, actor: any(grip.holder == actor.id for grip in fight.grips),
        prominent=True,
    ),
    FightAction(
        "clear-head",
        "Clear head",
        "Fighting",
        lambda fight, actor: actor.is_up and isinstance(actor.track, Body) and actor.track.dazes,
        prominent=True,
    ),
    FightAction(
        "reload",
        "Reload",
        "Fighting",
        lambda fight, actor: actor.is_up and actor.status.rounds_fired,
        lambda fight, actor: {"weapons": list(actor.status.rounds_fired)},
        prominent=True,
    ),
    FightAction(
        "pick-up",
        "Pick up a weapon",
        "Fighting",
        lambda fight, actor: actor.is_up and weapons_at_hand(fight, actor),
        lambda fight, actor: {"weapons": weapons_at_hand(fight, actor)},
    ),
    FightAction(
        "rouse",
        "Wake someone",
        "Other",
        lambda fight, actor: actor.is_up and _sleepers(fight),
        lambda fight, actor: {"sleepers": _sleepers(fight)},
    ),
    FightAction(
        "delay",
        "Delay",
        "Other",
        lambda fight, actor: fight.is_acting(actor) and fight.still_to_act,
        lambda fight, actor: {"later": {c.id: c.label for c in fight.still_to_act}},
    ),
    FightAction("something-else", "Something else", "Other"),
]
