"""The numbers in an encounter that balancing can turn."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_COMBATANTS, MAX_SIMULATED_TURNS
from powerpatch.base.names import find_named, folded
from powerpatch.dice.rating import COSMIC_LEVEL, Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.combat.state.combatant import is_neutral
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.scenes.countdowns import Countdown

MOST_COPIES = 100
_MOST_RATED = 2  # enemies whose PLs are among the main dials
_MOST_TURNS = 20  # or twice what the scene has, if that is more


@dataclass(frozen=True)
class Dial(ABC):
    encounter: Encounter
    index: int  # among its entries, or its countdowns

    is_searched: ClassVar[bool] = True  # rather than tried at every value

    @property
    @abstractmethod
    def key(self) -> str:
        """What a form calls it."""

    @property
    @abstractmethod
    def heading(self) -> str:
        """What it belongs to."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def values(self) -> range: ...

    @abstractmethod
    def helps(self, side: str) -> bool:
        """Whether a higher value makes the fight easier for this side."""

    @abstractmethod
    def describe(self, value: int) -> str: ...

    @abstractmethod
    def set_to(self, value: int) -> Encounter: ...


class _OfAnEntry(Dial):
    @property
    def entry(self) -> Entry:
        return self.encounter.entries[self.index]

    @property
    def name(self) -> str:
        return self.entry.character.name

    @property
    def heading(self) -> str:
        return f"{_labels(self.encounter)[self.index]} ({self.entry.side})"

    def helps(self, side: str) -> bool:
        return folded(self.entry.side) == folded(side)

    def _with(self, **changes: Any) -> Encounter:
        entries = list(self.encounter.entries)
        entries[self.index] = replace(self.entry, **changes)
        return replace(self.encounter, entries=tuple(entries))


class CountDial(_OfAnEntry):
    @property
    def key(self) -> str:
        return f"{self.index}:"

    @property
    def title(self) -> str:
        return f"Number of {self.name}{' arriving later' if self.is_late else ''}"

    @property
    def is_late(self) -> bool:
        return bool(self.entry.arrives or self.entry.arrives_with)

    @property
    def values(self) -> range:
        others = sum(entry.headcount for entry in self.encounter.entries) - self.entry.headcount
        room = (MAX_COMBATANTS - others) // (self.entry.headcount // self.entry.count)
        fewest = max(self.entry.mob, 2) if self.entry.mob else 1
        return range(fewest, min(MOST_COPIES, room) + 1)

    def describe(self, value: int) -> str:
        return f"{value} × {self.name}"

    def set_to(self, value: int) -> Encounter:
        return self._with(count=value)


@dataclass(frozen=True)
class LevelDial(_OfAnEntry):
    trait: str  # a power, a weapon or an attribute

    is_searched = False

    @property
    def key(self) -> str:
        return f"{self.index}:{self.trait}"

    @property
    def title(self) -> str:
        return f"PL of {self.name}’s {self.trait}"

    @property
    def values(self) -> range:
        return range(COSMIC_LEVEL + 1)

    def describe(self, value: int) -> str:
        return f"{self.name}’s {self.trait} at PL {value}"

    def set_to(self, value: int) -> Encounter:
        return self._with(
            character=_rated(self.entry.character, self.trait, value),
            own_ratings=tuple(dict.fromkeys((*self.entry.own_ratings, self.trait))),
        )


class ArrivalDial(_OfAnEntry):
    @property
    def key(self) -> str:
        return f"arrival:{self.index}"

    @property
    def title(self) -> str:
        return f"Turn of {self.name}’s arrival"

    @property
    def values(self) -> range:
        return _turns_around(self.entry.arrives or 1)

    def helps(self, side: str) -> bool:
        return not super().helps(side)

    def describe(self, value: int) -> str:
        return f"{self.name} arriving on turn {value}"

    def set_to(self, value: int) -> Encounter:
        return self._with(arrives=value)


class CountdownDial(Dial):
    @property
    def countdown(self) -> Countdown:
        return self.encounter.countdowns[self.index]

    @property
    def key(self) -> str:
        return f"countdown:{self.index}"

    @property
    def heading(self) -> str:
        return "Countdowns"

    @property
    def title(self) -> str:
        return f"Turns of “{self.countdown.name}”"

    @property
    def values(self) -> range:
        return _turns_around(self.countdown.turns)

    def helps(self, side: str) -> bool:
        """More time helps, unless it is this side that waits for the win or for friends."""
        name, entries = folded(self.countdown.name), self.encounter.entries
        brought = {folded(e.side) for e in entries if folded(e.arrives_with) == name}
        waiting = {folded(self.countdown.wins)} if self.countdown.wins else brought
        return waiting != {folded(side)}

    def describe(self, value: int) -> str:
        return f"“{self.countdown.name}” in {value} turn{'s' if value != 1 else ''}"

    def set_to(self, value: int) -> Encounter:
        countdowns = list(self.encounter.countdowns)
        countdowns[self.index] = replace(self.countdown, turns=value)
        return replace(self.encounter, countdowns=tuple(countdowns))


def dials_of(encounter: Encounter) -> dict[str, Dial]:
    """All that can be varied, by key."""
    dials: list[Dial] = []
    for index, entry in enumerate(encounter.entries):
        dials.append(CountDial(encounter, index))
        if entry.arrives:
            dials.append(ArrivalDial(encounter, index))
        dials += [LevelDial(encounter, index, trait) for trait in traits_of(entry)]
    dials += [CountdownDial(encounter, index) for index in range(len(encounter.countdowns))]
    return {dial.key: dial for dial in dials}


