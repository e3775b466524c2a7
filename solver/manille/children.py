"""Child processes that exchange values with their parent, and never outlive it.

The pools of `multiprocessing` cannot stop a process in mid-search, and leave theirs behind when
the parent is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any


class Child(subprocess.Popen[bytes]):
    """It runs `main`, out of the terminal's reach, so that Ctrl-C comes to the parent alone."""

    def __init__(self, main: Callable[[], None]) -> None:
        super().__init__(
            [
                sys.executable,
                "-P",
                "-c",
                f"from {main.__module__} import {main.__name__} as f; f()",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def send(self, value: object) -> None:
        """To one that has ended it sends nothing, which the next `receive` shows."""
        assert self.stdin
        with suppress(OSError):
            _write(self.stdin, value)

    def receive(self) -> Any:
        """Raises `EOFError` once it has ended."""
        assert self.stdout
        try:
            return pickle.load(self.stdout)
        except pickle.UnpicklingError:  # it ended in mid-sentence
            raise EOFError from None

    def end(self) -> None:
        self.kill()
        self.communicate()


class Parent:
    """As its child sees it. A thread listens, so that its end is noticed in mid-search too."""

    def __init__(self) -> None:
        self.said: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        pipe = os.fdopen(os.dup(0), "rb")  # at its exit, Python would wait for `sys.stdin`
        try:
            while True:
                self.said.put(pickle.load(pipe))
        finally:
            os._exit(1)

    def send(self, value: object) -> None:
        try:
            _write(sys.stdout.buffer, value)
        except OSError:
            os._exit(1)


def _write(pipe: IO[bytes], value: object) -> None:
    data = memoryview(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    while data:
        data = data[os.write(pipe.fileno(), data) :]
