"""The sizes of paper that a PDF sheet is laid out for."""

from enum import StrEnum


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"
