"""A server in this process, a model whose reply can be held, and the moves of a user."""

import re
import socket
import threading

import uvicorn
from playwright.sync_api import expect

from citewell.ui.web.access import Access
from citewell.ui.web.desk import Desk
from citewell.ui.web.server import create_app

PATIENCE = 120  # seconds; only a failing test waits this long
QUESTION = "What accuracy does SnipNet reach on VoiceBench?"
QUOTE = "SnipNet reaches 94.8% accuracy on VoiceBench and 90.7% accuracy on ChatterSet."


class Server:
    def __init__(self, path, logins=()):
        self._path, self._access, self._port = path, Access.of("127.0.0.1", logins), 0
        self.start()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self._port))
        self._port = listener.getsockname()[1]
        self.url, self.desk = f"http://127.0.0.1:{self._port}", Desk(self._path)
        app = create_app(self.desk, self._access)
        config = uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1)
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join()


class Held(str):
    """A reply that the loopback model streams for 30 characters, and finishes on `release`."""

    def __new__(cls, text, release):
        held = super().__new__(cls, text)
        held.release = release
        return held

    def __getitem__(self, piece):
        if piece.start >= 30:
            self.release.wait(PATIENCE)
        return str(self)[piece]


def first_sentence(prompt):
    """A faithful model: it repeats the opening of each source, with that source's number."""
    sources = re.findall(r"^\[(\d+)\] .*\n(.+?\.)(?: |$)", prompt, re.MULTILINE)
    return "\n".join(f"{sentence[:-1]} [{number}]." for number, sentence in sources) or "OK"


def send(page, question):
    page.locator("#question textarea").fill(question)
    page.keyboard.press("Enter")


def ask(page, question):
    """Returns the finished turn."""
    earlier = page.locator("#thread .turn").count()
    send(page, question)
    return finished(page, earlier)


def finished(page, place):
    turn = page.locator("#thread .turn").nth(place)
    expect(turn).to_be_visible()
    expect(page.locator("#live .turn")).to_have_count(0)
    return turn


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel").filter(visible=True)
