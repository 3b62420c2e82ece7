"""The GM's changes: to a fighter, its attacks and conditions, a force, and the house rules."""

from dataclasses import dataclass, replace

from powerpatch.addons.checks import check_bonus
from powerpatch.addons.d20_numbers import Bonus, Defense
from powerpatch.addons.forces import ForceFormed, named_units, split_force
from powerpatch.addons.tracker.attacks import POWERS, Aim, D20Attack, Save, read_powers
from powerpatch.addons.tracker.battle import Battle, TrackerCommand
from powerpatch.addons.tracker.conditions import UNCONSCIOUS, D20Condition
from powerpatch.addons.tracker.d20s import D20s
from powerpatch.addons.tracker.events import Beat, FighterDescribed, TrackerNoted
from powerpatch.addons.tracker.turns import end_turn
from powerpatch.base.errors import Refusal
from powerpatch.base.names import check_name, find_named, folded

NONE = "none"  # empties a text field, which a blank would leave as it is


@dataclass(frozen=True, kw_only=True)
class EditFighter(TrackerCommand, kind="tracker-edit"):
    """Set any of a fighter's values or conditions. What is left out stays as it is."""

    fighter: str
    side: str | None = None
    size: int | None = None
    powers: str | None = None
    count: Bonus | None = None
    attack: Bonus | None = None
    damage: Bonus | None = None
    defense: Defense | None = None
    dodge: Bonus | None = None
    toughness: Bonus | None = None
    initiative: Bonus | None = None
    lethal: bool | None = None
    minion: bool | None = None
    fortitude: Bonus | None = None
    reflex: Bonus | None = None
    will: Bonus | None = None
    recovery: Bonus | None = None
    defensive_roll: Bonus | None = None
    impervious: Bonus | None = None
    evasion: bool | None = None
    hero_points: int | None = None
    hidden: bool | None = None
    alias: str | None = None
    bruises: int | None = None
    injuries: int | None = None
    stunned: bool | None = None
    staggered: bool | None = None
    disabled: bool | None = None
    unconscious: bool | None = None
    dying: bool | None = None
    dead: bool | None = None

    def play(self, battle: Battle, dice: D20s) -> Battle:
        check_bonus("The initiative count", self.count or 0)
        old = battle[self.fighter]
        new = replace(
            self.over(old, side=battle.side_named, powers=read_powers, alias=_text),
            stats=self.over(old.stats),
            hurt=self.over(old.hurt),
            slot=old.slot if self.count in (None, old.count) else None,
        )
        if new.stats.lethal != old.stats.lethal:
            attacks = (replace(a, lethal=new.stats.lethal and not a.stages) for a in new.attacks)
            new = replace(new, attacks=tuple(attacks))
        if self.stunned not in (None, bool(old.stunned_until)):
            new = replace(new, stunned_until=battle.a_round_from_now if self.stunned else None)
        dice.note(TrackerNoted(Beat.EDITED, old.name))
        if new.stats != old.stats:
            dice.note(FighterDescribed(new))
        return battle.updated(new)


@dataclass(frozen=True, kw_only=True)
class SetAttack(TrackerCommand, kind="tracker-set-attack"):
    """Give a fighter a named attack, or change one. It can start `like` a power such as Snare."""

    fighter: str
    name: str
    new: bool = False  # it must not replace one
    like: str = ""
    attack: Bonus | None = None
    damage: Bonus | None = None
    save: Save | None = None
    leaves: str | None = None
    lasting: bool | None = None
    aim: Aim | None = None
    lethal: bool | None = None
    penetrating: bool | None = None
    threat: int | None = None

    def play(self, battle: Battle, dice: D20s) -> Battle:
        check_name(self.name, "attack’s name")
        fighter = battle[self.fighter]
        attacks = {folded(attack.name): attack for attack in fighter.attacks}
        if self.new and folded(self.name) in attacks:
            raise Refusal(f"{fighter.name} already has “{self.name}”: change it, or rename this.")
        old = attacks.get(folded(self.name), D20Attack())
        if self.like:
            power = POWERS[find_named(POWERS, str, self.like.replace("-", " "), "power")]
            old = replace(power, attack=old.attack, damage=old.damage)
        attacks[folded(self.name)] = self.over(old, name=str.strip, leaves=_text)
        fighter = replace(fighter, attacks=tuple(attacks.values()))
        dice.note(FighterDescribed(fighter))
        return battle.updated(fighter)


