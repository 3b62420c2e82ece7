"""Encounter files: sides, each a list of characters written out or named by file."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from powerpatch.errors import Refusal
from powerpatch.files.characters import read_character
from powerpatch.files.documents import (
    assemble,
    convert,
    keyed,
    keys_of,
    listed,
    parse_tree,
    to_data,
    to_yaml,
)
from powerpatch.files.nodes import LineRefusal, Node, Pairs
from powerpatch.files.text import located, read_bytes
from powerpatch.names import folded
from powerpatch.rules.characters.character import Character
from powerpatch.rules.encounter import Encounter, Entry, check_headcount
from powerpatch.rules.settings import Settings

_NOT_KEYS = ("side", "member")

Fetch = Callable[[str], Character]


def read_encounter(path: Path, encoding: str | None = None) -> Encounter:
    @cache
    def fetch(reference: str) -> Character:
        return read_character(path.parent / reference.replace("\\", "/"), encoding)

    with located(str(path)):
        return _encounter(parse_tree(read_bytes(path), encoding), fetch)


def parse_encounter(data: bytes, encoding: str | None = None) -> Encounter:
    """An uploaded encounter, which may not reach for files on this machine."""

    def fetch(reference: str) -> Character:
        raise Refusal(
            f"An uploaded encounter cannot refer to the file “{reference[:80]}”. "
            "Write the character out under “character”."
        )

    return _encounter(parse_tree(data, encoding), fetch)


def encounter_yaml(encounter: Encounter) -> str:
    """A file that stands alone: every character is written out."""
    data = to_data(encounter)
    sides: dict[str, list[object]] = {}
    for entry in data.pop("entries"):
        keys = {key: value for key, value in entry.items() if key not in _NOT_KEYS}
        sides.setdefault(entry["side"], []).append(keys)
    return to_yaml(data | {"sides": sides})


def _encounter(tree: Node, fetch: Fetch) -> Encounter:
    values = keyed(tree, [*keys_of(Encounter, but=["entries"]), "sides"], "encounter")
    sides = values.pop("sides", tree)
    if sides is tree or not isinstance(sides, Pairs) or not sides.pairs:
        raise LineRefusal(
            sides.line, "An encounter needs “sides”: each side's name, with a list of who is on it."
        )
    if "settings" in values:
        _check_settings(values["settings"])
    entries, headcount = [], 0
    for entry in _entries(sides, fetch):
        headcount += entry.count
        check_headcount(headcount)
        entries.append(entry)
    return assemble(Encounter, values, tree.line, name="Encounter", entries=tuple(entries))


def _check_settings(node: Node) -> None:
    """One at a time, so that a refusal names the right line."""
    for pair in node.pairs if isinstance(node, Pairs) else ():
        change = convert(dict[str, str], Pairs(node.line, [pair]), "settings")
        try:
            Settings().overridden(change)
        except Refusal as refusal:
            raise LineRefusal(pair[0].line, refusal) from None


def _entries(sides: Pairs, fetch: Fetch) -> Iterator[Entry]:
    seen = set()
    for name, members in sides.pairs:
        side = convert(str, name, "side")
        if folded(side) in seen:
            raise LineRefusal(name.line, f"The side “{side[:80]}” is given twice.")
        seen.add(folded(side))
        nodes = listed(members, "side")
        if not nodes:
            raise LineRefusal(name.line, f"Nobody is on the side “{side[:80]}”.")
        for node in nodes:
            yield _entry(node, side, fetch)


def _entry(node: Node, side: str, fetch: Fetch) -> Entry:
    values = keyed(node, ["file", *keys_of(Entry, but=_NOT_KEYS)], "entry")
    if ("file" in values) == ("character" in values):
        raise LineRefusal(node.line, "An entry needs either “file” or “character”, and not both.")
    if "character" in values:
        return assemble(Entry, values, node.line, side=side)
    reference = values.pop("file")
    name = convert(str, reference, "file")
    try:
        character = fetch(name)
    except Refusal as refusal:
        raise LineRefusal(reference.line, refusal) from None
    return assemble(Entry, values, node.line, side=side, character=character)
