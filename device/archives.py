"""The two archives of Python code that a device loads: the standard library, and ours."""

import shutil
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .compiling import COMPILED
from .tools import PYODIDE, ROOT, run

# Of the standard library. The tests of the package and of the site would miss one that is used.
_UNUSED = """
    _pydatetime _pyio _pyrepl argparse bdb cmd configparser cProfile ctypes dbm doctest email
    ftplib http imaplib mailbox multiprocessing optparse pdb pickletools plistlib poplib profile
    pstats pydoc smtplib socketserver statistics trace unittest wsgiref xml xmlrpc zoneinfo
""".split()
_NOT_FOR_DEVICES = (
    "__pycache__ *.so *.c *.h *.pxd *.pyx *.pyi *.proto *.po *.yaml environment".split()
)
_LEAVE_OUT = shutil.ignore_patterns(*_NOT_FOR_DEVICES)


def _pack(folder: Path, archive: Path) -> None:
    """As bytecode alone, since compiling would take most of the start. It is the same each time."""
    where = ("-s", folder, "--invalidation-mode", "unchecked-hash", folder)
    run("python3.13", "-m", "compileall", "-q", "-b", "-o", 2, *where, with_toolchain=True)
    with ZipFile(archive, "w") as packed:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".py":
                entry = ZipInfo(path.relative_to(folder).as_posix())
                packed.writestr(entry, path.read_bytes(), ZIP_DEFLATED, 9)


def _is_used(name: str) -> bool:
    return name.split("/")[0].removesuffix(".py") not in _UNUSED


def pack_standard_library(archive: Path) -> None:
    with TemporaryDirectory() as folder, ZipFile(PYODIDE / "python_stdlib.zip") as whole:
        whole.extractall(folder, [name for name in whole.namelist() if _is_used(name)])
        _pack(Path(folder), archive)


def pack_library(archive: Path, parts: Iterable[str], packages: Mapping[str, str]) -> None:
    """The library, those `parts` of the server, and the `packages` that they need, by owner."""
    with TemporaryDirectory() as name:
        folder, server = Path(name), ROOT / "server" / "manille_service"
        shutil.copytree(ROOT / "solver" / "manille", folder / "manille", ignore=_LEAVE_OUT)
        shutil.copy(ROOT / "solver" / "manille" / "__init__.pyi", folder / "manille")
        shutil.copytree(COMPILED, folder, dirs_exist_ok=True)
        for part in ("core", "device", *parts):
            shutil.copytree(server / part, folder / server.name / part, ignore=_LEAVE_OUT)
        for module in server.glob("*.py"):
            shutil.copy(module, folder / server.name)
        for owner, package in packages.items():
            source = str(distribution(owner).locate_file(package))
            shutil.copytree(source, folder / package, ignore=_LEAVE_OUT)
        _pack(folder, archive)
