"""Portraits and backdrops. They are kept apart from the fight, which no picture changes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from powerpatch.base.errors import Refusal
from powerpatch.base.names import find_named, folded
from powerpatch.campaign.cast.members import MEMBERS, active_members
from powerpatch.campaign.notes.commands import NotebookCommand, kept_picture
from powerpatch.campaign.notes.note import SceneMark
from powerpatch.campaign.play.encounters import ENCOUNTERS, prepared
from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.store.records import Records, Shelf, id_named
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.encounter import with_occupants


@dataclass(frozen=True)
class Portrait:
    image: str
    name: str


@dataclass(frozen=True)
class Backdrop:
    image: str
    scene: SceneMark


# By id for one of the cast. Anyone else has no record, and goes by name.
PORTRAITS = Shelf("portrait", Portrait)
BACKDROPS = Shelf("backdrop", Backdrop)

_BY_NAME = "name:"


@dataclass(frozen=True)
class Artwork:
    """The names of the pictures with which a fight is drawn."""

    faces: tuple[tuple[str, str], ...] = ()  # by combatant
    backdrop: str = ""

    @cached_property
    def portraits(self) -> dict[str, str]:
        return dict(self.faces)

    def without(self, masked: Collection[str]) -> "Artwork":
        return Artwork(tuple(face for face in self.faces if face[0] not in masked), self.backdrop)


def artwork_of(records: Records, fight: Fight | None, party: Iterable[str] = ()) -> Artwork:
    """Copies of one of the cast look like it."""
    images = {key: portrait.image for key, portrait in records.all(PORTRAITS).items()}
    for id in list(images):
        if (member := records.find(MEMBERS, id)) and not member.archived:
            images[_by_name(member.character.name)] = images[id]
    faces = {}
    if images:
        faces = {id: portrait_of(records, id) for id in party}
        for one in fight.combatants if fight else ():
            own = images.get(one.member or one.copy_of)
            faces[one.id] = own or images.get(_by_name(one.sheet.name), "")
    backdrop = backdrop_of(records, fight.name) if fight else ""
    return Artwork(tuple(face for face in faces.items() if face[1]), backdrop)


def portrait_of(records: Records, member: str) -> str:
    """It may still have the one that it had by name, before it joined the cast."""
    portrait = records.find(PORTRAITS, member) or records.find(
        PORTRAITS, _by_name(records.get(MEMBERS, member).character.name)
    )
    return portrait.image if portrait else ""


def hang_portrait(records: Records, member: str, image: str) -> None:
    """Give one of the cast a picture that the campaign already holds, if there is one."""
    if image and not records.find(PORTRAITS, member):
        name = records.get(MEMBERS, member).character.name
        records.put(PORTRAITS, Portrait(image, name), member)


def portrait_data(records: Records, member: str) -> bytes | None:
    return records.pictures.find(portrait_of(records, member))


def backdrop_of(records: Records, scene: str) -> str:
    return next((backdrop.image for backdrop in _backdrops(records, scene).values()), "")


def gallery(records: Records) -> dict[str, Portrait]:
    """Whoever can have a portrait, and any that it has: the cast, then scenes and summonses."""
    cast = {
        id: Portrait(portrait_of(records, id), member.character.name)
        for id, member in active_members(records).items()
    }
    fight = find_fight(records)
    names = [combatant.sheet.name for combatant in fight.everyone] if fight else []
    for encounter in prepared(records).values():
        names += [entry.character.name for entry in with_occupants(encounter.entries)]
    for member in active_members(records).values():
        summonses = filter(None, (power.summons for power in member.character.powers))
        names += [summons.character.name for summons in summonses if summons.character]
    others = {_by_name(name): Portrait("", name) for name in names}
    others |= {
        key: hung for key, hung in records.all(PORTRAITS).items() if key.startswith(_BY_NAME)
    }
    for portrait in cast.values():
        others.pop(_by_name(portrait.name), None)
    return cast | others


def scene_names(records: Records) -> list[str]:
    """The fight's, then those of the prepared scenes, then any other that has a backdrop."""
    fight = find_fight(records)
    names = [fight.name] if fight else []
    names += [encounter.name for encounter in records.all(ENCOUNTERS).values()]
    names += [backdrop.scene.name_now(records) for backdrop in records.all(BACKDROPS).values()]
    return list({folded(name): name for name in names}.values())


@dataclass(frozen=True, kw_only=True)
class SetPortrait(NotebookCommand):
    """Give a portrait to one of the cast, or to all who bear a name in a scene.

    With no `image` it is taken away.
    """

    who: str
    image: str = ""

    def run(self, records: Records, table: Table) -> None:
        key, name = self._sitter(records)
        old = [old for old in dict.fromkeys((key, _by_name(name))) if records.find(PORTRAITS, old)]
        _take_down(records, PORTRAITS, old, name, self.image, table)
        if self.image:
            records.put(PORTRAITS, Portrait(kept_picture(records, self.image), name), key)

    def _sitter(self, records: Records) -> tuple[str, str]:
        if member := records.find(MEMBERS, self.who):
            return self.who, member.character.name
        names = {key: sitter.name for key, sitter in gallery(records).items()}
        key = id_named(names, self.who, "character called")
        return key, names[key]


@dataclass(frozen=True, kw_only=True)
class SetBackdrop(NotebookCommand):
    """Put a picture under the zones of the scene with this name. With no `image` it has none."""

    scene: str
    image: str = ""

    def run(self, records: Records, table: Table) -> None:
        name = find_named(scene_names(records), str, self.scene, "scene called")
        _take_down(records, BACKDROPS, _backdrops(records, name), name, self.image, table)
        if self.image:
            mark = SceneMark.of(records, name)
            records.add(BACKDROPS, Backdrop(kept_picture(records, self.image), mark))


def _take_down(
    records: Records, shelf: Shelf[Any], old: Collection[str], name: str, new: str, table: Table
) -> None:
    if not (new or old):
        raise Refusal(f"{name} has no {shelf.name}.")
    for key in old:
        records.delete(shelf, key)
    table.note(Kept(f"{'Set' if new else 'Removed'} the {shelf.name} of", (name,)))


def _backdrops(records: Records, scene: str) -> dict[str, Backdrop]:
    hung = records.all(BACKDROPS).items()
    return {id: backdrop for id, backdrop in hung if backdrop.scene.is_called(records, scene)}


def _by_name(name: str) -> str:
    return _BY_NAME + folded(name)
