"""Telling a file's format from its content, and handing it to that format's reader."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from ..errors import NotationError, OptionError
from ..limits import Limits
from ..messages import worded
from ..notation.diagrams import DOTTED_HAND, is_whole_deal
from ..notation.lexicon import MAX_TEXT
from .aligned import header_place, with_tabs
from .deal_lines import deal_records, is_comment, pbn_records, suits_on
from .grid import DELIMITERS, MOST_LINES_IN_A_ROW, CsvRows, Row, cuts_of
from .guidance import Guidance
from .headers import Header, evident_header, has_known_words, header_by_shape
from .json_records import document_records, has_list_inside, is_json_object, line_record
from .record import Entry, Note
from .tables import table_rows
from .text import MAX_LINE, MOST_TITLE_LINES, Line, blocks_of, numbered_pieces, whole_line

_FILLERS = DELIMITERS + ' "\xa0'
_NOT_TEXT = (b"\x1f\x8b", b"%PDF")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_ARRAY = re.compile(r'\[\s*(?:$|[{\]"])')
_JSON_LINE = re.compile(r"""\{\s*(?:["'}]|\w+"?\s*:\s*["'\d\[{])""")
_PBN = re.compile(r'(?:^|\})\s*\[\s*\w+\s*(?:"|$)|^%\s*PBN')
_OPEN_CELL = re.compile(rf'(?:^|[{DELIMITERS}]) ?"[^"{DELIMITERS}][^"]*$')


def _has_content(line: Line) -> bool:
    return bool(line[1].strip(_FILLERS))


class FileReader(NamedTuple):
    encoding: str | None
    guidance: Guidance
    warn: Note
    limits: Limits
    tabs: dict[str, bool]

    def entries(self, source: BinaryIO) -> Iterator[Entry]:
        blocks = blocks_of(source)
        first = next(blocks, b"")
        blocks = chain([first], blocks) if first else blocks
        if first.startswith(_NOT_TEXT):
            raise NotationError.of("not_text", "file")
        if not first.startswith(_WORKBOOKS):
            if self.guidance.sheet is not None:
                raise OptionError.of("no_workbook", "sheet")
            return self.of_text(numbered_pieces(self._in_time(blocks), self.encoding))
        from .workbooks import Workbook  # slow to import

        workbook = Workbook(self.guidance, self.warn, self.of_text, self.tabs)
        return workbook.records(blocks, self.limits)

    def _in_time(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self.limits.check()
            yield block

    def of_text(self, pieces: Iterator[Line]) -> Iterator[Entry]:
        """Read down to the first line that shows the format."""
        source, above = _Ahead(pieces), list[Line]()  # blank ones too, singly
        lines, in_comment = map(whole_line, source.rest()), False
        while len(above) < 2 * MOST_TITLE_LINES and (line := next(source, None)):
            text = line[1].strip()
            if not above and _is_damaged_json(text, source):
                return self._json_lines(chain([line], lines))
            if _is_json_document(text, source):
                return chain(
                    self._json_lines(iter(above)),
                    document_records(chain([line], source), line[0], self.guidance),
                )
            if not _has_content(whole_line(line)):
                above += [line] if above and _has_content(above[-1]) else []
                continue
            if _PBN.search(text[:MAX_TEXT]):
                return pbn_records(chain(above, [line], lines), self.guidance, self.warn)
            if _JSON_LINE.match(text) and not _is_comment_of_pbn(text, source):
                return self._json_lines(chain(above, [line], lines))
            in_comment = (in_comment or text.startswith("{")) and "}" not in text
            line = source.with_line_breaks(line)
            if not in_comment and (header := self._header_in(line[1], source)):
                return self._table(header, line[0], above, lines)
            above.append(line)
            if is_whole_deal(text) and not (is_comment(text) or in_comment):
                if _is_among_cells(text):
                    break
                return self._deal_lines(chain(above, lines))
        filled = [*filter(_has_content, above)]
        found = header_by_shape([cuts_of(text) for _, text in filled], self.guidance)
        if found and not has_known_words(found[1].names):  # then hands must not pass for rows
            cuts = [cuts_of(text) if suits_on(text) is None else {} for _, text in filled]
            found = header_by_shape(cuts, self.guidance)
        if found:
            place, header = found
            rest = chain(filled[place + 1 :], lines)
            return self._table(header, filled[place][0], filled[: max(place, 0)], rest)
        if (typed := header_place(filled)) is not None:
            headings, rows = with_tabs(filled[typed][1], chain(filled[typed + 1 :], lines))
            header = Header("\t", tuple(headings), self.guidance)
            return self._table(header, filled[typed][0], filled[:typed], rows)
        return self._deal_lines(chain(above, lines))

    def _deal_lines(self, lines: Iterator[Line]) -> Iterator[Entry]:
        if self.guidance.columns or self.guidance.rows:
            self.warn(worded("no_columns"))
        return deal_records(lines, self.warn)

    def _json_lines(self, lines: Iterator[Line]) -> Iterator[Entry]:
        read = partial(line_record, self.guidance)
        left_out = self.guidance.rows.get
        for row, text in lines:
            if text.strip(_FILLERS) and not is_comment(text) and left_out(row) != "none":
                yield read, row, text

    def _header_in(self, text: str, source: "_Ahead") -> Header | None:
        header = evident_header(cuts_of(text), self.guidance)
        below = header and evident_header(cuts_of(source.next_content()), self.guidance)
        return None if header and below and below.outranks(header) else header

    def _table(
        self, header: Header, row: int, titles: list[Line], lines: Iterator[Line]
    ) -> Iterator[Entry]:
        rows = CsvRows(lines, header.delimiter, len(header.names))

        def header_in(present: Header, row: Row) -> Header | None:
            """Files may have been joined, and each may have a delimiter of its own."""
            found = evident_header(cuts_of(row.text), self.guidance)
            if found and found.width < 2 < present.width:  # a word under the table
                return None
            if found := found or present.rearranged(row.cells):
                rows.delimiter, rows.width = found.delimiter, len(found.names)
            return found

        above = [
            Row(number, text, cuts_of(text).get(header.delimiter, []))
            for number, text in filter(_has_content, titles)
        ]
        return table_rows(replace(header, row=row), above, rows, header_in, self.warn)


class _Ahead(Iterator[Line]):
    """Lines, of which the next few can be looked at first."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines, self._seen = lines, deque[Line]()

    def __next__(self) -> Line:
        return self._seen.popleft() if self._seen else next(self._lines)

    def rest(self) -> Iterator[Line]:
        """From wherever it stands when the first of them is taken."""
        return chain.from_iterable((self._seen, self._lines))

    def peek(self, skipped: int) -> str | None:
        self._seen += islice(self._lines, max(skipped + 1 - len(self._seen), 0))
        return self._seen[skipped][1] if skipped < len(self._seen) else None

    def next_content(self) -> str:
        for skipped in range(MOST_TITLE_LINES):
            if (text := self.peek(skipped)) is None or _has_content((0, text)):
                return text or ""
        return ""

    def with_line_breaks(self, line: Line) -> Line:
        """A line that ends inside a quoted heading, with the lines up to that quote's end."""
        text, more = line[1], 0
        while _OPEN_CELL.search(text[:MAX_TEXT]) and text.count('"') % 2:
            if more == MOST_LINES_IN_A_ROW or (ahead := self.peek(more)) is None:
                return line
            text, more = f"{text} {ahead}", more + 1
        if more and is_whole_deal(text):
            return line
        for _ in range(more):
            next(self)
        return line[0], text


def _is_json_document(text: str, source: _Ahead) -> bool:
    if text == "{":  # or a comment of PBN
        return source.next_content().lstrip()[:1] in '"}'
    return bool(_JSON_ARRAY.match(text)) or has_list_inside(text)


def _is_comment_of_pbn(text: str, source: _Ahead) -> bool:
    return not is_json_object(text) and bool(_PBN.search(source.next_content()[:MAX_TEXT]))


def _is_damaged_json(text: str, source: _Ahead) -> bool:
    """Whether this is the spoilt first line of JSON Lines."""
    is_sound = text in ("", "[") or text.endswith(",") or not re.search('["{}]', text)
    if is_sound or len(text) > MAX_LINE or is_json_object(text):
        return False
    return is_json_object(source.next_content())


def _is_among_cells(text: str) -> bool:
    """Of the deal on a line."""
    cells = [cell for cell in re.split(f"[{DELIMITERS}]", text) if cell.strip()]
    return len(cells) > 1 and any(len(DOTTED_HAND.findall(cell[:1000])) == 4 for cell in cells)
