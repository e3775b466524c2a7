"""A progress bar, on a terminal only."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO


def _line_count(source: BinaryIO) -> int | None:
    """About how many records there are, where that can be told in advance."""
    if not source.seekable():
        return None
    lines = place = 0
    while block := os.pread(source.fileno(), 1 << 16, place):
        lines, place = lines + block.count(b"\n"), place + len(block)
    return lines if lines > 1 else None


@contextmanager
def progress(source: BinaryIO, done: int, to_stdout: bool) -> Iterator[Callable[[], None]]:
    """Gives what to call after each record. Results on the terminal are their own progress."""
    if not sys.stderr.isatty() or (to_stdout and sys.stdout.isatty()):
        yield lambda: None
        return
    from rich import progress as bars  # slow to import
    from rich.console import Console

    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn())
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("", total=_line_count(source), completed=done)
        yield lambda: bar.advance(task)
        bar.update(task, total=bar.tasks[0].completed)
