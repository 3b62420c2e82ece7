"""A file laid over a character that exists already: what it says changes, and the rest stays.

A character file says how the character is built. A stat block or a roster says its final ratings.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.base.values import field_values, stated
from powerpatch.dice.rating import Rating
from powerpatch.files.imported import Imported, Mention, Statement
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character, Method, Power
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.rerating import with_attribute_at, with_power_at
from powerpatch.rules.characters.revising import (
    likely_renames,
    stays_approved,
    trait_levels,
    with_powers_renamed,
)
from powerpatch.rules.characters.traits import Vulnerability, Weapon

if TYPE_CHECKING:
    from powerpatch.files.typed.ratings import TypedRating

_MOST_RERATED = 50  # each is a search, in which the whole sheet is worked out
_FIELDS = [each.name for each in fields(Character)]
_NOT_ON_A_SHEET = ("method", "race", "good_things_roll", "spend")
_TOLD_OF_ELSEWHERE = ("name", "attributes", "advancement", "earned_powers", "approved")
_ONLY_RATED = {  # an item with no more than these keys does not say how it works
    Power: {"name", "level", "description"},
    Weapon: {"name", "damage"},
    Vulnerability: {"name", "level", "kind"},
}


def laid_over(imported: Imported, old: Character) -> Imported:
    """As a new version of `old`. Only its new powers are left to ask about."""
    merge, ratings = _Merge(imported.said, old), imported.said.final_ratings
    character = merge.as_built() if ratings is None else merge.as_rated(ratings)
    asked = {folded(imported.character.powers[at].name) for at in imported.untagged}
    asked -= {folded(power.name) for power in old.all_powers}
    untagged = tuple(at for at, power in enumerate(character.powers) if folded(power.name) in asked)
    return replace(imported, character=character, remarks=tuple(merge.remarks), untagged=untagged)


def exported_row(imported: Imported, build: Character) -> Imported:
    """A row's cells laid over the build that it was exported with, which says everything else."""
    edited = laid_over(imported, build)
    before, after = trait_levels(build), trait_levels(edited.character)
    # The row has the last word on what had been earned by then, and on each rating changed since.
    settled = [*build.advancement, *(name for name in after if after[name] != before.get(name))]
    earned = edited.character.earned_powers
    written = replace(
        edited.character,
        advancement=dict.fromkeys(settled, 0) | edited.character.advancement,
        earned_powers=(*earned, *(name for name in build.earned_powers if name not in earned)),
    )
    keys = {*_FIELDS, *Attribute} - {"advancement"}
    if not (build.sidekick or written.sidekick):
        keys.remove("sidekick")
    return replace(edited, said=Statement(written, keys, {}, edited.remarks))


