"""The JavaScript, and the files that the package and the site have in common."""

import shutil
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from .archives import pack_standard_library
from .tools import PYODIDE, ROOT, TOOLCHAIN, emptied, run, write

JS = ROOT / "js"
_GENERATING = '{"version": "v2", "plugins": [{"local": "protoc-gen-es", "out": "js/generated"}]}'
_PYODIDE_NOTICE = """\
Pyodide, in worker.js, pyodide.asm.wasm and python_stdlib.zip, is subject to the Mozilla Public
License 2.0: https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It is bundled unchanged, less some modules of Python's standard library."""
_NPM_NOTICE = """\
@bufbuild/protobuf, @connectrpc/connect and @connectrpc/connect-web, in index.js, are copyright
Buf Technologies, Inc. and The Connect Authors, under the Apache License 2.0, whose text is that of
googleapis-common-protos. Parts of the first are under the licence of protobuf."""


def generate_messages() -> None:
    """The service's messages as JavaScript, with those that describe an error."""
    emptied(JS / "generated")
    run("buf", "generate", "--template", _GENERATING, "proto")
    details = distribution("googleapis-common-protos").locate_file("google/rpc/error_details.proto")
    write(
        copy := ROOT / "build" / "protos" / "google" / "rpc" / "error_details.proto",
        details.read_text(),
    )
    run("buf", "generate", "--template", _GENERATING, copy.parents[2])


def bundle(entry: Path, output: Path, *more: str) -> None:
    flags = ("--bundle", "--format=esm", "--minify", "--target=es2022", "--log-level=error")
    run("esbuild", entry, f"--outfile={output}", *flags, *more)


def write_runtime(folder: Path) -> None:
    shutil.copy(PYODIDE / "pyodide.asm.wasm", folder)
    pack_standard_library(folder / "python_stdlib.zip")
    # In Node, Pyodide's core expects to be a CommonJS module.
    for_node = ("--define:require=globalThis.require", '--define:__dirname="."')
    outside = ("--external:node:*", "--alias:ws=node:net")  # nothing here opens a socket
    bundle(JS / "engine" / "worker.js", folder / "worker.js", *for_node, *outside)


def write_licences(folder: Path, distributions: Iterable[str], has_client: bool) -> None:
    texts = {
        "manille-solver": (ROOT / "LICENSE").read_text(),
        "Pyodide": _PYODIDE_NOTICE,
        "Python": (TOOLCHAIN / "lib" / "python3.13" / "LICENSE.txt").read_text(),
        "Emscripten": next(TOOLCHAIN.glob("lib/emscripten*/LICENSE")).read_text(),
    }
    for name in distributions:
        files = [each for each in distribution(name).files or () if "LICENSE" in each.name]
        texts[name] = files[0].read_text()
    if has_client:
        texts["The client"] = _NPM_NOTICE
    write(folder / "LICENCES.txt", "\n\n".join(f"== {n} ==\n\n{text}" for n, text in texts.items()))