def main_dials(encounter: Encounter, side: str) -> list[Dial]:
    """The few that move a side's odds most: the clocks, and its enemies' numbers and best PLs."""
    foes = [
        (index, entry)
        for index, entry in enumerate(encounter.entries)
        if folded(entry.side) != folded(side) and _fights(entry)
    ]
    foes.sort(key=lambda foe: (not foe[1].character.role.is_major, -foe[1].count))
    usual = usual_dial(encounter, side)
    dials: list[Dial] = [
        CountDial(encounter, index)
        for index, entry in foes
        if entry.count > 1 or (usual and index == usual.index)
    ]
    dials += [CountdownDial(encounter, index) for index in range(len(encounter.countdowns))]
    dials += [ArrivalDial(encounter, index) for index, entry in foes if entry.arrives]
    for index, entry in foes[:_MOST_RATED]:
        dials += [LevelDial(encounter, index, trait) for trait in _main_traits(entry)]
    return dials


def _main_traits(entry: Entry) -> list[str]:
    """What it hits hardest with, and what protects it."""
    character = entry.character
    raised = {power.raises: power.name for power in character.powers}
    sheet = derive_sheet(character)
    blows = {
        **{power.name: power.level for power in sheet.powers if power.attack},
        **{weapon.name: weapon.damage.level for weapon in character.attacks if weapon.damage},
        raised.get(Attribute.STRENGTH, "Strength"): sheet.attributes[Attribute.STRENGTH].level,
    }
    wanted = (max(blows, key=blows.__getitem__), raised.get(Attribute.PROTECTION, "Protection"))
    return [trait for trait in wanted if trait in traits_of(entry)]


def usual_dial(encounter: Encounter, side: str) -> Dial | None:
    """The number of the side's most numerous enemy: never a bystander, a neutral or an object."""
    dials = (CountDial(encounter, index) for index in range(len(encounter.entries)))
    foes = [dial for dial in dials if not dial.helps(side) and _fights(dial.entry)]
    return max(foes, key=lambda d: (not d.is_late, d.entry.count, d.index), default=None)


def dial_named(encounter: Encounter, who: str, trait: str = "", arrival: bool = False) -> Dial:
    """Entries that share a name are `Guard #1`, `Guard #2` and so on."""
    if trait and arrival:
        raise Refusal("Vary one thing at a time: a PL, or the turn of an arrival.")
    entries, labels = encounter.entries, _labels(encounter)
    if arrival:
        late = [index for index, entry in enumerate(entries) if entry.arrives]
        namesakes = [n for n in late if folded(entries[n].character.name) == folded(who)]
        if len(namesakes) == 1:
            return ArrivalDial(encounter, namesakes[0])
        what = "entry that arrives on a set turn called"
        return ArrivalDial(encounter, find_named(late, labels.__getitem__, who, what))
    index = labels.index(find_named(labels, str, who, "entry called"))
    if not trait:
        return CountDial(encounter, index)
    what = f"power, weapon or attribute of {entries[index].character.name}’s called"
    return LevelDial(encounter, index, find_named(traits_of(entries[index]), str, trait, what))


def countdown_dial(encounter: Encounter, name: str) -> Dial:
    found = find_named(encounter.countdowns, lambda c: c.name, name, "countdown called")
    return CountdownDial(encounter, encounter.countdowns.index(found))


def traits_of(entry: Entry) -> list[str]:
    """An attribute that a power raises is turned by that power. Vehicles are only counted."""
    if entry.track:
        return []
    character = entry.character
    raised = {power.raises for power in character.powers}
    names = [
        *(power.name for power in character.powers),
        *(weapon.name for weapon in character.attacks),
        *(attribute.capitalize() for attribute in Attribute if attribute not in raised),
    ]
    return list(dict.fromkeys(names))


def _labels(encounter: Encounter) -> list[str]:
    names = [entry.character.name for entry in encounter.entries]
    plain = list(map(folded, names))
    return [
        name if plain.count(folded(name)) == 1 else f"{name} #{plain[: n + 1].count(plain[n])}"
        for n, name in enumerate(names)
    ]


def _fights(entry: Entry) -> bool:
    acts = entry.track is None or entry.track.acts or any(map(_fights, entry.occupants))
    return acts and not (entry.bystander or is_neutral(entry.side))


def _turns_around(turns: int) -> range:
    return range(1, min(max(2 * turns, _MOST_TURNS), MAX_SIMULATED_TURNS) + 1)


def _rated(character: Character, trait: str, level: int) -> Character:
    others = {n: added for n, added in character.advancement.items() if folded(n) != folded(trait)}
    character = replace(character, advancement=others)
    if any(power.name == trait for power in character.powers):
        powers = (replace(p, level=level) if p.name == trait else p for p in character.powers)
        return replace(character, powers=tuple(powers))
    if any(weapon.name == trait for weapon in character.attacks):
        rating = Rating(level)
        weapons = (replace(w, damage=rating) if w.name == trait else w for w in character.attacks)
        return replace(character, attacks=tuple(weapons))
    attributes = {**character.attributes, Attribute(trait.lower()): Rating(level)}
    return replace(character, attributes=attributes)
