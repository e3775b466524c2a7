"""`build/site/`: the board as static files."""

import json
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from manille.catalogues import LANGUAGES
from manille_service.web.forms import show_form
from manille_service.web.screens import FILES, SCREENS
from manille_service.web.visit import Visit

from .archives import pack_library
from .bundling import JS, bundle, write_licences, write_runtime
from .tools import BUILD, emptied, write

_PACKAGES = {name: name for name in ("chardet", "click", "jinja2", "markupsafe")}
_DOWNLOADED = ("pyodide.asm.wasm", "python_stdlib.zip", "library.zip")
_FORWARDING = """<!DOCTYPE html>
<meta charset="utf-8">
<title>Manille</title>
<script>
const root = location.pathname.slice(0, location.pathname.lastIndexOf("{screen}"));
location.replace(`${{root}}#{screen}${{location.search}}`);
</script>
<noscript><a href="{root}">Manille</a></noscript>
"""


def _first_screen(language: str, size: int) -> str:
    visit = Visit("/", (), language, is_on_device=True)
    show_form(visit)
    visit.template = "loading.html"
    return visit.page(size=size).body


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def write_service_worker(folder: Path) -> None:
    """It has a hash of each other file, so any change to the site is a new version."""
    output = folder / "service-worker.js"
    hashes = {
        path.relative_to(folder).as_posix(): _integrity(path.read_bytes())
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path != output
    }
    site = {
        "version": _integrity(str(hashes).encode()),
        "hashes": hashes,
        "screens": [path[1:] for path in SCREENS],
    }
    bundle(
        JS / "site" / output.name,
        output,
        f"--define:process.env.SITE={json.dumps(json.dumps(site))}",
    )


def build_site() -> None:
    folder = emptied(BUILD / "site")
    write_runtime(folder)
    write_licences(folder, _PACKAGES, has_client=False)
    pack_library(folder / "library.zip", ("render", "web"), _PACKAGES)
    bundle(JS / "site" / "loader.js", folder / "loader.js")
    for name in ("manifest.json", "icon.png"):
        shutil.copy(JS / "site" / name, folder)
    for path, file in FILES.items():
        if not path.endswith(".js"):  # the loader has the script
            write(folder / path[1:], file.read())
    size = sum((folder / name).stat().st_size for name in _DOWNLOADED)
    for language in LANGUAGES:
        name = "index.html" if language == "en" else f"first-{language}.html"
        write(folder / name, _first_screen(language, size))
    for path in SCREENS.keys() - {"/"}:
        page = _FORWARDING.format(root="../" * path.count("/"), screen=path[1:])
        write(folder / path[1:] / "index.html", page)
    write_service_worker(folder)
