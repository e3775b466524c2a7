"""The trainer plays the library's own game, learns from it, and can do so again."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from manille import Call, Card, Doubling, Game, Rules, Seat
from manille._engine.weight_files import read_weights
from manille._network.network_rules import NetworkRules, call_number
from manille.game.card_sets import number_of
from training.rules import drawn_rules


def choice_of(action, game):
    if isinstance(action, Doubling):
        return int(action is Doubling.DOUBLE)
    if not isinstance(action, Card):
        return call_number(game.rules, action)
    trump, pack = game.position.trump, game.rules.pack
    turn = 0 if trump is Call.NO_TRUMP else 16 * pack.suits.index(trump)
    return (number_of(action, pack, "play") - turn) % 64


def test_the_turns_the_choices_and_the_points_are_those_of_a_game():
    from training.tables import self_play

    random = Random(0)
    for seed in range(1, 301):
        rules = drawn_rules(random)
        game, turns = Game.start(rules, seed=seed), []
        while not game.played:
            action = random.choice(game.actions)
            if game.position and game.position.doubles == 3 and isinstance(action, Doubling):
                action = Doubling.DECLINE  # the trainer offers no more
            elif len(game.actions) > 1:
                choices = sorted(choice_of(each, game) for each in game.actions)
                turns.append(((list(Seat).index(game.to_act), choices), choice_of(action, game)))
            game = game.act(action)
        (end,) = game.played
        turned = number_of(end.turned, rules.pack, "turned") if end.turned else 0
        deal = self_play.Rehearsal(NetworkRules.of(rules), end.deal.sets, turned)
        for turn, choice in turns:
            assert deal.turn == turn, rules
            deal.act(choice)
        assert (deal.turn, deal.points) == (None, end.points)


@pytest.fixture
def learning():
    pytest.importorskip("torch", reason="needs the extra `train`").set_num_threads(1)
    from training import learning

    return learning


def trained(learner, rounds, threads=1):
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(rounds):
            learner.one_round(pool)
    return learner.network.as_bytes()


def test_a_seed_gives_the_same_weights_also_after_a_checkpoint(learning, tmp_path):
    plan, checkpoint = learning.Plan(rounds=4, deals=8, steps=2), tmp_path / "checkpoint.pt"
    trained(first := learning.Learner(plan), 2)
    first.save(checkpoint)
    (resumed := learning.Learner(plan)).resume(checkpoint)
    whole = trained(learning.Learner(plan), 4, threads=2)
    assert trained(resumed, 2) == whole != trained(learning.Learner(plan._replace(seed=2)), 4)
    with pytest.raises(SystemExit, match="another run"):
        learning.Learner(plan._replace(seed=2)).resume(checkpoint)


def test_a_short_run_beats_its_start_and_loses_to_the_package(learning):
    from training.tables import gain

    learner = learning.Learner(learning.Plan(rounds=40, deals=24, steps=4, rate=4e-3))
    start, rules = learner.network.as_bytes(), Rules.of("manille")
    weights = trained(learner, 40)
    for better, worse in ((weights, start), (read_weights("player"), weights)):
        mean, margin = gain(better, worse, rules, 500)
        assert mean - margin > 1
