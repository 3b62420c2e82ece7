"""The order of play: initiative, the passing of turns, moving and delaying."""

from dataclasses import dataclass, replace

from powerpatch.addons.initiative import roll_initiative
from powerpatch.addons.tracker.battle import Battle, TrackerCommand
from powerpatch.addons.tracker.conditions import FLAT_FOOTED, D20Condition
from powerpatch.addons.tracker.d20s import D20s
from powerpatch.addons.tracker.events import Beat, TrackerChecked, TrackerNoted
from powerpatch.addons.tracker.fighter import Fighter, Moment, Place
from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS
from powerpatch.dice.events import Upkeep
from powerpatch.dice.table import Table

_ROLL_OFF = 1_000_000
_AFTER_ANY_UNIT = 10 * MAX_COMBATANTS  # so that a force can still be split ahead of a delayer


def with_initiative(battle: Battle, table: Table, already_in: int = 0) -> Battle:
    """Bring newcomers into the order. Ties go to the higher bonus, then to a roll-off."""
    if battle.rules.flat_footed:
        newcomers = battle.fighters[already_in:]
        battle = battle.updated(*(f.under(D20Condition(FLAT_FOOTED)) for f in newcomers))
    rolls: dict[str, tuple[int, int]] = {}
    rolled = []
    for fighter in battle.fighters:
        if fighter.count is None:
            key, bonus = fighter.group or fighter.name, fighter.stats.initiative
            if key not in rolls:
                rolls[key] = roll_initiative(key, bonus, table), table.pick(_ROLL_OFF)
            die, roll_off = rolls[key]
            rolled.append(replace(fighter, count=die + bonus, roll_off=roll_off))
    return battle.updated(*rolled)


def end_turn(battle: Battle, dice: D20s) -> Battle:
    return next_turn(_shaking_off(battle, dice), dice)


def next_turn(battle: Battle, dice: D20s) -> Battle:
    """On to the next who can act. A stun ends just before the place at which it began."""
    if not battle.saves_due:  # typed dice stop at the upkeep
        dice.note(Upkeep())
    now = (battle.round, battle.place) if battle.place else None
    round = max(battle.round, 1)
    line = sorted((f for f in battle.fighters if f.is_up), key=lambda f: f.place)
    while line:
        for fighter in line:
            moment = round, fighter.place
            if now and moment <= now:
                continue
            if round > battle.round:
                dice.note(TrackerNoted(Beat.ROUND, text=str(round)))
            battle = _begin_turn(replace(battle, round=round), fighter.name, moment)
            if not (why := battle.active.loses_turn):
                return battle
            dice.note(TrackerNoted(Beat.LOST_TURN, fighter.name, why))
            battle = _shaking_off(battle, dice)
        round += 1
    return battle


def _begin_turn(battle: Battle, name: str, moment: Moment) -> Battle:
    recovered = (f for f in battle.fighters if f.stunned_until and f.stunned_until <= moment)
    begun = battle.updated(*(replace(fighter, stunned_until=None) for fighter in recovered))
    actor = replace(begun[name].without(FLAT_FOOTED), shifts={}, maneuver="", delaying=False)
    begun = begun.updated(actor)
    lapsed = battle.unlike(begun) if any(f.delaying for f in battle.fighters) else ()
    return replace(begun, acting=name, place=moment[1], spent=0, lapsed=lapsed)


def _shaking_off(battle: Battle, dice: D20s) -> Battle:
    """At the end of a turn, a new save against each lasting condition."""
    fighter = battle.active
    for condition in fighter.conditions:
        if condition.save and fighter.is_up:
            bonus = fighter.save_bonus(condition.save) + condition.tries
            attempt = f"{condition.save.title()} {condition.tries + 1}"
            purpose = f"{attempt} against being {condition.name}"
            total = dice.roll(fighter.name, purpose, condition.difficulty - bonus).face + bonus
            check = TrackerChecked(fighter.name, condition.name, total, condition.difficulty)
            dice.note(check)
            fighter = fighter.without(condition.name)
            if not check.succeeds:
                fighter = fighter.under(replace(condition, tries=condition.tries + 1))
    return battle.updated(fighter)


