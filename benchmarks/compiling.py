"""Cython modules that are in no wheel, compiled with gcc when they are needed."""

import subprocess
import sys
import sysconfig
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from manille._engine.builds import IS_V3
from manille._network.builds import IS_V4

_SOLVER = Path(__file__).parent.parent / "solver"
_EVERYWHERE = ["-shared", "-fPIC", "-fwrapv", "-ffp-contract=off"]
_V3 = ["-mavx2", "-mbmi", "-mbmi2"] if IS_V3 else []
_V4 = ["-mavx512bw", "-mavx512vl", "-mavx512vnni"] if IS_V4 else []


def compiled(source: Path, folder: str, *flags: str) -> ModuleType:
    """As if the source lay in that folder of the library."""
    name, beside = f"manille.{folder}.{source.stem}", f"-I{_SOLVER / 'manille' / folder}"
    with TemporaryDirectory() as work:
        in_c, built = Path(work, f"{source.stem}.c"), Path(work, f"{source.stem}.so")
        cython = [sys.executable, "-m", "cython", "--module-name", name, f"-I{_SOLVER}", beside]
        subprocess.run([*cython, source, "-o", in_c], check=True)
        gcc = ["gcc", *_EVERYWHERE, *_V3, *flags, beside, f"-I{sysconfig.get_path('include')}"]
        subprocess.run([*gcc, in_c, "-o", built], check=True)
        spec = spec_from_file_location(name, built)
        assert spec and spec.loader
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
    return module


@cache
def laboratory() -> ModuleType:
    """The benchmarks' own build of the search."""
    source = Path(__file__).with_name("lab_searcher.pyx")
    return compiled(source, "_engine", "-O2", "-DMANILLE_LABORATORY")


def beside_the_network(source: Path) -> ModuleType:
    return compiled(source, "_network", "-O3", *_V4)
