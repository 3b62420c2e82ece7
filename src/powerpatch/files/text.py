"""From a file to its text, and back: sizes, encodings and line endings."""

import logging
import os
import re
import threading
from contextlib import suppress
from pathlib import Path

from powerpatch.base.errors import Refusal
from powerpatch.base.limits import MAX_INPUT_BYTES

SIZE_LIMIT = f"the limit is {MAX_INPUT_BYTES // 2**20} MB"

_DOS_END_OF_FILE = "\x1a"
# What a copy brings along from a terminal or a chat: colour codes, and a fence around the whole.
_WRAPPING = re.compile(r"\x1b\[[0-9;]{0,20}m|\A```\w*$|^```(?=\s*\Z)", re.MULTILINE)
_NOT_TEXT = "The file is not {}text. Save it as UTF-8, or name its encoding (--encoding)."

logging.getLogger("bs4").addHandler(logging.NullHandler())  # a refusal says it better


def read_bytes(path: Path, most: int = MAX_INPUT_BYTES + 1) -> bytes:
    """A file's contents. No more is read than it takes to see that it is too big."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        raise Refusal("There is no such file.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"It cannot be read: {_cause(error)}.") from None


def write_bytes(path: Path, data: bytes, unless_it_is: Path | None = None) -> None:
    """Write all of a file or none of it, and never over the file that it was made from."""
    with suppress(OSError):
        if unless_it_is and path.samefile(unless_it_is):
            raise Refusal(f"{path} is also the input. Choose another name for the output.")
    draft = path.parent / f".powerpatch-{os.getpid()}-{threading.get_ident()}.part"
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        # Windows refuses to replace a file that a viewer or a spreadsheet has open.
        hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
        raise Refusal(f"{path} cannot be written: {_cause(error)}.{hint}") from None


def check_size(data: bytes) -> None:
    if len(data) > MAX_INPUT_BYTES:
        raise Refusal(f"The file is too big: {SIZE_LIMIT}.")


def decode(data: bytes, encoding: str | None = None) -> str:
    """As `decode_whole`, without what a copy has brought along."""
    return _WRAPPING.sub("", decode_whole(data, encoding))


def decode_whole(data: bytes, encoding: str | None = None) -> str:
    """Text with Unix line endings."""
    check_size(data)
    text = _in_encoding(data, encoding) if encoding else _in_any_encoding(data)
    text = text.rstrip("\0" + _DOS_END_OF_FILE).replace("\ufeff", "")
    if "\0" in text:
        raise Refusal(_NOT_TEXT.format(""))
    return re.sub(r"\r\r?\n|\r", "\n", text)


def _in_any_encoding(data: bytes) -> str:
    from bs4 import UnicodeDammit  # slow to import

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if read.unicode_markup and read.contains_replacement_characters:
        raise Refusal(_NOT_TEXT.format("UTF-8 "))
    return read.unicode_markup or ""


def _in_encoding(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).encode().decode()  # some codecs give half a character
    except LookupError:
        raise Refusal(f"There is no text encoding “{encoding[:40]}”.") from None
    except ValueError:
        raise Refusal(_NOT_TEXT.format(f"{encoding} ")) from None


def _cause(error: OSError | ValueError) -> str:
    return (getattr(error, "strerror", None) or "that is not a file name").lower()
