"""Deals that many tests use, and seeded random positions."""

import json
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import manille
from manille import Card, Deal, Position, Rules, Seat, View
from tests import naive

ROOT = Path(__file__).parent.parent
VARIANTS = [rules.variant for rules in manille.list_variants()]
DEAL = "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
HALF = "N:K.TJxx..AQJ ? ? TAJ.AK.Jxx."
ENDING = "N:K...7 9.A.. .98.. 8..9."
HAND = "K.TJ87..AQJ"
# With no duty to win and no two neighbouring ranks in a hand, this takes minutes to solve.
ENDLESS = Position.parse(
    "N:AS63.9C74.9C74. 9C74..R852.R852 .AS63.AS63.9C74 R852.R852..AS63",
    variant=Rules.of("botifarra", must_win=False),
    trump="O",
)
SLOW = {"deal": str(ENDLESS.deal), "variant": "botifarra", "set": "must_win=no", "trump": "O"}
ENDLESS_ARGS = (ENDLESS.deal, "--variant", "botifarra", "--set", "must_win=no", "--trump", "O")

_CARD_POINTS = [
    (5, 4, 3, 2, 1),
    (5, 4, 3, 2, 1),
    (11, 10, 4, 3, 2),
    (1, 1, 1, 1, 1),
    (9, 9, 1, 0, 0),
    (7, 0, 0, 0, 0),
    (0, 0, 0, 0, 0),
    (1000, 999, 500, 2, 1),
]
_FLAGS = "beat_partner seven_rule obligada second_hand_counts all_tricks_double ties_accumulate"


def cases(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def random_rules(random, variant=None):
    undertrumping = random.choice(("free", "banned", "forced"))
    return Rules.of(
        variant or random.choice(VARIANTS),
        card_points=random.choice(_CARD_POINTS),
        trick_points=random.choice((0, 0, 1, 1, 10, 1000)),
        must_win=random.random() < 0.7,
        no_trump=True,
        double_multipliers=random.choice(((2, 4, 8), (2, 3, 5))),
        max_multiplier=random.choice((None, None, 4)),
        tie_doubles_next=True,
        undertrump_ban=undertrumping == "banned",
        must_undertrump=undertrumping == "forced",
        **{flag: random.random() < 0.4 for flag in _FLAGS.split()},
    )


def random_game_rules(random, variant=None):
    """With the switches of naming, doubling and the match varied too. A match is a few deals."""
    rules = random_rules(random, variant)
    return Rules.of(
        rules,
        chooser=random.choice(("leader", "dealer", "turned")),
        may_pass=random.random() < 0.5,
        no_trump=random.random() < 0.5,
        tie_doubles_next=random.random() < 0.7,
        double_multipliers=random.choice(((), (2,), (2, 3, 5))),
        trick_points=rules.trick_points or int(not rules.card_points[0]),  # or all deals tie
        target=random.randint(1, rules.total_points + 1),
    )


def random_game(random, rules, actions=10**6):
    game = manille.Game.start(rules, seed=random.getrandbits(64), leader=random.choice("NESW"))
    while game.to_act and len(game.history) < actions:
        game = game.act(random.choice(game.actions))
    return game


def first_deals(variant="manille", count=1, **options):
    return tuple(islice(manille.random_deals(variant, **options), count))


def play_on(position, cards, random):
    for _ in range(cards):
        position = position.play(random.choice(position.legal_cards()))
    return position


def random_whole(random, rules, cards_played=0):
    deal = next(manille.random_deals(rules, seed=random.getrandbits(32)))
    doubles = random.randint(0, min(len(deal.rules.double_multipliers), 2))
    trump, leader = random.choice(deal.rules.trumps), random.choice(list(Seat))
    return play_on(Position(deal, trump, leader, doubles=doubles), cards_played, random)


@cache
def played_by_the_hint():
    """Three whole deals."""
    ends = []
    for trump in "HSC":
        position = Position.parse(DEAL, trump=trump)
        while position.to_play:
            position = position.play(manille.suggest_card(position.view()).best)
        ends.append(position)
    return ends


def played_out(seed, variant="manille", leader=Seat.NORTH):
    """A whole deal of random cards."""
    random, deal = Random(seed), next(manille.random_deals(variant, seed=seed))
    position = Position(deal, random.choice(deal.rules.pack.suits), leader)
    return play_on(position, 4 * len(deal.hands[0]), random)


def written(cards):
    return " ".join(map(str, cards))


def evening(variant="manille", deals=2):
    """A match's CSV: so many deals by their tricks alone, and one by its points."""
    played = [played_out(seed, variant, Seat.NORTH.after(seed)) for seed in range(deals)]
    rows = [f"{each.trump},{written(each.played)}," for each in played]
    return "\n".join(["trump,play,points", *rows, f"{played[0].trump},,33", ""])


def random_ending(random, tricks, rules=None):
    """Often with few suits or ranks, where the rules and the search's reductions bite most."""
    rules = rules or random_rules(random)
    pack = rules.pack
    suits = random.sample(pack.suits, random.choice((2, 3, 4, 4)))
    depth = random.randint(-(-4 * tricks // len(suits)), max(len(pack.ranks), 2 * tricks))
    stock = [Card(suit, rank) for suit in suits for rank in pack.ranks[:depth]]
    if len(stock) < 4 * tricks:
        return random_ending(random, tricks, rules)
    cards = random.sample(stock, 4 * tricks)
    hands = tuple(tuple(cards[seat::4]) for seat in range(4))
    gone = len(pack.ranks) - tricks
    past = {"led": frozenset(random.sample(pack.suits, min(random.randint(0, 3), gone)))}
    if random.random() < 0.5:  # one side has had every trick, so the all-tricks double is open
        worth = dict(zip(pack.ranks, rules.card_points, strict=False))
        left = sum(worth.get(card.rank, 0) for card in cards) + tricks * rules.trick_points
        way = random.choice((1, -1))
        past |= {"taken": (rules.total_points - left, 0)[::way], "tricks": (gone, 0)[::way]}
    if rules.tie_doubles_next and random.random() < 0.3:
        past |= random.choice(({"after_tie": True}, {"ties": 2}))
    deal = Deal(hands, rules, **past)
    trump = random.choice([*suits, random.choice(rules.trumps), rules.trumps[-1]])
    doubles = random.randint(0, len(rules.double_multipliers[:2]))
    position = Position(deal, trump, random.choice(list(Seat)), doubles=doubles)
    return play_on(position, random.choice((0, 0, 1, 2, 3)), random)


def view_of(position, seat=None, **more):
    """What the player on turn, or another, can see."""
    return View(
        position.deal.hand(seat or position.to_play),
        position.rules,
        trump=position.trump,
        leader=position.leader,
        played=position.played,
        doubles=position.doubles,
        **more,
    )


def card_values(solution):
    """In the form of `naive.card_values`."""
    return {
        str(value.card): (value.points.ns, value.score and value.score.ns - value.score.ew)
        for value in solution.cards
    }


def assert_agrees_with_naive(position):
    solution, expected = manille.solve(position), naive.card_values(position)
    assert card_values(solution) == expected, (position, position.rules)
    best = max if position.to_play.side == "ns" else min
    assert expected[str(solution.best)] == best(expected.values())
    alone = manille.solve(position, "value")
    assert (alone.points, alone.score) == (solution.points, solution.score)
