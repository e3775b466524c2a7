"""What the forms offer to choose from, by plain names."""

from contextlib import suppress

from manille import Card, InputError, Level, Rules
from manille.notation.words import Vocabulary, read_trump

from ..render.words import N_
from .visit import Visit

EXAMPLE = {"deal": "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87.", "trump": "H"}

_FAN = [Card.parse(text) for text in "ST HA DK CQ O9 ER BC".split()]

GAMES = {
    "manille": N_("Manille (60 points)"),
    "manille-68": N_("Manille (68 points)"),
    "manille-muette": N_("Manille muette (France)"),
    "manille-coinchee": N_("Manille coinchée (France)"),
    "manillen": N_("Manillen (Flanders)"),
    "manilla": N_("Manilla (Spain)"),
    "botifarra": N_("Botifarra (Catalonia)"),
    "botifarra-obligada": N_("Botifarra obligada"),
    "malilla": N_("Malilla (Mexico)"),
}
LEVELS = {Level.STRONG: N_("strong"), Level.QUICK: N_("quick"), Level.EASY: N_("easy")}
_YES_OR_NO = {"true": N_("yes"), "false": N_("no")}
HOUSE_RULES = {
    "must_win": (N_("You must win the trick if you can"), _YES_OR_NO),
    "beat_partner": (N_("Even when partner holds it"), _YES_OR_NO),
    "must_undertrump": (N_("You must undertrump"), _YES_OR_NO),
    "undertrump_ban": (N_("You may not undertrump"), _YES_OR_NO),
    "seven_rule": (N_("No discard of the top card of a suit not yet led"), _YES_OR_NO),
    "obligada": (N_("A card that does not win must be your lowest"), _YES_OR_NO),
    "second_hand_counts": (N_("But second hand may follow with a counting card"), _YES_OR_NO),
    "trick_points": (N_("A point for each trick"), {"1": N_("yes"), "0": N_("no")}),
    "chooser": (
        N_("Who names trump"),
        {
            "leader": N_("the first leader"),
            "dealer": N_("the dealer"),
            "turned": N_("a turned card"),
        },
    ),
    "may_pass": (N_("The choice may be passed to partner"), _YES_OR_NO),
    "no_trump": (N_("No-trump may be named"), _YES_OR_NO),
    "double_multipliers": (
        N_("Doubles"),
        {"none": N_("no"), "2": "×2", "2,4": "×2, ×4", "2,4,8": "×2, ×4, ×8"},  # noqa: RUF001
    ),
    "all_tricks_double": (N_("Taking every trick doubles the score"), _YES_OR_NO),
    "tie_doubles_next": (N_("A tie doubles the next deal"), _YES_OR_NO),
    "ties_accumulate": (N_("Each further tie doubles it again"), _YES_OR_NO),
}
_OFFERED = {f"{name}={value}" for name, (_, values) in HOUSE_RULES.items() for value in values}


def form_values(visit: Visit) -> dict[str, object]:
    others = " ".join(each for each in visit.typed.getlist("set") if each not in _OFFERED)
    typed, trump = visit.typed, visit.typed.get("trump", "")
    with suppress(InputError):  # an address has a letter, and the form a word
        pack = Rules.of(typed.get("variant", "manille")).pack
        trump = read_trump(trump, Vocabulary.of(pack, typed.get("lang", "en"))).value
    is_blank = not typed.keys() & {"deal", "hand", "play"}
    return {
        "GAMES": GAMES,
        "LEVELS": LEVELS,
        "HOUSE_RULES": HOUSE_RULES,
        "other_rules": others,
        "trump_chosen": trump,
        "letters_chosen": typed.get("lang", visit.words.spelling.lang if is_blank else "en"),
    }


def show_form(visit: Visit) -> None:
    """The form that leads to this page, with what was typed."""
    if visit.path == "/hint":
        visit.show("hint.html", hint=None, view=None, **form_values(visit))
    else:
        visit.show("start.html", FAN=_FAN, example=visit.link("/", EXAMPLE), **form_values(visit))
