"""What one card does that another does not, in the terms of the table.

Each motif is a test of the facts, for a better `card` and an `other`. What it finds is true of
every deal that fits the view, whether or not it is why the card is better.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..game.card_sets import has, higher_than, highest_in, lowest_in, numbers_in, suit_of
from .facts import Facts, Fate
from .reasons import Motif

_FEW_OUT = 2  # cards of a suit among three hands, so that at least one of them is void
_FEW_ABOVE = 2  # higher cards, under which a card still has some hope
_MANY_TRUMPS = 3  # with which a player can go on drawing, though others hold the best


class Found(NamedTuple):
    """`way` picks the motif's sentence. The first of the `cards` is the one that it turns on."""

    motif: Motif
    way: str
    cards: tuple[int, ...]
    seat: int | None = None
    number: int | None = None
    comes_first: bool = False  # it is what is wrong with a card that was asked about

    @property
    def is_slight(self) -> bool:
        """Whether it is true of so many cards that it seldom is the cause."""
        ways = ("richer", "fewer_above", "trump", "master", "shorter")
        return self.motif is Motif.SETS_UP_SUIT or self.way in ways


Test = Callable[[Facts, int, int], Found | None]


def _feeds_partner(facts: Facts, card: int, other: int) -> Found | None:
    if facts.holder != facts.partner or facts.heads(card):
        return None
    fate, is_richer = facts.fate(card), facts.worth(card) > facts.worth(other)
    if fate >= Fate.LIKELY and facts.heads(other) and not is_richer:
        way = "partner_wins" if fate is Fate.SAFE else "partner_holds"
        return Found(Motif.KEEPS_CARD, way, (other, facts.top))
    if not is_richer:
        return None
    way = {Fate.SAFE: "safe", Fate.LIKELY: "likely"}.get(fate, "at_risk")
    if fate is Fate.SAFE and facts.heads(other) and facts.is_trump(other):
        way = "no_trumping"
    return Found(Motif.GIVES_POINTS, way, (card, facts.top))


def _takes_the_trick(facts: Facts, card: int, other: int) -> Found | None:
    if not facts.heads(card) or facts.heads(other):
        return None
    richest = max((*facts.trick, card), key=facts.worth)
    if facts.holder != facts.partner:
        is_ruff = suit_of(card) != suit_of(facts.top)
        return Found(Motif.TAKES_TRICK, "trumps" if is_ruff else "beats", (richest, facts.top))
    if facts.fate(card) > facts.fate(other) and (seat := facts.threat(other)[0]) >= 0:
        return Found(Motif.TAKES_TRICK, "protects", (richest, facts.top), seat)
    return None


def _takes_over(facts: Facts, card: int, other: int) -> Found | None:
    is_above = facts.holder == facts.partner and facts.heads(card) and not facts.heads(other)
    if not is_above or facts.fate(card) < Fate.LIKELY:
        return None
    winners = [
        each
        for each in numbers_in(facts.hand & ~facts.holding(card))
        if _is_winner(facts, each) and not facts.is_trump(each)
    ]
    if winners:
        return Found(Motif.TAKES_TRICK, "to_cash", (max(winners, key=facts.worth), facts.top))
    return Found(Motif.TAKES_TRICK, "takes_over", (card, facts.top))


def _is_winner(facts: Facts, card: int) -> bool:
    """Whether it is the best of its suit, and has a fair hope of not being trumped."""
    is_short = facts.out_in_suit(card).bit_count() <= _FEW_OUT and facts.theirs & facts.trumps
    is_exposed = is_short or any(facts.may_trump(seat, card) for seat in facts.opponents)
    return not facts.higher_out(card) and (facts.is_trump(card) or not is_exposed)


def _shuts_out(facts: Facts, card: int, other: int) -> Found | None:
    if not (facts.heads(card) and facts.heads(other)) or facts.fate(card) < Fate.LIKELY:
        return None
    seat, beaters = facts.threat(other)
    if not beaters:
        return None
    return Found(Motif.TAKES_TRICK, "shuts_out", (card, lowest_in(beaters)), seat)


def _wins_cheaply(facts: Facts, card: int, other: int) -> Found | None:
    if not (facts.heads(card) and has(higher_than(card), other)):
        return None
    if facts.fate(card) >= Fate.LIKELY:
        is_enough = facts.fate(card) >= facts.fate(other)
        way = "" if facts.fate(card) is Fate.SAFE else "likely"
        return Found(Motif.WINS_CHEAPLY, way, (other,)) if is_enough else None
    seat, beaters = facts.threat(other)
    if beaters:
        return Found(Motif.GIVES_LEAST, "beaten_too", (other, lowest_in(beaters)), seat)
    between = facts.higher_out(card) & ~higher_than(other)
    return Found(Motif.KEEPS_CARD, "to_catch", (other, highest_in(between))) if between else None


