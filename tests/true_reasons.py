"""What each sentence of a reason claims, checked against the real hands by code of its own."""

from dataclasses import replace

from manille import Call, Motif, Seat
from manille.game.card_sets import CARDS


class Table:
    def __init__(self, reason, position):
        self.position, self.rules, self.me = position, position.rules, position.to_play
        self.card, self.other, self.cards = reason.choice, reason.other, reason.cards
        self.seat, self.number, self.is_sure = reason.seat, reason.number, reason.is_sure
        self.trump, self.trick, self.hand = position.trump, position.trick, position.hand(self.me)
        self.out = [card for seat in Seat if seat != self.me for card in position.hand(seat)]
        self.later = [self.me.after(turn) for turn in (1, 3) if len(self.trick) + turn < 4]

    def worth(self, card):
        place = self.rules.pack.ranks.index(card.rank)
        return self.rules.card_points[place] if place < 5 else 0

    def beats(self, one, other):
        ranks = self.rules.pack.ranks
        if one.suit != other.suit:
            return one.suit == self.trump
        return ranks.index(one.rank) < ranks.index(other.rank)

    def above(self, card):
        return [each for each in self.out if each.suit == card.suit and self.beats(each, card)]

    def top(self, *more):
        best, *others = (*self.trick, *more)
        for card in others:
            best = card if self.beats(card, best) else best
        return best

    @property
    def holder(self):
        return self.me.after(self.trick.index(self.top()) - len(self.trick))

    def heads(self, card):
        return self.top(card) == card

    def threats(self, card):
        """With open hands, only cards that could be played count."""
        led, top = (*self.trick, card)[0].suit, self.top(card)
        hands = [self.position.hand(seat) for seat in self.later]
        playable = [[each for each in hand if each.suit == led] or hand for hand in hands]
        return [each for hand in playable for each in hand if self.beats(each, top)]

    def only_a_trump(self, card):
        led = (*self.trick, card)[0].suit
        return all(each.suit == self.trump != led for each in self.threats(card))

    def is_void(self, seat, card):
        return all(each.suit != card.suit for each in self.position.hand(seat))

    def length(self, card):
        return sum(each.suit == card.suit for each in self.hand)

    def out_in(self, suit):
        return sum(each.suit == suit for each in self.out)

    def partners(self):
        return self.holder == self.me.partner and self.cards[1] == self.top()

    def theirs(self):
        return self.holder.side != self.me.side and self.cards[1] == self.top()

    def may_have(self):
        where = self.position.hand(self.seat) if self.is_sure else self.out
        return self.seat in self.later and self.cards[1] in where

    def richer(self):
        return self.worth(self.card) > self.worth(self.other)

    def cheaper(self):
        return self.worth(self.card) < self.worth(self.other)

    def is_even(self):
        return self.worth(self.card) == self.worth(self.other)

    def is_winner(self, card):
        """The best of its suit, with enough out for both opponents to follow."""
        has_trumps = any(each.suit == self.trump for each in self.held_by_opponents())
        is_long = self.out_in(card.suit) > 2 or card.suit == self.trump or not has_trumps
        return not self.above(card) and is_long

    def held_by_opponents(self):
        return [card for turn in (1, 3) for card in self.position.hand(self.me.after(turn))]

    def same_power(self):
        return self.card.suit == self.other.suit and self.above(self.card) == self.above(self.other)

    def is_lost(self):
        partner = self.position.hand(self.me.partner) if len(self.trick) == 1 else ()
        partner = [each for each in partner if each.suit == self.trick[0].suit] or partner
        is_theirs = not self.heads(self.card) and self.holder.side != self.me.side
        return is_theirs and not any(self.beats(each, self.top()) for each in partner)

    def is_won(self):
        is_ours = self.heads(self.card) or self.holder == self.me.partner
        return is_ours and not self.threats(self.card)

    def has_trumps(self):
        return self.card.suit != self.trump and any(each.suit == self.trump for each in self.hand)


