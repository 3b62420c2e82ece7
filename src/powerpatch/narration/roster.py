"""A combatant's state, in a few words each."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, singledispatch
from typing import Literal, NamedTuple

from powerpatch.base.cache_keys import Same, cache_by_identity
from powerpatch.narration.events.orders import orders_in_words
from powerpatch.narration.events.scenes import verdict
from powerpatch.narration.units import count, sentence_case, signed, span
from powerpatch.rules.characters.sheet import Sheet
from powerpatch.rules.combat.state.access import Access, gizmo_of
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant, Standing
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.placing import is_held
from powerpatch.rules.combat.state.structures import Structure, is_loot
from powerpatch.rules.combat.state.track import Track
from powerpatch.rules.healing import Care, Recovery
from powerpatch.rules.powers.effects import ActiveEffect, Lasts


class Chip(NamedTuple):
    text: str
    tone: Literal["", "good", "warn", "bad", "info"] = ""
    detail: str = ""


@singledispatch
def track_chips(track: Track, owner: Combatant) -> list[Chip]:
    """A damage track as the GM sees it. Each kind of track registers its own."""
    raise NotImplementedError(f"No words for the track {track.kind!r}")


@track_chips.register
def _(track: Body, owner: Combatant) -> list[Chip]:
    left = "" if track.turns_left is None else f", {_time_left(track.turns_left)}"
    health = track.health(owner)
    if track.condition is Condition.DEAD:
        return [Chip("Dead", "bad", "Past healing")]
    chips = [Chip(f"Health {health}" if health else "Health below 0")]
    if track.wounded:
        chips.append(Chip("Wounded", "warn", "−1 PL to actions and dodging"))
    if track.dazes:
        chips.append(Chip(count(track.dazes, "daze"), "warn", "−1 PL to one action each"))
    if track.condition is Condition.DYING:
        chips.append(Chip(f"Dying{left}", "bad"))
    elif track.condition is Condition.OUT:
        chips.append(Chip(f"Out{left}" if health else "Out, stable", "bad", "Unconscious"))
    return [*chips, *_recovery_chips(track.recovery)]


@track_chips.register
def _(track: Structure, owner: Combatant) -> list[Chip]:
    if track.condition is not Condition.UP:
        fate = "Destroyed" if track.condition is Condition.DEAD else "Broken"
        return [Chip(fate, "bad", "Of no more use")]
    if track.damaged:
        return [Chip("Damaged", "warn", "One more hit breaks it")]
    return [Chip("Intact", "", "Nothing has damaged it")]


def _recovery_chips(recovery: Recovery) -> Iterator[Chip]:
    if recovery.care is Care.HOSPITAL:
        yield Chip("In hospital", "info", "Heals faster")
    if recovery.care is Care.NONE:
        yield Chip("Not resting", "warn", "Only a power heals")
    if recovery.turns_left is not None:
        wait = span(recovery.turns_left) if recovery.turns_left else "a moment"
        yield Chip(f"Heals a PL in {wait}", "good")


def _access_chips(sheet: Sheet, access: Access) -> Iterator[Chip]:
    for power in filter(access.is_off, sheet.powers):
        yield Chip(f"{power.name}: off", "warn", "It cannot be used for now")
    if access.suiting_up is not None:
        yield Chip(f"Suiting up, {_time_left(access.suiting_up)}", "warn", "No powers until then")
    elif access.gizmo_gone and (gizmo := gizmo_of(sheet)):
        yield Chip(f"Without {gizmo.title}", "warn", "No powers")
    if access.lacks_form(sheet):
        yield Chip("Everyday form", "warn", "No powers")
    if access.chanted:
        yield Chip("Spell ready", "good", "The chant is done")
    for name in access.prepared:
        yield Chip(f"{name}: ready", "good", "It has been prepared")
    if ritual := access.ritual:
        state = "ready" if ritual.turns_left is None else _time_left(ritual.turns_left)
        text = f"Ritual for {ritual.power} {ritual.level}, {state}"
        yield Chip(text, "info", "It casts the power at that PL")


def condition_chips(combatant: Combatant) -> list[Chip]:
    """Wounds, lost powers and illness, which last from fight to fight."""
    chips = track_chips(combatant.track, combatant)
    chips += _access_chips(combatant.sheet, combatant.status.access)
    for illness, stage in combatant.status.illness_stages.items():
        text = f"{illness}, {count(stage, 'stage')} worse"
        chips.append(Chip(text, "warn", "A stage for each roll lost against it"))
    return chips


def trouble_chips(combatant: Combatant) -> list[Chip]:
    """Its condition, unless there is nothing wrong with it."""
    chips = condition_chips(combatant)
    lost_health = isinstance(combatant.track, Body) and combatant.track.lost
    return chips if lost_health or any(chip.tone in ("warn", "bad") for chip in chips) else []


def chips_of(fight: Fight, combatant: Combatant) -> list[Chip]:
    """All that the GM's roster says of someone, effects aside."""
    first, last = _own_chips(combatant)
    return [*first, *_tie_chips(fight, combatant), *_loot_chips(fight, combatant), *last]


