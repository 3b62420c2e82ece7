"""Character files."""

from pathlib import Path

from powerpatch.files.documents import read_document
from powerpatch.rules.characters.character import Character


def read_character(path: Path, encoding: str | None = None) -> Character:
    return read_document(Character, path, encoding)
