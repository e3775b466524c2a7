import pytest

import manille
from manille import Rules
from manille.deals.values.position import Position
from manille.deals.values.reader import Reader
from manille.limits import Limits
from manille.questions.puzzle import Grade, PosePuzzle
from tests import naive
from tests.examples import VARIANTS
from tests.processes import output, records


@pytest.mark.parametrize("variant", VARIANTS)
def test_one_card_is_best_and_it_is_not_the_obvious_one(variant):
    position, best, obvious = PosePuzzle(Rules.of(variant), 1, Grade.EASY).answer(Limits())
    values = naive.card_values(position)
    top = values.pop(str(best))
    assert (position.to_play, len(position.hand("S")), str(obvious) in values) == ("S", 3, True)
    assert all(points < top[0] - 1 for points, _ in values.values())


def test_the_command_writes_records_of_each_grade():
    for grade, tricks in (("medium", 4), ("hard", 6)):
        one, two = records(output("puzzle", "--grade", grade, "--count", 2, "--seed", 7))
        assert [two] == records(output("puzzle", "--grade", grade, "--seed", 8))
        position = Position.read(Reader(one))
        assert (len(position.hand("S")), str(manille.solve(position).best)) == (tricks, one["best"])
        assert one["reason"].endswith(".")