def _brings_home(facts: Facts, card: int, other: int) -> Found | None:
    is_richer = facts.worth(card) > facts.worth(other)
    if not (is_richer and facts.heads(card)) or facts.fate(card) < max(
        Fate.LIKELY, facts.fate(other)
    ):
        return None
    if higher := facts.higher_out(card):
        return Found(Motif.BRINGS_HOME, "higher_out", (card, lowest_in(higher)))
    if not facts.heads(other) or not (facts.trick or _is_winner(facts, card)):
        return None
    if facts.theirs & facts.trumps and not facts.is_trump(card):
        return Found(Motif.BRINGS_HOME, "trumps_out", (card,), number=_trumps_out(facts))
    return Found(Motif.BRINGS_HOME, "", (card,))


def _gives_least(facts: Facts, card: int, other: int) -> Found | None:
    if facts.worth(card) >= facts.worth(other) or facts.heads(card) or facts.heads(other):
        return None
    fate, cards = facts.fate(card), (other, facts.top)
    if fate is Fate.AT_RISK:
        return Found(Motif.GIVES_LEAST, "at_risk", cards, facts.threat(card)[0])
    if fate > Fate.UP_TO_PARTNER:
        return None
    may_beat = facts.may[facts.partner] & higher_than(facts.top)
    way = "lost" if fate is Fate.LOST else "open" if may_beat else "unless_trumped"
    return Found(Motif.GIVES_LEAST, way, cards, facts.holder)


def _counts_on_partner(facts: Facts, card: int, other: int) -> Found | None:
    if facts.worth(card) > facts.worth(other) and facts.fate(card) is Fate.UP_TO_PARTNER:
        return Found(Motif.GIVES_POINTS, "partner_last", (card, facts.top))
    return None


def _plays_high(facts: Facts, card: int, other: int) -> Found | None:
    """It leaves fewer cards that can beat it."""
    higher = facts.higher_out(card)
    is_above = facts.heads(card) and has(higher_than(other), card)
    is_high = 0 < higher.bit_count() <= _FEW_ABOVE
    if not (is_above and is_high and facts.later) or higher == facts.higher_out(other):
        return None
    return Found(Motif.PLAYS_HIGH, "", (card,), number=higher.bit_count())


def _avoids_a_ruff(facts: Facts, card: int, other: int) -> Found | None:
    if suit_of(card) == suit_of(other) or facts.is_trump(other):
        return None
    if facts.is_open and facts.may[facts.opponents[0]] & higher_than(other):
        return None  # it is beaten before it comes to that
    for seat in facts.opponents:
        is_worse = facts.worth(other) > facts.worth(card) or not facts.may_trump(seat, card)
        if facts.may_trump(seat, other) and is_worse:
            return Found(Motif.AVOIDS_RUFF, "void", (other,), seat)
    return None


def _fears_a_ruff(facts: Facts, card: int, other: int) -> Found | None:
    left = facts.out_in_suit(other).bit_count()
    is_safer = facts.is_trump(card) or facts.out_in_suit(card).bit_count() > left
    if facts.is_open or facts.is_trump(other) or not (facts.theirs & facts.trumps and is_safer):
        return None
    return (
        Found(Motif.KEEPS_CARD, "few_out", (other,), number=left) if 0 < left <= _FEW_OUT else None
    )


def _is_beaten(facts: Facts, card: int, other: int) -> Found | None:
    higher = facts.theirs & higher_than(other)
    if not (higher and _is_winner(facts, card)):
        return None
    beater = lowest_in(higher)
    holder = next(seat for seat in facts.opponents if has(facts.may[seat], beater))
    return Found(
        Motif.CASHES_MASTER, "other_beaten", (other, beater), holder if facts.is_open else None
    )


def _leads_for_a_ruff(facts: Facts, card: int, other: int) -> Found | None:
    needs_it = facts.fate(card) < Fate.LIKELY  # a master wins without
    is_overtrumped = facts.may_trump(facts.opponents[1], card)
    may_trump = facts.may_trump(facts.partner, card) and not facts.may_trump(facts.partner, other)
    if needs_it and may_trump and not is_overtrumped:
        return Found(Motif.PARTNER_TRUMPS, "void", (card,), facts.partner)
    return None


