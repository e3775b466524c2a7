import io

import pytest

import manille
from tests.examples import DEAL, ENDING

ONE, TWO = f'[Deal "{DEAL}"]', f'[Deal "{ENDING}"]'


@pytest.mark.parametrize(
    ("text", "dealers", "said"),
    [
        (f'[Dealer "S"]{ONE}[Dealer "S"]{TWO}', ["South", "South"], []),
        (f'{ONE}\n\n[Dealer "S"]\n\n{TWO}\n\n[Dealer "E"]', ["South", "East"], []),
        (f'{ONE}\n\n[Dealer "S"]\n{TWO}', [None, "South"], []),
        (f'; [Dealer "N"]\n[ Dealer {{why}} "S" ] ; or "W"\n{ONE}\n\n{TWO}', ["South", None], []),
        (f'[Event "a {{ \\" ; b"]\n{ONE}\n{{\n\n[Dealer "N"]\n}}\n\n{TWO}', [None, None], []),
        (f'[Dealer "##S"]\n{ONE}\n\n[Dealer "E"]\n{TWO}', ["South", "East"], []),
        (f'[Dealer "S"]\n[Dealer "N"]\n{ONE}\n\n{TWO}', ["South", None], ["pbn_tag_repeated"]),
        (
            f'[Site "x]\n{ONE}\n{{open\n\n[Dealer "E"]\n{TWO}',
            [None, "East"],
            ["pbn_tag_faulty", "pbn_comment_open"],
        ),
        (f'{{\nDeal\n}}\n{ONE}\n[Auction "N"]\n1S Pass\n\n{TWO}', [None, None], []),
    ],
)
def test_two_boards(text, dealers, said):
    reader = manille.read_records(io.BytesIO(text.encode()))
    found = [(each.options["deal"], each.options.get("dealer"), each.error) for each in reader]
    assert found == [(DEAL, dealers[0], None), (ENDING, dealers[1], None)]
    assert [each.id for each in reader.warnings] == said


def test_a_faulty_dealer_is_an_error_of_its_own_board():
    one, two = manille.read_records(io.BytesIO(f'[Dealer S]\n{ONE}\n\n[Board "2"]\n{TWO}'.encode()))
    assert (one.error.field, two.error, two.name) == ("dealer", None, "2")
