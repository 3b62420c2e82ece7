"""Exports: one that is fit to share, and one of everything, for moving to another computer."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.copies import checked, copy_everything, snapshot, write_copy
from powerpatch.campaign.notes.artwork import BACKDROPS, PORTRAITS
from powerpatch.campaign.notes.commands import NOTEBOOK
from powerpatch.campaign.notes.former_names import (
    FORMER_NAMES,
    former_bearers,
    mark_of_name,
    marks_in,
)
from powerpatch.campaign.notes.note import NOTES, SHOWING, Note, notes_by_the_gm
from powerpatch.campaign.play.encounters import ENCOUNTERS
from powerpatch.campaign.play.fights import FIGHTS
from powerpatch.campaign.seats.portraits import PORTRAIT_OFFERS
from powerpatch.campaign.seats.seat import SEATS
from powerpatch.campaign.seats.secrets import SECRET_NOTES, SetSecrets
from powerpatch.campaign.store.database import DamagedFile, StorageError, explained, untouched
from powerpatch.campaign.store.encoding import encode, to_json
from powerpatch.campaign.store.integrity import has_journal
from powerpatch.campaign.store.log import PRIVATE
from powerpatch.campaign.store.pictures import Pictures, names_in
from powerpatch.campaign.store.records import Records, decoding
from powerpatch.narration.units import count, listed
from powerpatch.rules.scenes.events import ClueFound, SceneEdited

# A shared export has these as they stand, and none of their history.
_WITHOUT_A_PAST = {shelf.name for shelf in (NOTES, SHOWING, PORTRAITS, BACKDROPS, SECRET_NOTES)}
_OF_PLAY = f"scope != '{NOTEBOOK}' AND scope NOT GLOB '{PRIVATE}*'"
_REMARK = re.compile("(?<=^A goal shares “).*(?=”, but there is)")

Retitling = Callable[[dict[str, Any]], dict[str, Any]]


def export_campaign(
    path: Path, destination: Path, overwrite: bool = False, everything: bool = False
) -> None:
    with explained(destination):
        if destination.exists() and destination.samefile(path):
            raise Refusal(f"{destination} is the campaign itself. Choose another name.")
        if has_journal(destination):
            raise Refusal(f"{destination} is a campaign in use. Choose another name.")
        if destination.exists() and not (overwrite and destination.is_file()):
            hint = ", or add --force" if destination.is_file() else ""
            raise Refusal(f"{destination} already exists. Choose another name{hint}.")
    with snapshot(path, destination, copy_everything if everything else _copy_to_share) as draft:
        draft.replace(destination)


@contextmanager
def opened_export(path: Path, everything: bool = False) -> Iterator[BinaryIO]:
    """For a download. It is made in memory only if the campaign's disk will not take it."""
    copier = copy_everything if everything else _copy_to_share
    with ExitStack() as stack:
        try:
            draft = stack.enter_context(snapshot(path, path, copier))
            file: BinaryIO = stack.enter_context(draft.open("rb"))
        except DamagedFile:
            raise
        except StorageError:
            memory = sqlite3.connect(":memory:", isolation_level=None)
            with closing(memory), checked(path) as source:
                write_copy(source, memory, copier)
                file = BytesIO(memory.serialize())
        yield file


def what_is_left_out(path: Path, everything: bool = False) -> str:
    if everything:
        return (
            "Left out: only the seats’ keys. It has deleted and private notes, so do not share it."
        )
    with untouched(path) as source:
        notes = Records(source).all(NOTES).values()
        private = sum(not _as_shared(note) for note in notes)
        unused = len(Pictures(source).names()) - len(_pictures_in_use(source))
    parts = [
        "deleted notes and earlier wordings",
        f"players’ secret passages and private notes ({count(private, 'note')})",
        f"pictures no longer used ({count(unused, 'picture')})",
        "the seats’ keys",
    ]
    return f"Left out: {listed(parts)}."


