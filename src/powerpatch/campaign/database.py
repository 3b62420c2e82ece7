"""The SQLite file: making one, opening one, and its transactions."""

import errno
import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from powerpatch.campaign import soundness
from powerpatch.errors import Refusal

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PwPt")

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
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
CREATE INDEX log_by_seat ON log (seat, undone, id);
COMMIT;
PRAGMA journal_mode = WAL;
"""
_DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 8388608"
_DISK_FULL = "the disk is full. Free some space and try again"
_CAUSES = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_BUSY: "another program is holding it. Try again in a moment",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it could not be opened. Check its folder and its permissions",
    sqlite3.SQLITE_IOERR: "the disk would not take it, and may be full",
}


class StorageError(Refusal):
    """The file could not be read or written. What was saved before is as it was."""


class DamagedFile(StorageError):
    """The file is not a whole campaign, so nothing more is written to it."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}. It was left as it is.")


class Database:
    """One connection, which threads take turns at."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: StorageError | None = None  # once set, it is the answer to every write
        self._lock = threading.RLock()
        self._closed = False
        with examined(path):
            self._file = path.stat()
            self._connection = connect(path)
            self._connection.executescript(_DURABLE)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Inside another transaction, it is part of that one."""
        with self._in_use():
            if write:
                self._check_writable()
            if self._connection.in_transaction:
                with _savepoint(self._connection):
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
        with self._in_use():
            others = self._connection.execute("PRAGMA data_version").fetchone()[0]
            return others, self._connection.total_changes

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            if not self._closed and self._is_in_place():
                soundness.note_closed(self.path)
            self._closed = True

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._lock:
            if self._closed:
                raise StorageError(f"{self.path} is no longer open. Look again, then retry.")
            try:
                with explained(self.path):
                    yield
            except DamagedFile as damage:
                self.fault = damage
                soundness.note_damaged(self.path)
                raise

    def _check_writable(self) -> None:
        if self.fault:
            raise StorageError(str(self.fault))
        if not self._is_in_place():  # SQLite would go on saving, to a file that nobody can find
            raise StorageError(
                f"{self.path} has been moved, replaced or deleted, so nothing was saved. "
                "Put it back, or restore a backup."
            )

    def _is_in_place(self) -> bool:
        try:
            return os.path.samestat(self._file, self.path.stat())
        except OSError:
            return False


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Campaign files are read only through SQLite: closing any other handle drops its locks."""
    address = quote(os.fsencode(path.resolve().as_posix()))
    uri = f"file://{'' if address.startswith('/') else '/'}{address}?mode={mode}"
    return sqlite3.connect(uri, 10, isolation_level=None, check_same_thread=False, uri=True)


@contextmanager
def untouched(path: Path) -> Iterator[sqlite3.Connection]:
    """A file of a format that we know, as it stands at one moment. It cannot be written to."""
    with explained(path):
        if not path.is_file():
            raise StorageError(f"There is no campaign file at {path}.")
        if not path.stat().st_size:
            raise DamagedFile(path, "is empty, so it is not a campaign")
        # Closing `rw` would fold a waiting journal into the file; `ro` would leave a new one.
        with closing(connect(path, "ro" if soundness.has_journal(path) else "rw")) as connection:
            connection.executescript("PRAGMA query_only = ON; BEGIN")
            _check_header(path, connection)
            yield connection


@contextmanager
def examined(path: Path) -> Iterator[sqlite3.Connection]:
    """As `untouched`, and refused if it is damaged."""
    with explained(path):
        vouched_for = soundness.is_vouched_for(path)
    with untouched(path) as connection:
        soundness.check_state(connection)
        if not vouched_for:
            soundness.check_whole(connection)
            soundness.note_sound(path)
        yield connection


def create_file(path: Path) -> None:
    """Make an empty campaign that appears whole or not at all, unless the file exists."""
    with draft_beside(path) as draft:
        lay_out(draft)
        publish(draft, path)


def lay_out(draft: Path) -> None:
    with closing(connect(draft, "rwc")) as connection:
        connection.executescript(_SCHEMA)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A name to build a file under before it is published. Faults are told as `path`'s."""
    draft = path.parent / f".{secrets.token_hex(6)}{soundness.DRAFT}"
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
        finally:
            for ending in ("", "-wal", "-shm", "-journal"):
                Path(f"{draft}{ending}").unlink(missing_ok=True)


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


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the faults of SQLite and of the disk into refusals that name the file."""
    try:
        yield
    except sqlite3.DataError as error:
        raise DamagedFile(path, f"is damaged: {error}") from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise DamagedFile(path, "is damaged, or is not a powerpatch campaign") from error
        if code == sqlite3.SQLITE_CORRUPT or str(error).startswith("Could not decode"):
            raise DamagedFile(path, "is damaged") from error
        cause = _CAUSES.get(code, str(error)[:120])
        raise StorageError(f"Could not use {path}: {cause}. Nothing was changed.") from error
    except OSError as error:
        cause = _DISK_FULL if error.errno == errno.ENOSPC else str(error.strerror).lower()
        raise StorageError(f"Could not use {path}: {cause}. Nothing was changed.") from error


@contextmanager
def _savepoint(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("SAVEPOINT inner")
    try:
        yield
    except BaseException:
        if connection.in_transaction:  # a full disk may have ended all of it
            connection.execute("ROLLBACK TO inner")
        raise
    finally:
        if connection.in_transaction:
            connection.execute("RELEASE inner")


def _check_header(path: Path, connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise DamagedFile(path, "is not a powerpatch campaign")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise StorageError(
            f"{path} was saved by a newer powerpatch (format {version}; this one reads up to "
            f"{FORMAT}). Update powerpatch to open it. It was left as it is."
        )
