"""The state of the tracker (who is fighting, and whose turn it is), and what commands share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from powerpatch.addons.checks import check_range, spelling
from powerpatch.addons.forces import units_to_match
from powerpatch.addons.maneuver import STEP
from powerpatch.addons.tracker.d20s import D20s, Die
from powerpatch.addons.tracker.fighter import Fighter, Moment, Place
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, find_named
from powerpatch.dice.table import Table
from powerpatch.rules.command import Command, ToolCommand

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

D = TypeVar("D", bound="DataclassInstance")
TRACKER = "tracker"
MOST_PREPARED = 100


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    damage_step: int = STEP  # what a maneuver adds to damage or takes from it
    force_damage: bool = True  # whether the Force modifier adds to it, as it does to attack
    force_toughness: bool = True
    flat_footed: bool = True  # whether everyone is, until their first turn

    def __post_init__(self) -> None:
        check_range("The damage step", self.damage_step, 1, 20)


class Mismatch(NamedTuple):
    """A force that would fight better as several: against a smaller force, or against heroes."""

    force: Fighter
    units: int
    against: Fighter | None


class Turn(NamedTuple):
    round: int
    acting: str
    place: Place | None
    spent: int


@dataclass(frozen=True)
class Retake:
    """The last command with its dice, and what it changed as that was before."""

    command: Command
    dice: tuple[Die, ...]
    fighters: tuple[Fighter, ...]
    turn: Turn


@dataclass(frozen=True)
class Prepared:
    name: str
    fighters: tuple[Fighter, ...]


@dataclass(frozen=True)
class Battle:
    fighters: tuple[Fighter, ...] = ()
    rules: HouseRules = HouseRules()
    round: int = 0  # 0 until initiative is rolled
    acting: str = ""
    place: Place | None = None  # kept apart, so that changing a count skips nobody
    spent: int = 0  # the acting fighter's actions this turn
    retake: Retake | None = None  # for a hero point
    lapsed: tuple[Fighter, ...] = ()  # as they were before this turn began, for a delayer
    saved: tuple[Fighter, ...] = ()
    prepared: tuple[Prepared, ...] = ()

    def __getitem__(self, name: str) -> Fighter:
        return find_named(self.fighters, lambda fighter: fighter.name, name, "fighter called")

    def saved_fighter(self, name: str) -> Fighter:
        return find_named(self.saved, lambda fighter: fighter.name, name, "saved fighter called")

    def prepared_battle(self, name: str) -> Prepared:
        return find_named(self.prepared, lambda one: one.name, name, "prepared battle called")

    def preparing(self, new: Prepared) -> "Battle":
        prepared = {one.name: one for one in (*self.prepared, new)}
        check_range("The number of prepared battles", len(prepared), 1, MOST_PREPARED)
        return replace(self, prepared=tuple(prepared.values()))

    def side_named(self, typed: str) -> str:
        check_name(typed, "side’s name")
        return spelling(typed, (fighter.side for fighter in self.fighters))

    def on_side(self, typed: str) -> tuple[Fighter, ...]:
        """Everyone, if no side is named."""
        if not typed:
            return self.fighters
        side = find_named({fighter.side for fighter in self.fighters}, str, typed, "side called")
        return tuple(fighter for fighter in self.fighters if fighter.side == side)

    @property
    def turn(self) -> Turn:
        return Turn(self.round, self.acting, self.place, self.spent)

    def at(self, turn: Turn) -> "Battle":
        return replace(self, **turn._asdict())

    def at_rest(self) -> "Battle":
        fighters = tuple(fighter.at_rest() for fighter in self.fighters)
        return Battle(fighters, self.rules, saved=self.saved, prepared=self.prepared)

    def unlike(self, later: "Battle") -> tuple[Fighter, ...]:
        """The fighters who have since changed, as they are here."""
        pairs = zip(self.fighters, later.fighters, strict=True)
        return tuple(old for old, new in pairs if old != new)

    @property
    def order(self) -> list[Fighter]:
        return sorted(self.fighters, key=lambda f: f.place) if self.round else list(self.fighters)

    @property
    def active(self) -> Fighter:
        if not self.acting:
            raise Refusal("Roll initiative first.")
        return self[self.acting]

    @property
    def a_round_from_now(self) -> Moment:
        return self.round + 1, self.place or self.active.place

    @property
    def sides_standing(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters if fighter.is_up))

    @property
    def saves_due(self) -> bool:
        """Whether anyone's turn will end with a save against a lasting condition."""
        return any(c.save for f in self.fighters if f.is_up for c in f.conditions)

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighters if other.is_up and other.side != fighter.side]

    def heroes_facing(self, force: Fighter) -> int:
        return sum(not foe.is_force and not foe.is_minion for foe in self.foes(force))

    def updated(self, *changed: Fighter) -> "Battle":
        new = {fighter.name: fighter for fighter in changed}
        return replace(self, fighters=tuple(new.get(f.name, f) for f in self.fighters))

    @property
    def mismatches(self) -> list[Mismatch]:
        forces = [fighter for fighter in self.fighters if fighter.is_force and fighter.is_up]
        found = []
        for force in forces:
            foes = [foe for foe in forces if foe.side != force.side]
            smallest = min(foes, key=lambda foe: foe.size, default=None)
            if smallest:
                units = units_to_match(force.size, smallest.size)
            else:
                units = self.heroes_facing(force) // sum(f.side == force.side for f in forces)
            if units > 1:
                found.append(Mismatch(force, min(units, force.size), smallest))
        return found


class TrackerCommand(ToolCommand[Battle], abstract=True):
    tool = TRACKER
    state_type = Battle

    @abstractmethod
    def play(self, battle: Battle, dice: D20s) -> Battle: ...

    def apply(self, state: Battle, table: Table) -> Battle:
        return self.retakeable(state, table)

    def retakeable(self, battle: Battle, table: Table, earlier: Iterable[Die] = ()) -> Battle:
        """Play, keeping what it takes to play again if a roller has a hero point."""
        dice = D20s(table, earlier)
        before = replace(battle, retake=None, lapsed=())
        after = self.play(before, dice)
        rollers = {die.who for die in dice.used.values()}
        if not any(f.hero_points and f.name in rollers for f in before.fighters):
            return after
        if [f.name for f in before.fighters] != [f.name for f in after.fighters]:
            return after
        changed = before.unlike(after)
        return replace(after, retake=Retake(self, tuple(dice.used.values()), changed, before.turn))

    def over(self, value: D, **readers: Callable[[str], object]) -> D:
        """`value`, changed in each field for which this command gives one of the same name.

        Text goes through any reader that is named like its field.
        """
        changes = {}
        for name in (field.name for field in fields(value)):
            if (given := getattr(self, name, None)) is not None:
                changes[name] = readers[name](given) if name in readers else given
        return replace(value, **changes)
