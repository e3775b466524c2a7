"""A program: from a workbook on standard input, a line of JSON for each row that has content.

Each is the sheet's name, the row's number and its cells. A merged cell gives its value to every
row that it covers.
"""

import io
import json
import sys
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, MergedCellsNotSupported

_Range = tuple[tuple[int, int], tuple[int, int]]

MEMORY_BYTES = 900 << 20
OUTPUT_BYTES = 1 << 30


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _with_merged_cells(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[_Range]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in .ods
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def main() -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, OUTPUT_BYTES),
        ):
            now, hard = resource.getrlimit(kind)
            resource.setrlimit(kind, (most if now < 0 else min(most, now), hard))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for name in book.sheet_names:
        sheet, ranges = _with_merged_cells(book, name)
        merged: dict[int, list[tuple[int, int]]] = {}  # by top row: each column, and its last row
        for (top, left), (bottom, _) in ranges:
            merged.setdefault(top, []).append((left, bottom))
        carried: dict[int, tuple[str, int]] = {}
        rows: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for number, row in enumerate(rows):
            cells = [_text(cell) for cell in row]
            for column, (value, bottom) in carried.items():
                cells[column] = value if number <= bottom else cells[column]
            for column, bottom in merged.get(number, ()):
                if column < len(cells):
                    carried[column] = (cells[column], bottom)
            if any(map(_text, row)):
                sys.stdout.buffer.write(json.dumps([name, number + 1, cells]).encode() + b"\n")


if __name__ == "__main__":
    main()
