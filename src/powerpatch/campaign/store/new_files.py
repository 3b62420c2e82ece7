"""New files, which are built under another name so that they appear whole or not at all."""

import errno
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from powerpatch.campaign.store import integrity as soundness
from powerpatch.campaign.store.database import APPLICATION_ID, connect, explained
from powerpatch.campaign.store.formats import upgrade

_DRAFTS = f".{'[0-9a-f]' * 12}{soundness.DRAFT}"
_LOCK = "-lock"
_ABANDONED = 86_400  # seconds, after which a draft that has no lock is taken to be a dead process's


def create_file(path: Path) -> None:
    """Make an empty campaign that appears whole or not at all, unless the file exists."""
    with draft_beside(path) as draft:
        lay_out(draft)
        publish(draft, path)


def lay_out(draft: Path) -> None:
    with closing(connect(draft, "rwc")) as connection:
        connection.execute("BEGIN")
        add_tables(connection)
        connection.commit()
        connection.execute("PRAGMA journal_mode = WAL")


def add_tables(empty: sqlite3.Connection) -> None:
    empty.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    upgrade(empty)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A name to build a file under before it is published. Faults are told as `path`'s."""
    draft = path.parent / f".{secrets.token_hex(6)}{soundness.DRAFT}"
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        sweep(path.parent)
        try:
            with _locked(draft, "rwc"):
                yield draft
        finally:
            _discard(draft)


def publish(draft: Path, path: Path) -> bool:
    """Give a finished draft its name, unless that is taken."""
    if soundness.has_journal(draft):  # closing could not fold it in, and says nothing
        raise OSError(errno.ENOSPC, "")
    if soundness.has_journal(path) and not os.path.lexists(path):
        # A deleted campaign's journal would be read as part of this one.
        Path(f"{path}-wal").rename(f"{path}-wal-{secrets.token_hex(3)}")
        Path(f"{path}-shm").unlink(missing_ok=True)
    try:
        os.link(draft, path)
    except OSError:  # a link never overwrites, but some file systems have none
        if os.path.lexists(path):
            return False
        draft.rename(path)
    with suppress(OSError):  # so that the name outlives a power cut; Windows has no need
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return True


def publish_numbered(draft: Path, wanted: Path) -> Path:
    """Publish a draft as `wanted`, or else as the first free of `wanted-2`, `wanted-3`…"""
    path, number = wanted, 1
    while not publish(draft, path):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def sweep(folder: Path) -> None:
    """Delete the drafts that killed processes have left."""
    with suppress(OSError):
        drafts = {folder / file.name.partition("-")[0] for file in folder.glob(f"{_DRAFTS}*")}
        for draft in drafts:
            with suppress(OSError, sqlite3.Error):  # it is still being written
                if _is_abandoned(draft):
                    _discard(draft)


def _is_abandoned(draft: Path) -> bool:
    lock = Path(f"{draft}{_LOCK}")
    if draft.exists() and lock.exists():
        with _locked(draft, "rw"):
            return True
    return time.time() - (lock if lock.exists() else draft).stat().st_mtime > _ABANDONED


@contextmanager
def _locked(draft: Path, mode: str) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    with closing(connect(Path(f"{draft}{_LOCK}"), mode)) as lock:
        lock.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        yield


def _discard(draft: Path) -> None:
    for ending in ("-wal", "-shm", "-journal", "", _LOCK):
        Path(f"{draft}{ending}").unlink(missing_ok=True)
