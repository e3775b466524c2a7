"""Every sentence comes from the catalogue, and has its translations."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from manille.messages import catalogue
from manille_service.render.words import LANGUAGES
from tests.examples import ROOT

SOURCES = [path for folder in ("solver", "server") for path in (ROOT / folder).rglob("*.py")]
NODES = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
CALLS = [(ast.unparse(node.func), node) for node in NODES if isinstance(node, ast.Call)]
# The board shows a fault beside its field, and these have no names or letters but English ones.
MAY_BE_LEFT_OUT = {"name", "kind", "pack", "cause", "legal"}


def blanks(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("language", [*LANGUAGES][1:])
def test_every_id_is_translated_with_its_blanks(language):
    with (ROOT / f"server/manille_service/render/locale/{language}.po").open("rb") as file:
        found = {each.id: each.string for each in read_po(file) if each.context == "message"}
    assert found.keys() == catalogue().keys()
    for name, english in catalogue().items():
        assert found[name], name
        assert blanks(english) - MAY_BE_LEFT_OUT <= blanks(found[name]) <= blanks(english), name


def test_every_id_is_used_and_is_given_its_blanks():
    texts = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert catalogue().keys() <= texts
    calls = [call for name, call in CALLS if re.fullmatch(r"worded|\w*[eE]rror\.of", name)]
    assert len(calls) > 200
    for call in calls:
        if isinstance(name := call.args[0], ast.Constant):
            needed, given = blanks(catalogue()[name.value]), {each.arg for each in call.keywords}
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
