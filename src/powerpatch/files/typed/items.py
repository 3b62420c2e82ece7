"""Powers, weapons and vulnerabilities in one line each: `Flame jet 4 (ranged, lethal)`.

What stands in the brackets comes from the dataclass's fields: `lethal`, `not lethal`,
`raises strength`, `effect: {name: Webbed, holds: true}`.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import DASHES
from powerpatch.dice.rating import Rating
from powerpatch.files.documents import convert
from powerpatch.files.dumping import to_data
from powerpatch.files.imported import Mention
from powerpatch.files.keys import FileKey, fields_of
from powerpatch.files.nodes import Node, Scalar, parse_nodes
from powerpatch.files.typed.quoting import protected, quoted, unquoted
from powerpatch.files.typed.ratings import AS_DICE, LEVEL, PIP
from powerpatch.files.words import (
    bare,
    masked,
    means_nothing,
    read_rating,
    spellings,
    split_list,
)
from powerpatch.rules.characters.armory import WEAPONS
from powerpatch.rules.characters.character import Power
from powerpatch.rules.characters.traits import Reach, Vulnerability, VulnerabilityKind, Weapon

_MARK = r"(?:pl|level|damage|dmg)\b[ :.]{0,2}|pl"
_LEVEL = re.compile(
    rf"(?:(?<![^ :=…])|(?<=\.\.))(?:(?:{_MARK})({LEVEL})(?![0-9]|[.,][0-9])"
    rf"|({LEVEL})(?=\.?$| ?[(\[]| ?[-:] ))",
    re.IGNORECASE,
)
_LEVEL_TAG = re.compile(rf"(?:{_MARK})?([0-9]{PIP})(?:$| ?[-:] ?(?![0-9])(.*))", re.IGNORECASE)
_DICE_TAG = re.compile(rf"(?:{_MARK})?({AS_DICE})", re.IGNORECASE)
_MODEL_NUMBER = re.compile(r"[1-9][0-9]+")  # Glock 17
_BRACKET = re.compile(r"[(\[]_*[)\]]")
_KEY_AND_VALUE = re.compile(r"([a-z_ -]{1,30}): ?(.+)|([a-z_-]{1,30}) (.+)", re.IGNORECASE)
_AFTER_A_LEVEL = r"(?<=[0-9)])(?:\.| and| e| &| ?[/|]) (?=\D)|(?<=[0-9)])[/|](?=\D)"
_KIND_FIRST = re.compile(r"([a-z]+)(?:$| ?[:-] ?| (?:of|to) )(.*)", re.IGNORECASE)
_SHOOTS = re.compile(
    r"\b(pistol|revolver|rifle|carbine|\w*gun|smg|\w*bow|blaster|laser|cannon|grenade)s?\b",
    re.IGNORECASE,
)
_TELLTALES = {
    VulnerabilityKind.PHOBIA: re.compile("^(fear|afraid) of |phobia$", re.IGNORECASE),
    VulnerabilityKind.SUBSTANCE: re.compile("^(vulnerab|allerg)[a-z]+ to ", re.IGNORECASE),
}
_WORD_LISTS = ("tags", "immune")  # `immune to fire, cold and acid`
_NEARLY = 80  # out of 100
_AND = r"(?i)(?:^| )(?:and|or|&) "
_ARMORY = {bare(weapon.name): weapon for weapon in WEAPONS}
_REACH_KEYS: dict[type, str] = {Power: "attack", Weapon: "kind"}


@dataclass
class _Parts:
    name: str
    rating: Rating | None
    fields: dict[str, Any] = field(default_factory=dict)
    said: dict[str, str] = field(default_factory=dict)  # the words that gave each field
    rest: list[str] = field(default_factory=list)  # what is neither a rating nor a field
    remarks: list[str] = field(default_factory=list)

    def overrule(self, earlier: object, tag: str) -> None:
        self.remarks.append(f"In “{self.name}”, “{tag}” was taken in place of “{earlier}”.")


def split_rated(text: str) -> list[str]:
    return split_list(text, rf"[,;\n•]|{_AFTER_A_LEVEL}")


def is_whole(item: str) -> bool:
    """Whether a rated item could end here."""
    return bool(re.search(r"[0-9][+-]?\.?$|[)\]]$", item[-4:].translate(DASHES)))


def read_item(shape: type, text: str, **given: Any) -> Mention | None:
    """A `Power`, a `Weapon` or a `Vulnerability`, unless the text lacks what that needs."""
    parts = _take_apart(text, shape)
    keys = {"name", *parts.fields}
    if parts.rating:
        keys.add("damage" if shape is Weapon else "level")
    if shape is Power:
        keys.add("description")
    parts.fields = given | parts.fields
    item = {Power: _power, Weapon: _weapon, Vulnerability: _vulnerability}[shape](parts)
    is_whole = not (shape is Weapon and parts.rest)  # the others have a place for loose words
    return Mention(item, keys, True, parts.remarks, is_whole) if item else None


def _power(parts: _Parts) -> Power | None:
    if not parts.name or parts.rating is None:
        return None
    if parts.rating.pip:
        parts.remarks.append(f"A power has no pip, so “{parts.name}” is PL {parts.rating.level}.")
        parts.rest.append(f"Rated {parts.rating}")
    description = ", ".join(filter(None, [parts.fields.pop("description", ""), *parts.rest]))
    return Power(parts.name, parts.rating.level, description=description, **parts.fields)


def _weapon(parts: _Parts) -> Weapon | None:
    name, remarks = parts.name, parts.remarks
    if parts.rating is None and (stock := _ARMORY.get(bare(name))):
        remarks.append(f"“{name}” has no damage PL, so the armory's is used: {stock.damage}.")
        return replace(stock, name=name, **parts.fields)
    if not name or parts.rating is None:
        return None
    if "kind" not in parts.fields:
        kind = parts.fields["kind"] = Reach.RANGED if _SHOOTS.search(name) else Reach.MELEE
        remarks.append(f"“{name}” does not say melee or ranged, and was taken as {kind}.")
    return Weapon(name, damage=parts.rating, **parts.fields)


def _vulnerability(parts: _Parts) -> Vulnerability | None:
    """`Phobia: deep water 3`, `Deep water 3 (phobia)`, `Fear of heights PL 2`, `Gizmo`."""
    name, kind, rating = parts.name, parts.fields.pop("kind", None), parts.rating
    if not kind and (match := _KIND_FIRST.fullmatch(name)):
        kind, name = spellings(VulnerabilityKind).get(match[1].lower()), unquoted(match[2])
    if not kind and rating:
        name = parts.name
        kind = next((kind for kind, words in _TELLTALES.items() if words.search(name)), None)
    if not kind:
        return None
    name = ", ".join(filter(None, [name, *parts.rest]))
    if rating and rating.pip:
        parts.remarks.append(f"A vulnerability has no pip, so “{name}” is PL {rating.level}.")
    return Vulnerability(kind, name, rating.level if rating else None, **parts.fields)


def _take_apart(text: str, shape: type) -> _Parts:
    text = " ".join(text.split())
    mask = masked(text).translate(DASHES)
    levels = _LEVEL.finditer(mask)
    if shape is Weapon:
        levels = (level for level in levels if not _MODEL_NUMBER.fullmatch(level[0]))
    level = next(levels, None)
    rating = read_rating(level[1] or level[2]) if level else None
    if level and level.start():
        name, start = text[: level.start()], level.end()
    else:
        begin, bracket = level.end() if level else 0, _BRACKET.search(mask)
        start = bracket.start() if bracket else len(text)
        name = text[begin:start]
    parts = _Parts(unquoted(_without_leaders(name)), rating)
    for bracket in _BRACKET.finditer(mask, start):
        _read_tags(text[start : bracket.start()], shape, parts)
        _read_tags(text[bracket.start() + 1 : bracket.end() - 1], shape, parts)
        start = bracket.end()
    _read_tags(text[start:].removesuffix("."), shape, parts)
    return parts


def _without_leaders(name: str) -> str:
    name = name.strip(" :=|-–—…")
    return name.rstrip(". ") if name.endswith(("..", " .")) else name


def _read_tags(text: str, shape: type, parts: _Parts) -> None:
    open_list = ""  # the key before, if its words were not closed in brackets
    for tag in split_list(text.lstrip(" :|-–—")):
        before, open_list = open_list, ""
        if level := _LEVEL_TAG.fullmatch(tag.translate(DASHES)):
            earlier, parts.rating = parts.rating, Rating.parse(level[1])
            if earlier not in (None, parts.rating):
                parts.overrule(earlier, level[1])
            parts.rest += filter(None, [level[2]])
        elif not parts.rating and (dice := _DICE_TAG.fullmatch(tag.translate(DASHES))):
            parts.rating = read_rating(dice[1])
        elif setting := _setting(tag, shape):
            key, value = setting
            if isinstance(value, tuple):
                value = (*parts.fields.get(key, ()), *value)
            elif parts.fields.get(key, value) != value:
                parts.overrule(parts.said[key], tag)
            if key in _WORD_LISTS:
                open_list = "" if tag.endswith("]") else key
            parts.fields[key], parts.said[key] = value, tag
        elif before:
            words = tuple(map(unquoted, split_list(tag, _AND)))
            parts.fields[before], open_list = parts.fields[before] + words, before
            parts.remarks.append(f"In “{parts.name}”, “{tag}” was taken as more of “{before}”.")
        else:
            parts.rest.append(unquoted(tag))
            if doubt := _doubt(tag, shape):
                parts.remarks.append(f"In “{parts.name}”, “{tag}” is only kept as words. {doubt}")


def _doubt(tag: str, shape: type) -> str:
    """Why some words look like a setting that has gone wrong, if they do."""
    from rapidfuzz import fuzz, process

    try:
        _keyed_setting(tag, shape)
    except Refusal as refusal:
        return str(refusal).removeprefix("Line 1: ")
    keyed = _KEY_AND_VALUE.fullmatch(tag)
    for typed in filter(None, [tag, keyed and (keyed[1] or keyed[3])]):
        known = [*_single_words(shape), *_taggable(shape)]
        if near := process.extractOne(bare(typed), known, scorer=fuzz.ratio, score_cutoff=_NEARLY):
            key = _taggable(shape).get(near[0])
            word = key.name.replace("_", " ") if key else near[0]
            return f"“{word}” needs a value." if near[0] == bare(tag) else f"Did you mean “{word}”?"
    return ""


def _setting(tag: str, shape: type) -> tuple[str, Any] | None:
    if word := _single_words(shape).get(bare(tag)):
        return word
    try:
        return _keyed_setting(tag, shape)
    except Refusal:
        if "{" in masked(tag):  # nobody describes a power in braces
            raise
        return None


def _keyed_setting(tag: str, shape: type) -> tuple[str, Any] | None:
    match = _KEY_AND_VALUE.fullmatch(tag)
    known = match and _taggable(shape).get(bare(match[1] or match[3]))
    if not match or not known:
        return None
    value = match[2] or match[4]
    if known.name in _WORD_LISTS and value[0] not in "[{":
        listed = split_list(re.sub("^(to|against) ", "", value, flags=re.IGNORECASE), _AND)
        return known.name, tuple(unquoted(word) for word in listed if not means_nothing(word))
    node: Node = parse_nodes(value)[0] if value[0] in '[{"' else Scalar(1, value)
    return known.name, convert(known.type, node, known.name)


@cache
def _taggable(shape: type) -> dict[str, FileKey]:
    fields = {bare(key): known for key, known in fields_of(shape).items()}
    if shape is Power:
        fields["limitation"] = fields["limitations"]
    fields["tag"] = fields["tags"]
    return {key: known for key, known in fields.items() if key not in ("name", "level", "damage")}


@cache
def _single_words(shape: type) -> dict[str, tuple[str, Any]]:
    words: dict[str, tuple[str, Any]] = {}
    for key, known in _taggable(shape).items():
        if known.type in (bool, bool | None):
            words |= {key: (known.name, True)}
            words |= {no + key: (known.name, False) for no in ("no", "non", "not")}
    if shape in _REACH_KEYS:
        words |= {r + tail: (_REACH_KEYS[shape], r) for r in Reach for tail in ("", "attack")}
    else:
        words |= {kind: ("kind", kind) for kind in VulnerabilityKind}
    return words


def power_text(power: Power) -> str:
    """The description stays behind: a typed power holds what the rules need."""
    return f"{_name(power.name)} {power.level}{_tags(power, 'name', 'level', 'description')}"


def weapon_text(weapon: Weapon) -> str:
    tags = _tags(weapon, "name", "damage", "kind", first=weapon.kind)
    return f"{_name(weapon.name)} {weapon.damage}{tags}"


def vulnerability_text(vulnerability: Vulnerability) -> str:
    text = vulnerability.kind.title()
    if vulnerability.name:
        text += f": {_name(vulnerability.name)}"
    if vulnerability.level is not None:
        text += f" {vulnerability.level}"
    return text + _tags(vulnerability, "kind", "name", "level")


def _name(name: str) -> str:
    reads_as_rating = re.search(r"[0-9]|[:.-]$|\b(pl|level|damage|dmg)\b", name, re.IGNORECASE)
    return quoted(name) if reads_as_rating else protected(name)


def _tags(item: object, *left_out: str, first: str = "") -> str:
    tags = [first] if first else []
    for key, value in to_data(item).items():
        words = key.replace("_", " ")
        if key in left_out:
            continue
        if isinstance(value, bool):
            tags.append(words if value else f"not {words}")
        elif key == "attack":
            tags.append(value)
        elif isinstance(value, dict | list) or " " in words:
            tags.append(f"{words}: {_inline(value)}")
        else:
            tags.append(f"{words} {_inline(value)}")
    return f" ({', '.join(tags)})" if tags else ""


def _inline(value: object) -> str:
    """Data as one line of YAML."""
    match value:
        case dict():
            return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_inline, value)) + "]"
        case str():
            simple = re.fullmatch(r"[^\W_]+([ _+-][^\W_]+)*", value) and value != "null"
            return value if simple else quoted(value)
    return str(value).lower()
