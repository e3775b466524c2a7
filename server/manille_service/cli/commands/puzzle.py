"""`manille puzzle`: write endings to solve."""

import click

from manille import review
from manille.checks import whole_number
from manille.deals.values.options import rules_from
from manille.deals.values.to_options import filled_in, position_keys
from manille.limits import Limits
from manille.notation.options import RawOptions
from manille.questions.puzzle import Grade, PosePuzzle

from ..asking import say_json
from ..flags import takes
from ..inputs import command


@command
@click.option("--count", type=int, default=1, metavar="N", help="How many. Default: 1.")
@click.option(
    "--grade",
    type=click.Choice([*map(str, Grade)]),
    default="medium",
    help="Three, four or six tricks are left. Default: medium.",
)
@takes("seed variant set language")
def puzzle(options: RawOptions) -> None:
    """Write endings in which one lead is best, and the obvious one is not.

    Each is a batch record in which South leads, with the `best` card, the `obvious` one and the
    `reason`. The first has the seed that is given, the next one more, and so on.

    \b
    manille puzzle --variant manillen --grade hard --count 4
    """
    rules, first = rules_from(options), options.get("seed", 0)
    for seed in range(first, first + whole_number(options["count"], "count", 0, 10**6)):
        position, best, obvious = PosePuzzle(rules, seed, Grade(options["grade"])).answer(Limits())
        reason = (
            review(position.play(obvious), language=options.get("language", "en")).plays[0].reason
        )
        answer = {"best": str(best), "obvious": str(obvious), "reason": reason and reason.text}
        say_json({"id": str(seed), **filled_in(position_keys(position)), "lang": "en", **answer})
