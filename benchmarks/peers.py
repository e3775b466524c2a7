"""The solvers that this one is timed against. Both play other games."""

from collections.abc import Callable

from endplay.dds import solve_board
from endplay.dds.solve import SolveMode
from endplay.types import Deal as BridgeDeal
from endplay.types import Denom, Player

from manille import Call, Deal, Position, Seat

BRIDGE_RANKS = "AKQJT98765432"
PLAIN_TRICKS = {
    "card_points": (0, 0, 0, 0, 0),
    "trick_points": 1,
    "must_win": False,
    "no_trump": True,
}


def bridge_deal(position: Position) -> BridgeDeal:
    """Each card keeps its suit and its order of strength."""
    pack = position.rules.pack
    to_bridge = str.maketrans(pack.ranks, BRIDGE_RANKS[: len(pack.ranks)])
    deal = BridgeDeal("N:" + str(position.deal)[2:].translate(to_bridge))
    trump = position.trump
    deal.trump = Denom.nt if trump is Call.NO_TRUMP else Denom(pack.suits.index(trump))
    deal.first = Player(list(Seat).index(position.leader))
    return deal


def dds_solve(position: Position) -> Callable[[], object]:
    deal = bridge_deal(position)
    return lambda: solve_board(deal, SolveMode.OptimalOne)


def colver_four_solves(deal: Deal) -> Callable[[], object]:
    import colver  # only the `bench` extra has it, and the tests use this module too

    suits = deal.rules.pack.suits
    hands = [
        [8 * suits.index(card.suit) + "789JQKTA".index(card.rank) for card in hand]
        for hand in deal.hands
    ]
    solve: Callable[[], object] = colver.Env.deal_with_hands(3, hands).solve_all_suits
    return solve
