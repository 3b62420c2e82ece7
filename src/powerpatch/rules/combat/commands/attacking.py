"""Attacks: ordinary, on an area, with two weapons, by a group, trick shots and blasts."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.base.values import evolve, field_values
from powerpatch.dice.contest import Degree, Roll
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.aftermath import release_the_fallen
from powerpatch.rules.combat.attacks.ammunition import fire
from powerpatch.rules.combat.attacks.attack import Attack
from powerpatch.rules.combat.attacks.blows import suffer, touch
from powerpatch.rules.combat.attacks.engagement import Engagement
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.planning import (
    Declaration,
    check_target,
    escapes_areas,
    plan_attack,
    plan_harm,
)
from powerpatch.rules.combat.attacks.platforms import (
    find_attack,
    loader_of,
    roller_for,
    shelter_of,
    vehicles_last,
)
from powerpatch.rules.combat.attacks.reach import check_one_zone, swoop
from powerpatch.rules.combat.attacks.situations import Situation, in_situations
from powerpatch.rules.combat.attacks.strikes import strike
from powerpatch.rules.combat.commands.disarming import knock_away, name_in_hand
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.ratings import rating_of
from powerpatch.rules.combat.state.track import Shelter
from powerpatch.rules.combat.turns.action import Action, acting
from powerpatch.rules.combat.turns.progress import move_on
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.effects import Grant
from powerpatch.rules.powers.tags import PHYSICAL
from powerpatch.rules.tables.levels import secondary_blast

_SUPERHUMAN = 3


@dataclass(frozen=True, kw_only=True)
class MakeAttack(Action, Declaration, kind="attack"):
    """Attack one target, or several with an area attack. With `second`, use two weapons."""

    targets: tuple[Someone, ...]
    using: str = ""
    second: str = ""
    second_target: Someone = ""
    boosts: tuple[Purpose, ...] = ()  # rolls, the attacker's or the targets', given the extra PL

    is_attack = True

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return find_attack(fight, actor, self.using).name, self.hit_with

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        option, targets = self._choose(fight, actor)
        before = fight
        rollers = {actor.id, *(roller_for(fight, fight[who]).id for who in targets)}
        fight = self._declare_boosts(fight, actor, targets)
        fight = strike(fight, actor.id, targets, option, self._declared, table)
        if self.second:
            target = fight[self.second_target or targets[0]]
            if fight[actor.id].is_up and not _is_finished(before[target.id], target):
                second = find_attack(fight, actor, self.second)
                fight = strike(fight, actor.id, [target.id], second, self._declared, table)
        if self.boosts:
            fight = fight.with_combatants(
                *(_boosts_as_in(before, fight[who]) for who in sorted(rollers))
            )
        actor = fight[actor.id]
        habits = actor.habits.after_using(option.name)
        return (
            fight if habits is actor.habits else fight.with_combatants(evolve(actor, habits=habits))
        )

    def plans(self, fight: Fight) -> dict[str, Attack]:
        """The first attack as it would be rolled against each target, for showing its odds."""
        actor = self.actor_in(fight)
        option, targets = self._choose(fight, actor)
        fight = self._declare_boosts(fight, actor, targets)
        return {
            who: plan_attack(fight, fight[actor.id], fight[who], option, self._declared)
            for who in targets
        }

    @property
    def _declared(self) -> Declaration:
        if not self.second:
            return self
        return replace(self, situations=(*self.situations, Situation.TWO_WEAPON))

    def _choose(self, fight: Fight, actor: Combatant) -> tuple[AttackOption, list[str]]:
        option = find_attack(fight, actor, self.using)
        targets = fight.chosen(self.targets)
        if actor.id in targets or (self.second_target and fight[self.second_target] is actor):
            raise Refusal(f"{actor.label} cannot be both the attacker and a target.")
        self.check_free_to_attack(fight, actor, option.reach)
        check_one_zone(fight, targets, self.anyway)
        if self.second:  # whatever would refuse it does so before the first is rolled
            second = find_attack(fight, actor, self.second)
            check_pair(actor, option, second)
            plan_attack(fight, actor, fight[self.second_target or targets[0]], second, self)
            fire(loader_of(fight, actor, second), second.weapon, False, fight.settings)
        return option, targets

    def _declare_boosts(self, fight: Fight, actor: Combatant, targets: list[str]) -> Fight:
        for purpose in self.boosts:
            able = _able_to_boost(fight, purpose, [fight[actor.id]], targets)
            fight = fight.with_combatants(*(c.with_boost(purpose) for c in able))
        return fight


def _rollers(
    fight: Fight, purpose: Purpose, attackers: list[Combatant], targets: list[str]
) -> list[Combatant]:
    if purpose in (Purpose.ATTACK, Purpose.DAMAGE):
        return attackers
    return [roller_for(fight, fight[who]) for who in targets]


def _with_e_points(combatants: list[Combatant]) -> list[Combatant]:
    return [combatant for combatant in combatants if combatant.purse.points]


def _able_to_boost(
    fight: Fight, purpose: Purpose, attackers: list[Combatant], targets: list[str]
) -> list[Combatant]:
    rollers = _rollers(fight, purpose, attackers, targets)
    if not (able := _with_e_points(rollers)):
        rollers[0].check_has_e_point()
    return able


def check_pair(actor: Combatant, *options: AttackOption) -> None:
    """Two weapons must be small ones, unless Strength is superhuman (Two-Weapon Combat)."""
    for option in options:
        if option.weapon is None:
            raise Refusal(f"Two-weapon combat takes two weapons, and {option.name} is not one.")
        if option.two_handed and rating_of(actor, Attribute.STRENGTH).level < _SUPERHUMAN:
            raise Refusal(f"{option.name} is too big for one hand without superhuman Strength.")


def _is_finished(was: Combatant, target: Combatant) -> bool:
    """Whether the first of two weapons has dropped or killed it, so that the second is held."""
    return (was.is_up and not target.is_up) or target.track.condition is Condition.DEAD


def _boosts_as_in(before: Fight, combatant: Combatant) -> Combatant:
    """An extra PL declared for this attack lapses with it, if its roll never came."""
    standing = before[combatant.id].status.boosts
    boosts = tuple(dict.fromkeys(p for p in combatant.status.boosts if p in standing))
    return combatant if boosts == combatant.status.boosts else combatant.with_status(boosts=boosts)


@dataclass(frozen=True, kw_only=True)
class GroupAttack(FightCommand, Declaration):
    """Every copy of the acting combatant that can still act attacks, spread over the targets.

    Each attacker or target with an E-point buys the `boosts` once, on its first such roll.
    """

    targets: tuple[Someone, ...]
    using: str = ""
    second: str = ""
    second_target: Someone = ""
    boosts: tuple[Purpose, ...] = ()

    def apply(self, fight: Fight, table: Table) -> Fight:
        members = ready_group(fight, acting(fight))
        targets = fight.chosen(self.targets)
        if not members:
            raise Refusal(f"Nobody in {acting(fight).label}’s group can attack now.")
        for purpose in self.boosts:
            _able_to_boost(fight, purpose, members, targets)
        if not (members := [c for c in members if self._in_reach(fight, c, targets)]):
            leader = acting(fight)
            option = find_attack(fight, leader, self.using)
            why = Engagement.of(fight, leader, fight[targets[0]], option).shortfall
            raise Refusal(why or f"Nobody in {leader.label}’s group can reach them.")
        declared = field_values(self)
        attacked: set[str] = set()
        for position, member in enumerate(members):
            standing = [
                who
                for who in self._in_reach(fight, member, targets)
                if fight[who].is_up or not position
            ]
            if not (standing and fight[member.id].can_act):  # an earlier attack may have dropped it
                continue
            target = standing[position % len(standing)]
            fresh = [] if target in attacked else [target]
            boosts = [
                p
                for p in self.boosts
                if _with_e_points(_rollers(fight, p, [fight[member.id]], fresh))
            ]
            attack = replace(MakeAttack(**declared), targets=(target,), boosts=tuple(boosts))
            attacked.add(target)
            fight = release_the_fallen(fight, table)
            # Each takes its action early, and otherwise just as it would in its own place.
            fight = replace(
                attack.take(replace(fight, queue=(member.id,)), table), queue=fight.queue
            )
        return move_on(fight, table)

    def _in_reach(self, fight: Fight, member: Combatant, targets: list[str]) -> list[str]:
        """A copy that can reach none of them keeps its action for its own place in the turn."""
        option = find_attack(fight, member, self.using)
        engagements = (Engagement.of(fight, member, fight[who], option) for who in targets)
        return [e.target.id for e in engagements if self.anyway or not e.shortfall]


def ready_group(fight: Fight, leader: Combatant) -> list[Combatant]:
    """The leader's fellow copies, itself included, that still have an attack to make this turn."""
    waiting = (fight[who] for who in fight.queue if fight.slots[who].actions > 0)
    copies = (c for c in waiting if c.group and (c.group, c.side) == (leader.group, leader.side))
    return [
        c for c in copies if c.can_act and Grant.EVADING not in c.grants and not fight.hold_on(c)
    ]


