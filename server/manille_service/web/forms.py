"""The forms, filled in with what an address says."""

from contextlib import suppress

from manille import Card, InputError, Rules
from manille.deals.values.to_options import written_switch
from manille.notation.options import read_leader, read_switches
from manille.notation.words import Vocabulary, read_seat, read_trump

from ..render.names import GAMES, HOUSE_RULES, LEVELS, NUMBER_RULES, PACES
from .visit import Visit

_FAN = [Card.parse(text) for text in "ST HA DK CQ O9 ER BC".split()]
_FORMS = {
    "/hint": "hint.html",
    "/practise": "new_match.html",
    "/puzzle": "new_puzzle.html",
    "/puzzle/new": "new_puzzle.html",
}
_WITH_LETTERS = {"deal", "hand", "play", "turned", "doubled_by", "known", "led", "where"}


def form_values(visit: Visit) -> dict[str, object]:
    """An address has letters, and a list has words, which are the same in every language."""
    typed, lang = visit.typed, visit.typed.get("lang", "en")
    chosen = {key: typed.get(key, "") for key in ("trump", "leader", "seat")}
    with suppress(InputError):
        pack = Rules.of(typed.get("variant", "manille")).pack
        chosen["trump"] = read_trump(chosen["trump"], Vocabulary.of(pack, lang)).value
    with suppress(InputError):
        if typed.keys() & {"leader", "dealer"}:
            chosen["leader"] = read_leader(
                typed.get("leader"), typed.get("dealer"), lang
            ).name.lower()
    with suppress(InputError):
        chosen["seat"] = read_seat(chosen["seat"], lang, "seat").name.lower()
    chosen["lang"] = typed.get("lang", "en" if typed.keys() & _WITH_LETTERS else visit.words.lang)
    lists = {"GAMES": GAMES, "LEVELS": LEVELS, "PACES": PACES, "HOUSE_RULES": HOUSE_RULES}
    return {**lists, "NUMBER_RULES": NUMBER_RULES, "switches": _switches(visit), "chosen": chosen}


def _switches(visit: Visit) -> dict[str, str]:
    """The house rules in our spelling; one that cannot be read, as it was typed."""
    found: dict[str, str] = {}
    for text in visit.typed.getlist("set"):
        try:
            found |= {name: written_switch(value) for name, value in read_switches(text).items()}
        except InputError:
            name, _, value = text.partition("=")
            found[name] = value
    return found


def show_form(visit: Visit) -> None:
    """The form that leads to this page, with what was typed."""
    template, visit.document = _FORMS.get(visit.path, "start.html"), None
    visit.show(template, FAN=_FAN, hint=None, view=None, **form_values(visit))
