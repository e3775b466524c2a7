"""The last release, built from the git history and run in a process of its own."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

COMMIT = "e0b3a33"
_ROOT = Path(__file__).parent.parent
_WORKER = """
import pickle, sys, time, manille, manille.values as values
restored = values.restored  # the release has no `where`, and no benchmark gives one
values.restored = lambda name, given, keys=(): restored(
    name, given, {key: its for key, its in dict(keys).items() if key != "where"}
)
assert ("release-" in manille.__file__) == (sys.argv[1] == "True"), manille.__file__
while sys.stdin.buffer.peek():
    name, subject, options = pickle.load(sys.stdin.buffer)
    subject = subject.deal if name == "choose_trump" else subject
    start = time.process_time()
    answer = getattr(manille, name)(subject, **options)
    reply = (time.process_time() - start, answer.nodes, manille.to_record(answer))
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""


class Reply(NamedTuple):
    seconds: float  # of CPU time
    nodes: int
    record: dict[str, Any]


def released_environment(commit: str = COMMIT) -> dict[str, str]:
    """For a Python that is to import the release in place of this code."""
    built = _ROOT / "build" / f"release-{commit}"
    if not built.exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*install, built, f"git+{_ROOT.as_uri()}@{commit}"], check=True)
    return os.environ | {"PYTHONPATH": str(built)}


class Worker:
    """The release, or for an even comparison this code in the same kind of process."""

    def __init__(self, is_released: bool = True) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER, str(is_released)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=released_environment() if is_released else None,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def ask(self, call: Callable[..., object], subject: Any, **options: object) -> Reply:
        """Of a `Position` or a `View`."""
        assert self._process.stdin and self._process.stdout
        pickle.dump((call.__name__, subject, options), self._process.stdin)
        self._process.stdin.flush()
        return Reply(*pickle.load(self._process.stdout))