@dataclass(frozen=True, kw_only=True)
class TrickShot(Action, Declaration):
    """Needs a critical hit and does no damage. With `weapon`, it knocks that, or loot, away."""

    target: Someone
    using: str = ""
    trick: str = ""
    weapon: str = ""

    is_attack = True

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        return find_attack(fight, actor, self.using).name, self.hit_with

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        option, target = find_attack(fight, actor, self.using), fight[self.target]
        weapon = self.weapon and name_in_hand(fight, target, self.weapon)
        trick = self.trick or (f"knocking away the {weapon}" if weapon else "")
        check_name(trick, "trick's description")
        self.check_free_to_attack(fight, actor, option.reach)
        attack = plan_attack(fight, actor, target, option, self)
        loader = loader_of(fight, actor, option)
        fight = fight.with_combatants(fire(loader, option.weapon, False, fight.settings))
        if option.needs_contact:
            fight = swoop(fight, actor.id, target.id, table)
        fight, hit = touch(fight, actor.id, target.id, attack, table)
        if hit is not Degree.CRITICAL:
            table.note(Did(Deed.TRICK_FAILED, actor.id, target.id, trick))
            return fight
        table.note(Did(Deed.TRICK_WORKED, actor.id, target.id, trick))
        return knock_away(fight, fight[target.id], weapon) if weapon else fight


