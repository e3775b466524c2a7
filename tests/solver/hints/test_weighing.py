"""Deals are weighed by what the others said and played, and by the asker's conditions."""

from array import array
from dataclasses import replace
from math import exp, log, prod
from random import Random

import pytest

import manille
from benchmarks.tables import for_the_deal, games, hinted, played_until
from manille import Card, Doubling, Game, InputError, Seat, View
from manille._network.network_rules import call_number
from manille.game.card_sets import CARDS
from manille.hints.knowledge import Knowledge
from manille.hints.weighing import STYLES, witness_of
from tests.examples import HAND, VARIANTS, random_game_rules, random_whole, view_of
from tests.processes import answer
from tests.solver.hints.test_knowledge import brute_force
from tests.solver.hints.test_levels import holds


def merits_on_turn(game):
    """Its phase, and what the network makes of each action from the real hand."""
    view, rules = game.view(), game.rules
    is_double = Doubling.DOUBLE in game.actions
    player = Knowledge(view, game.to_act, view.doubles if is_double else None).player
    player.look()
    if is_double:
        lead = player.outlook()[0] - rules.total_points / 2 - player.margin_to_double
        merits = {Doubling.DECLINE: 0, Doubling.DOUBLE: lead}
    elif game.position:
        merits = {CARDS[rules.pack][card]: its[0] for card, its in player.cards().items()}
    else:
        merits = {call: player.call(call_number(rules, call))[0] for call in game.actions}
    phase = 1 if is_double else 2 * bool(game.position)
    return phase, {action: merit / player.unit for action, merit in merits.items()}


def chance_of(action, merits, style):
    odds = sum(exp(min((each - merits[action]) / style.error, 50)) for each in merits.values())
    return (1 - style.whim) / odds + style.whim / len(merits)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_real_deal_is_as_likely_as_each_turn_was_to_its_own_player(variant):
    random = Random(variant)
    for seed in range(1, 13):
        game, turns = Game.start(random_game_rules(random, variant), seed=seed), []
        cards = random.randrange(4 * len(game.rules.pack.ranks) - 4)
        while not isinstance(game.actions[0], Card) or len(game.position.played) < cards:
            action = random.choice(game.actions)
            if Doubling.DOUBLE in game.actions and game.position.doubles == 3:
                action = Doubling.DECLINE  # the network knows no more
            elif len(game.actions) > 1:
                turns.append((game.to_act, action, *merits_on_turn(game)))
            game = game.act(action)
        expected = prod(
            sum(
                style.share
                * prod(
                    chance_of(action, merits, style)
                    for by, action, its_phase, merits in turns
                    if (by, its_phase) == (seat, phase)
                )
                for style in styles
            )
            for seat in Seat
            if seat != game.to_act
            for phase, styles in enumerate(STYLES)
        )
        witness = witness_of(Knowledge(game.view(), game.to_act))
        found = witness.likelihood(array("Q", game.position.state.hands).tobytes())
        assert found == pytest.approx(expected, rel=1e-3) and found > 0


def test_strong_places_the_hidden_cards_better_than_the_network_alone():
    surprise = {"quick": 0, "strong": 0}

    def player(game, random):
        for level in surprise if game.position and game.position.played else ():
            for hand in manille.suggest(for_the_deal(game), level=level, samples=1).hidden:
                chances = dict(zip(hand.may, hand.chances, strict=True))
                surprise[level] -= sum(log(chances[card]) for card in game.position.hand(hand.seat))
        return hinted("quick", game, random)

    for game in games("manillen", 12, seed=1):
        played_until(lambda now: now.sheet.deals, game, [player] * 4)
    assert surprise["strong"] < 0.97 * surprise["quick"]


def test_a_double_is_weighed_also_if_nobody_wrote_down_whose():
    def tops(seat, **facts):
        view = View.parse("K9.Q7.J8.A7", variant="manille-coinchee", trump="H", **facts)
        (hand,) = (each for each in manille.suggest_card(view).hidden if each.seat == seat)
        chances = zip(hand.may, hand.chances, strict=True)
        return sum(chance for card, chance in chances if card.rank in "TA")

    assert tops("S", doubled_by="S") > tops("S", doubles=1) - 0.05 > tops("S") + 0.3


@pytest.mark.parametrize("level", ["quick", "strong", "exact"])
def test_a_condition_holds_in_the_hidden_hands(level):
    def hint(**told):
        return manille.suggest_card(View.parse(HAND, trump="H", **told), level=level, samples=20)

    void = hint(where="E: S=0")
    assert (holds(void, "E", "S"), void.warnings) == (0, ())
    assert void.hidden == hint(where=["E: !ST !SA !SQ !SJ", "E: !Sx"]).hidden != hint().hidden
    long = hint(where="S: H>=3")
    assert holds(long, "S", "H") >= 3
    assert [each.id for each in long.warnings] == ["conditions_unused"] * (level == "quick")
    assert holds(hint(known="W: Dx Dx Dx"), "W", "D") >= 3


def test_conditions_leave_just_the_deals_that_meet_them():
    random, narrowed = Random(0), 0
    for _ in range(25):
        position = random_whole(random, "manille", random.randrange(21, 25))
        seat, suit = position.to_play.after(), random.choice(position.rules.pack.suits)
        dealt = {*position.deal.hand(seat)}
        length, gone = sum(card.suit == suit for card in dealt), dealt - {*position.hand(seat)}
        every = [layout[list(Seat).index(seat)] | gone for layout in brute_force(position)]
        fitting = [hand for hand in every if sum(card.suit == suit for card in hand) == length]
        view = replace(view_of(position), where=f"{seat}: {suit}={length}")
        hint = manille.suggest_card(view, level="exact", samples=1000)
        assert hint.samples == len(fitting) or not hint.cards
        (hand,) = (each for each in hint.hidden if each.seat == seat)
        shares = [sum(card in each for each in fitting) / len(fitting) for card in hand.may]
        assert hand.chances == pytest.approx(shares) and sum(shares) == pytest.approx(hand.count)
        narrowed += len(fitting) < len(every)
    assert narrowed > 5


def test_the_estimates_follow_a_condition_that_the_network_cannot_see():
    def points(where):
        view = View.parse("KQ9.J87.A.K", trump="H", where=where)
        return manille.suggest_card(view).cards[0].mean_points

    assert points("S: points>=32") > 45 > 15 > points("S: points<=2")


def test_a_condition_that_the_play_belies_is_named():
    view = View.parse(HAND, trump="H", play="SA S7 S8", where="E: S=0", leader="E")
    with pytest.raises(
        InputError, match=r"East played .*SA.* trick 1; the condition 'E: S=0'"
    ) as error:
        manille.suggest(view)
    assert error.value.field == "where"


def test_conditions_reach_every_front_end(client):
    view = View.parse(HAND, trump="H", where="east: spades=0", known="W: Dx")
    assert view.where == "E: S=0 W: Dx"
    hint = manille.suggest_card(view, samples=10)
    words = ("--hand", HAND, "--trump", "H", "--where", "E: S=0", "--known", "W: Dx")
    assert client.suggest_card(view, samples=10) == hint
    assert answer("hint", *words, "--samples", 10) == {"id": "1", **manille.to_record(hint)}
