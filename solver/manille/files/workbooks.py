"""The records of a workbook: `.xlsx`, `.ods` or `.xls`.

A small file can describe a huge grid, and the library that reads it ends the process if that does
not fit. So `workbook_cells` does the reading in a process of its own, with a cap on its memory.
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
from typing import IO, NamedTuple

from ..errors import AmbiguousError, NotationError
from ..limits import Limits
from ..messages import quoted, worded
from .headers import Columns, Header, cuts_of, evident_header, header_by_shape
from .record import Note, Record
from .table_records import Row, table_records
from .text import MAX_FILE_BYTES, MOST_TITLE_LINES, Line

TextReader = Callable[[Iterator[Line]], Iterator[Record]]

MAX_UNPACKED_BYTES = 256 << 20
_POLL_SECONDS = 0.05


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


class Workbook(NamedTuple):
    columns: Columns
    warn: Note
    as_text: TextReader

    def records(self, blocks: Iterator[bytes], limits: Limits) -> Iterator[Record]:
        """Those of the one sheet that has a header, or else of the first."""
        if sys.platform == "emscripten":  # which has neither that library nor processes
            raise NotationError.of("workbook_on_device", "file")
        with TemporaryFile() as rows:
            _write_rows(_whole(blocks), rows, limits)
            tops = {name: [*islice(sheet, MOST_TITLE_LINES)] for name, sheet in _sheets(rows)}
            tables = [name for name, top in tops.items() if self._is_table(top)]
            tables = tables or [name for name, top in tops.items() if self._by_shape(top)]
            if len(tables) > 1:
                raise AmbiguousError.of(
                    "two_sheets", "file", given=tables[0], other=quoted(tables[1])
                )
            chosen = next(chain(tables, tops), None)
            for name in tops:
                if name != chosen:
                    self.warn(worded("sheet_passed_over", given=name))
            for name, sheet in _sheets(rows):
                for record in self._sheet_records(sheet) if name == chosen else ():
                    limits.check()
                    yield record

    def _header_in(self, row: Row) -> Header | None:
        return evident_header({",": row[1]}, self.columns)

    def _is_table(self, top: list[Row]) -> bool:
        return any(
            self._header_in(row) or evident_header(cuts_of(row[0][1]), self.columns) for row in top
        )

    def _by_shape(self, top: list[Row]) -> tuple[int, Header] | None:
        return header_by_shape([{",": cells} for _, cells in top], self.columns)

    def _sheet_records(self, rows: Iterator[Row]) -> Iterator[Record]:
        """A sheet with no header among its cells is read as text, as if that was pasted into it."""
        top = list(islice(rows, MOST_TITLE_LINES))
        evident = (
            (place, header)
            for place, (header, below) in enumerate(pairwise([*map(self._header_in, top), None]))
            if header and not (below and below.outranks(header))
        )
        if not (found := next(evident, None) or self._by_shape(top)):
            return self.as_text(line for line, _ in chain(top, rows))
        place, header = found
        header.check(top[place][0][0])
        for (row, title), _ in top[: max(place, 0)]:
            self.warn(worded("title_passed_over", row=row, given=title))

        def header_in(row: Row) -> Header | None:
            return later if (later := self._header_in(row)) and later.width > 1 else None

        return table_records(header, chain(top[place + 1 :], rows), header_in, self.warn)


def _write_rows(book: bytes, rows: IO[bytes], limits: Limits) -> None:
    program = [sys.executable, "-P", str(Path(__file__).with_name("workbook_cells.py"))]
    with TemporaryFile() as source:
        source.write(book)
        source.seek(0)
        with subprocess.Popen(program, stdin=source, stdout=rows, stderr=subprocess.DEVNULL) as run:
            try:
                while run.poll() is None:
                    limits.check()
                    with suppress(subprocess.TimeoutExpired):
                        run.wait(_POLL_SECONDS)
            finally:
                run.kill()
    if run.returncode:
        raise NotationError.of("workbook_unreadable", "file")
