"""A file that is opened: the deals in it, or its score sheet as it was read.

A small file goes into the address, packed. So Back finds it again, and it can be read again with
other columns, though the server keeps nothing.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

from manille import InputError, OptionError, Position, Record
from manille.batch.preparing import prepared
from manille.deals.position import position_from
from manille.deals.scorekeeping import in_row
from manille.deals.to_options import Keys, filled_in
from manille.files.guess_language import letters_of
from manille.files.guidance import Choice, Guidance, choices_of
from manille.files.reading import Records
from manille.files.record import options_of, table_row_of
from manille.files.text import MAX_FILE_BYTES
from manille.limits import Limits
from manille.messages import Message
from manille.questions.describe import DescribePosition
from manille.questions.question import Question, Work
from manille.sheets.layout import MOST_COLUMNS
from manille.sheets.matches import Match, is_a_match

from ..render.names import N_
from .evenings import MOST_DEALS, match_keys, too_many_deals
from .forms import form_values
from .request import Reply, Upload, Visit
from .study import record_keys

FORM_BYTES = 1 << 16  # beside the file
_MOST_UNPACKED, _MOST_PACKED = 1 << 20, 24_000  # bytes of a file in an address
_SHARED = ("variant", "set", "leader", "dealer", "names")
_KEYS = {"columns": "column", "rows": "row"}  # of an address, by an option's field
USES = {
    "none": N_("not used"),
    "id": N_("the deal's number"),
    "match": N_("the match's number"),
    "dealer": N_("Dealer"),
    "leader": N_("First lead"),
    "trump": N_("Trump"),
    "turned": N_("Turned card"),
    "turned_in_score": N_("the turned card, counted in the score"),
    "no_trump": N_("no-trump"),
    "doubles": N_("Doubles"),
    "doubler": N_("who doubled"),
    "multiplier": N_("the multiplier"),
    "double_multiplier": N_("the multiplier of the doubles alone"),
    "all_tricks": N_("every trick"),
    "play": N_("The cards played"),
    "winner": N_("the winner"),
    "side": N_("whose the figure is"),
    "points": N_("points, of N/S or of both"),
    "points_ns": N_("points of N/S"),
    "points_taker": N_("points of the side that named trump"),
    "points_ew": N_("points of E/W"),
    "score": N_("Score"),
    "score_ns": N_("score of N/S"),
    "score_ew": N_("score of E/W"),
    "score_taker": N_("score of the side that named trump"),
    "total": N_("Total"),
    "total_ns": N_("running total of N/S"),
    "total_ew": N_("running total of E/W"),
    "left": N_("what each side still needs"),
    "left_ns": N_("what N/S still need"),
    "left_ew": N_("what E/W still need"),
}
ROW_USES = {
    "deal": N_("counts as a deal"),
    "all_tricks": N_("every trick"),
    "start": N_("the score brought forward"),
    "match": N_("begins a new match"),
    "none": N_("not used"),
}


class Listed(NamedTuple):
    name: str
    keys: Keys  # of its address
    position: Position | None


@dataclass
class Opened:
    warnings: list[Message] = field(default_factory=list)
    deals: list[Listed] = field(default_factory=list)
    match: Match | None = None
    match_keys: Keys = field(default_factory=dict)
    columns: list[tuple[str, list[str]]] = field(default_factory=list)  # with their first cells
    fault: InputError | None = None  # of a sheet, which other columns may mend


class _Opening(Question[Opened]):
    """Reads a file on a worker, as that may take seconds."""

    def __init__(self, upload: Upload, defaults: dict[str, Any], guidance: Guidance) -> None:
        self._upload, self._defaults, self._guidance = upload, defaults, guidance

    def work(self) -> Work:
        return Work(is_long=self._upload.size > FORM_BYTES)

    def answer(self, limits: Limits) -> Opened:
        if self._upload.size > MAX_FILE_BYTES:
            raise file_too_large()
        try:
            return self._opened(limits)
        except InputError as error:
            if not choices_of(error):
                raise
            return Opened(fault=error)

    def _opened(self, limits: Limits) -> Opened:
        reader = Records(self._upload.file, guidance=self._guidance, limits=limits)
        records = list(islice(reader, 3 * MOST_DEALS + 1))  # a sheet has rows that are no deals
        if not records:
            raise OptionError.of("no_records", "file")
        if not is_a_match(records):
            return self._listed(records, reader.warnings)
        opened = Opened(columns=_first_cells(records))
        try:
            opened.match = Match(records, self._defaults | {"fair": True}, (0, 0), limits, reader)
            if len(opened.match.played) > MOST_DEALS or next(reader, None):
                raise too_many_deals()
            opened.match_keys = match_keys(opened.match) | {
                "names": records[0].options.get("names")
            }
        except InputError as error:
            if not opened.columns:
                raise
            opened.match, opened.fault, opened.warnings = None, error, reader.warnings
        return opened

    def _listed(self, records: list[Record], warnings: list[Message]) -> Opened:
        if len(records) > MOST_DEALS:
            raise too_many_deals()
        lang = letters_of([each.options for each in records], self._defaults, None)
        opened = Opened(warnings)
        for record in prepared(records, self._defaults):
            try:
                with in_row(record.row):
                    keys = record_keys({"lang": lang} | options_of(record, self._defaults))
            except InputError as error:
                opened.warnings.append(error.message)
                opened.fault = opened.fault or error
                continue
            position = position_from(filled_in(keys)) if "trump" in keys else None
            opened.deals.append(Listed(record.name, keys, position))
        if opened.fault and not opened.deals:
            raise opened.fault
        opened.fault = None
        return opened


def _first_cells(records: list[Record]) -> list[tuple[str, list[str]]]:
    rows = [*filter(None, map(table_row_of, records))]
    return [
        (name, [cell[:20] for row in rows[:4] for cell in row.cells[place : place + 1] if cell])
        for place, name in enumerate(rows[0].header.names[:MOST_COLUMNS] if rows else ())
    ]


def file_too_large() -> OptionError:
    return OptionError.of("file_too_large", "file", most=MAX_FILE_BYTES >> 20)


def _packed(upload: Upload) -> str | None:
    if upload.size > _MOST_UNPACKED:
        return None
    upload.file.seek(0)
    packed = zlib.compress(upload.file.read())
    return urlsafe_b64encode(packed).decode() if len(packed) <= _MOST_PACKED else None


def _unpacked(text: str) -> Upload:
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(urlsafe_b64decode(text), _MOST_UNPACKED + 1)
        if unpacker.eof:
            return Upload(BytesIO(content), len(content))
    except (ValueError, zlib.error):
        pass
    raise OptionError.of("address_damaged", "file")


async def _opened(visit: Visit, upload: Upload) -> Opened:
    columns, rows = (
        [each.rpartition("=") for each in visit.typed.getlist(key)] for key in ("column", "row")
    )
    try:
        guidance = Guidance.of(
            {f"column {name}" if name.isdigit() else name: use for name, _, use in columns},
            {name: use for name, _, use in rows},
            visit.typed.get("sheet"),
        )
        defaults = {key: value for key, value in visit.options.items() if key in _SHARED}
        return await visit.ask(_Opening(upload, defaults, guidance))
    except InputError as error:
        raise type(error)(error.message, "file") from None


def _answers(visit: Visit, opened: Opened) -> list[tuple[Choice, str]]:
    """Each way to settle the file's question, with its address."""
    found = []
    for choice in choices_of(opened.fault) if "content" in visit.typed else ():
        keys = visit.carried(*visit.typed)
        for name, value in choice.options:
            key = _KEYS.get(name, name)
            keys[key] = [*keys.get(key, ()), value] if key in ("column", "row", "set") else [value]
        found.append((choice, visit.link("/file", keys)))
    return found


async def _show(visit: Visit, opened: Opened) -> None:
    ends = [
        each.position and await visit.ask(DescribePosition(each.position)) for each in opened.deals
    ]
    visit.show(
        "file.html",
        opened=opened,
        ends=ends,
        answers=_answers(visit, opened),
        USES=USES,
        ROW_USES=ROW_USES,
        players=visit.players,
        **form_values(visit),
    )


async def open_file(visit: Visit) -> Reply | None:
    assert visit.upload
    if not visit.upload.size:
        raise OptionError.of("file_missing", "file")
    opened = await _opened(visit, visit.upload)
    if len(opened.deals) == 1 and not opened.warnings:
        return Reply.redirect(visit.link("/", opened.deals[0].keys))
    if opened.match and not (opened.columns or opened.match.warnings):
        return Reply.redirect(visit.link("/match", opened.match_keys))
    if content := _packed(visit.upload):
        return Reply.redirect(visit.link("/file", visit.carried(*_SHARED), content=content))
    await _show(visit, opened)
    return None


async def file(visit: Visit) -> None:
    await _show(visit, await _opened(visit, _unpacked(visit.typed.get("content", ""))))
