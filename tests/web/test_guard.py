"""Host, origin, login and size, on every kind of route."""

import httpx
import pytest
from web.harness import PATIENCE

from citewell.rag.errors import InputError
from citewell.ui.web.access import Access

ROUTES = [
    ("GET", "/"),
    ("GET", "/zh/config"),
    ("GET", "/page/static/page.js"),
    ("GET", "/page/library.bib"),
    ("GET", "/api/openapi.json"),
    ("POST", "/api/search"),
    ("POST", "/mcp"),
    ("POST", "/gradio_api/queue/join"),
    ("POST", "/gradio_api/upload"),
]


@pytest.fixture(scope="module")
def client(guarded):
    with httpx.Client(base_url=guarded.url, auth=("ada", "one"), timeout=PATIENCE) as logged_in:
        yield logged_in


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_needs_the_login_and_refuses_other_sites(client, method, path):
    def status(**options):
        return client.request(method, path, **options).status_code

    assert status() not in (401, 403, 404)
    for login in (None, ("ada", "two"), ("cy", "")):
        assert status(auth=login) == 401
    assert status(headers={"Host": "elsewhere.invalid"}) == 403
    for origin in ("http://elsewhere.invalid", "http://127.0.0.1", "null"):
        assert status(headers={"Origin": origin}) == 403


def test_the_policy_names_no_other_site(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert not any(sign in policy for sign in ("*", "http"))


def test_an_upload_is_never_served_back(client):
    [path] = client.post("/gradio_api/upload", files={"files": ("a.html", "<b>")}).json()
    assert client.get(f"/gradio_api/file={path}").status_code == 404


def test_size_is_limited_whether_or_not_it_is_declared(client, monkeypatch):
    monkeypatch.setattr("citewell.ui.web.guard.UPLOAD_BYTES", 1000)
    monkeypatch.setattr("citewell.ui.web.guard._BODY_BYTES", 100)
    assert client.post("/gradio_api/upload", files={"files": b"x" * 2000}).status_code == 413
    assert client.post("/api/ask", content=b" " * 200).status_code == 413
    assert client.post("/api/ask", content=iter([b" " * 200])).status_code == 413


def test_beyond_loopback_needs_a_login_and_takes_only_known_names():
    with pytest.raises(InputError, match="needs a login"):
        Access.of("0.0.0.0")
    with pytest.raises(InputError, match="NAME:PASSWORD"):
        Access.of("127.0.0.1", ["ada"])
    shared, own = Access.of("0.0.0.0", ["ada:one"], ["Lab.example"]), Access.of("localhost")
    hosts = ["localhost:1", "[::1]:1", "192.0.2.7:1", "lab.example", "other.example", "[", ""]
    assert [host for host in hosts if shared.allows_host(host)] == hosts[:4]
    assert [host for host in hosts if own.allows_host(host)] == hosts[:2]
