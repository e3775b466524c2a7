"""What a command is given: its options, and the files that they name."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import manille
from manille import OptionError
from manille.limits import Limits
from manille.notation.lexicon import MAX_TEXT
from manille.notation.options import RawOptions

from .speaking import warn

if TYPE_CHECKING:
    from manille.sheets.evening import Evening


def command(function: Callable[..., None]) -> click.Command:
    """Its function gets the options that were given, as a record has them."""

    @wraps(function)
    def run(**options: Any) -> None:
        function(_given(options))

    return click.command()(run)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """Without the options that were left out. A deal may be in several words, or `-`."""
    if words := options.get("deal"):
        options["deal"] = _typed_in(options["encoding"]) if words == ("-",) else " ".join(words)
    return {
        key: value
        for key, value in options.items()
        if value is not None and value is not False and value != ()
    }


def _typed_in(encoding: str | None) -> str:
    from manille.files.text import numbered_lines

    text = ""
    with open_input("-") as stream:
        for _, line in numbered_lines(stream, encoding):
            text += line + "\n"
            if len(text) > MAX_TEXT:  # which the parser refuses
                break
    return text


def open_input(file: str) -> FileIO:
    """Unbuffered, so that a thread still waiting for input cannot block the exit."""
    return FileIO(sys.stdin.fileno(), closefd=False) if file == "-" else FileIO(file)


def _uses_of(options: RawOptions, key: str) -> dict[str, str]:
    parts = [text.rpartition("=") for text in options.get(key, ())]
    for name, _, use in parts:
        if not name:
            raise manille.OptionError.of(
                "bad_row" if key == "rows" else "bad_column", key, given=use
            )
    return {name: use for name, _, use in parts}


def records_of(
    stream: FileIO, options: RawOptions, warn: "Callable[[str], None] | None" = warn
) -> "Iterator[manille.Record]":
    return manille.read_records(
        stream,
        warn=warn,
        encoding=options.get("encoding"),
        columns=_uses_of(options, "columns"),
        rows=_uses_of(options, "rows"),
        sheet=options.get("sheet"),
    )


def match_in(file: str, options: RawOptions, within: Limits) -> "Evening":
    from manille.files.keys import KEYS
    from manille.sheets.evening import Evening

    defaults = {key: value for key, value in options.items() if key in KEYS}
    with open_input(file) as stream:
        return Evening(
            records_of(stream, options, None), defaults, options.get("start", "0-0"), within
        )


def require_replaceable(page: Path, source: str = "") -> None:
    """An earlier page may be written over, but no other file."""
    if os.path.exists(source) and page.exists() and page.samefile(source):
        raise OptionError.of("output_is_input", "html", path=page)
    if page.is_file():
        with page.open("rb") as file:
            start = file.read(100).lstrip().lower()
        if start and not start.startswith((b"<!doctype html", b"<html")):
            raise OptionError.of("output_is_no_page", "html", path=page)
