"""Reading a view: all that the rules and the play so far reveal of the three hidden hands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from ..deals.contract import contract_of
from ..deals.view import View, public_states
from ..errors import DealError, IllegalPlayError
from ..game.card_sets import CARDS, WHOLE_PACK, number_of, numbers_in, set_of
from ..game.cards import SEAT_NUMBERS, SEATS, Card, Seat
from ..game.legality import broken_duty
from ..game.state import State, why_illegal
from ..messages import Message, extended, worded
from ..values import Value
from .draws import Draws
from .layouts import Layouts, can_be_dealt
from .network_rules import NetworkRules
from .player import Player

Chances = Mapping[int, Sequence[float]]  # by card: of each other seat, from the next one on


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

    With `doubles`, the seat is being asked to double after so many.
    """

    def __init__(self, view: View, seat: Seat, doubles: int | None = None) -> None:
        self.view, self.seat, self.doubles = view, seat, doubles
        self.contract, self._me = contract_of(view), SEAT_NUMBERS[seat]
        self._names = CARDS[view.rules.pack]
        *self._history, now = public_states(view)
        self._played = [number_of(card, view.rules.pack, "play") for card in view.played]
        self._check_each_card_once()
        self._dealt = self._hand_as_dealt()
        self.player = self._player_before_play()
        if not (all(map(self.player.see_played, self._played)) and self._fits(self.player, None)):
            raise self._first_impossible_play()
        self.hand = self._dealt & ~sum([1 << card for card in self._played])
        self.state = now._replace(hands=tuple([self.hand * (each == seat) for each in SEATS]))

    def _check_each_card_once(self) -> None:
        for index, card in enumerate(self._played):
            if card in self._played[:index]:
                raise IllegalPlayError.of(
                    "card_repeated", "play", in_trick=index // 4 + 1, card=self._names[card]
                )

    def _played_by(self, seat: int, before: int | None = None) -> int:
        turns = zip(self._history[:before], self._played, strict=False)
        return sum([1 << card for state, card in turns if state.seat == seat])

    def _hand_as_dealt(self) -> int:
        pack, count = self.view.rules.pack, len(self.view.hand)
        given, size = set_of(self.view.hand, pack, "hand"), len(pack.ranks)
        gone = 0 if count == size else self._played_by(self._me)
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
        view, (rules, trump, _) = self.view, self.contract
        player = Player(NetworkRules.of(rules), SEAT_NUMBERS[view.leader], self._me, self._dealt)
        if view.passed:
            player.hear_pass()
        if view.trump is not None:
            is_asked = self.doubles is not None
            player.hear_trump(trump, self.doubles or 0 if is_asked else view.doubles, is_asked)
        for holder, card in view.known:
            if not player.see_held(SEAT_NUMBERS[holder], number_of(card, rules.pack, "known")):
                fault = "known_not_in_hand" if holder == self.seat else "known_in_hand"
                raise DealError.of(fault, "known", card=card, other_seat=holder, seat=self.seat)
        return player

    def _sizes(self, before: int | None = None) -> list[int]:
        seats = [state.seat for state in self._history[:before]]
        return [len(self.view.rules.pack.ranks) - seats.count(seat) for seat in range(4)]

    def _room(self, player: Player, before: int | None) -> tuple[int, list[int], list[int]]:
        """The unseen cards; and for each other seat from North, which it may hold and how many."""
        allowed, sizes = player.may_hold(), self._sizes(before)
        del allowed[self._me], sizes[self._me]
        seen = self._dealt | sum([1 << card for card in self._played[:before]])
        return WHOLE_PACK[self.view.rules.pack] & ~seen, allowed, sizes

    def _fits(self, player: Player, before: int | None) -> bool:
        return can_be_dealt(*self._room(player, before))

    def _first_impossible_play(self) -> IllegalPlayError:
        player = self._player_before_play()
        for index, card in enumerate(self._played):
            if not (player.see_played(card) and self._fits(player, index + 1)):
                break
        state, (rules, trump, _) = self._history[index], self.contract
        if state.seat == self._me:
            own = state._replace(hands=(self._dealt & ~self._played_by(self._me, index),) * 4)
            said = why_illegal(rules, trump, own, card)
        else:
            facts = {"seat": SEATS[state.seat], "card": self._names[card]}
            said = worded("cannot_have_played", **facts, fault=self._why_not_held(index))
        return IllegalPlayError(extended(said, in_trick=index // 4 + 1), "play")

    def _why_not_held(self, index: int) -> Message:
        seat, card = self._history[index].seat, self._played[index]
        if self._dealt >> card & 1:
            return worded("in_hand_given")
        for holder, known in self.view.known:
            if known == self._names[card] and holder != SEATS[seat]:
                return worded("known_elsewhere", other_seat=holder)
        rules, trump, _ = self.contract
        for at, (state, earlier) in enumerate(
            zip(self._history[:index], self._played, strict=False)
        ):
            pair = 1 << earlier | 1 << card
            duty = broken_duty(rules, trump, state.led, state.trick, pair, earlier)
            if duty and state.seat == seat:
                facts = {"seat": SEATS[seat], "other_card": self._names[earlier]}
                return worded("ruled_out", **facts, duty=worded(duty), trick=at // 4 + 1)
        return worded("no_deal_fits")

    @cached_property
    def layouts(self) -> Layouts:
        return Layouts(*self._room(self.player, None))

    def shuffled_states(self, random: Random) -> Iterator[State]:
        """The present in every deal that fits, in a uniformly random order."""
        for hands in self.layouts.shuffled(random):
            yield self.state._replace(hands=(*hands[: self._me], self.hand, *hands[self._me :]))

    @cached_property
    def _next_sizes(self) -> list[int]:
        return (2 * self._sizes())[self._me + 1 : self._me + 4]

    def weighed(self, weights: dict[int, Sequence[float]]) -> Draws:
        """The deals that fit, where each card has a weight for each other seat."""
        return Draws(self._me, self.hand, self._next_sizes, weights)

    def hidden_hands(self, chances: Chances | None = None) -> tuple[HiddenHand, ...]:
        """From North. Without `chances`, every deal that fits is as likely as any other."""
        if chances is None:
            allowed = (2 * self.player.may_hold())[self._me + 1 : self._me + 4]
            unseen = numbers_in(allowed[0] | allowed[1] | allowed[2])
            evenly = self.weighed({card: [each >> card & 1 for each in allowed] for card in unseen})
            chances = evenly.chances()
        cards, hands = sorted(chances), []
        for other in range(4):
            if (turn := (other - self._me - 1) % 4) < 3:
                may = [card for card in cards if chances[card][turn]]
                hand = HiddenHand(
                    SEATS[other],
                    self._next_sizes[turn],
                    tuple([self._names[card] for card in may if chances[card].count(0) == 2]),
                    tuple([self._names[card] for card in may]),
                    tuple([chances[card][turn] for card in may]),
                )
                hands.append(hand)
        return tuple(hands)
