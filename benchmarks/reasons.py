"""How often a reason says nothing, where the choice matters. `--show` prints some to read."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

import manille
from manille import CardHint, Motif, Position, Rules

from .measuring import Row, argument_parser, report

_EMPTY = (Motif.ABOUT_EQUAL, Motif.ON_BALANCE, Motif.WINS_CARD)


def hints_that_matter(
    variant: str, level: str, deals: int, seed: int
) -> Iterator[tuple[Position, CardHint]]:
    """In deals that the level plays itself, where some card is a point worse than the best."""
    rules = Rules.of(variant)
    for number, deal in zip(range(deals), manille.random_deals(rules, seed=seed), strict=False):
        position = Position(deal, rules.trumps[number % len(rules.trumps)])
        while position.to_play:
            hint = manille.suggest_card(position.view(), level=level)
            points = [each.mean_points for each in hint.cards]
            if points and points[0] - min(points) >= 1:
                yield position, hint
            position = position.play(hint.best)


def described(position: Position, hint: CardHint) -> str:
    hand, trick = (" ".join(map(str, each)) for each in (position.hand(hint.seat), position.trick))
    text = hint.reason.text if hint.reason else ""
    return (
        f"{hint.seat} holds {hand}; trump {position.trump}; trick [{trick}]: {hint.best}\n  {text}"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--show", type=int, default=0, help="so many of each level and variant")
    options = parser.parse_args()
    rows: list[Row] = []
    for level in ("quick", "strong"):
        for variant, deals in (("manillen", 40), ("malilla", 15), ("botifarra", 10)):
            count = max(int(deals * options.scale), 1)
            found = [*hints_that_matter(variant, level, count, options.seed)]
            for position, hint in found[:: max(len(found) // (options.show or 1), 1)][
                : options.show
            ]:
                print(described(position, hint))
            motifs = Counter(hint.reason.motif for _, hint in found if hint.reason)
            share = sum(motifs[each] for each in _EMPTY) / len(found)
            half = 1.96 * sqrt(share * (1 - share) / len(found))
            figures = {"hints": len(found), "empty, %": 100 * share, "95%, ±": 100 * half}
            rows.append({"level": level, "variant": variant, **figures})
    report({"Reasons": rows}, options.json)


if __name__ == "__main__":
    main()