class _Merge:
    """A statement on its way into a character, and what is to be said of that."""

    def __init__(self, statement: Statement, old: Character) -> None:
        self.statement, self.old = statement, old
        self.remarks, self.unsaid = list(statement.remarks), list[str]()

    def as_built(self) -> Character:
        old, statement = self.old, self.statement
        unsaid = {a: rating for a, rating in old.attributes.items() if a not in statement.keys}
        new = replace(old, **self._fields())
        new = replace(new, attributes=unsaid | statement.written.attributes)
        return self._finish(new, likely_renames(old, new), final=False)

    def as_rated(self, ratings: Mapping[Attribute, "TypedRating"]) -> Character:
        """Only what differs from the sheet touches the build."""
        old, sheet = self.old, derive_sheet(self.old)
        said = self._fields(powers=sheet.powers, attacks=sheet.weapons)
        powers = said.pop("powers", None)
        if "attacks" in said:
            pairs = _paired(said["attacks"], sheet.weapons)
            said["attacks"] = tuple(_edited(*pair, sheet.weapons, old.attacks) for pair in pairs)
        new, renames = replace(old, **said), dict[str, str]()
        if powers is not None:
            new, renames = _with_final_powers(new, powers)
        notes = [] if "notes" in said else list(self.statement.written.notes)
        for attribute, typed in ratings.items():
            lent = any(power.raises is attribute for power in (*old.all_powers, *new.all_powers))
            unpowered = typed.base if lent and typed.base < typed.in_effect else None
            as_it_was = unpowered in (None, sheet.unpowered[attribute])
            if typed.in_effect != sheet[attribute] or not as_it_was:
                new = _unraised(new, attribute, typed.in_effect, self.remarks)
                new = with_attribute_at(new, attribute, typed.in_effect, unpowered)
            notes += typed.notes(attribute, lent)
        now = derive_sheet(new)
        self.remarks += [
            f"{attribute.title()} follows from what else changed: it is {now[attribute]}, "
            f"though the file still says {typed.in_effect}."
            for attribute, typed in ratings.items()
            if now[attribute] != typed.in_effect
        ]
        new = replace(new, notes=(*new.notes, *(note for note in notes if note not in new.notes)))
        return self._finish(new, renames, final=True)

    def _fields(self, **shown: Sequence[Any]) -> dict[str, Any]:
        """Those that are written, with what their items leave unsaid filled in from the old."""
        written = vars(self.statement.written)
        said = {key: written[key] for key in _FIELDS if key in self.statement.keys}
        for key, mentions in self.statement.mentions.items():
            had = shown.get(key, getattr(self.old, key))
            said[key] = tuple(
                item if at is None else self._filled(mention, had[at])
                for mention, (item, at) in zip(mentions, _paired(said[key], had), strict=True)
            )
        return said

    def _filled(self, mention: Mention, was: Any) -> Any:
        item = mention.item
        if isinstance(item, Power) and mention.is_typed:  # it is exported without its description
            added = "" if item.description in was.description else item.description
            item = replace(item, description=" ".join(filter(None, [was.description, added])))
        if not mention.keys <= _ONLY_RATED[type(item)]:
            return item
        filled = replace(was, **{key: getattr(item, key) for key in mention.keys})
        if filled != item:
            self.unsaid.append(f"how {item.name or item.title} works")
        if isinstance(item, Weapon):  # what was guessed of it has not been used
            self.remarks = [remark for remark in self.remarks if remark not in mention.remarks]
        return filled

    def _finish(self, new: Character, renames: Mapping[str, str], final: bool) -> Character:
        """What was earned in play stays, unless the file shows that it knew of it."""
        old, written = with_powers_renamed(self.old, renames), self.statement.written
        new, written = with_powers_renamed(new, renames), with_powers_renamed(written, renames)
        listed = [power.name for power in new.all_powers]
        known = {*map(folded, [*listed, *renames, *written.earned_powers])}
        if back := [p for p in old.powers if old.has_earned(p) and folded(p.name) not in known]:
            names = [power.name for power in back]
            earned = tuple(dict.fromkeys([*new.earned_powers, *names]))
            new = replace(new, powers=(*new.powers, *back), earned_powers=earned)
            self.remarks.append(
                f"What was earned in play stays, though the file lacks it: {', '.join(names)}."
            )
        if not final:
            new = replace(new, advancement=self._advancement(old, new, written.advancement))
        gone = {folded(p.name) for p in old.all_powers} - {folded(p.name) for p in new.all_powers}
        new = with_powers_renamed(new, dict.fromkeys(gone, ""))
        if "approved" not in self.statement.keys:
            new = replace(new, approved=stays_approved(self.old, new))
        if unsaid := [*self._unsaid_keys(final), *self.unsaid]:
            self.remarks.append(f"What the file does not mention stays: {', '.join(unsaid)}.")
        return new

    def _advancement(
        self, old: Character, new: Character, stated: Mapping[str, int]
    ) -> dict[str, int]:
        """The file's own, and the rest on top, except where a trait is written as advanced."""
        if "advancement" in self.statement.keys and not stated:
            return {}
        reached, was, now = (
            {folded(name): level for name, level in trait_levels(version).items()}
            for version in (old, replace(old, advancement={}), replace(new, advancement={}))
        )
        taken = {folded(name) for name in stated}
        taken |= {name for name in was if was[name] != now.get(name) == reached[name]}
        kept = {name: n for name, n in old.advancement.items() if folded(name) not in taken}
        if on_top := [f"{name} +{n}" for name, n in kept.items() if folded(name) in now]:
            self.remarks.append(
                f"Advancement stays, on top of the file’s ratings: {', '.join(on_top)}."
            )
        return {name: n for name, n in (kept | dict(stated)).items() if n}

    def _unsaid_keys(self, final: bool) -> Iterator[str]:
        for key in stated(self.old):
            hidden = key in _TOLD_OF_ELSEWHERE or (final and key in _NOT_ON_A_SHEET)
            if not (hidden or key in self.statement.keys):
                yield key.replace("_", " ")
        for attribute in self.old.attributes:
            if attribute not in self.statement.keys:
                yield attribute.title()


