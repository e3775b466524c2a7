"""The benchmarks' own build of the search: see `lab_searcher.pyx`. Needs gcc."""

import subprocess
import sys
import sysconfig
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from manille._engine import builds

_NAME = "manille._engine.lab_searcher"
_SOURCE = Path(__file__).with_name("lab_searcher.pyx")
_SOLVER = Path(__file__).parent.parent / "solver"
_V3 = ["-mavx2", "-mbmi", "-mbmi2"] if builds.IS_V3 else []


@cache
def laboratory() -> ModuleType:
    with TemporaryDirectory() as folder:
        in_c, built = Path(folder, "lab_searcher.c"), Path(folder, "lab_searcher.so")
        paths = [f"-I{_SOLVER}", f"-I{_SOLVER / 'manille' / '_engine'}"]
        cython = [sys.executable, "-m", "cython", "--module-name", _NAME, *paths]
        subprocess.run([*cython, _SOURCE, "-o", in_c], check=True)
        flags = ["-shared", "-fPIC", "-O2", "-fwrapv", "-DMANILLE_LABORATORY", *_V3]
        headers = sysconfig.get_path("include")
        subprocess.run(["gcc", *flags, f"-I{headers}", in_c, "-o", built], check=True)
        spec = spec_from_file_location(_NAME, built)
        assert spec and spec.loader
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
    return module
