"""The records of a file named on the command line."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import manille

from .asking import warn


def open_input(file: str) -> BinaryIO:
    """Unbuffered, so that a thread still waiting for input cannot block the exit."""
    if file == "-":
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
    return open(file, "rb", buffering=0)


def records_of(stream: BinaryIO) -> Iterator[manille.Record]:
    return manille.read_records(stream, warn=warn)
