"""A minimax that tries every card, written from the rules alone. It shares no code with the
product, and reads only the switches and the hands from its values."""

from functools import cache

SEATS = "NESW"


class Game:
    """A card is (suit, place), with place 0 the highest rank. A seat is 0 to 3 from North."""

    def __init__(self, rules, trump):
        self.rules = rules
        self.trump = str(trump)
        self.futures = cache(self._futures)

    def card(self, card):
        return str(card.suit), self.rules.pack.ranks.index(card.rank)

    def name(self, card):
        return card[0] + self.rules.pack.ranks[card[1]]

    def worth(self, card):
        return self.rules.card_points[card[1]] if card[1] < 5 else 0

    def beats(self, card, best):
        return card[1] < best[1] if card[0] == best[0] else card[0] == self.trump

    def holder(self, trick):
        best = 0
        for place, card in enumerate(trick):
            if self.beats(card, trick[best]):
                best = place
        return best

    def legal(self, hand, trick, led):
        if not trick:
            return list(hand)
        rules, holder = self.rules, self.holder(trick)
        best, partner_holds = trick[holder], holder == len(trick) - 2
        following = [card for card in hand if card[0] == trick[0][0]]
        cards = following or list(hand)
        if rules.must_win and (rules.beat_partner or not partner_holds):
            cards = [card for card in cards if self.beats(card, best)] or cards
        opponent_trumps = best[0] == self.trump and not partner_holds
        can_beat = any(self.beats(card, best) for card in cards)
        if rules.must_undertrump and not following and opponent_trumps and not can_beat:
            cards = [card for card in cards if card[0] == self.trump] or cards
        if rules.undertrump_ban and not following and trick[0][0] != self.trump == best[0]:
            cards = [c for c in cards if c[0] != self.trump or self.beats(c, best)] or cards
        if rules.seven_rule and not following:
            cards = [c for c in cards if c[1] or c[0] == self.trump or c[0] in led] or cards
        if rules.obligada:
            second = len(trick) == 1 and (not following or rules.second_hand_counts)
            cards = [
                card
                for card in cards
                if self.beats(card, best)
                or card == max(other for other in hand if other[0] == card[0])
                or (self.worth(card) > 0 and (partner_holds or second))
            ] or cards
        return cards

    def step(self, node, card):
        """The node after a card, and the points that N/S win by it."""
        hands, leader, trick, led, has_trick = node
        seat = (leader + len(trick)) % 4
        hands = (*hands[:seat], hands[seat] - {card}, *hands[seat + 1 :])
        trick = (*trick, card)
        if self.rules.seven_rule:
            led = led | {trick[0][0]}
        if len(trick) < 4:
            return (hands, leader, trick, led, has_trick), 0
        winner = (leader + self.holder(trick)) % 4
        points = self.rules.trick_points + sum(map(self.worth, trick))
        if self.rules.all_tricks_double:
            has_trick = has_trick | {winner % 2}
        return (hands, winner, (), led, has_trick), 0 if winner % 2 else points

    def choices(self, node):
        """By legal card: the points that N/S have yet to take, and who gets every trick.

        The second is 1 for N/S, -1 for E/W and else 0. A side with every trick has every
        point too, so comparing these pairs compares by score first.
        """
        hands, leader, trick, led, _ = node
        values = {}
        for card in self.legal(hands[(leader + len(trick)) % 4], trick, led):
            following, won = self.step(node, card)
            points, sweep = (self._futures if following[2] else self.futures)(following)
            values[card] = (won + points, sweep)
        return values

    def _futures(self, node):
        hands, leader, trick, _, has_trick = node
        if not any(hands):
            return 0, (0 in has_trick) - (1 in has_trick)
        return (min if (leader + len(trick)) % 2 else max)(self.choices(node).values())


def replay(position):
    """The game, the node that the position's play leads to, and the points of N/S so far."""
    deal, game = position.deal, Game(position.rules, position.trump)
    led = deal.led
    if led is None:
        led = deal.rules.pack.suits if deal.is_ending else ()
    node = (
        tuple(frozenset(map(game.card, hand)) for hand in deal.hands),
        SEATS.index(position.leader),
        (),
        frozenset(map(str, led)),
        frozenset(side for side in (0, 1) if deal.tricks and deal.tricks[side]),
    )
    points = deal.taken.ns if deal.taken else 0
    for card in position.played:
        node, won = game.step(node, game.card(card))
        points += won
    return game, node, points


def legal_cards(position):
    game, (hands, leader, trick, led, _), _ = replay(position)
    return {game.name(card) for card in game.legal(hands[(leader + len(trick)) % 4], trick, led)}


def card_values(position):
    """By legal card: the points that N/S end with, and their score less that of E/W."""
    game, node, so_far = replay(position)
    return {
        game.name(card): (so_far + points, ns_score(position, so_far + points, sweep != 0))
        for card, (points, sweep) in game.choices(node).items()
    }


def ns_score(position, points, swept):
    rules, deal = position.rules, position.deal
    if deal.is_ending and deal.taken is None:
        return None
    total = 4 * sum(rules.card_points) + rules.trick_points * len(rules.pack.ranks)
    multiplier = (1, *rules.double_multipliers)[position.doubles]
    for doubling in (
        str(position.trump) == "NT",
        deal.after_tie or deal.ties,
        *[rules.ties_accumulate] * (deal.ties - 1),
        swept and rules.all_tricks_double,
    ):
        multiplier *= 2 if doubling else 1
    return (points - total // 2) * min(multiplier, rules.max_multiplier or multiplier)
