"""Where things are, and how the tools are run."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent
BUILD = ROOT / "build"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
TOOLCHAIN = BUILD / "emscripten"  # Emscripten and Python, in the versions that Pyodide has


def run(*words: object, cwd: Path = ROOT, with_toolchain: bool = False) -> str:
    folders = [NODE_MODULES / ".bin", *[TOOLCHAIN / "bin"] * with_toolchain, os.environ["PATH"]]
    environment = os.environ | {"PATH": os.pathsep.join(map(str, folders))}
    command = [*map(str, words)]
    return subprocess.check_output(command, cwd=cwd, env=environment, text=True)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
