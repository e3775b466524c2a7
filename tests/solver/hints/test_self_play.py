"""The deals that the network plays out must be of the same game as the library's."""

from array import array
from random import Random

import pytest
from manille.hints.self_play import Rehearsal

from manille import Call, Card, Doubling, Game, Seat
from manille.deals.deal import hand_sets
from manille.deals.game import rounds_of
from manille.deals.position import state_of
from manille.game.card_sets import CARDS, number_of
from manille.hints.knowledge import Knowledge
from manille.hints.network_rules import NetworkRules, network_weights
from tests.examples import VARIANTS, random_game_rules, random_rules, random_whole, view_of


def choice_of(action, game):
    pack = game.rules.pack
    if isinstance(action, Doubling):
        return int(action is Doubling.DOUBLE)
    if not isinstance(action, Card):
        return (*pack.suits, Call.NO_TRUMP, Call.PASS).index(action)
    trump = game.position.trump
    turn = 0 if trump is Call.NO_TRUMP else 16 * pack.suits.index(trump)
    return (number_of(action, pack, "play") - turn) % 64


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_turns_the_choices_and_the_points_are_those_of_a_game(variant):
    random = Random(variant)
    for seed in range(40):
        rules = random_game_rules(random, variant)
        game = Game.start(rules, seed=seed)
        dealt, shown, *_ = rounds_of(game)[0]
        turned = number_of(shown, rules.pack, "turned") if shown else 0
        deal = Rehearsal(NetworkRules.of(rules), hand_sets(dealt), turned)
        while not game.sheet.deals:
            action = random.choice(game.actions)
            if len(game.actions) > 1:
                choices = sorted(choice_of(each, game) for each in game.actions)
                assert deal.turn == (list(Seat).index(game.to_act), choices)
                deal.act(choice_of(action, game))
            game = game.act(action)
        assert (deal.turn, deal.points) == (None, game.sheet.deals[0].points)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_play_out_is_legal_and_scored_as_the_library_scores_it(variant):
    random = Random(variant)
    for _ in range(20):
        rules = random_rules(random, variant)
        position = random_whole(random, rules, random.randrange(4 * len(rules.pack.ranks)))
        seat, card = position.to_play, random.choice(position.legal_cards())
        hands, on_table = array("Q", state_of(position).hands).tobytes(), len(position.trick)
        player = Knowledge(view_of(position), seat).player
        ending = player.play_out(network_weights(), hands, number_of(card, rules.pack, "play"))
        points, is_swept, _, _, cards, seats = ending
        assert CARDS[rules.pack][cards[on_table]] == card
        for number, its_seat in zip(cards[on_table:], seats[on_table:], strict=False):
            assert position.to_play == list(Seat)[its_seat]
            position = position.play(CARDS[rules.pack][number])
        assert (position.to_play, position.points.of(seat)) == (None, points)
        assert is_swept == state_of(position).outcome.all_tricks
