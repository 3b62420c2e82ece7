"""A combatant's ratings as they stand now, with every effect and penalty named."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Bonus, Modifier, Rating
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import HUMAN, Heals

if TYPE_CHECKING:
    from powerpatch.rules.combat.state.combatant import Combatant

ALL_POWERS = "powers"
Reckoning = TypeVar("Reckoning", bound=Callable[..., Pool])


def _kept(work: Reckoning) -> Reckoning:
    """Each pool is worked out once for a combatant."""

    def pool(one: "Combatant", trait: Attribute | Power, purpose: Purpose | None = None) -> Any:
        kept = one.worked_out
        key = (work, trait if isinstance(trait, Attribute) else (trait.name, trait.level), purpose)
        return kept.get(key) or kept.setdefault(key, work(one, trait, purpose))

    return cast(Reckoning, pool)


def regeneration_of(combatant: "Combatant") -> int:
    """The PL of its best working regeneration, or 0."""
    powers = (power for power in combatant.powers if power.restores is Heals.REGENERATION)
    return max((rating_of(combatant, power).level for power in powers), default=0)


def find_trait(combatant: "Combatant", name: str) -> Attribute | Power:
    """The attribute or working power with this name."""
    traits: list[Attribute | Power] = [*combatant.powers, *Attribute]
    if len(exact := [trait for trait in traits if _name(trait) == name]) == 1:
        return exact[0]
    check_working(combatant, name, map(_name, traits))
    return find_named(traits, _name, name, f"attribute or power of {combatant.label}’s called")


def find_power(combatant: "Combatant", name: str) -> Power:
    power = find_trait(combatant, name)
    if not isinstance(power, Power):
        raise Refusal(f"{power.capitalize()} is an attribute, not a power.")
    return power


def check_working(combatant: "Combatant", name: str, available: Iterable[str]) -> None:
    """Refuse a power that is on the sheet but out of use, rather than call it unknown."""
    if folded(name) in map(folded, available):
        return
    working = {power.name for power in combatant.powers}
    for power in combatant.sheet.powers:
        if folded(power.name) == folded(name) and power.name not in working:
            raise Refusal(f"{combatant.label} does not have the use of {power.name} just now.")


def rating_of(combatant: "Combatant", trait: Attribute | Power) -> Rating:
    """A rating after effects, but before anything that depends on the kind of roll."""
    return trait_pool(combatant, trait).effective


@_kept
def pool_of(combatant: "Combatant", trait: Attribute | Power, purpose: Purpose) -> Pool:
    """What the combatant rolls for `purpose`, using `trait` or the power that stands in for it."""
    return for_purpose(combatant, trait_pool(combatant, trait, purpose), purpose)


@_kept
def trait_pool(
    combatant: "Combatant", trait: Attribute | Power, purpose: Purpose | None = None
) -> Pool:
    trait = stand_in(combatant, trait, purpose)
    name = _name(trait)
    if isinstance(trait, Power):
        rating, source = Rating(trait.level), name
    else:
        rating = combatant.corrections.get(trait) or _powered(combatant, trait)
        source = name.capitalize()
        if (copy := _copy_raising(combatant, trait)) and Rating(copy.level) > rating:
            rating, source = Rating(copy.level), copy.name
    if not combatant.status.effects:
        return Pool(rating, source)
    for active in combatant.effects_in_force:
        # A weak force field over a tough hide leaves the hide.
        lent = dict.fromkeys(active.effect.becomes if active.level > rating else (), active.level)
        for key, replacement in (active.effect.replaces | lent).items():
            if folded(key) in (folded(name), purpose):
                rating, source = replacement, active.effect.name
    if isinstance(trait, Power):
        return Pool(rating, source, tuple(_shifts(combatant, name, trait.origin, ALL_POWERS)))
    return Pool(rating, source, (*_shifts(combatant, name), *_drains(combatant, trait)))


def for_purpose(combatant: "Combatant", pool: Pool, purpose: Purpose) -> Pool:
    """Add the penalties and effects that reach this kind of roll, whatever is rolled."""
    if not combatant.status.effects:
        return Pool(pool.rating, pool.source, pool.modifiers + combatant.track.penalties(purpose))
    effects = [active.effect for active in combatant.effects_in_force]
    modifiers = (*combatant.track.penalties(purpose), *_shifts(combatant, purpose))
    bonuses = tuple(Bonus(e.name, e.bonuses[purpose]) for e in effects if purpose in e.bonuses)
    face = next((e.faces[purpose] for e in reversed(effects) if purpose in e.faces), None)
    return Pool(pool.rating, pool.source, pool.modifiers + modifiers, bonuses, face=face)


def _name(trait: Attribute | Power) -> str:
    return trait.name if isinstance(trait, Power) else trait.value


def _powered(combatant: "Combatant", attribute: Attribute) -> Rating:
    """The sheet's rating, less what it owes to powers that are not working."""
    sheet, working = combatant.sheet, combatant.own_powers
    if len(working) == len(sheet.powers):
        return sheet[attribute]
    lent = [Rating(power.level) for power in working if power.raises is attribute]
    if len(lent) == sum(power.raises is attribute for power in sheet.powers):
        return sheet[attribute]
    return min(max([sheet.unpowered.get(attribute, HUMAN), *lent]), sheet[attribute])


def _copy_raising(combatant: "Combatant", attribute: Attribute) -> Power | None:
    power = combatant.copy.power if combatant.copy else None
    return power if power and power.raises is attribute and power in combatant.powers else None


def stand_in(
    combatant: "Combatant", trait: Attribute | Power, purpose: Purpose | None
) -> Attribute | Power:
    """The GM may let a power stand in for an attribute, or for one kind of roll (Note 2)."""
    stand_ins = combatant.habits.stand_ins
    if not stand_ins or isinstance(trait, Power):
        return trait
    name = stand_ins.get(purpose or "") or stand_ins.get(trait)
    return next((power for power in combatant.powers if power.name == name), trait)


def _shifts(combatant: "Combatant", *names: str) -> Iterator[Modifier]:
    for active in combatant.effects_in_force:
        for key, levels in active.effect.shifts.items():
            if levels and folded(key) in map(folded, names):
                yield Modifier(active.effect.name, levels)


def _drains(combatant: "Combatant", attribute: Attribute) -> Iterator[Modifier]:
    """A shift to a power also shifts the attribute that it raises, down to the unpowered rating."""
    sheet = combatant.sheet
    raising = [power.name for power in combatant.powers if power.raises is attribute]
    copy = _copy_raising(combatant, attribute)
    gained = (
        max(sheet[attribute].level, copy.level if copy else 0)
        - sheet.unpowered.get(attribute, HUMAN).level
    )
    for shift in _shifts(combatant, *raising, ALL_POWERS) if raising else ():
        levels = max(shift.levels, -gained)
        gained += levels
        if levels:
            yield Modifier(shift.name, levels)
