from tests.examples import ROOT
from tests.surface import surface


def test_the_public_surface_is_the_recorded_one():
    """A recorded line is a promise: it may gain optional arguments, and may never go."""
    assert surface() == (ROOT / "tests" / "surface.txt").read_text().splitlines()
