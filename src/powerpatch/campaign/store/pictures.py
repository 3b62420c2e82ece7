"""Pictures, each kept once under a name made from its content. Records and the log hold the name.

A picture stays when nothing shows it any longer, since undo may bring back what did.
"""

import hashlib
import re
import sqlite3

from powerpatch.campaign.store.formats import tables_of

_NAME = re.compile(r"[0-9a-f]{32}\.(jpg|png)")
_PNG = b"\x89PNG"


def names_in(text: str) -> list[str]:
    return [found[0] for found in _NAME.finditer(text)]


def name_of(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:32]}.{'png' if data.startswith(_PNG) else 'jpg'}"


def media_type(name: str) -> str:
    return "image/png" if name.endswith(".png") else "image/jpeg"


class Pictures:
    """A name may be listed without its data: see `archive/copies.py`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def keep(self, data: bytes) -> str:
        """This also mends a copy that is missing or damaged."""
        name = name_of(data)
        if self.find(name) is None:
            self._connection.execute("REPLACE INTO pictures VALUES (?, ?)", (name, data))
        return name

    def find(self, name: str) -> bytes | None:
        """Its data, if that is here and still what its name says."""
        for data in self._column("SELECT data FROM pictures WHERE name = ?", name):
            if isinstance(data, bytes) and name_of(data) == name:
                return data
        return None

    def copy_from(self, source: "Pictures", names: list[str]) -> None:
        """One that the source lacks is listed, and so is known to be missing."""
        self.list_only(names)
        for data in filter(None, map(source.find, names)):
            self.keep(data)

    def names(self) -> list[str]:
        return list(map(str, self._column("SELECT name FROM pictures ORDER BY name")))

    def absent(self) -> list[str]:
        query = "SELECT name FROM pictures WHERE typeof(data) != 'blob'"  # which loads no data
        return list(map(str, self._column(query)))

    def list_only(self, names: list[str]) -> None:
        """Drop every other picture, and list without their data those that are not here."""
        for name in set(self.names()).difference(names):
            self._connection.execute("DELETE FROM pictures WHERE name = ?", (name,))
        self._connection.executemany("INSERT OR IGNORE INTO pictures VALUES (?, NULL)", zip(names))

    def check_names(self) -> None:
        """They become file names, and the campaign may be a stranger's."""
        self.absent()
        if not all(map(_NAME.fullmatch, self.names())):
            raise sqlite3.DataError("its list of pictures cannot be read")

    def _column(self, query: str, *values: str) -> list[object]:
        if "pictures" not in tables_of(self._connection):
            return []
        return [value for (value,) in self._connection.execute(query, values).fetchall()]
