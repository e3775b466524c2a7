"""All that the play so far reveals of the three hidden hands."""

from collections.abc import Iterator, Sequence
from random import Random

from ..deals.contract import contract_of
from ..deals.view import View, public_states
from ..errors import DealError, IllegalPlayError
from ..game.cards import (
    CARDS,
    SEAT_NAMES,
    SEAT_NUMBERS,
    SEATS,
    WHOLE_PACK,
    Seat,
    card_name,
    number_of,
    numbers_in,
    set_of,
)
from ..game.legality import broken_duty
from ..game.rules import Rules
from ..game.state import State, why_illegal
from .draws import Draws
from .hidden import HiddenHand, hidden_hands
from .layouts import Layouts, can_be_dealt


def hand_as_dealt(view: View, seat: Seat, history: list[State], played: list[int]) -> int:
    pack, me = view.rules.pack, SEAT_NUMBERS[seat]
    given = set_of(view.hand, pack, "hand")
    mine = sum(1 << card for state, card in zip(history, played, strict=True) if state.seat == me)
    size = len(pack.ranks)
    if len(view.hand) == size:
        return given
    if (given | mine).bit_count() != size:
        left = f", or the {size - mine.bit_count()} still unplayed" if mine else ""
        raise DealError(
            f"the hand has {len(view.hand)} cards: give the {size} dealt to "
            f"{SEAT_NAMES[seat]}{left}",
            "hand",
        )
    return given | mine


class Knowledge:
    """Follows the play from one seat. Raises at the first play that no deal fits."""

    def __init__(self, view: View, seat: Seat) -> None:
        self._rules = rules = view.rules
        # Where a player need not win, a discard may hide a winning trump, and with it lower ones.
        self._telling = rules
        if rules.must_undertrump and not rules.must_win:
            self._telling = Rules.of(rules, must_undertrump=False)
        self._trump = contract_of(view).trump
        self._me = SEAT_NUMBERS[seat]
        self._others = [other for other in range(4) if other != self._me]
        *history, self._now = public_states(view)
        played = [number_of(card, rules.pack, "play") for card in view.played]
        self._check_each_card_once(played)
        self.hand = hand_as_dealt(view, seat, history, played)
        self._unseen = WHOLE_PACK[rules.pack] & ~self.hand
        self._sizes = [len(rules.pack.ranks)] * 4
        # For each seat, the cards that it cannot hold, each with the reason.
        self._excluded: list[dict[int, str]] = [{}, {}, {}, {}]
        self._place_known(view)
        for index, (state, card) in enumerate(zip(history, played, strict=True)):
            self._observe(state, card, index // 4 + 1)
        self.layouts = Layouts(*self._constraints())

    def _name(self, card: int) -> str:
        return card_name(CARDS[self._rules.pack][card])

    def _check_each_card_once(self, played: list[int]) -> None:
        for index, card in enumerate(played):
            if card in played[:index]:
                raise IllegalPlayError(
                    f"trick {index // 4 + 1}: {self._name(card)} has already been played", "play"
                )

    def _place_known(self, view: View) -> None:
        for seat, known in view.known:
            card = number_of(known, self._rules.pack, "known")
            if bool(self.hand >> card & 1) != (SEAT_NUMBERS[seat] == self._me):
                where = "is" if self.hand >> card & 1 else "is not"
                raise DealError(
                    f"{card_name(known)} is known to be {SEAT_NAMES[seat]}'s, but {where} in the "
                    f"hand given for {SEAT_NAMES[SEATS[self._me]]}",
                    "known",
                )
            for other in self._others:
                if other != SEAT_NUMBERS[seat]:
                    self._excluded[other][card] = f"it is known to be {SEAT_NAMES[seat]}'s"

    def _observe(self, state: State, card: int, trick: int) -> None:
        player = SEAT_NAMES[SEATS[state.seat]]
        if state.seat == self._me:
            own = state._replace(hands=(self.hand,) * 4)
            if not own.legal(self._rules, self._trump) >> card & 1:
                fault = why_illegal(self._rules, self._trump, own, card)
                raise IllegalPlayError(f"trick {trick}: {player} {fault}", "play")
            self.hand ^= 1 << card
            return
        impossible = f"trick {trick}: {player} cannot have played {self._name(card)}"
        if not self._unseen >> card & 1:
            raise IllegalPlayError(f"{impossible}: it is in the hand given", "play")
        if reason := self._excluded[state.seat].get(card):
            raise IllegalPlayError(f"{impossible}: {reason}", "play")
        self._unseen ^= 1 << card
        self._sizes[state.seat] -= 1
        for other in numbers_in(self._unseen):
            pair = 1 << card | 1 << other
            if duty := broken_duty(self._telling, self._trump, state.led, state.trick, pair, card):
                self._excluded[state.seat].setdefault(
                    other,
                    f"{player} {duty.value}, yet played {self._name(card)} in trick {trick}",
                )
        if not can_be_dealt(*self._constraints()):
            raise IllegalPlayError(
                f"{impossible}: with what the rules then reveal, no deal of the unseen cards fits",
                "play",
            )

    def _constraints(self) -> tuple[int, list[int], list[int]]:
        allowed = [~sum(1 << card for card in self._excluded[seat]) for seat in self._others]
        return self._unseen, allowed, [self._sizes[seat] for seat in self._others]

    @property
    def own_state(self) -> State:
        """The present, with only the player's own cards."""
        return self._with((0, 0, 0))

    def _with(self, layout: tuple[int, int, int]) -> State:
        return self._now._replace(hands=(*layout[: self._me], self.hand, *layout[self._me :]))

    def shuffled_states(self, random: Random) -> Iterator[State]:
        """The present in every deal that fits, in a uniformly random order."""
        return map(self._with, self.layouts.shuffled(random))

    def hidden_hands(self) -> tuple[HiddenHand, ...]:
        """With every deal that fits as likely as any other."""
        seats = [(self._me + turn) & 3 for turn in (1, 2, 3)]
        sizes = [self._sizes[seat] for seat in seats]
        allowed: dict[int, Sequence[float]] = {
            card: [card not in self._excluded[seat] for seat in seats]
            for card in numbers_in(self._unseen)
        }
        chances = Draws(self._me, self.hand, sizes, allowed).chances()
        return hidden_hands(SEATS[self._me], sizes, chances, self._rules.pack)
