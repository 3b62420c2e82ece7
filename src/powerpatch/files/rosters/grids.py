"""Delimited text and workbooks as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.parsers import expat

from powerpatch.errors import Refusal
from powerpatch.files.text import SIZE_LIMIT
from powerpatch.files.words import check_count
from powerpatch.limits import MAX_DEPTH, MAX_INPUT_BYTES

SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="([^"]*)"|=([0-8][+-]1)')


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]


class Uncalculated(str):
    """A formula whose value the workbook does not hold."""


def delimited_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything."""
    csv.field_size_limit(MAX_INPUT_BYTES)
    skipped = _SEPARATOR_LINE.match(text)
    lines = io.StringIO(text[skipped.end() :] if skipped else text)
    # Reading stops at an empty line of our own, unless an unclosed quote swallows it.
    reader = csv.reader(_then_blank(lines), delimiter=separator, skipinitialspace=True)
    cells: list[str] = []
    filled = 0
    for number, cells in enumerate(reader, start=1):
        if "".join(cells).strip():
            check_count(filled := filled + 1, "rows")
            check_count(len(cells), "columns")
            yield Row(number, [_literal(cell.strip()) for cell in cells])
    if cells:
        raise Refusal(f"Row {number}: A quotation mark opens here and is never closed.")


def _then_blank(lines: Iterator[str]) -> Iterator[str]:
    yield from lines
    yield "\n"


def _literal(cell: str) -> str:
    """`="1-1"` is how a careful export keeps a value from becoming a date."""
    match = _TEXT_FORMULA.fullmatch(cell)
    return match[1] or match[2] or "" if match else cell


def workbook_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its title."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            sheets = _load(data, values=False)
            if any(
                isinstance(c, Uncalculated) for s in sheets.values() for r in s for c in r.cells
            ):
                _fill_in(sheets, _load(data, values=True))
    except Refusal:
        raise
    except Exception:  # a damaged workbook fails in any of the ways that zip and XML parsers can
        raise Refusal("This is not a readable .xlsx workbook. Save it as .xlsx or CSV.") from None
    return sheets


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_INPUT_BYTES:
            raise Refusal(f"The workbook is too big once unzipped: {SIZE_LIMIT}. Save it as CSV.")
        for part in archive.infolist():
            with archive.open(part) as stream:
                contents = stream.read(part.file_size + 1)
            if part.filename.endswith((".xml", ".rels")):
                _check_xml(contents)


def _check_xml(xml: bytes) -> None:
    depth = 0

    def step(levels: int) -> None:
        nonlocal depth
        depth += levels
        if depth > MAX_DEPTH:
            raise Refusal(f"The workbook is nested too deeply: the limit is {MAX_DEPTH} levels.")

    def refuse_entity(*_: object) -> None:
        raise Refusal("The workbook defines XML entities, which no spreadsheet program writes.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda *_: step(1)
    parser.EndElementHandler = lambda *_: step(-1)
    parser.EntityDeclHandler = refuse_entity
    parser.Parse(xml, True)


def _load(data: bytes, values: bool) -> dict[str, list[Row]]:
    import openpyxl

    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
    sheets: dict[str, list[Row]] = {}
    spanned = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = sheets[sheet.title] = []
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            spanned += len(cells) + 1
            if spanned > MAX_INPUT_BYTES:
                raise Refusal(f"With its empty cells the workbook is too big: {SIZE_LIMIT}.")
            if cells and any(texts := [_cell_text(cell) for cell in cells]):
                rows.append(Row(number, texts))
    return sheets


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return " " if cell.data_type == "str" else ""  # a formula that gave empty text
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = _literal(str(value).replace("_x000D_", "").replace("\r", "").strip())
    return Uncalculated(text) if cell.data_type == "f" and text == str(value) else text


def _fill_in(sheets: dict[str, list[Row]], calculated: dict[str, list[Row]]) -> None:
    for title, rows in sheets.items():
        values = {row.number: row.cells for row in calculated[title]}
        for row in rows:
            for column, value in enumerate(values.get(row.number, ())):
                if value and isinstance(row.cells[column], Uncalculated):
                    row.cells[column] = value.strip()
