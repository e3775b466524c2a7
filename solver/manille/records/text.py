"""Lines of text from a stream of bytes, each as soon as it has arrived."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO

from ..errors import NotationError, OptionError, quoted

Line = tuple[int, str]  # its number, from 1, and its text

MAX_LINE = 1 << 20  # characters
MAX_FILE_BYTES = 64 << 20  # of a file that has to be read whole
MOST_TITLE_LINES = 50  # above a header
_BLOCK = 1 << 16
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or zip file",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x1f\x8b": "compressed",
    b"%PDF": "a PDF",
}
_NARROW, _WIDE = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Enough to tell an encoding by: the rest of a line, or a good part of it.
_SAMPLE = re.compile(rb"(?s).{2,200}?[\r\n]|.{200,400}?[\0-\x7f]")

# Stands for bytes that do not decode, until their line is known. No valid text has it.
_UNDECODED = "\udcff"
codecs.register_error("manille.mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def check_encoding(encoding: str | None) -> None:
    try:
        if encoding is not None:
            b"text".decode(encoding, "manille.mark")
    except (LookupError, TypeError, ValueError):
        raise OptionError(f"there is no encoding {quoted(encoding)}", "encoding") from None


def _likeliest(sample: bytes, candidates: list[str]) -> str:
    """Cards are no prose, so the reading that is most nearly ASCII wins, however odd it looks."""
    from charset_normalizer import from_bytes  # slow to import, and plain ASCII does without

    readings = from_bytes(sample, cp_isolation=candidates, threshold=99, preemptive_behaviour=False)
    best = min(readings, key=lambda each: len(re.findall("[^\1-\x7f]", str(each))), default=None)
    return best.encoding if best else candidates[0]


def _with_sample(data: bytes, blocks: Iterator[bytes]) -> tuple[bytes, bytes]:
    while not (found := _SAMPLE.match(data)) and len(data) < _BLOCK and (more := next(blocks, b"")):
        data += more
    return data, found[0] if found else data


def _decoded(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """ASCII reads alike in the narrow encodings, so the first other character decides."""
    data, sample = _with_sample(b"", blocks)
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise NotationError(f"the file is {kind}: save it as CSV or plain text", "file")
    if encoding is None and 0 in sample:
        encoding = _likeliest(sample + bytes(-len(sample) % 4), _WIDE)
    while encoding is None and data:
        if other := not data.isascii() and re.search(rb"[\x80-\xff]", data):
            yield data[: other.start()].decode("ascii")
            data, sample = _with_sample(b" " + data[other.start() :], blocks)
            data, encoding = data[1:], _likeliest(sample, _NARROW)
        else:
            yield data.decode("ascii")
            data = next(blocks, b"")
    if data:
        yield from codecs.iterdecode(chain([data], blocks), encoding or "ascii", "manille.mark")


def _split(texts: Iterator[str]) -> Iterator[Line]:
    newlines, number, rest = IncrementalNewlineDecoder(None, translate=True), 1, ""
    for text in texts:
        *lines, rest = (rest + newlines.decode(text)).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        if len(rest) > MAX_LINE:
            yield number, rest
            rest = ""
    if rest:
        yield number, rest


def blocks_of(stream: BinaryIO) -> Iterator[bytes]:
    return iter(partial(getattr(stream, "read1", stream.read), _BLOCK), b"")


def numbered_pieces(blocks: Iterator[bytes], encoding: str | None = None) -> Iterator[Line]:
    """Lines, of which one past `MAX_LINE` may come in several pieces with the same number."""
    check_encoding(encoding)
    number = 0
    try:
        for number, line in _split(_decoded(blocks, encoding)):
            if _UNDECODED in line:
                raise _undecodable(number, encoding)
            # A byte-order mark may be on any line, as files may have been joined.
            yield number, line.lstrip("\ufeff").rstrip("\x1a") if len(line) <= MAX_LINE else line
    except UnicodeError:  # as UTF-16 raises for want of its mark
        raise _undecodable(number + 1, encoding) from None


def whole_line(piece: Line) -> Line:
    if len(piece[1]) > MAX_LINE:
        raise NotationError(f"row {piece[0]} is longer than {MAX_LINE:,} characters", "file")
    return piece


def numbered_lines(stream: BinaryIO, encoding: str | None = None) -> Iterator[Line]:
    return map(whole_line, numbered_pieces(blocks_of(stream), encoding))


def _undecodable(row: int, encoding: str | None) -> NotationError:
    return NotationError(
        f"row {row} has bytes that are not {encoding or 'in the encoding that the file began in'}: "
        "save it as UTF-8, or name its encoding with `encoding`",
        "encoding",
    )
