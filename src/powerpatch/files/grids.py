"""A grid of chances as CSV."""

import csv
import io

from powerpatch.odds.grids import Grid


def grid_csv(grid: Grid) -> str:
    """A row for each cell. Spreadsheets read `1-1` and `5/12` as dates, so neither is written."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow([grid.down, grid.across, *next(iter(grid.cells.values()))])
    for (row, column), chances in grid.cells.items():
        writer.writerow([f"PL {row}", f"PL {column}", *map(float, chances.values())])
    return out.getvalue()
