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
from dataclasses import replace
from itertools import chain, groupby, islice, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from ..errors import NotationError, OptionError
from ..limits import Limits
from ..messages import quoted, worded
from .cells import has_hands
from .grid import Row, cuts_of
from .guidance import Choice, Guidance, is_quotable, question
from .headers import Header, evident_header, header_by_shape, listed
from .record import Entry, Note
from .tables import require_seen, table_rows, with_merged_rows_joined
from .text import MAX_FILE_BYTES, MOST_TITLE_LINES, Line

TextReader = Callable[[Iterator[Line]], Iterator[Entry]]

MAX_UNPACKED_BYTES = 256 << 20
_POLL_SECONDS = 0.05
_MOST_TABS_NAMED = 12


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


class _Tab(NamedTuple):
    name: str
    is_visible: bool


def _tabs(rows: IO[bytes]) -> Iterator[tuple[_Tab, Iterator[Row]]]:
    rows.seek(0)
    for tab, its in groupby(map(json.loads, rows), key=lambda row: _Tab(*row[0])):
        yield (
            tab,
            (
                Row(at, ",".join(cells).strip(","), cells, None, *looks)
                for _, at, cells, *looks in its
            ),
        )


class Workbook(NamedTuple):
    guidance: Guidance
    warn: Note
    as_text: TextReader
    tabs: dict[str, bool]  # it fills in their names, and which one it reads

    def records(self, blocks: Iterator[bytes], limits: Limits) -> Iterator[Entry]:
        if sys.platform == "emscripten":  # which has neither that library nor processes
            raise NotationError.of("workbook_on_device", "file")
        with TemporaryFile() as rows:
            _write_rows(_whole(blocks), rows, limits)
            tops = {tab: [*islice(its, MOST_TITLE_LINES)] for tab, its in _tabs(rows)}
            self.tabs.update({tab.name: False for tab in tops})
            chosen = self._chosen(tops) if self.guidance.sheet is None else self._named([*tops])
            for tab in tops:
                self.tabs[tab.name] = tab == chosen
                if tab != chosen and self.guidance.sheet is None:
                    self.warn(worded("sheet_passed_over", given=tab.name))
            for tab, its in _tabs(rows):
                for record in self._tab_records(its) if tab == chosen else ():
                    limits.check()
                    yield record

    def _named(self, tabs: list[_Tab]) -> _Tab:
        """By its name, or else by its place among those that are not empty."""
        by_name = {str(place): tab for place, tab in enumerate(tabs, 1)}
        by_name |= {tab.name.strip().casefold(): tab for tab in tabs}
        wanted = self.guidance.sheet or ""
        if tab := by_name.get(wanted.strip().casefold()):
            return tab
        names = listed([tab.name for tab in tabs])
        raise OptionError.of("no_such_sheet", "sheet", given=wanted, sheets=names)

    def _chosen(self, tops: dict[_Tab, list[Row]]) -> _Tab | None:
        """The one visible tab that has deals, or else the first visible one."""
        with_deals = [tab for tab, top in tops.items() if self._has_deals(top)]
        shown = [tab for tab in with_deals if tab.is_visible]
        if len(shown) == 1 or not with_deals:
            return next((tab for tab in (*shown, *tops) if tab.is_visible), None)
        doubt = worded("sheet_hidden", given=with_deals[0].name)
        if shown:
            doubt = worded("two_sheets", given=shown[0].name, other=quoted(shown[1].name))
        names = [
            tab.name if is_quotable(tab.name) else str([*tops].index(tab) + 1)
            for tab in (shown or with_deals)[:_MOST_TABS_NAMED]
        ]
        raise question(doubt, "sheet", [Choice((("sheet", name),)) for name in names])

    def _header_in(self, row: Row) -> Header | None:
        return evident_header({",": row.cells}, self.guidance)

    def _header_of(self, top: list[Row]) -> tuple[int, Header] | None:
        evident = (
            (place, header)
            for place, (header, below) in enumerate(pairwise([*map(self._header_in, top), None]))
            if header and not (below and below.outranks(header))
        )
        return next(evident, None) or header_by_shape(
            [{",": _with_formulas_as_figures(row)} for row in top], self.guidance
        )

    def _has_deals(self, top: list[Row]) -> bool:
        """A list of members or a ranking has none, and nor has a sheet that is yet to be filled."""
        if any(has_hands(cell) for row in top for cell in row.cells):
            return True
        if found := self._header_of(top):
            return found[0] < len(top) - 1 and not found[1].lists_people
        return any(evident_header(cuts_of(row.text), self.guidance) for row in top)

    def _tab_records(self, rows: Iterator[Row]) -> Iterator[Entry]:
        """A tab with no header among its cells is read as text, as if that was pasted into it."""
        top = list(islice(rows, MOST_TITLE_LINES))
        if not (found := self._header_of(top)):
            return self.as_text(self._as_lines(chain(top, rows)))

        def header_in(present: Header, row: Row) -> Header | None:
            later = self._header_in(row)
            return later if later and later.width > 1 else present.rearranged(row.cells)

        place, header = found
        header = replace(header, row=top[place].number)
        rows = with_merged_rows_joined(chain(top[place + 1 :], rows), header)
        return table_rows(header, top[: max(place, 0)], rows, header_in, self.warn)

    def _as_lines(self, rows: Iterator[Row]) -> Iterator[Line]:
        header = Header(",", (), self.guidance)
        for row in rows:
            if (said := self.guidance.said_of(row)) != "none":
                require_seen(header, row, said)
                yield row.number, row.text


def _with_formulas_as_figures(row: Row) -> list[str]:
    return ["0" if place in row.valueless else cell for place, cell in enumerate(row.cells)]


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
