"""An effect taking hold of someone, with the move or the copy that it brings (P2, P13, P15)."""

from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.dice.table import Table
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.namesakes import names_of, powers_told_apart
from powerpatch.rules.combat.attacks.aftermath import drop_copy, end_effects, release_the_fallen
from powerpatch.rules.combat.attacks.planning import Declaration
from powerpatch.rules.combat.attacks.reach import overruled_or_refused, zone_out_of_reach
from powerpatch.rules.combat.events import Deed, Did, EffectBegan
from powerpatch.rules.combat.state.combatant import Combatant, Copy
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.placing import in_other_hands, place
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.structures import check_on_the_roster, is_loot
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.duration import roll_duration
from powerpatch.rules.powers.effects import ActiveEffect, Effect, Lasts, Resisted
from powerpatch.rules.powers.events import PowerCopied
from powerpatch.rules.scenes.events import Moved


def resistance_to(effect: Effect, user: Combatant, target: Combatant) -> Resisted:
    """A foe resists even what a friend would welcome (P2), and a friend is moved freely (P13)."""
    if target.id == user.id:
        return Resisted.NO
    is_a_stray_thing = target.is_neutral and not target.track.is_person
    is_friendly = target.side == user.side or target.bystander or is_a_stray_thing
    goes_freely = effect.moves and not effect.controls and (is_friendly or is_loot(target))
    if goes_freely or (is_friendly and effect.resisted is Resisted.NO):
        return Resisted.NO
    return Resisted.PHYSICAL if effect.resisted is Resisted.NO else effect.resisted


def check_can_bear(fight: Fight, bearer: Combatant, active: ActiveEffect) -> None:
    """Refuse an effect that could not work, before anything is rolled for it (P4, P7)."""
    effect = active.effect
    check_on_the_roster(bearer)
    if effect.harms and not fight.is_under_way:
        raise Refusal(f"{effect.name} does its harm turn by turn: use it in a fight.")
    if not effect.controls:
        return
    if not active.source:
        raise Refusal(f"Say who controls {bearer.label}, as the effect’s source.")
    if not bearer.track.is_person:
        raise Refusal(f"{bearer.label} has no mind to control.")
    if bearer.id == active.source:
        raise Refusal(f"Choose whom {bearer.label} controls: it must be someone else.")
    if _obeys(fight, active.source, bearer.id):
        source = fight[active.source].label
        raise Refusal(f"{source} answers to {bearer.label}, so that would be a loop of control.")


def check_can_take(
    fight: Fight, user: Combatant, target: Combatant, power: Power, declared: Declaration
) -> None:
    """As `check_can_bear`, for a power's own effect and what was declared for it."""
    effect = power.used_effect
    if effect.self_only and target.id != user.id and not declared.anyway:
        raise Refusal(f"{power.name} works only on {user.label}, who uses it.")
    check_can_bear(fight, target, ActiveEffect(effect, source=user.id))
    if effect.copies:
        _copy_for(fight, user, target, power, declared.copy)
    if effect.moves and declared.zone:
        _check_can_move(fight, user, target, power, declared)


def take_hold(
    fight: Fight, who: str, power: Power, active: ActiveEffect, declared: Declaration, table: Table
) -> Fight:
    """A power's effect on someone who has not resisted it, or has failed to."""
    user, effect = fight[active.source], active.effect
    if fight[who].is_immune_to(effect.tags):
        table.note(Did(Deed.IMMUNE, who))
        return fight
    copy = _copy_for(fight, user, fight[who], power, declared.copy) if effect.copies else None
    fight = begin_effect(fight, who, active, table, power.name)
    if effect.moves and declared.zone:
        fight = _moved(fight, user, fight[who], fight.map.spelled(declared.zone), table)
    elif effect.moves and fight.map.zones:
        table.note(Did(Deed.STAYED, who))
    return _with_copy(fight, user.id, copy, table) if copy else fight


