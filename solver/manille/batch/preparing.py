"""A file's records as a batch takes them: in their own letters, and with nothing passed over."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..errors import NotationError
from ..files.defaults import Defaults
from ..files.guess_language import ROWS_THAT_TELL, letters_of
from ..files.reading import Records
from ..files.record import Entry, Given, Record, as_records, in_letters, record_in
from ..files.unused import require_all_used


class Prepared:
    """The `entries` of a run. Past its first rows, a file's are left for the workers to read.

    A table's first rows are read ahead, unless the writer may be waiting for their results. They
    tell the letters of all its rows, which `lang` has once the first entry is out.
    """

    def __init__(self, records: Iterable[Given], defaults: Defaults) -> None:
        self.lang: str | None = None
        self._file = records if isinstance(records, Records) else None
        self._is_whole = self._file.is_whole if self._file else isinstance(records, Sequence)
        self._defaults = defaults
        self.entries = self._entries(self._file or as_records(records))

    def _entries(self, rest: Iterator[Record]) -> Iterator[Entry]:
        ahead, failure = [*islice(rest, 1)], None
        row = ahead[0].written if ahead else None
        row = row if row and row.header.delimiter else None
        likely = row.header.language if row else None
        if self._is_whole or likely:
            try:
                ahead += islice(rest, ROWS_THAT_TELL - 1)
            except NotationError as broken:  # the records before it still get their answers
                failure = broken
        for record in ahead:
            require_all_used(record, self._defaults)
        if row:
            self.lang = letters_of([each.options for each in ahead], self._defaults.options, likely)
        yield from ahead
        if failure:
            raise failure
        for entry in self._file.unread() if self._file else rest:
            if isinstance(entry, Record):
                require_all_used(entry, self._defaults)
            yield entry

    def records(self) -> Iterator[Record]:
        """All read here and now."""
        for entry in self.entries:
            yield record_for(entry, self._defaults, self.lang)

    def mention(self, unknown_keys: Iterable[Sequence[str]]) -> None:
        """Those that a worker found."""
        if self._file:
            for keys in unknown_keys:
                self._file.mention(keys)


def record_for(entry: Entry, defaults: Defaults, lang: str | None) -> Record:
    record = record_in(entry)
    if record is not entry and record.unknown_keys:
        require_all_used(record, defaults)
    return in_letters(record, lang) if lang else record
