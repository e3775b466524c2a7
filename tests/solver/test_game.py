import json
import pickle
import re
from dataclasses import replace
from itertools import chain
from random import Random

import pytest

import manille
from manille import Card, Deal, Doubling, Game, IllegalPlayError, Position, Rules, Seat, View
from manille.deals.dealing.dealer import Dealer
from manille.deals.values.reader import Reader
from tests import naive_match
from tests.examples import DEAL, HAND, VARIANTS, random_game, random_game_rules

NAMED = Game.start("manillen", seed=1).act("H")


def check_turn_by_turn(game, random):
    sheet, deals = [], manille.random_deals(game.rules, seed=game.seed)
    turns = naive_match.turns(
        game.rules, game.leader, deals, lambda: game.view().known[0][1], sheet
    )
    due = next(turns)
    while due:
        assert (game.to_act, {*map(str, game.actions)}) == due
        assert game.view().start == (sheet[-1][1] if sheet else (0, 0))
        action = str(random.choice(game.actions))
        game = game.act(action)
        try:
            due = turns.send(action)
        except StopIteration:
            due = None
        assert [(line.score, line.total) for line in game.sheet.deals] == sheet
    assert (game.to_act, game.actions) == (None, ())
    assert getattr(game.sheet.total, game.sheet.winner) >= game.rules.target
    return game


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_matches_agree_with_the_naive_rules_and_with_score_match(variant):
    random = Random(variant)
    for number in range(14):
        rules = random_game_rules(random, variant) if number > 1 else Rules.of(variant)
        game = Game.start(rules, seed=random.getrandbits(64), leader=random.choice("NESW"))
        game = check_turn_by_turn(game, random)
        records = json.loads(json.dumps(game.records()))
        if len(rules.pack.ranks) > 8:  # the points alone, as best play would take long to find
            for record, line in zip(records, game.sheet.deals, strict=True):
                tricks = manille.describe(Position.read(Reader(record))).tricks
                record |= {"play": None, "points": line.points.ns, "all_tricks": 0 in tricks}
        sheet = manille.score_match(records)
        lines = tuple(replace(line, best_play=None, par=None) for line in sheet.deals)
        assert replace(sheet, deals=lines) == game.sheet


def test_ties_carry_and_a_turned_card_may_have_to_wait():
    """Rules under which both are common, which random switches seldom make them."""
    random, ties, waits = Random(0), 0, 0
    switches = {"card_points": (1, 1, 1, 0, 0), "trick_points": 0, "target": 8}
    for seed in range(150):
        rules = Rules.of("manillen", chooser="turned", ties_accumulate=seed % 2 == 0, **switches)
        game = check_turn_by_turn(Game.start(rules, seed=seed), random)
        ties += sum(line.after_tie for line in game.sheet.deals)
        is_counter = game.view("N").known[0][1].rank in "TAK"
        waits += is_counter and not game.sheet.deals[-1].turned_points
    assert ties > 20 and waits > 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_hidden_hands_change_nothing_in_a_view_or_its_hint(variant, monkeypatch):
    random, compared = Random(variant), 0
    while compared < 6:
        rules = random_game_rules(random, variant) if compared % 3 == 2 else Rules.of(variant)
        size = 4 * len(rules.pack.ranks)
        game = random_game(random, rules, size - 14 if compared % 3 == 2 else random.randrange(12))
        view, deal = game.view(), next(manille.random_deals(rules, seed=game.seed))
        shown = {*view.hand, *view.played, *(card for _, card in view.known)}
        one, other = random.sample([card for card in chain(*deal.hands) if card not in shown], 2)
        swap = {one: other, other: one}
        changed = Deal([[swap.get(card, card) for card in hand] for hand in deal.hands], rules)
        with monkeypatch.context() as patch:
            patch.setattr(Dealer, "deals", lambda *_, dealt=changed: iter([dealt]))
            try:
                twin = replace(game)
            except IllegalPlayError:
                continue
        if changed == deal or twin.view().known != view.known:
            continue
        assert (twin.view(), twin.actions) == (view, game.actions)
        assert manille.suggest(twin.view(), samples=10) == manille.suggest(view, samples=10)
        compared += 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_suggest_plays_a_whole_match_and_describe_follows_it(variant):
    game = Game.start(Rules.of(variant, target=25), seed=5)
    while seat := game.to_act:
        now = manille.describe(game.view(seat.after()))
        assert seat == (now.chooser or next(iter(now.doublers), now.to_play))
        hint = manille.suggest(game.view(), level="quick")
        assert hint.seat == seat
        game = game.act(hint.action)
    assert game.sheet.winner


