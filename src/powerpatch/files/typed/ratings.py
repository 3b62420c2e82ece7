"""Attributes as they are typed: `Agility 3, STR: 1+, Protection 1(3 - armour)`."""

import re
import unicodedata
from dataclasses import dataclass, field

from powerpatch.base.errors import Refusal
from powerpatch.base.names import DASHES
from powerpatch.dice.rating import Rating
from powerpatch.files.words import (
    NOTHING,
    attribute_called,
    masked,
    means_nothing,
    read_rating,
    spellings,
)
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.traits import HUMAN

# A sign is a pip when a 1 follows it, or when it clings to the number and no word clings to it.
PIP = r"(?: ?[+-] ?1(?![0-9])|[+-](?![^\W_]))?"
AS_DICE = rf"(?:1 ?d6 ?- ?[234](?![0-9])|[0-9]+ ?d6(?![0-9]){PIP})"
LEVEL = rf"(?:{AS_DICE}|[0-9]+{PIP})"
_RATING = rf"(?:pl ?)?{LEVEL}"
_WORD = "|".join(sorted(spellings(Attribute), key=len, reverse=True))
_BEFORE_A_VALUE = r"\.?[ .:=|]{0,40}+(?:- )?"
_NAMED = re.compile(rf"(?<![^\W\d])({_WORD})(?![^\W\d]){_BEFORE_A_VALUE}", re.IGNORECASE)
_VALUE = re.compile(
    rf"(?P<base>{_RATING}(?![0-9]|[.,/+-][0-9]| ?d[0-9]))? ?(?P<bracket>[(\[]_*[)\]])?",
    re.IGNORECASE,
)
_LEFT_OUT = re.compile(  # Strength —
    rf"\.?[ :=|]{{0,40}}+({NOTHING})\.?(?= ?[,;|/]| ?$| (?:{_WORD})\b[ .:=]*+(?:[0-9(-]|pl|n/a))",
    re.IGNORECASE,
)
_UNIT = r"(?:tons?|tonnes?|kg|lbs?|mph|km|m|ft|feet|met(?:er|re)s?|miles?|times|x)\b"
_LEADING = re.compile(rf"({_RATING})(?![0-9]|[.,][0-9]| ?{_UNIT})", re.IGNORECASE)
_A_RATING_FOLLOWS = re.compile(rf"\(?(?:pl ?)?[0-9]++(?! ?{_UNIT})", re.IGNORECASE)
_MARKED = re.compile(rf"\bpl ?([0-9]+{PIP})|(?<=[ :])([0-8]{PIP})$", re.IGNORECASE)
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_PLAIN = DASHES | _FULL_WIDTH
_SHARED = re.compile(  # Strength and Health 3
    rf"\b((?:(?:{_WORD}),? ){{1,7}}(?:and|&) (?:{_WORD}))[ :=]+({_RATING})", re.IGNORECASE
)
_RATING_FIRST = re.compile(rf"({_RATING}) ({_WORD})\b", re.IGNORECASE)  # 3 Agility
_IN_A_ROW = re.compile(
    rf"(?<![^\W\d])(?:(?:{_WORD}){_BEFORE_A_VALUE}{_RATING} ?(?:[(\[][^)\]]*+[)\]])?[ ,;/|]*){{2}}",
    re.IGNORECASE,
)
_LONGEST_ABBREVIATION = 5
_FILLER = re.compile(r"(?:[\W_]|and)*+", re.IGNORECASE)


@dataclass(frozen=True)
class TypedRating:
    base: Rating
    in_effect: Rating
    bracket: str = ""
    left_out: str = ""  # the dash or “n/a” that stood in its place

    def notes(self, attribute: Attribute, by_a_power: bool) -> list[str]:
        """What its bracket says, unless that is only the rating that a power lends."""
        if not self.bracket or (by_a_power and self.bracket == str(self.in_effect)):
            return []
        return [f"{attribute.title()} {self.base} ({self.bracket})"]


@dataclass
class TypedAttributes:
    ratings: list[tuple[Attribute, TypedRating]] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)  # the stretches that are something else
    faults: list[tuple[str, str]] = field(default_factory=list)  # a word, and what is wrong there


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).split())


