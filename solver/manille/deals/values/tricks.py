"""The four hands, worked out from the play."""

from collections.abc import Sequence

from ...errors import DealError, IllegalPlayError, OptionError
from ...game.bidding import Bidding, missing_trump
from ...game.card_sets import CARDS
from ...game.cards import SEATS
from ...messages import either, worded

Hands = tuple[int, ...]  # a set of cards for each seat, from North

_PLACES_NAMED = 3


def hands_of_play(played: Sequence[int], bidding: Bidding) -> Hands:
    """Names a card that is played twice or missing. `Position` names a revoke."""
    if bidding.trump is None:
        raise missing_trump()
    names, state = CARDS[bidding.rules.pack], bidding.after_cards(played)
    missing = [names[card] for card in sorted(names.keys() - played)]
    if len({*played}) < len(played):
        index = next(index for index, card in enumerate(played) if card in played[:index])
        first = played.index(played[index])
        raise IllegalPlayError.of(
            "card_played_twice" if len(missing) != 1 else "card_played_for_another",
            "play",
            in_trick=index // 4 + 1,
            seat=SEATS[state.seats[index]],
            card=names[played[index]],
            other_seat=SEATS[state.seats[first]],
            trick=first // 4 + 1,
            other_card=missing[0] if missing else "",
        )
    if missing:
        name_missing_card(played, bidding)
        raise OptionError.of(
            "play_too_short", "deal", count=len(missing), cards=" ".join(map(str, missing))
        )
    return tuple(state.played_by())


def before_play(hands: Hands, played: Sequence[int], bidding: Bidding) -> Hands:
    """Hands that lack the cards played get them back, if that evens them."""
    if not played or any(hand >> played[0] & 1 for hand in hands):
        return hands
    given_back = bidding.after_cards(played).played_by()
    restored = tuple(hand | more for hand, more in zip(hands, given_back, strict=True))
    is_apart = sum(given_back).bit_count() == len(played) and not sum(given_back) & sum(hands)
    return restored if is_apart and len({*map(int.bit_count, restored)}) == 1 else hands


def name_missing_card(played: Sequence[int], bidding: Bidding, trick: int | None = None) -> None:
    """If just one card is left out, raise an error that says where it would be legal."""
    names = CARDS[bidding.rules.pack]
    if len(missing := [*names.keys() - played]) != 1 or len(played) + 1 != len(names):
        return
    places = []
    for index in range(len(played) + 1) if trick is None else range(4 * trick, 4 * trick + 4):
        whole = (*played[:index], *missing, *played[index:])
        end = bidding.after_cards(whole)
        if end.before(0).while_legal(whole).played == whole:
            places.append(worded("place", seat=SEATS[end.seats[index]], trick=index // 4 + 1))
    said = worded("card_missing", card=names[missing[0]])
    if places:
        if len(places) > _PLACES_NAMED:
            places[_PLACES_NAMED:] = [worded("later")]
        said = worded("card_missing_at", card=names[missing[0]], fits=either(*places))
    if trick is not None:
        said = worded("trick_lacks_card", short_trick=trick + 1, fault=said)
    raise DealError(said, "play")
