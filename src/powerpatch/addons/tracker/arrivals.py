"""How fighters arrive: typed, imported, saved from before, or as a prepared battle."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from powerpatch.addons.checks import (
    check_bonus,
    check_range,
    new_names,
    numbered,
    spelling,
)
from powerpatch.addons.d20_numbers import Bonus
from powerpatch.addons.tracker.attacks import read_powers
from powerpatch.addons.tracker.battle import Battle, Prepared, TrackerCommand
from powerpatch.addons.tracker.d20s import D20s
from powerpatch.addons.tracker.events import Beat, FighterDescribed, TrackerNoted
from powerpatch.addons.tracker.fighter import Fighter, Stats
from powerpatch.addons.tracker.turns import with_initiative
from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS
from powerpatch.base.names import check_name, folded
from powerpatch.rules.encounter import check_headcount


@dataclass(frozen=True, kw_only=True)
class JoinTracker(TrackerCommand, abstract=True):
    """They join the tracker, unless they are to be `saved` or go into a prepared `battle`."""

    side: str = "Heroes"
    copies: int = 1
    size: int | None = None  # above 1, each is a force; by default, as it was saved
    hero_points: int | None = None
    hidden: bool = False
    saved: bool = False
    battle: str = ""

    @abstractmethod
    def models(self, battle: Battle) -> Sequence[Fighter]: ...

    def play(self, battle: Battle, dice: D20s) -> Battle:
        check_range("The number of copies", self.copies, 1, MAX_COMBATANTS)
        if self.saved and (self.battle or self.copies > 1):
            raise Refusal(
                "A fighter is saved singly. Choose its copies and battle when you use it."
            )
        before = battle
        for model in self.models(battle):
            side = battle.side_named(self.side) if self.side else model.side
            size = model.size if self.size is None else self.size
            model = replace(model, side=side, size=size, hidden=self.hidden or model.hidden)
            if self.hero_points is not None:
                model = replace(model, hero_points=self.hero_points)
            battle = self._placed(model, battle, dice)
            dice.note(FighterDescribed(model))
        return _joined(before, battle, dice)

    def _placed(self, model: Fighter, battle: Battle, dice: D20s) -> Battle:
        if self.saved:
            return _saving(model, battle, dice)
        if not self.battle:
            joining = _copies(model, self.copies, battle.fighters)
            dice.note(TrackerNoted(Beat.JOINED, _names(joining), model.side))
            return replace(battle, fighters=battle.fighters + joining)
        name = _battle_name(self.battle, battle)
        ready = next((p.fighters for p in battle.prepared if p.name == name), ())
        joining = _copies(model, self.copies, ready)
        dice.note(TrackerNoted(Beat.PREPARED, _names(joining), name))
        return battle.preparing(Prepared(name, ready + joining))


@dataclass(frozen=True, kw_only=True)
class AddFighters(JoinTracker, Stats, kind="tracker-add"):
    """Add a character, or copies of one. With a `size` above 1, each is a force."""

    name: str
    powers: str = ""
    count: Bonus | None = None  # an initiative total that is already rolled

    def models(self, battle: Battle) -> Sequence[Fighter]:
        check_bonus("The initiative count", self.count or 0)
        blank = Fighter("", "", self.over(Stats()))
        return [self.over(blank, name=str.strip, side=battle.side_named, powers=read_powers)]


@dataclass(frozen=True, kw_only=True)
class EnlistFighters(JoinTracker, kind="tracker-enlist"):
    """Add fighters that were read from stat blocks."""

    fighters: tuple[Fighter, ...] = ()
    minion: bool = False  # a stat block seldom says

    def models(self, battle: Battle) -> Sequence[Fighter]:
        check_range("The number of fighters", len(self.fighters), 1, MAX_COMBATANTS)
        fresh = (fighter.fresh() for fighter in self.fighters)
        return [
            replace(f, stats=replace(f.stats, minion=f.stats.minion or self.minion)) for f in fresh
        ]


@dataclass(frozen=True, kw_only=True)
class BringFighter(JoinTracker, kind="tracker-bring"):
    """Add a saved fighter, on the side that it was saved with unless another is given."""

    name: str
    side: str = ""

    def models(self, battle: Battle) -> Sequence[Fighter]:
        return [battle.saved_fighter(self.name)]


@dataclass(frozen=True, kw_only=True)
class SaveFighter(TrackerCommand, kind="tracker-save"):
    """Keep an unhurt copy of a fighter for other fights."""

    fighter: str

    def play(self, battle: Battle, dice: D20s) -> Battle:
        fighter = battle[self.fighter]
        return _saving(replace(fighter, name=fighter.group or fighter.name, group=""), battle, dice)


@dataclass(frozen=True, kw_only=True)
class PrepareBattle(TrackerCommand, kind="tracker-prepare"):
    """Keep an unhurt copy of everyone on the tracker, or of one side, as a battle for later."""

    name: str
    side: str = ""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        name = _battle_name(self.name, battle)
        fighters = tuple(fighter.fresh() for fighter in battle.on_side(self.side))
        if not fighters:
            raise Refusal("Nobody is on the tracker.")
        again = any(prepared.name == name for prepared in battle.prepared)
        beat = Beat.PREPARED_AGAIN if again else Beat.PREPARED
        dice.note(TrackerNoted(beat, _names(fighters), name))
        return battle.preparing(Prepared(name, fighters))


@dataclass(frozen=True, kw_only=True)
class OpenBattle(TrackerCommand, kind="tracker-open"):
    """Bring in a prepared battle. Anyone already here stays as they are; copies are numbered on."""

    name: str

    def play(self, battle: Battle, dice: D20s) -> Battle:
        prepared, fighters = battle.prepared_battle(self.name), list(battle.fighters)
        staying = []
        for fighter in prepared.fighters:
            taken = [other.name for other in fighters]
            fighter = replace(fighter, side=battle.side_named(fighter.side))
            if folded(fighter.name) not in map(folded, taken):
                fighters.append(fighter)
            elif fighter.group:
                fighters.append(replace(fighter, name=numbered(fighter.group, 1, taken)[0]))
            else:
                staying.append(fighter)
        check_headcount(len(fighters))
        if not (joining := fighters[len(battle.fighters) :]):
            raise Refusal(f"Everyone in “{prepared.name}” is already on the tracker.")
        dice.note(TrackerNoted(Beat.OPENED, _names(joining), prepared.name))
        if staying:
            dice.note(TrackerNoted(Beat.STAYED, _names(staying)))
        return _joined(battle, replace(battle, fighters=tuple(fighters)), dice)


@dataclass(frozen=True, kw_only=True)
class Forget(TrackerCommand, kind="tracker-forget"):
    """Delete a saved `fighter` or a prepared `battle`."""

    fighter: str = ""
    battle: str = ""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        if bool(self.fighter) == bool(self.battle):
            raise Refusal("Name either a saved fighter or a prepared battle.")
        find = battle.prepared_battle if self.battle else battle.saved_fighter
        gone = find(self.battle or self.fighter)
        dice.note(TrackerNoted(Beat.FORGOTTEN, gone.name))
        return replace(
            battle,
            saved=tuple(fighter for fighter in battle.saved if fighter is not gone),
            prepared=tuple(prepared for prepared in battle.prepared if prepared is not gone),
        )


def _joined(before: Battle, after: Battle, dice: D20s) -> Battle:
    return with_initiative(after, dice.table, len(before.fighters)) if after.round else after


def _copies(model: Fighter, copies: int, present: Sequence[Fighter]) -> tuple[Fighter, ...]:
    check_headcount(len(present) + copies)
    names = new_names(model.name, copies, (fighter.name for fighter in present), "fighter")
    group = model.name if copies > 1 else model.group
    return tuple(replace(model, name=name, group=group) for name in names)


def _saving(fighter: Fighter, battle: Battle, dice: D20s) -> Battle:
    check_name(fighter.name, "fighter’s name")
    others = tuple(other for other in battle.saved if folded(other.name) != folded(fighter.name))
    check_range("The number of saved fighters", len(others) + 1, 1, MAX_COMBATANTS)
    beat = Beat.SAVED if others == battle.saved else Beat.SAVED_AGAIN
    dice.note(TrackerNoted(beat, fighter.name))
    return replace(battle, saved=(*others, fighter.fresh()))


def _battle_name(typed: str, battle: Battle) -> str:
    check_name(typed, "battle’s name")
    return spelling(typed, (prepared.name for prepared in battle.prepared))


def _names(fighters: Sequence[Fighter]) -> str:
    return ", ".join(fighter.name for fighter in fighters)
