"""The library's errors and progress, in the page's language.

They arrive as English sentences. Each of the patterns here matches one, and is translated with the
seats and cards in it. Any other error gets a sentence for its kind, with the English after it.
"""

import re
from functools import cache

from manille import Card, InputError, Suit
from manille.offered import rename_fields

from ..render.words import N_, SEAT_NAMES, Words

# A `rest` is a sentence of its own. A `more` is a part that the translations do without.
_PATTERNS = (
    N_("row %(number)s: %(rest)s"),
    N_("trick %(number)s: %(rest)s"),
    N_("%(seat)s must follow suit, so cannot play %(card)s%(more)s"),
    N_("%(seat)s must win the trick if able (the duty to win), so cannot play %(card)s%(more)s"),
    N_(
        "%(seat)s must play a trump if able (the duty to undertrump), so cannot "
        "play %(card)s%(more)s"
    ),
    N_("%(seat)s may not undertrump (the undertrump ban), so cannot play %(card)s%(more)s"),
    N_(
        "%(seat)s may not throw the top card of a suit not yet led (the seven "
        "rule), so cannot play %(card)s%(more)s"
    ),
    N_(
        "%(seat)s must play the lowest of a suit when not winning (obligada), "
        "so cannot play %(card)s%(more)s"
    ),
    N_("%(seat)s is to play and does not hold %(card)s%(more)s"),
    N_("%(seat)s is to play, but %(card)s has already been played%(more)s"),
    N_("%(seat)s plays %(card)s, which %(seat2)s played in trick %(number)s%(more)s"),
    N_("%(seat)s cannot have played %(card)s: %(more)s"),
    N_("%(card)s has already been played"),
    N_("%(card)s is missing: it fits as %(seat)s's card in trick %(number)s%(more)s"),
    N_("%(card)s is missing"),
    N_("%(card)s is given twice"),
    N_("%(card)s is dealt to both %(seat)s and %(seat2)s"),
    N_("%(card)s is not in the %(more)s"),
    N_("%(card)s was turned, but the dealer, %(seat)s, does not hold it"),
    N_("trick %(number)s has %(number2)s cards: %(rest)s"),
    N_("trick %(number)s has %(number2)s cards"),
    N_("it is %(seat)s's turn, but this hand is %(seat2)s's%(more)s"),
    N_("it is %(seat)s's turn, but %(text)s is given as %(seat2)s's%(more)s"),
    N_("the deal is over, so %(more)s"),
    N_("deal is missing, and the play is %(number)s cards short of giving it: %(text)s"),
    N_("deal is missing"),
    N_("trump is missing%(more)s"),
    N_("seat is missing%(more)s"),
    N_("each hand needs the same number of cards: %(counts)s"),
    N_("the hand has %(number)s cards: give the %(number2)s dealt to %(seat)s%(more)s"),
    N_("%(more)s: write the first seat, then four hands of four suits, as in %(text)s"),
    N_("%(more)s has %(number)s suits: write four with dots between, leaving a void empty"),
    N_("no hand is given for %(seat)s%(more)s"),
    N_("cannot read %(text)s: V is the queen in Dutch and the jack in French%(more)s"),
    N_(
        "cannot read %(text)s as %(more)s: the suits are %(letters)s and the "
        "ranks %(letters2)s%(more2)s"
    ),
    N_("%(text)s is not a suit%(more)s"),
    N_("%(text)s is not one card"),
    N_("there are no %(suit)s in the %(more)s"),
    N_("%(text)s has no no-trump here%(more)s"),
    N_("%(text)s has no doubles%(more)s"),
    N_("%(text)s has at most %(number)s doubles%(more)s"),
    N_("no card is turned in %(text)s: %(more)s"),
    N_("nobody names trump in %(text)s: %(more)s"),
    N_("the choice of trump cannot be passed in %(text)s: %(more)s"),
    N_("must_undertrump excludes the undertrump ban%(more)s"),
    N_("%(more)s must be a whole number from %(number)s to %(number2)s, not %(text)s"),
    N_("%(more)s must be a whole number, not %(text)s"),
    N_("%(more)s is longer than %(number)s characters"),
    N_("names must be four, with commas between, not %(number)s"),
    N_("the match was already won, at %(text)s"),
    N_("the dealer moves on, so %(seat)s deals and %(seat2)s leads"),
    N_("the file has no records"),
    N_("the file is larger than %(number)s MiB"),
    N_("the file is %(more)s: save it as CSV or plain text"),
    N_("the board opens at most %(number)s deals"),
    N_("N/S take from %(number)s to %(number2)s points"),
    N_("N/S take %(number)s points"),
    N_("%(number)s of %(number2)s %(more)s"),
)
_KINDS = {
    "malformed": N_("This cannot be read."),
    "ambiguous": N_("This can be read in more than one way."),
    "impossible_deal": N_("The cards cannot lie like this."),
    "illegal_play": N_("This play is against the rules."),
    "invalid_rules": N_("The rules of this game do not allow this."),
    "invalid_option": N_("This is missing, or does not fit the rest."),
}
_PARTS = {
    "seat": "North|East|South|West",
    "card": r"the \w+ of \w+ \(\w\w\)",
    "suit": "|".join(suit.value for suit in Suit),
    "number": r"\d+",
    "letters": r"[A-Z0-9 ]*[A-Z0-9]",
}


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    pieces = re.split(r"%\((\w+)\)s", pattern)
    return re.compile(
        "".join(
            f"(?P<{piece}>{_PARTS.get(piece.rstrip('2'), '.*?')})"
            if place % 2
            else re.escape(piece)
            for place, piece in enumerate(pieces)
        ),
        re.DOTALL,
    )


def _part(name: str, text: str, words: Words) -> str | None:
    kind = name.rstrip("2")
    if kind == "rest":
        return translated(text, words)
    if kind == "card":
        return words.card(Card(Suit(text.split()[3]), text[-2]))
    if kind == "suit":
        return words.call(Suit(text))
    if kind in ("seat", "counts"):
        text = text.replace(" has", "").replace(" and the others", " ≠")
        return re.sub("|".join(SEAT_NAMES.values()), lambda seat: words.gettext(seat[0]), text)
    return text


def translated(sentence: str, words: Words) -> str | None:
    if words.language == "en":
        return sentence
    for pattern in _PATTERNS:
        if found := _regex(pattern).fullmatch(sentence):
            parts = {name: _part(name, text, words) for name, text in found.groupdict().items()}
            return None if None in parts.values() else words.gettext(pattern) % parts
    return None


def error_text(error: InputError, words: Words) -> tuple[str, str]:
    """In the page's language, and what is left in English."""

    def as_form_field(field: str, value: str | None) -> str:
        name = "the choice of letters" if field == "lang" else field
        return f"{name} ({value})" if value else name

    english = rename_fields(str(error), as_form_field)
    if sentence := translated(english, words):
        return sentence[0].upper() + sentence[1:], ""
    return words.gettext(_KINDS[error.code]), english
