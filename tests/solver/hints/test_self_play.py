"""The tables that the model is trained at must play the same game as the library."""

from array import array
from random import Random

import pytest
from manille.hints.self_play import FACTS, LAYOUT, Games

from manille import Call, Card, Deal, Doubling, Game, Position, Rules, Seat
from manille.game.card_sets import CARDS, cards_in
from manille.hints.network_rules import NetworkRules
from tests.examples import VARIANTS, random_game_rules


def observed(games):
    rows, facts, _ = games.observe()
    return array("f", rows), dict(zip(FACTS, array("i", facts), strict=False))


@pytest.mark.parametrize("variant", VARIANTS)
def test_legal_cards_and_points_are_the_librarys(variant):
    random, rules = Random(variant), Rules.of(variant)
    names = CARDS[rules.pack]
    for seed in range(20):
        games = Games([NetworkRules.of(rules)], seed)
        while (facts := observed(games)[1])["phase"] != LAYOUT["playing"]:
            is_naming = facts["phase"] == LAYOUT["naming"]
            games.act([random.randrange(len(rules.trumps) if is_naming else 2)])
        trump, _, hands, _ = games.open_cards(0)
        dealt = Deal(tuple(cards_in(hand, rules.pack) for hand in array("Q", hands)), rules)
        position = Position(dealt, Call.NO_TRUMP if trump < 0 else rules.pack.suits[0])
        while position.to_play:
            if len(legal := position.legal_cards()) == 1:
                position = position.play(legal[0])
                continue
            rows, cards = observed(games)[0], games.open_cards(0)[3]
            slots = [
                12 * suit + slot
                for suit in range(4)
                for slot in range(12)
                if rows[LAYOUT["inputs"] * suit + LAYOUT["legal"] + slot]
            ]
            assert {names[cards[slot]] for slot in slots} == set(legal)
            games.act([slot := random.choice(slots)])
            position = position.play(names[cards[slot]])
        assert games.results()[0][:2] == position.points


def test_the_turns_before_the_lead_are_those_of_a_game():
    random = Random(0)
    for seed in range(300):
        rules = random_game_rules(random)
        game, games = Game.start(rules, seed=seed), Games([NetworkRules.of(rules)], seed)
        calls = (*rules.pack.suits, Call.NO_TRUMP, Call.PASS)
        while not isinstance(game.actions[0], Card):
            facts, action = observed(games)[1], random.choice(game.actions)
            phase = LAYOUT["doubling" if game.position else "naming"]
            assert (list(Seat)[facts["seat"]], facts["phase"]) == (game.to_act, phase)
            games.act([int(action is Doubling.DOUBLE) if game.position else calls.index(action)])
            game = game.act(action)
        facts = observed(games)[1]
        assert (facts["seat"], facts["phase"]) == (0, LAYOUT["playing"])
        assert (facts["doubles"], facts["passed"]) == (game.view().doubles, game.view().passed)
