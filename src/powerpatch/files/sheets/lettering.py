"""Text on a PDF page: fonts for many scripts, measuring, and what no font can show."""

import logging
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import pymupdf_fonts  # type: ignore[import-untyped]
from fpdf import FPDF

Colour = tuple[int, int, int]

MM_A_POINT = 25.4 / 72
_LEADING = 1.25
_MAIN = {"": "figo", "B": "figbo", "BI": "figbi"}  # FiraGO
_FALLBACKS = ("notos", "symbol2", "symbol1", "math")  # Noto Sans and its symbols
_STAND_IN = "\ufffd"
_HEBREW_TO_THAI = re.compile("[\u0590-\u0eff\ufb1d-\ufdff\ufe70-\ufefe]")

logging.getLogger("fontTools.subset").setLevel(logging.ERROR)  # it lists the tables it drops


@dataclass(frozen=True)
class Type:
    """A size in points, and a style: plain, "B" or "BI"."""

    size: float
    style: str = ""

    @property
    def height(self) -> float:
        return self.size * MM_A_POINT * _LEADING


class Letterer:
    def __init__(self, pdf: FPDF, folder: Path) -> None:
        """The fonts come as bytes and fpdf2 reads files, so they are unpacked in `folder`."""
        self._pdf, self._folder = pdf, folder
        self._covered: set[int] = set()
        self._spare, self._fallbacks = list(_FALLBACKS), list[str]()
        self._widths: dict[tuple[str, str], float] = {}
        self.missing: dict[str, None] = {}  # in the order met
        for style, font in _MAIN.items():
            self._add("main", style, font)

    def width(self, text: str, face: Type) -> float:
        if (text, face.style) not in self._widths:
            shown = self._prepare(text, Type(1, face.style))
            self._widths[text, face.style] = self._pdf.get_string_width(shown)
        return self._widths[text, face.style] * face.size

    def wrap(self, text: str, face: Type, width: float) -> list[str]:
        """Lines that fit. A word that is too long for a line is broken."""
        lines: list[str] = []
        used, space = width, self.width(" ", face)
        for word in text.split():
            pieces = [word] if self.width(word, face) <= width else list(word)
            for index, piece in enumerate(pieces):
                gap, length = "" if index else " ", self.width(piece, face)
                used += space * len(gap) + length
                if used > width or not lines:
                    lines.append(piece)
                    used = length
                else:
                    lines[-1] += gap + piece
        return lines

    def write(self, text: str, x: float, y: float, face: Type, colour: Colour) -> None:
        """One line, from the top left corner of its box."""
        shown = self._prepare(text, face)
        self._pdf.set_text_color(*colour)
        self._pdf.set_xy(x, y)
        self._pdf.cell(h=face.height, text=shown)

    def centre(self, text: str, x: float, y: float, face: Type, colour: Colour) -> None:
        self.write(text, x - self.width(text, face) / 2, y - face.height / 2, face, colour)

    def _prepare(self, text: str, face: Type) -> str:
        shown = (
            text
            if text.isascii()
            else "".join(map(self._shown, unicodedata.normalize("NFC", text)))
        )
        self._pdf.set_font("main", face.style, face.size)
        # Shaping is slow, so it is kept for the scripts that join up or run right to left.
        self._pdf.set_text_shaping(bool(_HEBREW_TO_THAI.search(shown)))
        return shown

    def _shown(self, letter: str) -> str:
        if letter in "\ufe0e\ufe0f":  # these only choose between a symbol's two looks
            return ""
        while ord(letter) not in self._covered and self._spare:
            self._fallbacks.append(font := self._spare.pop(0))
            self._add(font, "", font)
            self._pdf.set_fallback_fonts(self._fallbacks, exact_match=False)
        if ord(letter) in self._covered:
            return letter
        self.missing[letter] = None
        return _STAND_IN

    def _add(self, family: str, style: str, font: str) -> None:
        path = self._folder / f"{font}.ttf"
        path.write_bytes(pymupdf_fonts.myfont(font))
        self._pdf.add_font(family, style, path)
        self._covered.update(getattr(self._pdf.fonts[family + style], "cmap", ()))