def _draws_trumps(facts: Facts, card: int, other: int) -> Found | None:
    """To draw them takes the best trump, or more to lead, or a partner who has those."""
    if not (facts.is_trump(card) and facts.theirs & facts.trumps) or facts.is_trump(other):
        return None
    if not facts.higher_out(card):
        way = "master"
    elif facts.partner_named and facts.may[facts.partner] & facts.trumps:
        way = "for_partner"
    elif facts.holding(card).bit_count() >= min(_MANY_TRUMPS, _trumps_out(facts) + 1):
        way = "leads"
    else:
        return None
    return Found(Motif.DRAWS_TRUMPS, way, (other,), number=_trumps_out(facts))


def _cashes_a_master(facts: Facts, card: int, other: int) -> Found | None:
    is_safe = facts.fate(card) is Fate.SAFE
    if facts.higher_out(card) or not (is_safe or _is_winner(facts, card)):
        return None
    left = facts.out_in_suit(card).bit_count()
    if facts.higher_out(other):
        return Found(Motif.CASHES_MASTER, "safe" if is_safe else "likely", (card,))
    if not is_safe and left > facts.out_in_suit(other).bit_count() and not facts.is_trump(other):
        return Found(Motif.CASHES_MASTER, "more_out", (card,), number=left)
    return None


def _wins_or_forces(facts: Facts, card: int, other: int) -> Found | None:
    left = facts.out_in_suit(card).bit_count()
    if left and not (facts.higher_out(card) or _is_winner(facts, card)) and facts.higher_out(other):
        return Found(Motif.FORCES_TRUMP, "or_wins", (card,))
    return None


def _leads_to_partner(facts: Facts, card: int, other: int) -> Found | None:
    higher = facts.higher_out(card)
    if not higher or suit_of(card) == suit_of(other):
        return None
    top = highest_in(higher)
    is_partners = not has(facts.theirs, top)
    is_master = not facts.hand & higher_than(top)
    return Found(Motif.LEADS_TO_PARTNER, "", (top,)) if is_partners and is_master else None


def _forces_out(facts: Facts, card: int, other: int) -> Found | None:
    """One card that is out stands over the hand's best of the suit."""
    rest = facts.holding(card) & ~(1 << card)
    if not rest or suit_of(card) == suit_of(other):
        return None
    best = highest_in(rest)
    higher = facts.higher_out(best)
    if higher.bit_count() == 1 and higher & facts.theirs and facts.higher_out(card) & higher:
        return Found(Motif.FORCES_OUT, "one_out", (best, highest_in(higher)))
    return None


def _leads_low(facts: Facts, card: int, other: int) -> Found | None:
    theirs = facts.theirs & higher_than(other)
    if theirs and facts.worth(card) < facts.worth(other):
        return Found(Motif.LEADS_LOW, "", (other, lowest_in(theirs)))
    return None


def _makes_them_trump(facts: Facts, card: int, other: int) -> Found | None:
    for seat in facts.opponents:
        if facts.may_trump(seat, card) and not facts.may_trump(seat, other):
            return Found(Motif.FORCES_TRUMP, "", (card,), seat)
    return None


def _keeps_a_guard(facts: Facts, card: int, other: int) -> Found | None:
    """The other card can be thrown under a higher one, in place of a card that counts."""
    holding = facts.holding(other)
    best = highest_in(holding)
    higher = facts.higher_out(best)
    is_needed = holding.bit_count() - 1 == higher.bit_count() > 0
    if best == other or suit_of(card) == suit_of(other) or not (is_needed and facts.worth(best)):
        return None
    return Found(Motif.KEEPS_GUARD, "", (best, lowest_in(higher)))


def _keeps_a_winner(facts: Facts, card: int, other: int) -> Found | None:
    if facts.is_trump(other) and not facts.is_trump(card):
        return Found(Motif.KEEPS_CARD, "trump", (other,))
    if _is_winner(facts, other) and facts.higher_out(card):
        return Found(Motif.KEEPS_CARD, "master", (other,))
    return None


def _makes_a_void(facts: Facts, card: int, other: int) -> Found | None:
    length, rival = facts.holding(card).bit_count(), facts.holding(other).bit_count()
    may_trump = facts.hand & facts.trumps and not facts.is_trump(card) and facts.out_in_suit(card)
    if not may_trump or (length >= rival and not facts.is_trump(other)):
        return None
    return Found(Motif.MAKES_VOID, "last", (card,)) if length == 1 else None


