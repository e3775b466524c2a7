"""Any position, written in any form, reads back the same."""

import io
import json
from random import Random

import pytest
from click import unstyle
from hypothesis import given, settings
from hypothesis import strategies as st

import manille
from manille import Deal, InputError, Pack, Position, Seat
from manille.deals.values.reader import Reader
from manille.notation.lexicon import as_word, tables
from manille_service.render.solutions import diagram
from manille_service.render.terminal import Terminal
from tests.examples import DEAL, ENDING, VARIANTS, random_whole

SPANISH_RANKS = {"R": "K", "C": "Q", "S": "J"}


def in_words(card, pack, random):
    rank = {"T": "10"}.get(card.rank, card.rank)
    if pack is not Pack.FRENCH_32:
        rank = SPANISH_RANKS.get(rank, rank)

    def word(section, meaning):
        return random.choice(
            [w for each in tables().values() for w in each[section].get(meaning, "").split()]
        )

    suit, name = (
        word("suits", card.suit.value),
        word("ranks", random.choice([rank, "top"]) if card.rank == pack.ranks[0] else rank),
    )
    forms = [
        f"{name} of {suit}",
        f"{name} de {suit}",
        f"{name} d'{suit}",
        suit + name,
        f"{name}_of_{suit}",
    ]
    if name not in ("as", "ace"):  # which are letters too, without a word for "of"
        forms += [f"{suit} {name}", f"{name} {suit}", f"{suit}-{name}"]
    return random.choice(forms)


def holdings(hand, pack):
    return ["".join(card.rank for card in hand if card.suit is suit) for suit in pack.suits]


def hand_forms(hand, pack, random):
    suits = holdings(hand, pack)
    yield ".".join(suits)
    yield ".".join(f"{suit}{ranks}" for suit, ranks in zip(pack.suits, suits, strict=True))
    yield ", ".join(in_words(card, pack, random) for card in random.sample(hand, len(hand)))
    if pack is Pack.FRENCH_32:
        yield " ".join(ranks or "-" for ranks in suits)
        yield "".join(
            chr(0x1F0A1 + 16 * pack.suits.index(card.suit) + "A23456789TJ.QK".index(card.rank))
            for card in hand
        )


def play_forms(position, random):
    turns, now = [], Position(position.deal, position.trump, position.leader)
    for card in position.played:
        turns.append((now.to_play, card))
        now = now.play(card)
    tricks = [turns[start : start + 4] for start in range(0, len(turns), 4)]
    yield " ".join(map(str, position.played))
    yield ", ".join(in_words(card, position.rules.pack, random) for card in position.played)
    yield " / ".join(" ".join(f"{seat}:{card}" for seat, card in trick) for trick in tricks)
    for start in ("{}.", "{})", "Slag {}:"):
        yield "\n".join(
            " ".join([start.format(number), *(str(card) for _, card in trick)])
            for number, trick in enumerate(tricks, 1)
        )
    yield [{"suit": card.suit.value, "rank": card.rank} for card in position.played]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.sampled_from(VARIANTS), st.integers(0, 2**32), st.integers(0, 27), st.booleans())
def test_any_position_reads_back(variant, seed, played, as_they_are):
    random = Random(seed)
    position = random_whole(random, variant, played)
    pack, hand_of = position.rules.pack, position.hand if as_they_are else position.deal.hand
    lines = [
        f"{seat}: {random.choice([*hand_forms(hand_of(seat), pack, random)])}" for seat in Seat
    ]
    deals = [
        "\n".join(random.sample(lines, 4)),
        unstyle(diagram(hand_of, pack, Terminal("en", has_symbols=random.random() < 0.5))),
        {seat: [*map(str, hand_of(seat))] for seat in Seat},
    ]
    options = {"variant": variant, "trump": str(position.trump), "leader": position.leader}
    options |= {"doubles": position.doubles, "play": random.choice([*play_forms(position, random)])}
    for deal in deals:
        assert Position.parse(deal, **options) == position
        content = deal if isinstance(deal, str) else json.dumps({"deal": deal})
        both = manille.read_records(io.BytesIO(f"{content}\n\n{content}".encode()))
        assert [Position.read(Reader(options | each.options)) for each in both] == [position] * 2


@pytest.mark.parametrize("lang", ["nl", "fr"])
@pytest.mark.parametrize("symbols", [True, False])
def test_diagrams_in_other_languages(lang, symbols):
    for seed in range(30):
        deal = next(manille.random_deals(seed=seed))
        drawn = unstyle(diagram(deal.hand, deal.rules.pack, Terminal(lang, symbols)))
        assert Deal.parse(drawn, lang=lang) == deal


