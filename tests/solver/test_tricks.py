"""A deal from its tricks alone."""

import pytest

import manille
from manille import InputError, Position
from tests.examples import DEAL, VARIANTS, played_out, written

BEST = manille.solve(Position.parse(DEAL, trump="H"), "line").line


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_whole_play_gives_the_deal(variant):
    position = played_out(1, variant, manille.Seat.WEST)
    options = {"trump": str(position.trump), "leader": "W", "play": written(position.played)}
    assert Position.parse(variant=variant, **options) == position


def fault(cards):
    with pytest.raises(InputError) as error:
        Position.parse(trump="H", play=cards if isinstance(cards, str) else written(cards))
    return str(error.value)


def test_a_card_played_twice():
    seats = manille.describe(Position.parse(DEAL, trump="H", play=BEST)).players
    message = fault([*BEST[:30], BEST[1], BEST[31]])
    assert message.startswith(f"trick 8: {seats[30].name.title()} plays")
    assert f"({BEST[1]}), which East played in trick 1; nobody plays" in message
    assert message.endswith(f"({BEST[30]})")


def test_a_missing_card():
    assert f"({BEST[2]}) is missing: it fits as" in (message := fault(BEST[:2] + BEST[3:]))
    assert "South's card in trick 1" in message
    tricks = [BEST[start : start + 4] for start in range(0, 32, 4)]
    tricks[0] = tricks[0][:3]
    text = "\n".join(f"{number}. {written(cards)}" for number, cards in enumerate(tricks, 1))
    assert fault(text).startswith("trick 1 has 3 cards: the ")
    assert "West's card in trick 1" in fault(text)
    assert "deal is missing, and the play is 4 cards short" in fault(BEST[:28])


def test_a_revoke():
    cards = list(BEST)
    seats = manille.describe(Position.parse(DEAL, trump="H", play=BEST)).players
    later = next(at for at in range(4, 32) if seats[at] == "E" and cards[at].suit != cards[0].suit)
    cards[1], cards[later] = cards[later], cards[1]
    assert fault(cards).startswith("trick 1: East must follow suit")
