"""Disarming, and the struggle for a weapon or for loot."""

from collections import Counter
from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.dice.contest import Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.traits import Weapon
from powerpatch.rules.combat.attacks.blows import suffer
from powerpatch.rules.combat.attacks.contests import Contender, contend
from powerpatch.rules.combat.attacks.options import find_weapon
from powerpatch.rules.combat.attacks.planning import plan_damage
from powerpatch.rules.combat.attacks.reach import overruled_or_refused
from powerpatch.rules.combat.commands.grappling import Grab
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.body import out_of_turn
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, Grip, LooseWeapon
from powerpatch.rules.combat.state.placing import loot_of
from powerpatch.rules.combat.state.ratings import pool_of
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.combat.turns.loot import let_go


@dataclass(frozen=True, kw_only=True)
class Disarm(Grab):
    """A hit starts a struggle for the weapon, or the loot; a critical hit sends it flying."""

    weapon: str = ""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        target = fight[self.target]
        name = name_in_hand(fight, target, self.weapon)
        if any((grip.held, grip.weapon) == (target.id, name) for grip in fight.grips):
            raise Refusal(f"There is already a struggle for {target.label}’s {name}.")
        fight, hit = self.reach_for(fight, actor, table)
        deed = {Degree.CRITICAL: Deed.DISARMED, Degree.SUCCESS: Deed.STRUGGLING}
        table.note(Did(deed.get(hit, Deed.DISARM_MISSED), actor.id, target.id, name))
        if hit is Degree.CRITICAL:
            return knock_away(fight, fight[target.id], name)
        if hit is Degree.SUCCESS:
            grip = Grip(actor.id, target.id, fight.turn, weapon=name)
            return replace(fight, grips=(*fight.grips, grip))
        return fight


@dataclass(frozen=True, kw_only=True)
class Struggle(Action):
    """A Strength contest for a weapon. On a critical, either way, it goes off at the loser."""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        grip = struggle_of(fight, actor.id)
        if grip is None:
            raise Refusal(f"{actor.label} is not struggling for a weapon.")
        rival = fight[grip.held if grip.holder == actor.id else grip.holder]
        weapon = _in_hand(fight, fight[grip.held], grip.weapon)
        ours, theirs = (pool_of(c, Attribute.STRENGTH, Purpose.STRUGGLE) for c in (actor, rival))
        fight, degree = contend(
            fight,
            Contender(actor.id, Purpose.STRUGGLE, ours),
            Contender(rival.id, Purpose.STRUGGLE, out_of_turn(theirs)),
            table,
        )
        if degree is Degree.TIE:
            table.note(Did(Deed.STRUGGLING, actor.id, rival.id, grip.weapon))
            return fight
        winner, loser = (actor.id, rival.id) if degree.won else (rival.id, actor.id)
        table.note(Did(Deed.WON_WEAPON, winner, loser, grip.weapon))
        fight = fight.without_grip(grip)
        if not isinstance(weapon, Weapon):
            return fight.with_combatants(replace(weapon, held_by=winner))
        if winner == grip.holder:
            fight = fight.with_combatants(
                _without(fight[loser], weapon), _holding(fight[winner], weapon)
            )
        if degree in (Degree.CRITICAL, Degree.CRITICAL_FAILURE):
            shot = plan_damage(fight, fight[loser], Pool(weapon.damage, weapon.name))
            shot = replace(shot, lethal=weapon.lethal, attacker=fight[winner].purse)
            fight, _ = suffer(fight, winner, loser, weapon.name, shot, table, dodgeable=False)
        return fight


@dataclass(frozen=True, kw_only=True)
class PickUp(Action):
    """Pick up a weapon that was knocked from someone's hand, in the zone where it fell."""

    weapon: str

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        loose = {weapon.name: weapon for weapon in _loose_weapons(fight)}
        weapon = loose[find_named(loose, str, self.weapon, "loose weapon called")]
        if weapon.name not in weapons_at_hand(fight, actor):
            why = f"{weapon.name} lies in another zone, out of {actor.label}’s reach."
            overruled_or_refused(why, self.anyway)
        table.note(Did(Deed.PICKED_UP, actor.id, thing=weapon.name))
        fallen = (one for one in fight.loose if one.name == weapon.name)
        nearest = min(fallen, key=lambda one: one.zone != actor.zone, default=None)
        left = tuple(one for one in fight.loose if one is not nearest)
        return replace(fight.with_combatants(_holding(actor, weapon)), loose=left)


def _in_hand(fight: Fight, owner: Combatant, name: str) -> Weapon | Combatant:
    """With no name, any loot comes before a weapon (S8)."""
    loot = (one for one in loot_of(fight, owner.id) if folded(name) in ("", folded(one.label)))
    return next(loot, None) or find_weapon(owner, name)


def name_in_hand(fight: Fight, owner: Combatant, typed: str) -> str:
    prize = _in_hand(fight, owner, typed)
    return prize.name if isinstance(prize, Weapon) else prize.label


def struggle_of(fight: Fight, who: str) -> Grip | None:
    return next((g for g in fight.grips if g.weapon and who in (g.holder, g.held)), None)


def weapons_at_hand(fight: Fight, actor: Combatant) -> list[str]:
    """The loose ones that fell in its zone. An older campaign does not say where any fell."""
    loose = Counter(weapon.name for weapon in _loose_weapons(fight))
    unplaced = loose - Counter(one.name for one in fight.loose)
    here = {one.name for one in fight.loose if one.zone in ("", actor.zone)}
    return [name for name in loose if name in here or name in unplaced]


def _loose_weapons(fight: Fight) -> list[Weapon]:
    """Those that left their owners' hands and are in nobody else's. A matched pair is one."""
    owned = ((c, weapon) for c in fight.combatants for weapon in dict.fromkeys(c.sheet.weapons))
    loose = [weapon for owner, weapon in owned if weapon.name in owner.dropped]
    for weapon in (weapon for c in fight.combatants for weapon in c.seized):
        if weapon in loose:
            loose.remove(weapon)
    return loose


def knock_away(fight: Fight, owner: Combatant, name: str) -> Fight:
    weapon = _in_hand(fight, owner, name)
    if not isinstance(weapon, Weapon):
        return let_go(fight, weapon.id)
    loose = (*fight.loose, LooseWeapon(weapon.name, owner.zone))
    return replace(fight.with_combatants(_without(owner, weapon)), loose=loose)


def _without(owner: Combatant, weapon: Weapon) -> Combatant:
    if weapon not in owner.seized:
        return replace(owner, dropped=(*owner.dropped, weapon.name))
    seized = list(owner.seized)
    seized.remove(weapon)
    return replace(owner, seized=tuple(seized))


def _holding(combatant: Combatant, weapon: Weapon) -> Combatant:
    if weapon.name in combatant.dropped and weapon in combatant.sheet.weapons:
        return replace(combatant, dropped=tuple(n for n in combatant.dropped if n != weapon.name))
    return replace(combatant, seized=(*combatant.seized, weapon))
