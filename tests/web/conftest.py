import os
import shutil
import threading

import pytest
from loopback_model import Endpoint
from playwright.sync_api import expect, sync_playwright
from shelf_of_papers import PAPERS
from web.harness import PATIENCE, Server, first_sentence

from citewell.rag import Library, Settings

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def _endpoint():
    endpoint = Endpoint()
    yield endpoint
    endpoint.close()


@pytest.fixture(autouse=True)
def model(_endpoint):
    """The loopback model behind the servers, faithful until a test scripts it."""
    _endpoint.reply, _endpoint.error = first_sentence, None
    _endpoint.requests.clear()
    return _endpoint


@pytest.fixture
def release():
    """Lets a `Held` reply finish, at the latest when the test ends."""
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture(scope="session")
def server(tmp_path_factory, _endpoint):
    path = tmp_path_factory.mktemp("served")
    Settings.save(path, base_url=_endpoint.url, deadline=PATIENCE)
    with Library(path) as library, library.writing() as batch:
        for paper in PAPERS:
            batch.put(paper)
    running = Server(path)
    yield running
    running.stop()


@pytest.fixture(scope="session")
def guarded(server):
    """The same library, behind two logins."""
    running = Server(server.desk.library.path, ["ada:one", "bo:two"])
    yield running
    running.stop()


@pytest.fixture
def shelve(server):
    """Adds papers as a terminal would, and afterwards removes all that the test added."""
    with Library(server.desk.library.path) as library:

        def put(*papers):
            with library.writing() as batch:
                for paper in papers:
                    batch.put(paper)

        yield put
        library.remove({paper.id for paper in library.papers()} - {paper.id for paper in PAPERS})


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need `chromium` on the PATH.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


@pytest.fixture
def visit(browser, server):
    """Opens the page in a fresh profile. No script may fail while the test runs."""
    contexts, faults = [], []

    def open_page(url=None, **options):
        contexts.append(browser.new_context(**{"locale": "en-US"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url or server.url)
        page.wait_for_selector(".welcome", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(visit):
    return visit(permissions=["clipboard-read", "clipboard-write"])
