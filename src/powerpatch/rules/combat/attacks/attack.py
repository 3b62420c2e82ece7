"""The attack rule, on a small nameless value: to hit, damage, then perhaps a knockout roll."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from powerpatch.base.values import evolve
from powerpatch.dice.contest import Contest, Degree, Roll
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Modifier, Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.harm import Blow, Harm, Outcome, Victim
from powerpatch.rules.epoints import Ask, Purse
from powerpatch.rules.settings import Settings

ATTACKER, TARGET = "attacker", "target"

_CRITICAL_HIT = Modifier("critical hit", -1)
_WEAK_SPOT = Modifier("weak spot", -1)
_PARTLY_DODGED = {
    Degree.FAILURE: (Modifier("partly dodged", -1),),
    Degree.CRITICAL_FAILURE: (Modifier("mostly dodged", -2),),
}
DOUBLE_AT = {"4x": 4, "3x": 3, "both": 0}
_DAMAGING = (Degree.SUCCESS, Degree.CRITICAL, Degree.DOUBLE_CRITICAL)
_FULL_HITS, _PLAIN_MISSES = frozenset({Degree.SUCCESS}), frozenset({Degree.TIE})


class Interception(NamedTuple):
    """One try at stopping an attack on its way in."""

    defense: Pool
    speed: Pool


@dataclass(frozen=True)
class Attack:
    to_hit: Pool
    dodge: Pool
    damage: Pool
    protection: Pool
    health: Pool
    victim: Victim
    lethal: bool = False
    pulled: bool = False  # declared to stay non-lethal
    mental: bool = False
    area: bool = False
    escapable: bool = False  # an area attack that this target may dodge outright
    weak_spot: bool = False
    attacker: Purse = Purse()
    target: Purse = Purse()
    settings: Settings = Settings()
    interception: Interception | None = None
    converts: bool = True  # whether D1 can turn it lethal
    immune: bool = False  # the target is, so that nothing is rolled (P8)

    def nameless(self) -> "Attack":
        pools = ("to_hit", "dodge", "damage", "protection", "health")
        purses = ("attacker", "target")
        empty = {name: Purse() for name in purses if not getattr(self, name).points}
        return evolve(self, **{name: getattr(self, name).nameless() for name in pools}, **empty)

    def is_lethal(self, damage: Pool) -> bool:
        """Non-lethal damage above the target's own Protection PL turns lethal (D1, A2)."""
        if self.lethal or self.pulled or self.mental or not self.converts:
            return self.lethal
        return damage.effective.level > self.protection.effective.level

    @property
    def turns_lethal(self) -> bool:
        return not (self.lethal or self.immune) and self.is_lethal(self.damage)


class AttackResult(NamedTuple):
    hit: Degree
    blow: Blow | None  # none on a miss
    harm: Harm
    attacker: Purse
    target: Purse

    @property
    def rolls_after_the_dodge(self) -> tuple[Purpose, ...]:
        """The target's, which use up any effect that was only for such a roll."""
        resisted = (Purpose.RESIST,) if self.blow else ()
        return (*resisted, Purpose.KNOCKOUT) if self.harm.if_knocked_out else resisted


def resolve_attack(attack: Attack, table: Table) -> AttackResult:
    """Attack against dodge, then damage against Protection (A1)."""
    if attack.immune:
        return _shrugged_off(attack)
    if _is_intercepted(attack, table):
        stopped = Harm(Outcome.MISS, intercepted=True)
        return AttackResult(Degree.TIE, None, stopped, attack.attacker, attack.target)
    hit, attack = roll_to_hit(attack, table)
    if not lands(attack, hit):
        return AttackResult(hit, None, Harm(Outcome.MISS), attack.attacker, attack.target)
    return roll_damage(attack, hit, table)


def lands(attack: Attack, hit: Degree) -> bool:
    """An area attack never misses someone who cannot escape it (A3)."""
    return hit.won or (attack.area and not attack.escapable)


def roll_to_hit(attack: Attack, table: Table) -> tuple[Degree, Attack]:
    """The degree, and the attack with whatever E-points are left."""
    if attack.immune:
        return Degree.TIE, attack
    to_hit, attacker = attack.attacker.boosted(Purpose.ATTACK, attack.to_hit)
    dodge, target = attack.target.boosted(Purpose.DODGE, attack.dodge)
    always_lands = lands(attack, Degree.TIE)
    misses_differ = always_lands or attack.settings.counterattack
    degree, rerolled = table.contest(
        Contest(
            attacker.roll(ATTACKER, Purpose.ATTACK, to_hit),
            target.roll(TARGET, Purpose.DODGE, dodge),
            reroll_ties=attack.settings.reroll_ties and not attack.area,
            floor=Degree.CRITICAL_FAILURE if misses_differ else Degree.TIE,
            alike=_FULL_HITS if always_lands else _PLAIN_MISSES,
        )
    )
    return degree, _with_purses(attack, attacker.after(rerolled[0]), target.after(rerolled[1]))


