"""Each motif on a position made for it, and on random deals the truth of every sentence."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import manille
from manille import Call, Card, Motif, Position, Seat, Sides, View
from manille.deals.position import state_of
from manille.game.card_sets import CARDS
from manille.hints import compare_lines
from manille.hints.reasons import short_name
from manille_service.render.words import LANGUAGES, words_in
from tests.examples import DEAL, played_out, random_whole, view_of


@pytest.mark.parametrize(
    ("deal", "play", "motif", "text"),
    [
        ("N:..A9. Q.7.. .K.T. 9..8.", "DA", "avoids_ruff", "♦A is lost: East is out of the suit"),
        ("N:Q..A. 8.Q.. .J7.. .9.K.", "SQ S8 H7", "avoids_ruff", "♥7 loses ♠Q: West is out"),
        ("N:8.8.. .K.7. .T.T. .J.8.", "S8", "draws_trumps", "♥8 draws trumps, to keep ♦10"),
        ("N:.9.T. .Q.A. 7.K.. 98...", "H9", "cashes_master", "After ♥9, best play loses ♦10."),
        ("N:.T.A. .A8.. .J.K. Q..Q.", "DA H8", "takes_trick", "♥A goes for this trick."),
        ("N:.A9.. ..J7. ..A8. .KQ..", "HA D7 D8", "gives_points", "♦A gives its points"),
        ("N:7.A.. Q..T. .Q.7. K..J.", "HA", "partner_trumps", "♠7 leads a suit for partner"),
        ("N:.Q.7. .J.A. .9.Q. K9...", "HQ HJ H9 SK", "keeps_card", "♠9 keeps ♠K for a later"),
        ("N:.9.8. T..A. .J.Q. 7.K..", "D8 DA DQ HK", "makes_void", "♠7 is the last of its suit"),
        ("N:K..7. ..AQ. T.T.. A.8..", "D7", "wins_card", "takes ♠10 after ♠K, and loses it"),
        (
            "N:A8.A97.A9.7 TK9.T8.K.A8 J7.QJ.T8.TQ Q.K.QJ7.KJ9",
            "H7 HT HQ HK C8 CQ CK C7 D7 DA DK DT D8 DJ D9 CA CJ HA SK CT H9",
            "forces_out",
            "♠8 is played to force out ♠10, and make a winner of ♠A.",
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
        ("TA.TA.TA.TA", {"variant": "manillen"}, "on_balance", "NT"),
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


def tricks_of(position, line):
    """Played again by the library: for each trick its cards, their players and its winner."""
    position = replace(position, played=position.played[: len(position.played) & ~3])
    tricks = []
    for start in range(0, len(line.cards), 4):
        cards, players = (
            [CARDS[position.rules.pack][each] for each in line.cards[start : start + 4]],
            [],
        )
        for card in cards:
            players.append(position.to_play)
            position = position.play(card)
        tricks.append((cards, players, list(Seat)[state_of(position).leader]))
    return tricks, position


def holds(reason, position, good, bad):
    """Whether the reason's sentences describe these two lines."""
    me, trump, ranks = position.to_play, position.trump, position.rules.pack.ranks
    card, key = reason.choice, reason.cards[0]
    now, won, lost = (
        good[0],
        *(next(each for each in line if key in each[0]) for line in (good, bad)),
    )

    def top(trick):
        return trick[0][trick[1].index(trick[2])]

    def is_ruffed(trick):
        return top(trick).suit == trump != trick[0][0].suit

    def beats(one, other):
        return one.suit == other.suit and ranks.index(one.rank) < ranks.index(other.rank)

    others = [each for seat in Seat if seat != me for each in position.hand(seat)]
    claims = {
        Motif.AVOIDS_RUFF: lambda: lost is bad[0] and is_ruffed(lost) and lost[2] == reason.seat,
        Motif.DRAWS_TRUMPS: lambda: (
            card.suit == trump != key.suit and not position.trick and is_ruffed(lost)
        ),
        Motif.CASHES_MASTER: lambda: now[2] == me and not any(beats(each, card) for each in others),
        Motif.TAKES_TRICK: lambda: won is now and now[2] == me,
        Motif.GIVES_POINTS: lambda: key == card and now[2] == me.partner,
        Motif.PARTNER_TRUMPS: lambda: (
            not position.trick and is_ruffed(now) and now[2] == me.partner
        ),
        Motif.KEEPS_CARD: lambda: key in position.hand(me) and won is not now,
        Motif.FORCES_OUT: lambda: (
            top(now) == reason.cards[1] and beats(top(now), key) and top(won) == key
        ),
        Motif.MAKES_VOID: lambda: (
            [each.suit for each in position.hand(me)].count(card.suit) == 1
            and is_ruffed(won)
            and (won[2], won[0][0].suit) == (me, card.suit)
        ),
        Motif.WINS_CARD: lambda: True,
    }
    return won[2].side == me.side != lost[2].side and claims[reason.motif]()


