"""The deals that the network plays out must be of the library's own game."""

from array import array
from random import Random

import pytest

from manille import Call, Doubling, Game, Seat
from manille._network.network_rules import call_number
from manille.game.card_sets import CARDS, number_of
from manille.hints.knowledge import Knowledge
from tests.examples import VARIANTS, random_rules, random_whole, view_of


def player_on_turn(game):
    view = game.view()
    doubles = view.doubles if Doubling.DOUBLE in game.actions else None
    return Knowledge(view, game.to_act, doubles).player


def as_the_network_would(game):
    player, rules = player_on_turn(game), game.rules
    player.look()
    if not game.position:
        return max(game.actions, key=lambda call: player.call(call_number(rules, call))[0])
    if Doubling.DOUBLE in game.actions:
        lead = player.outlook()[0] - rules.total_points / 2
        return Doubling.DOUBLE if lead > player.margin_to_double else Doubling.DECLINE
    cards = {card: its for card, its in player.cards().items() if card not in player.dominated()}
    return CARDS[rules.pack][max(cards, key=lambda card: cards[card][0])]


@pytest.mark.parametrize("variant", ["manille", "manille-coinchee", "botifarra"])
def test_a_play_out_takes_the_turns_of_a_game(variant):
    random, doubled = Random(variant), 0
    for seed in range(60):
        game = Game.start(variant, seed=seed)
        call = random.choice([*game.actions, Call.PASS])
        hands = array("Q", game.act(game.actions[0]).position.deal.sets).tobytes()
        points, _, doubles, is_no_trump, *_ = player_on_turn(game).play_out(
            hands, call_number(game.rules, call)
        )
        seat, game = game.to_act, game.act(call)
        while not game.played:
            game = game.act(as_the_network_would(game))
        (end,) = game.played
        assert (points, doubles) == (end.points.of(seat), end.doubles)
        assert is_no_trump == (end.trump is Call.NO_TRUMP)
        doubled += doubles
    assert doubled > 10 or not game.rules.double_multipliers


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_play_out_is_legal_and_scored_as_the_library_scores_it(variant):
    random = Random(variant)
    for _ in range(20):
        rules = random_rules(random, variant)
        position = random_whole(random, rules, random.randrange(4 * len(rules.pack.ranks)))
        seat, card = position.to_play, random.choice(position.legal_cards())
        hands, on_table = array("Q", position.state.hands).tobytes(), len(position.trick)
        player = Knowledge(view_of(position), seat).player
        ending = player.play_out(hands, number_of(card, rules.pack, "play"))
        points, is_swept, _, _, cards, seats = ending
        assert CARDS[rules.pack][cards[on_table]] == card
        for number, its_seat in zip(cards[on_table:], seats[on_table:], strict=False):
            assert position.to_play == list(Seat)[its_seat]
            position = position.play(CARDS[rules.pack][number])
        assert (position.to_play, position.points.of(seat)) == (None, points)
        assert is_swept == (0 in position.state.tricks)
