"""Any frozen dataclass from a YAML or JSON file. Its fields are the file's keys.

    vehicle = read_document(Vehicle, path)

A format with keys of its own takes the tree from `parse_tree` apart with `keyed` and `build`.
"""

import dataclasses
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, NewType, TypeVar, Union, cast, get_args, get_origin

from powerpatch.base import codec
from powerpatch.base.errors import Refusal, unknown
from powerpatch.dice.rating import Rating
from powerpatch.files import words
from powerpatch.files.keys import fields_of, keys_of
from powerpatch.files.nodes import (
    Items,
    LineRefusal,
    Node,
    Pairs,
    Scalar,
    is_blank,
    on_line,
    parse_nodes,
)
from powerpatch.files.problems import Gathering, located, read_each
from powerpatch.files.text import decode, read_bytes
from powerpatch.rules.characters.traits import Weapon
from powerpatch.rules.scenes.objects import SceneObject
from powerpatch.rules.scenes.zones import Distance, Zone
from powerpatch.rules.vehicles.vehicle import Armament

T = TypeVar("T")

_MEANT = {"weapons": "attacks", "attacks": "weapons", "pl": "level", "type": "kind"}
_NAME_IS_ENOUGH = (Zone, SceneObject)
_Distance = NewType("_Distance", int)  # which may be given as a length
_DISTANCES = {(Zone, "distance"), (Distance, "distance"), (Weapon, "range"), (Armament, "range")}
_PROSE = "notes"  # the one list whose commas do not separate items


def read_document(shape: type[T], path: Path, encoding: str | None = None) -> T:
    with located(str(path)):
        return parse_document(shape, read_bytes(path), encoding)


def parse_document(shape: type[T], data: bytes, encoding: str | None = None) -> T:
    return build(shape, parse_tree(data, encoding))


def parse_tree(data: bytes, encoding: str | None = None) -> Node:
    """The one document in a file."""
    documents = parse_nodes(decode(data, encoding))
    if not documents:
        raise Refusal("The file is empty.")
    if len(documents) > 1:
        raise LineRefusal(documents[1].line, "A second document starts here; only one is allowed.")
    return documents[0]


def keyed(
    node: Node, keys: Collection[str], what: str, gathering: Gathering | None = None
) -> dict[str, Node]:
    """A mapping's values under the keys' proper spellings. A blank value is left out.

    With a `gathering`, bad keys are noted there, so that the values can still be checked.
    """
    if not isinstance(node, Pairs):
        raise LineRefusal(
            node.line, f"The {what} needs keys and values, such as “{next(iter(keys))}: …”."
        )
    proper = _by_bare_word(tuple(keys))
    values: dict[str, Node] = {}
    bad_keys = gathering or Gathering()
    for typed, value in node.pairs:
        key = typed.text if typed.text in keys else proper.get(words.bare(typed.text))
        if key is None:
            bad_keys.add(LineRefusal(typed.line, _unknown_key(typed.text, keys, what)))
        elif key in values:
            again = f"“{key}” was already given on line {values[key].line}."
            bad_keys.add(LineRefusal(typed.line, again))
        else:
            values[key] = value
    if not gathering:
        bad_keys.refuse_any()
    return {key: value for key, value in values.items() if not is_blank(value)}


def _unknown_key(typed: str, keys: Collection[str], what: str) -> Refusal:
    opening = f"There is no {what} key “{typed[:80]}”."
    if "attributes" in keys and words.attribute_called(typed):
        return Refusal(f"{opening} Indent it under “attributes:”.")
    if "character" in keys and words.bare(typed) == "name":
        return Refusal(f"{opening} Indent it under “character:”.")
    if (meant := _MEANT.get(words.bare(typed), "")) in keys:
        return Refusal(f"{opening} Did you mean “{meant}”?")
    return unknown(f"{what} key", typed, keys)


def build(shape: type[T], node: Node) -> T:
    """A dataclass from a mapping."""
    gathering = Gathering()
    values = keyed(node, keys_of(shape), _title(shape), gathering)
    return assemble(shape, values, node.line, gathering)


