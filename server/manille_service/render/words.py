"""How results are put in words, on a page and in a terminal."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from manille import Call, Card, OptionError, Rules, Seat, Sides, Suit
from manille.catalogues import N_
from manille.errors import rename_fields
from manille.game.cards import Action
from manille.game.names import COURT_LETTERS, Names, names_in
from manille.messages import Message, reworded, with_clauses

from .layout import printable
from .names import GAMES, HOUSE_RULES, NUMBER_RULES

if TYPE_CHECKING:
    from manille import Reason, Verdict

_FIELDS = {  # as the forms call them
    "deal": N_("The four hands"),
    "hand": N_("Your hand"),
    "play": N_("The cards played"),
    "trump": N_("Trump"),
    "turned": N_("Turned card"),
    "leader": N_("First lead"),
    "dealer": N_("Dealer"),
    "seat": N_("Your seat"),
    "doubles": N_("Doubles"),
    "doubled_by": N_("Who doubled, in order"),
    "lang": N_("Letters of the cards"),
    "points": N_("Points"),
    "columns": N_("Columns"),
    "where": N_("What else you remember"),
    **NUMBER_RULES,
    **{name: label for name, (label, _) in HOUSE_RULES.items()},
}
_VERDICTS = (N_("good"), N_("unlucky"), N_("lucky"), N_("mistake"))  # each is its own value


class Words(Names):
    def players(self, names: Sequence[str]) -> dict[Seat, str]:
        seats = {seat: self.seat(seat) for seat in Seat}
        return seats | {
            seat: f"{name} ({seats[seat][0]})" for seat, name in zip(Seat, names, strict=False)
        }

    def holding(self, cards: Iterable[Card], suit: Suit) -> str:
        ranks = " ".join(self.rank(card) for card in cards if card.suit is suit)
        return f"{self.sign(suit)} {ranks or '-'}"

    def message(self, message: Message) -> str:
        """An error, a warning or progress, as a sentence. Its translation is found by its id."""
        variant = message.arguments.get("variant", "")

        def spell(value: object) -> str:
            return (
                self.gettext(GAMES[variant])
                if variant in GAMES and value == variant
                else self._argument(value)
            )

        text = rename_fields(
            self.translated(message, spell), lambda field, _: f"“{self._field(field)}”"
        )
        return text[:1].upper() + text[1:]

    def translated(self, message: Message, spell: Callable[[object], str]) -> str:
        """It stays English if its id and arguments do not make the same sentence here."""
        for whole in (message, with_clauses(message)):
            with suppress(KeyError):
                if reworded(whole) == message:
                    return reworded(whole, self.language, spell)
        return str(message)

    def reason(self, reason: "Reason", chip: Callable[[Card], str]) -> str:
        """As markup, in which `chip` draws a card. No blank of a reason has a user's text."""

        def spell(value: object) -> str:
            return chip(value).strip() if isinstance(value, Card) else self._argument(value)

        return self.explained(reason, spell)

    def explained(self, reason: "Reason", spell: Callable[[Card | Suit | Call | Seat], str]) -> str:
        from manille.hints.reasons import in_words  # which a solve does without

        return in_words(reason, self, spell)

    def _field(self, key: str) -> str:
        return self.gettext(_FIELDS[key]) if key in _FIELDS else key

    def game(self, rules: Rules) -> str:
        return self.gettext(GAMES[rules.variant])

    def house_rules(self, rules: Rules) -> list[str]:
        from manille.deals.values.to_options import game_keys  # which a solve does without

        said = []
        for setting in game_keys(rules)["set"]:
            name, _, value = setting.partition("=")
            label, values = HOUSE_RULES.get(name, (_FIELDS[name], {"none": N_("no")}))
            said.append(f"{self.gettext(label)}: {self.gettext(values.get(value, value))}")
        return said

    def _argument(self, value: object) -> str:
        if type(value) is str and value in _FIELDS:
            return f"“{self._field(value)}”"
        if isinstance(value, Card | Call):
            return self.card(value) if isinstance(value, Card) else self.call(value)
        return self.in_message(value)

    def verdict(self, verdict: "Verdict") -> str:
        return self.gettext(verdict.value)

    def letters(self, text: str) -> str:
        """A French-suited deal or hand in the letters that the cards show."""
        return text.translate(str.maketrans("AKQJ", COURT_LETTERS[self.lang]))

    def score(self, score: Sides | None) -> str:
        if score is None:
            return ""
        if score.ns == score.ew:
            return self.gettext("tie")
        return f"{self.side(Seat.NORTH if score.ns else Seat.EAST)} +{max(score)}"

    def double(self, before: int, is_made: bool = True) -> str:
        """After so many doubles."""
        made = (N_("double"), N_("redouble"), N_("double again"))
        declined = (N_("no double"), N_("no redouble"), N_("no double"))
        return self.gettext((made if is_made else declined)[min(before, 2)])

    def number(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}z.1f}".replace(".", self.pgettext("decimal mark", "."))

    def count(self, value: int) -> str:
        return f"{value:,}".replace(",", self.pgettext("thousands mark", ","))


words_in = cache(Words)


def in_any_language(action: Action) -> str:
    """For a link, which is read in the letters of its page."""
    if isinstance(action, Card):
        return names_in("en").card(action)
    return action.value


def pair(sides: Sides) -> str:
    return f"{sides.ns}-{sides.ew}"


def read_names(text: str | None) -> list[str]:
    """The four players from North, or none."""
    names = [] if text is None else [printable(name).strip() for name in text.split(",")]
    if len(names) not in (0, 4):
        raise OptionError.of("not_four_names", "names", count=len(names))
    return names
