"""Links as they are typed in a note: `[[Name#Heading|words]]`, or `[words](Name.md)`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from powerpatch.base.names import folded
from powerpatch.campaign.notes.passages import CODE, secret_spans

_LINK = re.compile(
    rf"""
    (?P<embed> !? )
    (?: \[\[ (?P<inside> (?: [^\[\]\n] | \[ [^\[\]\n]*+ \] )++ ) \]\]
      | \[ (?P<words> [^\[\]\n]*+ ) \] \( (?! <? (?: \w+: | // | www\. ) )
        (?P<file> (?: [^()\[\n] | \( [^()\n]*+ \) )++ ) \)
    )
    | {CODE}
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_TITLE_OF_LINK = re.compile(r' "[^"]*"$')
_ATTACHMENT = re.compile(
    r"\.(png|jpe?g|gif|webp|avif|bmp|svg|heic|pdf|mp[34]|m4a|ogg|wav|flac|webm|mov|canvas|base)$",
    re.IGNORECASE,
)
_ENDS_A_NAME = re.compile(r"\||\[\[|\]\]|%%|<!--")


class TypedLink(NamedTuple):
    start: int
    end: int
    address: str  # a name, with any folders before it and any heading after it
    words: str  # none if they only repeat the name, as Obsidian has them do
    is_embed: bool = False
    bar: str = "|"  # escaped, in a table

    def readings(self) -> Iterator[tuple[str, str]]:
        """Each name and heading that it may mean, since `Robot #3` is a name too."""
        parts = self.address.split("#", 3)
        for cut in range(len(parts), 0, -1):
            yield "#".join(parts[:cut]).strip().removesuffix(".md"), "#".join(parts[cut:]).strip()

    @property
    def attachment(self) -> str:
        """The path of the picture or other file that it names, if it does."""
        path = self.address.partition("#")[0]
        return path if _ATTACHMENT.search(path) else ""

    def spelt(self, name: str, heading: str) -> str:
        """As a link to this name, or nothing if no link can hold that."""
        if _ENDS_A_NAME.search(name):
            return ""
        address = f"{name}#{heading}" if heading else name
        words = self.words and self.bar + self.words
        return f"{'!' if self.is_embed else ''}[[{address}{words}]]"


def links_in(text: str) -> tuple[TypedLink, ...]:
    """Those in its secret passages too, though none runs into or out of one."""
    if "[" not in text:
        return ()
    edges = [0, *(edge for span in secret_spans(text) for edge in span), len(text)]
    stretches = (_LINK.finditer(text, *ends) for ends in pairwise(edges))
    return tuple(filter(None, (_link(found) for stretch in stretches for found in stretch)))


def _link(found: re.Match[str]) -> TypedLink | None:
    bar = "|"
    if found["inside"]:
        address, _, words = found["inside"].partition("|")
        if address.endswith("\\"):
            address, bar = address[:-1], "\\|"
    elif found["file"]:
        address = unquote(_TITLE_OF_LINK.sub("", found["file"]).strip("<> "))
        words, path = found["words"], address.partition("#")[0]
        if not (path.endswith(".md") or _ATTACHMENT.search(path)):
            return None
    else:
        return None
    link = TypedLink(*found.span(), address.strip(), words.strip(), bool(found["embed"]), bar)
    names = (form for name, _ in link.readings() for form in (name, name.rpartition("/")[2]))
    if link.words and folded(link.words) in map(folded, names):
        link = link._replace(words="")
    return link if link.address else None
