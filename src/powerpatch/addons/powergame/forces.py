"""Forces: a whole unit as one combatant (Y4)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from powerpatch.addons.checks import check_option
from powerpatch.addons.forces import ForceFormed, force_modifier, named_units, split_force
from powerpatch.base.errors import Refusal
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.staging import with_goals_widened
from powerpatch.rules.command import Someone
from powerpatch.rules.encounter import Entry
from powerpatch.rules.powers.effects import A_WHOLE_UNIT, ActiveEffect, Effect, Grant, Lasts

_NAME = "Force of "
_REACHES = (Purpose.ATTACK, Purpose.DAMAGE, Purpose.RESIST)


def size_of(combatant: Combatant) -> int:
    """The effect is all that makes a force, so that removing it leaves nothing behind."""
    return next(filter(None, map(_size_in, combatant.status.effects)), 1)


def as_force(combatant: Combatant, size: int) -> Combatant:
    single = combatant.without_effects(lambda active: bool(_size_in(active)))
    if not (modifier := force_modifier(size)):
        return single
    effect = Effect(
        f"{_NAME}{size}",
        bonuses=dict.fromkeys(_REACHES, modifier),
        grants=(Grant.MASSED,),
        lasts=Lasts.UNTIL_REMOVED,
    )
    return single.with_effect(ActiveEffect(effect, public_name=A_WHOLE_UNIT))


def muster_force(fight: Fight, entry: Entry, copies: Sequence[str]) -> Fight:
    """A unit is never one of the cast, who would carry its modifier into later fights."""
    return fight.with_combatants(
        *(as_force(replace(fight[who], member=""), entry.force) for who in copies)
    )


@dataclass(frozen=True, kw_only=True)
class FormForce(FightCommand):
    """Let a combatant stand for a unit of `size` like it. A size of 1 is one person again."""

    target: Someone
    size: int

    def apply(self, fight: Fight, table: Table) -> Fight:
        check_option(fight, "forces")
        unit = fight[self.target]
        if unit.member:
            raise Refusal(f"{unit.label} is one of the cast, and cannot stand for a whole unit.")
        if not unit.track.is_person:
            raise Refusal(f"{unit.label} is a vehicle or an object, so cannot be a force.")
        table.note(ForceFormed(unit.id, (self.size,)))
        return fight.with_combatants(as_force(unit, self.size))


@dataclass(frozen=True, kw_only=True)
class SplitForce(FightCommand):
    """Split a force into so many `units`, or to match a size. Each keeps its wounds and turn."""

    target: Someone
    units: int | None = None
    against: int | None = None

    def apply(self, fight: Fight, table: Table) -> Fight:
        check_option(fight, "forces")
        whole = fight[self.target]
        sizes = split_force(size_of(whole), units=self.units, against=self.against)
        named = named_units(whole.label, sizes, [one.label for one in fight.everyone])
        table.note(ForceFormed(whole.id, tuple(sizes)))
        ids = (whole.id, *(f"c{fight.joined + n}" for n in range(1, len(sizes))))
        group = whole.group or f"g{fight.joined + 1}"
        parts = [
            as_force(replace(whole, id=id, label=label, group=group), size)
            for id, (label, size) in zip(ids, named.items(), strict=True)
        ]
        parts[1:] = (part.with_status(e_points=0, boosts=()) for part in parts[1:])

        def widened(line: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(part for who in line for part in (ids if who == whole.id else (who,)))

        fight = replace(
            fight,
            combatants=tuple(p for c in fight.combatants for p in (parts if c is whole else (c,))),
            order=widened(fight.order),
            queue=widened(fight.queue),
            slots=fight.slots | {id: fight.slots[whole.id] for id in ids if fight.turn},
            joined=fight.joined + len(sizes) - 1,
        )
        return with_goals_widened(fight)


def _size_in(active: ActiveEffect) -> int:
    size = active.effect.name.removeprefix(_NAME)
    return int(size) if Grant.MASSED in active.effect.grants and size.isdecimal() else 0
