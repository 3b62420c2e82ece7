"""Using a power with every option, stunts, preparing a power, and ending what one keeps going."""

from typing import Any, Final

from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.commands.powers import kept_going_by, laid_by
from powerpatch.rules.combat.commands.stunts import stunt_sources, stunt_to_keep
from powerpatch.rules.combat.state.casting import must_prepare
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.web.fight.choices import can_be_used
from powerpatch.web.fight.dialogs import FightAction, if_up

_GROUP: Final = "Powers and tasks"


def _usable(fight: Fight, actor: Combatant) -> list[Power]:
    """In a fight, a stunt takes the place of using a power that is only a name."""
    powers = actor.powers
    usable = [power for power in powers if can_be_used(fight, actor, power)]
    if fight.is_under_way:
        return usable
    return usable + [power for power in powers if not (power.is_usable or power.attack)]


def _using(fight: Fight, actor: Combatant) -> dict[str, Any]:
    powers = _usable(fight, actor)
    return {
        "takes_a_zone": any(power.terrain or power.used_effect.moves for power in powers),
        "can_copy": any(power.used_effect.copies for power in powers),
    }


def _stunt_sources(fight: Fight, actor: Combatant) -> list[Power]:
    return [p for p in stunt_sources(actor) if not p.limits.uses or actor.uses_left(p)]


def _stunts(fight: Fight, actor: Combatant) -> dict[str, Any]:
    """A power that has no other use comes first."""
    sources = _stunt_sources(fight, actor)
    return {
        "powers": sorted(sources, key=lambda power: (not power.is_only_a_name, -power.level)),
        "kept": [stunt for power in sources for stunt in power.stunt_powers],
    }


def _unprepared(fight: Fight, actor: Combatant) -> list[Power]:
    return [power for power in _stunt_sources(fight, actor) if must_prepare(fight, actor, power)]


def _going(fight: Fight, actor: Combatant) -> dict[str, list[Combatant]]:
    """The bearers of each effect that it can end."""
    going: dict[str, list[Combatant]] = {}
    for bearer, active in kept_going_by(fight, actor):
        going.setdefault(active.effect.name, []).append(bearer)
    for laid in laid_by(fight, actor):
        going.setdefault(laid.name, [])
    return going


ACTIONS = [
    FightAction("use-power", "Use a power", _GROUP, if_up(_usable), _using),
    FightAction("stunt", "Try a stunt", _GROUP, if_up(_stunt_sources), _stunts),
    FightAction("keep-stunt", "Keep the stunt", _GROUP, lambda fight, actor: stunt_to_keep(actor)),
    FightAction("prepare", "Prepare a power", _GROUP, if_up(_unprepared)),
    FightAction("dismiss", "Dismiss or drop", _GROUP, _going, prominent=True),
]
