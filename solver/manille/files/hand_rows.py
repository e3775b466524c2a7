"""A table with a column for each suit and a row for each hand, as the records of its deals."""

from collections.abc import Iterator
from itertools import islice

from ..game.cards import Suit
from ..notation.options import SEAT_KEYS
from .cells import is_seat
from .headers import Header
from .record import Record, record_of, table_row_of, unused_in, with_source


def deals_of_hands(rows: Iterator[Record], header: Header) -> Iterator[Record]:
    """Each four rows are one deal. Without their seats, the hands are those from North on."""
    places = [header.suit_places[suit] for suit in Suit if suit in header.suit_places]
    while four := [*islice(rows, 4)]:
        if faulty := next((each for each in four if each.error), None):
            yield faulty
            continue
        all_cells = [row.cells + [""] * len(header.names) for row in map(table_row_of, four) if row]
        hands = [".".join(cells[place] for place in places) for cells in all_cells]
        columns = enumerate(zip(*all_cells, strict=False))
        seats = next((at for at, cells in columns if at not in places and _are_seats(cells)), None)
        labels = SEAT_KEYS if seats is None else [cells[seats] for cells in all_cells]
        deal = "\n".join(f"{label}: {hand}" for label, hand in zip(labels, hands, strict=False))
        others = [pair for each in four for pair in each.options.items() if pair[0] != "seat"]
        numbers = [("id" if key == "deal" else key, value) for key, value in others]
        pairs = [("deal", deal), *numbers]
        record = record_of(four[0].row, pairs, [key for key, _ in pairs])
        used = {header.names[place] for place in (*places, *([] if seats is None else [seats]))}
        unused = [cell for each in four for cell in unused_in(each) if cell.heading not in used]
        names = tuple(dict.fromkeys(cell.heading for cell in unused))
        yield with_source(Record(record.row, record.options, record.error, names), None, unused)


def _are_seats(cells: tuple[str, ...]) -> bool:
    return len({*cells}) == len(cells) and all(map(is_seat, cells))
