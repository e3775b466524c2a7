"""The service's log. Nothing from a request may be passed to it.

A line is one write, so those of several processes do not mix. The `logging` module would take a
tenth of a short call's time.
"""

import os
import time
import traceback
from contextlib import suppress
from functools import lru_cache


@lru_cache(maxsize=1)
def _clock(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


def log(text: str) -> None:
    second, millisecond = divmod(time.time_ns() // 10**6, 1000)
    with suppress(OSError):  # a full disk must not fail the call
        os.write(2, f"{_clock(second)}.{millisecond:03}+00:00 {text}\n".encode())


def log_failure(error: Exception) -> None:
    """Where a bug struck. Its message is left out, as that may quote the request."""
    places = traceback.extract_tb(error.__traceback__)
    path = " > ".join(f"{each.name}:{each.lineno}" for each in places)
    log(f"{type(error).__name__} at {path}")
