"""Every public name has a docstring, and its examples print what they show."""

import doctest
import inspect
import io

import pytest

import manille
import manille_service

PUBLIC = {
    name: value
    for package in (manille, manille_service)
    for name in package.__all__
    if inspect.isclass(value := getattr(package, name)) or inspect.isfunction(value)
}
MAIN = "Game Position Rules choose_trump read_records review score_match solve suggest".split()


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring(name):
    value = PUBLIC[name]
    text = inspect.cleandoc(value.__doc__ or "")
    assert text.endswith(".") or ">>>" in text
    for member, method in vars(value).items():
        if inspect.isroutine(method) and not member.startswith("_"):
            assert method.__doc__, member
    examples = doctest.DocTestParser().get_doctest(text, PUBLIC | {"io": io}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert not failed
    assert attempted or name not in MAIN