@cache_by_identity
def _own_chips(one: Combatant) -> tuple[list[Chip], list[Chip]]:
    return list(_state_chips(one)), [*_power_chips(one), *_scene_chips(one)]


def _state_chips(one: Combatant) -> Iterator[Chip]:
    yield from condition_chips(one)
    if one.standing is not Standing.FIGHTING:
        yield Chip(one.standing.capitalize(), "bad", "No longer fighting")
    if one.e_points:
        yield Chip(count(one.e_points, "E-point"), "good")
    for purpose in one.status.boosts:
        yield Chip(f"+1 PL on next {purpose}", "good")


def _tie_chips(fight: Fight, one: Combatant) -> Iterator[Chip]:
    """Who holds it, what it rides in, whom it chases and whom it obeys."""
    for grip in fight.grips:
        if grip.weapon and one.id in (grip.holder, grip.held):
            yield Chip(f"Struggling for {grip.weapon}", "warn", "Both have hold of it")
        elif grip.held == one.id:
            verb = "Strangled" if grip.strangling else "Held"
            yield Chip(f"{verb} by {fight[grip.holder].label}", "warn")
    if (ride := fight.ride_of(one)) and (post := ride.track.post_of(one.id)):
        yield Chip(f"{sentence_case(post)}, {ride.owner.label}", "info", "Its place aboard")
    for chase in fight.running_chases:
        if chase.pursuer == one.id:
            behind = f"{count(chase.gap, 'step')} behind {fight[chase.quarry].label}"
            yield Chip(behind, "info", "The gap in the chase")
    if one.master in fight:
        tie = "Obeys" if one.controllers else "Summoned by"
        yield Chip(f"{tie} {fight[one.master].label}", "info", "Fights on their side")


def _loot_chips(fight: Fight, one: Combatant) -> Iterator[Chip]:
    for loot in _carried(Same(fight)):
        if loot.held_by == one.id:
            yield Chip(f"Holds {loot.label}", "good", "It goes where they go")
    if one.held_by in fight:
        yield Chip(f"With {fight[one.held_by].label}", "info", "It goes where they go")
    elif is_loot(one):
        yield Chip("Portable", "info", "Anyone in its zone can pick it up, for free")


def _power_chips(one: Combatant) -> Iterator[Chip]:
    """What it has copied, the uses that it has left, and the GM's stand-ins."""
    if copied := one.copy and one.copy.power:
        yield Chip(f"Has copied {copied.name} {copied.level}", "good", "Uses it as its own")
    for name, left in one.counted_uses.items():
        text = f"{count(left, 'use')} left" if left else "used up"
        yield Chip(f"{name}: {text}", "info" if left else "warn", "Its uses are limited")
    for replaced, name in one.habits.stand_ins.items():
        yield Chip(f"{name} stands in for {replaced}", "info", "Until the fight ends")


def _scene_chips(one: Combatant) -> Iterator[Chip]:
    if one.bystander:
        yield Chip("Bystander", "info", "Takes no turns")
    if one.aloft:
        yield Chip("Aloft", "info", "Only another flier reaches it in melee")
    if one.trip:
        yield Chip(f"On the way to {one.trip.to}", "info", "Any other action gives it up")
    for name in one.dropped:
        yield Chip(f"Lost {name}", "warn", "It must be picked up again")
    if one.hidden:
        yield Chip("Hidden", "info", "The players cannot see it")
    elif one.out_of_sight:
        yield Chip("Out of sight", "info", "The players cannot see into its zone")
    if one.alias:
        yield Chip(f"Known as {one.alias}", "info", "The name that the players see")
    if one.orders:
        yield Chip("Has orders", "info", f"To {orders_in_words(one.orders)}")


