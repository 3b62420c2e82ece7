"""The SQLite file: making one, opening one, and its transactions."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from powerpatch.errors import Refusal

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PwPt")

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
PRAGMA journal_mode = WAL;
CREATE TABLE records (
    shelf TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (shelf, id)
);
CREATE TABLE scopes (scope TEXT PRIMARY KEY, revision INTEGER NOT NULL, pending TEXT);
CREATE TABLE requests (id TEXT PRIMARY KEY, scope TEXT NOT NULL, entry INTEGER) WITHOUT ROWID;
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    scope TEXT NOT NULL,
    seat TEXT NOT NULL,
    at TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,  -- 0 stands; above 0 can be redone, highest first; -1 cannot
    play TEXT NOT NULL,
    changes TEXT NOT NULL
);
CREATE INDEX log_by_scope ON log (scope, undone, id);
CREATE INDEX log_by_state ON log (undone, id);
"""


class StorageError(Refusal):
    """The file could not be read or written. What was saved before is as it was."""


class Database:
    """One connection, which threads take turns at."""

    def __init__(self, path: Path) -> None:
        self.path = path
        _check_header(path)
        self._lock = threading.RLock()
        with _explained(path):
            self._connection = sqlite3.connect(
                path, timeout=10, isolation_level=None, check_same_thread=False
            )
            try:
                _check_format(path, self._connection.execute("PRAGMA user_version").fetchone()[0])
                self._connection.execute("PRAGMA synchronous = FULL")
            except BaseException:
                self._connection.close()
                raise

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Inside another transaction, it is part of that one."""
        with self._lock, _explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield self._connection
                self._connection.commit()
            finally:
                self._connection.rollback()

    def version(self) -> tuple[int, int]:
        """Differs after any change, by this connection or another process."""
        with self._lock, _explained(self.path):
            others = self._connection.execute("PRAGMA data_version").fetchone()[0]
            return others, self._connection.total_changes

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def create_file(path: Path) -> None:
    """Make an empty campaign that appears whole or not at all, unless the file exists."""
    draft = path.with_name(f".{secrets.token_hex(6)}.new")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as connection:
                connection.executescript(_SCHEMA)
            with suppress(OSError):  # a link never overwrites, but some file systems have none
                os.link(draft, path)
            if not path.exists():
                draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)


def _check_header(path: Path) -> None:
    """Judge a file by its header, in a way that cannot write to it."""
    if not path.is_file():
        raise StorageError(f"There is no campaign file at {path}.")
    with _explained(path):
        if not path.stat().st_size:
            raise StorageError(f"{path} is empty, so it is not a campaign. It was left as it is.")
        untouched = f"{path.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(untouched, uri=True)) as connection:
            application, version = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
    if application != APPLICATION_ID:
        raise StorageError(f"{path} is not a powerpatch campaign. It was left as it is.")
    _check_format(path, version)


def _check_format(path: Path, version: int) -> None:
    if version > FORMAT:
        raise StorageError(
            f"{path} was saved by a newer powerpatch (format {version}; this one reads up to "
            f"{FORMAT}). Update powerpatch to open it. It was left as it is."
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        causes = {
            sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
            sqlite3.SQLITE_BUSY: "another program is holding it. Try again in a moment",
            sqlite3.SQLITE_READONLY: "it is read-only",
            sqlite3.SQLITE_CORRUPT: "it is damaged. Restore a backup",
            sqlite3.SQLITE_NOTADB: "it is damaged, or is not a powerpatch campaign",
            sqlite3.SQLITE_IOERR: "the disk would not take it, and may be full",
        }
        cause = causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
        raise StorageError(f"Could not use {path}: {cause}. Nothing was changed.") from error
    except OSError as error:
        raise StorageError(f"Could not use {path}: {error.strerror}.") from error
