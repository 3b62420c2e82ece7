"""From two combatants and what was declared to the small value that the attack rule takes."""

from dataclasses import dataclass

from powerpatch.base.errors import Refusal
from powerpatch.base.values import evolve
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.ammunition import can_fire_burst
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.contests import adjustment
from powerpatch.rules.combat.attacks.engagement import Engagement
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.platforms import VehicleAim, roller_for
from powerpatch.rules.combat.attacks.reach import overruled_or_refused, range_penalty
from powerpatch.rules.combat.attacks.situations import AREAS, Situation, in_situations
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight, Grip
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.ratings import (
    find_trait,
    for_purpose,
    pool_of,
    rating_of,
    stand_in,
    trait_pool,
)
from powerpatch.rules.combat.state.track import Carrier, Shelter
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.effects import Grant
from powerpatch.rules.powers.tags import Tags

_HELPLESS = Pool(Rating(0), "helpless")
_INERT = Pool(Rating(0), "an object")
_ADJUSTABLE = {
    Purpose.ATTACK: "to_hit",
    Purpose.DODGE: "dodge",
    Purpose.DAMAGE: "damage",
    Purpose.RESIST: "protection",
}


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """What the attacker and the GM say before the dice fall."""

    situations: tuple[Situation, ...] = ()
    pull: bool | None = None  # stay non-lethal; by default, as the attacker's stance says
    pull_to: int | None = None  # a lower damage PL
    single_shot: bool = False  # with an automatic weapon
    hit_with: str = ""  # a power or attribute in place of the usual one (Note 2)
    dodge_with: str = ""
    escaping: tuple[Someone, ...] = ()  # targets allowed to outrun an area attack
    intercept: bool | None = None  # whether active defenses have time; by default, for missiles
    anyway: bool = False  # the GM overrules reach and limitations
    adjust: int = 0  # PLs that the GM adds to one roll, or takes off
    adjust_roll: Purpose = Purpose.ATTACK
    reason: str = ""  # for that
    zone: str = ""  # where a power puts its terrain or its target (P13, P14)
    copy: str = ""  # the target's power to copy; by default, its strongest (P15)


def plan_attack(
    fight: Fight,
    attacker: Combatant,
    target: Combatant,
    option: AttackOption,
    declared: Declaration,
) -> Attack:
    """The attack as it would be rolled now. Wounds, effects and holds apply themselves."""
    check_target(target)
    engagement = Engagement.of(fight, attacker, target, option)
    if why := engagement.barrier(fight):
        raise Refusal(why)
    overruled_or_refused(engagement.shortfall, declared.anyway)
    aim = engagement.mount.track.aim(fight, option, target) if engagement.mount else VehicleAim()
    situations = _situations(fight, engagement, declared) | aim.situations
    hits_with = find_trait(attacker, declared.hit_with) if declared.hit_with else option.hits_with
    mental = option.reach is Reach.MENTAL
    escaping = target.id in (fight[who].id for who in declared.escaping)
    evades_with = _dodges_with(target, declared, mental, escaping)
    too_far = range_penalty(attacker, option, engagement.span)
    attack = evolve(
        plan_damage(fight, target, _damage(attacker, option, declared), mental=mental),
        to_hit=pool_of(attacker, hits_with, Purpose.ATTACK).modified(*aim.modifiers, *too_far),
        dodge=_mind_pool(target, evades_with) if mental else dodge_in(fight, target, evades_with),
        lethal=option.lethal,
        escapable=bool(situations & AREAS) and (escaping or escapes_areas(target, mental)),
        immune=engagement.is_futile,
        attacker=attacker.purse,
    )
    attack = _adjusted(in_situations(attack, situations), declared)
    if hull := engagement.hull:
        return hull.defend(target, attack, option, engagement.shooter, declared.intercept)
    return attack


