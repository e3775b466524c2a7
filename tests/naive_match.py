"""A match, written from the rules alone, on the play of `naive.py`. It shares no product code."""

from tests import naive
from tests.naive import SEATS


def turns(rules, leader, deals, turned_cards, sheet):
    """Yields each seat and the set of its actions, and is sent the one taken. All are text.

    `sheet` gets each deal's score and the total after it.
    """
    total, ties, leader = [0, 0], 0, SEATS.index(leader)
    for deal in deals:
        dealer, bonus = (leader - 1) % 4, 0
        chooser = leader if rules.chooser == "leader" else dealer
        if rules.chooser == "turned":
            turned = turned_cards()
            assert turned in deal.hands[dealer]
            trump, referee = str(turned.suit), naive.Game(rules, None)
            bonus = referee.worth(referee.card(turned))
        else:
            trump = yield from _naming(rules, chooser)
        doubles = yield from _doubling(rules, chooser)
        points, is_swept = yield from _play(rules, deal, trump, leader)

        half = (4 * sum(rules.card_points) + rules.trick_points * len(rules.pack.ranks)) // 2
        multiplier = (1, *rules.double_multipliers)[doubles] * (2 if trump == "NT" else 1)
        multiplier *= 2 ** (ties if rules.ties_accumulate else min(ties, 1))
        multiplier *= 2 if is_swept and rules.all_tricks_double else 1
        margin = (points - half) * min(multiplier, rules.max_multiplier or multiplier)
        if total[dealer % 2] + bonus < rules.target:
            total[dealer % 2], bonus = total[dealer % 2] + bonus, 0
        total[margin < 0] += abs(margin)
        if max(total) < rules.target:
            total[dealer % 2] += bonus
        sheet.append(((max(margin, 0), max(-margin, 0)), tuple(total)))
        if max(total) >= rules.target:
            return
        ties = ties + 1 if margin == 0 and rules.tie_doubles_next else 0
        leader = (leader + 1) % 4


def _naming(rules, chooser):
    trumps = {*map(str, rules.pack.suits), *["NT"] * rules.no_trump}
    said = yield SEATS[chooser], trumps | {"PASS"} if rules.may_pass else trumps
    return (yield SEATS[(chooser + 2) % 4], trumps) if said == "PASS" else said


def _doubling(rules, chooser):
    defenders, choosers = (chooser + 1, chooser + 3), (chooser, chooser + 2)
    for doubles in range(len(rules.double_multipliers)):
        for seat in choosers if doubles % 2 else defenders:
            if (yield SEATS[seat % 4], {"DOUBLE", "DECLINE"}) == "DOUBLE":
                break
        else:
            return doubles
    return len(rules.double_multipliers)


def _play(rules, deal, trump, leader):
    game, points, winners = naive.Game(rules, trump), 0, set()
    hands = tuple(frozenset(map(game.card, hand)) for hand in deal.hands)
    node = (hands, leader, (), frozenset(), frozenset())
    while any(node[0]):
        hands, leader, trick, led, _ = node
        seat = (leader + len(trick)) % 4
        legal = {game.name(card): card for card in game.legal(hands[seat], trick, led)}
        node, won = game.step(node, legal[(yield SEATS[seat], set(legal))])
        points += won
        winners |= set() if node[2] else {node[1] % 2}
    return points, len(winners) == 1
