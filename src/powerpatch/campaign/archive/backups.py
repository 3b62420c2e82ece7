"""A campaign's backups: taking them, thinning them out, and going back to one."""

import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from textwrap import shorten

from powerpatch.base.errors import Refusal
from powerpatch.campaign.archive.copies import (
    checked,
    copy_everything,
    light_snapshot,
    pool_beside,
    rebuilt,
    snapshot,
)
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.seats.seat import REMOVED_SEATS
from powerpatch.campaign.store.backup_files import (
    SEATS,
    STAMP,
    Reason,
    back_up_before_upgrade,
    backup_file,
)
from powerpatch.campaign.store.database import (
    DamagedFile,
    Database,
    StorageError,
    connect,
    explained,
    untouched,
)
from powerpatch.campaign.store.integrity import SMALL_FILE, backup_folder, check_state
from powerpatch.campaign.store.log import Log
from powerpatch.campaign.store.new_files import publish, publish_numbered

INTERVAL = 600  # seconds between automatic backups
KEPT_LATEST, KEPT_DAYS, KEPT_MONTHS = 6, 7, 6

_OF_TODAY = SEATS, REMOVED_SEATS.name  # shelves that restoring leaves as they are
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-r(\d+)-(automatic|manual|before-\w+)\.powerpatch")
_IN_THE_BACKGROUND = f"import sys, pathlib, {__name__} as b; b.rotate(pathlib.Path(sys.argv[1]))"


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    progress: int  # the campaign's, at the time
    reason: str
    path: Path

    @property
    def when(self) -> str:
        return f"{self.taken.astimezone():%Y-%m-%d %H:%M:%S}"

    def last_event(self) -> str:
        """Where play had got to, which tells backups apart better than their times do."""
        load_kinds()
        try:
            with untouched(self.path) as connection:
                latest = Log(connection).recent(None, 1)
        except StorageError:
            return "This backup cannot be read."
        return shorten(latest[0].play.story.action.text, 100, placeholder="…") if latest else ""


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for file in backup_folder(path).glob("*.powerpatch"):
        if match := _NAME.fullmatch(file.name):
            with suppress(ValueError):
                taken = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
                found.append(Backup(taken, int(match[2]), match[3], file))
    return sorted(found, reverse=True)


def find_backup(path: Path, name_or_number: str) -> Backup:
    """By its file's name, or its place in the list."""
    backups = backups_of(path)
    for number, backup in enumerate(backups, 1):
        if name_or_number in (str(number), backup.path.name, backup.path.stem, str(backup.path)):
            return backup
    raise Refusal(f"{path} has no backup “{name_or_number[:80]}”: it has {len(backups)} in all.")


def back_up(path: Path, reason: Reason = "manual") -> Backup:
    """Play goes on meanwhile. A damaged file is refused, so it never crowds out a good backup.

    A manual backup may be carried off by itself, so it alone holds its own pictures.
    """
    copied, taken = snapshot if reason == "manual" else light_snapshot, datetime.now(UTC)
    with copied(path, backup_folder(path) / "backup") as draft:
        with closing(connect(draft)) as copy:
            progress = Log(copy).progress()
        file = backup_file(path, taken, progress, reason)
        return Backup(taken, progress, reason, publish_numbered(draft, file))


def is_due(campaign: Campaign, interval: float = INTERVAL) -> bool:
    """Whether it has changed since its latest backup, and none has been tried for a while."""
    with suppress(OSError):
        if abs(time.time() - _last_tried(campaign.path).stat().st_mtime) < interval:
            return False
    with campaign.read() as (_, log):
        return log.progress() != next((backup.progress for backup in backups_of(campaign.path)), 0)


def rotate(path: Path) -> None:
    """Take an automatic backup, and only then drop those that it makes surplus."""
    with explained(backup_folder(path)):
        _note_attempt(path)
        back_up(path, "automatic")
        for backup in surplus(backups_of(path)):
            with suppress(PermissionError):  # Windows keeps a file that is open, until next time
                backup.path.unlink(missing_ok=True)