def assemble(
    shape: type[T],
    values: Mapping[str, Node],
    line: int,
    gathering: Gathering | None = None,
    /,
    **given: object,
) -> T:
    """A dataclass from the values that `keyed` found, unless the `gathering` has problems."""
    gathering = gathering or Gathering()
    misspelt = bool(gathering.problems)  # which would explain a missing key
    for key, field in fields_of(cast(type, shape)).items():
        if key in values:
            try:
                hint = _Distance if (shape, key) in _DISTANCES else field.type
                given[field.name] = convert(hint, values[key], key)
            except Refusal as refusal:
                gathering.add(refusal)
        elif field.name not in given and field.default is dataclasses.MISSING and not misspelt:
            gathering.add(LineRefusal(line, f"The {_title(shape)} has no “{key}”."))
    gathering.refuse_any()
    with on_line(line):
        return shape(**given)


def convert(hint: Any, node: Node, key: str) -> Any:
    """Text, a number, a switch, a choice or a dataclass; or a tuple, dict or union of those."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _first_that_fits(sorted(arguments, key=lambda each: each is NoneType), node, key)
    if origin is tuple:
        return tuple(read_each(lambda item: convert(arguments[0], item, key), listed(node, key)))
    if origin is dict:
        return _mapping(arguments[0], arguments[1], node, key)
    if hint in _NAME_IS_ENOUGH and isinstance(node, Scalar):
        node = Pairs(node.line, [(Scalar(node.line, "name"), node)])
    if dataclasses.is_dataclass(hint) and isinstance(hint, type) and hint is not Rating:
        return build(hint, node)
    text = _text(node, key)
    with on_line(node.line):
        return _scalar(hint, text, key)


def listed(node: Node, key: str) -> list[Node]:
    """The items of a list, also when its brackets were left off."""
    if isinstance(node, Items):
        return [item for item in node.items if not is_blank(item)]
    if isinstance(node, Pairs):
        return [node]
    if _says_none(node):
        return []
    texts = words.split_list(node.text, "\n" if key == _PROSE else "[,\n]")
    return [Scalar(node.line, text, node.quoted) for text in texts]


def joined(node: Node) -> Node:
    """A mapping, also when a dash was typed before each of its keys."""
    if isinstance(node, Items):
        single = [item for item in node.items if isinstance(item, Pairs) and len(item.pairs) == 1]
        if len(single) == len(node.items):
            return Pairs(node.line, [item.pairs[0] for item in single])
    return node


def _says_none(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.quoted and words.means_nothing(node.text)


def _first_that_fits(hints: list[Any], node: Node, key: str) -> Any:
    try:
        return convert(hints[0], node, key)
    except Refusal:
        if hints[1:] == [NoneType] and _says_none(node):
            return None
        if hints[1:] in ([], [NoneType]):
            raise
    return _first_that_fits(hints[1:], node, key)


def _mapping(key_hint: Any, value_hint: Any, node: Node, key: str) -> dict[Any, Any]:
    if _says_none(node := joined(node)):
        return {}
    if not isinstance(node, Pairs):
        raise LineRefusal(node.line, f"“{key}” needs keys and values, as in {{key: value}}.")
    values, gathering = dict[Any, Any](), Gathering()
    for typed, value in node.pairs:
        with gathering.at():
            name = convert(key_hint, typed, _title(key_hint))
            if name in values:
                raise LineRefusal(typed.line, f"“{name}” is given twice in “{key}”.")
            values[name] = None if is_blank(value) else convert(value_hint, value, str(name))
    gathering.refuse_any()
    return {name: value for name, value in values.items() if value is not None}


def _text(node: Node, key: str) -> str:
    match node:
        case Scalar(text=text, quoted=True):
            return text
        case Scalar():
            text = node.text.replace("\xa0", " ").strip()
        case Pairs(pairs=[(Scalar(text=head), Scalar(text=tail))]):
            text = f"{head}: {tail}".strip()  # `- Connections: the mayor`, without its quotes
        case _:
            raise LineRefusal(node.line, f"“{key}” needs a single value here.")
    inside = text[1:-1]
    return inside if text[:1] + text[-1:] in ("“”", "‘’") and text[0] not in inside else text


def _scalar(hint: Any, text: str, key: str) -> Any:
    if hint is str:
        return text
    if hint is bool:
        return words.read_switch(text, key)
    if hint is int:
        return words.read_number(text, key)
    if hint is _Distance:
        return words.read_distance(text, key)
    if hint is Rating:
        with located(key.capitalize()):
            return words.read_rating(text)
    return words.read_choice(hint, text, key if key != "raises" else "attribute")


@cache
def _by_bare_word(keys: tuple[str, ...]) -> dict[str, str]:
    return {words.bare(key): key for key in keys}


def _title(shape: type) -> str:
    return "name" if shape is str else codec.in_words(shape)
