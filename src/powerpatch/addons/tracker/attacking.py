"""A fighter's turn: moving, the Universal Combat Maneuver, and attacking."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import permutations

from powerpatch.addons.checks import check_bonus, check_range
from powerpatch.addons.maneuver import STEP, Maneuvered, described, trade
from powerpatch.addons.tracker.battle import Battle, next_turn
from powerpatch.addons.tracker.events import Beat, TrackerNoted, TrackerSwung
from powerpatch.addons.tracker.fighter import Fighter, Injury, Trait
from powerpatch.addons.tracker.roster import TrackerCommand
from powerpatch.addons.tracker.swing import Landing, Swing, resolve_swing
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.errors import Refusal
from powerpatch.names import find_named

CHOICES = tuple(permutations(Trait, 2))  # the six maneuvers, as what gains and what loses
MOST_FEAT_POINTS = 5


class Feat(StrEnum):
    POWER_ATTACK = "power-attack"
    ACCURATE_ATTACK = "accurate-attack"
    ALL_OUT_ATTACK = "all-out-attack"
    DEFENSIVE_ATTACK = "defensive-attack"
    AIM = "aim"
    AGGRESSIVE_STANCE = "aggressive-stance"
    DEFENSIVE_STANCE = "defensive-stance"
    IMPROVISED_WEAPON = "improvised-weapon"
    SNEAK_ATTACK = "sneak-attack"
    GRAPPLE = "grapple"

    @property
    def stacks(self) -> bool:
        """Whether it can go with a maneuver, which replaces all the others."""
        return self in (Feat.SNEAK_ATTACK, Feat.GRAPPLE)

    @property
    def words(self) -> str:
        return self.replace("-", " ").replace("all out", "all-out")


_FEAT_TRADES = {
    Feat.POWER_ATTACK: (Trait.DAMAGE, Trait.ATTACK),
    Feat.ACCURATE_ATTACK: (Trait.ATTACK, Trait.DAMAGE),
    Feat.ALL_OUT_ATTACK: (Trait.ATTACK, Trait.DEFENSE),
    Feat.DEFENSIVE_ATTACK: (Trait.DEFENSE, Trait.ATTACK),
}


def maneuver_shifts(plus: Trait, minus: Trait, damage_step: int = STEP) -> dict[Trait, int]:
    shifts = trade(plus, minus)
    if Trait.DAMAGE in shifts:
        shifts[Trait.DAMAGE] = damage_step if plus is Trait.DAMAGE else -damage_step
    return shifts


def plan_swing(
    battle: Battle, attacker: Fighter, target: Fighter, rank: int | None = None
) -> Swing:
    """With every shift, Force modifier and condition counted. `rank` replaces the usual damage."""
    rules, lethal = battle.rules, attacker.stats.lethal and rank is None
    damage = (attacker.stats.damage if rank is None else rank) + attacker.shifts.get(
        Trait.DAMAGE, 0
    )
    toughness = target.stats.toughness - target.hurt.penalty(lethal)
    return Swing(
        attacker.stats.attack + attacker.shifts.get(Trait.ATTACK, 0) + attacker.force_modifier,
        target.defense,
        damage + attacker.force_modifier * rules.force_damage,
        toughness + target.force_modifier * rules.force_toughness,
        lethal,
        by_minion=attacker.is_minion,
        at_minion=target.is_minion,
        at_staggered=target.hurt.staggered,
    )


@dataclass(frozen=True, kw_only=True)
class MakeManeuver(TrackerCommand, kind="tracker-maneuver"):
    """Spend a move action on +2 to attack, damage or defense and −2 to another, for a round."""

    description: str = ""
    plus: Trait
    minus: Trait

    def made(self, battle: Battle) -> tuple[Battle, Event]:
        actor = battle.active
        if actor.maneuver:
            raise Refusal(f"{actor.name} has already made a maneuver, and they do not stack.")
        shifts = maneuver_shifts(self.plus, self.minus, battle.rules.damage_step)
        actor = replace(actor.shifted(shifts), maneuver=described(self.description))
        event = Maneuvered(actor.name, actor.maneuver, {t.value: n for t, n in shifts.items()})
        return _spend_action(battle).updated(actor), event

    def apply(self, state: Battle, table: Table) -> Battle:
        battle, event = self.made(state)
        table.note(event)
        return _on_if_spent(battle, table)


@dataclass(frozen=True)
class Move(TrackerCommand, kind="tracker-move"):
    """Spend the acting fighter's move action."""

    def apply(self, state: Battle, table: Table) -> Battle:
        table.note(TrackerNoted(Beat.MOVED, state.active.name))
        return _on_if_spent(_spend_action(state), table)


@dataclass(frozen=True)
class Pass(TrackerCommand, kind="tracker-next"):
    """End the acting fighter's turn."""

    def apply(self, state: Battle, table: Table) -> Battle:
        table.note(TrackerNoted(Beat.PASSED, state.active.name))
        return next_turn(state, table)


