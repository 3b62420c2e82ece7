"""What a combatant can do besides an ordinary attack."""

from typing import Any

from powerpatch.rules.combat.attacks.options import attack_options, weapons_in_hand
from powerpatch.rules.combat.commands.disarming import struggle_of, weapons_at_hand
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.web.fight.attack_form import AttackForm, reachable
from powerpatch.web.fight.dialogs import FightAction, if_up


def _disarming(fight: Fight, actor: Combatant) -> dict[str, Any]:
    held = {other.id: weapons_in_hand(other) for other in reachable(fight, actor)}
    loot = [one for one in fight.combatants if one.held_by in fight and one.held_by != actor.id]
    armed = [*(one.held_by for one in loot), *filter(held.get, held)]
    return {
        "armed": {who: fight[who].label for who in armed},
        "loot": [one.label for one in loot],
        "weapons": [weapon.name for weapons in held.values() for weapon in weapons],
        "attacks": [option.name for option in attack_options(actor)],
    }


def _powers(fight: Fight, actor: Combatant) -> dict[str, Any]:
    return {"powers": sorted(actor.powers, key=lambda power: not power.moves)}


def _sleepers(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [c for c in fight.combatants if isinstance(c.track, Body) and c.track.rousable]


ACTIONS = [
    FightAction(
        "attack",
        "Attack out of turn",
        "Fighting",
        if_up(lambda fight, actor: actor.track.acts and not fight.is_acting(actor)),
        lambda fight, actor: {"form": AttackForm(fight, actor, free=True)},
    ),
    FightAction("grapple", "Grapple", "Fighting"),
    FightAction(
        "disarm",
        "Disarm",
        "Fighting",
        if_up(lambda fight, actor: _disarming(fight, actor)["armed"]),
        _disarming,
    ),
    FightAction("trick-shot", "Trick shot", "Fighting", context=_disarming),
    FightAction("charge", "Charge", "Fighting", context=_powers),
    FightAction("toss", "Toss or throw", "Fighting"),
    FightAction("evade", "Evade", "Fighting", lambda fight, actor: actor.can_act),
    FightAction("break-free", "Break free", "Fighting", if_up(Fight.hold_on), prominent=True),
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
        if_up(lambda fight, actor: isinstance(actor.track, Body) and actor.track.dazes),
        prominent=True,
    ),
    FightAction(
        "reload",
        "Reload",
        "Fighting",
        if_up(lambda fight, actor: actor.status.rounds_fired),
        prominent=True,
    ),
    FightAction("pick-up", "Pick up a weapon", "Fighting", if_up(weapons_at_hand)),
    FightAction("rouse", "Wake someone", "Other", if_up(_sleepers)),
    FightAction(
        "delay",
        "Delay",
        "Other",
        lambda fight, actor: fight.is_acting(actor) and fight.still_to_act,
    ),
    FightAction("something-else", "Something else", "Other"),
]
