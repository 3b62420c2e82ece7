"""A folder of files, on a disk or in a zip, and names that every system can give a file."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from powerpatch.base.errors import Refusal
from powerpatch.files.text import read_bytes, write_bytes

# What Windows forbids or reserves, what would hide a file, and what looks like an escape.
_UNFIT = re.compile(
    r'[<>:"/\\|?*]|%(?=[0-9a-f]{2})|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|(?:com|lpt)\d)(?:\.|$)).',
    re.IGNORECASE,
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class FolderFile(NamedTuple):
    path: str  # inside the folder, with `/` between its steps
    read: Callable[[int], bytes]  # up to so many bytes


def as_file_name(name: str) -> str:
    """`Issue 4: Doom` is `Issue 4%3A Doom`."""
    return _UNFIT.sub(lambda found: f"%{ord(found[0]):02X}", name)


def from_file_name(name: str) -> str:
    return plain if as_file_name(plain := unquote(name)) == name else name


def is_hidden(step: str) -> bool:
    return step.startswith(".") or step == "__MACOSX"


def files_at(path: Path) -> Iterator[FolderFile]:
    """Those in a folder or a zip. A hidden folder is given as one file, and is not entered."""
    if path.is_dir():
        return _files_under(path, "")
    if not path.exists():
        raise Refusal(f"There is no folder {path}.")
    if path.suffix.lower() == ".zip":
        return files_in_zip(path)
    return iter([FolderFile(path.name, partial(_read, path.resolve()))])


def files_in_zip(source: Path | BytesIO) -> Iterator[FolderFile]:
    def read(entry: zipfile.ZipInfo, most: int) -> bytes:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("It is compressed in an unusual way. Unzip the folder first.")
        try:
            with archive.open(entry) as file:
                return file.read(most)
        except _ZIP_FAULTS:
            raise Refusal("It is damaged, or needs a password.") from None

    try:
        archive = zipfile.ZipFile(source)
    except _ZIP_FAULTS:
        raise Refusal("That is not a zip file, or is damaged.") from None
    entries = {_name_in_zip(entry): entry for entry in archive.infolist() if not entry.is_dir()}
    tops = {name.partition("/")[0] + "/" for name in entries if not name.startswith("__MACOSX/")}
    top = tops.pop() if len(tops) == 1 else ""  # the folder that was zipped
    return (FolderFile(name.removeprefix(top), partial(read, e)) for name, e in entries.items())


def zipped(files: Mapping[str, bytes], top: str) -> bytes:
    with zipfile.ZipFile(saved := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(f"{top}/{path}", data)
    return saved.getvalue()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """A new or empty folder, or a new zip: nothing of the user's is written over."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(f"{folder} already exists, and is not an empty folder. Choose another.")
        if folder.suffix.lower() == ".zip":
            write_bytes(folder, zipped(files, folder.stem))
            return
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            write_bytes(folder / path, data)
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {error.strerror}.") from None


def _name_in_zip(entry: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, and Windows may write backslashes."""
    name = entry.filename.replace("\\", "/")
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name


def _files_under(folder: Path, above: str) -> Iterator[FolderFile]:
    for path in sorted(folder.iterdir()):
        name = above + os.fsencode(path.name).decode(errors="replace")
        is_open = not (path.is_symlink() or is_hidden(path.name)) and os.access(path, os.R_OK)
        if is_open and path.is_dir():
            yield from _files_under(path, f"{name}/")
        else:
            yield FolderFile(name, partial(_read, path))


def _read(path: Path, most: int) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise Refusal("It is a link or a device, which is not followed.")
    return read_bytes(path, most)
