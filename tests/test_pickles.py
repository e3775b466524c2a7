"""The samples were pickled by release 1.0.0. Never write them again."""

import copy
import inspect
import pickle
import pickletools
import re
import subprocess
import sys

import pytest

import manille
from tests.examples import ROOT
from tests.stored_values import values

SAMPLES = sorted((ROOT / "tests" / "stored" / "format-1-pickles").iterdir())


def comparable(some):
    errors = {(type(error), str(error), error.args) for error in some["errors"]}
    return some | {"errors": errors}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_released_pickles_open_whole(sample):
    stored = pickle.loads(sample.read_bytes())
    assert comparable(stored) == comparable(values())
    assert stored["errors"][0].message.id == ""
    assert manille.review(stored["position"]) == stored["review"]
    assert manille.choose_trump(stored["ending"]) == manille.choose_trump(values()["ending"])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_they_open_in_a_program_that_has_imported_nothing(sample):
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['position'].to_play)"
    printed = subprocess.check_output([sys.executable, "-c", program], input=sample.read_bytes())
    assert printed.strip() == b"N"


def test_values_pickle_by_their_public_names_and_fields():
    data = pickle.dumps(values(), 2)
    assert comparable(pickle.loads(data)) == comparable(values())
    named = [(code.name, argument) for code, argument, _ in pickletools.genops(data)]
    modules = {argument.split()[0] for name, argument in named if name == "GLOBAL"}
    assert {each for each in modules if "manille" in each} == {
        "manille.values",
        "manille.errors",
        "manille_service.errors",
    }
    assert not [text for name, text in named if name == "BINUNICODE" and re.match("_[a-z]", text)]


def test_the_source_of_every_public_class_can_be_found():
    for name in manille.__all__:
        if inspect.isclass(kind := getattr(manille, name)):
            assert f"class {name}(" in inspect.getsource(kind)


class Late(manille.OptionError):
    pass


def test_an_error_keeps_its_id_and_a_callers_own_error_its_class():
    with pytest.raises(manille.DealError) as refusal:
        manille.View.parse("SK SK")
    for error in (refusal.value, Late("why", "deal")):
        twin = copy.deepcopy(error)
        assert (type(twin), twin.field, str(twin)) == (type(error), error.field, str(error))
        assert (twin.message.id, twin.message.arguments) == (
            error.message.id,
            error.message.arguments,
        )
