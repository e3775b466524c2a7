"""Where a batch's results go, and how a broken run is carried on."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import OptionError
from ..messages import Message, worded
from .formats import Csv, JsonLines, Lines, encoded, sum_of

FINGERPRINT_VERSION = 1
HINT_METHOD = 5  # raised with each release whose hints or reviews differ
_STREAM = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")
_MOST_LINES_IN_A_RECORD = 100


@dataclass
class Output:
    """Records are handed to the system at once, so a kill loses none that was written."""

    descriptor: int
    format: JsonLines | Csv
    records: int = 0
    errors: int = 0
    sums: BinaryIO | None = None  # a checksum of each record, written just before it
    warnings: list[Message] = field(default_factory=list)

    def write(self, lines: Lines) -> None:
        if self.sums:
            self.sums.write(lines.sums)
        self.put(lines.data)
        self.records += lines.records
        self.errors += lines.errors

    def put(self, data: bytes) -> None:
        while data:
            data = data[os.write(self.descriptor, data) :]


def fingerprint_of(source: FileIO, options: Mapping[str, object]) -> dict[str, object] | None:
    """What decides a run's results. None if the input cannot be read twice."""
    if not source.seekable():
        return None
    start, digest = source.tell(), hashlib.file_digest(source, "sha256")
    source.seek(start)
    return {
        "format_version": FINGERPRINT_VERSION,
        "input_sha256": digest.hexdigest(),
        "hint_method": HINT_METHOD,
        "options": json.loads(json.dumps(options)),
    }


@contextmanager
def open_output(
    path: str | None,
    format: JsonLines | Csv,
    source: BinaryIO,
    fingerprint: Mapping[str, object] | None,
    resume: bool,
    overwrite: bool,
    names: Iterator[str],
) -> Iterator[Output]:
    """On resuming, it takes one of the input's `names` for each record that is there."""
    is_stream = path is None or bool(_STREAM.fullmatch(path))
    if resume and (overwrite or is_stream or fingerprint is None):
        raise OptionError.of("bad_resume", "resume")
    if path is None:
        yield _started(Output(sys.stdout.fileno(), format))
        return
    is_stream |= os.path.exists(path) and not os.path.isfile(path)  # a device or a named pipe
    with open(path, "ab" if is_stream else "a+b") as file:
        output = Output(file.fileno(), format)
        if os.path.isfile(path) and os.path.sameopenfile(file.fileno(), source.fileno()):
            raise OptionError.of("output_is_input", "output", path=path)
        if is_stream:
            yield _started(output)
            return
        _lock(file, path)
        note, sums = Path(f"{path}.resume"), Path(f"{path}.sums")
        for side in (note, sums):
            if side.is_file() and os.path.samestat(side.stat(), os.fstat(source.fileno())):
                raise OptionError.of("output_is_input", "output", path=side)
        is_empty = file.seek(0, os.SEEK_END) == 0
        if resume and not is_empty:
            output.warnings += _check_fingerprint(note, fingerprint or {})
            _keep_whole_records(file, output, sums, names)
        elif is_empty or overwrite:
            _begin_afresh(file, note, sums, fingerprint)
            _started(output)
        else:
            raise OptionError.of("output_exists", "output", path=path)
        with sums.open("ab", buffering=0) if fingerprint else nullcontext() as output.sums:
            yield output


def _begin_afresh(
    file: BinaryIO, note: Path, sums: Path, fingerprint: Mapping[str, object] | None
) -> None:
    """Nothing is emptied until it is sure that the side files can be written, or removed."""
    for side in (note, sums):
        if fingerprint:
            side.open("ab").close()
        else:
            side.unlink(missing_ok=True)
    file.truncate(0)
    if fingerprint:
        sums.write_bytes(b"")
        note.write_text(json.dumps(fingerprint, indent=2) + "\n")


def _started(output: Output) -> Output:
    output.put(output.format.header.encode())
    return output


def _lock(file: BinaryIO, path: str) -> None:
    from filelock import lock_descriptor  # slow to import

    if not lock_descriptor(file.fileno(), blocking=False):
        raise OptionError.of("output_locked", "output", path=path)


def _check_fingerprint(note: Path, expected: Mapping[str, Any]) -> list[Message]:
    try:
        stored = json.loads(note.read_bytes())
        if is_known := stored["format_version"] == FINGERPRINT_VERSION:
            digest, options = stored["input_sha256"], dict(stored["options"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        raise OptionError.of("resume_note_damaged", "resume", path=note) from None
    if not is_known:
        raise OptionError.of("resume_note_later", "resume", path=note)
    if digest != expected["input_sha256"]:
        raise OptionError.of("resume_input_changed", "resume")
    now = expected["options"]
    if changed := sorted(key for key in {*options, *now} if options.get(key) != now.get(key)):
        raise OptionError.of("resume_options_differ", "resume", keys=", ".join(changed))
    has_changed = stored.get("hint_method") != HINT_METHOD and now["job"] in ("hint", "review")
    return [worded("resume_other_hints")] if has_changed else []


def _keep_whole_records(file: BinaryIO, output: Output, sums: Path, names: Iterator[str]) -> None:
    """Check and count what is there, and cut off a last record that was left half written.

    Release 1.0.0 kept no sums, so of its runs only the ids and their order can be checked.
    """
    file.seek(0)
    header = output.format.header.encode()
    start = file.read(len(header))
    if not header.startswith(start):
        raise _changed(output)
    expected, found = sums.read_bytes() if sums.exists() else None, bytearray()
    end, record = len(start), b""
    for line in file:
        record += line
        if output.format.is_whole(record):
            name, checksum = next(names, None), sum_of(record)
            if name is None or not record.startswith(encoded(output.format.start_of(name))):
                raise _changed(output)
            if expected is not None and not expected.startswith(checksum, len(found)):
                raise _changed(output)
            try:
                output.errors += output.format.is_error(record)
            except (ValueError, TypeError, RecursionError):
                raise _changed(output) from None
            found += checksum
            output.records += 1
            end, record = end + len(record), b""
        elif record.count(b"\n") > _MOST_LINES_IN_A_RECORD:
            raise _changed(output)
    if expected is None:
        sums.write_bytes(found)
        output.warnings.append(worded("resume_without_sums", path=sums))
    os.truncate(sums, len(found))
    file.truncate(end)
    output.put(header[len(start) :])


def _changed(output: Output) -> OptionError:
    return OptionError.of("resume_output_changed", "resume", number=output.records + 1)
