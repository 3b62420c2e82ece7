"""A d20 creature's stat block, as a group for the piles."""

import re

from powerpatch.addons.checks import check_bonus, check_range
from powerpatch.addons.d20_numbers import SUM, Sum
from powerpatch.addons.piles.commands import LONGEST_NOTES, AddGroup
from powerpatch.addons.piles.hits import MOST_DAMAGE
from powerpatch.base.errors import Refusal
from powerpatch.files.d20.readings import StatBlockReading, read_blocks, take_ability
from powerpatch.files.d20.vocabularies import D20

_Reading = StatBlockReading[AddGroup]

_TOTAL = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7}"
_NOTED = {"armor": "AC", "fortitude": "Fort", "reflex": "Ref", "will": "Will"}


def read_creatures(text: str, name: str = "") -> list[_Reading]:
    """One of each. How many there are, and on how many piles, is for the GM to say."""
    return read_blocks(text, name, D20, _creature)


def _creature(reading: _Reading) -> AddGroup:
    if re.search(r"\([0-9]+\)$", reading.name):
        reading.assume("The number in its name is only a name: say how many there are.")
    initiative, notes, hit_points = _initiative(reading), _notes(reading), _hit_points(reading)
    check_range("Hit points", hit_points, 1, MOST_DAMAGE)
    check_bonus("The initiative bonus", initiative)
    return AddGroup(name=reading.name, hit_points=hit_points, initiative=initiative, notes=notes)


def _hit_points(reading: _Reading) -> int:
    """A total, wherever it is printed, or else the average of the dice."""
    fields = [field for field in reading.block.fields if field.key == "hit_points"]
    points = [field.span for field in fields if "d" not in field.label.lower()][:1]
    dice = [field.span for field in fields if "d" in field.label.lower()][:1]
    if any(len(span.find_all(r"[0-9]\s?hp\)")) > 1 for span in dice):
        raise Refusal("It has hit points for several creatures side by side. Paste one column.")
    if len(fields) > len(points + dice):
        reading.assume("Its hit points are given more than once, so the first are used.")
    for span in points:
        if total := span.take(rf"^({_TOTAL})(?![0-9d]|[.,][0-9]| ?[+-] ?[0-9]| ?/ ?[0-9] ?d)"):
            span.take(r"^ +hp\b")
            if span.find(r"^ *(?:[,/]|and|or) *[0-9]"):
                reading.assume(f"Of several hit points, the first are used: {total[1]}.")
            return int(total[1].replace(",", ""))
    for span in points + dice:
        if total := span.take(rf"\( ?({_TOTAL}) ?(?:hp|hit points?)? ?\)"):
            return int(total[1].replace(",", ""))
    for span in points + dice:
        match = span.take(rf"^{SUM}(?![0-9]|[./,][0-9])")
        if match and (found := Sum.parse(match[0])) and (found.dice or span in points):
            if found.dice:
                reading.assume(f"No hit points are given, so {match[0]} is at its average.")
            return found.average
    raise Refusal("Its hit points are missing: add a line such as “hp 11”.")


def _initiative(reading: _Reading) -> int:
    if (bonus := reading.figure("initiative")) is not None:
        return bonus
    if (bonus := take_ability(reading.block.first("dexterity"))) is not None:
        reading.assume(f"No initiative is given, so its Dexterity’s {bonus:+} is used.")
        return bonus
    reading.assume("No initiative is given, so it is +0.")
    return 0


def _notes(reading: _Reading) -> str:
    """What a GM needs in the fight, as it is printed, for as long as there is room."""
    if not reading.block.all("armor"):
        reading.assume("No Armor Class is given.")
    figures = [(f" · {label}", reading.block.first(key)) for key, label in _NOTED.items()]
    attacks = [
        (f"\n{field.label}", field.span) for field in reading.block.fields if field.key == "attack"
    ]
    notes = ""
    for label, span in figures + attacks:
        for line in span.items("\n"):
            if len(notes) + len(label) + len(line.text) < LONGEST_NOTES:
                notes += f"{label} {line.take_whole().rstrip(' ,;/')}"
                label = ""
    return notes.lstrip(" ·\n")
