from tests.examples import ROOT
from tests.surface import surface


def test_the_public_surface_is_the_recorded_one():
    """A line may gain optional arguments. If it goes, the changelog gives the upgrade step."""
    assert surface() == (ROOT / "tests" / "surface.txt").read_text().splitlines()
