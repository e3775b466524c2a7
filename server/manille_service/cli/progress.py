"""Progress, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import BinaryIO

from manille.limits import Limits

from .speaking import in_words, terminal

_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.2


def _line_count(source: BinaryIO) -> int | None:
    """About how many records there are, where that can be told in advance."""
    if not source.seekable():
        return None
    place = source.tell()
    source.seek(0)
    lines = sum(block.count(b"\n") for block in iter(lambda: source.read(1 << 16), b""))
    source.seek(place)
    return lines if lines > 1 else None


@contextmanager
def progress(source: BinaryIO, done: int, to_stdout: bool) -> Iterator[Callable[[int], None]]:
    """Gives what to tell of records done. Results on the terminal are their own progress."""
    if not sys.stderr.isatty() or (to_stdout and sys.stdout.isatty()):
        yield lambda _: None
        return
    from rich import progress as bars  # slow to import
    from rich.console import Console

    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn())
    with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("", total=_line_count(source), completed=done)
        yield lambda count: bar.advance(task, count)
        bar.update(task, total=bar.tasks[0].completed)


@contextmanager
def searching(limits: Limits) -> Iterator[None]:
    """After a second, a line with the time taken and the progress, which is gone at the end."""
    if not sys.stderr.isatty():
        yield
        return
    ended, start, words = Event(), monotonic(), terminal()

    def show() -> None:
        if ended.wait(_QUIET_SECONDS):
            return
        from rich.console import Console  # slow to import

        with Console(stderr=True).status(words.gettext("Searching")) as status:
            while True:
                taken = words.gettext(
                    "Searching for {seconds} s", seconds=round(monotonic() - start)
                )
                status.update(f"{taken}  {in_words(limits.progress() or '', words)}")
                if ended.wait(_REFRESH_SECONDS):
                    return

    shower = Thread(target=show, daemon=True)
    shower.start()
    try:
        yield
    finally:
        ended.set()
        shower.join()