def plan_damage(
    fight: Fight, target: Combatant, damage: Pool, *, lethal: bool = False, mental: bool = False
) -> Attack:
    """Damage from nobody in particular, which hits with its own rating as a fall does (A6)."""
    track = target.track
    health = (track.health(target) if isinstance(track, Body) else None) or Rating(0)
    return Attack(
        to_hit=damage,
        dodge=dodge_in(fight, target, Attribute.AGILITY),
        damage=damage,
        protection=pool_of(
            target, Attribute.PSYCHE if mental else Attribute.PROTECTION, Purpose.RESIST
        ),
        health=for_purpose(target, Pool(health, "Health"), Purpose.KNOCKOUT),
        victim=track.victim(fight, target),
        lethal=lethal,
        mental=mental,
        target=roller_for(fight, target).purse,
        settings=fight.settings,
    )


def plan_harm(fight: Fight, victim: Combatant, damage: Pool, lethal: bool, tags: Tags) -> Attack:
    """A hazard's, a countdown's or a lasting effect's, which D1 does not convert (P7, P14)."""
    attack = plan_damage(fight, victim, damage, lethal=lethal)
    return evolve(attack, converts=False, immune=victim.is_immune_to(tags))


def dodge_pool(target: Combatant, trait: Attribute | Power) -> Pool:
    """Someone unconscious or helpless dodges at PL 0 (A5), as an object does (P10)."""
    if not target.track.is_person:
        return _INERT
    if target.is_helpless:
        return _HELPLESS
    if trait is Attribute.PSYCHE:
        return _mind_pool(target, trait)
    return pool_of(
        target, usual_dodge(target) if trait is Attribute.AGILITY else trait, Purpose.DODGE
    )


def _mind_pool(target: Combatant, trait: Attribute | Power) -> Pool:
    """Wounds weaken a mind's resistance, but nothing that alters dodging reaches it (A2, D3)."""
    if target.is_helpless:
        return _HELPLESS
    return trait_pool(target, trait).modified(*target.track.penalties(Purpose.DODGE))


def usual_dodge(target: Combatant) -> Attribute | Power:
    """Agility, or a higher power that dodges, unless the GM has named a stand-in (P1)."""
    powers = [power for power in target.powers if power.dodges]
    if not powers or stand_in(target, Attribute.AGILITY, Purpose.DODGE) is not Attribute.AGILITY:
        return Attribute.AGILITY
    traits: list[Attribute | Power] = [Attribute.AGILITY, *powers]
    return max(traits, key=lambda trait: rating_of(target, trait))


def escapes_areas(target: Combatant, mental: bool = False) -> bool:
    """Whether it gets a normal dodge against an area attack (A3, P1)."""
    nimble = any(power.dodges for power in target.powers) and not target.is_helpless
    return not mental and (nimble or Grant.AREA_ESCAPE in target.grants)


def dodge_in(fight: Fight, target: Combatant, trait: Attribute | Power) -> Pool:
    """As `dodge_pool`, except that a vehicle dodges by maneuvering (V1)."""
    track = target.track
    return track.dodge(fight, target) if isinstance(track, Carrier) else dodge_pool(target, trait)


def check_target(target: Combatant) -> None:
    if target.track.condition is Condition.DEAD:
        raise Refusal(f"{target.label} is past harming.")
    if target.standing is Standing.FLED:
        raise Refusal(f"{target.label} has fled.")


def _dodges_with(
    target: Combatant, declared: Declaration, mental: bool, escaping: bool
) -> Attribute | Power:
    if declared.dodge_with:
        return find_trait(target, declared.dodge_with)
    if mental:
        return Attribute.PSYCHE
    movement = [power for power in target.powers if power.moves and escaping]
    return max(movement, key=lambda power: power.level) if movement else Attribute.AGILITY


def _adjusted(attack: Attack, declared: Declaration) -> Attack:
    modifiers = adjustment(declared.adjust, declared.reason)
    if not modifiers:
        return attack
    if declared.adjust_roll not in _ADJUSTABLE:
        raise Refusal(f"An attack’s adjustment is to one of: {', '.join(_ADJUSTABLE)}.")
    roll = _ADJUSTABLE[declared.adjust_roll]
    return evolve(attack, **{roll: getattr(attack, roll).modified(*modifiers)})