def rotate_without_waiting(campaign: Campaign, interval: float = INTERVAL) -> None:
    """For a command that will soon exit: a large file is left to a process of its own."""
    with suppress(StorageError, OSError):  # a full disk must not keep a campaign from being read
        if not is_due(campaign, interval):
            return
        if campaign.path.stat().st_size <= SMALL_FILE:
            rotate(campaign.path)
            return
        _note_attempt(campaign.path)
        command = [sys.executable, "-P", "-c", _IN_THE_BACKGROUND, str(campaign.path.resolve())]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(
            command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
        )
        threading.Thread(target=process.wait, daemon=True).start()


def surplus(backups: list[Backup]) -> list[Backup]:
    """All but the latest few, and the last of each recent day and month of play.

    Only automatic backups are ever dropped.
    """
    automatic = sorted((backup for backup in backups if backup.reason == "automatic"), reverse=True)
    kept = set(automatic[:KEPT_LATEST])
    for period, count in (("%Y%m%d", KEPT_DAYS), ("%Y%m", KEPT_MONTHS)):
        last_of = {f"{backup.taken:{period}}": backup for backup in reversed(automatic)}
        kept.update(list(last_of.values())[-count:])
    return [backup for backup in automatic if backup not in kept]


def restore(path: Path, backup: Path) -> Path:
    """Go back to a backup, and say which file now holds the campaign.

    What is replaced becomes a backup itself. A damaged file cannot, so it is left as it is, and
    the campaign goes on in a new file beside it.
    """
    with checked(backup) as source:
        if path.exists():
            with suppress(DamagedFile):
                _restore_in_place(path, source, pool_beside(backup))
                return path
        return _restore_beside(path, source, pool_beside(backup))


def _restore_in_place(path: Path, source: sqlite3.Connection, pool: Path) -> None:
    """One transaction like any other, so a running server just sees a change."""
    database = Database(path, back_up_before_upgrade)
    with closing(database), database.transaction(write=True) as target:
        back_up(path, "before-restore")  # under the write lock, so that no command slips between
        revisions = target.execute("SELECT scope, revision FROM scopes").fetchall()
        target.execute("DELETE FROM records WHERE shelf NOT IN (?, ?)", _OF_TODAY)
        target.execute("DELETE FROM log")
        target.execute("DELETE FROM scopes")
        target.execute("UPDATE requests SET entry = NULL")  # a late retry is still not applied
        copy_everything(source, target, pool)
        _raise_revisions(target, revisions)


def _restore_beside(path: Path, source: sqlite3.Connection, pool: Path) -> Path:
    seats, revisions = [], []
    with suppress(StorageError), untouched(path) as damaged:
        revisions = damaged.execute(
            "SELECT scope, revision FROM scopes WHERE typeof(revision) = 'integer'"
        ).fetchall()
        seats = damaged.execute(
            "SELECT shelf, id, data FROM records WHERE shelf IN (?, ?)", _OF_TODAY
        ).fetchall()
    with rebuilt(source, pool, path) as draft:
        with closing(connect(draft)) as target:
            for seat in seats:
                _keep_if_readable(target, seat)
            _raise_revisions(target, revisions)
        if publish(draft, path):
            return path
        return publish_numbered(draft, path.with_stem(f"{path.stem}-restored"))


def _keep_if_readable(target: sqlite3.Connection, record: tuple[str, str, str]) -> None:
    with suppress(sqlite3.DataError, sqlite3.IntegrityError), target:
        target.execute("BEGIN")
        target.execute("INSERT INTO records VALUES (?, ?, ?)", record)
        check_state(target)


def _raise_revisions(target: sqlite3.Connection, earlier: list[tuple[str, int]]) -> None:
    """Past any that a screen has seen, so that a form from before the restore is stale."""
    target.executemany(
        "INSERT INTO scopes VALUES (?, ?, NULL) "
        "ON CONFLICT DO UPDATE SET revision = max(revision, excluded.revision)",
        earlier,
    )
    target.execute("UPDATE scopes SET revision = revision + 1")


def _last_tried(path: Path) -> Path:
    return backup_folder(path) / "last-tried"


def _note_attempt(path: Path) -> None:
    backup_folder(path).mkdir(exist_ok=True)
    _last_tried(path).touch()
