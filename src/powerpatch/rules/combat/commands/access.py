"""Losing powers and getting them back: Gizmos, forms, magic, limitations and Gadgets."""

from dataclasses import dataclass
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.dice.contest import LOST_OR_NOT, Degree
from powerpatch.dice.pool import Pool
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Vulnerability, VulnerabilityKind
from powerpatch.rules.combat.attacks.aftermath import drop_power, stop_keeping_up
from powerpatch.rules.combat.attacks.contests import Contender, contend
from powerpatch.rules.combat.commands.grappling import Grab
from powerpatch.rules.combat.events import Happened, Happening
from powerpatch.rules.combat.state.access import Ritual, gizmo_of
from powerpatch.rules.combat.state.casting import interrupted, must_prepare
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.ratings import trait_pool
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.combat.turns.timers import finish_dressing
from powerpatch.rules.command import Someone
from powerpatch.rules.duration import roll_duration


@dataclass(frozen=True, kw_only=True)
class LoseGizmo(FightCommand):
    """A Gizmo or Talisman is taken, or taken off, and every power goes with it."""

    who: Someone

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        owner = fight[self.who]
        table.note(Happened(Happening.LOST_GIZMO, owner.id, thing=_worn_gizmo(owner).title))
        return _cut_off(fight, owner, table, gizmo_gone=True, suiting_up=None)


@dataclass(frozen=True, kw_only=True)
class SnatchGizmo(Grab):
    """Grab a Gizmo or Talisman as for a grapple. A suit comes off only someone helpless."""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        owner = fight[self.target]
        gizmo = _worn_gizmo(owner)
        if gizmo.suit and not owner.is_helpless:
            raise Refusal(f"{owner.label}’s {gizmo.title} is a suit: it cannot be snatched.")
        fight, hit = self.reach_for(fight, actor, table)
        news = Happening.SNATCHED if hit.won else Happening.SNATCH_MISSED
        table.note(Happened(news, actor.id, owner.id, gizmo.title))
        return LoseGizmo(who=owner.id).apply(fight, table) if hit.won else fight


@dataclass(frozen=True, kw_only=True)
class PutOnGizmo(Action):
    """An amulet takes one action; a suit takes 1D6+1 turns of doing nothing else."""

    works_between_fights = True

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        gizmo, access = _gizmo(actor), actor.status.access
        if not access.gizmo_gone or access.suiting_up is not None:
            raise Refusal(f"{actor.label} already has the {gizmo.title}.")
        if not gizmo.suit:
            return fight.with_combatants(finish_dressing(actor, table))
        turns = table.timer(actor.id, "turns to suit up", plus=1)
        table.note(Happened(Happening.SUITING_UP, actor.id, thing=gizmo.title, turns=turns))
        return fight.with_combatants(actor.with_access(suiting_up=_counting_this_one(fight, turns)))


@dataclass(frozen=True, kw_only=True)
class Transform(Action):
    """A Transformer changes form, either way. Only one of the two has powers."""

    works_between_fights = True

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        _require(actor, VulnerabilityKind.TRANSFORMER)
        if actor.status.access.everyday_form:
            table.note(Happened(Happening.TRANSFORMED, actor.id))
            return fight.with_combatants(actor.with_access(everyday_form=False))
        table.note(Happened(Happening.CHANGED_BACK, actor.id))
        return _cut_off(fight, actor, table, everyday_form=True)


@dataclass(frozen=True, kw_only=True)
class Chant(Action):
    """The action that Spellcraft costs before each use of a power."""

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        _require(actor, VulnerabilityKind.SPELLCRAFT)
        if not fight.is_under_way:
            raise Refusal("Between fights there is no need to chant: just use the power.")
        if actor.status.access.chanted:
            raise Refusal(f"{actor.label} already has a spell ready.")
        table.note(Happened(Happening.CHANTED, actor.id))
        return fight.with_combatants(actor.with_access(chanted=True))


@dataclass(frozen=True, kw_only=True)
class Prepare(Action):
    """The action that a slow power costs before each use (P9)."""

    power: str

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        slow = tuple(power for power in actor.powers if power.limits.prepared)
        power = actor.power_named(self.power, slow, "power that needs preparing")
        if not fight.is_under_way:
            raise Refusal("Between fights there is no need to prepare: just use the power.")
        if not must_prepare(fight, actor, power):
            raise Refusal(f"{actor.label} already has {power.name} ready.")
        table.note(Happened(Happening.PREPARED, actor.id, thing=power.name))
        return fight.with_combatants(
            actor.with_access(prepared=(*actor.status.access.prepared, power.name))
        )


