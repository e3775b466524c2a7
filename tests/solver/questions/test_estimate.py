"""Half-remembered deals, against plain enumeration."""

from collections import Counter
from contextlib import nullcontext
from itertools import combinations, islice, product
from random import Random
from statistics import fmean
from threading import Event
from types import SimpleNamespace

import pytest

import manille
from manille import (
    AmbiguousError,
    Card,
    Deal,
    IllegalPlayError,
    InputError,
    Position,
    Seat,
    estimate,
)
from manille.deals.dealing.remembered import Remembered
from manille.deals.dealing.shuffling import seeded
from manille.deals.values.reader import Reader
from manille.game.card_sets import cards_in
from manille.limits import no_progress
from tests.examples import DEAL, HALF, play_on, random_rules, random_whole, written
from tests.processes import output

NEARLY = "N:K.TJxx..AQJ ? Q987..TA.K7 TAJ.AK.Jxx."


def is_small(card, rules):
    place = rules.pack.ranks.index(card.rank)
    return place >= 5 or not rules.card_points[place]


def points_of(cards, rules):
    worth = dict(zip(rules.pack.ranks, rules.card_points, strict=False))
    return sum(worth.get(card.rank, 0) for card in cards)


def dealt(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        for rest in dealt([card for card in cards if card not in hand], sizes[1:]):
            yield (hand, *rest)


class Memory:
    """Of a true position: some cards are forgotten, and of some only the suit is left."""

    def __init__(self, random, position, forgotten):
        self.position, self.rules = position, position.rules
        cards = [card for hand in position.deal.hands for card in hand]
        unplayed = [card for card in cards if card not in position.played]
        self.lost = random.sample(unplayed, min(forgotten, len(unplayed)))
        self.lost += random.sample(position.played, min(2, len(position.played)))
        self.as_x = [c for c in self.lost if is_small(c, self.rules) and random.random() < 0.5]
        self.tests, self.where = [], []
        for _ in range(random.randint(0, 2)):
            self.add_condition(random)

    def add_condition(self, random):
        seats, rules = random.choice(["N", "E", "S", "W", "NS", "EW"]), self.rules
        suit, card = random.choice(rules.pack.suits), random.choice(self.lost)
        subject, measure = random.choice(
            [
                (f"{suit}", lambda cards: sum(each.suit is suit for each in cards)),
                ("points", lambda cards: points_of(cards, rules)),
                (None, lambda cards: card in cards),
            ]
        )

        def measured(deal):
            return measure([each for seat in seats for each in deal.hand(seat)])

        true, sign = measured(self.position.deal), random.choice(["=", ">=", "<="])
        if subject is None:
            sign, text = "=", f"{card}" if true else f"!{card}"
        else:
            text = f"{subject}{sign}{true}"
        self.where.append(f"{seats}: {text}")
        allowed = {"=": (0,), ">=": (0, 1), "<=": (-1, 0)}[sign]
        self.tests.append(lambda deal: (measured(deal) > true) - (measured(deal) < true) in allowed)

    def written(self, hand):
        shown = [card for card in hand if card not in self.lost or card in self.as_x]
        holdings = [
            "".join("x" if card in self.as_x else card.rank for card in shown if card.suit is suit)
            for suit in self.rules.pack.suits
        ]
        return ".".join(holdings) + "?" * (len(shown) < len(hand))

    @property
    def options(self):
        position = self.position
        return {
            "deal": "N:" + " ".join(map(self.written, position.deal.hands)),
            "variant": self.rules,
            "trump": position.trump,
            "leader": position.leader,
            "doubles": position.doubles,
            "play": written(position.played),
            "where": self.where,
        }

    def fitting(self):
        hands, position = self.position.deal.hands, self.position
        kept = [[card for card in hand if card not in self.lost] for hand in hands]
        suits = [Counter(card.suit for card in hand if card in self.as_x) for hand in hands]
        for more in dealt(self.lost, [len(hands[0]) - len(each) for each in kept]):
            smalls = [Counter(c.suit for c in each if is_small(c, self.rules)) for each in more]
            if any(needed - found for needed, found in zip(suits, smalls, strict=True)):
                continue
            deal = Deal([[*one, *other] for one, other in zip(kept, more, strict=True)], self.rules)
            try:
                found = Position(deal, played=position.played, bidding=position.bidding)
            except IllegalPlayError:
                continue
            if all(test(deal) for test in self.tests):
                yield found


def layouts_of(**options):
    return Remembered.read(Reader(options)).layouts(no_progress)


@pytest.mark.parametrize("variant", ["manille", "malilla", "botifarra"])
def test_the_deals_that_fit_are_those_of_plain_enumeration(variant):
    random, sizes = Random(variant), []
    for number in range(60):
        rules = random_rules(random, variant)
        if number % 3 == 0:  # where a discard rules out no single card
            rules = manille.Rules.of(
                rules, must_win=False, must_undertrump=True, undertrump_ban=False
            )
        memory = Memory(random, random_whole(random, rules, random.randint(0, 24)), 5)
        layouts = layouts_of(**memory.options)
        found = [layouts.layout(each)[:4] for each in range(layouts.count)]
        hands = Counter(tuple(cards_in(hand, rules.pack) for hand in each) for each in found)
        assert hands == Counter(each.deal.hands for each in memory.fitting()), memory.options
        sizes.append(layouts.count)
    assert sum(size > 3 for size in sizes) > 15


@pytest.mark.parametrize("variant", ["manillen", "malilla", "botifarra-obligada"])
def test_an_exact_answer_is_that_of_solving_each_deal(variant):
    random, varied = Random(variant), 0
    for _ in range(25):
        position = random_whole(random, random_rules(random, variant))
        played = 4 * len(position.deal.hands[0]) - random.randint(13, 22)
        memory = Memory(random, play_on(position, played, random), 5)
        fitting, found = [*memory.fitting()], estimate(**memory.options)
        solutions = [*map(manille.solve, fitting)]
        points = [each.points.ns for each in solutions]
        assert (found.deals, found.solved, found.exact) == (len(points), len(points), True)
        assert found.ns == manille.Spread(min(points), fmean(points), max(points), 0)
        held = set.intersection(*[{*each.hand(each.to_play)} for each in fitting])
        values = [value for each in solutions for value in each.cards if value.card in held]
        assert {each.card for each in found.cards} == {value.card for value in values}
        for each in found.cards:
            own = [value for value in values if value.card == each.card]
            after = [value.points.ns for value in own]
            assert each.ns == manille.Spread(min(after), fmean(after), max(after), 0)
            assert each.best == sum(not (v.loss or v.score_loss) for v in own) / len(points)
            assert each.legal == len(own) / len(points)
        for place in found.key_places:
            pairs = zip(fitting, points, strict=True)
            there = [ns for each, ns in pairs if found.key_card in each.deal.hand(place.seat)]
            assert (place.mean, place.share) == (fmean(there), len(there) / len(points))
        assert found.key_card is None or min(points) < max(points)
        varied += found.key_card is not None
    assert varied > 3


def test_each_trump_without_one():
    found, layouts = estimate(NEARLY, leader="E"), layouts_of(deal=NEARLY)
    deals = [
        Remembered.read(Reader({"deal": NEARLY})).deal(layouts.layout(each)) for each in range(9)
    ]
    tables = [manille.choose_trump(deal, "E") for deal in deals]
    assert len(found.trumps) == 4
    for each in found.trumps:
        points = [table[each.trump, "E"].points.ns for table in tables]
        assert each.ns == manille.Spread(min(points), fmean(points), max(points), 0)
        assert each.best == sum(each.trump in table.choice.trumps for table in tables) / 9
    means = [each.ns.mean for each in found.trumps]
    assert (means, found.ns, found.cards) == (sorted(means), found.trumps[0].ns, ())


def test_the_draw_is_even():
    layouts = layouts_of(deal="N:K.TJxx..AQJ .Q.KQ.T? Q..TA.K? TAJ.AK.Jxx.", where="E: S<=1")
    draws = 40 * layouts.count
    seen = Counter(next(layouts.shuffled(seeded(seed))) for seed in range(draws))
    chi_squared = sum((count - 40) ** 2 / 40 for count in seen.values())
    assert len(seen) == layouts.count > 100
    assert abs(chi_squared - layouts.count) < 4 * (2 * layouts.count) ** 0.5


def test_a_sample_has_an_honest_error_and_is_set_by_its_seed():
    options = {"trump": "H", "play": "CA CT C7 HK D7 H7 D9 DA", "where": "E: S=0"}
    whole = estimate(HALF, samples=10**5, **options)
    parts = [estimate(HALF, samples=20, seed=seed, **options) for seed in range(40)]
    assert whole.exact and whole.deals > 40
    assert all((each.solved, each.exact) == (20, False) for each in parts)
    assert sum(abs(each.ns.mean - whole.ns.mean) <= 2 * each.ns.error for each in parts) >= 30
    assert len({each.ns.mean for each in parts}) > 10
    assert parts[3] == estimate(HALF, samples=20, seed=3, threads=1, **options)


def test_a_card_that_chance_put_in_every_sampled_hand_is_not_known():
    found = estimate(HALF, trump="H", samples=1)
    assert {str(each.card) for each in found.cards} == {"SK", "HT", "HJ", "CA", "CQ", "CJ"}
    assert found.ns.error is None
    deduced = estimate(HALF, trump="H", samples=5, where="EW: H9 S: !H9")
    assert len(deduced.cards) == 8


def test_the_key_card():
    found = estimate(HALF, trump="H", samples=200)
    assert found.key_card == Card.parse("CT")
    assert [each.seat for each in found.key_places] == [Seat.EAST, Seat.SOUTH]
    assert estimate(NEARLY, trump="H").key_card is None


@pytest.mark.usefixtures("ticking_clock")
def test_a_timeout_answers_from_the_deals_so_far():
    found = estimate(HALF, trump="H", timeout=3, threads=1)
    assert 0 < found.solved < 1000
    assert found.warnings[0].id == "estimate_cut_short"
    assert found.ns == estimate(HALF, trump="H", samples=found.solved).ns


@pytest.mark.parametrize(
    ("deal", "lang"),
    [
        ("N:K.10JXX.-.AQJ - ? TAJ.AK.Jxx.-", "en"),
        ("W:TAJ.AK.Jxx. K.TJxx..AQJ ? ?", "en"),
        ("North: ♠K ♥10Jxx ♣AQJ / West: ♠10 A J ♥A K ♦J x x", "en"),
        ("N: SK HT HJ Hx Hx CA CQ CJ / E: ? / S: ? / W: ST SA SJ HA HK DJ Dx Dx", "en"),
        ("N: K TJxx - AQJ / E: ? / S: ? / W: TAJ AK Jxx -", "en"),
        ("N:K.TJxx..AQ? ? ? TAJ.AK.?", None),
        ("N:H.10Bxx..AVB ? ? 10AB.AH.Bxx.", "nl"),
        ("N:R.XVxx..ADV ? ? XAV.AR.Vxx.", "fr"),
        ('[Deal "N:K.TJxx..AQJ - - TAJ.AK.Jxx."]', "en"),
        ({"N": "K.TJxx..AQJ", "E": ["?"], "W": "ST SA SJ HA HK DJ Dx Dx".split()}, "en"),
    ],
)
def test_every_written_form(deal, lang):
    found = Remembered.read(Reader({"deal": deal, "lang": lang or "en"})).hands
    if lang is None:
        assert [(each.size, each.has_more) for each in found] == [(n, True) for n in (7, 0, 0, 5)]
    else:
        pack = manille.Pack.FRENCH_32
        assert [hand.written(pack) for hand in found] == HALF[2:].split()


def test_hands_as_they_are_after_the_play_and_endings():
    options = {"trump": "H", "play": "CA CT C7 HK"}
    after = "N:K.TJxx..QJ ? Q987..TA.K TAJ.A.Jxx."
    assert estimate(after, **options) == estimate(NEARLY, **options)
    ending = estimate("N:K...x x.A.. .xx.. x..x.", trump="S", taken="30-23")
    assert (ending.deals, ending.exact) == (3 * 6 * 3 * 3, True)
    assert estimate(DEAL, trump="H").ns == manille.Spread(33, 33, 33, 0)


def test_spanish_cards_with_either_faces():
    spanish = estimate("N:7Axx.Rx.7x.Cx ? ? ?", variant="malilla", trump="O", samples=3)
    french = estimate("N:7x.Kx.7Axx.Qx ? ? ?", variant="malilla", trump="D", samples=3)
    assert spanish == french


@pytest.mark.parametrize(
    ("options", "named", "unnamed"),
    [
        ({"where": "E: CT S: H>=1 W: D=3", "play": "CA C7"}, ["E: CT", "(C7)"], ["H>=1", "D=3"]),
        ({"where": "E: H>=2 S: H>=1 D<=5"}, ["H>=2", "H>=1", "TJxx", "AK.Jxx"], ["D<=5", "D=0-5"]),
        ({"where": "EW: points>=50"}, ["points>=50", "North holds"], []),
        ({"play": "ST"}, ["North played the ten of spades"], ["East"]),
    ],
)
def test_a_conflict_is_named_by_no_more_facts_than_it_takes(options, named, unnamed):
    with pytest.raises(manille.DealError) as caught:
        estimate(HALF, trump="H", **options)
    assert [each for each in named + unnamed if each in str(caught.value)] == named


@pytest.mark.parametrize(
    ("deal", "options", "fault"),
    [
        ("N:K.TJx..AQJ ? ? ?", {}, "part_hand_size"),
        ("N:K.TJxxxx.. ? ? ?", {}, "part_hand_size"),
        ("N:K.TJxxxx..A ? ? ?", {}, "facts_conflict"),
        ("N:K...? K...? ? ?", {}, "card_dealt_twice"),
        ("N:KK...? ? ? ?", {}, "card_given_twice"),
        ("N:K...x x.A.. .xx.. x...", {}, "uneven_hands"),
        ("n:r.xvxx..adv ? ? ?", {"lang": "fr"}, "ten_or_small"),
        (HALF, {"play": "CA"}, "trump_missing"),
        (HALF, {"play": "CA CA", "trump": "H"}, "card_repeated"),
        (HALF, {"samples": 0}, "number_out_of_range"),
    ],
)
def test_refusals(deal, options, fault):
    with pytest.raises(InputError) as caught:
        estimate(deal, **options)
    assert caught.value.message.id == fault


@pytest.mark.parametrize(
    ("deal", "lang"),
    [
        (HALF, "en"),
        (NEARLY, "en"),
        ("N:K.TJ87..AQJ ? ? ?", "en"),
        ("N:R...7 x.A.. .xx.. 8..9.", "fr"),
    ],
)
def test_the_other_questions_point_to_estimate(deal, lang):
    with pytest.raises(manille.DealError, match="estimate"):
        Deal.parse(deal, lang=lang)


def test_a_batch_of_lines_and_of_a_table(tmp_path):
    turned = "W:TAJ.AK.Jxx. K.TJxx..AQJ ? ?"
    expected = manille.to_record(estimate(HALF, trump="H", samples=4))
    for text in (f"{HALF}\n{turned}\n" * 2, f"deal,where\n{HALF},N: SK\n{turned},\n"):
        (tmp_path / "deals").write_text(text)
        records = manille.read_records(tmp_path / "deals")
        results = [*manille.run_batch(records, "estimate", defaults={"trump": "H", "samples": 4})]
        assert len(results) == text.count("? ?")
        assert all({**each, "id": 0} == {**expected, "id": 0} for each in results)


def test_seeds_deal_what_they_always_did():
    where = "N: H>=3 S=0 EW: C=3-5 DA points>=20"
    deals = islice(manille.random_deals(seed=5, where=where, known="W: SA"), 29, None)
    assert str(next(deals)) == "N:.Q98.TK8.J8 Q97.7.J.K97 T.KJ.Q9.TAQ AKJ8.TA.A7."


def plays_with(memory, small):
    """By deal that fits: each legal play that has any small cards in those places."""
    position, found = memory.position, {}
    named = [card for place, card in enumerate(position.played) if place not in small]
    pack = [card for hand in position.deal.hands for card in hand]
    free = [card for card in pack if is_small(card, memory.rules) and card not in named]
    options = [
        [each for each in free if each.suit is card.suit] if place in small else [card]
        for place, card in enumerate(position.played)
    ]
    for play in product(*options):
        if len({*play}) == len(play):
            memory.position = SimpleNamespace(
                deal=position.deal, played=play, bidding=position.bidding
            )
            for each in memory.fitting():
                found.setdefault(each.deal.hands, []).append(each)
    memory.position = position
    return found


@pytest.mark.parametrize("variant", ["manille", "manillen", "botifarra-obligada"])
def test_with_x_in_the_play_the_deals_are_those_in_which_some_small_cards_are_legal(variant):
    random, met = Random(variant), Counter()
    while met["solved"] < 20:
        rules = random_rules(random, variant) if met["solved"] % 2 else manille.Rules.of(variant)
        position = random_whole(random, rules, 4 * len(rules.pack.ranks) - random.randint(6, 14))
        places = [at for at, card in enumerate(position.played) if is_small(card, rules)]
        small, memory = random.sample(places, min(len(places), 2)), Memory(random, position, 3)
        memory.lost = [*{*memory.lost, *(position.played[place] for place in small)}]
        play = [
            f"{card.suit}x" if at in small else str(card) for at, card in enumerate(position.played)
        ]
        try:
            found = estimate(**memory.options | {"play": play})
        except AmbiguousError:
            met["ambiguous"] += 1
            continue
        fitting = plays_with(memory, small)
        assert (found.deals, found.exact) == (len(fitting), True), memory.options
        values = [
            {manille.solve(each, "value").points.ns for each in its} for its in fitting.values()
        ]
        assert fmean(map(min, values)) - 1e-9 <= found.ns.mean <= fmean(map(max, values)) + 1e-9
        met["solved"] += 1
    assert met["ambiguous"] < 20


def test_x_in_the_play_through_each_front_end(client):
    told = {"trump": "H", "play": "CA CT Cx"}
    found = estimate(NEARLY, **told)
    assert (found.to_play, found) == ("W", client.estimate(NEARLY, **told))
    assert found == estimate(NEARLY, trump="H", play="CA CT C7")
    assert "♣A ♣10 ♣x" in output("estimate", NEARLY, "--trump", "H", "--play", "CA CT Cx")
    with pytest.raises(InputError, match="use estimate"):
        Position.parse(DEAL, **told)


@pytest.mark.parametrize(
    ("play", "said"),
    [
        ("Sx S8 Sx Hx", None),
        ("Sx S8 Sx Dx", "trick 1: who takes this trick depends on which card x was"),
        ("Sx S8 Sx S7", "more small cards of spades than the pack"),
    ],
)
def test_an_x_must_leave_the_play_clear(play, said):
    with pytest.raises(InputError, match=said) if said else nullcontext():
        assert estimate("N:? ? ? ?", trump="H", play=play, samples=2).to_play == "W"


def test_a_count_can_be_cancelled_and_tells_which_cards_must_be_held():
    told = {"trump": "H", "where": "N: points>=15 H>=4 E: C=2", "samples": 1}
    (cancel := Event()).set()
    with pytest.raises(manille.CancelledError):
        estimate("N:? ? ? ?", **told, cancel=cancel)
    found = estimate("N:? ? ? ?", trump="H", where="N: H>=7 E: H9", samples=1)
    assert len(found.cards) == 7
