"""Where a link leads. It is looked for only among what its reader may see, and so tells no more."""

import posixpath
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple
from urllib.parse import quote

from powerpatch.base.names import folded
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.chronicle.scenes import chronicle_path, known_past
from powerpatch.campaign.notes.former_names import former_bearers, mark_of_name, marks_in
from powerpatch.campaign.notes.links import TypedLink
from powerpatch.campaign.notes.note import SHOWING, Note, Showing, gm_notes
from powerpatch.campaign.play.encounters import ENCOUNTERS
from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.store.records import Records
from powerpatch.rules.encounter import with_occupants


class LinkTarget(NamedTuple):
    kind: Literal["note", "character", "scene"]
    id: str  # empty if it has no record
    name: str
    path: str  # of its page, for this reader


class Destination(NamedTuple):
    target: LinkTarget
    heading: str
    name: str  # by which the link's author would call it now, if that is not as it was typed


class NoteReader(ABC):
    """The GM or a seat, for as long as one reading of the records lasts."""

    home: str  # the path of its notes
    editor: str  # and that of a new one, up to its query's next field
    is_gm = False

    def __init__(self, records: Records) -> None:
        self.records = records

    @abstractmethod
    def owns(self, note: Note) -> bool: ...

    @abstractmethod
    def _readable(self) -> dict[str, Note]: ...

    @abstractmethod
    def _people_and_scenes(self) -> Iterable[LinkTarget]: ...

    def gives_away(self, words: str, target: LinkTarget) -> bool:
        """Whether a link under these words would say who is behind them."""
        return False

    @cached_property
    def notes(self) -> dict[str, Note]:
        """By id, oldest first."""
        return self._readable()

    @cached_property
    def showing(self) -> Showing:
        return self.records.one(SHOWING)

    def follow(self, link: TypedLink, id: str, note: Note) -> Destination | None:
        """To what it meant when it was saved, or else to what has or had its name."""
        for name, heading in link.readings():
            if not name:
                return Destination(self._by_id[id], heading, "")
            named = self._called(name, note)
            target = self._by_id.get(note.pins.get(folded(name), "")) or named
            if target := target or self._once_called(name, note):
                respelt = "" if target == named else self._spelling(target, note)
                return Destination(target, heading, respelt)
            if self.owns(note) and (target := self._by_alias.get(folded(name))):
                return Destination(target, heading, "")
        return None

    def pins_for(self, note: Note) -> dict[str, str]:
        """What each name in its links means now. An alias is secret, and so is never pinned."""
        pins = {}
        for name in (name for link in note.links for name, _ in link.readings() if name):
            target = self._called(name, note) or self._by_id.get(note.pins.get(folded(name), ""))
            if target and target.id:
                pins[folded(name)] = target.id
        return pins

    def _scenes_played(self) -> Iterator[LinkTarget]:
        """Under the names that they had, with the ids of the prepared scenes that they were."""
        prepared = self.records.all(ENCOUNTERS)
        ids = former_bearers(self.records, prepared)
        ids |= {mark_of_name(scene.name): id for id, scene in prepared.items()}
        for scene in known_past(self.records).scenes:
            path = chronicle_path(scene.id, for_a_seat=not self.is_gm)
            yield LinkTarget("scene", ids.get(mark_of_name(scene.name), ""), scene.name, path)

    def _called(self, name: str, source: Note) -> LinkTarget | None:
        """The nearest note, or else a character, or else a scene."""
        beside = posixpath.normpath(f"/{source.folder}/{name}").strip("/")
        for path in (f"/{beside}", f"/{name}", name, name.rpartition("/")[2]):
            for target in self._by_path.get(folded(path), ()):
                if self._may_be_meant(target, source):
                    return target
        return None

    def _may_be_meant(self, target: LinkTarget, source: Note) -> bool:
        """Or a player could find out a withheld name, by giving notes likely titles."""
        author = self.notes[target.id].author if target.kind == "note" else None
        return not author or author == source.author or self.is_gm or self.owns(source)

    def _once_called(self, name: str, source: Note) -> LinkTarget | None:
        """Only in the GM's notes, for a player could try out names in the same way."""
        if source.author or not self._by_former_name:
            return None
        return next(filter(None, map(self._by_former_name.get, marks_in(name))), None)

    def _spelling(self, target: LinkTarget, source: Note) -> str:
        note = self.notes.get(target.id)
        if note and note.author == source.author and self._called(note.title, source) != target:
            return note.path
        return target.name

    @cached_property
    def targets(self) -> list[LinkTarget]:
        notes = sorted(self.notes.items(), key=lambda item: bool(item[1].author))
        return [
            *(LinkTarget("note", id, note.title, f"{self.home}?note={id}") for id, note in notes),
            *self._people_and_scenes(),
        ]

    @cached_property
    def _by_id(self) -> dict[str, LinkTarget]:
        return {target.id: target for target in reversed(self.targets) if target.id}

    @cached_property
    def _by_path(self) -> dict[str, list[LinkTarget]]:
        """A note is under `/People/Quay/Odile`, `People/Quay/Odile`, `Quay/Odile` and `Odile`."""
        found = defaultdict(list)
        for target in self.targets:
            path = self.notes[target.id].path if target.kind == "note" else ""
            steps = f"/{path}".split("/") if path else [target.name]
            for first in range(len(steps)):
                found[folded("/".join(steps[first:]))].append(target)
        return found

    @cached_property
    def _by_former_name(self) -> dict[str, LinkTarget]:
        bearers = former_bearers(self.records, self._by_id)
        return {mark: self._by_id[id] for mark, id in bearers.items()}

    @cached_property
    def _by_alias(self) -> dict[str, LinkTarget]:
        own = ((id, note) for id, note in reversed(self.notes.items()) if self.owns(note))
        return {folded(alias): self._by_id[id] for id, note in own for alias in note.aliases}


class GmReader(NoteReader):
    home, editor, is_gm = "/notes", "/notes/write?", True

    def owns(self, note: Note) -> bool:
        return not note.author

    def _readable(self) -> dict[str, Note]:
        return gm_notes(self.records)

    def _people_and_scenes(self) -> Iterator[LinkTarget]:
        cast = sorted(self.records.all(MEMBERS).items(), key=lambda item: item[1].archived)
        for id, member in cast:
            yield LinkTarget("character", id, member.character.name, f"/cast/{id}/profile")
        scenes, fight = self.records.all(ENCOUNTERS), find_fight(self.records)
        played = list(self._scenes_played())
        pages = {scene.id: scene.path for scene in reversed(played)}
        for id, scene in scenes.items():
            yield LinkTarget("scene", id, scene.name, pages.get(id, f"/scenes/{quote(id)}"))
        yield from (scene for scene in played if not scene.id)
        for one in fight.everyone if fight else ():
            for name in filter(None, (one.sheet.name, one.alias)):
                yield LinkTarget("character", "", name, "/fight")
        for id, scene in scenes.items():
            for entry in with_occupants(scene.entries):
                yield LinkTarget("character", "", entry.character.name, f"/scenes/{quote(id)}")
