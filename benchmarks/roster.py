"""Is a roster imported in time proportional to its size? Run: python benchmarks/roster.py

Prints the time a character for each size, as a ratio to the smallest. Near 1 is proportional.
"""

import io
import time
from collections.abc import Callable

import openpyxl

from powerpatch.files.characters import Format, export, import_bytes
from powerpatch.files.typed.stat_block import stat_block
from powerpatch.rules.characters.character import Character

SIZES = (250, 500, 1000, 2000)
HEADER = ["Name", "Agi", "Str", "Health", "Cha", "Wits", "Psy", "Prot", "Speed", "Powers"]


def rows(size: int) -> list[list[str]]:
    ratings = ["1+1", "3", "2", "1-1", "1", "1", "3", "1"]
    return [
        HEADER,
        *([f"Goon {n}", *ratings, f"Ray {n % 8} (ranged); Glow 2"] for n in range(size)),
    ]


def as_csv(size: int) -> bytes:
    return "".join(",".join(row) + "\n" for row in rows(size)).encode()


def as_xlsx(size: int) -> bytes:
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows(size):
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def cast(size: int) -> list[Character]:
    return [found.character for found in import_bytes(as_csv(size))]


FORMATS: dict[str, Callable[[int], bytes]] = {
    "CSV": as_csv,
    "xlsx": as_xlsx,
    "YAML": lambda size: export(cast(size), Format.YAML),
    "JSON": lambda size: export(cast(size), Format.JSON),
    "stat blocks": lambda size: "\n".join(map(stat_block, cast(size))).encode(),
}


def seconds_to_import(data: bytes, size: int) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        imported = import_bytes(data)
        times.append(time.process_time() - start)
        assert len(imported) == size
    return min(times)


def main() -> None:
    print(f"{'':12}" + "".join(f"{size:>8,}" for size in SIZES) + f"   {SIZES[-1]:,} took")
    for name, write in FORMATS.items():
        each = [seconds_to_import(write(size), size) / size for size in SIZES]
        ratios = "".join(f"{seconds / each[0]:8.2f}" for seconds in each)
        print(f"{name:12}{ratios}   {each[-1] * SIZES[-1]:.2f} s")


if __name__ == "__main__":
    main()
