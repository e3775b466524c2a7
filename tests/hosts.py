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


class Redirecting(_Quiet):
    """As some hosts do, it sends `/index.html` on to `/`."""

    def do_GET(self):
        if not self.path.endswith("/index.html"):
            return super().do_GET()
        self.send_response(308)
        self.send_header("Location", self.path.removesuffix("index.html"))
        return self.end_headers()


@contextmanager
def hosted(folder, handler=_Quiet):
    """The address of a plain web server, which sends no special header."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as host:
        host.handle_error = lambda *_: None  # a browser may hang up
        Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()


def install_package(folder, package=PACKAGE):
    """As an app would. Its two dependencies come from the checkout, so it needs no network."""
    (folder / "package.json").write_text('{"type": "module"}')
    needed = [
        ROOT / "node_modules" / name for name in ("@bufbuild/protobuf", "@connectrpc/connect")
    ]
    flags = ["--offline", "--silent", "--no-audit", "--ignore-scripts"]
    subprocess.run(["npm", "install", *flags, package, *needed], cwd=folder, check=True)
    return folder
