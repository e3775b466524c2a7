"""Usage: python counting.py FILE WORDS…

It runs the command, and keeps in the file how many functions its first thread has called. That
thread has the event loop. What only moves bytes or waits is left out, as it goes by the clock.
"""

import ctypes
import mmap
import re
import sys
from functools import cache

from manille_service.cli import main

_MOVING_BYTES = re.compile(
    r"/(asyncio|email|h11|starlette|uvicorn|uvloop)/|/(datetime|serving|tempfile|_weakrefset)\.py"
)


@cache
def _counts(path):
    return not _MOVING_BYTES.search(path)


def _count_calls(count):
    def on_event(frame, event, _):
        count.value += event in ("call", "c_call") and _counts(frame.f_code.co_filename)

    sys.setprofile(on_event)


if __name__ == "__main__":
    with open(sys.argv.pop(1), "r+b") as file:
        _count_calls(ctypes.c_int64.from_buffer(mmap.mmap(file.fileno(), 0)))
    main()
