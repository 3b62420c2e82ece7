"""Initiative: who acts first, and who acts twice (T1, T2)."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from powerpatch.dice.contest import Degree, Roll, degree_of
from powerpatch.dice.pool import Pool
from powerpatch.dice.table import Table
from powerpatch.rules.attributes import Attribute, Purpose
from powerpatch.rules.combat.events import Deed, Did
from powerpatch.rules.combat.state.combatant import Combatant
from powerpatch.rules.combat.state.fight import Fight, Ride, Slot
from powerpatch.rules.combat.state.ratings import pool_of
from powerpatch.rules.combat.turns.stepper import Share, Stepper
from powerpatch.rules.epoints import Purse
from powerpatch.rules.powers.effects import Grant

MOST_ACTIONS = 3  # in a turn (P6)


@dataclass(frozen=True)
class Entrant:
    """All that the order of a turn needs to know of someone, besides its total."""

    actions: int
    roll: Roll | None
    unit: Hashable = None  # those with the same value take one roll
    side: str = ""  # if it counts as an opponent for critical initiative
    ready: bool = False  # to act, and so perhaps to act twice
    spends: bool = False  # anything on its roll, besides a reroll


def initiative_pool(fight: Fight, combatant: Combatant) -> Pool:
    return initiative_roll(fight, combatant)[1]


def initiative_roll(fight: Fight, combatant: Combatant) -> tuple[Combatant, Pool]:
    """Who rolls a combatant's initiative, and what: one roll serves a vehicle and its crew (V1)."""
    ride = _commanding(fight, combatant)
    roll = ride.track.initiative(fight, ride.owner) if ride else None
    return roll or (combatant, pool_of(combatant, Attribute.WITS, Purpose.INITIATIVE))


def entrant_of(fight: Fight, combatant: Combatant) -> Entrant:
    """One action, and one more for each power or effect that gives one (P6)."""
    extra = sum(power.extra_action for power in combatant.powers)
    extra += sum(active.effect.extra_action for active in combatant.effects_in_force)
    ride = _commanding(fight, combatant)
    alert = combatant.is_fighting and Grant.SURPRISED not in combatant.grants
    head = ride.owner if ride else combatant
    unit: Hashable = head.id
    if head.shares_initiative:
        unit = (head.group, head.side, initiative_pool(fight, combatant).dice)
    rolls = alert and not combatant.bystander and bool(ride or combatant.track.acts)
    return Entrant(
        actions=min(1 + extra, MOST_ACTIONS) if combatant.takes_turns else 0,
        roll=_boosted_roll(fight, combatant)[0] if rolls else None,
        unit=unit if rolls else None,
        side=combatant.side if combatant.is_belligerent else "",
        ready=combatant.can_act,
    )


@lru_cache(maxsize=4096)
def acts_twice(total: int, best_opposing_total: int) -> bool:
    """Critical against every conscious opponent (T2)."""
    return degree_of(total, best_opposing_total) is Degree.CRITICAL


def keeps_its_order(fight: Fight) -> bool:
    return fight.settings.initiative == "once" and fight.turn > 1


def set_order(play: Stepper) -> None:
    """The order and everyone's actions for a new turn.

    The highest total goes first, with a fair roll-off between equals. Whoever has no roll is last.
    """
    if play.ask(keeps_its_order):
        play.line_up({who: play.ask(_renewed_share, who) for who in play.order})
        return
    entrants = play.ask_of_each(_entrant)
    rolled, shares = _roll(play, entrants), {}
    for total in sorted(rolled, reverse=True):
        tied = rolled[total]
        while tied:
            for who in tied.pop(play.table.pick(len(tied)) if len(tied) > 1 else 0):
                shares[who] = total, entrants[who].actions
    for who, entrant in entrants.items():
        if not entrant.roll:
            shares[who] = 0, entrant.actions
    if play.ask(_has_critical_initiative) and (twice := _acting_twice(entrants, shares)):
        for who in filter(twice.__contains__, entrants):
            play.table.note(Did(Deed.ACTS_TWICE, who))
            total, actions = shares[who]
            shares[who] = total, min(actions + 1, MOST_ACTIONS)
    play.line_up(shares)


