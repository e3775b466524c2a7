"""The words of the pages, in five languages. The translations are in `locale/`."""

import gettext
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO

from markupsafe import Markup

from manille import Call, Card, Pack, Reason, Rules, Seat, Sides, Suit, Verdict
from manille.deals.values.to_options import game_keys
from manille.errors import rename_fields
from manille.hints.reasons import in_words
from manille.messages import Message, catalogue, reworded, spelt
from manille.notation.words import COURT_LETTERS

from .names import GAMES, HOUSE_RULES, N_, NUMBER_RULES
from .spelling import Spelling, named_seats

LANGUAGES = {"en": "English", "nl": "Nederlands", "fr": "Français", "ca": "Català", "es": "Español"}

SEAT_NAMES = dict(zip(Seat, (N_("North"), N_("East"), N_("South"), N_("West")), strict=True))
_SIDES = {"ns": N_("N/S"), "ew": N_("E/W")}
_CALLS: dict[Suit | Call, str] = {
    Suit.SPADES: N_("spades"),
    Suit.HEARTS: N_("hearts"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.CLUBS: N_("clubs"),
    Suit.OROS: N_("oros"),
    Suit.COPAS: N_("copas"),
    Suit.ESPADAS: N_("espadas"),
    Suit.BASTOS: N_("bastos"),
    Call.NO_TRUMP: N_("no-trump"),
    Call.PASS: N_("pass"),
}
_RANKS = {
    "T": "10",
    "A": N_("ace"),
    "K": N_("king"),
    "Q": N_("queen"),
    "J": N_("jack"),
    "R": N_("rey"),
    "C": N_("caballo"),
    "S": N_("sota"),
}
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
_VERDICTS = {
    Verdict.GOOD: N_("good"),
    Verdict.UNLUCKY: N_("unlucky"),
    Verdict.LUCKY: N_("lucky"),
    Verdict.MISTAKE: N_("mistake"),
}


def compiled_catalogue(language: str) -> bytes:
    from babel.messages import mofile, pofile  # slow to import

    compiled = BytesIO()
    with (files(__package__) / "locale" / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return compiled.getvalue()


def _translations(language: str) -> gettext.NullTranslations:
    """A server compiles them here, so that it has no build step. The offline board has no Babel."""
    if language == "en":
        return gettext.NullTranslations()
    built = files(__package__) / "locale" / f"{language}.mo"
    compiled = built.read_bytes() if built.is_file() else compiled_catalogue(language)
    return gettext.GNUTranslations(BytesIO(compiled))


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self.translations = _translations(language)
        self.gettext = self.translations.gettext
        self.spelling = Spelling(language if language in ("nl", "fr") else "en")

    def seat(self, seat: Seat) -> str:
        return self.gettext(SEAT_NAMES[seat])

    def players(self, names: Sequence[str]) -> dict[Seat, str]:
        return named_seats({seat: self.seat(seat) for seat in Seat}, names)

    def side(self, seat: Seat) -> str:
        return self.gettext(_SIDES[seat.side])

    def call(self, call: Suit | Call, pack: Pack | None = None) -> str:
        if call is Call.NO_TRUMP and pack is Pack.SPANISH_48 and self.language == "ca":
            return "botifarra"
        return self.gettext(_CALLS[call])

    def card(self, card: Card) -> str:
        rank = self.gettext(_RANKS[card.rank]) if card.rank in _RANKS else card.rank
        name = self.gettext("%(rank)s of %(suit)s") % {"rank": rank, "suit": self.call(card.suit)}
        return (
            name.replace(" de o", " d'o").replace(" de e", " d'e")
            if self.language == "ca"
            else name
        )

    def message(self, message: Message) -> str:
        """An error, a warning or progress, as a sentence. Its translation is found by its id."""
        variant = message.arguments.get("variant", "")

        def spell(value: object) -> str:
            return (
                self.gettext(GAMES[variant])
                if variant in GAMES and value == variant
                else self._argument(value)
            )

        text = reworded(message, self._sentence, spell) if message.id else str(message)
        text = rename_fields(text, lambda field, _: f"“{self._field(field)}”")
        return text[:1].upper() + text[1:]

    def reason(self, reason: Reason, chip: Callable[[Card], str]) -> Markup:
        """`chip` draws a card. No blank of a reason has a user's text."""

        def spell(value: object) -> str:
            return chip(value).strip() if isinstance(value, Card) else self._argument(value)

        return Markup(in_words(reason, self.language, spell))

    def _sentence(self, id: str) -> str:
        return (
            catalogue()[id] if self.language == "en" else self.translations.pgettext("message", id)
        )

    def _field(self, key: str) -> str:
        return self.gettext(_FIELDS[key]) if key in _FIELDS else key

    def game(self, rules: Rules) -> str:
        return self.gettext(GAMES[rules.variant])

    def house_rules(self, rules: Rules) -> list[str]:
        said = []
        for setting in game_keys(rules)["set"]:
            name, _, value = setting.partition("=")
            label, values = HOUSE_RULES.get(name, (_FIELDS[name], {"none": N_("no")}))
            said.append(f"{self.gettext(label)}: {self.gettext(values.get(value, value))}")
        return said

    def _argument(self, value: object) -> str:
        if type(value) is str and value in _FIELDS:
            return f"“{self._field(value)}”"
        if isinstance(value, Seat):
            return self.seat(value)
        if isinstance(value, Suit | Call):
            return self.call(value)
        return self.card(value) if isinstance(value, Card) else spelt(value)

    def verdict(self, verdict: Verdict) -> str:
        return self.gettext(_VERDICTS[verdict])

    def letters(self, text: str) -> str:
        """A French-suited deal or hand in the letters that the cards show."""
        return text.translate(str.maketrans("AKQJ", COURT_LETTERS[self.spelling.lang]))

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
        text = f"{value:{sign}z.1f}"
        return text if self.language == "en" else text.replace(".", ",")


words_in = cache(Words)
