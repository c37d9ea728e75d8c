"""The page's headers, origins, and a proxy's prefix."""

import re
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest
import websocket

import cribwidget as cw
from tests.browser.lab import free_port
from tests.rooms.serving import DIRECT


def get(url):
    with DIRECT.open(url, timeout=30) as response:
        return response.headers, response.read().decode()


def test_the_page_has_a_strict_policy_and_only_its_own_files(server):
    headers, page = get(f"{server.url}?room=%3Cscript%3E")
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|http|data:|blob:", policy)
    assert page == get(server.url)[1] and headers["Referrer-Policy"] == "no-referrer"
    types = [
        get(server.url + path)[0].get_content_type()
        for path in re.findall('="(\\S+\\.\\w+)"', page)
    ]
    assert types == ["image/svg+xml", "text/css", "text/javascript"]
    for path in ("js/../pyproject.toml", "js/%2e%2e/package.json", "js/", "rooms.sqlite"):
        with pytest.raises(HTTPError, match="404"):
            get(server.url + path)


def test_only_the_servers_own_page_may_open_a_socket(server, bare):
    assert "state" in bare(server, origin=server.url.rstrip("/")).hello("host", name="Ann")
    renamed = f"other.example:{server.port}"  # a name that its owner points at this machine
    for options in (
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": "http://["},
        {"origin": "http://127.0.0.1:1"},
        {"origin": f"http://{renamed}", "host": renamed},
    ):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            bare(server, **options)


def test_behind_a_proxy_that_strips_its_prefix_or_leaves_it(serve, bare):
    server = serve(port=free_port(), public_url="https://school.example/services/crib")
    assert "https://school.example/services/crib/" in server.announcement
    for url in (server.url, f"{server.url}services/crib/"):
        assert get(f"{url}healthz") and get(f"{url}js/hosts/web.js") and "<main>" in get(url)[1]
        ann = cw.host_room("Ann", server=url)
        assert ann.url == f"https://school.example/services/crib/?room={ann.code}"
        page = bare(SimpleNamespace(url=url), origin="https://school.example")
        assert "state" in page.hello("join", name="Bob", code=ann.code)
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        bare(server, origin="http://school.example")
