"""What ends when whoever kept it going stops, goes down or leaves."""

from collections.abc import Callable, Collection
from dataclasses import replace

from powerpatch.dice.table import Table
from powerpatch.rules.characters.character import Power
from powerpatch.rules.combat.attacks.options import weapons_in_hand
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight, Grip
from powerpatch.rules.combat.state.placing import loot_of
from powerpatch.rules.powers.effects import ActiveEffect, Grant, Lasts
from powerpatch.rules.powers.events import CopyLost, TerrainEnded
from powerpatch.rules.powers.terrain import ActiveTerrain

# The rules' own short-lived states come and go too often to be worth a line in the log.
_UNREMARKED = {Grant.SURPRISED, Grant.EVADING, Grant.KNOCKED_DOWN, Grant.SUMMONED}


def end_effects(
    combatant: Combatant,
    ends: Callable[[ActiveEffect], bool],
    table: Table,
    always_told: bool = False,
) -> Combatant:
    after = combatant.without_effects(ends)
    ended = filter(ends, combatant.status.effects)
    told = (a for a in ended if always_told or _UNREMARKED.isdisjoint(a.effect.grants))
    for name, public in {active.effect.name: active.outward_name for active in told}.items():
        table.note(Did(Deed.EFFECT_ENDED, combatant.id, thing=name, public_thing=public))
        if any(active.effect.name == name for active in after.status.effects):
            table.note(Did(Deed.STILL_UNDER, combatant.id, thing=name, public_thing=public))
    return after


def end_terrain(fight: Fight, ends: Callable[[ActiveTerrain], bool], table: Table) -> Fight:
    ended = list(filter(ends, fight.terrain))
    for active in ended:
        table.note(TerrainEnded(active.source, active.name, active.zone))
    if not ended:
        return fight
    return fight.with_fields(terrain=tuple(a for a in fight.terrain if a not in ended))


def stop_keeping_up(
    fight: Fight, stopped: Callable[[str], bool], table: Table, only: Collection[str] = ()
) -> Fight:
    """End what everyone who has `stopped` keeps up, or `only` what has one of these names."""

    def is_dropped(name: str, source: str) -> bool:
        return (not only or name in only) and bool(source) and stopped(source)

    def ends(active: ActiveEffect) -> bool:
        return active.effect.lasts is Lasts.KEPT_UP and is_dropped(
            active.effect.name, active.source
        )

    fight = end_terrain(fight, lambda a: a.kept_up and is_dropped(a.name, a.source), table)
    if not any(map(stopped, fight.distinct(_keepers))):
        return fight
    return fight.with_combatants(*(end_effects(c, ends, table) for c in fight.those(_keepers)))


def is_keeping_up(fight: Fight, who: str) -> bool:
    places = (laid.source for laid in fight.terrain if laid.kept_up)
    return who in (*fight.distinct(_keepers), *places)


def drop_power(fight: Fight, user: str, power: Power, table: Table) -> Fight:
    """End whatever its user was keeping up with one power, or a stunt of it."""
    tried = fight[user].tried
    stunts = (*power.stunts, tried.stunt) if tried and tried.power == power.name else power.stunts
    names = {power.name, power.used_effect.name}
    names |= {stunt.effect.name if stunt.effect else stunt.name for stunt in stunts}
    return stop_keeping_up(fight, user.__eq__, table, only=names)


def lose_copies(fight: Fight, table: Table) -> Fight:
    """A copied power goes with the effect that took it (P15)."""
    for mimic in fight.those(lambda one: one.copy):
        copy = mimic.copy
        assert copy is not None
        borne = fight[copy.bearer].status.effects if copy.bearer in fight else ()
        if all((a.effect.name, a.source) != (copy.effect, mimic.id) for a in borne):
            table.note(CopyLost(mimic.id, copy.power.name))
            fight = drop_copy(fight, mimic.id, table)
    return fight


def drop_copy(fight: Fight, who: str, table: Table) -> Fight:
    """With whatever its user keeps up with it, and any shape that it gave."""
    mimic = fight[who]
    assert mimic.copy is not None
    plain = replace(end_effects(mimic, mimic.owes_to_its_copy, table), copy=None)
    return drop_power(fight.with_combatants(plain), who, mimic.copy.power, table)


def controls_broken_by(fight: Fight, attacker: Combatant, target: Combatant) -> list[ActiveEffect]:
    """Control ends when its source's side attacks the bearer (P4)."""
    controls = (a for a in target.status.effects if a.effect.controls and a.source in fight)
    return [active for active in controls if fight[active.source].side == attacker.side]


def provoked(fight: Fight, attacker: str, target: str, table: Table) -> Fight:
    if not fight[target].controllers or attacker == target:
        return fight
    broken = controls_broken_by(fight, fight[attacker], fight[target])
    if not broken:
        return fight
    return _realigned(
        fight.with_combatants(end_effects(fight[target], broken.__contains__, table)), table
    )


def release_the_fallen(fight: Fight, table: Table) -> Fight:
    """End the holds, kept-up effects and control of those who are down or gone."""

    def is_gone(who: str) -> bool:
        return who not in fight or not fight[who].is_fighting or fight[who].is_helpless

    def is_broken(grip: Grip) -> bool:
        if is_gone(grip.holder) or grip.held not in fight:
            return True
        held = fight[grip.held]
        if grip.weapon and grip.weapon not in _in_the_hands_of(fight, held):
            return True
        return not held.is_up or held.standing is Standing.FLED

    if any(map(is_broken, fight.grips)):
        fight = fight.with_fields(grips=tuple(grip for grip in fight.grips if not is_broken(grip)))
    return _realigned(_unbound(stop_keeping_up(fight, is_gone, table), table), table)


def _in_the_hands_of(fight: Fight, one: Combatant) -> list[str]:
    weapons = (weapon.name for weapon in weapons_in_hand(one))
    return [*weapons, *(loot.label for loot in loot_of(fight, one.id))]


def _unbound(fight: Fight, table: Table) -> Fight:
    binders = fight.distinct(lambda one: one.binders)
    gone = {who for who in binders if not (who in fight and fight[who].is_fighting)}
    if not gone:
        return fight

    def ends(active: ActiveEffect) -> bool:
        return active.effect.binds and active.source in gone

    return fight.with_combatants(*(end_effects(c, ends, table) for c in fight.those(_is_bound)))


def _realigned(fight: Fight, table: Table) -> Fight:
    """Everyone fights for its leader's side, and returns to its own when it is free (P4)."""
    turned = []
    for combatant in fight.those(_is_bound):
        leader, own = fight.leader_of(combatant), combatant.true_side
        side = leader.true_side
        if side != combatant.side:
            table.note(Did(Deed.RETURNED if side == own else Deed.TURNED, combatant.id, thing=side))
            own = _home_side(fight, combatant)
            turned.append(replace(combatant, side=side, own_side="" if side == own else own))
    return fight.with_combatants(*turned)


def _home_side(fight: Fight, one: Combatant) -> str:
    """What is summoned has no side of its own but its summoner's (P5)."""
    has_summoner = one.summoner and one.summoner in fight
    return _home_side(fight, fight[one.summoner]) if has_summoner else one.true_side


def _keepers(combatant: Combatant) -> tuple[str, ...]:
    return combatant.keepers


def _is_bound(combatant: Combatant) -> bool:
    return bool(combatant.master or combatant.own_side)
