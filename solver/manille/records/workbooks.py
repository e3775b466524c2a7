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
from itertools import chain, groupby, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ..errors import AmbiguousError, NotationError, quoted
from .table_records import Header
from .text import MAX_FILE_BYTES, MOST_TITLE_LINES, Line

MAX_UNPACKED_BYTES = 256 << 20


def _whole(blocks: Iterator[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > MAX_FILE_BYTES:
            raise _refusal(f"is larger than {MAX_FILE_BYTES >> 20} MiB")
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # the reader will tell
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            data.clear()
    if not data:
        raise _refusal(f"unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB")
    return bytes(data)


def _refusal(fault: str) -> NotationError:
    return NotationError(f"the workbook {fault}: save it as CSV", "file")


def _sheets(rows: IO[bytes]) -> Iterator[tuple[str, Iterator[Line]]]:
    rows.seek(0)
    for name, sheet in groupby(map(json.loads, rows), key=lambda row: row[0]):
        yield name, ((number, text) for _, number, text in sheet)


def workbook_lines(blocks: Iterator[bytes], warn: Callable[[str], None]) -> Iterator[Line]:
    """Those of the one sheet that has a header, or else of the first, as CSV."""
    program = [sys.executable, "-P", str(Path(__file__).with_name("sheet_rows.py"))]
    with TemporaryFile() as rows:
        run = subprocess.run(program, input=_whole(blocks), stdout=rows, stderr=subprocess.DEVNULL)
        if run.returncode:
            raise _refusal("cannot be read, as it is damaged, locked or too large")
        has_header = {
            name: any(Header.found_in(text) for _, text in islice(lines, MOST_TITLE_LINES))
            for name, lines in _sheets(rows)
        }
        tables = [name for name in has_header if has_header[name]]
        if len(tables) > 1:
            raise AmbiguousError(
                f"the sheets {quoted(tables[0])} and {quoted(tables[1])} both have records: "
                "save the one that is meant as a file of its own",
                "file",
            )
        chosen = next(chain(tables, has_header), None)
        for name in has_header:
            if name != chosen:
                warn(f"passing over the sheet {quoted(name)}")
        for name, lines in _sheets(rows):
            if name == chosen:
                yield from lines
