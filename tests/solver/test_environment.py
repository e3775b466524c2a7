"""The PettingZoo environment."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import manille
from manille import Card, Deal, Game, IllegalPlayError, OptionError, Seat
from manille.environment import env
from manille.environment.observations import Observer
from manille.game.scoring import MAX_TIES
from tests.examples import VARIANTS, random_game_rules


def some_action(table, random):
    return random.choice(np.flatnonzero(table.observe(table.agent_selection)["action_mask"]))


def episode(table, seed):
    """Each agent's rewards, as `last` gives them, after random actions."""
    random, totals = Random(seed), dict.fromkeys(table.possible_agents, 0)
    table.reset(seed=seed)
    for agent in table.agent_iter():
        _, reward, is_over, _, _ = table.last()
        totals[agent] += reward
        table.step(None if is_over else some_action(table, random))
    return totals


# They advise against observations that are dictionaries, as in PettingZoo's own card games, and
# against our names for the seats.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("options", [{}, {"match": True, "levels": {"E": "easy", "W": "quick"}}])
def test_pettingzoos_own_tests(variant, options):
    api_test(env(variant, **options), num_cycles=100)
    seed_test(lambda: env(variant, **options), num_cycles=100)


@pytest.mark.parametrize("match", [False, True])
def test_rewards_add_up_to_the_score(match):
    random = Random(0)
    for seed in range(60):
        levels = dict.fromkeys(random.sample("NESW", random.randint(0, 3)), "quick")
        table = env(random_game_rules(random), match=match, levels=levels)
        totals, sheet = episode(table, seed), table.game.sheet
        assert totals == {each: sheet.total.margin(Seat(each)) for each in {*"NESW"} - {*levels}}
        assert sheet.winner if match else len(sheet.deals) == 1


def test_the_mask_has_the_games_actions_for_the_seat_on_turn_alone():
    random = Random(1)
    for seed in range(20):
        (table := env(random_game_rules(random), match=True)).reset(seed=seed)
        while seat := table.game.to_act:
            for agent in table.agents:
                mask = table.observe(agent)["action_mask"]
                allowed = {table.actions[number] for number in np.flatnonzero(mask)}
                assert allowed == ({*table.game.actions} if agent == seat else set())
            table.step(some_action(table, random))


def with_hidden_cards_exchanged(game, seat, random):
    """The same actions in another deal, or None if they are not legal in it."""
    deal, seen = game.progress.deal, {action for _, action in game.history}
    hands = {each: [*deal.hand(each)] for each in Seat}
    one, other = (hands[each] for each in random.sample([s for s in Seat if s != seat], 2))
    here, there = random.randrange(len(one)), random.randrange(len(other))
    if {one[here], other[there]} & {*seen, game.progress.bidding.turned}:
        return None
    one[here], other[there] = other[there], one[here]
    changed = Game.start(
        game.rules, leader=game.leader, deals=[Deal([*hands.values()], game.rules)]
    )
    try:
        for action in filter(None, [game.progress.bidding.turned, *(a for _, a in game.history)]):
            changed = changed.act(action)
    except IllegalPlayError:
        return None
    return changed


def observed(game, seat):
    """By an observer that has followed that game from its start."""
    observer = Observer(game.rules)
    now = Game.start(game.rules, leader=game.leader, deals=game.deals)
    actions = [action for _, action in game.history]
    if game.progress.bidding.turned:  # the environment's seed turns it
        now = now.act(actions.pop(0))
    observer.begin(now.progress)
    for action in actions:
        before, now = now, now.act(action)
        observer.follow(before.progress, action, now.progress)
    return observer.seen_by([*Seat].index(seat))


def test_an_observation_is_the_same_whatever_the_hidden_cards_are():
    random, compared = Random(2), 0
    for seed in range(30):
        (table := env(random_game_rules(random))).reset(seed=seed)
        while not table.game.sheet.deals:
            seat = random.choice([*Seat])
            if changed := with_hidden_cards_exchanged(table.game, seat, random):
                assert (table.observe(seat)["observation"] == observed(changed, seat)).all()
                assert any(
                    (table.observe(s)["observation"] != observed(changed, s)).any() for s in Seat
                )
                compared += 1
            table.step(some_action(table, random))
    assert compared > 200


def test_an_observation_has_all_that_the_seats_view_has():
    random = Random(3)
    for seed in range(20):
        (table := env(rules := random_game_rules(random), match=True)).reset(seed=seed)
        while table.game.to_act:
            seat = random.choice([*Seat])
            view, numbers = table.game.view(seat), table.observe(seat)["observation"]
            part = {name: numbers[place] for name, place in table.parts.items()}
            played = sorted(np.flatnonzero(part["order"]), key=part["order"].__getitem__)
            assert tuple(rules.cards[number] for number in played) == view.played
            left = [rules.cards[number] for number in np.flatnonzero(part["hand"])]
            assert {*left} == {*view.hand} - {*view.played}
            by_seat = part["played"].reshape(4, -1)[:, played].argmax(0)
            turns = table.game.progress.turns
            assert [*map(seat.after, by_seat)] == [s for s, a in turns if isinstance(a, Card)]
            assert seat.after(part["leader"].argmax()) == view.leader
            assert seat.after(part["to_act"].argmax()) == table.game.to_act
            trumps = [(*rules.pack.suits, "NT")[each] for each in np.flatnonzero(part["trump"])]
            assert trumps == [*filter(None, [view.trump])]
            turned = [rules.cards[each] for each in np.flatnonzero(part["turned"])]
            assert turned == [*filter(None, [view.turned])]
            doublers = part["doubled"].reshape(4, len(rules.double_multipliers)).T.nonzero()[1]
            assert tuple(map(seat.after, doublers)) == view.doubled_by
            assert (part["passed"][0], 2 * part["declined"][0]) == (view.passed, view.declined)
            assert round(part["ties"][0] * MAX_TIES) == view.ties
            ours_first = view.start[:: 1 if seat.side == "ns" else -1]
            assert tuple((part["score"] * rules.target).round()) == ours_first
            assert 0 <= numbers.min() <= numbers.max() <= 1
            table.step(some_action(table, random))


def test_a_level_plays_what_its_hint_says_and_beats_random_play():
    table = env(match=True, levels={"E": "quick", "W": "quick"})
    assert sum(episode(table, seed)["N"] for seed in range(10)) < -100
    game = Game.start(seed=table.game.seed, leader=table.game.leader)
    for seat, action in table.game.history:
        if seat.side == "ew":
            assert action == manille.suggest(game.view(), level="quick", seed=game.seed).action
        game = game.act(action)


def test_a_bad_action_is_refused_and_changes_nothing():
    (table := env()).reset(seed=1)
    before = table.render()
    with pytest.raises(IllegalPlayError, match="S H D C"):
        table.step(0)
    for action in (-1, len(table.actions), None, "H"):
        with pytest.raises(OptionError, match="action"):
            table.step(action)
    assert table.render() == before == Game.load(before).save()


@pytest.mark.parametrize(
    ("levels", "said"),
    [(dict.fromkeys("NESW", "easy"), "agent"), ({"X": "easy"}, "X"), ({"N": "best"}, "best")],
)
def test_bad_levels(levels, said):
    with pytest.raises(manille.InputError, match=said):
        env(levels=levels)


def test_without_the_extra_the_import_says_what_to_install():
    program = "import sys; sys.modules['pettingzoo'] = None; import manille.environment"
    failed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install "manille-solver[rl]"' in failed.stderr