def _paired(new: Sequence[Any], old: Sequence[Any]) -> list[tuple[Any, int | None]]:
    """Each item, with where it stood before: under its name, or in its place under another."""
    places: dict[str, list[int]] = defaultdict(list)
    for at, item in reversed(list(enumerate(old))):
        places[_identity(item)].append(at)
    found = [places[_identity(item)].pop() if places[_identity(item)] else None for item in new]
    taken = set(found)
    for at, (item, was) in enumerate(zip(new, old, strict=False)):
        if found[at] is None and at not in taken and _renamed(was, item):
            found[at] = at
    return list(zip(new, found, strict=True))


def _identity(item: Power | Weapon | Vulnerability) -> str:
    return folded(f"{item.kind} {item.name}" if isinstance(item, Vulnerability) else item.name)


def _renamed(was: Any, now: Any) -> bool:
    return _changes(was, now).keys() <= {"name", "description"}


def _changes(was: Any, now: Any) -> dict[str, Any]:
    return {key: value for key, value in field_values(now).items() if value != getattr(was, key)}


def _edited(item: Any, at: int | None, shown: Sequence[Any], built: Sequence[Any]) -> Any:
    """The built item, with whatever was changed in how the sheet shows it, but for a power's PL."""
    if at is None:
        return item
    changes = _changes(shown[at], item)
    changes.pop("level", None)
    return replace(built[at], **changes)


def _with_final_powers(
    character: Character, typed: Sequence[Power]
) -> tuple[Character, dict[str, str]]:
    """With the new names of those that were renamed. A new power is outside any budget."""
    shown, built = derive_sheet(character).powers, character.all_powers
    innate = range(len(built) - len(character.powers))
    pairs = sorted(_paired(typed, shown), key=lambda pair: pair[1] not in innate)
    powers = tuple(_edited(power, at, shown, built) for power, at in pairs)
    renames = {
        built[at].name: power.name
        for power, (_, at) in zip(powers, pairs, strict=True)
        if at is not None and power.name != built[at].name
    }
    count = sum(at in innate for _, at in pairs)
    race = character.race and replace(character.race, powers=powers[:count])
    new = with_powers_renamed(replace(character, race=race, powers=powers[count:]), renames)
    if new.method is not Method.MODELED:
        added = (power.name for power, at in pairs if at is None)
        new = replace(new, earned_powers=(*new.earned_powers, *added))
    levels = zip((power.level for power, _ in pairs), derive_sheet(new).powers, strict=True)
    rerated = {place: level for place, (level, now) in enumerate(levels) if level != now.level}
    if len(rerated) > _MOST_RERATED:
        raise Refusal(
            f"This changes the PLs of {len(rerated):,} of {new.name}’s powers; "
            f"the limit is {_MOST_RERATED} at a time."
        )
    for place, level in rerated.items():
        new = with_power_at(new, place, level)
    return new, renames


def _unraised(
    character: Character, attribute: Attribute, final: Rating, remarks: list[str]
) -> Character:
    """No power may raise an attribute past the rating that is typed for it."""
    powers = list(character.all_powers)
    for at, shown in enumerate(derive_sheet(character).powers):
        if shown.raises is attribute and Rating(shown.level) > final:
            powers[at] = replace(powers[at], raises=None)
            remarks.append(
                f"{attribute.title()} is {final}, so “{shown.name}” no longer raises it."
            )
    return character.with_all_powers(powers)
