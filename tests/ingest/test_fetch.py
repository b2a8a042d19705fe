"""The four sources, against a loopback server that replies in their recorded shapes."""

import json
import threading
import time
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from citewell.ingest import fetch
from citewell.ingest.sources import arxiv
from citewell.rag.errors import InputError


class Server(HTTPServer):
    """Sends `replies` in order: each a body, or a status, a body and headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests, self.waits = [], [], []

    def asked(self, name):
        return [request.get(name) for request in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        request = {"path": url.path, "key": self.headers["Authorization"]}
        self.server.requests.append(request | dict(parse_qsl(url.query)))
        reply = self.server.replies.pop(0)
        if reply is None:  # hang up
            return
        status, body, headers = (200, reply, {}) if isinstance(reply, str) else reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(time, "sleep", running.waits.append)
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        for source in ("ARXIV", "ACL", "PMLR", "OPENALEX"):
            monkeypatch.setenv(f"CITEWELL_{source}_URL", running.url)
        yield running
        running.shutdown()


def feed(total, *numbers, extra=""):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/2103.0000{n}v1</id><title>Moss {n}</title>"
        f"<summary>Moss {n} grows.</summary><published>2021-03-{20 - n}T10:30:00Z</published>"
        "</entry>"
        for n in numbers
    )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
        f"<o:totalResults>{total}</o:totalResults>{entries}{extra}</feed>"
    )


def works(cursor, *numbers):
    results = [
        {"id": f"W{n}", "title": f"Moss {n}", "abstract_inverted_index": {f"Moss{n}.": [0]}}
        for n in numbers
    ]
    return json.dumps({"meta": {"count": 3, "next_cursor": cursor}, "results": results})


def test_arxiv_is_paced_and_paged_through_short_empty_and_refused_pages(library, server):
    busy = (429, "", {"Retry-After": "40"})
    server.replies = [feed(3, 1, 2), feed(3), feed(0), busy, None, feed(3, 3)]
    report = fetch(
        library, "arxiv", 'the "north face" moss', category="q-bio.PE", since=date(2021, 3, 1)
    )
    assert (report.added, report.unreadable) == (3, [])
    assert server.asked("start") == ["0"] + ["2"] * 5
    assert server.requests[0]["search_query"] == (
        'all:"north face" AND all:moss AND cat:q-bio.PE AND '
        "submittedDate:[202103010000 TO 299912312359]"
    )
    assert 40 in server.waits and len(server.waits) >= 5


def test_a_failed_fetch_keeps_what_it_got_and_the_next_adds_the_rest(library, server):
    server.replies = [feed(3, 1, 2)] + [(503, "", {})] * 5 + [feed(3, 1, 2, 3)]
    assert "HTTP 503" in fetch(library, "arxiv", "moss").unreadable[0].reason
    assert len(library) == 2
    report = fetch(library, "arxiv", "moss")
    assert (report.added, report.unchanged) == (1, 2)


def test_arxiv_goes_on_by_date_where_paging_ends(library, server, monkeypatch):
    monkeypatch.setattr(arxiv, "DEEPEST", 2)
    server.replies = [feed(3, 1, 2), feed(2, 2, 3)]
    report = fetch(library, "arxiv", "moss", limit=9)
    assert (report.added, report.unchanged) == (3, 0)
    assert server.requests[1]["search_query"].endswith("TO 202103181030]")


def test_arxiv_ids_and_an_unknown_one(library, server):
    server.replies = [feed(1, 1)]
    report = fetch(library, "arxiv", "https://arxiv.org/abs/2103.00001v2, 2103.00009")
    assert server.asked("id_list") == ["2103.00001,2103.00009"]
    assert (report.added, report.skipped[0].source) == (1, "arXiv 2103.00009")


ERROR_ENTRY = "<entry><id>https://arxiv.org/api/errors#a</id><summary>bad query</summary></entry>"
SPENT = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "7000"}


@pytest.mark.parametrize(
    ("source", "query", "replies", "cause"),
    [
        ("arxiv", "moss", [(400, feed(1, extra=ERROR_ENTRY), {})], "error: bad query"),
        ("arxiv", "moss", [feed(5)] * 4, "empty page"),
        ("arxiv", "moss", ["<html>Sign in</html>"], "not an Atom feed"),
        ("arxiv", "moss", [None] * 5, "no answer"),
        ("openalex", "moss", [(429, "{}", SPENT)], "budget is spent. It resets at midnight UTC"),
        ("openalex", "moss", [(401, "{}", {})], "OPENALEX_API_KEY"),
        ("openalex", "moss", [(400, '{"message": "Bad filter"}', {})], "Bad filter"),
        ("acl", "2099.acl", [(404, "", {})], "no ACL Anthology collection 2099.acl"),
        ("pmlr", "v999", ["<html>Sign in</html>"], "no whole BibTeX entry"),
    ],
)
def test_a_services_failure_is_named(library, server, source, query, replies, cause):
    server.replies = list(replies)
    (failure,) = fetch(library, source, query).unreadable
    assert cause in failure.reason
    assert (len(library), server.replies) == (0, [])


def test_openalex_follows_the_cursor_and_stops_at_the_limit(library, server, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", " ")
    server.replies = [works("a+b==", 1), works("c", 2, 3)]
    assert fetch(library, "openalex", "moss?", limit=2).added == 2
    assert server.asked("cursor") == ["*", "a+b=="]
    assert (server.asked("search")[0], server.asked("key")[0]) == ("moss", None)


def test_volumes_of_acl_and_pmlr(library, server):
    server.replies = [
        '<collection id="2021.moss"><volume id="long"><meta><venue>moss</venue></meta>'
        '<paper id="1"><abstract>Moss grows.</abstract></paper></volume></collection>',
        "@InProceedings{a, booktitle={Owl Days}, abstract={Owls call.}, url={https://a.example/1}}",
    ]
    assert fetch(library, "acl", "2021.moss").added == fetch(library, "pmlr", "7").added == 1
    assert server.asked("path") == ["/data/xml/2021.moss.xml", "/v7/assets/bib/bibliography.bib"]
    assert {(paper.venue, paper.url) for paper in library.papers()} == {
        ("MOSS", "https://aclanthology.org/2021.moss-long.1/"),
        ("Owl Days", "https://a.example/1"),
    }


@pytest.mark.parametrize(("source", "query"), [("acl", "../a"), ("pmlr", "icml"), ("arxiv", "")])
def test_a_senseless_request_is_refused_before_it_is_sent(library, server, source, query):
    with pytest.raises(InputError):
        fetch(library, source, query)
    assert not server.requests


def test_the_command_widens_a_month_to_its_days(run, server):
    server.replies = [feed(0)]
    done = run("fetch", "arxiv", "--category", "cs.CL", "--since", "2024", "--until", "2024-02")
    assert (done.returncode, done.stdout[:14]) == (0, "Added 0 papers")
    assert server.asked("search_query") == [
        "cat:cs.CL AND submittedDate:[202401010000 TO 202402292359]"
    ]
