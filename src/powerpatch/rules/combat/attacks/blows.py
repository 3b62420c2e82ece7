"""Rolling a planned attack in a fight, and applying what comes of it."""

from powerpatch.dice.contest import Degree
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.attacks.aftermath import provoked
from powerpatch.rules.combat.attacks.attack import (
    ATTACKER,
    TARGET,
    Attack,
    AttackResult,
    resolve_attack,
    roll_damage,
    roll_to_hit,
)
from powerpatch.rules.combat.attacks.platforms import Platform, roller_for
from powerpatch.rules.combat.events import Deed, Did, Struck
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.epoints import Purse


def suffer(
    fight: Fight,
    attacker: str,
    target: str,
    using: str,
    attack: Attack,
    table: Table,
    dodgeable: bool = True,
) -> tuple[Fight, AttackResult]:
    """Roll a planned attack and apply it. `attacker` is empty for a fall or a crash."""
    roller = roller_for(fight, fight[target]).id
    with table.casting({ATTACKER: attacker, TARGET: roller}):
        if dodgeable:
            result = resolve_attack(attack, table)
        else:
            result = roll_damage(attack, Degree.SUCCESS, table)
    blow = result.blow
    table.note(
        Struck(
            attacker,
            target,
            using,
            hit=result.hit if dodgeable else None,
            damage=blow.degree if blow else None,
            harm=result.harm,
            turned_lethal=bool(blow and blow.lethal and not attack.lethal),
            pulled=attack.pulled,
            slipped_through=attack.interception is not None and not result.harm.intercepted,
            area=attack.area,
        )
    )
    rolled = (_dodged(attack) if dodgeable else ()) + result.rolls_after_the_dodge
    fight = fight.with_combatants(fight[roller].after_rolling(result.target, *rolled))
    if attacker:
        fight = fight.with_combatants(_after_attacking(fight[attacker], result.attacker))
        fight = provoked(fight, attacker, target, table)
    if not result.harm.outcome.is_harmless:
        struck = fight[target].track
        fight = struck.take(fight, fight[target], result.harm, table)
        if isinstance(struck, Platform) and isinstance(track := fight[target].track, Platform):
            fight = track.hurt_occupants(fight, fight[target], attack, result.harm, table)
    return fight, result


def touch(
    fight: Fight, attacker: str, target: str, attack: Attack, table: Table, provokes: bool = True
) -> tuple[Fight, Degree]:
    """Only the roll to hit, as for a grab or a trick shot."""
    roller = roller_for(fight, fight[target]).id
    with table.casting({ATTACKER: attacker, TARGET: roller}):
        hit, attack = roll_to_hit(attack, table)
    if attack.immune:
        table.note(Did(Deed.IMMUNE, target))
    fight = fight.with_combatants(
        _after_attacking(fight[attacker], attack.attacker),
        fight[roller].after_rolling(attack.target, *_dodged(attack)),
    )
    return (provoked(fight, attacker, target, table) if provokes else fight), hit


def inflict(fight: Fight, who: str, cause: str, attack: Attack, table: Table) -> Fight:
    """Damage from nobody in particular, with no dodge. The dead and the fled are past it."""
    if not fight[who].is_present:
        return fight
    return suffer(fight, "", who, cause, attack, table, dodgeable=False)[0]


def _dodged(attack: Attack) -> tuple[Purpose, ...]:
    """A mind's resistance gains nothing from what lasts for one dodge, so does not use it up."""
    return () if attack.mental else (Purpose.DODGE,)


def _after_attacking(attacker: Combatant, purse: Purse) -> Combatant:
    return attacker.after_rolling(purse, Purpose.ATTACK, Purpose.DAMAGE)
