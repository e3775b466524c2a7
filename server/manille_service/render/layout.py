"""Laying text out for a terminal: tables and paragraphs."""

from collections.abc import Iterable, Sequence

from click import style, unstyle

BEST_MARK = "*"


def percent(share: float) -> str:
    """Rounded, but never to none or to all."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def printable(text: str) -> str:
    """Text from the input, unable to move the cursor or break a line."""
    return "".join(each if each.isprintable() else " " for each in text)


def padded(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - len(unstyle(text)))
    return space + text if right else text + space


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A heading that starts with `>` aligns its column to the right. Empty columns are left out."""
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    shown = [place for place in range(len(columns)) if any(row[place] for row in cells)]
    cells.insert(0, [style(column.lstrip(">"), bold=True) for column in columns])
    widths = {place: max(len(unstyle(row[place])) for row in cells) for place in shown}
    return "\n".join(
        "  ".join(
            padded(row[place], width, columns[place].startswith(">"))
            for place, width in widths.items()
        ).rstrip()
        for row in cells
    )


def to_the_right(*headings: str) -> list[str]:
    return [f">{each}" for each in headings]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
