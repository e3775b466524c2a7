"""The four hands, worked out from the whole play."""

from collections.abc import Sequence

from ..errors import DealError, IllegalPlayError, OptionError
from ..game.cards import (
    CARDS,
    SEAT_NAMES,
    SEAT_NUMBERS,
    SEATS,
    Card,
    Seat,
    Trump,
    card_name,
    number_of,
    set_of,
)
from ..game.rules import Rules, trump_number
from ..game.state import State
from ..notation.play import players_of

Hands = tuple[tuple[Card, ...], ...]

_PLACES_NAMED = 3


def hands_of_play(played: Sequence[Card], leader: Seat, trump: Trump, rules: Rules) -> Hands:
    """Names a card that is played twice or missing. `Position` names a revoke."""
    players = players_of(played, leader, trump, rules.pack)
    missing = [card for card in CARDS[rules.pack].values() if card not in played]
    for index, card in enumerate(played):
        if (first := played.index(card)) < index:
            never = f"; nobody plays {card_name(missing[0])}" if len(missing) == 1 else ""
            raise IllegalPlayError(
                f"trick {index // 4 + 1}: {SEAT_NAMES[players[index]]} plays {card_name(card)}, "
                f"which {SEAT_NAMES[players[first]]} played in trick {first // 4 + 1}{never}",
                "play",
            )
    name_missing_card(played, leader, trump, rules)
    if missing:
        raise OptionError(
            f"deal is missing, and the play is {len(missing)} cards short of giving it: "
            f"{' '.join(map(str, missing))}",
            "deal",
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
            places.append(f"{SEAT_NAMES[players[index]]}'s card in trick {index // 4 + 1}")
    message = f"{card_name(missing[0])} is missing"
    if trick is not None:
        message = f"trick {trick + 1} has 3 cards: {message}"
    if places:
        more = " or later" if len(places) > _PLACES_NAMED else ""
        message += f": it fits as {' or '.join(places[:_PLACES_NAMED])}{more}"
    raise DealError(message, "play")


def _is_legal(played: Sequence[Card], players: Sequence[Seat], trump: Trump, rules: Rules) -> bool:
    sets = tuple(set_of(hand, rules.pack, "play") for hand in held_by_players(played, players))
    state, suit = State(sets, SEAT_NUMBERS[players[0]]), trump_number(rules, trump)
    for card in played:
        number = number_of(card, rules.pack, "play")
        if not state.legal(rules, suit) >> number & 1:
            return False
        state = state.after(number, rules, suit)
    return True