def check_action(fighter: Fighter, spent: int) -> None:
    if not fighter.actions:
        raise Refusal(f"{fighter.name} is {fighter.held_back_by}, and cannot act.")
    if spent >= fighter.actions:
        hindered = f"is {fighter.held_back_by}, with one action"
        why = hindered if fighter.held_back_by else "has already moved"
        raise Refusal(f"{fighter.name} {why}: a maneuver leaves no action for an attack.")


def spend_action(battle: Battle) -> Battle:
    check_action(battle.active, battle.spent)
    return replace(battle, spent=battle.spent + 1)


def on_if_spent(battle: Battle, dice: D20s) -> Battle:
    return end_turn(battle, dice) if battle.spent >= battle.active.actions else battle


@dataclass(frozen=True)
class BeginBattle(TrackerCommand, kind="tracker-start"):
    """Roll initiative for everyone who has no count, and begin the first round."""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        if battle.round:
            raise Refusal("The fight has already begun: end it first.")
        if len(battle.sides_standing) < 2:
            raise Refusal("A fight needs someone standing on each of two sides.")
        dice.note(TrackerNoted(Beat.BEGAN))
        battle = with_initiative(battle, dice.table)
        return next_turn(battle, dice)


@dataclass(frozen=True)
class TrackerMove(TrackerCommand, kind="tracker-move"):
    """Spend the acting fighter's move action."""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        dice.note(TrackerNoted(Beat.MOVED, battle.active.name))
        return on_if_spent(spend_action(battle), dice)


@dataclass(frozen=True)
class Pass(TrackerCommand, kind="tracker-next"):
    """End the acting fighter's turn."""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        dice.note(TrackerNoted(Beat.PASSED, battle.active.name))
        return end_turn(battle, dice)


@dataclass(frozen=True)
class TrackerDelay(TrackerCommand, kind="tracker-delay"):
    """Hold the acting fighter's turn, until it steps in or its place comes round again."""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        actor = battle.active
        if battle.spent:
            raise Refusal(f"{actor.name} has begun to act, and it is too late to delay.")
        check_action(actor, 0)
        dice.note(TrackerNoted(Beat.DELAYED, actor.name))
        return next_turn(battle.updated(replace(actor, delaying=True)), dice)


@dataclass(frozen=True, kw_only=True)
class StepIn(TrackerCommand, kind="tracker-step-in"):
    """Take a delayed turn now, ahead of whoever is about to act, and keep that place."""

    fighter: str

    def apply(self, state: Battle, table: Table) -> Battle:
        # The turn that was about to be taken has not begun after all.
        return super().apply(state.updated(*state.lapsed), table)

    def play(self, battle: Battle, dice: D20s) -> Battle:
        delayer, waiting = battle[self.fighter], battle.active
        if not delayer.delaying:
            raise Refusal(f"{delayer.name} is not delaying.")
        if battle.spent:
            raise Refusal(f"{waiting.name} has begun to act, and a delayed turn cannot interrupt.")
        check_action(delayer, 0)
        now = battle.place or waiting.place
        others = (f for f in battle.fighters if f is not delayer and f.place < now)
        last = max(others, key=lambda f: f.place, default=None)
        slot = _between(last.place if last else None, now)
        delayer = replace(delayer, slot=slot, count=(last or waiting).count)
        dice.note(TrackerNoted(Beat.STEPPED_IN, delayer.name))
        return _begin_turn(battle.updated(delayer), delayer.name, (battle.round, slot))


def _between(earlier: Place | None, later: Place) -> Place:
    """A place sorts just after the one that it extends."""
    if earlier is None:
        return later[0], int(later[1]) - 1, *later[2:]
    if later[: len(earlier)] == earlier:
        return *earlier, int(later[len(earlier)]) - 1
    return *earlier, _AFTER_ANY_UNIT
