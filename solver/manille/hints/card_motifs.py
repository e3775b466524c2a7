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


class Found(NamedTuple):
    """`way` picks the motif's sentence. The first of the `cards` is the one that it turns on."""

    motif: Motif
    way: str
    cards: tuple[int, ...]
    seat: int | None = None
    number: int | None = None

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
    if facts.heads(card) and not facts.heads(other) and facts.fate(card) >= Fate.LIKELY:
        return Found(Motif.TAKES_TRICK, "takes_over", (card, facts.top))
    return None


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
    if facts.out & facts.trumps and not facts.is_trump(card):
        return Found(Motif.BRINGS_HOME, "trumps_out", (card,), number=_trumps_out(facts))
    return Found(Motif.BRINGS_HOME, "", (card,))


def _gives_least(facts: Facts, card: int, other: int) -> Found | None:
    if facts.worth(card) >= facts.worth(other) or facts.heads(card) or facts.heads(other):
        return None
    fate, cards = facts.fate(card), (other, facts.top)
    if fate is Fate.AT_RISK:
        return Found(Motif.GIVES_LEAST, "at_risk", cards, facts.threat(card)[0])
    if fate <= Fate.UP_TO_PARTNER:
        return Found(
            Motif.GIVES_LEAST, "lost" if fate is Fate.LOST else "open", cards, facts.holder
        )
    return None


def _counts_on_partner(facts: Facts, card: int, other: int) -> Found | None:
    if facts.worth(card) > facts.worth(other) and facts.fate(card) is Fate.UP_TO_PARTNER:
        return Found(Motif.GIVES_POINTS, "partner_last", (card, facts.top))
    return None


def _plays_high(facts: Facts, card: int, other: int) -> Found | None:
    """It leaves fewer cards that can beat it."""
    higher = facts.higher_out(card)
    is_above = facts.heads(card) and has(higher_than(other), card)
    if not (is_above and higher and facts.later) or higher == facts.higher_out(other):
        return None
    return Found(Motif.PLAYS_HIGH, "", (card,), number=higher.bit_count())


def _avoids_a_ruff(facts: Facts, card: int, other: int) -> Found | None:
    if suit_of(card) == suit_of(other) or facts.is_trump(other):
        return None
    for seat in facts.opponents:
        is_worse = facts.worth(other) > facts.worth(card) or not facts.may_trump(seat, card)
        if facts.may_trump(seat, other) and is_worse:
            return Found(Motif.AVOIDS_RUFF, "void", (other,), seat)
    return None


def _fears_a_ruff(facts: Facts, card: int, other: int) -> Found | None:
    left = facts.out_in_suit(other).bit_count()
    is_safer = facts.is_trump(card) or facts.out_in_suit(card).bit_count() > left
    may_trump = any(facts.may[seat] & facts.trumps for seat in facts.opponents)
    if facts.is_open or facts.is_trump(other) or not (may_trump and is_safer):
        return None
    return (
        Found(Motif.KEEPS_CARD, "few_out", (other,), number=left) if 0 < left <= _FEW_OUT else None
    )


def _leads_for_a_ruff(facts: Facts, card: int, other: int) -> Found | None:
    needs_it = facts.fate(card) < Fate.LIKELY  # a master wins without
    if (
        needs_it
        and facts.may_trump(facts.partner, card)
        and not facts.may_trump(facts.partner, other)
    ):
        return Found(Motif.PARTNER_TRUMPS, "void", (card,), facts.partner)
    return None


def _draws_trumps(facts: Facts, card: int, other: int) -> Found | None:
    theirs = (facts.may[facts.opponents[0]] | facts.may[facts.opponents[1]]) & facts.trumps
    if not (facts.is_trump(card) and theirs) or facts.is_trump(other):
        return None
    way = "leads" if facts.higher_out(card) else "master"
    return Found(Motif.DRAWS_TRUMPS, way, (other,), number=_trumps_out(facts))


def _cashes_a_master(facts: Facts, card: int, other: int) -> Found | None:
    fate = facts.fate(card)
    if facts.higher_out(card) or fate < Fate.LIKELY:
        return None
    if facts.higher_out(other):
        return Found(Motif.CASHES_MASTER, "safe" if fate is Fate.SAFE else "likely", (card,))
    left = facts.out_in_suit(card).bit_count()
    if (
        fate is Fate.LIKELY
        and left > facts.out_in_suit(other).bit_count()
        and not facts.is_trump(other)
    ):
        return Found(Motif.CASHES_MASTER, "more_out", (card,), number=left)
    return None


def _leads_to_partner(facts: Facts, card: int, other: int) -> Found | None:
    higher = facts.higher_out(card)
    if not higher or suit_of(card) == suit_of(other):
        return None
    top = highest_in(higher)
    is_partners = not any(has(facts.may[seat], top) for seat in facts.opponents)
    is_master = not facts.hand & higher_than(top)
    return Found(Motif.LEADS_TO_PARTNER, "", (top,)) if is_partners and is_master else None


def _forces_out(facts: Facts, card: int, other: int) -> Found | None:
    """One card that is out stands over the hand's best of the suit."""
    rest = facts.holding(card) & ~(1 << card)
    if not rest or suit_of(card) == suit_of(other):
        return None
    best = highest_in(rest)
    higher = facts.higher_out(best)
    is_theirs = any(facts.may[seat] & higher for seat in facts.opponents)
    if higher.bit_count() == 1 and is_theirs and facts.higher_out(card) & higher:
        return Found(Motif.FORCES_OUT, "one_out", (best, highest_in(higher)))
    return None


def _leads_low(facts: Facts, card: int, other: int) -> Found | None:
    theirs = facts.higher_out(other) & (
        facts.may[facts.opponents[0]] | facts.may[facts.opponents[1]]
    )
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
    if not facts.higher_out(other) and facts.higher_out(card):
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
    if length > facts.holding(other).bit_count() and facts.out_in_suit(card):
        return Found(Motif.SETS_UP_SUIT, "", (card,), number=length)
    return None


def _keeps_the_better(facts: Facts, card: int, other: int) -> Found | None:
    """Fewer cards stand over the other, so it has the better hope of a trick."""
    above = facts.higher_out(other).bit_count()
    if 0 < above < facts.higher_out(card).bit_count():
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
    _makes_a_void,
    _keeps_a_guard,
    _keeps_a_winner,
    _plays_high,
    _shortens_a_suit,
    _sets_up_a_suit,
    _keeps_the_better,
    _keeps_the_points,
)
_OF_A_REPLY: tuple[Test, ...] = (
    _feeds_partner,
    _takes_the_trick,
    _shuts_out,
    _wins_cheaply,
    _brings_home,
    _takes_over,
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


def motifs_of(facts: Facts, card: int, other: int) -> Iterator[Found]:
    for test in _OF_A_REPLY if facts.trick else _OF_A_LEAD:
        if found := test(facts, card, other):
            yield found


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
