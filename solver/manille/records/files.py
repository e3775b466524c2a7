"""Reading a file of records, whose format is told from its content."""

import os
import re
from collections.abc import Callable, Iterator
from io import TextIOBase
from itertools import chain
from typing import BinaryIO

from ..errors import AmbiguousError, OptionError, quoted
from .deal_lines import DOTTED_HAND, deal_records, is_comment, is_whole_deal, pbn_records
from .json_records import document_records, line_record
from .record import Record
from .table_records import DELIMITERS, Header, table_records
from .text import MOST_TITLE_LINES, Line, blocks_of, numbered_pieces, whole_line

_JSON_DOCUMENT = re.compile(r'\[\s*(?:$|[{\]"])|\{$')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PBN = re.compile(r'\[\s*\w+\s*"|%\s*PBN')
_PBN_COMMENT = re.compile(r"\{[^\"':]+$")


def read_records(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    warn: Callable[[str], None] | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """The records of JSON, a table, a workbook, PBN or plain text, one at a time.

    A row that cannot be read gives a record with an `error`. `warn` hears of any title or
    total that is passed over, of a file without records, and once of each unknown key. Without an
    `encoding`, the file may be in UTF-8, UTF-16, UTF-32 or Windows-1252.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_records(file, warn=warn, encoding=encoding)
        return
    if isinstance(source, TextIOBase) or not hasattr(source, "read"):
        raise OptionError("source must be a path, or a file opened in binary mode", "source")
    tell = warn or (lambda _: None)
    mentioned: set[str] = set()
    record = None
    for record in _records(_pieces(source, encoding, tell), tell):
        unknown = [key for key in record.unknown_keys if key not in mentioned][:20]
        if unknown and len(mentioned) < 100:
            mentioned.update(unknown)
            tell(f"passing over unknown keys: {', '.join(map(quoted, unknown))}")
        yield record
    if record is None:
        tell("the file has no records")


def _has_content(line: Line) -> bool:
    return bool(line[1].strip(DELIMITERS + ' "\xa0'))


def _pieces(source: BinaryIO, encoding: str | None, warn: Callable[[str], None]) -> Iterator[Line]:
    blocks = blocks_of(source)
    first = next(blocks, b"")
    blocks = chain([first], blocks) if first else blocks
    if not first.startswith(_WORKBOOKS):
        return numbered_pieces(blocks, encoding)
    from .workbooks import workbook_lines  # slow to import

    return workbook_lines(blocks, warn)


def _records(pieces: Iterator[Line], warn: Callable[[str], None]) -> Iterator[Record]:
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
                        warn(f"passing over line {row}, above the header: {quoted(title)}")
                return table_records(header, chain([ahead] if ahead else [], lines), warn)
        above.append(line)
        if is_whole_deal(text) and not is_comment(text):
            _refuse_bare_table(line)
            break
    return deal_records(chain(above, [ahead] if ahead else [], lines))


def _refuse_bare_table(line: Line) -> None:
    cells = [cell for cell in re.split(f"[{DELIMITERS}]", line[1]) if cell.strip()]
    if len(cells) > 1 and any(len(DOTTED_HAND.findall(cell[:1000])) == 4 for cell in cells):
        raise AmbiguousError(
            f"line {line[0]} has several columns, but no header above it names one of them "
            "deal, hand or points",
            "file",
        )


def _json_lines(lines: Iterator[Line]) -> Iterator[Record]:
    return (line_record(*line) for line in filter(_has_content, lines) if not is_comment(line[1]))
