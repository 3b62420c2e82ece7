"""From the cells of a row to a character."""

import re
from collections.abc import Iterator
from dataclasses import replace

from powerpatch.base.errors import Refusal
from powerpatch.files.documents import parse_document
from powerpatch.files.imported import Imported
from powerpatch.files.problems import Gathering, Problems
from powerpatch.files.rosters.dates import rating_from_date
from powerpatch.files.rosters.grids import Covered, SpreadsheetRow, Uncalculated
from powerpatch.files.rosters.headers import Other, RosterColumn
from powerpatch.files.rosters.writing import unguarded
from powerpatch.files.typed.draft import TypedCharacter
from powerpatch.files.typed.labels import StatLabel
from powerpatch.files.typed.ratings import TypedRating, read_typed_rating
from powerpatch.files.words import QUOTED
from powerpatch.rules.attributes import Attribute
from powerpatch.rules.characters.character import Character

ERROR_VALUE = re.compile(r"#(?:N/[AD]|NV|[¡¿]?[A-Z/0]{3,12}[!?]|#{2,})|Err:[0-9]{3}")
_EMPHASIS = re.compile(
    rf"({QUOTED})|(?<![\w*])(\*{{1,3}}|_{{1,3}}|`)([^\s*_`][^*_`\n]{{0,300}}+)(?<=\S)\2(?![\w*])"
)


class Shared(str):
    """What a cell holds by being merged with the one in the row before."""


def with_shared_cells(row: SpreadsheetRow) -> SpreadsheetRow:
    def shared(cell: str) -> str:
        if isinstance(cell, Covered) and not (cell.below if row.is_turned else cell.beside):
            return Shared(cell.text)
        return cell

    return SpreadsheetRow(row.number, list(map(shared, row.cells)))


def name_cell(columns: list[RosterColumn], row: SpreadsheetRow) -> str:
    pairs = zip(columns, row.cells, strict=False)
    return next((cell for column, cell in pairs if column.holds is StatLabel.NAME), "")


def read_character(columns: list[RosterColumn], rows: list[SpreadsheetRow]) -> Imported:
    """A character has several rows when its name is merged down them."""
    first = rows[0]
    name = _unemphasized(name_cell(columns, first))
    draft, build, gathering = TypedCharacter(), None, Gathering()
    for column in columns:
        if isinstance(column.holds, StatLabel) and column.holds is not StatLabel.NAME:
            draft.add(column.holds, "")  # an empty cell says that there are none
    for row, index, cell in _filled_cells(columns, rows):
        column = columns[index]
        try:
            if column.holds is Other.BUILD and cell.startswith("{"):
                build = parse_document(Character, cell.encode(), "utf-8")
            else:
                _read_cell(draft, column, cell)
        except Refusal as refusal:
            about = _about(name, column)
            gathering.add(Problems(p + about for p in Problems.of(refusal).each), row.place(index))
    if not (name and gathering.problems):  # a bad name has been told of, and a missing one has not
        with gathering.at(first.place()):
            imported = draft.finish(build)
    gathering.refuse_any()
    if sum(bool(cell) for row in rows for cell in row.cells) == 1 < len(columns):
        remark = f"{first.place()} has nothing but a name. Is it a heading?"
        return replace(imported, remarks=(*imported.remarks, remark))
    return imported


def _filled_cells(
    columns: list[RosterColumn], rows: list[SpreadsheetRow]
) -> Iterator[tuple[SpreadsheetRow, int, str]]:
    for row in rows:
        for index, cell in enumerate(_fitted(columns, row)):
            if cell and (row is rows[0] or not isinstance(cell, Shared)):
                yield row, index, cell


def _about(name: str, column: RosterColumn) -> str:
    """Whose cell it is and which, for someone who has the preview in sight and not the file."""
    if column.holds is StatLabel.NAME:
        return ""
    return f" ({', '.join(filter(None, [name[:40], column.title[:40]]))})".replace("\n", " ")


def _fitted(columns: list[RosterColumn], row: SpreadsheetRow) -> list[str]:
    """The row's cells, with each PL beside its power, and a last list whole despite its commas."""
    cells, spill = row.cells[: len(columns)], list(filter(None, row.cells[len(columns) :]))
    last = columns[-1].holds
    if spill and isinstance(last, StatLabel) and last.is_list:
        cells[-1] = ", ".join(filter(None, [cells[-1], *spill]))
    elif spill:
        raise Refusal(f"{row.place()} has more cells than the header: “{spill[0][:40]}” has none.")
    for index, column in enumerate(columns[: len(cells)]):
        if column.holds is Other.LEVEL and cells[index]:
            cells[index - 1 : index + 1] = f"{cells[index - 1]} ({cells[index]})", ""
        elif isinstance(cells[index], Covered) and index:
            both_rated = all(isinstance(c.holds, Attribute) for c in columns[index - 1 : index + 1])
            cells[index] = cells[index - 1] if both_rated else ""
    return cells


def _read_cell(draft: TypedCharacter, column: RosterColumn, cell: str) -> None:
    if isinstance(column.holds, Other):
        draft.keep(f"{column.title}: {cell}" if column.title else cell, "An unknown column")
    elif isinstance(cell, Uncalculated):
        raise Refusal("This formula has no saved value. Open the workbook and save it again.")
    elif ERROR_VALUE.fullmatch(cell):
        raise Refusal(
            f"“{cell[:40]}” is a spreadsheet’s error. Mend the formula, or type the value."
        )
    elif isinstance(column.holds, StatLabel):
        draft.add(column.holds, _unemphasized(unguarded(cell)))
    else:
        _rate(draft, column.holds, _unemphasized(cell))


def _rate(draft: TypedCharacter, attribute: Attribute, cell: str) -> None:
    if recovered := rating_from_date(cell):
        draft.rate(attribute, TypedRating(recovered, recovered))
        draft.remarks.append(
            f"{attribute.title()} was the date “{cell.removesuffix(' 00:00:00')}”, "
            f"and is read as {recovered}."
        )
    else:
        draft.rate(attribute, read_typed_rating(cell.removeprefix("'")))


def _unemphasized(cell: str) -> str:
    """Without Markdown's stars, except in quotes."""
    return _EMPHASIS.sub(lambda match: match[1] or match[3], cell)
