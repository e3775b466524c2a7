"""Reading a file of records, whose format is told from its content."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from io import TextIOBase
from itertools import chain
from typing import BinaryIO, TypeAlias

from ..errors import AmbiguousError, NotationError, OptionError
from ..messages import Message, quoted, spelt, worded
from .deal_lines import DOTTED_HAND, deal_records, is_comment, is_whole_deal, pbn_records
from .json_records import document_records, line_record
from .record import Note, Record
from .table_records import DELIMITERS, CsvRows, Header, table_records
from .text import MOST_TITLE_LINES, Line, blocks_of, numbered_pieces, whole_line

Source: TypeAlias = str | os.PathLike[str] | BinaryIO
Warn: TypeAlias = Callable[[str], None]

_MOST_WARNINGS = 1000
_NOT_TEXT = (b"\x1f\x8b", b"%PDF")
_JSON_DOCUMENT = re.compile(r'\[\s*(?:$|[{\]"])|\{$')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PBN = re.compile(r'\[\s*\w+\s*"|%\s*PBN')
_PBN_COMMENT = re.compile(r"\{[^\"':]+$")


class Records(Iterator[Record]):
    """The records of a file, one at a time, and the `warnings` that reading it has given so far."""

    def __init__(self, source: Source, warn: Warn | None, encoding: str | None) -> None:
        self.warnings: list[Message] = []
        self._warn = warn
        self._records = self._read(source, encoding)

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

    def _read(self, source: Source, encoding: str | None) -> Generator[Record, None, None]:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                yield from self._read(file, encoding)
            return
        if isinstance(source, TextIOBase) or not hasattr(source, "read"):
            raise OptionError.of("bad_source", "source")
        mentioned: set[str] = set()
        record = None
        for record in _file_records(source, encoding, self._note):
            unknown = [key for key in record.unknown_keys if key not in mentioned][:20]
            if unknown and len(mentioned) < 100:
                mentioned.update(unknown)
                names = ", ".join(spelt(quoted(key)) for key in unknown)
                self._note(worded("unknown_keys", keys=names))
            yield record
        if record is None:
            self._note(worded("no_records"))


def read_records(
    source: Source, *, warn: Warn | None = None, encoding: str | None = None
) -> Records:
    """An iterator of the records in JSON, a table, a workbook, PBN or plain text.

    `source` is a path or a binary file. Without an `encoding`, text may be in UTF-8, UTF-16,
    UTF-32 or Windows-1252. A row that cannot be read gives a record with an `error`.

    The iterator's `warnings` has a `Message` for each title, total and unknown key that was passed
    over, and for a file without records. `warn` is called with each as it arises.

    >>> records = read_records(io.BytesIO(b"Troef;Punten\\nharten;44\\nTotaal;44"))
    >>> [record.options for record in records], records.warnings
    ([{'trump': 'harten', 'points': '44'}], ["passing over row 3, a total: 'Totaal;44'"])
    """
    return Records(source, warn, encoding)


def _has_content(line: Line) -> bool:
    return bool(line[1].strip(DELIMITERS + ' "\xa0'))


def _file_records(source: BinaryIO, encoding: str | None, warn: Note) -> Iterator[Record]:
    blocks = blocks_of(source)
    first = next(blocks, b"")
    blocks = chain([first], blocks) if first else blocks
    if first.startswith(_NOT_TEXT):
        raise NotationError.of("not_text", "file")
    if not first.startswith(_WORKBOOKS):
        return _records(numbered_pieces(blocks, encoding), warn)
    from .workbooks import workbook_records  # slow to import

    return workbook_records(blocks, warn, lambda lines: _records(lines, warn))


def _records(pieces: Iterator[Line], warn: Note) -> Iterator[Record]:
    """Read down to the first line that shows the format."""
    above: list[Line] = []  # blank lines too, but not two in a row
    lines: Iterator[Line] = map(whole_line, pieces)
    ahead: Line | None = None
    while len(above) < 2 * MOST_TITLE_LINES and (line := ahead or next(pieces, None)):
        text, ahead = line[1].strip(), None
        if _JSON_DOCUMENT.match(text):
            return chain(_json_lines(iter(above)), document_records(chain([line], pieces), line[0]))
        if not _has_content(whole_line(line)):
            above += [line] if above and _has_content(above[-1]) else []
            continue
        if _PBN.match(text):
            return pbn_records(chain(above, [line], lines))
        if text.startswith("{") and not _PBN_COMMENT.match(text):
            return _json_lines(chain(above, [line], lines))
        if header := Header.found_in(line[1]):
            ahead = next(filter(_has_content, lines), None)
            better = ahead and Header.found_in(ahead[1])
            if not better or len(better.keys) <= len(header.keys):  # else it was a title
                header.check(line[0])
                for row, title in filter(_has_content, above):
                    if not title.lower().startswith("sep="):
                        warn(worded("title_passed_over", row=row, given=title))
                rows = CsvRows(chain([ahead] if ahead else [], lines), header)
                return table_records(header, rows, rows.header_in, warn)
        above.append(line)
        if is_whole_deal(text) and not is_comment(text):
            _refuse_bare_table(line)
            break
    return deal_records(chain(above, [ahead] if ahead else [], lines))


def _refuse_bare_table(line: Line) -> None:
    cells = [cell for cell in re.split(f"[{DELIMITERS}]", line[1]) if cell.strip()]
    if len(cells) > 1 and any(len(DOTTED_HAND.findall(cell[:1000])) == 4 for cell in cells):
        raise AmbiguousError.of("no_header", "file", row=line[0])


def _json_lines(lines: Iterator[Line]) -> Iterator[Record]:
    return (line_record(*line) for line in filter(_has_content, lines) if not is_comment(line[1]))
