"""The examples in the README and docs/ are run, and must print what they show."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from manille_service.cli import main
from tests.examples import ROOT
from tests.processes import COMMAND, environment, output

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
MARK = "--- next command ---"


def blocks(page, language):
    return "".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8")))


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=[page.name for page in chosen])


@pages_with("console")
def test_commands(page, server, tmp_path):
    text = blocks(page, "console").replace("localhost:50051", server.address)
    text = text.replace("http://localhost:8080", server.url)
    for program in ("curl", "grpcurl"):
        if f"$ {program}" in text and not shutil.which(program):
            pytest.skip(f"needs {program}")
    steps = re.findall(r"(?m)^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", text)
    script = "".join(command.replace("\n> ", "\n") + f"echo {MARK}\n" for command, _ in steps)
    printed = subprocess.run(
        ["bash", "-c", f"exec 2>&1\n{script}"],
        cwd=tmp_path,
        env=environment(PATH=f"{Path(COMMAND).parent}:{os.environ['PATH']}", no_proxy="*"),
        capture_output=True,
        encoding="utf-8",
    ).stdout.split(f"{MARK}\n")
    for (command, shown), actual in zip(steps, printed[:-1], strict=True):
        pattern = re.escape(shown).replace(re.escape("...\n"), r"(?s:.*)")
        assert re.fullmatch(pattern, actual), f"{command}{actual}"


@pages_with("pycon")
def test_python(page, server):
    text = blocks(page, "pycon").replace("localhost:50051", server.address)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, text.count(">>> "))


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / path).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / path).read_text("utf-8"))
            assert anchor in [heading.lower().rstrip("?").replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", main.list_commands(None))
def test_each_commands_help_has_an_example(name):
    assert re.search(rf"manille {name}\b", main.get_command(None, name).help.partition("\b")[2])


def test_completion():
    env = {
        "_MANILLE_COMPLETE": "bash_complete",
        "COMP_WORDS": "manille review --fa",
        "COMP_CWORD": "2",
    }
    assert output(env=env).split() == ["plain,--fair"]


def test_the_match_over_http_is_the_example_that_the_tests_run():
    shown = blocks(ROOT / "docs" / "api.md", "python")
    assert shown and (ROOT / "examples" / "play.py").read_text("utf-8").endswith(shown)
