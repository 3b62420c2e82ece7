"""Where campaigns are kept, and which one opens when none is named."""

import json
import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from textwrap import wrap

from platformdirs import user_data_path

from powerpatch.base.errors import Refusal, unknown
from powerpatch.base.names import check_name, folded, name_for_a_copy
from powerpatch.campaign.archive.backups import rotate_without_waiting
from powerpatch.campaign.archive.copies import check_contents, checked, pool_beside, rebuilt
from powerpatch.campaign.campaign import Campaign
from powerpatch.campaign.cast.members import active_members
from powerpatch.campaign.kinds import load_kinds
from powerpatch.campaign.profile import PROFILE, Configure, Profile
from powerpatch.campaign.store.database import StorageError, examined
from powerpatch.campaign.store.integrity import has_journal
from powerpatch.campaign.store.log import Log
from powerpatch.campaign.store.new_files import (
    draft_beside,
    lay_out,
    publish,
    publish_numbered,
    sweep,
)
from powerpatch.campaign.store.records import Records
from powerpatch.files.text import write_bytes

SUFFIX = ".powerpatch"

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_REMEMBERED = 50
_RECENT, _REMOVED = "recent.json", "removed.json"
_IMPORTER = "importer"  # not the GM, whose next undo should take back their own last command


@dataclass(frozen=True)
class Listing:
    path: Path
    name: str
    characters: int = 0
    last_played: str = ""  # as the log has it, in UTC
    problem: str = ""  # why it cannot be opened
    missing_pictures: int = 0

    @property
    def warning(self) -> str:
        if not self.missing_pictures:
            return ""
        return (
            f"It lacks {self.missing_pictures:,} of its pictures, which an automatic backup keeps "
            "in the “pictures” folder beside it. Import or restore it from a terminal with that "
            "folder in place, or add them again."
        )


class _OnTrial(Campaign):
    """A campaign made for a first command, and taken away again if that is refused."""

    def __init__(self, path: Path) -> None:
        self._new_folders = list(
            takewhile(lambda folder: not os.path.lexists(folder), path.parents)
        )
        super().__init__(path, create=True)

    def __exit__(self, *fault: object) -> None:
        try:
            unused = isinstance(fault[1], Refusal) and self._is_empty()
        finally:
            self.close()
        if unused and not has_journal(self.path):  # with one, another program has it open
            with suppress(OSError):
                self.path.unlink()
                for folder in self._new_folders:
                    folder.rmdir()

    def _is_empty(self) -> bool:
        with self.database.transaction() as connection:
            return not (
                Log(connection).progress() or connection.execute("SELECT 1 FROM records").fetchone()
            )


def data_folder() -> Path:
    return Path(os.environ.get("POWERPATCH_HOME") or user_data_path("powerpatch", appauthor=False))


def file_name(title: str, suffix: str = SUFFIX) -> str:
    """One that suits every system: `Night Watch: 1985` is `night-watch-1985.powerpatch`."""
    letters = (
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in unicodedata.normalize("NFKC", title).lower()
    )
    stem = "-".join(next(iter(wrap("".join(letters), 40)), "campaign").split())
    return f"{stem}-campaign{suffix}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem + suffix


def default_path() -> Path:
    """The campaign last used, or on first use the demo's, which does not exist yet."""
    return next(iter(known_paths()), data_folder() / f"demo{SUFFIX}")


def open_campaign(path: Path | None, create: bool = False) -> Campaign:
    """The named campaign, or else the default one, which starts as the demo.

    With `create`, a default that cannot be opened gives way to a stand-in. That opens on the
    picker, and answers every change with what is wrong.
    """
    sweep(data_folder())
    if path and create and not os.path.lexists(path):
        return _OnTrial(path)
    campaign = _open_default(create) if path is None else Campaign(path)
    rotate_without_waiting(campaign)
    return campaign


def choose(path: Path) -> None:
    """Make a campaign the default."""
    _save_list(_RECENT, list(dict.fromkeys([path.resolve(), *_recent()]))[:_REMEMBERED])
    put_back(path.resolve())


def switch_default(path: Path) -> None:
    """As `choose`, and the campaign that it replaces gets a closing backup."""
    for former in _recent()[:1]:
        with suppress(StorageError), Campaign(former) as campaign:
            rotate_without_waiting(campaign, interval=0)
    choose(path)


def known_paths() -> list[Path]:
    """Those used lately, wherever they are, and then the rest of the data folder's."""
    kept = (path.resolve() for path in sorted(data_folder().glob(f"*{SUFFIX}")))
    removed = _read_list(_REMOVED)
    paths = dict.fromkeys([*_recent(), *kept])
    return [path for path in paths if path not in removed and os.path.lexists(path)]


def removed_paths() -> list[Path]:
    return [path for path in _read_list(_REMOVED) if os.path.lexists(path)]


def remove(path: Path) -> None:
    """Take a campaign off the list. Its file and its backups stay where they are."""
    if path == default_path():
        raise Refusal(f"“{describe(path).name}” is the default campaign. Open another first.")
    _save_list(_REMOVED, list(dict.fromkeys([path, *removed_paths()])))


def put_back(path: Path) -> Path:
    """List a campaign again, or a new one that has the file name of one that was removed."""
    if path in (removed := _read_list(_REMOVED)):
        if path not in (recent := _recent()):  # or one that is kept elsewhere would be forgotten
            _save_list(_RECENT, [*(recent or [default_path()]), path])
        _save_list(_REMOVED, [other for other in removed if other != path])
    return path


