"""From a file's tables to their characters, with a word about whatever else is in them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.files.imported import Imported
from powerpatch.files.problems import Gathering, read_each
from powerpatch.files.rosters.grids import SpreadsheetRow, delimited_rows
from powerpatch.files.rosters.headers import (
    Other,
    RosterColumn,
    columns_of,
    fullest_header,
    header_at,
    known_columns,
    name_header_at,
    upright,
)
from powerpatch.files.rosters.rows import (
    ERROR_VALUE,
    Shared,
    name_cell,
    read_character,
    with_shared_cells,
)
from powerpatch.files.rosters.workbooks import Worksheet, checked_archive
from powerpatch.files.typed.labels import StatLabel
from powerpatch.files.words import bare

NO_HEADER = (
    "No header row was found. A roster needs one, such as “Name, Agility, Strength, Powers”."
)
_RULE = re.compile(r"[-=:_ ]*")
_TOTALS = ("total", "totals", "sum", "average", "grandtotal", "subtotal")
_MOST_PASSED_OVER = 50
_Entry = tuple[list[RosterColumn], list[SpreadsheetRow]]


def parse_delimited(text: str) -> list[Imported]:
    separator, _ = fullest_header(text)
    return _parse([Worksheet("", rows=list(delimited_rows(text, separator)))])


def parse_workbook(data: bytes) -> list[Imported]:
    """Every visible sheet that has a header row."""
    try:
        sheets = list(_worksheets(data))
    except Refusal:
        raise
    except Exception:  # a damaged workbook fails in any of the ways that its parsers can
        sheets = []
    if not sheets:
        raise Refusal(
            "This is not a readable .xlsx, .ods or .xls workbook. It may be damaged, or have a "
            "password. Save it as .xlsx or CSV."
        )
    return _parse(sheets)


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    """Each reader is loaded only when needed, since its library is slow to import."""
    if not data.startswith(b"PK"):
        from powerpatch.files.rosters.xls import xls_sheets

        return xls_sheets(data)
    with checked_archive(data) as archive:
        if "content.xml" in archive.namelist():
            from powerpatch.files.rosters.ods import ods_sheets

            return ods_sheets(archive.read("content.xml"))
    from powerpatch.files.rosters.xlsx import xlsx_sheets

    return xlsx_sheets(data)


def _parse(sheets: list[Worksheet]) -> list[Imported]:
    tables = [list(map(with_shared_cells, upright(sheet.rows))) for sheet in sheets]
    starts = list(map(header_at, tables))
    if set(starts) == {None}:
        starts = list(map(name_header_at, tables))
    several = sum(bool(sheet.rows) for sheet in sheets) > 1
    gathering = Gathering()
    passed_over: list[str] = []
    for sheet, rows, start in zip(sheets, tables, starts, strict=True):
        title = f"Sheet “{sheet.title}”"
        if start is not None:
            asides = [_aside(row, "is above the header") for row in rows[:start]]
            with gathering.at(title if several else ""):
                entries = _entries(rows[start], rows[start + 1 :], asides)
                gathering.sound += read_each(lambda entry: read_character(*entry), entries)
            passed_over += [f"{title}: {aside}" if several else aside for aside in asides]
        elif sheet.hidden or (rows and several):
            passed_over.append(f"{title} {'is hidden' if sheet.hidden else 'has no header row'}.")
    if len(passed_over) > _MOST_PASSED_OVER:
        passed_over[_MOST_PASSED_OVER:] = [f"And {len(passed_over) - _MOST_PASSED_OVER:,} more."]
    found = gathering.sound
    if found:
        found[0] = replace(found[0], passed_over=tuple(passed_over))
    gathering.refuse_any()
    if not found:
        empty = "The roster has a header row, but no characters under it."
        raise Refusal(" ".join([NO_HEADER if set(starts) == {None} else empty, *passed_over]))
    return found


def _entries(header: SpreadsheetRow, rows: list[SpreadsheetRow], asides: list[str]) -> list[_Entry]:
    """Each character's columns and rows. The other rows that say anything go in `asides`."""
    columns = columns_of(header)
    entries: list[_Entry] = []
    previous = header
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if all(map(_RULE.fullmatch, filled)):
            continue
        if not any(cell[0].isdigit() for cell in filled) and known_columns(row.cells):
            columns = columns_of(row)  # the header again, for a new page or another table
        elif (
            isinstance(name_cell(columns, row), Shared)
            and entries
            and entries[-1][1][-1] is previous
        ):
            entries[-1][1].append(row)
        elif not (why := _why_no_character(columns, row, filled)):
            entries.append((columns, [row]))
        elif not (len(filled) == 1 and filled[0].isdecimal()):  # only numbered
            asides.append(_aside(row, why))
        previous = row
    return entries


def _why_no_character(columns: list[RosterColumn], row: SpreadsheetRow, filled: list[str]) -> str:
    used = [
        (column.holds, cell)
        for column, cell in zip(columns, row.cells, strict=False)
        if cell and column.holds is not Other.UNKNOWN and not isinstance(cell, Shared)
    ]
    if len(filled) == 1 and filled[0].startswith("#") and not ERROR_VALUE.fullmatch(filled[0]):
        return "is a comment"
    titles = (bare(cell).strip("*:") for cell in (filled[0], name_cell(columns, row)))
    if any(title in _TOTALS for title in titles) and not any(
        isinstance(holds, StatLabel) and holds is not StatLabel.NAME and cell[0].isalpha()
        for holds, cell in used
    ):
        return "looks like a total. If it is a character, give it a Role or a power"
    return "" if used else "has nothing in the columns of a character"


def _aside(row: SpreadsheetRow, why: str) -> str:
    text = " ".join(next(filter(None, row.cells), "")[:60].split())
    return f"{row.place()}, “{text}”, {why}."