def _damage(attacker: Combatant, option: AttackOption, declared: Declaration) -> Pool:
    if isinstance(option.damage, Rating):
        pool = Pool(option.damage, option.name)
    else:
        pool = trait_pool(attacker, option.damage, Purpose.DAMAGE)
    if declared.pull_to is not None:
        if option.fixed_power:
            raise Refusal(f"{option.name} has a fixed power, so its damage cannot be pulled.")
        full = pool.effective
        if not 0 <= declared.pull_to <= full.level:
            raise Refusal(f"{option.name} can be pulled to a PL from 0 to {full.level}.")
        pool = Pool(Rating(declared.pull_to, full.pip), f"{pool.source}, pulled")
    return for_purpose(attacker, pool, Purpose.DAMAGE)


def _situations(fight: Fight, engagement: Engagement, declared: Declaration) -> set[Situation]:
    attacker, target, option = engagement.attacker, engagement.target, engagement.option
    stated = set(declared.situations)
    if declared.pull:
        stated.add(Situation.PULLED)
    if Situation.PULLED in stated and option.fixed_power and not option.lethal:
        raise Refusal(f"{option.name} has a fixed power, so it cannot be pulled.")
    if Situation.TARGET_WOUNDED in stated and not target.track.penalties(Purpose.DODGE):
        raise Refusal(f"{target.label} is not wounded; in a fight, wounds apply themselves.")
    situations = stated | _of_target(fight, engagement, stated)
    # The stance spares people; against a thing a pulled punch could never do anything.
    gentle = attacker.habits.pulls_punches and target.track.is_person
    if declared.pull is None and gentle and option.can_be_pulled:
        situations.add(Situation.PULLED)
    if option.area and not stated & AREAS:
        situations.add(Situation.AREA if option.weapon else Situation.AREA_POWER)
    if (
        can_fire_burst(engagement.shooter, option.weapon, fight.settings)
        and not declared.single_shot
    ):
        situations.add(Situation.FULL_AUTO)
    if Grant.BLINDED in attacker.grants:
        situations.add(Situation.DARKNESS)
    if Grant.DARK_SIGHT in attacker.grants:
        situations.discard(Situation.DARKNESS)
    return situations


def _of_target(fight: Fight, engagement: Engagement, stated: set[Situation]) -> set[Situation]:
    attacker, target, option = engagement.attacker, engagement.target, engagement.option
    grants, hold = target.grants, fight.hold_on(target)
    if engagement.hull and (pilot := engagement.hull.pilot(fight, target)):
        grants |= pilot.grants & {Grant.EVADING, Grant.SURPRISED}
    terrain = fight.zone_now(target.zone)
    from_afar = engagement.span.apart if target.zone else option.reach is Reach.RANGED  # (P14)
    if engagement.around_target is Shelter.COVER or (terrain.cover and from_afar):
        grants |= {Grant.HARD_COVER}
    upper_hand = Grant.KNOCKED_DOWN in grants or Grant.SUPERIOR_POSITION in attacker.grants
    held_by_attacker = isinstance(hold, Grip) and hold.holder == attacker.id
    covered = Grant.HARD_COVER in grants and Situation.EVADING not in stated
    in_the_open = not covered and not stated & {Situation.HARD_COVER, Situation.SURPRISED}
    evading = Grant.EVADING in grants and Grant.SURPRISED not in grants and not target.is_helpless
    found = {
        Situation.SURPRISED: Grant.SURPRISED in grants,
        Situation.DARKNESS: Grant.UNSEEN in grants or terrain.dark,
        Situation.HARD_COVER: covered,
        Situation.EVADING: evading and in_the_open,
        Situation.SUPERIOR_POSITION: upper_hand and option.reach is Reach.MELEE,
        Situation.TEAM_ATTACK: hold is not None and not held_by_attacker,
    }
    return {situation for situation, applies in found.items() if applies}
