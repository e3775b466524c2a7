"""What the score of a deal does to the chance of winning the match."""

from collections import defaultdict
from functools import lru_cache
from math import erf, sqrt

from ..game.bidding import Bidding, choosing_seat
from ..game.card_sets import set_of
from ..game.cards import Pack, Seat
from ..game.rules import Chooser, Rules, points_in
from .equity_table import Prospects, Race

# How deals go among hint players, in shares of a deal's points. The side that chooses trump takes
# so much above half, where trump is named and where it is turned, with this standard deviation.
_DEALS = {
    Pack.FRENCH_32: (0.09, 0.035, 0.21),
    Pack.SPANISH_40: (0.075, 0.025, 0.2),
    Pack.SPANISH_48: (0.045, 0.02, 0.175),
}
_PASSING = 0.035  # that the choice to pass adds
_NO_TRUMP, _DOUBLED = 0.25, 0.25  # of the deals, where the rules allow it


@lru_cache(maxsize=32)
def _race(rules: Rules) -> Race:
    named, turned, deviation = _DEALS[rules.pack]
    total, is_turned = rules.total_points, rules.chooser is Chooser.TURNED
    edge, half = total * (turned if is_turned else named + _PASSING * rules.may_pass), total // 2

    def at_most(lead: int) -> float:
        if not -half <= lead < half:
            return float(lead >= half)
        return (1 + erf((lead + 0.5 - edge) / (total * deviation * sqrt(2)))) / 2

    no_trump = _NO_TRUMP * (rules.no_trump and not is_turned)
    doubled = _DOUBLED * bool(rules.double_multipliers)
    twice = no_trump * doubled
    shares = {1: 1 - no_trump - doubled + twice, 2: no_trump + doubled - 2 * twice, 4: twice}
    gains: dict[int, float] = defaultdict(float)
    for lead in range(-half, half + 1):
        for multiplier, share in shares.items():
            score = lead * min(multiplier, rules.max_multiplier or multiplier)
            gains[score] += share * (at_most(lead) - at_most(lead - 1))
    return Race(rules.target, dict(gains), len(rules.double_multipliers))


def prospects_of(bidding: Bidding, seat: Seat) -> Prospects | None:
    """None unless the bidding has the match score."""
    rules, start, turned = bidding.rules, bidding.start, bidding.turned
    if start is None:
        return None
    bonus = points_in(set_of([turned], rules.pack, "turned"), rules) if turned else 0
    ties = min(bidding.ties + 1, 8) if rules.ties_accumulate else 1
    return Prospects(
        race=_race(rules),
        needs=(rules.target - start.of(seat), rules.target - start.of(seat.after())),
        bonuses=(bonus, 0) if seat.side == bidding.dealer.side else (0, bonus),
        chooses_next=choosing_seat(rules, bidding.leader.after()).side == seat.side,
        after_tie=2**ties if rules.tie_doubles_next else 1,
    )
