"""Names as users type them: checked once, and matched whole."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.limits import MAX_NAME_LENGTH, MAX_TEXT_LENGTH

T = TypeVar("T")

YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "on", "1"), True),
    **dict.fromkeys(("no", "n", "false", "off", "0"), False),
}

DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))  # to a plain hyphen, by `translate`
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def check_name(name: str, what: str = "name") -> None:
    """Refuse a name that is blank, too long, or more than one line of text."""
    if not name.strip():
        raise Refusal(f"The {what} is empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"The {what} has {len(name):,} characters; the limit is {MAX_NAME_LENGTH}.")
    if not name.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        shown = "".join(c if c.isprintable() else "�" for c in name)
        raise Refusal(f"The {what} “{shown}” contains a line break or a control character.")


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The form in which two spellings of one name are equal: case, spacing and quotes aside."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_PLAIN_QUOTES).casefold().split())


def find_named(
    items: Iterable[T],
    name_of: Callable[[T], str],
    typed: str,
    what: str,
    id_of: Callable[[T], str] | None = None,
) -> T:
    """The item with this whole name. A prefix is never enough: Dan is not Daniel.

    `id_of` gives what can be typed instead, where namesakes are allowed.
    """
    candidates = list(items)
    matches = [item for item in candidates if name_of(item) == typed] or [
        item for item in candidates if folded(name_of(item)) == folded(typed)
    ]
    if not matches:
        raise unknown(what, typed, map(name_of, candidates))
    if len(matches) > 1:
        how = _how_to_pick(list(map(name_of, matches)), list(map(id_of, matches)) if id_of else [])
        raise Refusal(f"There is more than one {what} “{typed[:80]}”. {how}")
    return matches[0]


def _how_to_pick(names: list[str], ids: list[str]) -> str:
    if len(set(names)) == len(names):
        return f"Type it exactly: {' or '.join(f'“{name}”' for name in names)}."
    if ids:
        return f"Give its id in place of the name. Oldest first, they are: {', '.join(ids)}."
    return "Rename one of them."


@lru_cache(maxsize=1024)
def unnumbered(label: str) -> str:
    """`Porter` for `Porter 3`. It goes by the label alone, and so gives no alias away."""
    name, _, number = label.rpartition(" ")
    return name if name and number.isdecimal() else label


def name_for_a_copy(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else the first of `NAME (copy)`, `NAME (copy 2)`…"""
    used = set(map(folded, taken))
    original = re.sub(r" \(copy( \d+)?\)$", "", name)[: MAX_NAME_LENGTH - len(" (copy 999)")]
    copies = (f"{original} (copy{f' {number}' if number > 1 else ''})" for number in count(1))
    return next(free for free in chain([name], copies) if folded(free) not in used)


def told_apart(name: str, taken: set[str]) -> str:
    """The name itself or else `NAME (2)`, `NAME (3)`…, which joins the folded names `taken`."""
    numbered = (f"{name} ({number})" for number in count(2))
    free = next(free for free in chain([name], numbered) if folded(free) not in taken)
    taken.add(folded(free))
    return free


def check_text(text: str, what: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(f"The {what} has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")
