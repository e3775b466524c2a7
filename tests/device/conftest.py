import shutil
from pathlib import Path

import pytest

from tests.hosts import HOW_TO_BUILD, PACKAGE, install_package


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """A folder outside the checkout, with the package installed and the scripts beside it."""
    if not PACKAGE:
        pytest.skip(HOW_TO_BUILD)
    folder = install_package(tmp_path_factory.mktemp("app"))
    for script in Path(__file__).parent.glob("*.mjs"):
        shutil.copy(script, folder)
    return folder
