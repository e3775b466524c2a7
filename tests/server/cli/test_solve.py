import os
import pty
import re
import signal
import subprocess
import sys

import psutil
import pytest

import manille
from tests.examples import DEAL, ENDING, ENDLESS_ARGS, HAND, VARIANTS, cases
from tests.processes import answer, output, records, refusal, run, start, until

INPUTS = cases("input")
MUST_NAME = {
    "card-twice": ["king of spades", "North", "East"],
    "uneven-hands": ["North has 3"],
    "not-in-pack": ["six of spades", "32-card pack"],
    "three-suits": ["North's hand"],
    "empty": ["four hands of four suits"],
    "letter-v": ["V is", "--lang"],
    "not-held": ["ace of hearts", "North is to play"],
    "revoke": ["trick 1", "East", "follow suit", "legal cards: S9"],
    "must-trump": ["duty to win", "legal cards: SK"],
    "undertrump": ["undertrump ban"],
    "after-the-end": ["the deal is over"],
    "no-trump-not-allowed": ["no_trump=true", "manillen"],
    "unknown-variant": ["did you mean manille?"],
    "leader-against-dealer": ["--leader", "--dealer"],
    "ambiguous-digits": ["1 12 or 11 2"],
}


@pytest.mark.parametrize("case", INPUTS, ids=[case["id"] for case in INPUTS])
def test_input_as_people_write_it(case):
    if "ns" in case:
        assert answer("solve", *case["args"])["points"]["ns"] == case["ns"]
    else:
        (message,) = refusal("solve", *case["args"]).splitlines()
        assert [part for part in MUST_NAME[case["id"]] if part not in message] == []


def test_the_json_record():
    words = ("--variant", "manillen", "--trump", "S", "--leader", "W", "--play", "D9")
    result = {"points": {"ns": 37, "ew": 23}, "score": {"ns": 14, "ew": 0}}
    assert answer(
        "solve", ENDING, *words, "--taken", "30-23", "--doubles", 1, "--detail", "line"
    ) == {
        "id": "1",
        "to_play": "N",
        **result,
        "best": "SK",
        "cards": [{"card": "SK", **result, "loss": 0, "score_loss": 0}],
        "line": ["SK", "HA", "H8", "C7", "S9", "H9", "S8"],
    }


def test_a_house_rule_and_a_deal_on_standard_input():
    words = ("--variant", "manillen", "--trump", "S", "--leader", "W", "--play", "D9")
    solved = answer("solve", "-", *words, "--set", "undertrump_ban=false", stdin=ENDING)
    assert solved["points"] == {"ns": 3, "ew": 4}


def test_the_language_changes_the_text_and_not_the_json():
    dutch = ("N:H...7 9.A.. .98.. 8..9.", "--trump", "S", "--lang", "nl")
    assert output("solve", *dutch) == output("solve", ENDING, "--trump", "S")
    assert "Noord is aan de beurt" in (text := output("solve", *dutch, "--language", "nl-BE"))
    assert "♠H" in text
    assert answer("solve", *dutch, "--language", "nl") == answer("solve", ENDING, "--trump", "S")


def test_a_terminal_without_symbols_gets_letters():
    assert "*  HT" not in output("solve", DEAL, "--trump", "H")
    assert "*  H10" in output("solve", DEAL, "--trump", "H", env={"PYTHONIOENCODING": "ascii"})


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals_that_want_it(no_color, is_coloured):
    ours, theirs = pty.openpty()
    run("solve", DEAL, "--trump", "H", stdout=theirs, env={"NO_COLOR": no_color})
    assert (b"\x1b[" in os.read(ours, 4096)) == is_coloured
    assert "\x1b" not in output("solve", DEAL, "--trump", "H")


def test_trump_and_hint_print_the_librarys_records():
    deal, view = manille.Deal.parse(DEAL), manille.View.parse(HAND, trump="H", known="W: HK")
    table = manille.to_record(manille.choose_trump(deal, "E"))
    assert answer("trump", DEAL, "--dealer", "N") == {"id": "1", **table}
    hint = answer("hint", "--hand", HAND, "--trump", "H", "--known", "W: HK", "--samples", 9)
    assert hint == {"id": "1", **manille.to_record(manille.suggest_card(view, samples=9))}
    assert hint["hidden"]["W"]["must"] == ["HK"]


def test_each_kind_of_hint_in_words():
    hint = ("hint", "--samples", 20, "--hand")
    assert "should pass to partner" in output(*hint, "87.87.97.Q8")
    assert "South should name ♥" in output(*hint, ".TAKQJ987..", "--passed")
    assert "must play ♠K" in output(*hint, HAND, "--trump", "H", "--leader", "W", "--play", "S7")
    double = (".TAKQJ987..", "--variant", "manillen", "--trump", "H", "--ask", "double")
    assert "Too few deals" in output(*hint, *double, "--seat", "N", "--level", "exact")
    assert "should double again\n" in output(*hint, *double, "--seat", "E", "--doubles", 1)
    assert "hand is missing" in refusal("hint")


def test_rules_lists_the_variants_and_switches():
    assert [each["variant"] for each in answer("rules")["variants"]] == VARIANTS
    (one,) = answer("rules", "--variant", "malilla", "--set", "target=50")["variants"]
    assert (one["seven_rule"], one["target"]) == (True, 50)
    assert "second_hand_counts" in output("rules")


def test_deal_is_seeded_and_keeps_known_cards():
    words = ("deal", "--count", 30, "--known", f"N: {HAND}", "--known", "W: HK")
    deals = [manille.Deal.parse(record["deal"]) for record in records(output(*words))]
    assert len(set(deals)) == 30
    assert all(str(deal).startswith(f"N:{HAND} ") for deal in deals)
    assert all("HK" in map(str, deal.hand("W")) for deal in deals)
    assert output(*words) == output(*words, "--seed", 0) != output(*words, "--seed", 1)
    assert "both North and West" in refusal(*words, "--known", "W: SK")


def test_a_time_limit_gives_status_3():
    out, err = run("solve", *ENDLESS_ARGS, "--timeout", 0.05, status=3)
    assert out == ""
    assert re.fullmatch(
        r"Error: no answer within the time limit of 0\.05 s: N/S take from \d+ to \d+ points\n", err
    )


def test_a_long_search_shows_its_progress_on_a_terminal():
    ours, theirs = pty.openpty()
    shown = b""
    with start("solve", *ENDLESS_ARGS, stderr=theirs, env={"TERM": "xterm"}) as process:
        os.close(theirs)
        while not re.search(rb"Searching for \d+ s +N/S take from \d+ to \d+ points", shown):
            shown += os.read(ours, 4096)
        process.kill()


def test_ctrl_c_in_a_long_solve_gives_status_130():
    with start("solve", *ENDLESS_ARGS) as process:
        until(lambda: psutil.Process(process.pid).cpu_times().user > 1)
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "")
    assert process.returncode == 130


def test_solving_does_not_import_grpc():
    program = (
        "import sys; from manille_service.cli import main; "
        f"main(['solve', '{ENDING}', '--trump', 'S'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "click" in loaded
    assert not {"grpc", "rich"} & {*loaded}
