"""Giving a villain its orders, which are the GM's secret."""

from dataclasses import dataclass, replace

from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name
from powerpatch.base.references import CombatantIds
from powerpatch.dice.events import Event
from powerpatch.dice.table import Table
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, FightCommand
from powerpatch.rules.combat.turns.staging import checked_orders
from powerpatch.rules.command import Someone
from powerpatch.rules.scenes.orders import Flees, Orders, Punches


@dataclass(frozen=True)
class OrdersGiven(Event):
    to: CombatantIds
    orders: Orders | None


@dataclass(frozen=True, kw_only=True)
class SetOrders(FightCommand):
    """Replace the orders that the lab, Suggest and Play the NPCs follow. With none, clear them.

    A member of the cast keeps them for any later scene that gives it no others.
    """

    who: Someone
    guards: str = ""
    goes_for: str = ""  # a name, which covers all its copies
    punches: Punches | None = None
    flees: Flees | None = None
    leader: str = ""
    whole_group: bool = False  # all the copies that joined with it
    keep: bool = True  # or they are for this fight only

    works_between_fights = True
    is_aside = True

    def apply(self, fight: Fight, table: Table) -> Fight:
        one = fight[self.who]
        if not one.takes_turns:
            raise Refusal(f"{one.label} takes no turns, and so takes no orders.")
        orders = self._orders(fight)

        def told(other: Combatant) -> Combatant:
            is_kept = other.member and (self.keep or not fight.is_under_way)
            habits = replace(other.habits, orders=orders) if is_kept else other.habits
            return replace(other, orders=orders, habits=habits)

        copies = [c for c in fight.combatants if c.group == one.group]
        party = copies if self.whole_group and one.group else [one]
        table.note(OrdersGiven(tuple(c.id for c in party), orders))
        return fight.with_combatants(*map(told, party))

    def _orders(self, fight: Fight) -> Orders | None:
        """Between fights there is no scene to check their names against."""
        names = [name.strip() for name in (self.guards, self.goes_for, self.leader)]
        for name in filter(None, names):
            check_name(name)
        orders = Orders(names[0], names[1], self.punches, self.flees, names[2])
        if orders == Orders():
            return None
        return checked_orders(fight, orders) if fight.is_under_way else orders
