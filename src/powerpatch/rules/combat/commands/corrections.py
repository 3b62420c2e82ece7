"""The GM's last word on any value, and each character's remembered choices."""

from dataclasses import dataclass, field, replace

from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.names import check_name, folded
from powerpatch.base.values import specified
from powerpatch.dice.rating import Rating
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.attacks.aftermath import release_the_fallen
from powerpatch.rules.combat.events import Corrected, Deed, Did
from powerpatch.rules.combat.state.body import Body
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.harm import Condition
from powerpatch.rules.combat.state.ratings import find_power, rating_of
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.command import Someone
from powerpatch.rules.epoints import Ask
from powerpatch.rules.renaming import relabelled

_MOST = 999


@dataclass(frozen=True, kw_only=True)
class Correct(FightCommand):
    """Set any of a combatant's values. What is left out stays as it is."""

    who: Someone
    label: str | None = None
    attributes: dict[Attribute, Rating] = field(default_factory=dict)
    health_lost: int | None = None
    wounded: bool | None = None
    dazes: int | None = None
    condition: Condition | None = None
    turns_left: int | None = None  # until waking or death
    e_points: int | None = None
    actions: int | None = None  # left this turn
    initiative: int | None = None

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        for name in ("health_lost", "dazes", "e_points", "actions", "initiative"):
            if not 0 <= (getattr(self, name) or 0) <= _MOST:
                raise Refusal(f"“{name.replace('_', ' ')}” must be from 0 to {_MOST}.")
        before = fight[self.who]
        after = self._label(fight, before)
        changed = {a: r for a, r in self.attributes.items() if r != _rating(before, a)}
        after = replace(after, corrections=before.corrections | changed)
        after = after.with_status(**specified(e_points=self.e_points))
        if isinstance(after.track, Body):
            after = after.with_track(self._body(after, after.track, table))
        elif self.condition and not isinstance(after.track, Carrier):
            after = after.with_track(replace(after.track, condition=self.condition))
        corrected = self._slot(fight.with_combatants(after), before.id)
        was, now = _values(fight, before.id), _values(corrected, before.id)
        if was == now:
            raise Refusal(f"That changes nothing about {before.label}.")
        for what, value in now.items():
            if value != was[what]:
                old_name = before.label if what == "label" else ""
                table.note(Corrected(before.id, what, str(value), old_name))
        return release_the_fallen(relabelled(corrected, before), table)

    def _label(self, fight: Fight, combatant: Combatant) -> Combatant:
        if self.label is None:
            return combatant
        check_name(self.label, "label")
        if any(folded(c.label) == folded(self.label) for c in fight.everyone if c is not combatant):
            raise Refusal(f"Someone else is already called {self.label}.")
        return replace(combatant, label=self.label.strip())

    def _body(self, owner: Combatant, old: Body, table: Table) -> Body:
        if self.turns_left is not None and self.turns_left < 0:
            raise Refusal("“turns left” cannot be negative.")
        body = replace(
            old, **specified(lost=self.health_lost, wounded=self.wounded, dazes=self.dazes)
        )
        condition = self.condition or old.condition
        full = rating_of(owner, Attribute.HEALTH).level
        if condition is Condition.UP and body.lost > full and body.lost != old.lost:
            condition = Condition.DYING
        if condition is Condition.UP:
            return replace(body.awake(), lost=min(body.lost, max(full, 0)))
        if condition is Condition.DYING and old.condition is not condition:
            body = body.dying(owner, table)
        elif condition is not old.condition:
            rousable = condition is Condition.OUT and body.lost <= full
            body = replace(body, condition=condition, turns_left=None, rousable=rousable)
        if self.turns_left not in (None, old.turns_left) and condition is not Condition.DEAD:
            body = replace(body, turns_left=self.turns_left)
        return body

    def _slot(self, fight: Fight, who: str) -> Fight:
        if who not in fight.slots:
            return fight
        old = fight.slots[who]
        fight = fight.with_slot(who, **specified(total=self.initiative, actions=self.actions))
        new, queue = fight.slots[who], fight.queue
        if new.actions > old.actions and who not in queue:
            queue = (*queue[:1], who, *queue[1:])
        if new.total == old.total:
            return replace(fight, queue=queue)

        def by_total(line: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(sorted(line, key=lambda other: -fight.slots[other].total))

        return replace(fight, order=by_total(fight.order), queue=by_total(queue))


def _rating(combatant: Combatant, attribute: Attribute) -> Rating:
    return combatant.corrections.get(attribute) or combatant.sheet[attribute]


def _values(fight: Fight, who: str) -> dict[str, object]:
    combatant = fight[who]
    values: dict[str, object] = {a.capitalize(): _rating(combatant, a) for a in Attribute}
    values |= {"label": combatant.label, "E-points": combatant.status.e_points}
    values |= {"condition": combatant.track.condition}
    if isinstance(body := combatant.track, Body):
        values |= {"Health lost": body.lost, "wounded": "yes" if body.wounded else "no"}
        values |= {"dazes": body.dazes}
        values |= {"turns left": "none" if body.turns_left is None else body.turns_left}
    if slot := fight.slots.get(who):
        values |= {"actions": slot.actions, "initiative": slot.total}
    return values


@dataclass(frozen=True, kw_only=True)
class OnlyDying(FightCommand):
    """The GM rules that someone who was killed is only dying (Damage)."""

    who: Someone

    works_between_fights = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        victim = fight[self.who]
        if not isinstance(victim.track, Body) or victim.track.condition is not Condition.DEAD:
            raise Refusal(f"{victim.label} is not dead.")
        table.note(Did(Deed.SPARED, victim.id))
        return fight.with_combatants(victim.with_track(victim.track.dying(victim, table)))


@dataclass(frozen=True, kw_only=True)
class SetHabits(FightCommand):
    """`boosts` are the next rolls on which it spends an E-point for the extra PL (B7)."""

    who: Someone
    real_dice: bool | None = None
    ask: Ask | None = None
    pulls_punches: bool | None = None
    boosts: tuple[Purpose, ...] | None = None

    works_between_fights = True
    is_aside = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        combatant = fight[self.who]
        choices = specified(
            real_dice=self.real_dice, ask=self.ask, pulls_punches=self.pulls_punches
        )
        habits = replace(combatant.habits, **choices)
        if self.boosts and not combatant.status.e_points:
            raise Refusal(f"{combatant.label} has no E-point to spend.")
        if self.boosts is not None:
            combatant = combatant.with_status(boosts=tuple(dict.fromkeys(self.boosts)))
        table.note(Did(Deed.CHANGED_HABITS, combatant.id))
        return fight.with_combatants(replace(combatant, habits=habits))


@dataclass(frozen=True, kw_only=True)
class Substitute(FightCommand):
    """Let a power stand in for an attribute or a kind of roll; with no power, stop (Note 2)."""

    who: Someone
    replaces: str
    power: str = ""

    def apply(self, fight: Fight, table: Table) -> Fight:
        combatant, key = fight[self.who], folded(self.replaces)
        if key not in (*Attribute, *Purpose):
            raise unknown("attribute or kind of roll called", self.replaces, (*Attribute, *Purpose))
        stand_ins = {k: power for k, power in combatant.habits.stand_ins.items() if k != key}
        if self.power:
            stand_ins[key] = find_power(combatant, self.power).name
        table.note(Corrected(combatant.id, f"stand-in for {key}", stand_ins.get(key, "none")))
        habits = replace(combatant.habits, stand_ins=stand_ins)
        return fight.with_combatants(replace(combatant, habits=habits))
