"""Lines of text from a stream of bytes, each as soon as it has arrived."""

import codecs
from collections.abc import Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO

from ..errors import NotationError, OptionError

Line = tuple[int, str]  # its number, from 1, and its text

MAX_LINE = 1 << 20  # characters
MAX_FILE_BYTES = 64 << 20  # of a file that has to be read whole
MOST_TITLE_LINES = 50  # above a header
_BLOCK = 1 << 16
_ENCODINGS = "utf-8 utf-8-sig cp1252 utf-16 utf-16-le utf-16-be utf-32".split()

# Stands for bytes that do not decode, until their line is known. No valid text has it.
_UNDECODED = "\udcff"
codecs.register_error("manille.mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def check_encoding(encoding: str | None) -> None:
    try:
        if encoding is not None:
            b"text".decode(encoding, "manille.mark")
    except (LookupError, TypeError, ValueError):
        raise OptionError.of("unknown_encoding", "encoding", given=encoding) from None


def _encoding_of(line: bytes) -> str:
    import chardet  # slow to import, and plain ASCII does without

    whole = line + bytes(-len(line) % 4 if 0 in line else 0)  # a wide line ends within a character
    return chardet.detect(whole, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _decoded(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """A stream cannot be seen whole, so its first line that is not plain ASCII decides."""
    pieces = chain.from_iterable(
        [each] if each.isascii() else each.splitlines(True) for each in blocks
    )
    line = b""
    while encoding is None and (piece := next(pieces, b"")):
        line += piece
        if line.isascii() and 0 not in line:
            if b"\n" in piece or len(line) > _BLOCK:
                yield line.decode("ascii")
                line = b""
        elif b"\n" in piece or len(line) > 3 * _BLOCK:
            break
    encoding = encoding or ("ascii" if line.isascii() and 0 not in line else _encoding_of(line))
    yield from codecs.iterdecode(chain([line], pieces), encoding, "manille.mark")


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
                raise _undecodable(number)
            # A byte-order mark may be on any line, as files may have been joined.
            yield number, line.lstrip("\ufeff").rstrip("\x1a") if len(line) <= MAX_LINE else line
    except UnicodeError:  # as UTF-16 raises for want of its mark
        raise _undecodable(number + 1) from None


def whole_line(piece: Line) -> Line:
    if len(piece[1]) > MAX_LINE:
        raise NotationError.of("line_too_long", "file", row=piece[0], most=f"{MAX_LINE:,}")
    return piece


def numbered_lines(stream: BinaryIO, encoding: str | None = None) -> Iterator[Line]:
    return map(whole_line, numbered_pieces(blocks_of(stream), encoding))


def _undecodable(row: int) -> NotationError:
    return NotationError.of("undecodable", "encoding", row=row)
