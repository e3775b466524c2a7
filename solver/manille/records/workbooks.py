"""The records of a workbook: `.xlsx`, `.ods` or `.xls`.

A small file can describe a huge grid, and the library that reads it ends the process if that does
not fit. So `sheet_rows` does the reading in a process of its own, with a cap on its memory.
"""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, groupby, islice, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ..errors import AmbiguousError, NotationError
from ..messages import quoted, worded
from .record import Note, Record
from .table_records import Header, Row, table_records
from .text import MAX_FILE_BYTES, MOST_TITLE_LINES, Line

TextReader = Callable[[Iterator[Line]], Iterator[Record]]

MAX_UNPACKED_BYTES = 256 << 20


def _whole(blocks: Iterator[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > MAX_FILE_BYTES:
            raise NotationError.of("workbook_too_large", "file", most=MAX_FILE_BYTES >> 20)
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # the reader will tell
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            data.clear()
    if not data:
        raise NotationError.of("workbook_unpacks_too_large", "file", most=MAX_UNPACKED_BYTES >> 20)
    return bytes(data)


def _sheets(rows: IO[bytes]) -> Iterator[tuple[str, Iterator[Row]]]:
    rows.seek(0)
    for name, sheet in groupby(map(json.loads, rows), key=lambda row: row[0]):
        yield name, (((number, ",".join(cells).strip(",")), cells) for _, number, cells in sheet)


def _header_in(row: Row) -> Header | None:
    header = Header(",", tuple(row[1]))
    return header if header.names_a_deal else None


def _sheet_records(rows: Iterator[Row], warn: Note, as_text: TextReader) -> Iterator[Record]:
    """A sheet with no header among its cells is read as text, as if that was pasted into it."""
    top = list(islice(rows, MOST_TITLE_LINES))
    headers = [*map(_header_in, top), None]
    for place, (header, below) in enumerate(pairwise(headers)):
        if header and (not below or len(below.keys) <= len(header.keys)):  # else it is a title
            header.check(top[place][0][0])
            for (row, title), _ in top[:place]:
                warn(worded("title_passed_over", row=row, given=title))
            return table_records(header, chain(top[place + 1 :], rows), _header_in, warn)
    return as_text(line for line, _ in chain(top, rows))


def workbook_records(blocks: Iterator[bytes], warn: Note, as_text: TextReader) -> Iterator[Record]:
    """Those of the one sheet that has a header, or else of the first."""
    if sys.platform == "emscripten":  # which has neither that library nor processes
        raise NotationError.of("workbook_on_device", "file")
    program = [sys.executable, "-P", str(Path(__file__).with_name("sheet_rows.py"))]
    with TemporaryFile() as rows:
        run = subprocess.run(program, input=_whole(blocks), stdout=rows, stderr=subprocess.DEVNULL)
        if run.returncode:
            raise NotationError.of("workbook_unreadable", "file")
        has_header = {
            name: any(
                _header_in(row) or Header.found_in(row[0][1])
                for row in islice(sheet, MOST_TITLE_LINES)
            )
            for name, sheet in _sheets(rows)
        }
        tables = [name for name in has_header if has_header[name]]
        if len(tables) > 1:
            raise AmbiguousError.of("two_sheets", "file", given=tables[0], other=quoted(tables[1]))
        chosen = next(chain(tables, has_header), None)
        for name in has_header:
            if name != chosen:
                warn(worded("sheet_passed_over", given=name))
        for name, sheet in _sheets(rows):
            if name == chosen:
                yield from _sheet_records(sheet, warn, as_text)
