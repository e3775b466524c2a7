"""A game on the caller's own deals, and saved at any moment."""

import io
import json
import pickle
import re
import sys
from dataclasses import replace
from itertools import chain, repeat
from random import Random

import pytest

import manille
from manille import Card, DealError, Game, IllegalPlayError, InputError, Rules, Seat
from tests.examples import DEAL, ENDING, VARIANTS, first_deals, random_game, random_game_rules

STARTED = Game.start("manillen", deals=[DEAL, DEAL], start=(50, 80)).act("H")


def finish_deal(game):
    count = len(game.played)
    while len(game.played) == count:
        game = game.act(game.actions[-1])
    return game


def cards_in(text):
    return {*map(Card.parse, re.findall(r"\b[SHDC][TAKQJ987]\b", text))}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_deals_give_the_same_match_as_a_seed(variant):
    random = Random(variant)
    for _ in range(4):
        seeded = random_game(random, random_game_rules(random, variant))
        own, turns = Game.start(seeded.rules, deals=[], leader=seeded.leader), iter(seeded.history)
        for end in seeded.played:
            assert (own.needs_deal, own.to_act, own.actions) == (True, None, ())
            own = own.deal(random.choice((end.deal, str(end.deal))))
            if end.turned:
                assert own.actions == end.deal.hand(own.to_act)
                own = own.act(end.turned, end.bidding.dealer)
            while own.to_act:
                seat, action = next(turns)
                own = own.act(action, seat)
        assert (own.sheet, own.played, own.needs_deal) == (seeded.sheet, seeded.played, False)


def test_it_goes_on_from_any_score():
    game = finish_deal(STARTED)
    ((ns, ew),) = [line.score for line in game.sheet.deals]
    assert (game.sheet.total, game.played[0].start) == ((50 + ns, 80 + ew), (50, 80))
    assert manille.score_match(game.records()).total == game.sheet.total
    assert Game.start("manillen", ties=1).view().bidding.stakes.multiplier == 2
    with pytest.raises(InputError, match="start must be a whole number from 0 to 100"):
        Game.start(start=(101, 0))


def test_a_played_deal_has_its_whole_bidding():
    game = Game.start("manille-coinchee", deals=[DEAL], start="3-4").act("PASS").act("H")
    (end,) = finish_deal(game.act("DECLINE").act("DOUBLE")).played
    review = manille.review(end, fair=True, samples=2)
    assert [(each.seat, str(each.call)) for each in review.calls] == [("W", "PASS"), ("E", "H")]
    assert (review.doubles[0].seat, review.doubles[0].by_side) == ("S", False)


@pytest.mark.parametrize(
    ("hands", "said"),
    [
        (DEAL.replace("N:K", "N:Q"), r"the queen of spades \(SQ\)"),
        (DEAL.replace("N:K", "N:"), "North has 7"),
        (ENDING, "8 cards in each hand, not 2"),
        (first_deals("botifarra")[0], "not in the French 32-card pack"),
    ],
)
def test_an_impossible_deal_is_refused_and_the_game_stays(hands, said):
    game = Game.start(deals=[])
    with pytest.raises(DealError, match=said):
        game.deal(hands)
    assert game == Game.start(deals=[]) and game.deal(DEAL).to_act == "N"
    with pytest.raises(DealError, match=f"^deal 2: .*{said}"):
        Game.start(deals=[DEAL, hands])


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Game.start(deals=[]).act("H"), "needs its next deal"),
        (lambda: Game.start(deals=[]).view("N"), "needs its next deal"),
        (lambda: Game.start().deal(DEAL), "needs no deal"),
        (lambda: STARTED.deal(DEAL), "needs no deal"),
        (lambda: Game.start(deals=DEAL), "must be a sequence"),
        (lambda: Game.start(deals=repeat(DEAL)), "at most 1,000 deals"),
    ],
)
def test_deals_at_the_wrong_time_or_in_the_wrong_form(call, said):
    with pytest.raises(InputError, match=said):
        call()


