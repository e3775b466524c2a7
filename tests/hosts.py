"""Static files on loopback, and the built package and site."""

import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).parent.parent
SITE = ROOT / "build" / "site"
PACKAGE = next((ROOT / "build" / "package").glob("*.tgz"), None)
HOW_TO_BUILD = "needs Emscripten, which `make package site` fetches with micromamba"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """The address of a plain web server, which sends no special header."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as host:
        host.handle_error = lambda *_: None  # a browser may hang up
        Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()


def install_package(folder):
    """As an app would. Its two dependencies come from the checkout, so it needs no network."""
    (folder / "package.json").write_text('{"type": "module"}')
    needed = [
        ROOT / "node_modules" / name for name in ("@bufbuild/protobuf", "@connectrpc/connect")
    ]
    flags = ["--offline", "--silent", "--no-audit", "--ignore-scripts"]
    subprocess.run(["npm", "install", *flags, PACKAGE, *needed], cwd=folder, check=True)
    return folder
