"""Reading a file of records, and keeping its warnings."""

import os
from collections.abc import Callable, Generator, Iterator
from io import TextIOBase
from typing import BinaryIO, TypeAlias

from ..errors import OptionError
from ..limits import Limits
from ..messages import Message, worded
from .detection import Reading
from .headers import Columns, checked_columns, listed
from .record import Record, table_row_of

Source: TypeAlias = str | os.PathLike[str] | BinaryIO
Warn: TypeAlias = Callable[[str], None]

_MOST_WARNINGS = 1000


class Records(Iterator[Record]):
    """The records of a file, one at a time, and the `warnings` that reading it has given so far."""

    def __init__(
        self,
        source: Source,
        warn: Warn | None = None,
        encoding: str | None = None,
        columns: Columns | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.warnings: list[Message] = []
        self._warn = warn
        self._reading = Reading(encoding, checked_columns(columns), self._note, limits or Limits())
        self._records = self._read(source)

    def __next__(self) -> Record:
        return next(self._records)

    def close(self) -> None:
        self._records.close()

    def _note(self, warning: Message) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(
                warning if len(self.warnings) + 1 < _MOST_WARNINGS else worded("more_warnings")
            )
        if self._warn:
            self._warn(warning)

    def _read(self, source: Source) -> Generator[Record, None, None]:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                yield from self._read(file)
            return
        if isinstance(source, TextIOBase) or not hasattr(source, "read"):
            raise OptionError.of("bad_source", "source")
        mentioned: set[str] = set()
        record, unchecked = None, self._reading.columns
        for record in self._reading.of_file(source):
            if unchecked and (row := table_row_of(record)):
                row.header.check_columns()
                unchecked = {}
            unknown = [key for key in record.unknown_keys if key not in mentioned][:20]
            if unknown and len(mentioned) < 100:
                mentioned.update(unknown)
                self._note(worded("unknown_keys", keys=listed(unknown)))
            yield record
        if record is None:
            self._note(worded("no_records"))
        elif unchecked:
            self._note(worded("no_columns"))


def read_records(
    source: Source,
    *,
    warn: Warn | None = None,
    encoding: str | None = None,
    columns: Columns | None = None,
) -> Records:
    """An iterator of the records in JSON, a table, a workbook, PBN or plain text.

    `source` is a path or a binary file. Without an `encoding`, text may be in UTF-8, UTF-16,
    UTF-32 or Windows-1252. A row that cannot be read gives a record with an `error`. `columns`
    says what a table's columns are, as in `{"Geklopt": "doubles"}`, where their headings do not.

    The iterator's `warnings` has a `Message` for each title, total and unknown key that was passed
    over, and for a file without records. `warn` is called with each as it arises.

    >>> records = read_records(io.BytesIO(b"Troef;Punten\\nharten;44\\nTotaal;44"))
    >>> [record.options for record in records], records.warnings
    ([{'trump': 'harten', 'points': '44'}], ["passing over row 3, a total: 'Totaal;44'"])
    """
    return Records(source, warn, encoding, columns)