@dataclass(frozen=True, kw_only=True)
class SecondaryBlast(FightCommand):
    """A lethal area attack on those near a hit, two PLs below the weapon's damage."""

    damage: Rating  # the weapon's own
    targets: tuple[Someone, ...]
    hard_cover: bool = False

    def apply(self, fight: Fight, table: Table) -> Fight:
        if not fight.settings.secondary_blast:
            raise Refusal("Secondary blasts are off: turn on the setting secondary_blast.")
        rating = secondary_blast(self.damage)
        if rating is None:
            raise Refusal(f"Damage {self.damage} is too little to have a secondary blast.")
        targets = fight.chosen(self.targets, "Choose who is caught in the blast.")
        for who in targets:
            check_target(fight[who])
            if shelter_of(fight, fight[who]) is Shelter.SEALED:
                raise Refusal(f"{fight[who].label} is shut inside a vehicle, out of the blast.")
        blast = to_hit = Pool(rating, "blast")
        if len(targets) > 1:  # one roll for all (A3)
            [(total, _)] = table.totals([Roll("", Purpose.ATTACK, blast)])
            to_hit = Pool.of_total(total, "the blast")
        for who in vehicles_last(fight, targets):
            sheltered = shelter_of(fight, fight[who]) is Shelter.COVER
            covered = self.hard_cover or sheltered or Grant.HARD_COVER in fight[who].grants
            situations = {Situation.AREA, Situation.HARD_COVER} if covered else {Situation.AREA}
            attack = plan_harm(fight, fight[who], blast, True, (PHYSICAL,))
            attack = replace(attack, to_hit=to_hit, escapable=escapes_areas(fight[who]))
            fight, _ = suffer(fight, "", who, "the blast", in_situations(attack, situations), table)
        return fight
