"""Encounter files: sides, each a list of characters and vehicles, written out or named by file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from powerpatch.base.errors import Refusal
from powerpatch.base.names import folded
from powerpatch.dice.rating import Rating
from powerpatch.files.characters import import_one
from powerpatch.files.documents import (
    assemble,
    build,
    convert,
    joined,
    keyed,
    listed,
    parse_tree,
    read_document,
)
from powerpatch.files.dumping import to_data, to_yaml
from powerpatch.files.keys import fields_of, keys_of
from powerpatch.files.nodes import LineRefusal, Node, Pairs, Scalar, on_line
from powerpatch.files.problems import Gathering, located, read_each
from powerpatch.files.scenes import SCENE_LISTS, checked
from powerpatch.files.shorthand import build_character
from powerpatch.files.text import read_bytes
from powerpatch.files.untagged import remarked_on
from powerpatch.rules.encounter import Encounter, Entry, check_headcount
from powerpatch.rules.scenes.objects import SceneObject
from powerpatch.rules.settings import Settings
from powerpatch.rules.vehicles.entries import is_manned, vehicle_entry, with_crew
from powerpatch.rules.vehicles.hull import Hull
from powerpatch.rules.vehicles.showroom import ready_vehicle
from powerpatch.rules.vehicles.vehicle import Vehicle

_NOT_KEYS = ("side", "member", "track", "occupants", "own_ratings")
_OF_ANY_ENTRY = ("count", "hidden", "alias", "zone", "arrives", "arrives_with")
_OF_A_VEHICLE = (*_OF_ANY_ENTRY, "aloft", "attack", "surprised", "as_group")
_FILE_SUFFIXES = (".yaml", ".yml", ".json", ".txt", ".md", ".csv", ".tsv", ".xlsx", ".xls", ".ods")


class ImportedEncounter(NamedTuple):
    encounter: Encounter
    remarks: tuple[str, ...]  # what was guessed at, or kept as a note, in reading its characters


@dataclass(frozen=True)
class _Manning:
    """The keys that only a vehicle's entry has, besides `vehicle` and `occupants`."""

    crew: int | None = None  # ordinary people; by default the usual crew, if nobody is listed
    crew_agility: Rating = Rating(1)
    stationary: bool = False


def read_encounter(path: Path, encoding: str | None = None) -> Encounter:
    return import_encounter(path, encoding).encounter


def import_encounter(path: Path, encoding: str | None = None) -> ImportedEncounter:
    with located(str(path)):
        return _encounter(parse_tree(read_bytes(path), encoding), _Entries(path.parent, encoding))


def import_upload(data: bytes) -> ImportedEncounter:
    """An uploaded encounter, which may not reach for files on this machine."""
    return _encounter(parse_tree(data), _Entries(folder=None))


def encounter_yaml(encounter: Encounter) -> str:
    """A file that stands alone: every character and vehicle is written out."""
    sides: dict[str, list[object]] = {}
    spellings: dict[str, str] = {}
    for entry in encounter.entries:
        side = spellings.setdefault(folded(entry.side), entry.side)
        sides.setdefault(side, []).append(_entry_data(entry))
    data = to_data(encounter)
    del data["entries"]
    return to_yaml(data | {"sides": sides})


def _entry_data(entry: Entry) -> dict[str, Any]:
    data = {key: value for key, value in to_data(entry).items() if key not in _NOT_KEYS}
    if thing := SceneObject.of(entry):
        del data["character"]
        return {"object": thing, **data}
    if not isinstance(hull := entry.track, Hull):
        return data
    del data["character"]
    manning = _Manning(None if is_manned(entry) else 0, stationary=hull.stationary)
    occupants = {"occupants": list(map(_entry_data, entry.occupants))} if entry.occupants else {}
    return {"vehicle": hull.vehicle, **data, **to_data(manning), **occupants}


def _encounter(tree: Node, reader: "_Entries") -> ImportedEncounter:
    gathering = Gathering()
    values = keyed(tree, [*keys_of(Encounter, but=["entries"]), "sides"], "encounter", gathering)
    sides = joined(values.pop("sides", tree))
    if sides is tree or not isinstance(sides, Pairs) or not sides.pairs or _is_entry(sides):
        gathering.refuse_any()
        raise LineRefusal(
            sides.line, "An encounter needs “sides”: each side's name, with a list of who is on it."
        )
    if "settings" in values:
        with gathering.at():
            _check_settings(values["settings"])
    entries, headcount = [], 0
    members = list(_members(sides, gathering))
    for side, node in members:
        with gathering.at():
            entries.append(reader.read(node, side))
            headcount += entries[-1].headcount
        check_headcount(headcount)
    parts: dict[str, Any] = {"name": "Encounter", "entries": tuple(entries)}
    for key, node in values.items():
        with gathering.at():
            parts[key] = convert(fields_of(Encounter)[key].type, node, key)
    gathering.refuse_any()
    nodes = {key: listed(node, key) for key, node in values.items() if key in SCENE_LISTS}
    encounter = checked(parts, nodes | {"entries": [node for _, node in members]}, tree.line)
    return ImportedEncounter(encounter, tuple(dict.fromkeys(reader.remarks)))