def roll_damage(attack: Attack, hit: Degree, table: Table) -> AttackResult:
    """The rest of an attack that has landed with the degree `hit`."""
    if attack.immune:
        return _shrugged_off(attack)
    damage = attack.damage.modified(*_PARTLY_DODGED.get(hit, ()))
    victim = attack.victim.locate(damage, table)
    damage, attacker = attack.attacker.boosted(Purpose.DAMAGE, damage)
    protection, target = attack.target.boosted(Purpose.RESIST, _exposed(attack, hit))
    doubles = attack.settings.double_critical == "both" and hit is Degree.CRITICAL
    stakes = _stakes(victim, attack.is_lethal(damage), attack.pulled, doubles, target.ask)
    degree, rerolled = table.contest(
        Contest(
            attacker.roll(ATTACKER, Purpose.DAMAGE, damage),
            target.roll(TARGET, Purpose.RESIST, protection, stakes.grave),
            reroll_ties=attack.settings.reroll_ties,
            double_at=DOUBLE_AT[attack.settings.double_critical],
            floor=Degree.TIE,
            alike=stakes.alike,
        )
    )
    attack = _with_purses(attack, attacker.after(rerolled[0]), target.after(rerolled[1]))
    blow, harm = stakes.results[degree]
    if harm.if_knocked_out:
        stays_up, attack = _roll_knockout(attack, damage, harm.loss, table)
        harm = harm if stays_up else evolve(harm, outcome=harm.if_knocked_out)
    return AttackResult(hit, blow, harm, attack.attacker, attack.target)


class _Stakes(NamedTuple):
    """Of a damage roll."""

    results: dict[Degree, tuple[Blow, Harm]]
    grave: frozenset[Degree]  # the target asks to reroll on these
    alike: frozenset[Degree]  # these are no worse than the degree below


@lru_cache(maxsize=4096)
def _stakes(victim: Victim, lethal: bool, pulled: bool, doubles: bool, ask: Ask) -> _Stakes:
    """With `doubles`, a critical counts as a double critical."""
    blows = {degree: Blow(degree, lethal, pulled) for degree in Degree}
    if doubles:
        blows[Degree.CRITICAL] = blows[Degree.DOUBLE_CRITICAL]
    harms = {degree: victim.harm(blow) for degree, blow in blows.items()}
    return _Stakes(
        {degree: (blows[degree], harms[degree]) for degree in Degree},
        frozenset(degree for degree in _DAMAGING if _is_grave(harms[degree], ask)),
        frozenset(d for d in _DAMAGING if harms[d].is_like(harms[Degree(d - 1)])),
    )


def _shrugged_off(attack: Attack) -> AttackResult:
    nothing = Harm(Outcome.UNHARMED, immune=True)
    return AttackResult(Degree.TIE, None, nothing, attack.attacker, attack.target)


def _is_intercepted(attack: Attack, table: Table) -> bool:
    if attack.interception is None:
        return False
    defense, speed = attack.interception
    contest = Contest(
        Roll(TARGET, "interception", defense),
        Roll(ATTACKER, "incoming attack", speed),
        reroll_ties=attack.settings.reroll_ties,
        floor=Degree.TIE,
        ceiling=Degree.SUCCESS,
    )
    return table.contest(contest).degree.won


def _exposed(attack: Attack, hit: Degree) -> Pool:
    protection = attack.protection.modified(_WEAK_SPOT) if attack.weak_spot else attack.protection
    return protection.modified(_CRITICAL_HIT) if hit is Degree.CRITICAL else protection


def _is_grave(harm: Harm, ask: Ask) -> bool:
    if ask is Ask.BEFORE_DROPPING:
        return harm.outcome.drops or harm.if_knocked_out is not None
    return ask is Ask.BEFORE_HARM and (harm.outcome.drops or harm.outcome is Outcome.WOUNDED)


def _roll_knockout(attack: Attack, damage: Pool, loss: int, table: Table) -> tuple[bool, Attack]:
    """Health after this hit against the damage rating; a tie stays conscious (D4, B3)."""
    before = attack.health.rating
    health = evolve(attack.health, rating=Rating(before.level - loss, before.pip))
    health, target = attack.target.boosted(Purpose.KNOCKOUT, health)
    losing = (Degree.FAILURE, Degree.CRITICAL_FAILURE) if target.ask is Ask.BEFORE_HARM else ()
    force = Pool(damage.rating, damage.source, damage.modifiers)
    degree, rerolled = table.contest(
        Contest(
            target.roll(TARGET, Purpose.KNOCKOUT, health, losing),
            evolve(attack.attacker.roll(ATTACKER, Purpose.DAMAGE, force), called="knockout force"),
            reroll_ties=attack.settings.reroll_ties,
            floor=Degree.FAILURE,
            ceiling=Degree.TIE,
        )
    )
    attacker = attack.attacker.after(rerolled[1])
    return degree >= Degree.TIE, _with_purses(attack, attacker, target.after(rerolled[0]))


def _with_purses(attack: Attack, attacker: Purse, target: Purse) -> Attack:
    if attacker is attack.attacker and target is attack.target:
        return attack
    return evolve(attack, attacker=attacker, target=target)
