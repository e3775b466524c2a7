"""The deals that the network plays out, or learns from, must be of the library's own game."""

import ctypes
from array import array
from random import Random

import numpy as np
import pytest

from manille import Call, Card, Doubling, Game, Seat
from manille._network.network_rules import call_number, network_weights
from manille.game.card_sets import CARDS, number_of, rank_of, suit_of
from manille.hints.knowledge import Knowledge
from tests.examples import VARIANTS, random_rules, random_whole, view_of
from training.compiling import ROW, self_play
from training.rules import drawn_rules, packed


def player_on_turn(game):
    view = game.view()
    doubles = view.doubles if Doubling.DOUBLE in game.actions else None
    return Knowledge(view, game.to_act, doubles).player


def as_the_network_would(game):
    player, rules = player_on_turn(game), game.rules
    player.look(network_weights())
    if not game.position:
        return max(game.actions, key=lambda call: player.call(call_number(rules, call))[0])
    if Doubling.DOUBLE in game.actions:
        lead = player.outlook()[0] - rules.total_points / 2
        return Doubling.DOUBLE if lead > player.margin_to_double else Doubling.DECLINE
    cards = {card: its for card, its in player.cards().items() if card not in player.waste()}
    return CARDS[rules.pack][max(cards, key=lambda card: cards[card][0])]


@pytest.mark.parametrize("variant", ["manille", "manille-coinchee", "botifarra"])
def test_a_play_out_takes_the_turns_of_a_game(variant):
    random, doubled = Random(variant), 0
    for seed in range(60):
        game = Game.start(variant, seed=seed)
        call = random.choice([*game.actions, Call.PASS])
        hands = array("Q", game.act(game.actions[0]).position.deal.sets).tobytes()
        points, _, doubles, is_no_trump, *_ = player_on_turn(game).play_out(
            network_weights(), hands, call_number(game.rules, call)
        )
        seat, game = game.to_act, game.act(call)
        while not game.played:
            game = game.act(as_the_network_would(game))
        (end,) = game.played
        assert (points, doubles) == (end.points.of(seat), end.doubles)
        assert is_no_trump == (end.trump is Call.NO_TRUMP)
        doubled += doubles
    assert doubled > 10 or not game.rules.double_multipliers


def as_the_trainer_has_it(action, game):
    """A card is its suit, counted from trump, and its slot among those still in play."""
    pack, position = game.rules.pack, game.position
    if isinstance(action, Doubling):
        return int(action is Doubling.DOUBLE)
    if not isinstance(action, Card):
        return call_number(game.rules, action)
    card, gone = number_of(action, pack, "play"), position.played[: len(position.played) // 4 * 4]
    slot = sum(Card(action.suit, rank) not in gone for rank in pack.ranks[: rank_of(card)])
    return 12 * ((suit_of(card) - max(position.bidding.suit, 0)) % 4) + slot


def test_the_trainer_shows_the_network_what_a_hint_does():
    random = Random(0)
    for seed in range(300):
        rules = drawn_rules(random)
        game, choices, shown = Game.start(rules, seed=seed), [], []
        while not game.played:
            action = random.choice(game.actions)
            if game.position and game.position.doubles == 3 and isinstance(action, Doubling):
                action = Doubling.DECLINE  # the trainer offers no more
            elif len(game.actions) > 1:
                choices.append(as_the_trainer_has_it(action, game))
                shown.append(player_on_turn(game).inputs())
            game = game.act(action)
        (end,) = game.played
        arrays = (
            np.array(packed(rules), np.int8),
            np.array(end.deal.sets, np.uint64),
            np.array(choices, np.int32),
            rows := np.zeros((len(choices), 4, ROW), np.float32),
        )
        given, hands, chosen, written = (ctypes.c_void_p(each.ctypes.data) for each in arrays)
        turned = number_of(end.turned, rules.pack, "turned") if end.turned else 0
        replay = self_play(for_gpu=False).replay
        assert replay(given, hands, turned, chosen, len(choices), written) == end.points.ns
        expected = np.reshape(shown, (len(choices), 4, -1))
        assert np.allclose(rows[:, :, : expected.shape[2]], expected, atol=1e-5), rules


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_play_out_is_legal_and_scored_as_the_library_scores_it(variant):
    random = Random(variant)
    for _ in range(20):
        rules = random_rules(random, variant)
        position = random_whole(random, rules, random.randrange(4 * len(rules.pack.ranks)))
        seat, card = position.to_play, random.choice(position.legal_cards())
        hands, on_table = array("Q", position.state.hands).tobytes(), len(position.trick)
        player = Knowledge(view_of(position), seat).player
        ending = player.play_out(network_weights(), hands, number_of(card, rules.pack, "play"))
        points, is_swept, _, _, cards, seats = ending
        assert CARDS[rules.pack][cards[on_table]] == card
        for number, its_seat in zip(cards[on_table:], seats[on_table:], strict=False):
            assert position.to_play == list(Seat)[its_seat]
            position = position.play(CARDS[rules.pack][number])
        assert (position.to_play, position.points.of(seat)) == (None, points)
        assert is_swept == (0 in position.state.tricks)
