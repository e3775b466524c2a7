import pytest
from click import unstyle
from hypothesis import given, settings
from hypothesis import strategies as st

import manille
from manille import AmbiguousError, Deal, InputError, Position, View
from manille_service.render.terminal import Terminal
from tests.examples import DEAL, ENDING, VARIANTS

SPANISH = "N:A72.4.9.3 9.R.S52.4 S6.9CS..7 .5.73.C86"


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("W:8..9. K...7 9.A.. .98..", "en"),
        ("north: K...7 9.A.. .98.. 8..9.", "en"),
        ("K...7, 9.A.., .98.., 8..9.", "en"),
        ("K...7 | 9.A.. | .98.. | 8..9.", "en"),
        ('"N:K...7 9.A.. .98.. 8..9."', "en"),
        ("\ufeffN:K...7\u00a09.A..\u00a0.98..\u00a08..9.", "en"),
        ("N:K.\u2014.\u2013.7 9.A.. .98.. 8..9.", "en"),
        ("S: H9 H8; W: S8 D9; N: SK C7; E: S9 HA", "en"),
        ("N=KS 7C E=9S AH S=9H 8H W=8S 9D", "en"),
        ("N K...7\nE 9.A..\nS .98..\nW 8..9.", "en"),
        ("SK C7 / S9 HA / H9 H8 / S8 D9", "en"),
        ("N: ♠ K ♣ 7 / E: ♠ 9 ♥ A / S: ♥ 9 8 / W: ♠ 8 ♦ 9", "en"),
        ("N: ♤K♧7 E: ♤9♡A S: ♡98 W: ♤8♢9", "en"),
        ("N: K of spades, 7 of clubs / E: S9 HA / S: hearts 9 8 / W: S8 D9", "en"),
        ("N: SK C7 / E: S9 HA / S: 9 8 of hearts / W: S8 D9", "en"),
        ('[Board "1"]\n[Deal "N:K...7 9.A.. .98.. 8..9."]\n[Result ""]', "en"),
        ("Noord: SH K7 / Oost: S9 HA / Zuid: H9 H8 / West: S8 R9", "nl"),
        ("O:9.A.. .98.. 8..9. H...7", "nl"),
        ("O:8..9. R...7 9.A.. .98..", "fr"),
        ("N: RP 7T / E: 9P AC / S: 9C 8C / O: 8P 9K", "fr"),
    ],
)
def test_other_ways_to_write_a_deal(text, lang):
    assert str(Deal.parse(text, lang=lang)) == ENDING


@pytest.mark.parametrize(
    "text",
    [
        "N:1,7,2.4.9.3 / 9.R.10,5,2.4 / 10,6.9,11,10..7 / .5.7,3.11,8,6",
        "N: 1 de oros, 7 de oros, O2 C4 E9 B3 / E: 9.R.S52.4 / S: S6.9CS..7 / W: .5.73.C86",
    ],
)
def test_other_ways_to_write_spanish_cards(text):
    assert str(Deal.parse(text, variant="botifarra")) == SPANISH


def test_a_lone_12_could_be_one_card_or_two():
    with pytest.raises(AmbiguousError, match="1 2 or 12"):
        Deal.parse(SPANISH.replace("R", "12"), variant="botifarra")


def test_french_letters_for_the_ten_and_for_clubs():
    position = Position.parse(
        "N:R.XV87..ADV .D9.RD9.1098 D987..TA.R7 -", trump="C", play="TA TX", lang="fr"
    )
    assert position == Position.parse(DEAL, trump="H", play="CA CT")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("N:K...7 9.A.. .98..", "found 3 hands"),
        ("N:K...7 9.A.. - 8..9.", "no hand is given for South"),
        ("N: SK / N: S9 / S: H9 / W: S8", "North's hand is given twice"),
        ("N:KK... 9.A.. .98.. 8..9.", "king of spades"),
        ("N: SK / E: S9 / S: H9 / W: Z8", "Z8"),
        ("N:" + "K" * 5000, "longer than"),
        (SPANISH, "`variant`"),
        (None, "must be text"),
    ],
)
def test_a_fault_is_named(text, named):
    with pytest.raises(InputError, match=named):
        Deal.parse(text)


def test_the_seat_o_is_never_guessed():
    with pytest.raises(AmbiguousError, match="`lang`"):
        Position.parse(DEAL, trump="H", leader="O")


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.sampled_from(VARIANTS),
    st.integers(0, 2**32),
    st.sampled_from(["en", "nl", "fr"]),
    st.booleans(),
)
def test_whatever_is_written_reads_back(variant, seed, lang, symbols):
    deal, spelling = next(manille.random_deals(variant, seed=seed)), Terminal(lang, symbols)
    assert Deal.parse(str(deal), variant=variant) == deal
    shown = unstyle(" / ".join(spelling.cards(hand) for hand in deal.hands))
    assert Deal.parse(shown, variant=variant, lang=lang) == deal


@settings(derandomize=True, deadline=None, max_examples=1000, database=None)
@given(st.text("NESWOHDCTAKQJRBV0129.:-/, \n♠♥é\x00"), st.sampled_from(VARIANTS))
def test_any_text_gives_a_hand_or_an_error_that_names_the_field(text, variant):
    try:
        view = View.parse(text, variant=variant)
    except InputError as error:
        assert error.field == "hand"
        assert str(error).isprintable()
    else:
        assert View.parse(" ".join(map(str, view.hand)), variant=variant) == view
