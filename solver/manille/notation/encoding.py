"""Lines of text from a file saved in any common encoding."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

from ..errors import NotationError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or zip file",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed",
    b"%PDF": "a PDF",
}
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back. Each read gives what has arrived so far."""

    def __init__(self, head: bytes, stream: BinaryIO) -> None:
        self._head = head
        self._read = getattr(stream, "read1", stream.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        space = memoryview(buffer)
        data, self._head = (
            self._head[: len(space)] or self._read(len(space)),
            self._head[len(space) :],
        )
        space[: len(data)] = data
        return len(data)


def _encoding_of(head: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if head.startswith(start):
            raise NotationError(f"the file is {kind}: save it as CSV or plain text", "file")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if 0 in head[1::2]:
        return "utf-16-le"
    return "utf-16-be" if 0 in head[::2] else "utf-8"


def numbered_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each line without its ending. A line that is not UTF-8 is read as Windows-1252."""
    head = b""
    while len(head) < 4 and (more := stream.read(4 - len(head))):
        head += more
    encoding = _encoding_of(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, errors)
    for number, line in enumerate(text, 1):
        if not line.isascii():
            line = line.lstrip("\ufeff")  # on any line, as files may have been joined
            if _NOT_UTF_8.search(line):
                line = line.encode("utf-8", errors).decode("cp1252", "replace")
        yield number, line.rstrip("\n\x1a")