@dataclass(frozen=True, kw_only=True)
class Strike(TrackerCommand, kind="tracker-attack"):
    """Attack, after a maneuver if `plus` and `minus` are given, and end the turn.

    With `by`, anyone attacks and the turn stays where it is.
    """

    target: str
    by: str = ""
    power: str = ""  # against a force, its rank counts as damage
    description: str = ""
    plus: Trait | None = None
    minus: Trait | None = None
    feats: tuple[Feat, ...] = ()
    points: int = MOST_FEAT_POINTS  # for each feat that trades one trait for another
    modifiers: dict[Trait, int] = field(default_factory=dict)  # the GM's, for everything else
    take_ten: bool = False

    def apply(self, state: Battle, table: Table) -> Battle:
        if maneuver := self._maneuver():
            state, event = maneuver.made(state)
            table.note(event)
        attacker, swing = self._planned(state)
        target = state[self.target]
        landing = resolve_swing(swing, table, attacker.name, target.name)
        target = _suffering(state, target, landing, swing.lethal)
        using = (*filter(None, [self._power(attacker)]), *(feat.words for feat in self.feats))
        table.note(
            TrackerSwung(attacker.name, target.name, using, swing, *landing[:5], target.hurt)
        )
        lasting = {Trait.DEFENSE: attacker.shifts.get(Trait.DEFENSE, 0)}
        state = state.updated(replace(attacker, shifts={}).shifted(lasting), target)
        return state if self.by else next_turn(state, table)

    def plan(self, battle: Battle) -> tuple[Fighter, Swing]:
        """The attacker with its shifts, and the attack as it would be rolled."""
        maneuver = self._maneuver()
        return self._planned(maneuver.made(battle)[0] if maneuver else battle)

    def _maneuver(self) -> MakeManeuver | None:
        if not (self.plus or self.minus or self.description.strip()):
            return None
        if not (self.plus and self.minus):
            raise Refusal("A maneuver needs both a trait that gains and one that loses.")
        if self.by:
            raise Refusal("A maneuver takes a move action, so it cannot be made out of turn.")
        return MakeManeuver(description=self.description, plus=self.plus, minus=self.minus)

    def _power(self, attacker: Fighter) -> str:
        what = f"power of {attacker.name}’s called"
        return find_named(attacker.powers, str, self.power, what) if self.power else ""

    def _planned(self, battle: Battle) -> tuple[Fighter, Swing]:
        acting, target = battle.active, battle[self.target]
        attacker = self._with_feats(battle[self.by] if self.by else acting)
        _check_action(attacker, 0 if self.by else battle.spent)
        if target.name == attacker.name:
            raise Refusal(f"{target.name} cannot be both the attacker and the target.")
        if not target.is_up:
            raise Refusal(f"{target.name} is already out.")
        if (power := self._power(attacker)) and not target.is_force:
            raise Refusal(f"{power} counts as damage only against a force: roll its own save.")
        if self.take_ten and (attacker.is_minion or not target.is_minion):
            raise Refusal("Only a non-minion can take 10, and only to hit a minion.")
        swing = plan_swing(battle, attacker, target, attacker.powers.get(power))
        return attacker, replace(swing, takes_ten=self.take_ten)

    def _with_feats(self, attacker: Fighter) -> Fighter:
        check_range("A feat’s points", self.points, 1, MOST_FEAT_POINTS)
        for feat in dict.fromkeys(self.feats):
            if attacker.maneuver and not feat.stacks:
                raise Refusal(f"A maneuver replaces {feat.words}, so the two do not stack.")
            if feat in _FEAT_TRADES:
                plus, minus = _FEAT_TRADES[feat]
                attacker = attacker.shifted({plus: self.points, minus: -self.points})
        for trait, points in self.modifiers.items():
            check_bonus(f"The {trait} modifier", points)
        return attacker.shifted(self.modifiers)


def _suffering(battle: Battle, target: Fighter, landing: Landing, lethal: bool) -> Fighter:
    hurt = target.hurt.after(landing.degree or Injury.UNHARMED, lethal)
    if landing.injury is Injury.OUT:
        return replace(target, hurt=replace(hurt, unconscious=True), stunned_until=None, shifts={})
    if landing.injury in (Injury.STUNNED, Injury.STAGGERED):
        target = replace(target, stunned_until=battle.a_round_from_now)
    return replace(target, hurt=hurt)


def _check_action(fighter: Fighter, spent: int) -> None:
    if not fighter.actions:
        raise Refusal(f"{fighter.name} is {'stunned' if fighter.is_up else 'out'}, and cannot act.")
    if spent >= fighter.actions:
        why = "is staggered, with one action" if fighter.hurt.staggered else "has already moved"
        raise Refusal(f"{fighter.name} {why}: a maneuver leaves no action for an attack.")


def _spend_action(battle: Battle) -> Battle:
    _check_action(battle.active, battle.spent)
    return replace(battle, spent=battle.spent + 1)


def _on_if_spent(battle: Battle, table: Table) -> Battle:
    return next_turn(battle, table) if battle.spent >= battle.active.actions else battle
