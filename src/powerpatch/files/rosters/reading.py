"""From rows of text to characters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from itertools import islice, zip_longest

from powerpatch.errors import Refusal
from powerpatch.files.documents import parse_document
from powerpatch.files.imported import Imported
from powerpatch.files.rosters.dates import rating_from_date
from powerpatch.files.rosters.grids import (
    SEPARATORS,
    Row,
    Uncalculated,
    delimited_rows,
    workbook_sheets,
)
from powerpatch.files.rosters.writing import BUILD, cells_of, unguarded
from powerpatch.files.text import located
from powerpatch.files.typed.draft import Draft
from powerpatch.files.typed.labels import RATED, Label, label_called, refuse_misspelling
from powerpatch.files.typed.ratings import TypedRating, read_typed_rating
from powerpatch.files.words import attribute_called, bare, means_nothing
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character

NO_HEADER = (
    "No header row was found. A roster needs one, such as “Name, Agility, Strength, Powers”."
)
_ROWS_ABOVE_A_HEADER = 50
_SAMPLE_CHARACTERS = 50_000
_DECORATION = re.compile(r"[(\[].*|[ _]pl$|[*:]", re.IGNORECASE)
_LEVEL = re.compile(r"(?:(?:power|attack|weapon)#?\d*)?(?:pl|level|damage|dmg)#?\d*")
_RULE = re.compile(r"[-=:_ ]*")
_TOTALS = ("total", "totals", "sum", "average", "grandtotal", "subtotal")


class Other(Enum):
    BUILD = "the character file of an exported row"
    LEVEL = "the PL of what is in the column before"
    UNKNOWN = "kept as a note"


@dataclass(frozen=True)
class Column:
    title: str
    holds: Label | Attribute | Other


def is_roster(text: str) -> bool:
    """A stat block may hold a table of attributes too, but that has no column for names."""
    separator, header = _fullest_header(text)
    held = [_column(cell).holds for cell in header[:200]]
    if separator == "|" and header and not header[0].strip():
        del held[0]  # a Markdown table's left border
    return bool(held) and (Label.NAME in held or held[0] is Other.UNKNOWN)


def _fullest_header(text: str) -> tuple[str, list[str]]:
    """The separator and cells of the likeliest header row. With no header, there are no cells."""
    lines = text[:_SAMPLE_CHARACTERS].replace('"', "").split("\n")
    candidates = []
    for separator in SEPARATORS:
        rows = (cells for line in lines if "".join(cells := line.split(separator)).strip())
        candidates += [(separator, cells) for cells in islice(rows, _ROWS_ABOVE_A_HEADER)]
    headers = (candidate for candidate in candidates if _known(candidate[1]))
    commonest = max(SEPARATORS, key=text.count)
    return max(headers, key=lambda header: _known(header[1]), default=(commonest, []))


def parse_delimited(text: str) -> list[Imported]:
    separator, _ = _fullest_header(text)
    return _parse(list(delimited_rows(text, separator))) or _refuse_empty()


def parse_workbook(data: bytes) -> list[Imported]:
    """Every visible sheet that has a header row."""
    sheets = workbook_sheets(data)
    rosters = {
        title: rows for title, rows in sheets.items() if _header_at(_upright(rows)) is not None
    }
    imported = []
    for title, rows in (rosters or sheets).items():
        with located(f"Sheet “{title}”" if len(sheets) > 1 else ""):
            imported += _parse(rows)
    return imported or _refuse_empty()


def _refuse_empty() -> list[Imported]:
    raise Refusal("The roster has a header row, but no characters under it.")


@lru_cache(maxsize=256)
def _column(title: str) -> Column:
    if _LEVEL.fullmatch(bare(title[:80])):  # PL, Power 2 PL, Damage
        return Column(title, Other.LEVEL)
    word = _DECORATION.sub("", title[:80].strip()).strip()
    other = Other.BUILD if bare(word) == bare(BUILD) else Other.UNKNOWN
    label = label_called(word.rstrip("0123456789# "))  # Power 1, Power 2
    return Column(title, attribute_called(word) or label or other)


def _known(cells: list[str]) -> int:
    """How many columns a header row names, or 0 for any other row."""
    known = {_column(cell).holds for cell in cells[:200] if cell} - set(Other)
    attributes = sum(isinstance(holds, Attribute) for holds in known)
    return len(known) if attributes >= 3 or (Label.NAME in known and len(known) > 1) else 0


def _header_at(rows: list[Row]) -> int | None:
    top = rows[:_ROWS_ABOVE_A_HEADER]
    return next((at for at, row in enumerate(top) if _known(row.cells)), None)


def _upright(rows: list[Row]) -> list[Row]:
    """Some rosters give each character a column. A negative number marks such a row."""
    if len(rows) > _ROWS_ABOVE_A_HEADER or _header_at(rows) is not None:
        return rows
    columns = zip_longest(
        *(row.cells for row in rows if sum(map(bool, row.cells)) > 1), fillvalue=""
    )
    turned = [Row(-at, list(cells)) for at, cells in enumerate(columns, start=1) if any(cells)]
    return turned if turned and _known(turned[0].cells) else rows


def _parse(rows: list[Row]) -> list[Imported]:
    rows = _upright(rows)
    at = _header_at(rows)
    if at is None:
        named = (
            at
            for at, row in enumerate(rows[:_ROWS_ABOVE_A_HEADER])
            if "name" in map(bare, row.cells[:200])
        )
        at = next(named, None)
    if at is None:
        raise Refusal(NO_HEADER)
    return list(_characters(rows[at], rows[at + 1 :]))


def _characters(header: Row, rows: Iterable[Row]) -> Iterator[Imported]:
    columns = _columns(header)
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if all(map(_RULE.fullmatch, filled)) or (len(filled) == 1 and filled[0].startswith("#")):
            continue
        if not any(cell[0].isdigit() for cell in filled) and _known(row.cells):
            columns = _columns(row)  # the header again, for a new page or another table
        elif bare(filled[0]).rstrip(":") not in _TOTALS and not _is_unused(columns, row):
            yield _character(columns, row)


def _is_unused(columns: list[Column], row: Row) -> bool:
    """A row that is only numbered, or only has a remark in the margin."""
    pairs = zip(columns, row.cells, strict=False)
    return not any(cell for column, cell in pairs if column.holds is not Other.UNKNOWN)


def _columns(header: Row) -> list[Column]:
    columns = [_column(title) for title in header.cells]
    held = [column.holds for column in columns]
    absent = [known for known in (Label.NAME, Label.POWERS, *Attribute) if known not in held]
    seen: set[Label | Attribute | Other] = set()
    for index, column in enumerate(columns):
        holds = column.holds
        with located(_place(header, index)):
            if holds is Other.UNKNOWN:
                refuse_misspelling(column.title, absent)
            repeatable = isinstance(holds, Other) or (isinstance(holds, Label) and holds.is_list)
            if holds in seen and not repeatable and holds is not Label.NAME:
                raise Refusal(f"There are two columns for {str(holds).lower()}.")
        stray_level = holds is Other.LEVEL and not (index and held[index - 1] in RATED)
        if stray_level or (holds is Label.NAME and holds in seen):
            columns[index] = Column(column.title, Other.UNKNOWN)
        seen.add(holds)
    if Label.NAME not in seen:
        first = next(at for at, column in enumerate(columns) if column.holds is not Other.UNKNOWN)
        if not first:
            raise Refusal(f"{_place(header)}: The header has no “Name” column.")
        columns[first - 1] = Column("Name", Label.NAME)
    return columns


def _character(columns: list[Column], row: Row) -> Imported:
    cells = _fitted(columns, row)
    draft, build = Draft(), None
    for index, (column, cell) in enumerate(zip(columns, cells, strict=False)):
        if not cell:
            continue
        with located(_place(row, index)):
            if column.holds is Other.BUILD and cell.startswith("{"):
                build = parse_document(Character, cell.encode())
            else:
                _read_cell(draft, column, cell)
    with located(_place(row)):
        imported = draft.finish()
    remark = ""
    if build and _agrees(build, columns, cells):
        return Imported(build)
    if build:
        remark = "The row was edited after export, so its cells count and its build was dropped."
    elif sum(map(bool, cells)) == 1 < len(columns):
        remark = f"{_place(row)} has nothing but a name. Is it a heading?"
    return replace(imported, remarks=(*imported.remarks, remark)) if remark else imported


def _fitted(columns: list[Column], row: Row) -> list[str]:
    """The row's cells, with each PL beside its power, and a last list whole despite its commas."""
    cells, spill = row.cells[: len(columns)], list(filter(None, row.cells[len(columns) :]))
    last = columns[-1].holds
    if spill and isinstance(last, Label) and last.is_list:
        cells[-1] = ", ".join(filter(None, [cells[-1], *spill]))
    elif spill:
        raise Refusal(f"{_place(row)} has more cells than the header: “{spill[0][:40]}” has none.")
    for index, column in enumerate(columns[: len(cells)]):
        if column.holds is Other.LEVEL and cells[index]:
            cells[index - 1 : index + 1] = f"{cells[index - 1]} ({cells[index]})", ""
    return cells