@dataclass(frozen=True, kw_only=True)
class RemoveAttack(TrackerCommand, kind="tracker-remove-attack"):
    """Take one of a fighter's named attacks away."""

    fighter: str
    name: str

    def play(self, battle: Battle, dice: D20s) -> Battle:
        fighter = battle[self.fighter]
        gone = find_named(fighter.attacks, lambda attack: attack.name, self.name, "attack called")
        fighter = replace(fighter, attacks=tuple(a for a in fighter.attacks if a is not gone))
        dice.note(FighterDescribed(fighter))
        return battle.updated(fighter)


@dataclass(frozen=True, kw_only=True)
class SetCondition(TrackerCommand, kind="tracker-condition"):
    """Put a fighter under a named condition, or `end` one."""

    fighter: str
    condition: str
    end: bool = False

    def play(self, battle: Battle, dice: D20s) -> Battle:
        check_name(self.condition, "condition")
        fighter, name = battle[self.fighter], folded(self.condition)
        if self.end:
            held = (condition.name for condition in fighter.conditions)
            name = find_named(held, str, name, f"condition of {fighter.name}’s called")
            dice.note(TrackerNoted(Beat.FREED, fighter.name, name))
            return battle.updated(fighter.without(name))
        dice.note(TrackerNoted(Beat.AFFLICTED, fighter.name, name))
        if name == UNCONSCIOUS:
            return battle.updated(fighter.knocked_out())
        return battle.updated(fighter.under(D20Condition(name)))


@dataclass(frozen=True, kw_only=True)
class RemoveFighter(TrackerCommand, kind="tracker-remove"):
    """Take a fighter off the tracker. Nobody else's turn is skipped."""

    fighter: str

    def play(self, battle: Battle, dice: D20s) -> Battle:
        gone = battle[self.fighter]
        dice.note(TrackerNoted(Beat.REMOVED, gone.name))
        if gone.name == battle.acting:
            battle = end_turn(battle.updated(gone.knocked_out()), dice)
        battle = replace(battle, fighters=tuple(f for f in battle.fighters if f.name != gone.name))
        return battle.at_rest() if gone.name == battle.acting else battle


@dataclass(frozen=True, kw_only=True)
class SplitUnit(TrackerCommand, kind="tracker-split"):
    """Split a force into so many `units`, to match a size, or else into one unit a hero."""

    fighter: str
    units: int | None = None
    against: int | None = None

    def play(self, battle: Battle, dice: D20s) -> Battle:
        whole = battle[self.fighter]
        units = self.units
        if units is None and self.against is None:
            units = max(battle.heroes_facing(whole), 1)
        sizes = split_force(whole.size, units=units, against=self.against)
        named = named_units(whole.name, sizes, [fighter.name for fighter in battle.fighters])
        parts = [  # in a fight, they share the place of the whole
            replace(whole, name=name, size=size, slot=(*whole.place, n) if battle.round else None)
            for n, (name, size) in enumerate(named.items())
        ]
        dice.note(ForceFormed(parts[0].name, tuple(sizes)))
        parts[1:] = (replace(part, hero_points=0) for part in parts[1:])
        if battle.acting == whole.name:
            place = parts[0].place if battle.place == whole.place else battle.place
            battle = replace(battle, acting=parts[0].name, place=place)
        fighters = (part for f in battle.fighters for part in (parts if f is whole else (f,)))
        return replace(battle, fighters=tuple(fighters))


@dataclass(frozen=True, kw_only=True)
class EndBattle(TrackerCommand, kind="tracker-end"):
    """End the fight. With `recover` all damage goes; with `keep`, only that side stays."""

    recover: bool = False
    keep: str = ""

    def play(self, battle: Battle, dice: D20s) -> Battle:
        fighters = battle.on_side(self.keep)
        if self.recover:
            fighters = tuple(fighter.fresh() for fighter in fighters)
        dice.note(TrackerNoted(Beat.ENDED))
        return replace(battle, fighters=fighters).at_rest()


@dataclass(frozen=True, kw_only=True)
class SetHouseRules(TrackerCommand, kind="tracker-rules"):
    """Set a maneuver's damage step, what the Force modifier adds to, and a flat-footed start."""

    damage_step: int | None = None
    force_damage: bool | None = None
    force_toughness: bool | None = None
    flat_footed: bool | None = None

    def play(self, battle: Battle, dice: D20s) -> Battle:
        dice.note(TrackerNoted(Beat.RULES_SET))
        return replace(battle, rules=self.over(battle.rules))


def _text(typed: str) -> str:
    if folded(typed) in ("", NONE):
        return ""
    check_name(typed)
    return typed.strip()
