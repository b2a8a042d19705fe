"""The Library, Add papers and Settings tabs, in Chromium."""

import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect
from web.harness import QUESTION, ask, open_tab

from citewell.rag import Paper

TIDES = {
    "title": "TideCast: Forecasting Harbour Tides",
    "abstract": "We propose TideCast, a recurrent model that forecasts the tides in harbours.",
}
VOLUME = """<collection id="2024.acl"><volume id="long"><meta><year>2024</year></meta>
<paper id="1"><title>Parsing Recipes</title><author><first>Fay</first><last>Madeup</last></author>
<abstract>We parse cooking recipes into graphs of actions and ingredients.</abstract></paper>
</volume></collection>"""


@pytest.fixture
def anthology(tmp_path, monkeypatch):
    (tmp_path / "data/xml").mkdir(parents=True)
    (tmp_path / "data/xml/2024.acl.xml").write_text(VOLUME)
    service = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
    monkeypatch.setenv("CITEWELL_ACL_URL", f"http://127.0.0.1:{service.server_port}")
    yield
    service.shutdown()
    service.server_close()


@pytest.fixture
def settings_file(server):
    path = server.desk.library.path / "settings.toml"
    before = path.read_text()
    yield path
    path.write_text(before)
    server.desk.reload_settings()


def test_the_library_is_paged_filtered_searched_exported_and_pruned(page, shelve, server):
    abstract = "We chart glacier number {} from the air."
    shelve(*(Paper(id=f"g{n}", abstract=abstract.format(n), venue="Ice") for n in range(17)))
    tab = open_tab(page, "Library")
    expect(tab.locator(".card")).to_have_count(20)
    expect(tab.locator(".bar").first).to_have_text("Ice17")
    tab.get_by_role("button", name="Next page").click()
    expect(tab.locator(".card")).to_have_count(2)

    tab.get_by_label("Venue").click()
    page.get_by_role("option", name="COLT").click()
    expect(tab.locator(".card")).to_have_count(1)
    page.keyboard.press("Escape")
    tab.locator(".chip", has_text="COLT").click()
    expect(tab.locator(".card")).to_have_count(20)

    tab.get_by_label("From year").click()
    page.get_by_role("option", name="2022").click()
    expect(tab.locator(".card h3")).to_contain_text(["Weight Averaging", "SnipNet"])
    tab.get_by_text("Export").click()
    with page.expect_download() as download:
        tab.get_by_role("link", name="RIS").click()
    assert download.value.path().read_text(encoding="utf-8").count("TY  - ") == 2
    tab.get_by_role("button", name="Clear filters").click()
    expect(tab.locator(".card")).to_have_count(20)

    first = tab.locator(".card").first
    for choice in ("Cancel", "Remove"):
        first.get_by_role("button", name="Remove").click()
        page.get_by_role("dialog").get_by_role("button", name=choice).click()
    expect(tab.locator(".total")).to_contain_text("21 papers")
    assert (server.desk.library.get("g16"), len(server.desk.library)) == (None, 21)

    tab.get_by_label("Search").fill("regret of bandit algorithms")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("Sleeping Bandits")
    first.get_by_role("button", name="Summarise").click()
    expect(page.locator("#thread .answer")).to_be_visible()


def test_papers_are_uploaded_pasted_and_fetched(page, shelve, anthology):
    tab = open_tab(page, "Add papers")
    report = tab.locator("#report")
    lines = f"{json.dumps(TIDES)}\n{json.dumps({'title': 'No abstract'})}\n".encode()
    upload = {"name": "new.jsonl", "mimeType": "text/plain", "buffer": lines}
    tab.locator("input[type=file]").set_input_files(upload)
    expect(report).to_contain_text("Added 1 paper.")
    expect(report.locator("li b")).to_have_text("new.jsonl, line 2")

    tab.get_by_role("button", name="Add", exact=True).click()
    expect(report).to_contain_text("Paste some papers")
    tab.get_by_label("From pasted text").fill(json.dumps(TIDES))
    tab.get_by_role("button", name="Add", exact=True).click()
    expect(report).to_contain_text("1 unchanged")

    tab.get_by_label("Source").click()
    page.get_by_role("option", name="ACL Anthology").click()
    tab.get_by_label("What to fetch").fill("2024.acl")
    tab.get_by_role("button", name="Fetch").click()
    expect(report).to_contain_text("Added 1 paper.")

    report.get_by_role("button", name="Ask about them").click()
    expect(page.locator(".welcome")).to_contain_text("7 paper abstracts")
    expect(ask(page, "What is TideCast?").locator(".answer")).to_contain_text("tides in harbours")


def test_a_key_is_kept_unseen_and_never_follows_a_new_address(page, model, endpoint, settings_file):
    tab = open_tab(page, "Settings")
    outcome = tab.locator("#outcome")
    expect(tab.get_by_label("Address")).to_have_value(model.url)
    tab.get_by_label("Key", exact=True).fill("sk-secret")
    tab.get_by_role("button", name="Save").click()
    expect(outcome).to_contain_text("Saved.")
    expect(tab.get_by_label("Key", exact=True)).to_have_value("")

    model.error = (401, "invalid_api_key", "Incorrect API key: sk-secret")
    tab.get_by_role("button", name="Test connection").click()
    expect(outcome.get_by_role("alert")).to_contain_text("key")
    assert model.requests[-1]["key"] == "Bearer sk-secret"
    assert "sk-secret" not in page.content()

    tab.get_by_label("Address").fill(endpoint.url)
    tab.get_by_role("button", name="Test connection").click()
    expect(outcome).to_contain_text("Connected")
    tab.get_by_label("Quotes").check()
    tab.get_by_role("button", name="Save").click()
    expect(outcome).to_contain_text("Saved.")
    assert "sk-secret" not in str(endpoint.requests) + settings_file.read_text()

    open_tab(page, "Chat")
    expect(page.locator("#writer")).to_have_text("Writer: quotes")
    expect(ask(page, QUESTION)).to_contain_text("Quoted word for word")
