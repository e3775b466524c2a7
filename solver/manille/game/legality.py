"""The one definition of legal play, on numbered cards."""

from collections.abc import Iterator
from enum import StrEnum

from .card_sets import has, higher_than, lowest_in, suit_bits, suit_of, top_of, top_ranks
from .rules import Rules, counting_ranks


class Duty(StrEnum):
    """The rules of play. Each is the id of the clause that says what it asks of a player."""

    FOLLOW = "must_follow"
    WIN = "must_win"
    UNDERTRUMP = "must_undertrump"
    UNDERTRUMP_BAN = "undertrump_ban"
    SEVEN_RULE = "seven_rule"
    OBLIGADA = "obligada"


def best_place(trick: tuple[int, ...], trump: int) -> int:
    """Where in the trick the card that holds it lies."""
    best = trick[0]
    for card in trick:
        if suit_of(card) == suit_of(best):
            best = min(best, card)
        elif suit_of(card) == trump:
            best = card
    return trick.index(best)


def _lowest_of_each_suit(hand: int) -> int:
    holdings = (hand & suit_bits(suit) for suit in range(4))
    return sum(1 << lowest_in(holding) for holding in holdings if holding)


def _duties(
    rules: Rules, trump: int, led: int, trick: tuple[int, ...], hand: int
) -> Iterator[tuple[Duty, int]]:
    """Each rule in force, in order, with the cards that it allows."""
    suit_led, trumps = suit_bits(suit_of(trick[0])), suit_bits(trump)
    place = best_place(trick, trump)
    best = trick[place]
    trump_holds = suit_of(best) == trump
    winners = higher_than(best) | (0 if trump_holds else trumps)
    partner_holds = place == len(trick) - 2
    follows = hand & suit_led != 0

    yield Duty.FOLLOW, suit_led
    if rules.must_win and (rules.beat_partner or not partner_holds):
        yield Duty.WIN, winners
    if rules.must_undertrump and trump_holds and not (partner_holds or follows or hand & winners):
        yield Duty.UNDERTRUMP, trumps
    if rules.undertrump_ban and trump_holds and not follows:
        yield Duty.UNDERTRUMP_BAN, winners | ~trumps
    if rules.seven_rule and not follows:
        barred = sum(1 << top_of(suit) for suit in range(4) if not has(led, suit))
        yield Duty.SEVEN_RULE, ~barred | trumps
    if rules.obligada:
        may_count = partner_holds or (len(trick) == 1 and (rules.second_hand_counts or not follows))
        counting = top_ranks(counting_ranks(rules)) if may_count else 0
        yield Duty.OBLIGADA, winners | _lowest_of_each_suit(hand) | counting


def legal_cards(rules: Rules, trump: int, led: int, trick: tuple[int, ...], hand: int) -> int:
    """The cards that a hand may play to a trick. `led` has a bit for each suit led so far."""
    legal = hand
    if trick:
        for _, allowed in _duties(rules, trump, led, trick, hand):
            legal = legal & allowed or legal  # a rule that would leave no card is skipped
    return legal


def broken_duty(
    rules: Rules, trump: int, led: int, trick: tuple[int, ...], hand: int, card: int
) -> Duty | None:
    """The first rule that bars a card of the hand, if any does."""
    legal = hand
    if trick:
        for duty, allowed in _duties(rules, trump, led, trick, hand):
            legal = legal & allowed or legal
            if not has(legal, card):
                return duty
    return None