def _is_entry(sides: Pairs) -> bool:
    """The side's name was left out."""
    return any(name.text in ("file", "character", "vehicle", "object") for name, _ in sides.pairs)


def _check_settings(node: Node) -> None:
    """One at a time, so that a refusal names the right line."""

    def check(pair: tuple[Scalar, Node]) -> None:
        change = convert(dict[str, str], Pairs(node.line, [pair]), "settings")
        with on_line(pair[0].line):
            Settings().overridden(change)

    read_each(check, node.pairs if isinstance(node, Pairs) else ())


def _members(sides: Pairs, gathering: Gathering) -> Iterator[tuple[str, Node]]:
    seen = set()
    for name, members in sides.pairs:
        side = convert(str, name, "side")
        if folded(side) in seen:
            gathering.add(LineRefusal(name.line, f"The side “{side[:80]}” is given twice."))
        seen.add(folded(side))
        nodes = listed(members, "side")
        if not nodes:
            gathering.add(LineRefusal(name.line, f"Nobody is on the side “{side[:80]}”."))
        yield from ((side, node) for node in nodes)


class _Entries:
    """Reads a side's entries, and the files in the `folder` that they name, each only once."""

    def __init__(self, folder: Path | None, encoding: str | None = None) -> None:
        self.remarks: list[str] = []
        self._folder = folder
        self._files: dict[str, Callable[[Path], Any]] = {
            "character": cache(partial(import_one, encoding=encoding)),
            "vehicle": cache(partial(read_document, Vehicle, encoding=encoding)),
        }

    def read(self, node: Node, side: str) -> Entry:
        if isinstance(node, Pairs) and node.get("vehicle"):
            return self._vehicle_entry(node, side)
        if isinstance(node, Pairs) and node.get("object"):
            return _object_entry(node, side)
        return self._person(node, side)

    def _person(self, node: Node, side: str, aboard: bool = False) -> Entry:
        keys = ["file", *keys_of(Entry, but=_NOT_KEYS if aboard else (*_NOT_KEYS, "post"))]
        what, gathering = "occupant" if aboard else "entry", Gathering()
        values = {"file": node} if _names_a_file(node) else keyed(node, keys, what, gathering)
        if ("file" in values) == ("character" in values):
            gathering.refuse_any()
            raise LineRefusal(
                node.line, "An entry needs either “file” or “character”, and not both."
            )
        character, is_a_file = None, "file" in values or _names_a_file(values["character"])
        written = values.pop("file" if "file" in values else "character")
        with gathering.at():
            found = self._file(written, "character") if is_a_file else build_character(written)
            character = found.character
            self.remarks += (f"{character.name}: {text}" for text in remarked_on(found).remarks)
        return assemble(Entry, values, node.line, gathering, side=side, character=character)

    def _vehicle_entry(self, node: Node, side: str) -> Entry:
        keys = ["vehicle", "occupants", *keys_of(_Manning), *_OF_A_VEHICLE]
        values = keyed(node, keys, "vehicle entry")
        if "vehicle" not in values:
            raise LineRefusal(
                node.line, "“vehicle” needs a vehicle: its name, its file, or its keys."
            )
        vehicle = self._vehicle(values.pop("vehicle"))
        listing = listed(values.pop("occupants"), "occupants") if "occupants" in values else []
        occupants = read_each(partial(self._person, side=side, aboard=True), listing)
        manning = assemble(_Manning, values, node.line)
        with on_line(node.line):
            entry = vehicle_entry(vehicle, side, occupants, manning.stationary)
        entry = assemble(Entry, values, node.line, **vars(entry))
        with on_line(node.line):
            return with_crew(entry, manning.crew, manning.crew_agility)

    def _vehicle(self, node: Node) -> Any:
        """Written out, or the name of a file or of a ready-made vehicle."""
        if isinstance(node, Pairs):
            return build(Vehicle, node)
        if _names_a_file(node):
            return self._file(node, "vehicle")
        name = convert(str, node, "vehicle")
        with on_line(node.line):
            return ready_vehicle(name)

    def _file(self, reference: Node, what: str) -> Any:
        name = convert(str, reference, "file")
        with on_line(reference.line):
            if self._folder is None:
                raise Refusal(
                    f"An uploaded encounter cannot refer to the file “{name[:80]}”. "
                    f"Write the {what} out under “{what}”."
                )
            return self._files[what](self._folder / name.replace("\\", "/"))


def _object_entry(node: Node, side: str) -> Entry:
    values = keyed(node, ["object", *_OF_ANY_ENTRY], "object entry")
    if "object" not in values:
        raise LineRefusal(node.line, "“object” needs an object: its name, or its keys.")
    thing = convert(SceneObject, values.pop("object"), "object")
    return assemble(Entry, values, node.line, **vars(thing.entry(side)))


def _names_a_file(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text.strip(" ”").lower().endswith(_FILE_SUFFIXES)
