"""A character that is gathered a heading at a time, and the same headings written out."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.dice.rating import Rating
from powerpatch.files.imported import KEEP_AS_A_NOTE, Imported, Mention, Statement
from powerpatch.files.overlays import exported_row
from powerpatch.files.problems import Gathering, located
from powerpatch.files.typed import items
from powerpatch.files.typed.labels import RATED, StatLabel, inner_headings, refuse_misspelling
from powerpatch.files.typed.quoting import protected, quoted, unquoted
from powerpatch.files.typed.ratings import TypedRating, read_attributes
from powerpatch.files.words import (
    attribute_called,
    bare,
    masked,
    means_nothing,
    read_choice,
    read_number,
    spellings,
    split_list,
)
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Category, Character, Power
from powerpatch.rules.characters.derive import derive_sheet
from powerpatch.rules.characters.things import BAD_THINGS, GOOD_THINGS, Tweak, attribute_thing
from powerpatch.rules.characters.traits import HUMAN, Role, Vulnerability, Weapon
from powerpatch.rules.characters.vulnerabilities import WEAKNESSES

_BRACKET_AFTER_NAME = re.compile(r"(?<=\S) ?[(\[]_*[)\]]")
_GOOD = tuple(folded(thing.name) for thing in GOOD_THINGS)
_BAD = (*(folded(thing.name) for thing in BAD_THINGS), "enemy", "dependent", "poor", "wanted")
_BAD_IN_PORTUGUESE = ("inimig", "pobre", "má reputação", "má fama", "procurad", "vício", "doença")
_NO_NAME = re.compile(r"#?n/a|[-–—]+", re.IGNORECASE)
_IN_BOLD = re.compile(r"(\*{1,3}|__)([^*_]+)\1")

_ITEMS: dict[str, tuple[type, str]] = {  # with why one may only be kept as a note
    "powers": (Power, "A power without a PL"),
    "attacks": (Weapon, "A weapon without a damage PL"),
    "vulnerabilities": (Vulnerability, "A vulnerability of no known kind"),
}
_SPEAKS_OF = {  # the fields of a heading that is not named after its one field
    StatLabel.SUPERSKILLS: ("powers",),
    StatLabel.THINGS: ("good_things", "bad_things", "vulnerabilities"),
}

PlaceOf = Callable[[str], str]  # where some words of a text stand in their file


class TypedCharacter:
    """A modeled character whose ratings are final (C6). What is not understood becomes a note."""

    def __init__(self) -> None:
        self.remarks: list[str] = []
        self._single: dict[str, Any] = {}
        self._lists: dict[str, list[Any]] = defaultdict(list)
        self._ratings: dict[Attribute, TypedRating] = {}
        self._keys: set[str] = set()
        self._mentions: dict[str, list[Mention]] = defaultdict(list)
        self._unknown_role = ""

    @property
    def unrated(self) -> list[Attribute]:
        return [attribute for attribute in Attribute if attribute not in self._ratings]

    def add(self, label: StatLabel, text: str, place_of: PlaceOf = lambda _: "") -> None:
        text = text.strip()
        if label.is_list or label is StatLabel.SIDEKICK:  # with nothing under it, there are none
            self._keys.update(_SPEAKS_OF.get(label, [label.name.lower()]))
        if label is StatLabel.NAME:
            with located(place_of(text)):
                self._name(text)
        elif means_nothing(text):
            return
        elif label is StatLabel.ATTRIBUTES:
            self._attributes(text, place_of)
        elif label is StatLabel.NOTES:
            self._lists["notes"] += [
                unquoted(line.strip()) for line in text.split("\n") if line.strip()
            ]
        elif label is StatLabel.SIDEKICK:
            self._single["sidekick"] = unquoted(text)
        elif label.is_list:
            self._items(label, text, place_of)
        else:
            with located(place_of(text)):
                self._choice(label, text)

    def rate(self, attribute: Attribute, rating: TypedRating) -> None:
        if self._ratings.setdefault(attribute, rating) is not rating:
            raise Refusal(f"{attribute.title()} is given twice for one character.")
        self._keys.add(attribute)
        if rating.left_out:
            self.remarks.append(
                f"{attribute.title()} is “{rating.left_out}”, and was taken as the usual PL 1."
            )

    def keep(self, text: str, why: str = "Not understood") -> None:
        text = " ".join(text.split())
        self._lists["notes"].append(text)
        self.remarks.append(f"{why}, and kept as a note: {text}")

    def finish(self, build: Character | None = None) -> Imported:
        """`build` is the character that the text was exported from, if that came with it."""
        if "name" not in self._single:
            raise Refusal("This character has no name.")
        keys = {*self._keys, *self._single}
        written = self._character(earned_powers=build.earned_powers if build else ())
        said = Statement(written, keys, self._mentions, tuple(self.remarks), self._ratings)
        attributes = {a: self._settle(a) for a in Attribute if a in self._ratings}
        found = Imported(
            character=self._character(
                attributes={a: r for a, r in attributes.items() if r != HUMAN}
            ),
            said=said,
            remarks=tuple(self.remarks),
            untagged=tuple(at for at, power in enumerate(written.powers) if power.is_only_a_name),
            unknown_role=self._unknown_role,
        )
        return exported_row(found, build) if build else found

    def _character(self, **given: Any) -> Character:
        lists: dict[str, Any] = {key: tuple(values) for key, values in self._lists.items()}
        return Character(**self._single | lists | given)

    def _settle(self, attribute: Attribute) -> Rating:
        """The bracketed rating is the one in effect, and no power may raise it further."""
        typed = self._ratings[attribute]
        powers: list[Power] = self._lists["powers"]
        lent = Rating(0, -1)
        for index, power in enumerate(powers):
            if power.raises is attribute and Rating(power.level) > typed.in_effect:
                powers[index] = replace(power, raises=None)
                self.remarks.append(
                    f"{attribute.title()} is {typed.in_effect}, despite “{power.name}”."
                )
            elif power.raises is attribute:
                lent = max(lent, Rating(power.level))
        by_a_power = typed.base < lent == typed.in_effect
        self._lists["notes"] += typed.notes(attribute, by_a_power)
        return typed.base if by_a_power else typed.in_effect

    def _name(self, text: str) -> None:
        if "name" in self._single:
            raise Refusal("The name is given twice for one character.")
        text = " ".join(text.split())
        if _NO_NAME.fullmatch(text):
            raise Refusal(f"“{text}” is not a name.")
        brackets = list(_BRACKET_AFTER_NAME.finditer(masked(text)))
        end = len(text)
        while brackets and brackets[-1].end() == end:
            end = brackets.pop().start()
        asides = split_list(text[end:], r"(?<=[)\]])")
        bold = _IN_BOLD.fullmatch(text[:end])
        self._single["name"] = Character(unquoted(bold[2] if bold else text[:end])).name
        self._lists["notes"][:0] = filter(None, (aside[1:-1].strip() for aside in asides))

    def _attributes(self, text: str, place_of: PlaceOf) -> None:
        found, gathering = read_attributes(text), Gathering()
        for word, fault in found.faults:
            gathering.add(Refusal(fault), place_of(word))
        for attribute, rating in found.ratings:
            with gathering.at(place_of(attribute)):
                self.rate(attribute, rating)
        for part in (part for stretch in found.rest for part in split_list(stretch)):
            for word in re.findall(r"\b[^\W\d]+(?=[ :=]{0,3}(?i:pl ?)?[0-9])", part[:200]):
                if not attribute_called(word):
                    with gathering.at(place_of(word)):
                        refuse_misspelling(word, self.unrated)
            if size := re.fullmatch(r"size[ :=]*(?:pl ?)?([0-8])", part, re.IGNORECASE):
                self._choice(StatLabel.SIZE, size[1])
            else:
                self.keep(part)
        gathering.refuse_any()

    def _items(self, label: StatLabel, text: str, place_of: PlaceOf) -> None:
        gathering = Gathering()
        listed = items.split_rated(text) if label in RATED else split_list(text)
        for item in filterfalse(means_nothing, listed):
            try:
                self._item(label, item)
            except Refusal as refusal:
                gathering.add(Refusal(f"{refusal} See “{item[:80]}”."), place_of(item))
        gathering.refuse_any()

    def _choice(self, label: StatLabel, text: str) -> None:
        if label is StatLabel.ROLE:
            if role := spellings(Role).get(bare(text)):
                self._single["role"] = role
            else:
                self._unknown_role = text
            return
        try:
            if label is StatLabel.SIZE:
                self._single["size"] = Rating(read_number(text, "size")).level
            else:
                self._single["category"] = read_choice(Category, text, "category")
        except Refusal as refusal:
            raise Refusal(f"{refusal} {KEEP_AS_A_NOTE}") from None

    def _item(self, label: StatLabel, text: str) -> None:
        if label is StatLabel.THINGS:
            label = self._sort(text)
        key = "powers" if label is StatLabel.SUPERSKILLS else label.name.lower()
        if key not in _ITEMS:
            self._lists[key].append(unquoted(text))
            return
        shape, otherwise = _ITEMS[key]
        given = {"superskill": True} if label is StatLabel.SUPERSKILLS else {}
        if not (mention := items.read_item(shape, text, **given)):
            self.keep(text, otherwise)
            return
        self._lists[key].append(mention.item)
        self._mentions[key].append(mention)
        self.remarks += mention.remarks
        if not mention.is_whole:
            self.keep(text, "Partly understood")

    def _sort(self, text: str) -> StatLabel:
        """Which list an item of a mixed one belongs in."""
        found = None
        with suppress(Refusal):  # the number in “Mortal enemy: Unit 47” is no PL
            found = (mention := items.read_item(Vulnerability, text)) and mention.item
        if found and (found.level is not None or WEAKNESSES[found.kind].points):
            return StatLabel.VULNERABILITIES
        if thing := attribute_thing(text):
            return StatLabel.BAD_THINGS if thing.tweak is Tweak.DECREASED else StatLabel.GOOD_THINGS
        if found or folded(text).startswith(_BAD + _BAD_IN_PORTUGUESE):
            return StatLabel.BAD_THINGS
        if not folded(text).startswith(_GOOD):
            if re.search(r"\bpl ?[0-8]", text, re.IGNORECASE):  # no Thing has a PL
                return StatLabel.VULNERABILITIES
            self.remarks.append(f"“{text}” is not in the catalogue, and was taken as a Good Thing.")
        return StatLabel.GOOD_THINGS


def headings_of(character: Character) -> dict[StatLabel, str]:
    """All but the attributes, at their final ratings, as `TypedCharacter.add` reads them."""
    sheet = derive_sheet(character)
    return {
        StatLabel.NAME: protected(character.name),
        StatLabel.CATEGORY: character.category,
        StatLabel.ROLE: character.role,
        StatLabel.SIZE: str(character.size),
        StatLabel.POWERS: ", ".join(map(items.power_text, sheet.powers)),
        StatLabel.ATTACKS: ", ".join(map(items.weapon_text, sheet.weapons)),
        StatLabel.SKILLS: ", ".join(map(protected, sheet.skills)),
        StatLabel.GOOD_THINGS: ", ".join(map(protected, sheet.good_things)),
        StatLabel.BAD_THINGS: ", ".join(map(protected, sheet.bad_things)),
        StatLabel.VULNERABILITIES: ", ".join(map(items.vulnerability_text, sheet.vulnerabilities)),
        StatLabel.TAGS: ", ".join(map(protected, sheet.tags)),
        StatLabel.SIDEKICK: character.sidekick and protected(character.sidekick),
        StatLabel.NOTES: "\n".join(map(_note_text, character.notes)),
    }


def _note_text(note: str) -> str:
    """A note has its line to itself, so commas and round brackets are safe in it."""
    simplified = re.sub(r"(?<=.)[(),]", "x", note)
    return (
        note if protected(simplified) == simplified and not inner_headings(note) else quoted(note)
    )
