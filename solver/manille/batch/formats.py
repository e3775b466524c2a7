"""Result records as lines of JSON or CSV."""

import csv
import io
import json
from collections.abc import Callable, Mapping, Sequence
from os.path import splitext
from typing import Any, NamedTuple
from zlib import crc32

from ..errors import OptionError
from ..game.cards import Pack, Seat, Suit
from .jobs import JOBS

_SUM_BYTES = 4
_OTHER_FORMATS = """.arrow .avro .bz2 .db .feather .gz .h5 .htm .html .npy .npz .ods .parquet .pbn
.pdf .pickle .pkl .sqlite .toml .tsv .xls .xlsx .xml .xz .yaml .yml .zip .zst""".split()
_as_json = json.JSONEncoder(check_circular=False).encode


class Lines(NamedTuple):
    """Some results, as they go to the output. `warnings` has the ids of what is to be said."""

    data: bytes
    sums: bytes
    records: int
    errors: int
    warnings: list[str]


class JsonLines:
    header = ""

    def line(self, record: Mapping[str, Any]) -> str:
        return _as_json(record) + "\n"

    def start_of(self, name: str) -> str:
        return self.line({"id": name})[:-2] + ","

    def is_whole(self, line: bytes) -> bool:
        return line.endswith(b"\n")

    def is_error(self, line: bytes) -> bool:
        return "error" in json.loads(line)

    def loses_part_of(self, record: Mapping[str, Any]) -> bool:
        return False


class Csv:
    """A row a record. Cards and seats are joined by spaces; other lists are JSON in their cell."""

    def __init__(self, job: str, more: str = "") -> None:
        self._set_columns(f"{JOBS[job].columns} {more}")

    def _set_columns(self, paths: str) -> None:
        columns = f"id {paths} row error.code error.field error.message".split()
        self._paths = [column.split(".") for column in columns]
        self.header = ",".join(columns).replace(".", "_") + "\r\n"

    def line(self, record: Mapping[str, Any]) -> str:
        text = io.StringIO()
        csv.writer(text).writerow([_cell(record, path) for path in self._paths])
        return text.getvalue()

    def start_of(self, name: str) -> str:
        return self.line({"id": name})[: -len(self._paths)]  # all but the commas after the first

    def is_whole(self, line: bytes) -> bool:
        return line.endswith(b"\n") and line.count(b'"') % 2 == 0

    def is_error(self, line: bytes) -> bool:
        return not line.endswith(b",\r\n")  # the message is the last cell

    def loses_part_of(self, record: Mapping[str, Any]) -> bool:
        """The header is written before it is known that a record asks for a fair review."""
        return ("calls" in record or "doubles" in record) and ["calls"] not in self._paths


class WideCsv(Csv):
    """A trump table with a column for each trump and leader, which has the points of N/S.

    It has the suits of both packs, so that a file may mix them.
    """

    def __init__(self, job: str) -> None:
        if job != "trump":
            raise OptionError.of("wide_csv_needs_trump", "format")
        cells = (
            f"{trump}_{seat}" for trump in (*[suit.value for suit in Suit], "NT") for seat in Seat
        )
        choice = "choice.chooser choice.trumps choice.doubled choice.score.ns choice.score.ew"
        self._set_columns(f"{choice} {' '.join(cells)}")

    def line(self, record: Mapping[str, Any]) -> str:
        table = record.get("table", ())
        pack = Pack.SPANISH_48 if table and table[0]["trump"] == "O" else Pack.FRENCH_32
        names = {str(suit): suit.value for suit in pack.suits} | {"NT": "NT"}
        cells = {f"{names[row['trump']]}_{row['leader']}": row["points"]["ns"] for row in table}
        return super().line({**record, **cells})


def refuse_other_format(path: str) -> None:
    if (suffix := splitext(path)[1].lower()) in _OTHER_FORMATS:
        raise OptionError.of("output_of_another_format", "output", given=suffix)


def format_for(name: str, job: str, defaults: Mapping[str, Any]) -> JsonLines | Csv:
    if name == "csv":
        return Csv(job, "calls doubles" if job == "review" and defaults.get("fair") else "")
    return WideCsv(job) if name == "wide-csv" else JsonLines()


def lines_of(
    format: JsonLines | Csv, reword: Callable[[str], str], results: Sequence[dict[str, Any]]
) -> Lines:
    """`reword` names the fields in an error as its reader gives them."""
    errors = [result["error"] for result in results if "error" in result]
    for error in errors:
        error["message"] = reword(error["message"])
    warnings = []
    if any("warnings" in result for result in results):
        warnings.append("some_hints_cut_short")
    if any(map(format.loses_part_of, results)):
        warnings.append("csv_lacks_calls")
    lines = [encoded(format.line(result)) for result in results]
    return Lines(b"".join(lines), b"".join(map(sum_of, lines)), len(lines), len(errors), warnings)


def encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def sum_of(record: bytes) -> bytes:
    return crc32(record).to_bytes(_SUM_BYTES)


def _cell(record: Any, path: list[str]) -> object:
    value = record
    for key in path:
        value = value and value.get(key)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if isinstance(value, list | dict | bool):
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, str) and (
        value.lstrip()[:1] in tuple("=+-@") or value[:1] in ("\t", "\r")
    ):
        return "'" + value  # or a spreadsheet would run it as a formula
    return value
