"""`python -m device STEP`, as the Makefile runs it."""

import argparse

from .bundling import generate_messages
from .compiling import compile_modules
from .package import build_package
from .site import build_site

_STEPS = {
    "messages": generate_messages,
    "modules": compile_modules,
    "package": build_package,
    "site": build_site,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("step", choices=_STEPS)
_STEPS[parser.parse_args().step]()
