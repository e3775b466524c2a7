"""Advice from one hand: a card, a trump, a double, or whichever the view calls for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from threading import Event
from typing import Any, Self

from ..checks import instance, member, whole_number
from ..deals.dealing.shuffling import MAX_SEED
from ..deals.values.reader import Reader
from ..deals.values.view import View, seat_to_act
from ..errors import DealError, IllegalPlayError, InputError, OptionError, RulesError
from ..game.bidding import doubling_seats, missing_trump
from ..game.card_sets import CARDS
from ..game.cards import SEATS, Action, Call, Card, Doubling, Seat, Suit
from ..game.names import read_language
from ..game.rules import VARIANTS, Chooser
from ..hints.advice import METHODS, Advice, Level
from ..hints.estimating import ChoiceEstimate
from ..hints.knowledge import Choice, Knowledge
from ..hints.reasons import Reason
from ..limits import Limits
from ..notation.play import read_action
from ..notation.words import Vocabulary
from ..values import assembled
from .hint_answers import CardEstimate, CardHint, DoubleHint, Hint, TrumpEstimate, TrumpHint
from .question import A, Question, Work, ask, frozen_question

MAX_SAMPLES = 1_000_000


def read_level(level: object) -> Level:
    return member(Level, level, "level")


@frozen_question
class HintQuestion(Question[A]):
    view: View
    samples: int = 100
    seed: int = 0
    level: Level = Level.STRONG
    against: str = ""  # a card or a trump, in English letters
    language: str = "en"
    brief: bool = False  # a service then sends only the action and its reason
    has_reason: bool = True

    def __post_init__(self) -> None:
        instance(self.view, View, "view")
        whole_number(self.seed, "seed", 0, MAX_SEED)
        whole_number(self.samples, "samples", 1, MAX_SAMPLES)
        read_language(self.language)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        view, level = View.read(reader), reader.choice("level", Level.STRONG)
        against = _written(reader.options.get("against"), view, reader.vocabulary.lang)
        return cls(
            view, level=level, against=against, **reader.typed("samples", "seed", "language")
        )

    def work(self) -> Work:
        if METHODS[self.level].valuer is None:
            # Under rules that are new to this process, the match has to be worked out first.
            view, rules = self.view, self.view.rules
            is_usual = view.start is None or rules == VARIANTS[rules.variant]
            return Work(is_bounded_by_nodes=is_usual and not view.where)
        return Work(
            len(self.view.rules.pack.ranks) - len(self.view.state.played) // 4, self.samples
        )

    def advice(self, knowledge: Knowledge, choices: Sequence[Choice], limits: Limits) -> Advice:
        return Advice(knowledge, choices, self.level, self.samples, self.seed, limits)

    def reason(
        self, advice: Advice, knowledge: Knowledge, choices: Sequence[Choice]
    ) -> Reason | None:
        if not self.has_reason:
            return None
        against = None
        if self.against:
            by_name = {str(knowledge.action(each)): each for each in choices}
            if (against := by_name.get(_written(self.against, self.view, "en"))) is None:
                names = ", ".join(by_name)
                raise OptionError.of(
                    "not_a_choice", "against", name="against", choices=names, given=self.against
                )
        reason, language = advice.reason(against), read_language(self.language)
        return replace(reason, language=language) if reason and language != "en" else reason


def _written(choice: object, view: View, lang: str) -> str:
    if choice is None or choice == "":
        return ""
    try:
        return str(read_action(choice, Vocabulary.of(view.rules.pack, lang, choice)))
    except InputError as error:
        raise type(error)(error.message, "against") from None


class SuggestCard(HintQuestion[CardHint]):
    def answer(self, limits: Limits) -> CardHint:
        view, rules, seat = self.view, self.view.rules, seat_to_act(self.view)
        if view.trump is None:
            raise missing_trump()
        if len(view.state.played) >= 4 * len(rules.pack.ranks):
            raise IllegalPlayError.of("deal_over", "play")
        if view.seat not in (None, seat):
            raise OptionError.of("not_to_play", "seat", seat=seat, other_seat=view.seat)
        try:
            knowledge = Knowledge(view, seat, check=limits.check)
        except (DealError, IllegalPlayError):
            _refuse_another_seats_hand(view, seat, limits)
            raise
        choices = knowledge.player.legal()
        names: Mapping[Any, Card] = CARDS[rules.pack]
        advice = self.advice(knowledge, choices, limits)
        cards = tuple([_of_card(names[card], each) for card, each in advice.estimates.items()])
        return assembled(
            CardHint,
            seat=seat,
            best=cards[0].card if cards else names[choices[0]],
            cards=cards,
            reason=self.reason(advice, knowledge, choices),
            **advice.basis(),
        )


def _of_card(card: Card, estimate: ChoiceEstimate) -> CardEstimate:
    score, points, error, win_chance, trick_chance, match_chance = estimate
    return assembled(
        CardEstimate,
        card=card,
        mean_score=score,
        mean_points=points,
        standard_error=error,
        win_chance=win_chance,
        trick_chance=trick_chance,
        match_chance=match_chance,
    )


def _refuse_another_seats_hand(view: View, on_turn: Seat, limits: Limits) -> None:
    """The likeliest slip: the hand has cards that one other seat played, and fits that seat."""
    turns = zip(view.state.seats, view.played, strict=False)
    players = {SEATS[seat] for seat, card in turns if card in view.hand}
    if len(players) == 1 and (owner := players.pop()) != on_turn:
        try:
            Knowledge(view, owner, check=limits.check)
        except InputError:
            return
        raise IllegalPlayError.of(
            "hand_of_another_seat", "play", seat=on_turn, other_seat=owner
        ) from None


class SuggestTrump(HintQuestion[TrumpHint]):
    def answer(self, limits: Limits) -> TrumpHint:
        view, rules, seat = self.view, self.view.rules, self.view.bidding.namer
        if rules.chooser is Chooser.TURNED:
            raise RulesError.of("nobody_names_trump", "trump", variant=rules.variant)
        if view.trump is not None:
            raise OptionError.of("trump_named_already", "trump")
        if view.seat not in (None, seat):
            raise OptionError.of("not_to_name", "seat", seat=seat, other_seat=view.seat)
        knowledge, calls = Knowledge(view, seat, check=limits.check), view.bidding.calls
        advice = self.advice(knowledge, calls, limits)
        trumps = tuple(
            TrumpEstimate(
                trump=call,
                mean_score=each.mean_score,
                mean_points=each.mean_points,
                standard_error=each.standard_error,
                win_chance=each.win_chance,
                match_chance=each.match_chance,
            )
            for call, each in advice.estimates.items()
            if isinstance(call, Suit | Call)
        )
        return assembled(
            TrumpHint,
            seat=seat,
            best=trumps[0].trump,
            trumps=trumps,
            reason=self.reason(advice, knowledge, calls),
            **advice.basis(),
        )


class SuggestDouble(HintQuestion[DoubleHint]):
    def answer(self, limits: Limits) -> DoubleHint:
        view, seat, doubles = self.view, self.view.seat, self.view.doubles
        if view.trump is None:
            raise missing_trump()
        if seat is None:
            raise OptionError.of("seat_missing", "seat")
        if view.played:
            raise OptionError.of("double_after_lead", "play")
        if seat not in doubling_seats(view.rules, view.leader, doubles):
            doubles += 1  # the question is whether to double again, should the other side double
        choices = [Doubling.DECLINE]
        if view.bidding.may_double and view.bidding.with_doubles(doubles).may_double:
            choices.append(Doubling.DOUBLE)
        knowledge = Knowledge(view, seat, doubles, limits.check)
        advice = self.advice(knowledge, choices, limits)
        now, doubled = advice.estimates[Doubling.DECLINE], advice.estimates.get(Doubling.DOUBLE)
        return assembled(
            DoubleHint,
            seat=seat,
            double=advice.would_double(),
            trump_filter=advice.beliefs.trump_filter,
            mean_score=now.mean_score,
            mean_points=now.mean_points,
            standard_error=now.standard_error,
            win_chance=now.win_chance,
            match_chance=now.match_chance,
            doubled_score=doubled.mean_score if doubled else None,
            doubled_match_chance=doubled.match_chance if doubled else None,
            reason=self.reason(advice, knowledge, choices),
            **advice.basis(),
        )


class Suggest(HintQuestion[Hint]):
    def answer(self, limits: Limits) -> Hint:
        view = self.view
        kind: type[HintQuestion[Any]] = SuggestCard
        if view.trump is None:
            kind = SuggestTrump
        elif not view.state.played and (asked := view.bidding.to_act):
            if view.declined is None:  # the view does not say how far the doubling has come
                kind = SuggestCard if view.seat in (None, view.leader) else SuggestDouble
            elif view.seat in (None, asked):
                kind = SuggestDouble
                view = View.of(view.held, view.bidding, (), asked, view.known, view.conditions)
            else:
                raise OptionError.of("not_to_double", "seat", seat=asked, other_seat=view.seat)
        hint: Hint = kind(**{**vars(self), "view": view}).answer(limits)
        return hint


_KINDS: dict[str, type[HintQuestion[Any]]] = {
    "card": SuggestCard,
    "trump": SuggestTrump,
    "double": SuggestDouble,
}


def hint_kind(ask: object) -> type[HintQuestion[Hint]]:
    if ask is None:
        return Suggest
    asked = str(ask).strip().lower()
    if asked not in _KINDS:
        raise OptionError.of(
            "not_a_choice", "ask", name="ask", choices=", ".join(_KINDS), given=asked
        )
    return _KINDS[asked]


def read_hint(reader: Reader) -> HintQuestion[Hint]:
    return hint_kind(reader.options.get("ask")).read(reader)


def suggest(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    against: Action | str | None = None,
    language: str = "en",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Hint:
    """Whichever hint the view calls for: a `TrumpHint`, a `DoubleHint` or a `CardHint`.

    Each has an `action` that `Game.act` takes. The arguments are those of `suggest_card`. A view
    that has no `declined` is asked for the lead, unless its `seat` is another than the leader's.

    >>> game = Game.start(seed=1)
    >>> game = game.act(suggest(game.view()).action)
    >>> game.history
    ((<Seat.NORTH: 'N'>, <Call.PASS: 'PASS'>),)
    """
    question = Suggest(view, samples, seed, read_level(level), str(against or ""), language)
    return ask(question, timeout, cancel, threads)


def suggest_card(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    against: Action | str | None = None,
    language: str = "en",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> CardHint:
    """Rank the legal cards of the player on turn, from that player's view alone.

    `level` is a `Level`, and `samples` how many of the deals that fit the view it tries. The
    same `seed` gives the same hint. At the `timeout` it answers from the deals tried so far.
    The reason is in the `language`, and sets the best card `against` the one that is given.
    `threads` and `cancel` are as for `solve`. A view that no deal fits raises an `InputError`.

    >>> suggest_card(View.parse("K.TJ87..AQJ", trump="H")).best
    <Card HT>
    """
    question = SuggestCard(view, samples, seed, read_level(level), str(against or ""), language)
    return ask(question, timeout, cancel, threads)


def suggest_trump(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    against: Action | str | None = None,
    language: str = "en",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> TrumpHint:
    """Rank the trumps, and any pass, for the player who has to choose.

    The view must have no trump yet. The arguments are those of `suggest_card`.
    """
    question = SuggestTrump(view, samples, seed, read_level(level), str(against or ""), language)
    return ask(question, timeout, cancel, threads)


def suggest_double(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    against: Action | str | None = None,
    language: str = "en",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> DoubleHint:
    """Whether `view.seat` should double the named trump, or double again.

    The view must have a trump and a seat, and no play. The arguments are those of `suggest_card`.
    """
    question = SuggestDouble(view, samples, seed, read_level(level), str(against or ""), language)
    return ask(question, timeout, cancel, threads)
