"""A program: from a workbook on standard input, a line of JSON for each row that has content.

Each has the sheet's name and whether it is visible, and the parts of a `Row` of the grid.
"""

import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

MEMORY_BYTES = 900 << 20
OUTPUT_BYTES = 1 << 30
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_YES = ("1", "true")


@dataclass
class Looks:
    """What calamine, which is quick at the values, does not tell of a sheet. All count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[range, int]] = field(default_factory=list)  # rows, and their column
    cells: dict[tuple[int, int], str | None] = field(default_factory=dict)  # None has no value


def _place(name: str) -> tuple[int, int]:
    letters, column = name.rstrip("0123456789"), 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(name[len(letters) :]) - 1, column - 1


def _looks_of_xlsx(book: ZipFile) -> Iterator[tuple[str, Looks]]:
    index = ElementTree.fromstring(book.read("xl/workbook.xml"))
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "").rpartition("xl/")[2] for link in links}
    # Such a writer stores 0 for each formula, and leaves the sums to whoever opens the file.
    is_stale = any(each.get("fullCalcOnLoad") in _YES for each in index.iterfind("{*}calcPr"))
    for sheet in index.iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        content = book.read(f"xl/{parts[link]}")
        is_plain = not re.search(rb"hidden=.[1t]|mergeCell|[<:]f[ />]", content)
        yield sheet.get("name", ""), Looks() if is_plain else _looks_in_part(content, is_stale)


def _looks_in_part(content: bytes, is_stale: bool) -> Looks:
    looks, row = Looks(), -1
    for _, element in ElementTree.iterparse(io.BytesIO(content)):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in _YES
        if tag == "col" and is_hidden:
            looks.hidden_columns.append(
                range(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
            )
        elif tag == "mergeCell":
            (top, left), *_, (bottom, _) = map(_place, 2 * element.attrib["ref"].split(":"))
            looks.merged.append((range(top, bottom + 1), left))
        elif tag == "row":
            row = int(element.get("r", row + 2)) - 1
            looks.hidden_rows += [range(row, row + 1)] if is_hidden else []
            for column, cell in enumerate(element):
                value = cell.findtext("{*}v")
                is_unsaved = (not value and cell.get("t") != "str") or (is_stale and value == "0")
                if is_unsaved and cell.find("{*}f") is not None:
                    looks.cells[_place(name) if (name := cell.get("r")) else (row, column)] = None
            element.clear()
    return looks


def _looks_of_ods(book: ZipFile) -> Iterator[tuple[str, Looks]]:
    content = book.read("content.xml")
    if not re.search(rb"-spanned|:visibility|:formula", content):
        return
    for table in ElementTree.fromstring(content).iter(f"{_ODS}table"):
        looks = Looks()
        for kind, hidden in (("row", looks.hidden_rows), ("column", looks.hidden_columns)):
            lines = _spans(table.iter(f"{_ODS}table-{kind}"), kind)
            hidden += [
                at for at, it in lines if it.get(f"{_ODS}visibility", "visible") != "visible"
            ]
        for rows, row in _spans(table.iter(f"{_ODS}table-row"), "row"):
            for columns, cell in _spans(iter(row), "column"):
                if (height := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                    looks.merged.append((range(rows.start, rows.start + height), columns.start))
                if cell.get(f"{_ODS}formula") and not (cell.get(_ODS_TYPE) or len(cell)):
                    looks.cells[rows.start, columns.start] = None
        yield table.get(f"{_ODS}name", ""), looks


def _spans(elements: Iterator[Any], kind: str) -> Iterator[tuple[range, Any]]:
    span = range(0)
    for each in elements:
        span = range(span.stop, span.stop + int(each.get(f"{_ODS}number-{kind}s-repeated", 1)))
        yield span, each


def _looks_of_xls(data: bytes) -> Iterator[tuple[str, Looks]]:
    import xlrd  # type: ignore[import-untyped]

    for sheet in xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=sys.stderr):
        rows, columns = (
            [range(at, at + 1) for at, about in lines.items() if about.hidden]
            for lines in (sheet.rowinfo_map, sheet.colinfo_map)
        )
        merged = [(range(top, end), left) for top, end, left, _ in sheet.merged_cells]
        errors: dict[tuple[int, int], str | None] = {
            (row, column): xlrd.error_text_from_code[cell.value]
            for row, cells in enumerate(sheet.get_rows())
            for column, cell in enumerate(cells)
            if cell.ctype == xlrd.XL_CELL_ERROR
        }
        yield sheet.name, Looks(rows, columns, merged, errors)


def _looks_by_sheet(data: bytes) -> dict[str, Looks]:
    if not data.startswith(b"PK") or not is_zipfile(io.BytesIO(data)):
        return dict(_looks_of_xls(data))
    book = ZipFile(io.BytesIO(data))
    return dict(_looks_of_ods(book) if "content.xml" in book.namelist() else _looks_of_xlsx(book))


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _rows(values: list[list[Any]], looks: Looks) -> Iterator[list[object]]:
    height = max([len(values), *(row + 1 for row, _ in looks.cells)])
    width = max([0, *map(len, values[:1]), *(column + 1 for _, column in looks.cells)])
    grid = [row + [""] * (width - len(row)) for row in values + [[]] * (height - len(values))]
    for (row, column), value in looks.cells.items():
        grid[row][column] = value
    merged = defaultdict(list)
    for rows, column in looks.merged:
        for row in range(rows.start + 1, min(rows.stop, height) if column < width else 0):
            merged[row].append(column)
            grid[row][column] = grid[rows.start][column]
    hidden_rows = {
        at for each in looks.hidden_rows for at in range(each.start, min(each.stop, height))
    }
    hidden = [at for at in range(width) if any(at in each for each in looks.hidden_columns)]
    for number, cells in enumerate(grid):
        carried = merged.get(number, [])
        if any(cell != "" for at, cell in enumerate(cells) if at not in carried):
            texts = ["" if cell is None else _text(cell) for cell in cells]
            valueless = [at for at, cell in enumerate(cells) if cell is None]
            yield [number + 1, texts, number in hidden_rows, hidden, carried, valueless]


def main() -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, OUTPUT_BYTES),
        ):
            now, hard = resource.getrlimit(kind)
            resource.setrlimit(kind, (most if now < 0 else min(most, now), hard))
    data = sys.stdin.buffer.read()
    book, looks = CalamineWorkbook.from_filelike(io.BytesIO(data)), _looks_by_sheet(data)
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        tab = (about.name, about.visible == SheetVisibleEnum.Visible)
        for row in _rows(values, looks.get(about.name, Looks())):
            sys.stdout.buffer.write(json.dumps([tab, *row]).encode() + b"\n")


if __name__ == "__main__":
    main()
