"""Each motif on a position made for it, and on random deals the truth of every sentence."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import manille
from manille import Card, Motif, Position, Seat, Sides, View
from manille._engine.oracle import Oracle
from manille.catalogues import LANGUAGES
from manille.game.card_sets import number_of
from manille.hints.card_motifs import motifs_of
from manille.hints.facts import Facts
from manille.hints.knowledge import Knowledge
from manille.limits import Limits
from manille.questions.explain_loss import lines_to_compare
from manille_service.render.words import words_in
from tests.examples import (
    DEAL,
    VARIANTS,
    played_by_the_hint,
    played_out,
    random_game_rules,
    random_whole,
    view_of,
)
from tests.processes import output
from tests.server.test_one_reader import call
from tests.test_catalogues import entries
from tests.true_reasons import CLAIMS, OF_LINES, holds, is_true, is_true_of_hand, tricks_of


@pytest.mark.parametrize(
    ("deal", "play", "motif", "text"),
    [
        ("N:..A9. Q.7.. .K.T. 9..8.", "DA", "avoids_ruff", "♦A is lost: East is out of the suit"),
        (
            "N:Q..A. 8.Q.. .J7.. .9.K.",
            "SQ S8 H7",
            "takes_trick",
            "has ♥9, which beats ♥7 but not ♥J",
        ),
        ("N:8.8.. .K.7. .T.T. .J.8.", "S8", "draws_trumps", "♥8 draws trumps, to keep ♦10"),
        ("N:.9.T. .Q.A. 7.K.. 98...", "H9", "cashes_master", "Nobody can beat ♦10, so cash it"),
        (
            "N:.T.A. .A8.. .J.K. Q..Q.",
            "DA H8",
            "brings_home",
            "♥10 is still out and could catch ♥A",
        ),
        ("N:.A9.. ..J7. ..A8. .KQ..", "HA D7 D8", "gives_points", "Partner's ♥A wins this trick"),
        ("N:7.A.. Q..T. .Q.7. K..J.", "HA", "partner_trumps", "♠7 leads a suit for partner"),
        (
            "N:.Q.7. .J.A. .9.Q. K9...",
            "HQ HJ H9 SK",
            "gives_least",
            "lost to North's ♥Q, so give it ♠9",
        ),
        ("N:.9.8. T..A. .J.Q. 7.K..", "D8 DA DQ HK", "makes_void", "♠7 is the last of its suit"),
        ("N:K..7. ..AQ. T.T.. A.8..", "D7", "leads_to_partner", "Partner has ♠10"),
        (
            "N:A8.A97.A9.7 TK9.T8.K.A8 J7.QJ.T8.TQ Q.K.QJ7.KJ9",
            "H7 HT HQ HK C8 CQ CK C7 D7 DA DK DT D8 DJ D9 CA CJ HA SK CT H9",
            "forces_out",
            "Only ♠10 is still out above ♠A, and ♠8 may force it out.",
        ),
    ],
)
def test_a_slip_has_its_motif(deal, play, motif, text):
    variant = "manillen" if motif == "forces_out" else "manille"
    position = Position.parse(deal, variant=variant, trump="H", play=play)
    reason = manille.review(position).plays[-1].reason
    assert (reason.motif, reason.is_sure) == (motif, True)
    assert text in reason.text


def test_a_trick_without_points_can_cost_the_double():
    past = {"variant": "manillen", "trump": "H", "taken": "60-0", "tricks": "6-0"}
    (slip,) = manille.review(Position.parse("N:97... 8..7. ..98. ...87", play="S7", **past)).plays
    assert (slip.loss, slip.score_loss, slip.reason.motif) == (0, 30, Motif.ALL_TRICKS)


def test_a_slip_that_also_loses_points_is_still_named_for_the_double():
    deal, play = "N:J7.J9.QJ7.9 TAK.TAKQ.8. Q98.7.K9.A7 .8.TA.TKQJ8", "DQ D8 D9 DT CT"
    words = ("review", deal, "--variant", "manillen", "--trump", "C", "--play", play)
    assert "it cost 7 points and 37 in score.\n  ♣10 gives up a trick, and with it" in output(
        *words
    )


def test_a_card_for_the_match_expects_less_score_and_a_better_chance():
    random = Random(1)
    for _ in range(3000):
        view = random_whole(random, "manillen", random.randrange(16, 26)).view()
        hint = manille.suggest_card(replace(view, start=Sides(97, 97)))
        if hint.reason and hint.reason.motif is Motif.FOR_THE_MATCH:
            break
    cards = {each.card: each for each in hint.cards}
    best, other = cards[hint.reason.choice], cards[hint.reason.other]
    assert hint.reason.motif is Motif.FOR_THE_MATCH
    assert best.mean_score < other.mean_score and best.match_chance > other.match_chance


@pytest.mark.parametrize(
    ("hand", "options", "motif", "choice"),
    [
        ("AK.8.J987.9", {"trump": "H", "leader": "E", "play": "S8 ST S9"}, "richer_for_us", "SA"),
        ("AK.8.J987.9", {"trump": "H", "leader": "E", "play": "ST S8 S9"}, "poorer_for_them", "SK"),
        ("87.8.J987.9", {"trump": "H", "leader": "E", "play": "ST SA S9"}, "about_equal", "S7"),
        ("7.TAKQJ.8.9", {"passed": True}, "long_suit", "H"),
        ("987.TAK.8.9", {"passed": True}, "strong_suit", "H"),
        ("87.87.97.Q8", {}, "leaves_to_partner", "PASS"),
        ("TA.TA.TA.TA", {"variant": "manillen"}, "high_cards", "NT"),
        (
            ".TAKQ.TA.TA",
            {"variant": "manillen", "trump": "H", "seat": "S"},
            "expects_to_win",
            "DOUBLE",
        ),
        (
            "987..987.87",
            {"variant": "manillen", "trump": "H", "seat": "S"},
            "expects_to_lose",
            "DECLINE",
        ),
    ],
)
@pytest.mark.parametrize("level", ["quick", "strong"])
def test_a_hint_has_its_motif(hand, options, motif, choice, level):
    hint = manille.suggest(View.parse(hand, **options), level=level)
    assert (hint.reason.motif, str(hint.reason.choice), hint.action) == (
        motif,
        choice,
        hint.reason.choice,
    )


def moments(seed, count):
    """Of deals played by `quick`, with a random card now and then, and under house rules too."""
    random = Random(seed)
    for number in range(count):
        variant = random_game_rules(random) if number % 3 == 2 else VARIANTS[number % len(VARIANTS)]
        position = random_whole(random, variant, 0)
        while position.to_play:
            yield position
            is_careless = random.random() < 0.2
            best = manille.suggest_card(view_of(position), level="quick").best
            position = position.play(random.choice(position.legal_cards()) if is_careless else best)


def test_every_fact_in_a_quick_hints_reason_is_true_of_the_real_deal():
    met = set()
    for position in moments(1, 120):
        for card in position.legal_cards()[:-1]:
            reason = manille.suggest_card(view_of(position), level="quick", against=card).reason
            assert is_true(reason, position), (position, reason)
            assert card in (reason.other, reason.choice)
            met.add(f"{reason.motif} {reason.way}".strip())
    assert met >= CLAIMS.keys() - {"wins_card"}


def test_few_reasons_are_empty_where_the_choice_matters():
    motifs = {"quick": [], "strong": []}
    for position in moments(2, 8):
        for level, found in motifs.items():
            hint = manille.suggest_card(view_of(position), level=level, samples=20)
            if hint.cards and hint.cards[0].mean_points - hint.cards[-1].mean_points >= 1:
                assert is_true(hint.reason, position), (position, hint.reason)
                found.append(
                    hint.reason.motif in (Motif.ABOUT_EQUAL, Motif.ON_BALANCE, Motif.WINS_CARD)
                )
    assert all(len(found) > 60 and sum(found) <= 0.15 * len(found) for found in motifs.values())


def compared_lines(game, index, better):
    position, rest = game.before(index), game.state.played[index:]
    better = number_of(better, game.rules.pack, "play")
    with Oracle(position.state, Limits()) as oracle:
        outcomes = {card: oracle.outcome(position.state.after(card)) for card in (better, rest[0])}
        lines = lines_to_compare(position, rest, better, outcomes, oracle)
    return [tricks_of(position, each) for each in lines]


def test_a_review_says_nothing_false_of_the_deal_or_of_its_best_lines():
    met = Counter()
    for seed in range(40):
        game = played_out(seed, ("manille", "manillen", "malilla")[seed % 3])
        for index, play in enumerate(manille.review(game).plays):
            assert (play.reason is None) == (play.card in play.best)
            if not play.reason or play.reason.motif is Motif.ALL_TRICKS:
                continue
            position, reason = replace(game, played=game.played[:index]), play.reason
            (better, best_end), (worse, end) = compared_lines(game, index, reason.choice)
            assert (reason.other, end.points) == (play.card, play.points)
            assert reason.choice in play.best
            assert best_end.points.of(play.seat) == play.points.of(play.seat) + play.loss
            if reason.way or reason.motif not in OF_LINES:
                assert is_true(reason, position), (position, reason)
            else:
                assert holds(reason, position, better, worse), (position, reason)
            if reason.gained:
                takers = [
                    next(it[2] for it in line if reason.gained in it[0]) for line in (better, worse)
                ]
                assert takers[0].side == play.seat.side != takers[1].side
            met[reason.motif] += 1
    assert len(met) >= 15


def test_the_reasons_of_bids_are_true_of_the_hand():
    met = set()
    for seed in range(150):
        game = manille.Game.start(("manillen", "botifarra")[seed % 2], seed=seed)
        while not isinstance(game.actions[0], Card):
            view = game.view()
            hint = manille.suggest(view, level="quick")
            assert is_true_of_hand(hint.reason, view), (view, hint.reason)
            met.add(hint.reason.motif)
            game = game.act(hint.action)
    assert len(met) >= 8


_A_TIE = {
    "variant": "manillen",
    "trump": "C",
    "start": "0-0",
    "play": "DT D8 DA D7 HA HT H8 HQ C8 CK CA CT S9 SA S8 SQ ST SK SJ C7 DJ C9 DK",
}


@pytest.mark.parametrize(
    ("hand", "options", "against", "text"),
    [
        ("K.TJ87..AQJ", {"trump": "H"}, "CA", "♣10 is still out and beats ♣A"),
        (
            "K9.J87.A.Q8",
            {"trump": "H", "leader": "E", "play": "C7 C9 CT"},
            "CQ",
            "This trick is lost to West's ♣10, so give it ♣8 and not the richer ♣Q.",
        ),
        ("QJ.Q7.7.AQJ", _A_TIE, None, "a tie would double the next deal, in which the other side"),
        (".T8.TKJ.T98", {"variant": "manillen"}, None, "It has no ♠, which is a risk."),
    ],
)
def test_a_reason_says_what_a_coach_would(hand, options, against, text):
    assert text in manille.suggest(View.parse(hand, **options), against=against).reason.text


def test_one_trump_is_led_for_partner_and_draws_nothing():
    view = View.parse("Q.TQ7.A9.T7", variant="manillen", trump="S", play="DT D9 DK SJ CJ CA CT CK")
    knowledge, (queen, seven) = Knowledge(view, Seat.EAST), (3, 16 + 7)
    facts = Facts(knowledge.state, knowledge.player.may_hold(), view.bidding)
    found = [each.way for each in motifs_of(facts, queen, seven) if each.motif == "draws_trumps"]
    assert found == ["for_partner"]


def test_a_review_begins_with_what_beats_the_card():
    (lead,) = manille.review(Position.parse(DEAL, trump="H", play="CA")).plays
    assert lead.reason.text.startswith("East has ♣10, which beats ♣A")


def test_against_must_be_a_legal_choice():
    view = View.parse("K.TJ87..AQJ", trump="H", play="CA CT C7 HK D7")
    assert manille.suggest(view, against="10 of hearts", level="quick").reason.other == Card.parse(
        "HT"
    )
    assert (
        manille.suggest(View.parse("K.TJ87..AQJ"), against="spades").reason.other.value == "spades"
    )
    for against in ("SK", "nothing"):
        with pytest.raises(manille.InputError) as refused:
            manille.suggest(view, against=against)
        assert refused.value.field == "against"


def test_the_language_and_the_rival_reach_every_front_end(client, server):
    view = View.parse("K.TJ87..AQJ")
    asked = {"level": "quick", "against": "C", "language": "nl"}
    text = "De hand heeft 4 kaarten ♥, met ♥10 als hoogste. "
    text += "Ze heeft geen ♦, en kan die kleur dus meteen kopen."
    flags = [f"--{name}={value}" for name, value in asked.items()]
    request = {
        "view": {"hand_text": "K.TJ87..AQJ", "leader": "SEAT_NORTH"},
        **asked,
        "level": "LEVEL_QUICK",
    }
    assert manille.suggest(view, **asked).reason.text == text
    assert client.suggest(view, **asked).reason == manille.suggest(view, **asked).reason
    assert text in output("hint", "--hand", "K.TJ87..AQJ", *flags)
    assert call(server, "SuggestTrump", request)["reason"]["text"] == text
    thrown = Position.parse(DEAL, trump="H", play="CA CT C7 HK")
    assert "du partenaire" in client.review(thrown, language="fr").plays[-1].reason.text


def test_spanish_cards_are_named_as_they_are_typed():
    cards = [Card.parse(each, variant="botifarra") for each in ("O2", "BR")]
    assert manille.Reason(Motif.ABOUT_EQUAL, *cards).text == "O2 and B12 are about equal."


def test_a_hints_reason_uses_its_view_alone():
    other = "N:K.TJ87..AQJ TAJ.AK.J87. .Q9.KQ9.T98 Q987..TA.K7"
    one, two = (
        manille.suggest_card(Position.parse(deal, trump="H").view()) for deal in (DEAL, other)
    )
    assert one.reason == two.reason is not None


def test_a_review_says_what_could_be_known():
    thrown = Position.parse(DEAL, trump="H", play="CA")  # North could see that the ten was out
    assert manille.review(thrown, fair=True).plays[-1].knowable is True
    reviews = [manille.review(each, fair=True) for each in played_by_the_hint()]
    costly = [play for review in reviews for play in review.plays if play.loss]
    assert {(play.knowable, play.reason.is_sure) for play in costly} == {(False, True)}


def test_a_plain_review_never_contradicts_a_fair_one():
    met = Counter()
    ends = [each for each in moments(3, 6) if sum(map(len, map(each.hand, Seat))) == 1]
    for game in [*ends, *map(played_out, range(4))]:
        fair = manille.review(game, fair=True, samples=10).plays
        for plain, judged in zip(manille.review(game).plays, fair, strict=True):
            assert plain.knowable in (None, judged.verdict == "mistake")
            met[plain.knowable] += 1
    assert met[True] > 3 and met[False] > 0


def test_a_card_that_the_hint_ranks_last_is_not_called_sound():
    (lead,) = manille.review(Position.parse(DEAL, trump="H", play="CA"), fair=True).plays
    assert lead.verdict == "mistake"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_motif_is_worded_in_one_or_two_sentences(language):
    seven, ace, ten = map(Card.parse, ("H7", "CA", "CT"))
    for motif, key, is_sure in product(Motif, entries("en", "reason"), (False, True)):
        if key.startswith(motif) and not key.endswith("_for_sure"):
            way = key.removeprefix(motif).lstrip("_")
            reason = manille.Reason(
                motif, seven, ace, (ace, ten), Seat.WEST, is_sure, way, 2, language=language
            )
            assert 1 <= reason.text.count(".") <= 2 and "{" not in reason.text
            assert words_in(language).reason(reason, str).count(".") == reason.text.count(".")
