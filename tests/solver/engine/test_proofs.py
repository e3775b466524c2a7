"""A proof must hold in every position that the table lends it to."""

import pytest

import manille
from tests.exchanges import check_against_minimax, check_phantoms

# `make sanitize` has endings of its own.
SEEDS = (2, 3) if "sanitized" in manille.__file__ else (0, 1)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("most_tricks", "endings"), [(4, 25_000), (5, 2_000)])
def test_proofs_hold_for_other_ranks_and_points(seed, most_tricks, endings):
    check_against_minimax(seed, endings, most_tricks)


@pytest.mark.parametrize("seed", SEEDS)
def test_phantoms_change_no_value(seed):
    check_phantoms(seed, 25_000)


def test_a_named_card_that_no_longer_counts_under_obligada():
    """It may no longer be thrown, which matters only in long endings."""
    check_phantoms(0, 4_000, most_tricks=9, obligada=True, seven_rule=False)


def test_ghosts_whose_dues_add_up_alike_are_kept_apart_in_the_table():
    check_phantoms(1240, 40, most_tricks=9)


def test_under_obligada_each_card_of_a_ghost_needs_others_to_be_thrown():
    check_phantoms(422, 40, most_tricks=8, obligada=True)
