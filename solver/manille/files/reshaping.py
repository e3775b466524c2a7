"""Tables in which a deal takes several rows: one for each hand, each trick or each side.

Those rows become one. The columns keep their places, and the new ones come last.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

from ..game.cards import Suit
from ..notation.lexicon import words_for
from ..notation.options import SEAT_KEYS
from .cells import Holds, is_seat, kinds_of, mentions, number_in, side_in, word_of
from .headers import Header
from .keys import key_names
from .record import TableRow

Rows = Iterator[TableRow]


def reshaped(rows: Rows) -> Rows:
    for header, run in groupby(rows, lambda row: row.header):
        words = [*map(word_of, header.names)]
        tricks = next((at for at, word in enumerate(words) if word in words_for("trick")), None)
        if header.suit_places:
            yield from _by_hands(header, _padded(run))
        elif tricks is not None and "play" not in header.uses:
            yield from _by_tricks(header, _padded(run), tricks)
        else:
            yield from _by_sides(header, run)


def _padded(rows: Iterable[TableRow]) -> Rows:
    return (row.padded() for row in rows if not row.is_total)


def _as_one(
    rows: Sequence[TableRow], header: Header, own: Mapping[int, str], *added: str
) -> TableRow:
    """A column has its `own` new cell, or else all that the rows have in it."""
    columns = enumerate(zip(*(row.cells for row in rows), strict=False))
    cells = [own.get(at, " ".join(filter(None, dict.fromkeys(its)))) for at, its in columns]
    faulty = next((row for row in rows if row.error), None)
    return faulty or TableRow(header, rows[0].row, [*cells, *added])


def _widened(header: Header, renamed: Mapping[int, str], *added: str) -> Header:
    written = [renamed.get(place, name) for place, name in enumerate(header.written)]
    return replace(header, written=(*written, *added))


def _by_hands(header: Header, rows: Rows) -> Rows:
    """Each suit has a column. Without their seats, the hands are those from North on."""
    suits = [header.suit_places[suit] for suit in Suit if suit in header.suit_places]
    numbers = {at: "id" for at, use in enumerate(header.uses) if use == "deal"}
    wider = _widened(header, numbers, "deal")
    while four := [*islice(rows, 4)]:
        columns = dict(enumerate(zip(*(row.cells for row in four), strict=False)))
        seats = [
            place
            for place, cells in columns.items()
            if place not in suits and len({*cells}) == len(cells) and all(map(is_seat, cells))
        ][:1]
        hands = [".".join(row.cells[place] for place in suits) for row in four]
        labelled = zip(columns[seats[0]] if seats else SEAT_KEYS, hands, strict=False)
        deal = "\n".join(f"{label}: {hand}" for label, hand in labelled)
        yield _as_one(four, wider, dict.fromkeys(suits + seats, ""), deal)


def _by_tricks(header: Header, rows: Rows, numbers: int) -> Rows:
    """The cards stand under their seats, or in their order. Trick 1 begins a deal."""
    deals: list[list[TableRow]] = []
    for row in rows:
        deals += [[]] if not deals or number_in(row.cells[numbers]) == 1 else []
        deals[-1].append(row)
    first = [*enumerate(deals[0][0].cells)] if deals else []
    seated = {use: place for place, use in enumerate(header.uses) if use in SEAT_KEYS}
    cards = [seated[seat] for seat in SEAT_KEYS if seat in seated]
    cards = cards or [place for place, cell in first if Holds.CARDS in kinds_of(cell)]
    if len(cards) not in (1, 4):
        yield from chain.from_iterable(deals)
        return
    seats = [at for at, cell in first if is_seat(cell) and header.uses[at] in ("", "leader")]
    leaders = [at for at in seats if not mentions(header.names[at], "winner")][:1]
    outcomes = [at for at, use in enumerate(header.uses) if use == "points"] + seats

    def trick(number: int, row: TableRow) -> str:
        played = [row.cells[place] for place in cards]
        if seated:
            played = [f"{seat} {card}" for seat, card in zip(SEAT_KEYS, played, strict=False)]
            lead = _seat_number(row.cells[leaders[0]], header, cards) if leaders else 0
            played = played[lead:] + played[:lead]
        return f"trick {number_in(row.cells[numbers]) or number}: {', '.join(played)}"

    wider = _widened(header, dict.fromkeys(leaders, "leader"), "play")
    for deal in deals:
        own = dict.fromkeys([numbers, *cards, *outcomes], "")
        own |= {place: deal[0].cells[place] for place in leaders}
        yield _as_one(deal, wider, own, "\n".join(trick(*each) for each in enumerate(deal, 1)))


def _seat_number(cell: str, header: Header, places: Sequence[int]) -> int:
    """An O is whichever seat has that letter among the headings."""
    (key,) = key_names([cell])
    initials = "".join(word_of(header.names[place])[0] for place in places)
    return SEAT_KEYS.index(key) if key in SEAT_KEYS else max(initials.find(word_of(cell)), 0)


def _by_sides(header: Header, rows: Rows) -> Rows:
    """Only a sheet is read ahead for this, as a row with cards may be waiting for its answer."""
    first = next(rows)
    has_cards = any(len(cell) > 20 or Holds.HANDS in kinds_of(cell) for cell in first.cells)
    top = [first, *(() if has_cards else islice(rows, 5))]
    rows, top = chain(top, rows), [row.padded() for row in top if not row.is_total]
    pairs = [*zip(top[::2], top[1::2], strict=False)]
    if (teams := _place_of_teams(pairs)) is None:
        yield from rows
        return
    names = sorted((row.cells[teams] for row in pairs[0]), key=lambda name: side_in(name) == "ew")
    figures = [place for place in range(len(header.names)) if _has_figures(pairs, place)]
    sided = [{at: f"{header.names[at]} {name}" for at in figures} for name in names]
    wider, waiting = _widened(header, sided[0], *sided[1].values()), list[TableRow]()
    for row in map(TableRow.padded, rows):
        if row.is_total:  # of one side, so it checks nothing
            continue
        if row.cells[teams] in names:
            waiting.append(row)
        else:
            yield row._replace(header=wider)
        if len(waiting) == 2 and waiting[0].cells[teams] != row.cells[teams]:
            ns, ew = sorted(waiting, key=lambda each: names.index(each.cells[teams]))
            own = {teams: ""} | {place: ns.cells[place] for place in figures}
            yield _as_one(waiting, wider, own, *(ew.cells[place] for place in figures))
            waiting = []
        elif len(waiting) == 2:
            yield waiting.pop(0).without_partner(wider)
    yield from (row.without_partner(wider) for row in waiting)


_Pairs = Sequence[tuple[TableRow, TableRow]]


def _place_of_teams(pairs: _Pairs) -> int | None:
    """The column in which each two rows have the same two names, under one number of a deal."""
    columns = [
        [(one.cells[place], other.cells[place]) for one, other in pairs]
        for place in range(len(pairs[0][0].header.names) if pairs else 0)
    ]
    for place, cells in enumerate(columns):
        name, teams = pairs[0][0].header.names[place], {*map(frozenset, cells)}
        is_named = all(kinds_of(cell) & {Holds.SEATS, Holds.NAMES} for cell in cells[0])
        is_other = pairs[0][0].header.uses[place] or mentions(name, "winner")
        if is_named and not is_other and len(teams) == 1 and len(*teams) == 2:
            return (
                place if any(_numbers_deals(pairs, *each) for each in enumerate(columns)) else None
            )
    return None


def _numbers_deals(pairs: _Pairs, place: int, cells: Sequence[tuple[str, str]]) -> bool:
    header = pairs[0][0].header
    is_number = header.uses[place] == "id" or any(
        mentions(header.names[place], meaning) for meaning in ("board", "number")
    )
    is_shared = all(one and other in ("", one) for one, other in cells)
    return is_number and is_shared and len({*cells}) == len(cells)


def _has_figures(pairs: _Pairs, place: int) -> bool:
    """Those of each side, and not the deal's number or its doubles."""
    header, cells = (
        pairs[0][0].header,
        [(one.cells[place], other.cells[place]) for one, other in pairs],
    )
    is_shared = all(one == other for one, other in cells) or _numbers_deals(pairs, place, cells)
    has_numbers = any(number_in(cell) is not None for cell in chain(*cells))
    return has_numbers and (header.uses[place] == "points" or not (is_shared or header.uses[place]))