def _shortens_a_suit(facts: Facts, card: int, other: int) -> Found | None:
    length = facts.holding(card).bit_count()
    may_trump = facts.hand & facts.trumps and not facts.is_trump(card)
    if may_trump and length == 2 < facts.holding(other).bit_count():
        return Found(Motif.MAKES_VOID, "shorter", (card,))
    return None


def _sets_up_a_suit(facts: Facts, card: int, other: int) -> Found | None:
    length = facts.holding(card).bit_count()
    out = facts.out_in_suit(card).bit_count()
    is_long = length > max(facts.holding(other).bit_count(), 2) and 0 < out <= 2 * length - 2
    if is_long and not facts.is_trump(card):
        return Found(Motif.SETS_UP_SUIT, "", (card,), number=length)
    return None


def _keeps_the_better(facts: Facts, card: int, other: int) -> Found | None:
    """Fewer cards stand over the other, so it has the better hope of a trick."""
    above = facts.higher_out(other).bit_count()
    if 0 < above <= _FEW_ABOVE and above < facts.higher_out(card).bit_count():
        return Found(Motif.KEEPS_CARD, "fewer_above", (other,), number=above)
    return None


def _keeps_the_points(facts: Facts, card: int, other: int) -> Found | None:
    if facts.worth(other) > facts.worth(card):
        return Found(Motif.KEEPS_CARD, "richer", (other,), number=facts.worth(other))
    return None


def _trumps_out(facts: Facts) -> int:
    return (facts.out & facts.trumps).bit_count()


# In the order in which a player would think of them.
_OF_A_LEAD: tuple[Test, ...] = (
    _avoids_a_ruff,
    _leads_for_a_ruff,
    _draws_trumps,
    _cashes_a_master,
    _leads_to_partner,
    _leads_low,
    _brings_home,
    _makes_them_trump,
    _forces_out,
    _fears_a_ruff,
    _wins_or_forces,
    _makes_a_void,
    _keeps_a_guard,
    _keeps_a_winner,
    _plays_high,
    _shortens_a_suit,
    _sets_up_a_suit,
    _keeps_the_better,
    _keeps_the_points,
)
_FAULTS_OF_A_LEAD: tuple[Test, ...] = (_avoids_a_ruff, _is_beaten, _leads_low, _fears_a_ruff)
_OF_A_REPLY: tuple[Test, ...] = (
    _feeds_partner,
    _takes_the_trick,
    _shuts_out,
    _wins_cheaply,
    _takes_over,
    _brings_home,
    _gives_least,
    _counts_on_partner,
    _plays_high,
    _keeps_a_winner,
    _keeps_a_guard,
    _makes_a_void,
    _keeps_the_better,
    _shortens_a_suit,
    _keeps_the_points,
)


def motifs_of(facts: Facts, card: int, other: int, is_asked: bool = False) -> Iterator[Found]:
    """If a player has asked about the other card, what puts its points at risk comes first."""
    for test in _FAULTS_OF_A_LEAD if is_asked and not facts.trick and facts.worth(other) else ():
        if found := test(facts, card, other):
            yield found._replace(comes_first=True)
    for test in _OF_A_REPLY if facts.trick else _OF_A_LEAD:
        if found := test(facts, card, other):
            yield found


def why_equal(facts: Facts, card: int, other: int) -> tuple[str, int | None]:
    """The way in which two cards are alike, and any points by which they differ."""
    fate, apart = facts.fate(card), abs(facts.worth(card) - facts.worth(other))
    if apart:
        return "points", apart
    if fate is facts.fate(other) and fate in (Fate.LOST, Fate.SAFE):
        return "won" if fate is Fate.SAFE else "lost", None
    if facts.trick:
        return "" if facts.heads(card) or facts.heads(other) else "under", None
    return "beaten" if facts.higher_out(card) and facts.higher_out(other) else "", None


def is_alike(found: Found, card: int, again: Found, its_card: int) -> bool:
    """Whether the same was found of two cards."""
    cards = tuple(its_card if each == card else each for each in found.cards)
    return found._replace(cards=cards) == again


def tempting(facts: Facts, legal: int) -> set[int]:
    """What a player does without thinking: cash a master, win cheaply, or throw the lowest."""
    cards = [*numbers_in(legal)]
    lowest = min(cards, key=lambda card: (facts.is_trump(card), facts.worth(card), -card % 16))
    if not facts.trick:
        return {lowest, *(card for card in cards if not facts.higher_out(card))}
    winners = [card for card in cards if facts.heads(card)]
    return {lowest, *winners[:1], *winners[-1:]}
