"""Encounters prepared for later."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from powerpatch.base import codec
from powerpatch.base.errors import Refusal
from powerpatch.base.fingerprint import fingerprint
from powerpatch.base.names import folded, name_for_a_copy
from powerpatch.campaign.cast.members import MEMBERS
from powerpatch.campaign.command import RecordCommand
from powerpatch.campaign.notes.former_names import remember_name
from powerpatch.campaign.play.garage import PARKED
from powerpatch.campaign.profile import settings_of
from powerpatch.campaign.store.records import Records, Shelf
from powerpatch.dice.table import Table
from powerpatch.rules.bookkeeping import Kept
from powerpatch.rules.combat.state.fight import Fight
from powerpatch.rules.combat.turns.muster import line_up
from powerpatch.rules.encounter import Encounter, Entry
from powerpatch.rules.renaming import encounter_following
from powerpatch.rules.vehicles.entries import as_character
from powerpatch.rules.vehicles.hull import Hull

ENCOUNTERS = Shelf("encounter", Encounter)
PREPARING = "encounters"


@dataclass(frozen=True)
class _Playing:
    """The prepared scene that the latest fight began as. The fight keeps the name that it had."""

    name: str = ""
    encounter: str = ""


_PLAYING = Shelf("playing", _Playing)


def scene_called(records: Records, name: str) -> str:
    """The id of the prepared scene with this name, if there is one."""
    scenes = records.all(ENCOUNTERS).items()
    return next((id for id, scene in scenes if folded(scene.name) == folded(name)), "")


def begin_playing(records: Records, name: str) -> None:
    id = scene_called(records, name)
    if id or records.one(_PLAYING).encounter:
        records.put(_PLAYING, _Playing(name, id))


def scene_name_now(records: Records, name: str) -> str:
    """The fight's name stands for its prepared scene's, until another scene takes it."""
    playing = records.one(_PLAYING)
    scene = records.find(ENCOUNTERS, playing.encounter) if playing.name == name else None
    if scene is None or any(other.name == name for other in records.all(ENCOUNTERS).values()):
        return name
    return scene.name


def prepared(records: Records) -> dict[str, Encounter]:
    """By id, with the cast's characters and the garage's vehicles as they are now."""
    return {id: _up_to_date(records, saved) for id, saved in records.all(ENCOUNTERS).items()}


def prepared_encounter(records: Records, id: str) -> Encounter:
    return _up_to_date(records, records.get(ENCOUNTERS, id))


def check_still_to_come(entries: Sequence[Entry], fight: Fight) -> None:
    for entry in entries:
        if entry.arrives and entry.arrives <= fight.turn:
            raise Refusal(
                f"Turn {entry.arrives} has already begun. Give {entry.character.name} a later "
                "turn, or none to join now."
            )


def version_of(records: Records, id: str) -> str:
    """A mark that changes whenever this one encounter does."""
    saved = records.find(ENCOUNTERS, id)
    return fingerprint(json.dumps(saved and codec.dump(saved), sort_keys=True))


def why_stale(records: Records, id: str, seen: str) -> str:
    """What has become of an encounter since its version was `seen`; empty if nothing has."""
    if not seen or seen == version_of(records, id):
        return ""
    what = "changed" if records.find(ENCOUNTERS, id) else "discarded"
    return f"This scene has been {what} since you began to edit it."


def follow_renamed_member(records: Records, was: str, now: str) -> None:
    """A scene from a file holds no ids: its PCs and major NPCs are the cast's by name alone."""

    def current(entry: Entry) -> Entry:
        if entry.goes_by_name and not entry.member and folded(entry.character.name) == folded(was):
            entry = replace(entry, character=replace(entry.character, name=now))
        return replace(entry, occupants=tuple(map(current, entry.occupants)))

    for id, saved in records.all(ENCOUNTERS).items():
        if (entries := tuple(map(current, saved.entries))) != saved.entries:
            records.put(ENCOUNTERS, encounter_following(saved, replace(saved, entries=entries)), id)


@dataclass(frozen=True, kw_only=True)
class SaveEncounter(RecordCommand):
    """Keep an encounter for later: a new one, or under `id`."""

    encounter: Encounter
    id: str = ""
    seen: str = ""  # the version that this is an edit of, which must still be the one saved

    scope = PREPARING

    def run(self, records: Records, table: Table) -> None:
        self.save(records, table)

    def save(self, records: Records, table: Table) -> str:
        """Gives its id."""
        if why := why_stale(records, self.id, self.seen):
            raise Refusal(f"{why} Save a copy, or choose to replace the saved one.")
        line_up(self.encounter, settings_of(records))  # refuse now what could not start later
        id, wanted = self.id or ENCOUNTERS.new_id(), self.encounter.name
        name = _own_name(records, id, wanted)
        if old := records.find(ENCOUNTERS, id):
            remember_name(records, id, old.name, name)
        entries = _tied_to_the_cast(records, self.encounter.entries)
        records.put(ENCOUNTERS, replace(self.encounter, name=name, entries=entries), id)
        saved = "Saved" if name == wanted else f"Another scene is called {wanted}, so saved this as"
        table.note(Kept(saved, (name,)))
        return id


@dataclass(frozen=True, kw_only=True)
class DeleteEncounter(RecordCommand):
    """Discard a prepared encounter."""

    id: str

    scope = PREPARING

    def run(self, records: Records, table: Table) -> None:
        table.note(Kept("Discarded", (records.get(ENCOUNTERS, self.id).name,)))
        records.delete(ENCOUNTERS, self.id)


def _tied_to_the_cast(records: Records, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """Whoever a file writes just as the cast has them is that member, and follows their edits."""
    members = records.all(MEMBERS).items()
    cast = {one.character.name: (id, one.character) for id, one in members if not one.archived}

    def tied(entry: Entry) -> Entry:
        id, character = cast.get(entry.character.name, ("", None))
        if entry.goes_by_name and not entry.member and entry.character == character:
            entry = replace(entry, member=id)
        return replace(entry, occupants=tuple(map(tied, entry.occupants)))

    return tuple(map(tied, entries))


def _own_name(records: Records, id: str, wanted: str) -> str:
    """Notes and backdrops find a scene by its name, so no scene takes that of another."""
    names = {each: saved.name for each, saved in records.all(ENCOUNTERS).items()}
    return wanted if names.pop(id, "") == wanted else name_for_a_copy(wanted, names.values())


def _up_to_date(records: Records, encounter: Encounter) -> Encounter:
    def current(entry: Entry) -> Entry:
        hull = entry.track
        if isinstance(hull, Hull) and (parked := records.find(PARKED, hull.garage)):
            hull = replace(hull, vehicle=parked.vehicle)
            entry = replace(entry, character=as_character(parked.vehicle), track=hull)
        character = entry.character
        if member := records.find(MEMBERS, entry.member):
            own_version = replace(character, name=member.character.name)
            character = member.character if entry.follows_member else own_version
        return replace(entry, character=character, occupants=tuple(map(current, entry.occupants)))

    now = replace(encounter, entries=tuple(map(current, encounter.entries)))
    return encounter_following(encounter, now)