def _copy_to_share(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """What is left out is never written, so no page of the file can hold a trace of it."""
    target.executemany("INSERT INTO records VALUES (?, ?, ?)", _shared_rows(source))
    scopes = source.execute(f"SELECT scope, revision, pending FROM scopes WHERE {_OF_PLAY}")
    retitled = _retitling(Records(source))
    for *heading, pending in scopes.fetchall():
        with decoding("part of its log"):
            pending = pending and to_json(json.loads(pending, object_hook=retitled))
        target.execute("INSERT INTO scopes VALUES (?, ?, ?)", (*heading, pending))
    query = f"SELECT id, scope, seat, at, undone, play, changes FROM log WHERE {_OF_PLAY}"
    with closing(source.execute(query)) as entries:
        for *heading, play, changes in entries:
            entry = *heading, *_without_notes(play, changes, retitled)
            target.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)", entry)
    Pictures(target).copy_from(Pictures(source), _pictures_in_use(source))


def _shared_rows(source: sqlite3.Connection) -> list[tuple[str, str, str]]:
    records = Records(source)
    notes = {id: shared for id, note in records.all(NOTES).items() if (shared := _as_shared(note))}
    query = "SELECT shelf, id, data FROM records WHERE shelf NOT IN (?, ?, ?) ORDER BY rowid"
    rows = source.execute(query, (SEATS.name, NOTES.name, PORTRAIT_OFFERS.name)).fetchall()
    forgotten = _titles_to_forget(records, notes)
    return [
        *((shelf, id, data) for shelf, id, data in rows if (shelf, id) not in forgotten),
        *((NOTES.name, id, encode(note).text) for id, note in notes.items()),
    ]


def _titles_to_forget(records: Records, notes: dict[str, Note]) -> set[tuple[str, str]]:
    """A former title's mark would confirm a guess. It stays only while a link spells it out."""
    links = (link for note in notes.values() for link in note.links)
    spelt = {mark for link in links for name, _ in link.readings() for mark in marks_in(name)}
    return {
        (FORMER_NAMES.name, id)
        for id, old in records.all(FORMER_NAMES).items()
        if NOTES.gave(old.bearer) and not (old.bearer in notes and old.mark in spelt)
    }


def _as_shared(note: Note) -> Note | None:
    if not note.author:
        return note
    return replace(note.for_others, folder="") if note.shared else None


def _retitling(records: Records) -> Retitling:
    """A hook for reading the log's JSON, keeping only the titles that a note or goal has now."""
    titles = {id: note.title for id, note in notes_by_the_gm(records).items()}
    heirs = {mark: titles[id] for mark, id in former_bearers(records, titles).items()}
    goals = [goal for scene in records.all(ENCOUNTERS).values() for goal in scene.goals]
    goals += (active.goal for fight in records.all(FIGHTS).values() for active in fight.goals)
    in_use = set(map(mark_of_name, ("", *titles.values(), *(goal.note for goal in goals))))

    def today(title: str) -> str:
        mark = mark_of_name(title)
        return title if mark in in_use else heirs.get(mark, "(left out)")

    def retitled(data: dict[str, Any]) -> dict[str, Any]:
        match data:
            case {"side": str(), "note": str(title)}:  # a goal
                data["note"] = today(title)
            case {"path": [*path, "note"], "before": str(was), "after": str(now)} if (
                "goals" in path
            ):
                data.update(before=today(was), after=today(now))
            case {"kind": ClueFound.kind, "title": str(title)}:
                data["title"] = today(title)
            case {"kind": SceneEdited.kind, "change": str(remark)}:
                data["change"] = _REMARK.sub(lambda title: today(title[0]), remark)
        return data

    return retitled


def _without_notes(play: str, changes: str, retitled: Retitling) -> tuple[str, str]:
    """An entry of play may have changed a note too."""
    with decoding("part of its log"):
        played, made = (json.loads(text, object_hook=retitled) for text in (play, changes))
        if played["command"]["kind"] == SetSecrets.kind:
            played["command"]["notes"] = ""
        kept = [record for record in made if record[0] not in _WITHOUT_A_PAST]
    return to_json(played), to_json(kept)


def _pictures_in_use(source: sqlite3.Connection) -> list[str]:
    """By what is shared: an offered portrait or a private note keeps no old picture in."""
    used = {name for *_, data in _shared_rows(source) for name in names_in(data)}
    return [name for name in Pictures(source).names() if name in used]