CLAIMS = {
    "about_equal": lambda t: t.is_even(),
    "on_balance": lambda t: True,
    "wins_card": lambda t: t.worth(t.cards[0]) > 0,
    "about_equal power": lambda t: t.same_power() and t.worth(t.card) == t.worth(t.other),
    "about_equal lost": lambda t: t.is_lost() and t.worth(t.card) == t.worth(t.other),
    "about_equal won": lambda t: t.is_won() and t.worth(t.card) == t.worth(t.other),
    "about_equal points": lambda t: abs(t.worth(t.card) - t.worth(t.other)) == t.number,
    "about_equal under": lambda t: not (t.heads(t.card) or t.heads(t.other)) and t.is_even(),
    "about_equal beaten": lambda t: t.above(t.card) and t.above(t.other) and t.is_even(),
    "richer_for_us": lambda t: t.same_power() and t.is_won() and t.richer(),
    "poorer_for_them": lambda t: t.same_power() and t.is_lost() and t.cheaper(),
    "gives_points safe": lambda t: t.partners() and t.is_won() and t.richer(),
    "gives_points likely": lambda t: t.partners() and t.only_a_trump(t.card) and t.richer(),
    "gives_points at_risk": lambda t: t.partners() and t.richer(),
    "gives_points no_trumping": lambda t: (
        t.partners() and t.is_won() and t.other.suit == t.trump and t.heads(t.other)
    ),
    "gives_points partner_last": lambda t: t.theirs() and len(t.trick) == 1 and t.richer(),
    "keeps_card partner_wins": lambda t: t.partners() and t.is_won() and t.heads(t.other),
    "keeps_card partner_holds": lambda t: t.partners() and t.only_a_trump(t.card),
    "keeps_card to_catch": lambda t: (
        t.heads(t.card) and t.cards[1] in t.above(t.card) and t.beats(t.other, t.cards[1])
    ),
    "keeps_card few_out": lambda t: t.out_in(t.other.suit) == t.number,
    "keeps_card trump": lambda t: t.other.suit == t.trump != t.card.suit,
    "keeps_card master": lambda t: t.is_winner(t.other),
    "keeps_card fewer_above": lambda t: len(t.above(t.other)) == t.number < len(t.above(t.card)),
    "keeps_card richer": lambda t: t.cheaper() and t.worth(t.other) == t.number,
    "takes_trick trumps": lambda t: (
        t.theirs() and t.card.suit == t.trump != t.top().suit and not t.heads(t.other)
    ),
    "takes_trick beats": lambda t: t.theirs() and t.heads(t.card) and not t.heads(t.other),
    "takes_trick protects": lambda t: t.partners() and t.heads(t.card) and t.seat in t.later,
    "takes_trick takes_over": lambda t: t.partners() and t.heads(t.card),
    "takes_trick to_cash": lambda t: (
        t.partners() and t.heads(t.card) and t.cards[0] in t.hand and t.is_winner(t.cards[0])
    ),
    "takes_trick shuts_out": lambda t: (
        t.may_have() and t.beats(t.cards[1], t.other) and not t.beats(t.cards[1], t.card)
    ),
    "wins_cheaply likely": lambda t: (
        t.heads(t.card) and t.only_a_trump(t.card) and t.beats(t.other, t.card)
    ),
    "wins_cheaply": lambda t: t.heads(t.card) and t.is_won() and t.beats(t.other, t.card),
    "brings_home": lambda t: (
        t.heads(t.card) and t.heads(t.other) and t.only_a_trump(t.card) and t.richer()
    ),
    "brings_home higher_out": lambda t: t.heads(t.card) and t.cards[1] in t.above(t.card),
    "brings_home trumps_out": lambda t: t.richer() and t.out_in(t.trump) == t.number > 0,
    "gives_least lost": lambda t: t.is_lost() and t.holder == t.seat and t.cheaper(),
    "gives_least open": lambda t: t.theirs() and t.holder == t.seat and t.cheaper(),
    "gives_least unless_trumped": lambda t: (
        t.theirs() and t.cheaper() and not {*t.above(t.top())} & {*t.position.hand(t.me.partner)}
    ),
    "gives_least at_risk": lambda t: t.partners() and t.seat in t.later and t.cheaper(),
    "gives_least beaten_too": lambda t: t.may_have() and t.beats(t.cards[1], t.other),
    "plays_high": lambda t: len(t.above(t.card)) == t.number < len(t.above(t.other)),
    "avoids_ruff void": lambda t: t.seat.side != t.me.side and t.is_void(t.seat, t.other),
    "partner_trumps void": lambda t: t.is_void(t.me.partner, t.card),
    "draws_trumps master": lambda t: not t.above(t.card) and t.out_in(t.trump) == t.number,
    "draws_trumps leads": lambda t: (
        t.card.suit == t.trump and t.out_in(t.trump) == t.number and t.length(t.card) > 1
    ),
    "draws_trumps for_partner": lambda t: (
        t.card.suit == t.trump
        and t.position.bidding.namer == t.me.partner
        and not t.position.turned
    ),
    "cashes_master other_beaten": lambda t: t.is_winner(t.card) and t.cards[1] in t.above(t.other),
    "forces_trump or_wins": lambda t: not t.above(t.card) and t.card.suit != t.trump,
    "cashes_master safe": lambda t: not t.above(t.card) and t.is_won(),
    "cashes_master likely": lambda t: t.is_winner(t.card) and t.card.suit != t.trump,
    "cashes_master more_out": lambda t: (
        not t.above(t.card) + t.above(t.other) and t.out_in(t.card.suit) == t.number
    ),
    "leads_to_partner": lambda t: (
        t.cards[0] in t.position.hand(t.me.partner) and not t.above(t.cards[0])
    ),
    "forces_out one_out": lambda t: t.cards[0] in t.hand and t.above(t.cards[0]) == [t.cards[1]],
    "leads_low": lambda t: t.cards[1] in t.above(t.other) and t.cheaper(),
    "forces_trump": lambda t: t.seat.side != t.me.side and t.is_void(t.seat, t.card),
    "keeps_guard": lambda t: t.cards[1] in t.above(t.cards[0]) and t.beats(t.cards[0], t.other),
    "makes_void last": lambda t: t.length(t.card) == 1 and t.has_trumps(),
    "makes_void shorter": lambda t: t.length(t.card) == 2 and t.has_trumps(),
    "sets_up_suit": lambda t: t.length(t.card) == t.number > 2,
}
# Without a way, a review has these from its two best lines.
OF_LINES = {
    *(Motif.AVOIDS_RUFF, Motif.DRAWS_TRUMPS, Motif.CASHES_MASTER, Motif.TAKES_TRICK),
    *(Motif.GIVES_POINTS, Motif.PARTNER_TRUMPS, Motif.KEEPS_CARD, Motif.FORCES_OUT),
    *(Motif.MAKES_VOID, Motif.WINS_CARD),
}


