"""A Mutants & Masterminds 2e stat block, as a fighter for the tracker."""

from powerpatch.addons.d20_numbers import BASE_DEFENSE, is_signed, read_defense
from powerpatch.addons.tracker.fighter import Fighter, Stats
from powerpatch.base.errors import Refusal
from powerpatch.files.d20.attacks import AttackReader
from powerpatch.files.d20.readings import StatBlockReading, read_blocks, take_ability
from powerpatch.files.d20.vocabularies import MASTERMINDS

_Reading = StatBlockReading[Fighter]

_FLAT = r"flat[- ]?footed"
_FIGURE = r"[+-]?[0-9]{1,3}\b"
_FLAT_FOOTED = (
    rf"^ +/ ?({_FIGURE})|({_FIGURE}) (?:when )?{_FLAT}|{_FLAT}(?: defen[cs]e)?:? +({_FIGURE})"
)
_IMPERVIOUS = (
    r"\bimp(?:ervious)?\.?(?: toughness| protection)?:? \+?([0-9]{1,2})\b"
    r"|\b([0-9]{1,2}) impervious"
    r"|(?:protection|force field) ([0-9]{1,2})(?=\)? ?[(\[][^()]{0,80}impervious(?! \+?[0-9]))"
)


def read_fighters(text: str, name: str = "") -> list[_Reading]:
    return read_blocks(text, name, MASTERMINDS, _fighter)


def _fighter(reading: _Reading) -> Fighter:
    if reading.block.all("parry"):
        raise Refusal("It has Parry, so it is from the third edition, not the second.")
    stats, reader = _stats(reading), AttackReader(reading)
    attacks, points = reader.attacks(), reading.figure("hero_points") or 0
    return Fighter(
        reading.name, "", stats, attacks=attacks, powers=reader.other_powers, hero_points=points
    )


def _stats(reading: _Reading) -> Stats:
    defense, dodge = _defense(reading)
    toughness, lost = _with_flat_footed(reading, "toughness", "Toughness +8")
    if lost and int(lost) > toughness:
        reading.assume(f"Of Toughness {toughness:+} and {lost}, it has the higher.")
        toughness = int(lost)
    recovery = take_ability(reading.block.first("constitution"))
    if recovery is None:
        reading.assume("No Constitution is given, so recovery checks are at +0.")
    heading = reading.block.all("")[:1] + reading.block.all("rating")
    return Stats(
        defense=defense,
        dodge=dodge,
        toughness=toughness,
        defensive_roll=_lost(reading, toughness, int(lost or toughness)),
        fortitude=_bonus(reading, "fortitude"),
        reflex=_bonus(reading, "reflex"),
        will=_bonus(reading, "will"),
        initiative=_bonus(reading, "initiative"),
        recovery=recovery or 0,
        impervious=_impervious(reading),
        evasion=any(span.take(r"\bevasion\b") for span in reading.block.all("feats", "reflex", "")),
        minion=any(span.take(r"\bminion\b") for span in heading)
        or "minion" in reading.name.lower(),
    )


def _impervious(reading: _Reading) -> int:
    for span in reading.block.all("toughness", "powers", ""):
        if found := span.take(_IMPERVIOUS):
            span.take(r"\bimpervious\b(?! \+?[0-9])")
            return int(found[found.lastindex or 0])
    return 0


def _defense(reading: _Reading) -> tuple[int, int]:
    """The total, and the part of it that is the dodge bonus."""
    signed = is_signed(reading.block.first("defense").text)
    figure, flat = _with_flat_footed(reading, "defense", "Defense 18")
    total = figure + BASE_DEFENSE if signed else figure
    if not signed and 0 < total < BASE_DEFENSE:
        reading.assume(f"Defense {total} is the total. For a bonus, write +{total}.")
    if flat is None:
        reading.assume("No flat-footed Defense is given, so no dodge bonus is lost.")
        return total, 0
    return total, _lost(reading, total, read_defense(flat))


def _lost(reading: _Reading, usual: int, flat_footed: int) -> int:
    if flat_footed > usual:
        reading.assume(f"A flat-footed {flat_footed} is too high, and not used.")
    return max(usual - flat_footed, 0)


def _with_flat_footed(reading: _Reading, key: str, example: str) -> tuple[int, str | None]:
    span = reading.block.first(key)
    if not span.find("[0-9]"):
        reading.problems.append(f"{key.title()} is missing: add a line such as “{example}”.")
    figure, flat = reading.figure(key) or 0, span.take(_FLAT_FOOTED)
    return figure, flat[flat.lastindex or 0] if flat else None


def _bonus(reading: _Reading, key: str) -> int:
    bonus = reading.figure(key)
    if bonus is None:
        reading.assume(f"No {key.title()} is given, so it is +0.")
    return bonus or 0
