"""A program: from a workbook on standard input, a line of JSON for each row that has content.

Each is the sheet's name, the row's number and its cells. A merged cell gives its value to every
row that it covers.
"""

import io
import json
import sys
import zipfile

MEMORY_BYTES = 900 << 20
OUTPUT_BYTES = 1 << 30


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _with_errors_as_text(book: bytes) -> bytes:
    """The library would give an error, such as #DIV/0!, as an empty cell."""
    if not zipfile.is_zipfile(io.BytesIO(book)):
        return book
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as parts, zipfile.ZipFile(copy, "w") as written:
        for name in parts.namelist():
            part = parts.read(name)
            if name.endswith(".xml"):
                part = part.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b"")
            written.writestr(name, part)
    return copy.getvalue()


def main() -> None:
    from python_calamine import CalamineWorkbook

    if sys.platform == "linux":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, OUTPUT_BYTES),
        ):
            now, hard = resource.getrlimit(kind)
            resource.setrlimit(kind, (most if now < 0 else min(most, now), hard))
    book = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(sys.stdin.buffer.read())))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        merged: dict[int, list[tuple[int, int]]] = {}  # by top row: each column, and its last row
        for (top, left), (bottom, _) in getattr(sheet, "merged_cell_ranges", None) or ():
            merged.setdefault(top, []).append((left, bottom))
        carried: dict[int, tuple[str, int]] = {}
        for number, row in enumerate(sheet.to_python(skip_empty_area=False)):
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
