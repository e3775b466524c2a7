"""Every sentence comes from the catalogue, and has its translations."""

import ast
import re
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import manille
from manille import Card, Motif, Reason, Seat
from manille.catalogues import LANGUAGES, filled
from manille.game.names import names_in
from manille.messages import Message, worded
from manille_service.render.words import words_in
from tests.examples import DEAL, HAND, ROOT

SOURCES = [path for folder in ("solver", "server") for path in (ROOT / folder).rglob("*.py")]
NODES = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
CALLS = [(ast.unparse(node.func), node) for node in NODES if isinstance(node, ast.Call)]
# The board shows a fault beside its field, and these have no names or letters but English ones.
MAY_BE_LEFT_OUT = {"name", "kind", "pack", "cause", "legal"}


def blanks(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@cache
def entries(language, context):
    with (ROOT / f"solver/manille/locale/{language}.po").open("rb") as file:
        return {
            each.id: each.string for each in read_po(file) if each.id and each.context == context
        }


@cache
def texts_in_the_code():
    kinds = [("**.py", "python"), ("**.html", "jinja2")]
    found = [each for at in ("solver", "server") for each in extract_from_dir(ROOT / at, kinds)]
    return {text for _, _, text, _, context in found if isinstance(text, str) and not context}


TRANSLATED = pytest.mark.parametrize("language", [*LANGUAGES][1:])


@TRANSLATED
@pytest.mark.parametrize("kind", ["message", "reason"])
def test_every_id_is_translated_with_its_blanks(language, kind):
    found, optional = entries(language, kind), MAY_BE_LEFT_OUT if kind == "message" else set()
    assert found.keys() == entries("en", kind).keys()
    for name, english in entries("en", kind).items():
        assert found[name] and (kind == "message" or found[name] != english), name
        assert blanks(english) - optional <= blanks(found[name]) <= blanks(english), name


@TRANSLATED
def test_every_text_is_used_and_translated_with_its_blanks(language):
    found = entries(language, None)
    assert found.keys() == texts_in_the_code()
    for english, text in found.items():
        assert text and blanks(english) - {"letters"} <= blanks(text) <= blanks(english), english
        assert {*re.findall(r"%\(\w+\)s", text)} == {*re.findall(r"%\(\w+\)s", english)}, english
    for context in ("decimal mark", "thousands mark", "botifarra"):
        assert all(entries(language, context).values()) and entries(language, context)


def test_every_reason_is_used():
    """An id is a motif, with a way that the code names, or else is named whole."""
    compiled = "".join(path.read_text("utf-8") for path in (ROOT / "solver").rglob("*.pyx"))
    texts = {node.value for node in NODES if isinstance(node, ast.Constant)}
    texts |= {"", *re.findall(r'"(\w+)"', compiled)}
    for name in entries("en", "reason"):
        name = name.removesuffix("_for_sure")
        ways = {
            name.removeprefix(each).lstrip("_")
            for each in (*Motif, "hand")
            if name.startswith(each)
        }
        assert texts & {name, *ways}, name


def test_the_catalogue_chooses_the_plural_and_the_elision():
    forms = [filled("{n:# a|# b}", each, {"n": n}) for each in ("en", "fr") for n in (0, 1, 2)]
    assert forms == ["0 b", "1 a", "2 b", "0 a", "1 a", "2 b"]
    swords, cups = (Card.parse(each, variant="botifarra") for each in ("ER", "CR"))
    assert [*map(names_in("ca").card, (swords, cups))] == ["rei d'espases", "rei de copes"]
    reason = Reason(Motif.CASHES_MASTER, swords, cups, way="more_out", number=2, language="ca")
    assert "2 cartes d'espases" in reason.text


def test_a_tag_means_its_language():
    view = manille.View.parse(HAND.replace("Q", "V"), trump="harten", lang="nl_BE")
    found = [manille.suggest(view, level="quick", language=each) for each in ("nl-BE", "NL", "en")]
    assert found[0].reason.text == found[1].reason.text != found[2].reason.text
    assert manille.Position.parse(DEAL, trump="H", lang="en-GB").leader is Seat.NORTH


def test_a_message_from_a_service_is_translated_or_stays_whole():
    words = words_in("nl")
    proved = worded(
        "timed_out_with_bounds", fault=worded("no_records"), proved=worded("bad_row", given="x")
    )
    sent = Message(str(proved), proved.id, proved.arguments)
    assert words.message(sent) == words.message(proved) != proved
    assert words.message(Message("Of a later release", "unknown", {})) == "Of a later release"


def test_every_id_is_used_and_is_given_its_blanks():
    texts = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert entries("en", "message").keys() <= texts
    calls = [call for name, call in CALLS if re.fullmatch(r"worded|\w*[eE]rror\.of", name)]
    assert len(calls) > 200
    for call in calls:
        if isinstance(name := call.args[0], ast.Constant):
            needed, given = (
                blanks(entries("en", "message")[name.value]),
                {each.arg for each in call.keywords},
            )
            assert needed <= given or None in given, name.value
            assert not needed & {"id", "field"}  # which the API's metadata has already


def test_no_error_of_ours_is_worded_in_the_code():
    ours = (
        "(Input|Notation|Ambiguous|Deal|IllegalPlay|Rules|Option|TimedOut|Cancelled|Service)Error"
    )
    raised = [call for name, call in CALLS if re.fullmatch(ours, name)]
    assert len(raised) > 20
    assert not [
        ast.unparse(call)
        for call in raised
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
