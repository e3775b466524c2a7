"""The served board under a path of a real proxy, which is set up as the manual says."""

import re
import shutil
import socket
import subprocess
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.examples import DEAL, ENDLESS, ROOT, evening, played_out
from tests.processes import HTTP, RPC, fetch, until
from tests.server.board.steps import address, click, link_in, opened, saved, settled, shown

NGINX = shutil.which("nginx")
pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx on PATH")
_MEMBER = {"username": "anyone", "password": "of-the-club"}
_AROUND = """
daemon off; master_process off; pid pid; events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;
    scgi_temp_path t;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(start_server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    origin = f"http://127.0.0.1:{port}"
    (tmp_path / "token").write_text(_MEMBER["password"])
    server = start_server(*HTTP, "--allow-origin", origin, "--token-file", tmp_path / "token")
    shown = re.search(r"(?s)```nginx(.*?)```", (ROOT / "docs" / "service.md").read_text("utf-8"))[1]
    location = shown.replace("http://127.0.0.1:8080", server.url)
    (tmp_path / "nginx.conf").write_text(_AROUND.format(port=port, location=location))
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until(lambda: _listens(port))
            yield SimpleNamespace(url=f"{origin}/manille", port=port)
        finally:
            proxy.kill()


def test_pages_uploads_downloads_and_progress(browse, proxied, tmp_path):
    page, statuses = browse("about:blank", http_credentials=_MEMBER), set()
    page.on("response", lambda response: statuses.add(response.status))
    page.goto(f"{proxied.url}/")
    assert shown(click(page, "An example"), "value") == "33-27"
    assert DEAL in saved(page, "Save the deal", tmp_path).read_text()
    (tmp_path / "evening.csv").write_text(evening())
    click(page, "Manille").locator("#file").set_input_files(tmp_path / "evening.csv")
    assert click(page, "Open").url.startswith(f"{proxied.url}/file?")
    page.goto(proxied.url + address(played_out(3), "/review/"))
    assert settled(page).url.startswith(f"{proxied.url}/review?")
    expect(page.locator(".chart circle")).to_have_count(32)
    page.goto(proxied.url + address(ENDLESS))
    expect(page.locator("#pending")).to_contain_text("N/S take from")
    assert statuses == {200, 303}


def test_a_long_evening_and_its_link_pass_the_proxy(browse, proxied):
    page = opened(settled(browse(f"{proxied.url}/", http_credentials=_MEMBER)), evening(deals=60))
    total = page.locator(".sheet td").last.inner_text()
    page.get_by_role("link", name="Review of the evening").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Review of the evening")
    assert len(link_in(page)) > 8192
    elsewhere = browse(link_in(page), http_credentials=_MEMBER)
    expect(elsewhere.locator(".sheet td").last).to_have_text(total)


def test_the_proxy_lets_nobody_in_without_the_token(proxied):
    assert fetch(proxied, "/manille/").status == 401
    assert fetch(proxied, f"/manille{RPC}ListVariants", {}).status == 401


@pytest.mark.parametrize(("megabytes", "status"), [(0, 303), (65, 400)])
def test_an_upload_in_chunks_is_judged_by_its_real_size(server, megabytes, status):
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
    chunks = [head, DEAL.encode(), *[b" " * 2**20] * megabytes, b"\r\n--b--\r\n"]
    connection = HTTPConnection(server.url.removeprefix("http://"))
    connection.request("POST", "/open", chunks, {"Content-Type": "multipart/form-data; boundary=b"})
    response = connection.getresponse()
    assert (response.status, b"larger than 64 MiB" in response.read()) == (status, status == 400)
    connection.close()