def test_nothing_shows_the_dealers_hand_before_the_turn():
    game = Game.start("manille-muette", deals=[DEAL])
    assert not cards_in(repr(game))
    for seat in Seat:
        assert cards_in(repr(game.view(seat))) == {*game.deals[0].hand(seat)}
    for card in chain(*game.deals[0].hands):
        with pytest.raises(IllegalPlayError, match="West must first turn") as refusal:
            game.act(card, "N")
        assert cards_in(repr(refusal.value.message.arguments)) == {card}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_is_saved_at_any_moment(variant):
    random = Random(variant)
    for is_seeded in (True, False):
        rules = random_game_rules(random, variant)
        deals = None if is_seeded else first_deals(rules, 2)
        game = Game.start(
            rules, seed=2**64 - 1, leader="W", deals=deals, ties=rules.tie_doubles_next + 0
        )
        for _ in range(110):
            for twin in (Game.load(game.save()), pickle.loads(pickle.dumps(game))):
                assert (twin, twin.actions, twin.sheet) == (game, game.actions, game.sheet)
                assert twin.view("E") == game.view("E")
            if not game.to_act:
                break
            game = game.act(random.choice(game.actions))


def changed(**keys):
    return json.dumps(json.loads(STARTED.save()) | keys)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (STARTED.save()[:-9], "no saved game, or it has been cut short"),
        ("[]", "no saved game"),
        (b"\xff", "no saved game"),
        (None, "no saved game"),
        (changed(format_version=2, more=1), "a later release saved this game, in format '2'"),
        (changed(format_version="1"), "damaged: its key 'format_version'"),
        (changed(target=5), "damaged: its key 'target'"),
        (STARTED.save().replace('"ties": 0, ', ""), "damaged: its key 'ties'"),
        (changed(variant="bridge"), "damaged: .*'bridge'"),
        (changed(seed="x"), "damaged: seed"),
        (changed(start=None), "damaged: start"),
        (changed(deals=[ENDING]), "damaged: deal 1: "),
        (changed(actions="H"), "damaged: actions"),
        (changed(actions=["H", "DECLINE", "DECLINE", "ST"]), "damaged: action 4: ST .* a card$"),
    ],
)
def test_a_damaged_or_newer_game_gets_a_clear_error(text, said):
    with pytest.raises(manille.NotationError, match=said):
        Game.load(text)


def test_a_saved_game_is_read_as_a_match():
    def scored(text, call=manille.score_match):
        return call(manille.read_records(io.BytesIO(text.encode())))

    assert scored(STARTED.save()).total == (50, 80)
    game = finish_deal(replace(STARTED, rules=Rules.of("manillen", target=500))).act("S")
    game = game.act("DECLINE").act("DECLINE")
    game = game.act(game.actions[0])
    for text in (game.save(), json.dumps(json.loads(game.save()), indent=2)):
        evening = scored(text, manille.review_match)
        assert (evening.sheet.total, evening.sheet.target) == (game.sheet.total, 500)
        assert evening.reviews == (manille.review(game.played[0]), manille.review(game.position))
        assert [each.id for each in evening.sheet.warnings] == ["deal_unfinished"]
    with pytest.raises(InputError, match="alone in its file"):
        scored(f"{game.save()}\n{game.save()}")


def test_a_step_costs_no_more_late_in_a_match():
    """By the calls that it makes, and the memory that the new game does not share with the old."""

    def cost(game):
        calls = []
        action = game.actions[0]
        sys.setprofile(lambda *event: calls.append(event[1]))
        after = game.act(action)
        sys.setprofile(None)
        new = [value for key, value in vars(after).items() if value is not vars(game)[key]]
        return len(calls), sum(map(sys.getsizeof, new))

    game = Game.start(Rules.of(target=10**9), deals=[DEAL] * 201)
    early = cost(game.act("H"))
    for _ in range(200):
        game = game.act("H")
        while game.position:
            game = game.act(game.actions[0])
    assert cost(game.act("H")) == early


def test_a_game_that_grew_past_the_deals_it_may_start_with_still_loads():
    game = Game.start(Rules.of(target=10**9), deals=[DEAL] * 1000)
    for _ in range(1000):
        game = game.act("H")
        while game.position and game.to_act:
            game = game.act(game.actions[0])
    game = game.deal(DEAL)
    assert len(game.deals) == 1001
    assert Game.load(game.save()) == pickle.loads(pickle.dumps(game)) == game
