"""`--language` sets all that a command says to people."""

import re
import shlex

import pytest

from manille.catalogues import LANGUAGES
from tests.examples import DEAL, HALF, HAND, evening
from tests.processes import answer, output, refusal, run

ENGLISH = re.compile(r"\b(North|West|can|the|with|play|to|of|best|cost|trump|Warning|deals?)\b")
COMMANDS = [
    f"solve '{DEAL}' --trump H --play CA --detail line",
    f"reach '{DEAL}' --trump H",
    f"trump '{DEAL}' --variant manillen",
    f"estimate '{HALF}' --trump H --samples 5",
    f"hint --hand {HAND} --trump H --play 'CA CT C7 HK D7' --samples 5",
    f"hint --hand {HAND} --trump H --variant manillen --ask double --seat N --level quick",
    f"review '{DEAL}' --trump H --play 'CA CT C7 HK' --fair --samples 5",
    "review FILE",
    "match FILE",
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda each: each.split()[0])
def test_nothing_stays_english(command, tmp_path):
    (file := tmp_path / "evening.csv").write_text("Avond\n" + evening())
    words = [file if each == "FILE" else each for each in shlex.split(command)]
    assert ENGLISH.search("".join(run(*words)))
    assert not ENGLISH.findall("".join(run(*words, "--language", "es_MX")))


def test_errors_and_pages_too(tmp_path):
    said = refusal("solve", DEAL, "--trump", "H", "--play", "HA", "--language", "fr")
    assert said.startswith("Erreur : ") and "as de cœur" in said and not ENGLISH.search(said)
    assert "kan none niet openen" in refusal("batch", "none", "--language", "nl")
    assert "nl, fr" in refusal("solve", DEAL, "--language", "de")
    page = tmp_path / "nl.html"
    output("review", DEAL, "--trump", "H", "--play", "CA", "--language", "nl", "--html", page)
    assert '<html lang="nl">' in page.read_text("utf-8")


def test_a_hint_names_its_card_as_its_reason_and_the_api_do():
    words = ("hint", "--hand", "K.TQ87..AQJ", "--trump", "H", "--level", "quick", "--against", "HQ")
    reason = answer(*words, "--language", "nl")["reason"]["text"]
    text = output(*words, "--language", "nl")
    assert reason in text and "♥V" in text and "♥Q" not in text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "options",
    [
        "--trump D --doubles 1 --ties 1 --play 'CA CT'",
        "--trump NT --doubles 2 --ties 2 --dealer E --set ties_accumulate=true",
    ],
)
def test_what_solve_prints_can_be_pasted_back_in_any_language(language, options):
    rules = ("--set", "ties_accumulate=true", "--language", language)
    printed = output("solve", DEAL, "--variant", "manillen", *shlex.split(options), *rules)
    letters = language if language in ("nl", "fr") else "en"
    assert output("solve", "-", *rules, "--lang", letters, stdin=printed) == printed
