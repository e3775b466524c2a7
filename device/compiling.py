"""The Cython modules, compiled to WebAssembly."""

import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .tools import BUILD, ROOT, TOOLCHAIN, emptied, run, write

COMPILED = BUILD / "wasm" / "modules"
_WORK = BUILD / "wasm" / "work"
_MODULES = (
    "manille/game/state",
    "manille/_engine/processor",
    "manille/_engine/searcher",
    "manille/hints/draws",
    "manille/hints/facts",
    "manille/_network/player",
    "manille/hints/equity_table",
)
_SUFFIX = ".cpython-313-wasm32-emscripten.so"
_ASK_SETTINGS = """
const python = await (await import("pyodide")).loadPyodide();
console.log(python.runPython("import json, sysconfig; json.dumps(sysconfig.get_config_vars())"));
"""


def _headers() -> Path:
    """Python's own, with the `pyconfig.h` of Pyodide made again from the settings that it keeps."""
    headers = Path(shutil.copytree(TOOLCHAIN / "include" / "python3.13", _WORK / "include"))
    settings = json.loads(run("node", "--input-type=module", "--eval", _ASK_SETTINGS))
    names = re.findall(r"# *(?:define|undef) (\w+)", (headers / "pyconfig.h").read_text())
    lines = [f"#define {name} {settings[name]}\n" for name in {*names} if settings.get(name)]
    write(headers / "pyconfig.h", "".join(sorted(lines)))
    return headers


def _compile(module: str, headers: Path) -> None:
    source, name = ROOT / "solver" / f"{module}.pyx", Path(module).name
    in_c, in_wasm, linked = _WORK / f"{name}.c", _WORK / f"{name}.o", COMPILED / (module + _SUFFIX)
    linked.parent.mkdir(parents=True, exist_ok=True)
    run(sys.executable, "-m", "cython", source, "-o", in_c)
    flags = ("-O3", "-fPIC", "-msimd128", "-DNDEBUG", "-I", headers, "-I", source.parent)
    run("emcc", *flags, "-c", in_c, "-o", in_wasm, with_toolchain=True)
    # The toolchain's optimiser is too old to link with, and the code is optimised already.
    exports = ("-O0", "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{name}")
    run("emcc", *exports, in_wasm, "-o", linked, with_toolchain=True)


def compile_modules() -> None:
    emptied(BUILD / "wasm")
    headers = _headers()
    with ThreadPoolExecutor() as pool:
        list(pool.map(_compile, _MODULES, [headers] * len(_MODULES)))
