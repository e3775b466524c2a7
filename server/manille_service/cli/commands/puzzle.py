"""`manille puzzle`: write endings to solve."""

from pathlib import Path

import click

from manille import review, solve
from manille.checks import whole_number
from manille.deals.values.options import rules_from
from manille.deals.values.to_options import filled_in, position_keys
from manille.limits import Limits
from manille.notation.options import RawOptions
from manille.questions.puzzle import Grade, PosePuzzle

from ..asking import say_json
from ..flags import takes
from ..inputs import command, require_replaceable

_MOST_ON_PAPER = 1000


@command
@click.option("--count", type=int, default=1, metavar="N", help="How many. Default: 1.")
@click.option(
    "--grade",
    type=click.Choice([*map(str, Grade)]),
    default="medium",
    help="Three, four or six tricks are left. Default: medium.",
)
@click.option(
    "--html", type=click.Path(dir_okay=False), help="Also write a page of problems and solutions."
)
@takes("seed variant set language")
def puzzle(options: RawOptions) -> None:
    """Write endings in which one lead is best, and the obvious one is not.

    Each is a batch record in which South leads, with the `best` card, the `obvious` one and the
    `reason`. The first has the seed that is given, the next one more, and so on.

    \b
    manille puzzle --variant manillen --grade hard --count 4 --html puzzles.html
    """
    rules, first = rules_from(options), options.get("seed", 0)
    language, printed = options.get("language", "en"), []
    if "html" in options:
        require_replaceable(Path(options["html"]))
    most = _MOST_ON_PAPER if "html" in options else 10**6
    for seed in range(first, first + whole_number(options["count"], "count", 0, most)):
        position, best, obvious = PosePuzzle(rules, seed, Grade(options["grade"])).answer(Limits())
        reason = review(position.play(obvious), language=language).plays[0].reason
        answer = {"best": str(best), "obvious": str(obvious), "reason": reason and reason.text}
        say_json({"id": str(seed), **filled_in(position_keys(position)), "lang": "en", **answer})
        if "html" in options:
            printed.append((position, solve(position, "line"), reason))
    if "html" in options:
        from ...render.pages import puzzles_page  # Jinja is slow to import

        Path(options["html"]).write_text(puzzles_page(printed, language), "utf-8")
