"""The four hands, worked out from the whole play."""

from collections.abc import Sequence

from ...errors import DealError, IllegalPlayError, OptionError
from ...game.card_sets import CARDS, number_of, set_of
from ...game.cards import SEAT_NUMBERS, SEATS, Card, Seat, Trump
from ...game.rules import Rules, trump_number
from ...game.state import State
from ...messages import either, worded
from ...notation.play import players_of

Hands = tuple[tuple[Card, ...], ...]

_PLACES_NAMED = 3


def hands_of_play(played: Sequence[Card], leader: Seat, trump: Trump, rules: Rules) -> Hands:
    """Names a card that is played twice or missing. `Position` names a revoke."""
    players = players_of(played, leader, trump, rules.pack)
    missing = [card for card in CARDS[rules.pack].values() if card not in played]
    for index, card in enumerate(played):
        if (first := played.index(card)) < index:
            raise IllegalPlayError.of(
                "card_played_twice" if len(missing) != 1 else "card_played_for_another",
                "play",
                in_trick=index // 4 + 1,
                seat=players[index],
                card=card,
                other_seat=players[first],
                trick=first // 4 + 1,
                other_card=missing[0] if missing else "",
            )
    name_missing_card(played, leader, trump, rules)
    if missing:
        raise OptionError.of(
            "play_too_short", "deal", count=len(missing), cards=" ".join(map(str, missing))
        )
    return held_by_players(played, players)


def held_by_players(played: Sequence[Card], players: Sequence[Seat]) -> Hands:
    turns = list(zip(played, players, strict=True))
    return tuple(tuple(card for card, player in turns if player == seat) for seat in SEATS)


def name_missing_card(
    played: Sequence[Card], leader: Seat, trump: Trump, rules: Rules, trick: int | None = None
) -> None:
    """If just one card is left out, raise an error that says where it would be legal."""
    missing = [card for card in CARDS[rules.pack].values() if card not in played]
    if len(missing) != 1 or len(played) + 1 != len(CARDS[rules.pack]):
        return
    places = []
    for index in range(len(played) + 1) if trick is None else range(4 * trick, 4 * trick + 4):
        whole = [*played[:index], *missing, *played[index:]]
        players = players_of(whole, leader, trump, rules.pack)
        if _is_legal(whole, players, trump, rules):
            places.append(worded("place", seat=players[index], trick=index // 4 + 1))
    said = worded("card_missing", card=missing[0])
    if places:
        named = [*places[:_PLACES_NAMED], *[worded("later")] * (len(places) > _PLACES_NAMED)]
        said = worded("card_missing_at", card=missing[0], fits=either(*named))
    if trick is not None:
        said = worded("trick_lacks_card", short_trick=trick + 1, fault=said)
    raise DealError(said, "play")


def _is_legal(played: Sequence[Card], players: Sequence[Seat], trump: Trump, rules: Rules) -> bool:
    sets = tuple(set_of(hand, rules.pack, "play") for hand in held_by_players(played, players))
    state, suit = State(sets, SEAT_NUMBERS[players[0]]), trump_number(rules, trump)
    for card in played:
        number = number_of(card, rules.pack, "play")
        if not state.legal(rules, suit) >> number & 1:
            return False
        state = state.after(number, rules, suit)
    return True