@pytest.mark.parametrize("section", ["suits", "ranks", "seats", "keys"])
def test_no_word_has_two_meanings(section):
    pairs = {
        (as_word(word, ""), meaning)
        for table in tables().values()
        for meaning, words in table[section].items()
        for word in words.split()
    }
    assert len(pairs) == len(dict(pairs))


@pytest.mark.parametrize(
    "deal",
    [
        "N:K...7 6.A.. .Q2.. J..4.",
        "N: ♠K ♣7 / E: ♠6 ♥A / S: ♥Q2 / W: ♠J ♦4",
        "SK C7 / S6 HA / HQ H2 / SJ D4",
    ],
)
def test_malilla_in_french_suits(deal):
    spanish = Position.parse(
        "N:..R.7 .A.6. .C2.. 4..S.", variant="malilla", trump="B", play="ER E6"
    )
    assert Position.parse(deal, variant="malilla", trump="C", play="SK S6") == spanish


@pytest.mark.parametrize(
    ("play", "named"),
    [
        ("1. CA CT C7\n2. HK", "trick 1 has 3 cards"),
        ("1. CA CT C7 HK D7", "trick 1 has 5 cards"),
        ("1. CA CT C7 HK 3. D7", "trick 3 comes where trick 2"),
        ("N:CA E:CT S:C7 W:HK N:D7", "trick 2: it is West's turn"),
        ("S:C7", "North's turn"),
    ],
)
def test_numbers_and_seats_in_the_play_are_checked(play, named):
    with pytest.raises(InputError, match=named):
        Position.parse(DEAL, trump="H", play=play)


def test_whole_deals_with_one_label_each_stay_a_deal_a_line():
    lines = ["N: SK C7 / S9 HA / H9 H8 / S8 D9", "N:♠K♣7 ♠9♥A ♥98 ♠8♦9"] * 2
    lines += ["N=KS 7C E=9S AH S=9H 8H W=8S 9D", "N:♠K♣7 ♠9♥A ♥98 ♠8♦9"] * 2 + [lines[1]] * 4
    found = manille.read_records(io.BytesIO("\n".join(lines).encode()))
    assert [str(Deal.parse(record.options["deal"])) for record in found] == [ENDING] * 12


def test_a_diagram_that_is_turned_round_is_refused_in_a_file_too():
    deal = Deal.parse(DEAL)
    drawn = unstyle(diagram(deal.hand, deal.rules.pack, Terminal("en")))
    turned = drawn.replace("North", "x").replace("South", "North").replace("x", "South")
    (record,) = manille.read_records(io.BytesIO(turned.encode()))
    with pytest.raises(InputError, match="North at the top"):
        Deal.parse(record.options["deal"])


def test_an_english_diamond_is_no_dutch_queen():
    with pytest.raises(InputError, match="D9"):
        Position.parse(DEAL, trump="H", play="SH D9", lang="nl")


@pytest.mark.parametrize(
    ("text", "variant", "card"),
    [
        ("as coeur", "manille", "HA"),
        ("Cœur as", "manille", "HA"),
        ("as ♦", "manille", "DA"),
        ("AS", "manille", "SA"),
        ("As Copes", "botifarra", "CA"),
        ("copes as", "botifarra", "CA"),
        ("ace cups", "botifarra", "CA"),
        ("kloavers zot", "manille", "CJ"),
    ],
)
def test_a_word_is_read_before_its_letters(text, variant, card):
    assert str(manille.Card.parse(text, variant=variant)) == card


def test_where_two_readings_remain_both_are_named():
    whole = manille.View.parse("oros AS copas 9765 bastos 765432", variant="botifarra")
    assert {"OA", "OS"} < {*map(str, whole.hand)}
    with pytest.raises(manille.AmbiguousError, match=r"OA C9 C7 or OA OS C9 C7"):
        manille.View.parse("oros AS copas 97", variant="botifarra")


@pytest.mark.parametrize("text", ["harten troef", "Troef: ertens", "atout cœur", "♥ is trump"])
def test_the_word_trump_may_stand_beside_the_suit(text):
    assert str(manille.View.parse("K...", trump=text).trump) == "H"


def test_a_cards_rank_may_be_called_its_value():
    assert [*map(str, manille.View.parse([{"suit": "HEARTS", "value": "KING"}]).hand)] == ["HK"]
