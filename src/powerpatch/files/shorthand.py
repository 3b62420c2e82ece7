"""A character in YAML or JSON, whose lists may hold items typed as in a stat block: `Flight 3`."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from powerpatch.base.errors import Refusal
from powerpatch.files.documents import assemble, convert, keyed, listed
from powerpatch.files.imported import Imported, Mention, Statement
from powerpatch.files.keys import fields_of, keys_of
from powerpatch.files.nodes import Node, Pairs, Scalar, is_blank, on_line
from powerpatch.files.problems import Gathering, located, read_each
from powerpatch.files.words import bare
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character, Power
from powerpatch.rules.characters.traits import Vulnerability, Weapon

_LISTS: dict[str, tuple[type, str]] = {  # each with an example of a typed item
    "powers": (Power, "Flight 3 (movement)"),
    "attacks": (Weapon, "Cane 2 (melee)"),
    "vulnerabilities": (Vulnerability, "Phobia: cages 2"),
}


def build_character(node: Node) -> Imported:
    gathering, mentions = Gathering(), dict[str, list[Mention]]()
    values = keyed(node, keys_of(Character), "character", gathering)
    for key in (key for key in _LISTS if key in values):
        with gathering.at():
            mentions[key] = read_each(partial(_mention, key), _items(values.pop(key), key))
    lists = {key: tuple(each.item for each in listing) for key, listing in mentions.items()}
    character = assemble(Character, values, node.line, gathering, **lists)
    powers = enumerate(mentions.get("powers", ()))
    remarks = tuple(text for each in chain(*mentions.values()) for text in each.remarks)
    return Imported(
        character=character,
        said=Statement(character, set(_keys_in(node, character)), mentions, remarks),
        remarks=remarks,
        untagged=tuple(at for at, power in powers if power.is_typed and power.item.is_only_a_name),
    )


def _keys_in(node: Node, character: Character) -> Iterator[str]:
    """A key with nothing after it empties a list, and says nothing of a role or the like."""
    assert isinstance(node, Pairs)
    given = {bare(key.text): value for key, value in node.pairs}
    for key, field in fields_of(Character).items():
        if bare(key) in given and not (is_blank(given[bare(key)]) and field.default):
            yield key
    if "attributes" in given:
        yield from character.attributes or Attribute


def _items(node: Node, key: str) -> Iterator[Node]:
    """To YAML, `Flight: 3` is a mapping. Here it is typed text, like `Flight 3`."""
    keys = {"pl", "type", *map(bare, keys_of(_LISTS[key][0]))}
    for item in listed(node, key):
        pairs = item.pairs if isinstance(item, Pairs) else []
        texts = [
            Scalar(name.line, f"{name.text}: {value.text}")
            for name, value in pairs
            if isinstance(value, Scalar) and bare(name.text) not in keys
        ]
        yield from texts if pairs and len(texts) == len(pairs) else [item]


def _mention(key: str, node: Node) -> Mention:
    shape, example = _LISTS[key]
    if not isinstance(node, Scalar):
        item = convert(shape, node, key)
        assert isinstance(node, Pairs)
        return Mention(item, {bare(name.text) for name, _ in node.pairs})
    from powerpatch.files.typed.items import read_item  # slow to load

    text = convert(str, node, key)
    with on_line(node.line), located(f"“{text[:80]}”"):
        if (mention := read_item(shape, text)) and mention.is_whole:
            return mention
        raise Refusal(f"Write it like “{example}”, or with keys and values.")