def all_chips(fight: Fight, combatant: Combatant) -> list[Chip]:
    return [*chips_of(fight, combatant), *effect_chips(fight, combatant)]


def effect_chips(fight: Fight, bearer: Combatant) -> list[Chip]:
    """Effects that share a name are told apart by their PLs and sources (P3)."""
    if not bearer.status.effects:
        return []
    names = Counter(active.effect.name for active in bearer.status.effects)
    chips = []
    for active in bearer.status.effects:
        source = f" from {fight[active.source].label}" if active.source in fight else ""
        which = f" {active.level}{source}" if names[active.effect.name] > 1 else ""
        chips.append(effect_chip(active, which))
    return chips


@lru_cache(maxsize=4)
def _carried(seen: Same[Fight]) -> list[Combatant]:
    """Every row of the roster asks."""
    return seen.value.those(is_held)


def effect_chip(active: ActiveEffect, which: str = "", tells_its_level: bool = True) -> Chip:
    """A player may not know the PL of what someone else has done."""
    effect, at_level = active.effect, f" at PL {active.level}" if tells_its_level else ""
    parts = [f"{name} {signed(levels)} PL" for name, levels in effect.shifts.items()]
    parts += [f"{name} {rating}" for name, rating in effect.replaces.items()]
    parts += [f"{name} {active.level}" for name in effect.becomes]
    parts += [f"{purpose} total {signed(points)}" for purpose, points in effect.bonuses.items()]
    parts += [f"{purpose} dice assigned {face}" for purpose, face in effect.faces.items()]
    parts += [grant.replace("-", " ") for grant in effect.grants]
    if effect.holds:
        parts.append(f"held{at_level}")
    if effect.costs_actions:
        parts.append(f"costs {count(effect.costs_actions, 'action')} a turn")
    if effect.controls:
        parts.append("fights for its source’s side")
    if effect.extra_action:
        parts.append("one more action a turn")
    if effect.harms:
        parts.append(f"{'lethal ' if effect.lethal else ''}damage{at_level} as each turn ends")
    parts += [f"immune to {tag}" for tag in effect.immune]
    lasting = ", kept up" if effect.lasts is Lasts.KEPT_UP else ""
    if active.turns_left:
        lasting = f", {_time_left(active.turns_left)}"
    detail = "; ".join(parts) or "A power or an event has left it"
    return Chip(effect.name + which + lasting, "info", detail)


def _time_left(turns: int) -> str:
    return span(turns) if turns else "last turn"


def verdict_on(fight: Fight) -> str:
    """How a fight came out; empty while it is undecided."""
    return verdict(fight.result) if fight.result else ""


def looks_of(combatant: Combatant) -> list[Chip]:
    """How hurt someone looks, with no numbers."""
    body = combatant.track
    if not isinstance(body, Body):
        return track_chips(body, combatant)
    if body.condition is not Condition.UP:
        return [Chip(body.condition.capitalize(), "bad", "Down, and cannot act")]
    wound = "Badly wounded" if body.lost > 1 else "Wounded"
    chips = [Chip(wound, "warn", "−1 PL to actions and dodging")] if body.wounded else []
    if body.dazes:
        chips.append(Chip("Dazed", "warn", "−1 PL to an action"))
    return chips or [Chip("Hurt" if body.lost else "Unhurt", "", "How they look to you")]


def stranger_chips(fight: Fight, stranger: Combatant) -> list[Chip]:
    """The roster's chips, with looks in place of the damage track."""
    looks, counted = _looks_and_counts(stranger)
    return looks + [chip for chip in chips_of(fight, stranger) if chip not in counted]


@cache_by_identity
def _looks_and_counts(stranger: Combatant) -> tuple[list[Chip], list[Chip]]:
    return looks_of(stranger), track_chips(stranger.track, stranger)
