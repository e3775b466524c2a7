"""Release 1.0.0, built from the git history and run in a process of its own.

Run as a program, this compares its values with ours on whole deals of every variant.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple, Self

import manille
from manille import Position

from .measuring import argument_parser, positions

COMMIT = "0395af7"
_ROOT = Path(__file__).parent.parent
_DEALS = {"french-32": 5000, "spanish-40": 2600, "spanish-48": 800}  # of each variant
_RELEASED_VARIANTS = 7  # the first so many
_LATER_SWITCHES = ("beat_partner", "must_undertrump", "ties_accumulate")
_WORKER = """
import pickle, sys, time, manille
assert ("release-" in manille.__file__) == (sys.argv[1] == "True"), manille.__file__
while sys.stdin.buffer.peek():
    kind, text, rules, facts, name, options = pickle.load(sys.stdin.buffer)
    rules = manille.Rules.of(rules.pop("variant"), **rules)
    subject = getattr(manille, kind).parse(text, variant=rules, **facts)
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


def released_environment() -> dict[str, str]:
    """For a Python that is to import the release in place of this code."""
    built = _ROOT / "build" / f"release-{COMMIT}"
    if not built.exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*install, built, f"git+{_ROOT.as_uri()}@{COMMIT}"], check=True)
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
        is_position = isinstance(subject, Position)
        text = str(subject.deal) if is_position else " ".join(map(str, subject.hand))
        facts = {"trump": subject.trump and str(subject.trump), "leader": str(subject.leader)}
        facts["play"] = " ".join(map(str, subject.played))
        rules = asdict(subject.rules) | {"chooser": str(subject.rules.chooser)}
        rules = {
            name: value for name, value in rules.items() if value or name not in _LATER_SWITCHES
        }
        request = (type(subject).__name__, text, rules, facts, call.__name__, options)
        pickle.dump(request, self._process.stdin)
        self._process.stdin.flush()
        return Reply(*pickle.load(self._process.stdout))


def differences(variant: str, count: int, seed: int) -> int:
    """One deal in eleven has every card's value compared, and is solved on two threads."""
    found = 0
    with Worker() as released:
        for number, position in enumerate(positions(variant, count, seed)):
            detail, threads = ("value", 1) if number % 11 else ("cards", 2)
            ours = manille.to_record(manille.solve(position, detail, threads=threads))
            if ours != released.ask(manille.solve, position, detail=detail).record:
                print(f"differs: {position}")
                found += 1
    return found


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    released_environment()
    counts = {
        rules.variant: int(_DEALS[rules.pack.value] * options.scale)
        for rules in manille.list_variants()[:_RELEASED_VARIANTS]
    }
    with ThreadPoolExecutor(2) as pool:
        seeds = range(options.seed, options.seed + len(counts))
        found = sum(pool.map(differences, counts, counts.values(), seeds))
    print(f"{sum(counts.values()):,} deals, {found} differences")
    sys.exit(found > 0)


if __name__ == "__main__":
    main()