def begin_effect(
    fight: Fight, who: str, active: ActiveEffect, table: Table, power: str = ""
) -> Fight:
    """Start an effect's clock, unless it already has one, and put it on someone."""
    effect = active.effect
    if fight[who].is_immune_to(effect.tags):
        table.note(Did(Deed.IMMUNE, who))
        return fight
    power = "" if power == effect.name else power
    if effect.only_moves:
        table.note(EffectBegan(who, effect.name, active.source, None, power))
        return fight
    if active.turns_left is None:
        active = replace(active, turns_left=_turns_of(active, table))
    table.note(EffectBegan(who, effect.name, active.source, active.turns_left, power))
    fight = fight.with_combatants(fight[who].with_effect(active))
    return release_the_fallen(fight, table) if fight[who].is_helpless else fight


def _turns_of(active: ActiveEffect, table: Table) -> int | None:
    match active.effect.lasts:
        case Lasts.TURNS:
            return active.effect.turns
        case Lasts.TURN_PER_PL:
            return active.level.level
        case Lasts.DURATION:
            return roll_duration(active.level.level, active.source, "duration", table)
    return None


def _obeys(fight: Fight, servant: str, master: str) -> bool:
    """Through any control at all, since one that is overridden now may outlast the other."""
    above = (who for who in (*fight[servant].controllers, fight[servant].summoner) if who in fight)
    return any(who == master or _obeys(fight, who, master) for who in above)


def _check_can_move(
    fight: Fight, user: Combatant, target: Combatant, power: Power, declared: Declaration
) -> None:
    zone = fight.map.spelled(declared.zone)
    if not (target.track.is_person or is_loot(target) or isinstance(target.track, Carrier)):
        raise Refusal(f"{target.label} is not portable, so {power.name} cannot move it.")
    if why := in_other_hands(target, user):
        raise Refusal(why)
    if (ride := fight.ride_of(target)) and ride.owner.id != target.id:
        raise Refusal(f"{target.label} is aboard {ride.owner.label}. Move the vehicle instead.")
    if zone == target.zone:
        raise Refusal(f"{target.label} is already in {zone}: say where to move them.")
    overruled_or_refused(zone_out_of_reach(fight, user, power, zone), declared.anyway)
    if not (power.phases or fight.map.way(target.zone, zone)):
        why = f"{power.name} does not pass walls, and there is no way from {target.zone} to {zone}."
        overruled_or_refused(why, declared.anyway)


def _moved(fight: Fight, user: Combatant, bearer: Combatant, zone: str, table: Table) -> Fight:
    """Loot that a side moves counts as brought by it (S4)."""
    table.note(Moved(bearer.id, zone, placed=True))
    if is_loot(bearer):
        fight = fight.with_combatants(replace(bearer, claimed_by=user.side))
    return place(fight, bearer.id, zone, bearer.aloft and not fight.map[zone].low)


def _copy_for(fight: Fight, user: Combatant, target: Combatant, power: Power, name: str) -> Copy:
    """At the lower of the two PLs, and numbered if its user has something of that name."""
    if not fight.is_under_way:
        raise Refusal(f"What {power.name} copies lasts only for a fight: use it in one.")
    if target.id == user.id:
        raise Refusal(f"Choose whose power {user.label} copies: it must be someone else’s.")
    original = target.power_to_copy(name)
    level = min(rating_of(user, power).level, rating_of(target, original).level)
    taken = [*names_of(user.sheet.powers), *(weapon.name for weapon in user.sheet.weapons)]
    [copied] = powers_told_apart([replace(original, level=level, description="")], taken)
    return Copy(copied, target.id, power.used_effect.name)


def _with_copy(fight: Fight, user: str, copy: Copy, table: Table) -> Fight:
    """A new copy replaces the last, and ends the effect that held that one."""
    last = fight[user].copy
    if last and last.bearer in fight and (last.bearer, last.effect) != (copy.bearer, copy.effect):

        def held_it(active: ActiveEffect) -> bool:
            return (active.effect.name, active.source) == (last.effect, user)

        fight = fight.with_combatants(end_effects(fight[last.bearer], held_it, table))
    if last:
        fight = drop_copy(fight, user, table)
    table.note(PowerCopied(user, copy.bearer, copy.power.name, copy.power.level))
    return fight.with_combatants(replace(fight[user], copy=copy))
