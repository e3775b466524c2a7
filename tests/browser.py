"""A real Chromium, for the tests and the benchmark of the board."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
WITHOUT_WINDOWS = "chromium-headless-shell"  # the same pages, in about half the time
HOW_TO_GET = "needs Chromium on PATH: `apt-get install chromium`, or your system's own package"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def chromium_path(*preferred):
    return next(filter(None, map(shutil.which, (*preferred, *NAMES))), None)


def launch(chromium, *preferred):
    return chromium.launch(executable_path=chromium_path(*preferred), args=_QUIET)


def watched_page(browser, faults, patience, **options):
    """A phone's page. A script's error, a breach of the policy or a foreign request is a fault."""
    context = browser.new_context(**{"viewport": PHONE} | options)
    context.set_default_timeout(1000 * patience)  # for a second tab too
    context.on("weberror", lambda raised: faults.append(raised.error))
    context.on("dialog", faults.append)
    context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    is_ours = ("http://127.0.0.1:", "file:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(is_ours) or faults.append(sent.url))
    return context.new_page()
