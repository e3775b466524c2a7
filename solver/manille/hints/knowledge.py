"""Reading a view: all that the rules and the play so far reveal of the three hidden hands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from .._network.builds import Player
from .._network.network_rules import NetworkRules
from ..deals.dealing.deductions import discard_quotas
from ..deals.dealing.facts import quotas_of
from ..deals.dealing.layouts import Layouts, Quota, can_be_dealt
from ..deals.dealing.remembered import Remembered
from ..deals.values.reader import NO_PAST
from ..deals.values.view import View
from ..errors import DealError, IllegalPlayError
from ..game.bidding import Bidding
from ..game.card_sets import CARDS, WHOLE_PACK, cards_in, has, number_of, numbers_in, set_of
from ..game.cards import SEAT_NUMBERS, SEATS, Action, Call, Card, Doubling, Seat, Suit
from ..game.illegal_cards import broken_duty, why_illegal
from ..game.state import State
from ..limits import no_progress
from ..messages import Message, extended, worded
from ..notation.part_hands import PartHand
from ..values import Value, assembled, when_asked
from .draws import Draws, by_hand
from .match_equity import prospects_of

Chances: TypeAlias = dict[int, Sequence[float]]  # by card, for each seat after the player's
Choice: TypeAlias = int | Suit | Call | Doubling  # a card is its number


@dataclass(frozen=True)
class HiddenHand(Value):
    """What a hint knows of one hand that it cannot see, which has `count` cards.

    The hand holds `must` in every deal that fits, and each of `may` in some. `chances` has the
    chance that it holds each card of `may`.
    """

    seat: Seat
    count: int
    must: tuple[Card, ...]
    may: tuple[Card, ...]
    chances: tuple[float, ...] = field(default=(), compare=False)


class Knowledge:
    """Follows a view from one seat, and raises at the first play that no deal fits.

    With `doubles`, the seat is being asked to double after so many. `quotas` are what is known
    beyond which cards each seat may hold.
    """

    def __init__(
        self,
        view: View,
        seat: Seat,
        doubles: int | None = None,
        check: Callable[[], None] = no_progress,
    ) -> None:
        self.view, self.seat, self.doubles, self._check = view, seat, doubles, check
        self.bidding, self._me = view.bidding, SEAT_NUMBERS[seat]
        self._names = CARDS[view.bidding.rules.pack]
        self._play = play = view.state
        played = play.played_by()
        self._dealt = self._hand_as_dealt(played[self._me])
        self.hand = self._dealt & ~played[self._me]
        self.player = self._player_before_play()
        if not all(map(self.player.see_played, play.played)):
            raise self._first_impossible_play()
        self._room = self._room_after(played, self.player)
        if not can_be_dealt(*self._room):
            raise self._first_impossible_play()
        quotas = [each for each in discard_quotas(play).values() if each.hands != (self._me,)]
        if view.conditions:
            named = set_of([card for _, card in view.known], view.rules.pack, "known")
            quotas += quotas_of(view.conditions, view.rules, named)
        self.quotas = [quota.beyond(played) for quota in quotas]
        if quotas:
            self._narrow(played)
        self.prospects = prospects_of(self.bidding, seat)

    def _narrow(self, played: list[int]) -> None:
        """Rule out the cards that the quotas do. Often that is all that they say."""
        if not self.layouts.count:
            self._name_the_conflict()
        for card, shares in self.even_chances.items():
            for turn, share in enumerate(shares, 1):
                if not share:
                    self.player.rule_out(self._me + turn, card)
        self._room = self._room_after(played, self.player)
        if self._layouts_under(()).count == self.layouts.count:
            self.quotas = []

    def _name_the_conflict(self) -> None:
        view = self.view
        hands = [PartHand(tuple([card for at, card in view.known if at == seat])) for seat in SEATS]
        hands[self._me] = PartHand(cards_in(self._dealt, view.rules.pack), has_more=False)
        size, conditions = len(view.rules.pack.ranks), view.conditions
        told = Remembered(
            (*hands,), size, self.bidding, view.played, self._play, conditions, NO_PAST
        )
        told.layouts(self._check, "where" if conditions else "play")

    @property
    def has_open_conditions(self) -> bool:
        """Whether the view's conditions say more than the network can be shown."""
        return bool(self.view.conditions and self.quotas)

    @when_asked
    def state(self) -> State:
        """With the other hands empty."""
        hands = tuple([self.hand if each is self.seat else 0 for each in SEATS])
        return self._play.with_hands(hands)

    def bidding_after(self, choice: Choice) -> Bidding:
        """As far as the stakes go. After a pass they are those of any suit."""
        if choice is Doubling.DOUBLE:
            return self.bidding.with_doubles(self.bidding.doubles + 1)
        if isinstance(choice, Suit) or choice is Call.NO_TRUMP:
            return self.bidding.after(choice)
        return self.bidding

    def action(self, choice: Choice) -> Action:
        return self._names[choice] if isinstance(choice, int) else choice

    def _hand_as_dealt(self, played: int) -> int:
        given, size = self.view.held, len(self.bidding.rules.pack.ranks)
        count = given.bit_count()
        gone = 0 if count == size else played
        if (given | gone).bit_count() != size:
            facts = {
                "count": count,
                "size": size,
                "seat": self.seat,
                "left": size - gone.bit_count(),
            }
            raise DealError.of("hand_size_in_play" if gone else "hand_size", "hand", **facts)
        return given | gone

    def _player_before_play(self) -> Player:
        bidding, rules = self.bidding, self.bidding.rules
        player = Player(NetworkRules.of(rules), SEAT_NUMBERS[bidding.leader], self._me, self._dealt)
        if bidding.passed:
            player.hear_pass()
        if bidding.trump is not None:
            doubles = bidding.doubles if self.doubles is None else self.doubles
            doublers = 0
            for seat in bidding.doubled_by:
                doublers |= 1 << SEAT_NUMBERS[seat]
            player.hear_trump(bidding.suit, doubles, doublers, self.doubles is not None)
        for holder, card in self.view.known:
            if not player.see_held(SEAT_NUMBERS[holder], number_of(card, rules.pack, "known")):
                fault = "known_not_in_hand" if holder == self.seat else "known_in_hand"
                raise DealError.of(fault, "known", card=card, other_seat=holder, seat=self.seat)
        return player

    def _room_after(self, played: list[int], player: Player) -> tuple[int, list[int], list[int]]:
        """The unseen cards; and for each other seat from North, which it may hold and how many."""
        pack, allowed = self.bidding.rules.pack, player.may_hold()
        sizes = [len(pack.ranks) - cards.bit_count() for cards in played]
        del allowed[self._me], sizes[self._me]
        return WHOLE_PACK[pack] & ~(self._dealt | sum(played)), allowed, sizes

    def _first_impossible_play(self) -> IllegalPlayError:
        player, play = self._player_before_play(), self._play
        for index, card in enumerate(play.played):
            played = play.before(index + 1).played_by()
            if not (player.see_played(card) and can_be_dealt(*self._room_after(played, player))):
                break
        before = play.before(index)
        if before.seat == self._me:
            said = why_illegal(before, self._dealt & ~before.played_by()[self._me], card)
        else:
            facts = {"seat": SEATS[play.seats[index]], "card": self._names[card]}
            said = worded("cannot_have_played", **facts, fault=self._why_not_held(index))
        return IllegalPlayError(extended(said, in_trick=index // 4 + 1), "play")

    def _why_not_held(self, index: int) -> Message:
        seat, card = self._play.seats[index], self._play.played[index]
        if has(self._dealt, card):
            return worded("in_hand_given")
        for holder, known in self.view.known:
            if known == self._names[card] and holder != SEATS[seat]:
                return worded("known_elsewhere", other_seat=holder)
        for at, earlier in enumerate(self._play.played[:index]):
            state = self._play.before(at)
            duty = broken_duty(state, 1 << earlier | 1 << card, earlier)
            if duty and state.seat == seat:
                facts = {"seat": SEATS[seat], "other_card": self._names[earlier]}
                return worded("ruled_out", **facts, duty=duty, trick=at // 4 + 1)
        return worded("no_deal_fits")

    @when_asked
    def layouts(self) -> Layouts:
        """Of what is left of the four hands."""
        return self._layouts_under(self.quotas)

    def _layouts_under(self, quotas: Sequence[Quota]) -> Layouts:
        (unseen, allowed, sizes), me = self._room, self._me
        allowed = [unseen & cards for cards in allowed]
        return Layouts.of(
            unseen | self.hand,
            [*allowed[:me], self.hand, *allowed[me:]],
            [*sizes[:me], self.hand.bit_count(), *sizes[me:]],
            quotas,
            self._check if quotas else no_progress,  # without any, it is done at once
        )

    def shuffled_states(self, random: Random) -> Iterator[State]:
        """The present in every deal that fits, in a uniformly random order."""
        for hands in self.layouts.shuffled(random):
            yield self.state.with_hands(hands)

    @property
    def _next_sizes(self) -> list[int]:
        return (2 * self._room[2])[self._me : self._me + 3]

    def weighed(self, weights: Chances) -> Draws:
        """The deals in which each seat has only cards that it may hold. It knows no quotas."""
        return Draws(self._me, self.hand, self._next_sizes, weights)

    @when_asked
    def even_chances(self) -> Chances:
        """Where every deal that fits is as likely as any other."""
        shares, me = self.layouts.shares(), self._me
        return {card: (2 * shares[card])[me + 1 : me + 4] for card in numbers_in(self._room[0])}

    def hidden_hands(self, chances: Chances | None = None) -> tuple[HiddenHand, ...]:
        """From North."""
        seats, after_north = (2 * SEATS)[self._me + 1 : self._me + 4], 3 - self._me
        held = by_hand(self.even_chances if chances is None else chances, self._names)
        known = zip(seats, self._next_sizes, held, strict=True)
        hands = [
            assembled(HiddenHand, seat=seat, count=count, must=must, may=may, chances=its)
            for seat, count, (must, may, its) in known
        ]
        return (*hands[after_north:], *hands[:after_north])