@dataclass(frozen=True, kw_only=True)
class BeginRitual(Action):
    """Ready one use of a power, which takes the Duration of the PL that is wanted."""

    power: str
    level: int | None = None  # by default, the power's own

    works_between_fights = True

    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight:
        _require(actor, VulnerabilityKind.RITUAL)
        actor = interrupted(actor, table).with_access(ritual=None)
        power = actor.power_named(self.power, actor.powers)
        level = power.level if self.level is None else self.level
        if not 0 <= level <= power.level:
            raise Refusal(f"A ritual for {power.name} is at a PL from 0 to {power.level}.")
        turns = roll_duration(level, actor.id, "length of the ritual", table)
        if turns is None:
            raise Refusal("A ritual at PL 8 would take forever: choose a lower PL.")
        table.note(Happened(Happening.RITUAL_BEGAN, actor.id, thing=power.name, turns=turns))
        ritual = Ritual(power.name, level, _counting_this_one(fight, turns))
        return fight.with_combatants(actor.with_access(ritual=ritual))


@dataclass(frozen=True, kw_only=True)
class SwitchPower(FightCommand):
    """A limitation starts or stops applying, or a Gadget is lost or mended."""

    who: Someone
    power: str
    on: bool | None = None  # by default, the other way from how it is

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        owner = fight[self.who]
        limited = tuple(power for power in owner.sheet.powers if power.is_limited)
        power = owner.power_named(self.power, limited, "limited power or Gadget")
        on = power.name in owner.status.access.switched_off
        if self.on is not None and self.on != on:
            raise Refusal(f"{owner.label}’s {power.name} is already {'on' if self.on else 'off'}.")
        news = Happening.SWITCHED_ON if on else Happening.SWITCHED_OFF
        table.note(Happened(news, owner.id, thing=power.name))
        return _switched(fight, owner, power, on, table)


@dataclass(frozen=True, kw_only=True)
class StrainGadget(FightCommand):
    """Roll a Gadget's PL against a difficulty. If it loses, it is off until it is mended."""

    who: Someone
    power: str
    difficulty: Rating = Rating(1)

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        owner = fight[self.who]
        gadgets = tuple(power for power in owner.powers if power.gadget)
        gadget = owner.power_named(self.power, gadgets, "working Gadget")
        ours = Contender(owner.id, Purpose.RESIST, trait_pool(owner, gadget))
        strain = Contender("", Purpose.TASK, Pool(self.difficulty, "strain"))
        fight, degree = contend(fight, ours, strain, table, LOST_OR_NOT)
        if degree >= Degree.TIE:
            table.note(Happened(Happening.GADGET_HELD, owner.id, thing=gadget.name))
            return fight
        table.note(Happened(Happening.GADGET_FAILED, owner.id, thing=gadget.name))
        return _switched(fight, fight[owner.id], gadget, False, table)


def _switched(fight: Fight, owner: Combatant, power: Power, on: bool, table: Table) -> Fight:
    off = tuple(name for name in owner.status.access.switched_off if name != power.name)
    if on:
        return fight.with_combatants(owner.with_access(switched_off=off))
    fight = fight.with_combatants(owner.with_access(switched_off=(*off, power.name)))
    return drop_power(fight, owner.id, power, table)


def _cut_off(fight: Fight, owner: Combatant, table: Table, **access: Any) -> Fight:
    """With every power gone, so are the effects that it was keeping up."""
    return stop_keeping_up(
        fight.with_combatants(owner.with_access(**access)), owner.id.__eq__, table
    )


def _counting_this_one(fight: Fight, turns: int) -> int:
    """Work that is begun in a turn of a fight has that turn as its first."""
    return turns - fight.is_under_way


def _gizmo(owner: Combatant) -> Vulnerability:
    gizmo = gizmo_of(owner.sheet)
    if gizmo is None:
        raise Refusal(f"{owner.label} has no Gizmo or Talisman.")
    return gizmo


def _worn_gizmo(owner: Combatant) -> Vulnerability:
    gizmo, access = _gizmo(owner), owner.status.access
    if access.gizmo_gone and access.suiting_up is None:
        raise Refusal(f"{owner.label} is already without the {gizmo.title}.")
    return gizmo


def _require(actor: Combatant, kind: VulnerabilityKind) -> None:
    if not actor.sheet.has(kind):
        raise Refusal(f"{actor.label} does not have the vulnerability {kind.capitalize()}.")