def _read_cell(draft: Draft, column: Column, cell: str) -> None:
    if isinstance(column.holds, Other):
        draft.keep(f"{column.title}: {cell}" if column.title else cell, "An unknown column")
    elif isinstance(cell, Uncalculated):
        raise Refusal("This formula has no saved value. Open the workbook and save it again.")
    elif isinstance(column.holds, Label):
        draft.add(column.holds, unguarded(cell))
    elif recovered := rating_from_date(cell):
        draft.rate(column.holds, TypedRating(recovered, recovered))
        draft.remarks.append(
            f"{column.holds.title()} was the date “{cell}”, and is read as {recovered}."
        )
    elif not means_nothing(cell):
        draft.rate(column.holds, read_typed_rating(cell.removeprefix("'")))


def _agrees(build: Character, columns: list[Column], cells: list[str]) -> bool:
    """Whether the cells still say what was exported."""
    exported = cells_of(build)
    for column, cell in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        if column.holds is not Other.BUILD:
            written = exported.get(column.holds, "") if not isinstance(column.holds, Other) else ""
            if unguarded(cell) != written:
                return False
    return True


def _place(row: Row, index: int | None = None) -> str:
    if row.number < 0:
        return f"Column {_letters(-row.number - 1)}"
    return f"Row {row.number}" if index is None else f"Cell {_letters(index)}{row.number}"


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