def attributes_at_start(line: str) -> list[Attribute]:
    """The attributes that a line rates, if it opens with one of them."""
    text = _name_by_name(tidy(line[:400]))
    if not _NAMED.match(text):
        return []
    rated = [
        (match.start(), attribute)
        for match in _NAMED.finditer(masked(text))
        if (attribute := attribute_called(match[1]))
        and (_A_RATING_FOLLOWS.match(text, match.end()) or _LEFT_OUT.match(text, match.end(1)))
    ]
    return [attribute for _, attribute in rated] if rated and rated[0][0] == 0 else []


def where_ratings_start(line: str) -> int:
    """Where two attributes are first rated in a row, as in `Thug (Agi 2, Str 1)`; otherwise 0."""
    match = _IN_A_ROW.search(line[:400].translate(_PLAIN))
    return match.start() if match else 0


def _name_by_name(text: str) -> str:
    """Each attribute followed by its own rating, however they were arranged."""
    if _RATING_FIRST.match(text) and not re.search("[0-9]", _RATING_FIRST.sub("", text)):
        return _RATING_FIRST.sub(r"\2 \1", text)
    return _SHARED.sub(
        lambda shared: ", ".join(f"{name} {shared[2]}" for name in _NAMED.findall(shared[1])), text
    )


def read_attributes(text: str) -> TypedAttributes:
    text = _name_by_name(tidy(text))
    mask = masked(text)
    found, done = TypedAttributes(), 0
    unread: dict[Attribute, tuple[str, str]] = {}
    for name in _NAMED.finditer(mask):
        attribute = attribute_called(name[1])
        if attribute is None or name.start() < done:
            continue
        try:
            value = _value(text, mask, name.end()) or _left_out(text, name.end(1))
        except Refusal as refusal:
            found.faults.append((name[1], f"{attribute.title()}: {refusal}"))
            continue
        if value:
            found.rest.append(text[done : name.start()])
            found.ratings.append((attribute, value[0]))
            done = value[1]
        elif (
            len(name[1]) > _LONGEST_ABBREVIATION
            or name[1].lower() == attribute
            or mask[name.end() : name.end() + 1].isdigit()
        ):
            typed = re.split("[,;] ", text[name.end() : name.end() + 30])[0]
            fault = f"{attribute.title()} needs a rating such as 3 or 1+1, not “{typed}”."
            unread[attribute] = name[1], fault
    rated = dict(found.ratings)  # beside its rating, an attribute is only a word in a remark
    found.faults += [fault for attribute, fault in unread.items() if attribute not in rated]
    rest = (*found.rest, text[done:])
    found.rest = [part.strip(" ,;.|/-") for part in rest if not _FILLER.fullmatch(part)]
    return found


def _left_out(text: str, start: int) -> tuple[TypedRating, int] | None:
    match = _LEFT_OUT.match(text, start)
    return (read_typed_rating(match[1]), match.end()) if match else None


def read_typed_rating(cell: str) -> TypedRating:
    """A rating that stands alone, with or without a bracket."""
    text = tidy(cell)
    if text and means_nothing(text):
        return TypedRating(HUMAN, HUMAN, left_out=text)
    value = _value(text, masked(text), 0) if text[-1:] in ")]" else None
    if value and value[1] == len(text):
        return value[0]
    rating = read_rating(text)
    return TypedRating(rating, rating)


def _value(text: str, mask: str, start: int) -> tuple[TypedRating, int] | None:
    match = _VALUE.match(mask, start)
    if not match:
        return None
    bracket = text[match.start("bracket") + 1 : match.end() - 1].strip() if match["bracket"] else ""
    inside = _LEADING.match(bracket) or _MARKED.search(bracket)
    typed = inside[1] or inside[2] if inside else ""
    if not (match["base"] or typed):
        return None
    base = read_rating(match["base"] or typed)
    in_effect = read_rating(typed) if typed else base
    return TypedRating(
        base, in_effect, bracket if match["base"] or bracket != typed else ""
    ), match.end()
