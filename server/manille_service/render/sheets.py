"""The score sheet of an evening, as text."""

from collections.abc import Sequence
from itertools import groupby

from manille import ScoreSheet, SheetLine

from .layout import paragraphs, printable, table, to_the_right
from .terminal import Terminal
from .words import pair


def _row(number: int, line: SheetLine, words: Terminal) -> list[object]:
    _ = words.gettext
    notes = [_("{count:# double|# doubles}", count=line.doubles)] if line.doubles else []
    if line.after_tie:
        notes.append(_("after a tie"))
    if line.score is None:
        notes.append(_("not scored"))
    if points := line.turned_points:
        notes.append(_("turned card {side} +{points}", side=words.side(line.dealer), points=points))
    return [
        number,
        None if line.id == str(number) else printable(line.id),
        words.seat(line.dealer),
        line.trump and words.short(line.trump),
        line.points and pair(line.points),
        *map(words.score, (line.score, line.best_play, line.par)),
        *line.total,
        ", ".join(notes),
    ]


def _match(sheet: ScoreSheet, lines: Sequence[SheetLine], words: Terminal) -> str:
    _ = words.gettext
    columns = [">" + _("Deal"), _("Id or row"), _("Dealer"), _("Trump"), ">" + _("Points")]
    columns += [_("Score"), _("Best play"), _("Par"), *to_the_right(words.ns, words.ew), _("Notes")]
    rows = [_row(number, line, words) for number, line in enumerate(lines, 1)]
    total = lines[-1].total if lines else sheet.total
    result = words.result(total)
    verdict = _("The match to {target} goes on: {result}", target=sheet.target, result=result)
    if max(total) >= sheet.target:
        side = words.ns if total.ns >= sheet.target else words.ew
        verdict = _("{side} win the match: {result}", side=side, result=result)
    elif lines and lines[-1] is not sheet.deals[-1]:
        verdict = _("The match stopped: {result}", result=result)
    return paragraphs(table(columns, rows) if rows else "", verdict)


def show_sheet(sheet: ScoreSheet, words: Terminal) -> str:
    read = [
        f"{printable(heading)} = {use}"
        for heading, use in sheet.columns
        if use and use != heading.lower()
    ]
    said = [words.gettext("Scored as {variant}", variant=sheet.variant)]
    said += [words.gettext("Columns: {uses}", uses=", ".join(read))] if read else []
    matches = [[*lines] for _, lines in groupby(sheet.deals, lambda line: line.match)]
    return paragraphs("\n".join(said), *(_match(sheet, lines, words) for lines in matches or [[]]))
