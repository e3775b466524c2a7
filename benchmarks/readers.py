"""Files that are made to be slow to read, and the same at ten times the size."""

import io
from collections.abc import Callable
from contextlib import suppress

import manille

from .measuring import argument_parser, report, timed

DEAL = "N:K...7 9.A.. .98.. 8..9."
BYTES = 60_000
FILES: dict[str, Callable[[int], str]] = {  # of about so many bytes
    "PBN, escaped quotes": lambda size: '[Board "1"]' + '\\"' * (size // 2),
    "PBN, tags that never end": lambda size: '[Board "1"]\n' + '[a "' * (size // 4),
    "PBN, comments that never end": lambda size: '[Board "1"]\n' + '{\n[a "b"]\n' * (size // 10),
    "JSON, brackets": lambda size: "[" + "[]," * (size // 3),
    "JSON Lines, all damaged": lambda size: '{"a": \n' * (size // 7),
    "CSV, open quotes": lambda size: "deal,id\n" + '"a,b\n' * (size // 5),
    "CSV, a wide header over short rows": lambda size: (
        "points" + ",a" * (size // 20) + "\n1" * (size // 2)
    ),
    "a score sheet of many figures": lambda size: (
        ";".join("abcdefghijklmnop") + ("\n44;16" + ";7" * 14) * (size // 34)
    ),
    "a score sheet of one column": lambda size: "points" + "\n44" * (size // 3),
    "text, dots and spaces": lambda size: f"{DEAL}\n" + ". a" * (size // 3),
    "text, short lines": lambda size: "N: S\n" * (size // 5),
}


def _read(content: bytes) -> None:
    with suppress(manille.InputError):
        manille.score_match(manille.read_records(io.BytesIO(content)))


def main() -> None:
    options, rows = argument_parser(__doc__).parse_args(), []
    _read(b"points\n44")  # loads the tables of words
    for name, written in FILES.items():
        size = int(BYTES * options.scale)
        small, large = (timed(_read, written(each).encode()) for each in (size, 10 * size))
        rows.append({"file": name, "ms": 1000 * small, "ten times the size / that": large / small})
    report({"Readers": rows}, options.json)


if __name__ == "__main__":
    main()
