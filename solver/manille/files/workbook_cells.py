"""A program: from a workbook on standard input, a line of JSON for each row that has content.

Each has the sheet's name and whether it is visible, the row's number and its cells. A merged cell
gives its value to every row that it covers.
"""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

_Range = tuple[tuple[int, int], tuple[int, int]]

MEMORY_BYTES = 900 << 20
OUTPUT_BYTES = 1 << 30
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _merged_in_ods(data: bytes) -> dict[str, list[_Range]]:
    """By sheet. The library gives these for every other kind of workbook."""
    found: dict[str, list[_Range]] = {}
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    if b"-spanned" not in content:
        return found
    for table in ElementTree.fromstring(content).iter(f"{_ODS}table"):
        ranges, top = found.setdefault(table.get(f"{_ODS}name", ""), []), 0
        for row in table.iter(f"{_ODS}table-row"):
            left = 0
            for cell in row:
                if (height := _count(cell, "rows-spanned")) > 1:
                    ranges.append(((top, left), (top + height - 1, left)))
                left += _count(cell, "columns-repeated")
            top += _count(row, "rows-repeated")
    return found


def _count(element: ElementTree.Element, name: str) -> int:
    return int(element.get(f"{_ODS}number-{name}", 1))


def _sheets(data: bytes) -> Iterator[tuple[tuple[str, bool], CalamineSheet, list[_Range]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    in_ods = None
    for about in book.sheets_metadata:
        try:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            ranges = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            in_ods = _merged_in_ods(data) if in_ods is None else in_ods
            ranges = in_ods.get(about.name, [])
        yield (about.name, about.visible == SheetVisibleEnum.Visible), sheet, ranges


def main() -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, OUTPUT_BYTES),
        ):
            now, hard = resource.getrlimit(kind)
            resource.setrlimit(kind, (most if now < 0 else min(most, now), hard))
    for tab, sheet, ranges in _sheets(sys.stdin.buffer.read()):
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
                sys.stdout.buffer.write(json.dumps([tab, number + 1, cells]).encode() + b"\n")


if __name__ == "__main__":
    main()