def slot_in(fight: Fight, newcomers: Sequence[Combatant], table: Table) -> Fight:
    """Place latecomers by a roll of their own. If that place has passed, they act next turn."""
    play, entrants = Stepper(fight, table), {c.id: _entrant(fight, c.id) for c in newcomers}
    rolled = _roll(play, entrants)
    totals = {who: total for total, tied in rolled.items() for unit in tied for who in unit}
    order, queue, slots = list(fight.order), list(fight.queue), dict(fight.slots)
    for who, entrant in entrants.items():
        total = totals.get(who, 0)
        slots[who] = Slot(total, entrant.actions)
        order.insert(_place(order, slots, total), who)
        if queue and total <= slots[queue[0]].total:
            queue.insert(_place(queue, slots, total), who)
    return play.fight.with_fields(order=tuple(order), queue=tuple(queue), slots=slots)


def _entrant(fight: Fight, who: str) -> Entrant:
    entrant = entrant_of(fight, fight[who])
    return replace(entrant, spends=bool(entrant.roll) and _spent(fight, who, False) is not fight)


def _renewed_share(fight: Fight, who: str) -> Share:
    return fight.slots[who].total, entrant_of(fight, fight[who]).actions


def _has_critical_initiative(fight: Fight) -> bool:
    return fight.settings.critical_initiative


def _roll(play: Stepper, entrants: Mapping[str, Entrant]) -> dict[int, list[list[str]]]:
    """By total, those who share each roll. All are rolled side by side."""
    units: dict[Hashable, list[str]] = {}
    rolls = []
    for who, entrant in entrants.items():
        if entrant.unit in units:
            units[entrant.unit].append(who)
        elif entrant.roll:
            units[entrant.unit] = [who]
            rolls.append(entrant.roll)
    rolled: dict[int, list[list[str]]] = {}
    for unit, (total, rerolled) in zip(units.values(), play.table.totals(rolls), strict=True):
        if rerolled or entrants[unit[0]].spends:
            play.do(_after_rerolling if rerolled else _after_rolling, unit[0])
        rolled.setdefault(total, []).append(unit)
    return rolled


def _boosted_roll(fight: Fight, combatant: Combatant) -> tuple[Roll, Purse]:
    leader, pool = initiative_roll(fight, combatant)
    pool, purse = leader.purse.boosted(Purpose.INITIATIVE, pool)
    return purse.roll(leader.id, Purpose.INITIATIVE, pool), purse


def _spent(fight: Fight, who: str, rerolled: bool) -> Fight:
    roll, purse = _boosted_roll(fight, fight[who])
    spent = fight[roll.who].after_rolling(purse.after(rerolled), Purpose.INITIATIVE)
    return fight.with_combatants(spent)


def _after_rolling(fight: Fight, table: Table, who: str) -> Fight:
    return _spent(fight, who, rerolled=False)


def _after_rerolling(fight: Fight, table: Table, who: str) -> Fight:
    return _spent(fight, who, rerolled=True)


def _commanding(fight: Fight, combatant: Combatant) -> Ride | None:
    ride = fight.ride_of(combatant)
    follows = ride and (ride.owner.id == combatant.id or ride.track.commands(combatant.id))
    return ride if ride and follows and ride.track.initiative(fight, ride.owner) else None


def _place(line: list[str], slots: dict[str, Slot], total: int) -> int:
    return next((i for i, who in enumerate(line) if slots[who].total < total), len(line))


def _acting_twice(entrants: Mapping[str, Entrant], shares: Mapping[str, Share]) -> Sequence[str]:
    """Only those ahead of every opponent can, so the first opponent settles it."""
    leaders: list[str] = []
    for who, (total, _) in shares.items():
        if not (side := entrants[who].side):
            continue
        if leaders and side != entrants[leaders[0]].side:
            return [
                one for one in leaders if entrants[one].ready and acts_twice(shares[one][0], total)
            ]
        leaders.append(who)
    return []
