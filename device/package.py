"""`build/package/manille-solver-VERSION.tgz`, for npm."""

import json
import shutil
from importlib.metadata import version

from .archives import pack_library
from .bundling import JS, bundle, write_licences, write_runtime
from .tools import BUILD, ROOT, emptied, run, write

_PACKAGES = {"protobuf": "google/protobuf", "googleapis-common-protos": "google/rpc"}


def build_package() -> None:
    folder = emptied(emptied(BUILD / "package") / "unpacked")
    write_runtime(folder)
    write_licences(folder, _PACKAGES, has_client=True)
    pack_library(folder / "library.zip", ("rpc", "v1"), _PACKAGES)
    bundle(JS / "package" / "index.js", folder / "index.js")
    types = ("--allowJs", "--declaration", "--emitDeclarationOnly", "--outDir", folder / "types")
    language = ("--strict", "--skipLibCheck", "--module", "preserve", "--target", "es2022")
    run("tsc", JS / "package" / "index.js", "--rootDir", JS, *types, *language)
    scripts = shutil.ignore_patterns("*.js")
    generated = folder / "types" / "generated"
    shutil.copytree(JS / "generated", generated, ignore=scripts, dirs_exist_ok=True)
    shutil.copy(ROOT / "docs" / "app-makers.md", folder / "README.md")
    about = json.loads((JS / "package" / "package.json").read_text())
    write(
        folder / "package.json",
        json.dumps(about | {"version": version("manille-solver")}, indent=2),
    )
    run("npm", "pack", "--silent", "--pack-destination", folder.parent, cwd=folder)
