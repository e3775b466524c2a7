"""The score sheet of an evening, as text."""

from collections.abc import Sequence
from itertools import groupby

from manille import ScoreSheet, SheetLine

from .layout import counted, paragraphs, printable, table
from .spelling import Spelling, pair


def _row(number: int, line: SheetLine, spelling: Spelling) -> list[object]:
    notes = [counted(line.doubles, "double")] if line.doubles else []
    notes += ["after a tie"] * line.after_tie + ["not scored"] * (line.score is None)
    if line.turned_points:
        notes.append(f"turned card {spelling.side(line.dealer)} +{line.turned_points}")
    return [
        number,
        None if line.id == str(number) else printable(line.id),
        spelling.seat(line.dealer),
        line.trump and spelling.trump(line.trump),
        line.points and pair(line.points),
        *map(spelling.score, (line.score, line.best_play, line.par)),
        *line.total,
        ", ".join(notes),
    ]


def _match(sheet: ScoreSheet, lines: Sequence[SheetLine], spelling: Spelling) -> str:
    columns = [">Deal", "Id or row", "Dealer", "Trump", ">Points", "Score", "Best play", "Par"]
    columns += [f">{spelling.ns}", f">{spelling.ew}", "Notes"]
    rows = [_row(number, line, spelling) for number, line in enumerate(lines, 1)]
    total = lines[-1].total if lines else sheet.total
    verdict = f"The match to {sheet.target} goes on"
    if max(total) >= sheet.target:
        verdict = f"{spelling.ns if total.ns >= sheet.target else spelling.ew} win the match"
    elif lines and lines[-1] is not sheet.deals[-1]:
        verdict = "The match stopped"
    return paragraphs(
        table(columns, rows) if rows else "", f"{verdict}: {spelling.result(total, None)}"
    )


def show_sheet(sheet: ScoreSheet, spelling: Spelling) -> str:
    read = [
        f"{printable(heading)} = {use}"
        for heading, use in sheet.columns
        if use and use != heading.lower()
    ]
    matches = [[*lines] for _, lines in groupby(sheet.deals, lambda line: line.match)]
    return paragraphs(
        f"Scored as {sheet.variant}" + (f"\nColumns: {', '.join(read)}" if read else ""),
        *(_match(sheet, lines, spelling) for lines in matches or [[]]),
    )
