"""`manille match`: keep the score of a match."""

import click

import manille
from manille.notation.options import RawOptions

from ...render.sheets import show_sheet
from ..asking import limits, say, say_json, solver_for, spelling_for, warn
from ..flags import GAME, SERVICE, SITTING, takes
from ..inputs import command, match_in
from ..progress import searching


@command
@click.argument("file")
@takes("start", SITTING, GAME, "columns encoding json threads timeout", SERVICE)
def match(options: RawOptions) -> None:
    """Keep the score sheet of a match.

    FILE is a score sheet as a club keeps it, or has a record a deal in any format that `batch`
    reads; `-` is standard input. A deal needs its points, its score or its whole play. The answer
    says what each column was taken for, and --column corrects that. --leader, --dealer and
    --after-tie are for the first deal.

    \b
    manille match evening.csv --variant manillen --dealer W
    """
    within = limits(options)
    with solver_for(options) as solver, searching(within):
        sheet = match_in(options["file"], options, within).scored(solver, within)
    for warning in sheet.warnings:
        warn(warning)
    if "as_json" in options:
        say_json(manille.to_record(sheet))
    else:
        say(show_sheet(sheet, spelling_for(options)))
