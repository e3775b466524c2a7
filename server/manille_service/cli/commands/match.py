"""`manille match`: keep the score of a match."""

import click

import manille
from manille.notation.options import RawOptions

from ...render.sheets import show_sheet
from ...render.words import read_names
from ..asking import limits, say_json, solver_for
from ..flags import FILE, GAME, SERVICE, SITTING, takes
from ..inputs import command, match_in
from ..progress import searching
from ..speaking import say, terminal, warn


@command
@click.argument("file")
@takes("start names", SITTING, GAME, FILE, "json threads timeout", SERVICE)
def match(options: RawOptions) -> None:
    """Keep the score sheet of a match.

    FILE is a score sheet as a club keeps it, or has a record a deal in any format that `batch`
    reads; `-` is standard input. A deal needs its points, its score or its whole play. The answer
    says what each column was taken for. A sheet that can be read in several ways gets a question,
    which --column or --row settles. --leader, --dealer and --after-tie are for the first deal.

    \b
    manille match evening.csv --variant manillen --dealer W
    """
    within = limits(options)
    read_names(options.get("names"))
    with solver_for(options) as solver, searching(within):
        sheet = match_in(options["file"], options, within).scored(solver, within)
    for warning in sheet.warnings:
        warn(warning)
    if "as_json" in options:
        say_json(manille.to_record(sheet))
    else:
        say(show_sheet(sheet, terminal()))
