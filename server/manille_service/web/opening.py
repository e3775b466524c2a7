"""What an opened file holds: a list of deals, a score sheet or a saved game."""

import json
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from manille import Description, Game, InputError, OptionError, Position, Record, describe
from manille.batch.preparing import Prepared
from manille.deals.match.scorekeeper import in_row
from manille.deals.values.to_options import Keys
from manille.files.defaults import Defaults
from manille.files.guess_language import letters_of
from manille.files.guidance import Guidance, choices_of
from manille.files.reading import Records
from manille.files.record import SAVED_GAME, in_letters, record_in
from manille.files.text import MAX_FILE_BYTES
from manille.limits import Limits
from manille.messages import Message
from manille.notation.options import RawOptions
from manille.sheets.evening import Evening
from manille.sheets.runs import Line, is_a_match, runs_of
from manille.sheets.saved_games import saved_game_in
from manille.sheets.sheet_table import MOST_COLUMNS

from .evenings import MOST_DEALS, match_keys, too_many_deals
from .study import Study
from .visit import Upload

SMALL_FILE_BYTES = 1 << 16
_MOST_LINES = 3 * MOST_DEALS  # a sheet has rows that are no deals


class Listed(NamedTuple):
    name: str
    keys: Keys  # of its address
    position: Position | None  # unless it lacks a trump, or some cards
    now: Description | None


class ShownColumn(NamedTuple):
    heading: str
    first_cells: list[str]
    use: str  # as its heading says


@dataclass
class Opened:
    warnings: list[Message] = field(default_factory=list)
    tabs: dict[str, bool] = field(default_factory=dict)  # by name: whether it is the one read
    columns: list[ShownColumn] = field(default_factory=list)
    is_list: bool = False
    deals: list[Listed] = field(default_factory=list)
    match: Evening | None = None
    match_keys: Keys = field(default_factory=dict)
    game: Game | None = None
    how: Keys = field(default_factory=dict)  # that game was played on the board
    fault: InputError | None = None  # which another reading may mend


def contents_of(upload: Upload, defaults: RawOptions, guidance: Guidance, limits: Limits) -> Opened:
    if upload.size > MAX_FILE_BYTES:
        raise file_too_large()
    upload.file.seek(0)
    reader = Records(upload.file, guidance=guidance, limits=limits)
    opened, lines = Opened(reader.warnings, reader.tabs), []
    try:
        lines = list(islice(reader.lines(), _MOST_LINES + 1))
        if not lines:
            raise OptionError.of("no_records", "file")
        opened.columns = _columns(lines)
        if len(lines) > _MOST_LINES:
            raise too_many_deals()
        opened.is_list = not is_a_match(lines, Defaults(defaults))
        if opened.is_list:
            records = [*map(record_in, reader.without_totals(lines))]
            reader.mention([key for each in records for key in each.unknown_keys])
            opened.deals = _listed(records, defaults, opened.warnings, limits)
        else:
            _take_match(opened, lines, defaults, limits)
    except InputError as error:
        if not (lines or len(opened.tabs) > 1 or choices_of(error)):
            raise
        opened.fault = error
    return opened


def _take_match(opened: Opened, lines: list[Line], defaults: RawOptions, limits: Limits) -> None:
    game = saved_game_in(lines)
    if game and game.to_act and game.deals is None:  # the board can deal on
        opened.game, opened.how = game, _how_played(lines)
        return
    match = Evening(lines, {**defaults, "fair": True}, (0, 0), limits, opened.warnings)
    if len(match.played) > MOST_DEALS:
        raise too_many_deals()
    opened.match_keys = match_keys(match)
    opened.match, opened.warnings = match, []  # its sheet has them


def _listed(
    records: list[Record], options: RawOptions, warnings: list[Message], limits: Limits
) -> list[Listed]:
    if len(records) > MOST_DEALS:
        raise too_many_deals()
    lang = letters_of([each.options for each in records], options, None)
    deals, faults = [], []
    defaults = Defaults(options)
    for record in Prepared(records, defaults).records():
        limits.check()
        try:
            with in_row(record.row):
                is_told = "lang" in options
                reader = defaults.reader(record if is_told else in_letters(record, lang))
                study = Study.read(reader)
        except InputError as error:
            faults.append(error)
            continue
        subject = study.subject(study.trees[0], study.trees[0].game)
        position = subject if isinstance(subject, Position) else None
        deals.append(
            Listed(record.name, study.content(), position, describe(position) if position else None)
        )
    if not deals:
        raise faults[0]
    warnings += [error.message for error in faults]
    return deals


def _how_played(lines: list[Line]) -> Keys:
    how = json.loads(record_in(lines[0]).options[SAVED_GAME]).get("board")
    return (
        {key: how.get(key) for key in ("level", "pace", "tried")} if isinstance(how, dict) else {}
    )


def _columns(lines: list[Line]) -> list[ShownColumn]:
    rows = [row for run in runs_of(lines) for row in run.rows]
    if not rows:
        return []
    header, uses = rows[0].header, rows[0].padded().uses
    return [
        ShownColumn(
            heading,
            [cell[:20] for row in rows[:4] for cell in row.cells[place : place + 1] if cell],
            uses[place],
        )
        for place, heading in enumerate(header.names[:MOST_COLUMNS])
    ]


def file_too_large() -> OptionError:
    return OptionError.of("file_too_large", "file", most=MAX_FILE_BYTES >> 20)