def is_true(reason, position):
    claim = CLAIMS[f"{reason.motif} {reason.way}".strip()]
    return all(
        claim(Table(replace(reason, choice=card), position))
        for card in (reason.choice, *reason.equals)
    )


def is_true_of_hand(reason, view):
    ranks, worths = view.rules.pack.ranks, view.rules.card_points

    def points(cards):
        return sum(worths[at] for card in cards if (at := ranks.index(card.rank)) < 5)

    def holding(suit):
        return tuple(card for card in view.hand if card.suit == suit)

    masters = {
        card
        for card in view.hand
        if all(card._replace(rank=rank) in view.hand for rank in ranks[: ranks.index(card.rank)])
    }
    own = holding(reason.choice)
    claims = {
        Motif.LONG_SUIT: lambda: (reason.cards, reason.number) == (own, len(own)),
        Motif.STRONG_SUIT: lambda: reason.number == points(own) > points(holding(reason.other)),
        Motif.SIDE_WINNERS: lambda: reason.cards[0] in masters - {*own},
        Motif.HIGH_CARDS: lambda: reason.number == len(masters),
        Motif.LEAVES_TO_PARTNER: lambda: (
            reason.number == max(len(holding(suit)) for suit in view.rules.pack.suits)
        ),
    }
    if reason.way in ("trumps", "masters"):
        counted = masters if view.trump is Call.NO_TRUMP else {*holding(view.trump)}
        return ({*reason.cards}, reason.number) == (counted, points(view.hand))
    return not holding(reason.void_suit) and claims.get(reason.motif, lambda: True)()


def tricks_of(position, line):
    """Played again by the library: for each trick its cards, their players and its winner."""
    position = replace(position, played=position.played[: len(position.played) & ~3])
    tricks = []
    for start in range(0, len(line.cards), 4):
        cards, players = (
            [CARDS[position.rules.pack][each] for each in line.cards[start : start + 4]],
            [],
        )
        for card in cards:
            players.append(position.to_play)
            position = position.play(card)
        tricks.append((cards, players, list(Seat)[position.state.leader]))
    return tricks, position


def holds(reason, position, good, bad):
    """Whether the reason's sentences describe these two lines."""
    me, trump, ranks = position.to_play, position.trump, position.rules.pack.ranks
    card, key = reason.choice, reason.cards[0]
    now, won, lost = (
        good[0],
        *(next(each for each in line if key in each[0]) for line in (good, bad)),
    )

    def top(trick):
        return trick[0][trick[1].index(trick[2])]

    def is_ruffed(trick):
        return top(trick).suit == trump != trick[0][0].suit

    def beats(one, other):
        return one.suit == other.suit and ranks.index(one.rank) < ranks.index(other.rank)

    others = [each for seat in Seat if seat != me for each in position.hand(seat)]
    claims = {
        Motif.AVOIDS_RUFF: lambda: lost is bad[0] and is_ruffed(lost) and lost[2] == reason.seat,
        Motif.DRAWS_TRUMPS: lambda: (
            card.suit == trump != key.suit and not position.trick and is_ruffed(lost)
        ),
        Motif.CASHES_MASTER: lambda: now[2] == me and not any(beats(each, card) for each in others),
        Motif.TAKES_TRICK: lambda: won is now and now[2] == me,
        Motif.GIVES_POINTS: lambda: key == card and now[2] == me.partner,
        Motif.PARTNER_TRUMPS: lambda: (
            not position.trick and is_ruffed(now) and now[2] == me.partner
        ),
        Motif.KEEPS_CARD: lambda: key in position.hand(me) and won is not now,
        Motif.FORCES_OUT: lambda: (
            top(now) == reason.cards[1] and beats(top(now), key) and top(won) == key
        ),
        Motif.MAKES_VOID: lambda: (
            [each.suit for each in position.hand(me)].count(card.suit) == 1
            and is_ruffed(won)
            and (won[2], won[0][0].suit) == (me, card.suit)
        ),
        Motif.WINS_CARD: lambda: True,
    }
    return won[2].side == me.side != lost[2].side and claims[reason.motif]()
