"""Characters in and out, in every format."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.files.documents import listed
from powerpatch.files.dumping import to_data, to_json, to_yaml
from powerpatch.files.imported import KEEP_AS_A_NOTE, Imported
from powerpatch.files.keys import keys_of
from powerpatch.files.nodes import Items, Node, Pairs, parse_nodes
from powerpatch.files.problems import located, read_each
from powerpatch.files.shorthand import build_character
from powerpatch.files.text import check_size, decode, read_bytes
from powerpatch.files.words import bare
from powerpatch.rules.characters.character import Character
from powerpatch.rules.characters.traits import Role

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and Office before 2007
_PAGES = (b"%PDF-", b"{\\rtf")
_PRINTED_SHEET = re.compile(  # our own Markdown, and any whole page of HTML
    r"# .*\n\n.* · .*\n\n\| Agility \| Strength .*\n\|(?::-:\|){8}|\s*+(?i:<!doctype html)"
)
_DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl")
_ROSTER_SUFFIXES = (".csv", ".tsv", ".tab")
_FIRST_KEY = re.compile(
    r"^(?!#|---|%YAML)[- ]*+(?:([\w -]{1,30}):|(\{|\[\s*[{\]])|\S)", re.MULTILINE
)
_TYPED_RATINGS = re.compile(
    r"^(?:attributes|(?:super)?powers):[\s*•-]{0,12}+[^\W\d][^:\n]{0,200}[0-9]"
    r"|^(?:agi|str|hea|cha|wit|psy|pro|spe)[a-z]{0,7}[ \t:=.-]{0,40}(?:pl ?)?[0-9]",
    re.MULTILINE | re.IGNORECASE,
)
_TYPED_LIST = re.compile(
    r"^(?=[A-Z])(?i:(?:super)?powers|attacks|weapons):[\s*•-]{0,12}+[^\W\d][^:\n]{0,200}[0-9]",
    re.MULTILINE,
)
_OWN_ATTRIBUTES = re.compile(r"\b(?:agi(?:lity)?|psy(?:che)?|wits)\b", re.IGNORECASE)
_NAME_IN_BOLD = re.compile(r"^name: *\*\*", re.MULTILINE | re.IGNORECASE)


class Format(StrEnum):
    """What a cast can be exported as."""

    YAML = "yaml"
    JSON = "json"
    CSV = "csv"


def read_character(path: Path, encoding: str | None = None) -> Character:
    """The one character in a file of any kind."""
    return import_one(path, encoding).character


def import_one(path: Path, encoding: str | None = None) -> Imported:
    found = import_file(path, encoding)
    if len(found) > 1:
        raise Refusal(f"{path}: There are {len(found):,} characters here, and one is needed.")
    return found[0]


def import_file(
    path: Path, encoding: str | None = None, role: Role | None = None
) -> list[Imported]:
    with located(str(path)):
        return import_bytes(read_bytes(path), path.name, encoding, role)


def import_bytes(
    data: bytes, file_name: str = "", encoding: str | None = None, role: Role | None = None
) -> list[Imported]:
    """At least one character, or a refusal. `role` is everyone's, whatever the file says."""
    return read_each(partial(_cast_as, role), _parse(data, file_name, encoding))


def _cast_as(role: Role | None, found: Imported) -> Imported:
    if role:
        return found.with_role(role)
    if found.unknown_role:
        raise Refusal(
            f"{found.character.name} cannot have the role “{found.unknown_role[:80]}”. "
            f"Write pc, major-npc or npc, or give everyone one role as you import. {KEEP_AS_A_NOTE}"
        )
    return found


def _parse(data: bytes, file_name: str, encoding: str | None) -> list[Imported]:
    """Contents say more about the format than a name does. Only the reader needed is loaded."""
    check_size(data)
    if data.startswith(_WORKBOOKS):
        from powerpatch.files.rosters.reading import parse_workbook

        return parse_workbook(data)
    if data.startswith(_PAGES):
        raise Refusal("This is a PDF or rich text. Copy its text into a plain text file.")
    text = decode(data, encoding)
    if not text.strip():
        raise Refusal("The file is empty.")
    if _PRINTED_SHEET.match(text):
        raise Refusal(
            "This is a web page or a sheet for printing, which cannot be read back. "
            "Export the character as YAML, CSV or a stat block."
        )
    suffix = PurePath(file_name).suffix.lower()
    if suffix in _DOCUMENT_SUFFIXES:
        return _parse_documents(text)
    return _parse_text(text, suffix)


def _parse_text(text: str, suffix: str) -> list[Imported]:
    from powerpatch.files.d20.vocabularies import pointer_for
    from powerpatch.files.rosters.headers import is_roster
    from powerpatch.files.rosters.reading import parse_delimited
    from powerpatch.files.typed.stat_block import parse_stat_blocks

    if suffix in _ROSTER_SUFFIXES:
        return parse_delimited(text)
    if not _OWN_ATTRIBUTES.search(text) and (pointer := pointer_for(text)):
        raise Refusal(pointer)
    if not _opens_like_a_document(text):
        return parse_delimited(text) if is_roster(text) else parse_stat_blocks(text)
    # `Name: Ada` opens both. Only a stat block goes on to `Attributes: Agility 3`.
    if not (_TYPED_LIST.search(text) or _NAME_IN_BOLD.search(text)):
        try:
            return _parse_documents(text)
        except Refusal:
            if not _TYPED_RATINGS.search(text):
                raise
    return parse_stat_blocks(text)


def export(characters: Sequence[Character], form: Format) -> bytes:
    """A file that imports as the same characters. One alone makes an ordinary character file."""
    if not characters:
        raise Refusal("There are no characters to export.")
    if form is Format.CSV:
        from powerpatch.files.rosters.writing import roster_csv

        return roster_csv(characters).encode("utf-8-sig")  # by the mark, Excel knows it is UTF-8
    files = list(map(character_data, characters))
    value = files[0] if len(files) == 1 else files
    return (to_yaml(value) if form is Format.YAML else to_json(value)).encode()


def character_data(character: Character) -> dict[str, Any]:
    # Said even at their defaults, so that they can be changed, and outrank those of a namesake.
    always = {key: to_data(vars(character)[key]) for key in ("name", "category", "method", "role")}
    return {**always, **to_data(character)}


def _opens_like_a_document(text: str) -> bool:
    first = _FIRST_KEY.search(text)
    keys = map(bare, ["characters", *keys_of(Character)])
    return bool(first and (first[2] or bare(first[1] or "") in keys))


def _parse_documents(text: str) -> list[Imported]:
    nodes = [node for document in parse_nodes(text) for node in _members(document)]
    if not nodes:
        raise Refusal("There is no character in the file.")
    return read_each(build_character, nodes)


def _members(document: Node) -> list[Node]:
    if isinstance(document, Pairs):
        if document.get("sides"):
            raise Refusal("This is an encounter, not a character.")
        if len(document.pairs) == 1 and (members := document.get("characters")):
            return listed(members, "characters")
    return listed(document, "characters") if isinstance(document, Items) else [document]
