"""Copies of a whole campaign, for backups, restoring, export and import. None carries a seat."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from powerpatch.campaign.campaign import CampaignReading
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.play.fights import find_fight
from powerpatch.campaign.store import integrity as soundness
from powerpatch.campaign.store.backup_files import SEATS
from powerpatch.campaign.store.database import DamagedFile, connect, explained, untouched
from powerpatch.campaign.store.log import Log
from powerpatch.campaign.store.new_files import add_tables, draft_beside, lay_out
from powerpatch.campaign.store.pictures import Pictures, name_of
from powerpatch.campaign.store.records import Records, decoding
from powerpatch.campaign.summaries.fight import FightSummary
from powerpatch.narration.stories import tell

Copier = Callable[[sqlite3.Connection, sqlite3.Connection], None]  # from, to

_COLUMNS = {
    "records": ("shelf", "id", "data"),
    "scopes": ("scope", "revision", "pending"),
    "requests": ("id", "scope", "entry"),
    "log": ("id", "scope", "seat", "at", "undone", "play", "changes"),
}
_BATCH = 500


@contextmanager
def checked(path: Path) -> Iterator[sqlite3.Connection]:
    """A file that has been read from end to end and found sound, as it stood at that moment."""
    load_kinds()
    with untouched(path) as connection:
        soundness.check_state(connection)
        soundness.check_whole(connection)
        yield connection


def copy_everything(
    source: sqlite3.Connection, target: sqlite3.Connection, pool: Path | None = None
) -> None:
    """A picture that the source only lists is looked for in the `pool`."""
    _copy_rows(source, target)
    pictures = Pictures(target)
    pictures.copy_from(Pictures(source), Pictures(source).names())
    for name in pictures.names():
        if pool and pictures.find(name) is None and (data := _pooled(pool, name)):
            pictures.keep(data)


def write_copy(source: sqlite3.Connection, empty: sqlite3.Connection, copier: Copier) -> None:
    """Row by row, so that it takes little memory, and nothing deleted comes along in a free page.

    It has no journal, and so opens from any disk.
    """
    empty.executescript("PRAGMA journal_mode = OFF; BEGIN")
    add_tables(empty)
    copier(source, empty)
    empty.commit()


@contextmanager
def snapshot(path: Path, destination: Path, copier: Copier = copy_everything) -> Iterator[Path]:
    """A draft of `destination`: one sound file, made from all that has been saved to `path`."""
    with ExitStack() as drafting:
        try:
            with checked(path) as source:
                draft = drafting.enter_context(draft_beside(destination))
                with explained(destination), closing(connect(draft, "rwc")) as copy:
                    write_copy(source, copy, copier)
        except DamagedFile:
            soundness.note_damaged(path)
            raise
        yield draft


def light_snapshot(path: Path, destination: Path) -> AbstractContextManager[Path]:
    """As `snapshot`, but its pictures are in the pool beside it."""

    def copy_rows_and_pool(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
        _fill_pool(pool_beside(destination), Pictures(source))
        _copy_rows(source, target)
        Pictures(target).list_only(Pictures(source).names())

    return snapshot(path, destination, copy_rows_and_pool)


@contextmanager
def rebuilt(source: sqlite3.Connection, pool: Path, destination: Path) -> Iterator[Path]:
    """A draft of `destination` with the source's rows, and nothing else that its file holds."""
    with draft_beside(destination) as draft:
        lay_out(draft)
        with closing(connect(draft)) as copy:
            copy.execute("BEGIN")
            copy_everything(source, copy, pool)
            copy.commit()
        yield draft


def _copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    for table, columns in _COLUMNS.items():
        only = f"WHERE shelf != '{SEATS}' ORDER BY rowid" if table == "records" else ""
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        with closing(source.execute(f"SELECT {names} FROM {table} {only}")) as rows:
            target.executemany(f"REPLACE INTO {table} ({names}) VALUES ({marks})", rows)


def check_contents(connection: sqlite3.Connection) -> None:
    """Load all that a stranger's file holds, so that nothing in it can fail later."""
    records, log, last = Records(connection), Log(connection), -(2**63)
    with decoding("its fight"):
        if find_fight(records):
            FightSummary.for_gm(CampaignReading(records, log))
    while entries := log.after(last, _BATCH, undone_too=True):
        for entry in entries:
            with decoding("part of its log"):
                tell(entry.play.events, entry.play.voice)
            if any(shelf == SEATS for shelf, *_ in log.changes(entry)):
                raise sqlite3.DataError("its log tampers with the seats")
        last = entries[-1].id


def pool_beside(backup: Path) -> Path:
    """The folder in which routine backups share one copy of each picture."""
    return backup.parent / "pictures"


def _fill_pool(pool: Path, pictures: Pictures) -> None:
    """Each is safely on disk before any backup relies on it."""
    for name in pictures.names():
        if _pooled(pool, name) is None and (data := pictures.find(name)):
            with draft_beside(pool / name) as draft:
                with draft.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(pool / name)


def _pooled(pool: Path, name: str) -> bytes | None:
    with suppress(OSError):
        if name_of(data := (pool / name).read_bytes()) == name:
            return data
    return None