@pytest.fixture
def comparisons(monkeypatch):
    """By reason: the lines that it was drawn from."""
    seen, draw = {}, compare_lines.Comparison.reason

    def watched(comparison):
        reason = draw(comparison)
        seen[id(reason)] = comparison.pairs, reason
        return reason

    monkeypatch.setattr(compare_lines.Comparison, "reason", watched)
    return seen


def test_a_review_says_nothing_false_of_its_best_lines(comparisons):
    met = Counter()
    for seed in range(40):
        game = played_out(seed, ("manille", "manillen", "malilla")[seed % 3])
        for index, play in enumerate(manille.review(game).plays):
            assert (play.reason is None) == (play.card in play.best) == (play.knowable is None)
            if play.reason and play.reason.cards:
                position, reason = replace(game, played=game.played[:index]), play.reason
                ((good, bad),), _ = comparisons[id(reason)]
                (better, best_end), (worse, end) = (
                    tricks_of(position, good),
                    tricks_of(position, bad),
                )
                assert (reason.other, end.points) == (play.card, play.points)
                assert reason.choice in play.best
                assert best_end.points.of(play.seat) == play.points.of(play.seat) + play.loss
                assert holds(reason, position, better, worse), (position, reason)
                met[reason.motif] += 1
    assert len(met) == 10


@pytest.mark.parametrize("level", ["strong", "exact"])
def test_a_hint_says_nothing_false_of_its_play_outs(comparisons, level):
    random, met = Random(level), 0
    while met < 15:
        position = random_whole(random, "manille", random.randrange(8, 22))
        hint = manille.suggest_card(view_of(position), samples=30, level=level)
        if not (reason := hint.reason) or not reason.cards:
            continue
        assert (reason.choice, reason.is_sure) == (hint.best, False)
        change = shown = gained = 0
        for lines in comparisons[id(reason)][0]:
            names, earlier = CARDS[position.rules.pack], len(position.played) & ~3
            hands = [
                [card for card in position.deal.hand(seat) if card in position.played[:earlier]]
                + [names[card] for card in lines[0].held_by(number)]
                for number, seat in enumerate(Seat)
            ]
            drawn = replace(position, deal=replace(position.deal, hands=tuple(map(tuple, hands))))
            good, bad = (tricks_of(drawn, line)[0] for line in lines)
            takes = [
                next(each for each in line if reason.cards[0] in each[0])[2].side == hint.seat.side
                for line in (good, bad)
            ]
            change, gained = change + takes[0] - takes[1], gained + (takes[0] > takes[1])
            shown += holds(reason, drawn, good, bad)
        assert change >= 3 and 4 * shown >= gained
        met += 1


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
    thrown = Position.parse(DEAL, trump="H", play="HT H9 S7 HA")  # West could see the king would do
    for fair in (False, True):
        assert manille.review(thrown, fair=fair).plays[-1].knowable is True
    sound = Position.parse(DEAL, trump="H")
    while sound.to_play:
        sound = sound.play(manille.suggest_card(sound.view()).best)
    costly = [play for play in manille.review(sound, fair=True).plays if play.loss]
    assert {(play.knowable, play.reason.is_sure) for play in costly} == {(False, True)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_motif_is_worded_in_one_or_two_sentences(language):
    cards = Card.parse("CA"), Card.parse("CT")
    for motif in Motif:
        for is_sure in (False, True):
            reason = manille.Reason(
                motif, Card.parse("H7"), Call.NO_TRUMP, cards, Seat.WEST, is_sure
            )
            text = words_in(language).reason(reason, short_name)
            assert 1 <= text.count(".") <= 2 and "why_" not in text
            assert (text == reason.text) == (language == "en")