def test_a_game_is_a_frozen_value_that_pickles():
    game = random_game(Random(1), "botifarra", 120)
    twin = pickle.loads(pickle.dumps(game))
    assert (twin, hash(twin), twin.sheet, twin.view()) == (
        game,
        hash(game),
        game.sheet,
        game.view(),
    )
    after = game.act(game.actions[0])
    assert (len(game.history), after.history[-1]) == (120, (game.to_act, game.actions[0]))
    assert replace(after, history=after.history[:-1]) == game != after


def test_there_is_no_position_before_there_is_a_trump():
    assert Game.start().position is None
    assert Game.start().act("pass").act("hearts").position.trump is manille.Suit.HEARTS
    assert Game.start("malilla").position.deal == next(manille.random_deals("malilla"))


def test_every_card_of_the_dealer_may_be_turned():
    places = set()
    for seed in range(200):
        game = random_game(Random(seed), Rules.of("manille-muette", target=1000), 32)
        ((dealer, card),) = game.view().known
        places.add(game.position.deal.hand(dealer).index(card))
    assert places == {*range(8)}


def test_no_double_is_offered_that_the_score_could_not_hold():
    game = Game.start(Rules.of("manillen", trick_points=1000)).act("NT")
    while Doubling.DOUBLE in game.actions:
        game = game.act("DOUBLE")
    assert 0 < game.position.doubles < len(game.rules.double_multipliers)


@pytest.mark.parametrize(
    ("game", "action", "said"),
    [
        (Game.start(), "NT", "North's turn, to choose from S H D C PASS$"),
        (Game.start().act("PASS"), "PASS", "South's turn, to choose from S H D C$"),
        (NAMED, "S", "North's turn, to choose from DOUBLE DECLINE$"),
        (NAMED, NAMED.position.hand("N")[0], "North's turn, to choose from DOUBLE DECLINE$"),
        (random_game(Random(0), "manille"), "H", "already won"),
    ],
)
def test_an_action_that_is_not_allowed_says_what_is(game, action, said):
    with pytest.raises(IllegalPlayError, match=said):
        game.act(action)


def test_a_refusal_shows_a_seat_no_card_but_its_own():
    game = NAMED.act("DECLINE").act("DECLINE")
    for seat in Seat:
        said = set()
        for card in chain(*game.position.deal.hands):
            if seat == game.to_act and card in game.actions:
                continue
            with pytest.raises(IllegalPlayError, match="North's turn") as refusal:
                game.act(card, seat)
            said.add(str(refusal.value).removeprefix(str(card)))
            shown = re.findall(r"\b[SHDC][TAKQJ987]\b", repr(refusal.value.message.arguments))
            assert {*map(Card.parse, shown)} <= {card, *game.position.hand(seat)}
        assert len(said) == 1  # so it does not tell who holds the card either


def test_suggest_asks_what_the_view_calls_for():
    def asked(view):
        return type(manille.suggest(view, level="quick")).__name__

    assert asked(NAMED.view()) == "DoubleHint"
    assert asked(NAMED.act("DECLINE").act("DECLINE").view()) == "CardHint"
    assert asked(NAMED.position.view()) == "CardHint"
    assert asked(NAMED.position.view("S")) == "DoubleHint"
    with pytest.raises(manille.OptionError, match="North's turn to double"):
        asked(NAMED.view("S"))


@pytest.mark.parametrize("written", ["S W", "SW", "south, West", ["S", Seat.WEST]])
def test_who_doubled_gives_the_count(written):
    position = Position.parse(DEAL, variant="manillen", trump="H", doubled_by=written)
    assert (position.doubles, position.doubled_by) == (2, (Seat.SOUTH, Seat.WEST))
    assert position.view().doubled_by == position.doubled_by
    counted = Position.parse(DEAL, variant="manillen", trump="H", doubles=2)
    assert manille.solve(position) == manille.solve(counted)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"doubled_by": "W"}, "double 1 is North's or South's"),
        ({"doubled_by": "S N"}, "double 2 is West's or East's"),
        ({"doubled_by": "S", "doubles": 2}, "names 1"),
        ({"start": "0-101"}, "from 0 to 100"),
    ],
)
def test_doubles_and_scores_that_cannot_be_are_refused(options, said):
    with pytest.raises(manille.InputError, match=said):
        View.parse(HAND, **{"variant": "manillen", "trump": "H"} | options)
