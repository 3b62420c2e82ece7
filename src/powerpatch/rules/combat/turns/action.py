"""Something that costs its actor an action."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.dice.table import Table
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach
from powerpatch.rules.combat.attacks.aftermath import stop_keeping_up
from powerpatch.rules.combat.attacks.reach import check_contact, swoop
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.casting import (
    after_casting,
    after_use,
    check_prepared,
    check_uses_left,
    interrupted,
    needs_readying,
)
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.progress import move_on
from powerpatch.rules.command import Someone
from powerpatch.rules.powers.effects import Grant


@dataclass(frozen=True, kw_only=True)
class Action(FightCommand, abstract=True):
    """Something that costs its actor an action, and with it a daze (D2)."""

    actor: Someone = ""  # by default, whoever is acting
    free: bool = False  # the GM allows it out of turn and unprepared; the turn stays where it is
    anyway: bool = False  # the GM overrules reach and limitations

    is_attack: ClassVar[bool] = False
    is_travel: ClassVar[bool] = False

    @abstractmethod
    def act(self, fight: Fight, actor: Combatant, table: Table) -> Fight: ...

    def apply(self, fight: Fight, table: Table) -> Fight:
        fight = self.take(fight, table)
        return fight if self.free else move_on(fight, table)

    def take(self, fight: Fight, table: Table) -> Fight:
        """The action and its cost, without moving on to whoever is next."""
        actor = self.actor_in(fight)
        if not self.costs_an_action(fight, actor):
            return self.act(fight, actor, table)
        if actor.trip and not (self.is_travel or self.free):
            table.note(Did(Deed.GAVE_UP_TRIP, actor.id, thing=actor.trip.to))
            fight = fight.with_combatants(replace(actor, trip=None))
        if self.is_attack:
            fight = engage(fight, actor.id, table)
        if fight.is_under_way and not self.free:
            fight = fight.with_combatants(interrupted(fight[actor.id], table))
        spells = self._spells(fight, actor)
        fight = self.act(fight, fight[actor.id], table)
        for power in spells:
            caster = after_casting(fight[actor.id], power)
            fight = fight.with_combatants(after_use(fight, caster, power))
        if actor.track.is_dazed:  # a daze taken during the action is for the next one
            acted = fight[actor.id]
            fight = fight.with_combatants(acted.with_track(acted.track.after_action()))
        if self.free or not fight.is_under_way:
            return fight
        return fight.less_an_action(actor.id)

    def actor_in(self, fight: Fight) -> Combatant:
        actor = fight[self.actor] if self.actor else acting(fight)
        if not actor.is_up:
            raise Refusal(f"{actor.label} is {actor.track.condition}, and cannot act.")
        spells = self._spells(fight, actor)
        for power in () if self.anyway else spells:
            check_uses_left(actor, power)
        if self.free:
            return actor
        if fight.is_under_way and actor is not fight.active:
            raise Refusal(f"It is not {actor.label}’s turn.")
        if fight.is_under_way and not fight.has_action(actor):
            raise Refusal(f"{actor.label} cannot act again this turn: move on to the next.")
        for power in spells:
            check_prepared(fight, actor, power)
        return actor

    def costs_an_action(self, fight: Fight, actor: Combatant) -> bool:
        return True

    def check_free_to_attack(self, fight: Fight, actor: Combatant, reach: Reach) -> None:
        if self.free:
            return
        if Grant.EVADING in actor.grants:
            raise Refusal(f"{actor.label} is evading, and cannot attack this turn.")
        if reach is not Reach.MENTAL and fight.hold_on(actor):
            raise Refusal(f"{actor.label} is held, and must break free first.")

    def lay_hands_on(self, fight: Fight, actor: Combatant, who: str, table: Table) -> Fight:
        """Refuse someone who is out of arm's reach, and land to reach one below (Z2, Z4)."""
        check_contact(fight, actor, fight[who], self.anyway)
        return swoop(fight, actor.id, fight[who].id, table)

    def powers_used(self, fight: Fight, actor: Combatant) -> tuple[str, ...]:
        """The names of what it rolls or uses. Any that is a slow power or a spell must be ready."""
        return ()

    def _spells(self, fight: Fight, actor: Combatant) -> list[Power]:
        """Those that it uses which must be ready, or whose uses are counted."""
        slow = [
            power for power in actor.powers if needs_readying(actor, power) or power.limits.uses
        ]
        if not slow:
            return []
        names = set(map(folded, self.powers_used(fight, actor)))
        return [power for power in slow if folded(power.name) in names]


def engage(fight: Fight, attacker: str, table: Table) -> Fight:
    """Whoever attacks drops what it was keeping up, and can no longer evade this turn (T3)."""
    if fight.last_result:  # this is no longer tending the fallen (S5)
        fight = replace(fight, last_result=None)
    return stop_keeping_up(fight, attacker.__eq__, table).with_slot(attacker, attacked=True)


def acting(fight: Fight) -> Combatant:
    if fight.active is None:
        raise Refusal("Nobody is acting. Say who does this, or move on to the next turn.")
    return fight.active
