"""What a fighter has decided to do, which becomes a command once the real fight is looked at.

An order is given the fight, the table (to pick at random), the actor and any target. It answers
with a command, or with `None` if it cannot be done.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from powerpatch.base.values import evolve
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Purpose
from powerpatch.rules.combat.attacks.engagement import obstacle
from powerpatch.rules.combat.attacks.options import AttackOption
from powerpatch.rules.combat.attacks.platforms import attacks_in
from powerpatch.rules.combat.attacks.reach import mover
from powerpatch.rules.combat.attacks.situations import Situation
from powerpatch.rules.combat.commands.attacking import MakeAttack
from powerpatch.rules.combat.commands.pacing import EndTurn
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.state.track import Carrier
from powerpatch.rules.combat.turns.action import Action
from powerpatch.rules.scenes.orders import Punches
from powerpatch.simulation.tactics.attacking import (
    AttackChoice,
    Style,
    is_open,
    promise_of,
    readying,
    swings_at,
)
from powerpatch.simulation.tactics.foresight import is_allowed

_WORTH_AN_E_POINT = 0.18  # of one enemy put out


class FighterOrder(Hashable, Protocol):
    def __call__(self, *given: Any, **named: Any) -> FightCommand | None: ...


class Instruction(NamedTuple):
    order: FighterOrder
    target: str = ""


@dataclass(frozen=True)
class Give:
    """A command that needs no more thought. `field` takes the actor's id."""

    command: FightCommand
    field: str = ""

    def __call__(self, fight: Fight, table: Table, actor: str) -> FightCommand:
        return evolve(self.command, **{self.field: actor}) if self.field else self.command


WAIT = Give(EndTurn())


class Strike(NamedTuple):
    """Attack the target, after any reloading or readying."""

    swing: AttackChoice
    catches: int = 1  # in an area
    buys: bool = False  # the extra PL, if it helps enough
    barrier: str = ""  # a door, window or wall, in place of a target

    def __call__(self, fight: Fight, table: Table, who: str, whom: str = "") -> FightCommand | None:
        actor, swing = fight[who], self.swing
        target = mover(fight, whom) if swing.at_its_vehicle else fight[whom or self.barrier]
        options = {option.name: option for option in attacks_in(fight, actor)}
        if not (swing.using in options and is_open(fight, actor, target, options[swing.using])):
            # A sketch leaves out a few things, such as a struggle for the weapon.
            if not (swings := swings_at(fight, actor, target, Style())):
                return None
            swing = max(swings, key=lambda other: promise_of(fight, actor, target, other))
        if first := readying(fight, actor, swing.using):
            return first
        option, second = options[swing.using], options.get(swing.second)
        if (
            not second
            or readying(fight, actor, second.name)
            or obstacle(fight, actor, target, second)
        ):
            swing = swing._replace(second="")
        return MakeAttack(
            targets=self._caught(fight, actor, target, option, table),
            using=swing.using,
            second=swing.second,
            situations=(Situation.TEAM_ATTACK,) if swing.ganging_up else (),
            pull=_pulls(actor, target, option),
            boosts=_boosts(fight, actor, target, swing) if self.buys else (),
        )

    def _caught(
        self, fight: Fight, actor: Combatant, target: Combatant, option: AttackOption, table: Table
    ) -> tuple[str, ...]:
        if not option.area or self.catches == 1:
            return (target.id,)

        def is_caught(other: Combatant) -> bool:
            return is_worth_attacking(fight, other) and not obstacle(fight, actor, other, option)

        foes = [foe for foe in fight.those(is_enemy_of, actor.side) if foe.own_side != actor.side]
        return _with_those_near(target, foes, is_caught, self.catches, table)


@dataclass(frozen=True)
class Attempt:
    """Any other action, on the target if `field` takes one, after any readying."""

    action: FightCommand
    field: str = ""
    power: str = ""  # that it uses
    catches: int = 1  # of the target's side, in an area

    def on(self, *targets: str) -> FightCommand:
        if not self.field:
            return self.action
        named = targets if self.field in ("targets", "bringing") else targets[0]
        return evolve(self.action, **{self.field: named})

    def out_of_turn(self, actor: str, target: str) -> FightCommand:
        """As it would go if it were ready now."""
        command = self.on(target)
        if isinstance(command, Action):
            return replace(command, actor=actor, free=True)
        return evolve(command, **{command.subject_field(): actor})

    def __call__(self, fight: Fight, table: Table, who: str, whom: str = "") -> FightCommand:
        actor, target = fight[who], fight[whom or who]
        if self.power and (first := readying(fight, actor, self.power)):
            return first
        if self.catches == 1:
            command = self.on(target.id)
        else:
            fellows = fight.those(_is_in_sight_on, target.side)

            def is_caught(other: Combatant) -> bool:
                return is_allowed(self.out_of_turn(who, other.id), fight)

            command = self.on(*_with_those_near(target, fellows, is_caught, self.catches, table))
        riders = (o for o in attacks_in(fight, actor) if o.name == self.power and whom)
        pull = next((_pulls(actor, target, option) for option in riders), None)
        return command if pull is None else evolve(command, pull=pull)


def is_enemy_of(combatant: Combatant, side: str) -> bool:
    """One who is in the fight and can be seen. A vehicle counts, for those aboard."""
    foe = combatant.side != side and not (combatant.is_neutral or combatant.hidden)
    fights = combatant.takes_turns or isinstance(combatant.track, Carrier)
    return foe and fights and combatant.is_fighting


def is_worth_attacking(fight: Fight, enemy: Combatant) -> bool:
    """A vehicle is left alone once it can do nothing and nobody aboard is fighting."""
    track = enemy.track
    if not isinstance(track, Carrier) or track.acts:
        return enemy.is_fighting
    return enemy.is_fighting and any(c.is_fighting for c in track.seated(fight))


def _is_in_sight_on(combatant: Combatant, side: str) -> bool:
    return combatant.side == side and combatant.is_belligerent and not combatant.hidden


def _pulls(actor: Combatant, target: Combatant, option: AttackOption) -> bool | None:
    """Where its orders differ from its stance."""
    punches = actor.orders and actor.orders.punches
    if not (punches and option.can_be_pulled and target.track.is_person):
        return None
    pulls = punches is Punches.PULLED
    return None if pulls == actor.habits.pulls_punches else pulls


def _boosts(
    fight: Fight, actor: Combatant, target: Combatant, swing: AttackChoice
) -> tuple[Purpose, ...]:
    """The roll that the extra PL helps most, if it helps enough."""
    if not actor.purse.points:
        return ()
    plain = promise_of(fight, actor, target, swing).worth
    gains = {}
    for purpose in (Purpose.ATTACK, Purpose.DAMAGE):
        eager = actor.with_status(boosts=(purpose,))
        gains[purpose] = promise_of(fight, eager, target, swing).worth - plain
    best = max(gains, key=gains.__getitem__)
    return (best,) if gains[best] >= _WORTH_AN_E_POINT else ()


def _with_those_near(
    target: Combatant,
    others: list[Combatant],
    is_caught: Callable[[Combatant], bool],
    most: int,
    table: Table,
) -> tuple[str, ...]:
    """The target, and more of `others` from its zone at random."""
    near, caught = [c for c in others if c.id != target.id and c.zone == target.zone], [target.id]
    while near and len(caught) < most:
        crowded = len(near) > most - len(caught)
        if is_caught(other := near.pop(table.pick(len(near)) if crowded else 0)):
            caught.append(other.id)
    return tuple(caught)
