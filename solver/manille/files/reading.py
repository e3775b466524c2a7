"""Reading a file of records, and keeping its warnings."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from io import IOBase, TextIOBase
from itertools import islice
from typing import BinaryIO, TypeAlias

from ..errors import OptionError
from ..limits import Limits
from ..messages import Message, worded
from .detection import FileReader
from .guess_language import ROWS_THAT_TELL
from .guidance import Columns, Guidance, Rows
from .headers import Header, listed
from .record import Entry, Record, TableRow, record_in

Source: TypeAlias = str | os.PathLike[str] | BinaryIO
Warn: TypeAlias = Callable[[str], None]

_MOST_WARNINGS = 1000


def _is_whole(source: Source) -> bool:
    if isinstance(source, str | os.PathLike):
        return os.path.isfile(source)
    return isinstance(source, IOBase) and source.seekable()


class Records(Iterator[Record]):
    """The records of a file, one at a time, and the `warnings` that reading it has given so far."""

    def __init__(
        self,
        source: Source,
        warn: Warn | None = None,
        encoding: str | None = None,
        guidance: Guidance | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.warnings: list[Message] = []
        self.tabs: dict[str, bool] = {}  # of a workbook, by name: whether it is the one read
        self._warn = warn
        # Whether all of it is there, so that reading on never waits for its writer.
        self.is_whole = _is_whole(source)
        self._file = FileReader(
            encoding, guidance or Guidance(), self._note, limits or Limits(), self.tabs
        )
        self._mentioned: set[str] = set()
        self._entries = self._read(source)

    def __next__(self) -> Record:
        record = record_in(next(self.unread()))
        self.mention(record.unknown_keys)
        return record

    def unread(self) -> Iterator[Entry]:
        """The rest of the file. Whoever reads an entry has its unknown keys `mention`ed."""
        return self.without_totals(self._entries)

    def without_totals(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if isinstance(entry, TableRow) and entry.is_total:
                self._note(entry.as_total)
            else:
                yield entry

    def lines(self) -> Iterator[Record | TableRow]:
        """The same for a score sheet: a table's rows stay cells, and its totals are among them."""
        return (each if isinstance(each, TableRow) else record_in(each) for each in self._entries)

    def mention(self, keys: Sequence[str]) -> None:
        unknown = [key for key in dict.fromkeys(keys) if key not in self._mentioned][:20]
        if unknown and len(self._mentioned) < 100:
            self._mentioned.update(unknown)
            self._note(worded("unknown_keys", keys=listed(unknown)))

    def close(self) -> None:
        self._entries.close()

    def _note(self, warning: Message) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(
                warning if len(self.warnings) + 1 < _MOST_WARNINGS else worded("more_warnings")
            )
        if self._warn:
            self._warn(warning)

    def _read(self, source: Source) -> Generator[Entry, None, None]:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                yield from self._read(file)
            return
        if isinstance(source, TextIOBase) or not hasattr(source, "read"):
            raise OptionError.of("bad_source", "source")
        entries, headers, count = self._file.entries(source), dict[Header, None](), 0
        for count, entry in enumerate(islice(entries, ROWS_THAT_TELL), 1):
            headers |= {entry.header: None} if isinstance(entry, TableRow) else {}
            if count == ROWS_THAT_TELL:
                self._check_headings([*headers])
            yield entry
        self._check_headings([*headers])
        yield from entries
        if not count:
            self._note(worded("no_records"))

    def _check_headings(self, headers: list[Header]) -> None:
        for heading in self._file.guidance.columns if headers else ():
            if not any(header.has(heading) for header in headers):
                names = listed(headers[0].names)
                raise OptionError.of("no_such_column", "columns", given=heading, headings=names)


def read_records(
    source: Source,
    *,
    warn: Warn | None = None,
    encoding: str | None = None,
    columns: Columns | None = None,
    rows: Rows | None = None,
    sheet: str | None = None,
) -> Records:
    """An iterator of the records in JSON, a table, a workbook, PBN or plain text.

    `source` is a path or a binary file. Without an `encoding`, text may be in UTF-8, UTF-16,
    UTF-32 or Windows-1252. A row that cannot be read gives a record with an `error`. `columns`
    says what a table's columns are, as in `{"Geklopt": "doubles"}`, where their headings do not.
    `rows` does so for rows, as in `{4: "none"}`, and `sheet` names the tab of a workbook.

    The iterator's `warnings` has a `Message` for each title, total and unknown key that was passed
    over, and for a file without records. `warn` is called with each as it arises.

    >>> records = read_records(io.BytesIO(b"Troef;Punten\\nharten;44\\nTotaal;44"))
    >>> [record.options for record in records], records.warnings
    ([{'trump': 'harten', 'points': '44'}], ["passing over row 3, a total: 'Totaal;44'"])
    """
    return Records(source, warn, encoding, Guidance.of(columns, rows, sheet))
