"""Single words and numbers as people type them, in any kind of file."""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum
from functools import cache, lru_cache
from typing import TypeVar

from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.limits import MAX_PIECES
from powerpatch.base.names import DASHES, YES_OR_NO
from powerpatch.dice.rating import Rating
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.tables.levels import Scale
from powerpatch.rules.tables.lookup import range_level

E = TypeVar("E", bound=Enum)


# Other spellings of the words that a choice goes by. Powergame is also played in Portuguese.
_SYNONYMS = {
    "agility": "ag agi agil agl agilidade",
    "strength": "st str stre força forca",
    "health": "he hea heal hlt hlth hth saúde saude",
    "charisma": "ch cha char chr carisma",
    "wits": "wi wit raciocínio raciocinio",
    "psyche": "ps psy psych psiquê psique",
    "protection": "pr pro prot prt proteção protecao",
    "speed": "sp spd spe velocidade",
    "modeled": "modelled modeling modelling",
    "divine": "divinebeing",
    "common": "commonpeople commonperson",
    "pc": "player playercharacter",
    "npc": "minornpc minion goon mook",
}
QUOTED = r'(?<![^\s(\[{,;:])"(?:[^"\\\n]|\\.)*+"'
_ENCLOSING = re.compile(QUOTED + r"|[()\[\]{}]")
_SEPARATORS = re.compile(r"[\s_.\-\u200b]+")
NOTHING = r"(?:none|#?n/a|nil|nenhuma?|[-–—]{1,3})"
_NOTHING = re.compile(rf"{NOTHING}\.?", re.IGNORECASE)
_DICE = re.compile(r"([1-9][0-9]*) ?d6(.*)", re.IGNORECASE)
_BELOW_ONE_DIE = {"-2": "0+1", "-3": "0", "-4": "0-1"}  # PL 0 is 1D6-3
_WHOLE_NUMBER = re.compile(r"(?:pl ?)?([+-]?[0-9]{1,12})(?:[.,]00?)?", re.IGNORECASE)
_NO_FRACTION = re.compile(r"(?<=[0-9])(?:[.,]00?)?(?:[eE]\+?00?)?$")


def plain(text: str) -> str:
    """Text with ordinary digits, spaces and minus signs, for matching rather than keeping."""
    return unicodedata.normalize("NFKC", text).translate(DASHES).strip()


@lru_cache(maxsize=256)
def bare(word: str) -> str:
    """The form in which `Good Things`, `good-things` and `goodThings` are one word."""
    return _SEPARATORS.sub("", plain(word)).casefold()


@cache
def spellings(choices: type[E]) -> Mapping[str, E]:
    """Every bare word for each of the choices."""
    return {
        word: choice
        for choice in choices
        for word in (bare(str(choice.value)), *_SYNONYMS.get(choice.value, "").split())
    }


def read_choice(choices: type[E], typed: str, what: str) -> E:
    choice: E | None = spellings(choices).get(bare(typed))
    if choice is None:
        raise unknown(what, typed, (str(choice.value) for choice in choices))
    return choice


def attribute_called(typed: str) -> Attribute | None:
    return spellings(Attribute).get(bare(typed))


def means_nothing(text: str) -> bool:
    return not text or bool(_NOTHING.fullmatch(text))


def check_count(count: int, what: str) -> None:
    """Each piece takes time, and a million tiny ones would fit within the limit on size."""
    if count > MAX_PIECES:
        raise Refusal(f"There are too many {what}: the limit is {MAX_PIECES:,}.")


def read_switch(typed: str, what: str) -> bool:
    switch = YES_OR_NO.get(typed.strip().lower())
    if switch is None:
        raise Refusal(f"“{what}” is true or false, not “{typed[:40]}”.")
    return switch


def read_number(typed: str, what: str) -> int:
    match = _WHOLE_NUMBER.fullmatch(plain(typed))
    if not match:
        raise Refusal(f"“{what}” must be a whole number, not “{typed[:40]}”.")
    return int(match[1])


def read_rating(typed: str) -> Rating:
    """A rating, also as a spreadsheet writes it, `3.0`, or as its dice, `3D6` (B1)."""
    if dice := _DICE.fullmatch(plain(typed)):
        number, offset = dice[1], dice[2].replace(" ", "")
        if number == "1" and offset in _BELOW_ONE_DIE:
            return Rating.parse(_BELOW_ONE_DIE[offset])
        if offset in ("", "+", "-", "+1", "-1"):
            return Rating.parse(number + offset)
    return Rating.parse(_NO_FRACTION.sub("", typed.strip()))


def masked(text: str) -> str:
    """The text, as long as it was, with what is in closed brackets or quotes blanked out."""
    spans: list[tuple[int, int]] = []
    openers = []
    for mark in _ENCLOSING.finditer(text):
        if mark[0] in "([{":
            openers.append(mark.start())
        elif len(mark[0]) > 1 or openers:
            start = mark.start() if len(mark[0]) > 1 else openers.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start + 1, mark.end() - 1))
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "_" * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def split_list(text: str, separator: str = r"[,;\n•]") -> list[str]:
    """The items of a typed list. A separator in brackets or quotes is part of its item."""
    items, start = [], 0
    for cut in re.finditer(separator, masked(text) if _ENCLOSING.search(text) else text):
        items.append(text[start : cut.start()].strip())
        start = cut.end()
        check_count(len(items), "items in a list")
    return [item for item in (*items, text[start:].strip()) if item]


def read_distance(text: str, key: str) -> int:
    """A PL on the Range table, or a length such as `120 m`."""
    try:
        level = read_number(text, key)
    except Refusal:
        return range_level(text)
    if not 0 <= level < len(Scale.RANGE.rows):
        raise Refusal(
            f"“{key}” is a PL from 0 to 8, or a length with its unit such as “50 m”, not {level:,}."
        )
    return level