def describe(path: Path) -> Listing:
    load_kinds()
    try:
        with examined(path) as connection:
            records, latest = Records(connection), Log(connection).recent(None, 1)
            name = records.one(PROFILE).name or path.stem
            played, missing = latest[0].at if latest else "", len(records.pictures.absent())
            return Listing(path, name, len(active_members(records)), played, "", missing)
    except StorageError as error:
        return Listing(path, path.stem, problem=str(error))


def find_campaign(typed: str) -> Path:
    """By its file, its file's name in the list, or its own name. It may have been removed."""
    with suppress(OSError, RuntimeError):
        if (path := Path(typed).expanduser()).is_file():
            return path.resolve()
    listings = [describe(path) for path in known_paths()]
    matches = _called(typed, listings) or _called(typed, list(map(describe, removed_paths())))
    if not matches:
        raise unknown("campaign", typed, (listing.name for listing in listings))
    if len(matches) > 1:
        files = ", ".join(str(listing.path) for listing in matches)
        raise Refusal(f"More than one campaign is called “{typed}”. Name its file: {files}.")
    return matches[0].path


def new_campaign(name: str, path: Path | None = None) -> Path:
    """An empty campaign, in the data folder unless it is given a `path`."""
    check_name(name, "campaign's name")
    return _new(name, path, lambda campaign: _set_profile(campaign, Profile(name.strip())))


def new_adventure(path: Path | None = None) -> Path:
    """The same with the starter adventure in it, named as a copy if there is one already."""
    from powerpatch.campaign.archive.demo import DEMO_NAME, fill_with_demo

    name = _free_name(DEMO_NAME)
    return _new(name, path, lambda campaign: fill_with_demo(campaign, name))


def import_campaign(file: Path, stem: str = "") -> Path:
    """Check an exported campaign from end to end, then add a copy to the data folder.

    A campaign with no name of its own is called `stem`, or as its file is. One whose name is
    taken is renamed as a copy.
    """
    with checked(file) as source:
        check_contents(source)
        own_name = Records(source).one(PROFILE).name
        name = _free_name(own_name) if own_name else stem or file.stem
        wanted = data_folder() / file_name(name)
        with rebuilt(source, pool_beside(file), wanted) as draft:
            if own_name and name != own_name:
                _rename(draft, name)
            return put_back(publish_numbered(draft, wanted).resolve())


def _new(name: str, path: Path | None, fill: Callable[[Campaign], None]) -> Path:
    wanted = path or data_folder() / file_name(name)
    with draft_beside(wanted) as draft:
        _fill(draft, fill)
        if path is None:
            return put_back(publish_numbered(draft, wanted).resolve())
        if not publish(draft, path):
            raise Refusal(f"{path} already exists. Choose another name.")
        return path.resolve()


def _called(typed: str, listings: list[Listing]) -> list[Listing]:
    by_file = [found for found in listings if typed in (found.path.name, found.path.stem)]
    return by_file or [found for found in listings if folded(found.name) == folded(typed)]


def _free_name(name: str) -> str:
    taken = (describe(path).name for path in [*known_paths(), *removed_paths()])
    return name_for_a_copy(name, taken)


def _rename(draft: Path, name: str) -> None:
    """By a command, or the command that gave it its old name could no longer be undone."""
    with Campaign(draft) as campaign:
        campaign.perform(Configure(name=name), seat=_IMPORTER)


def _open_default(stand_in: bool) -> Campaign:
    path = default_path()
    _make_if_missing(path, _fill_with_demo)
    if path not in _recent():
        with suppress(Refusal):
            choose(path)  # or a file that is added later could take its place
    try:
        return Campaign(path)
    except StorageError as error:
        fault = StorageError(
            f"{error} Restore a backup or open another campaign, on the Campaigns page or with "
            "`powerpatch campaign`."
        )
    if not stand_in:
        raise fault
    path = data_folder() / "no-campaign"
    profile = Profile("No campaign is open", tool="campaigns", welcomed=True)
    _make_if_missing(path, lambda campaign: _set_profile(campaign, profile))
    campaign = Campaign(path)
    campaign.database.fault = fault
    return campaign


def _make_if_missing(path: Path, fill: Callable[[Campaign], None]) -> None:
    if not os.path.lexists(path):
        with draft_beside(path) as draft:
            _fill(draft, fill)
            publish(draft, path)


def _fill(draft: Path, fill: Callable[[Campaign], None]) -> None:
    lay_out(draft)
    with Campaign(draft) as campaign:
        fill(campaign)


def _fill_with_demo(campaign: Campaign) -> None:
    from powerpatch.campaign.archive.demo import fill_with_demo

    fill_with_demo(campaign)


def _set_profile(campaign: Campaign, profile: Profile) -> None:
    with campaign.write() as records:
        records.put(PROFILE, profile)


def _recent() -> list[Path]:
    return _read_list(_RECENT)


def _save_list(name: str, paths: list[Path]) -> None:
    with suppress(OSError):  # writing says what is wrong
        data_folder().mkdir(parents=True, exist_ok=True)
    write_bytes(data_folder() / name, json.dumps(list(map(str, paths))).encode())


def _read_list(name: str) -> list[Path]:
    try:
        return [Path(text) for text in json.loads((data_folder() / name).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []
