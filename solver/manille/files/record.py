"""A record: the options of one question, as a row of a file has them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from ..deals.values.position import Position
from ..deals.values.view import View
from ..errors import AmbiguousError, InputError, NotationError
from ..messages import Message, worded
from ..notation.diagrams import is_whole_deal
from ..notation.options import SEAT_KEYS, RawOptions
from ..values import Value, assembled
from .cells import ERROR_CELL, doubles_under, is_a_name
from .grid import cell_name
from .guidance import Guidance
from .headers import Header, header_of_keys
from .keys import KEYS

Note = Callable[[Message], None]  # takes down a reader's warning

SAVED_GAME = "saved_game"  # the one key of a record that is a whole game
WHOLE_VALUE = "whole_value"  # and of one that is a `Position` or a `View`
_NESTED = (dict, list, tuple)
_DEEPEST_VALUE = 10  # a deal as objects has 3, and a much deeper one could not be pickled
_OF_A_PROGRAM = Guidance(can_be_given=False)


class TableRow(NamedTuple):
    """The cells under a header, or the values of an object under its keys."""

    header: Header
    row: int
    cells: Sequence[Any]  # text, except in an object
    fault: Message | None = None
    is_total: bool = False

    @property
    def error(self) -> InputError | None:
        if self.fault:
            return NotationError(self.fault, "record")
        if any(self.cells[len(self.header.names) :]):
            sizes = {"count": len(self.cells), "columns": len(self.header.names)}
            return AmbiguousError.of(
                "too_many_cells", "record", **sizes, given=self.header.delimiter
            )
        return None

    @property
    def as_total(self) -> Message:
        given = self.header.delimiter.join(self.cells)
        return worded("total_passed_over", row=self.row, given=given)

    def padded(self) -> "TableRow":
        """With a cell under each heading, and no empty one beyond."""
        width = len(self.header.names)
        cells = [*self.cells, *[""] * width]
        return self._replace(cells=cells[: len(self.cells) if any(cells[width:]) else width])

    def without_partner(self, header: Header) -> "TableRow":
        return TableRow(header, self.row, (), worded("side_without_partner"))

    @property
    def uses(self) -> list[str]:
        """By the headings. A whole deal is plain under any."""
        uses = self.header.uses
        if "deal" in uses or "" not in uses:
            return uses
        pairs = zip(uses, self.cells, strict=False)
        return [use or ("deal" if is_whole_deal(cell) else "") for use, cell in pairs]

    def record(self) -> "Record":
        names, cells, uses = self.header.names, self.cells, self.uses
        named = [*zip(names, cells, uses, strict=False)]
        doubles = [(name, cell) for name, cell, use in named if use == "doubles"]
        uses = [use if use != "doubles" or len(doubles) == 1 else "none" for use in uses]
        options, error, unknown = _options(zip(names, cells, strict=False), uses)
        try:
            options |= {"doubles": doubles_under(doubles)} if len(doubles) > 1 else {}
        except InputError as unread:
            error = unread
        if players := players_in([options.get(key, "") for key in SEAT_KEYS]):
            options = {"names": players} | {
                key: options[key] for key in options if key not in SEAT_KEYS
            }
        for place, (_, cell, use) in enumerate(named):
            if use not in ("", "none", "id") and ERROR_CELL.fullmatch(cell):
                error = error_in_cell(self.row, place, cell)
        return made_record(self.row, options, self.error or error, unknown, self)


@dataclass(frozen=True)
class Record(Value):
    """The options on one row of a file, or the `error` that kept the row from being read."""

    row: int
    options: RawOptions
    error: InputError | None = None
    unknown_keys: tuple[str, ...] = ()
    # Unless it has our own keys alone. A score sheet is told by all its cells.
    written: TableRow | None = field(default=None, init=False, compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.row)

    @property
    def name(self) -> str:
        """The record's id, or else its row."""
        return str(self.options.get("id", self.row))


Given: TypeAlias = Record | RawOptions | Position | View
# A record that is cut from its file, but not yet read: its cells, or its reader, row and text.
# Whoever answers it reads it, and so a file is read on every core.
Entry: TypeAlias = Record | TableRow | tuple[Callable[[int, Any], Record], int, Any]


def made_record(
    row: int,
    options: RawOptions,
    error: InputError | None,
    unknown_keys: tuple[str, ...],
    written: TableRow | None,
) -> Record:
    return assembled(
        Record, row=row, options=options, error=error, unknown_keys=unknown_keys, written=written
    )


def players_in(cells: Sequence[str]) -> str | None:
    """Under the seats' headings, a table may have the players in place of their hands."""
    are_names = all(cell and is_a_name(cell) for cell in cells)
    return ",".join(cell.replace(",", " ") for cell in cells) if are_names else None


def error_in_cell(row: int, place: int, cell: str) -> NotationError:
    return NotationError.of("error_cell", "record", cell=cell_name(row, place), given=cell)


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(_DEEPEST_VALUE):
        lists = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, _NESTED)
        ]
        if not (level := [item for each in lists for item in each]):
            return False
    return True


def _options(
    pairs: Iterable[tuple[object, object]], uses: Iterable[object]
) -> tuple[dict[str, Any], InputError | None, tuple[str, ...]]:
    """With any error, and the names that have no use in a record."""
    options: dict[str, Any] = {}
    error: InputError | None = None
    unknown = []
    for key, (written, value) in zip(uses, pairs, strict=False):
        if value is None or value == "" or key == "none":
            continue
        if key not in KEYS:
            unknown.append(str(written)[:80])
        elif isinstance(value, _NESTED) and _is_too_deep(value):
            error = NotationError.of("record_too_deep", "record")
        elif options.setdefault(key, value) != value:
            error = AmbiguousError.of("given_twice", key, name=key)
    if not isinstance(options.get("id", ""), (str, int, float)):
        error = NotationError.of("not_text_value", "id", name="id", given=options.pop("id"))
    return options, error, tuple(unknown)


def record_by_keys(row: int, pairs: Sequence[tuple[Any, object]], guidance: Guidance) -> Record:
    names = [name for name, _ in pairs]
    if KEYS.issuperset(names) and not (guidance.columns or guidance.rows):
        return made_record(row, *_options(pairs, names), None)
    header = header_of_keys(tuple([str(name)[:80] for name in names]), guidance)
    cells = TableRow(header, row, [value for _, value in pairs])
    return made_record(row, *_options(pairs, header.uses), cells)


def record_in(entry: Entry) -> Record:
    if isinstance(entry, Record):
        return entry
    if isinstance(entry, TableRow):
        return entry.record()
    read, row, source = entry
    return read(row, source)


def in_letters(record: Record, lang: str) -> Record:
    """Unless it says which it has."""
    return replace(record, options={"lang": lang, **record.options})


def saved_game_misplaced() -> InputError:
    return NotationError.of("saved_game_misplaced", "record")


def unreadable(row: int, message: Message) -> Record:
    return Record(row, {}, NotationError(message, "record"))


def as_records(records: Iterable[Given]) -> Iterator[Record]:
    for row, record in enumerate(records, 1):
        if isinstance(record, Record):
            yield record
        elif isinstance(record, Mapping):
            yield record_by_keys(row, [*record.items()], _OF_A_PROGRAM)
        elif isinstance(record, (Position, View)):
            yield Record(row, {WHOLE_VALUE: record})
        else:
            yield unreadable(row, worded("not_a_mapping", given=record))
