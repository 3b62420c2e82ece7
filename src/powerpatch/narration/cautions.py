"""What a GM or a player should know before an attack or a power is used, beyond its odds."""

from collections.abc import Iterator, Sequence

from powerpatch.narration.units import A_FEW, listed
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach, Vulnerability
from powerpatch.rules.combat.attacks.afflicting import resistance_to
from powerpatch.rules.combat.attacks.aftermath import controls_broken_by
from powerpatch.rules.combat.attacks.engagement import Engagement
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.weaknesses import banes_among
from powerpatch.rules.combat.commands.powers import kept_going_by, laid_by
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.turns.terrain import caught_in
from powerpatch.rules.powers.effects import Lasts, Resisted
from powerpatch.rules.powers.terrain import ActiveTerrain


def attack_cautions(
    fight: Fight, actor: Combatant, targets: Sequence[Combatant], option: AttackOption
) -> list[str]:
    lines = [*_of_hostility(fight, actor, targets, option), *_of_thralls(fight, actor, targets)]
    if option.power and (rider := option.power.rider):
        by_the_mind = rider.resisted is Resisted.MENTAL and option.reach is not Reach.MENTAL
        then = ", if it then beats their Psyche" if by_the_mind else ", whatever the damage"
        lines.append(f"A hit also brings the effect “{rider.name}”{then}.")
    exposed: dict[str, list[Combatant]] = {}
    for target in targets:
        for bane in banes_in(fight, actor, target, option):
            exposed.setdefault(f"{bane.title} {bane.level}", []).append(target)
    return lines + [
        f"A hit also exposes {_names(victims)} to {bane}, which is lethal."
        for bane, victims in exposed.items()
    ]


def banes_in(
    fight: Fight, actor: Combatant, target: Combatant, option: AttackOption
) -> list[Vulnerability]:
    """The substances to which a hit would expose its target."""
    futile = Engagement.of(fight, actor, target, option).is_futile
    return [] if futile else banes_among(fight, target, option.tags)


def power_cautions(
    fight: Fight, actor: Combatant, targets: Sequence[Combatant], power: Power, willing: bool
) -> list[str]:
    effect = power.used_effect
    others = [t for t in targets if resistance_to(effect, actor, t) is not Resisted.NO]
    if willing or not others:
        return list(_of_immunity([t for t in targets if t.is_immune_to(effect.tags)], power.name))
    lines = list(_of_hostility(fight, actor, others, AttackOption.of_effect(power)))
    return lines if effect.controls else [*lines, *_of_thralls(fight, actor, others)]


def terrain_cautions(fight: Fight, actor: Combatant, laid: ActiveTerrain) -> list[str]:
    if not laid.terrain.hazard:
        return []
    caught = [one for one in caught_in(fight, laid) if not one.is_immune_to(laid.tags)]
    return list(_of_harm(fight, actor, caught))


def _of_hostility(
    fight: Fight, actor: Combatant, targets: Sequence[Combatant], option: AttackOption
) -> Iterator[str]:
    immune = [t for t in targets if Engagement.of(fight, actor, t, option).is_futile]
    yield from _of_immunity(immune, option.name)
    yield from _of_harm(fight, actor, targets)


def _of_harm(fight: Fight, actor: Combatant, targets: Sequence[Combatant]) -> Iterator[str]:
    people = [target for target in targets if target.track.is_person]
    if friends := [p for p in people if p.side == actor.side and not (p.bystander or p.is_neutral)]:
        yield f"This catches {actor.label}’s own side: {_names(friends)}."
    if innocent := [person for person in people if person.bystander or person.is_neutral]:
        whom = "a bystander" if len(innocent) == 1 else "bystanders"
        yield f"This catches {whom}: {_names(innocent)}."
    going = (active.effect for _, active in kept_going_by(fight, actor))
    names = [effect.name for effect in going if effect.lasts is Lasts.KEPT_UP]
    names += (laid.name for laid in laid_by(fight, actor) if laid.kept_up)
    if kept := dict.fromkeys(f"“{name}”" for name in names):
        yield f"By attacking, {actor.label} stops keeping up {listed(kept)}."


def _of_immunity(immune: Sequence[Combatant], name: str) -> Iterator[str]:
    if immune:
        yield f"{_names(immune)} {'is' if len(immune) == 1 else 'are'} immune: {name} does nothing."


def _of_thralls(fight: Fight, actor: Combatant, targets: Sequence[Combatant]) -> Iterator[str]:
    if freed := [target for target in targets if controls_broken_by(fight, actor, target)]:
        yield f"Hit or miss, this frees {_names(freed)} from control."


def _names(people: Sequence[Combatant]) -> str:
    return listed((person.label for person in people), most=A_FEW)
