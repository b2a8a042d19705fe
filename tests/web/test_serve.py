"""The `serve` command, and the choice between the sample and the user's papers."""

import json
import os
import socket
import subprocess
import sys

import httpx
from shelf_of_papers import PAPERS
from web.harness import PATIENCE

from citewell.ui.web.desk import Desk
from citewell.ui.web.page.examples import example_questions

# Runs the command, and prints each address that the process looks up or connects to.
WATCHED = """
import sys
def record(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        print("ADDRESS", arguments[event == "socket.connect"], file=sys.stderr)
sys.addaudithook(record)
from citewell.ui.cli import main
main()
"""


def test_serve_answers_from_the_sample_then_from_added_papers_and_calls_nobody(library, tmp_path):
    Desk(library.path, "quotes").warm_up()  # any download happens here
    command = [sys.executable, "-c", WATCHED, "--library", library.path, "serve", "--json"]
    variables = os.environ | {"CITEWELL_LOGIN": "ada:one bo:two", "LANGSMITH_TRACING": "true"}
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(
            [*command, "--port", "0", "--writer", "quotes"],
            stdout=subprocess.PIPE,
            stderr=log,
            env=variables,
        ) as process,
    ):
        try:
            url = json.loads(process.stdout.readline())["url"]
            with httpx.Client(base_url=url, auth=("bo", "two"), timeout=PATIENCE) as client:
                assert client.get("/", auth=None).status_code == 401
                assert client.get("/").status_code == 200
                sampled = client.post("/api/ask", json={"question": "What is BERT?"}).json()
                with library.writing() as batch:
                    batch.put(PAPERS[0])
                own = client.post("/api/ask", json={"question": "What is SnipNet?"}).json()
        finally:
            process.terminate()
    assert sampled["papers"][0]["model_summary"]
    assert "model-written summaries" in sampled["notices"][0]
    assert (own["papers"][0]["id"], own["writer"]) == ("prune", "quotes")
    assert "sample" not in str(own["notices"])
    assert "ADDRESS" not in (tmp_path / "log").read_text()


def test_serve_names_a_missing_login_and_a_busy_port(run):
    refused = run("serve", "--allow-host", "lab.example")
    assert (refused.returncode, "needs a login" in refused.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = run("serve", "--port", str(taken.getsockname()[1]))
    assert (busy.returncode, "Choose another --port" in busy.stderr) == (1, True)


def test_the_examples_have_answers(library):
    assistant = Desk(library.path, "quotes").assistant()
    for language in ("en", "zh"):
        examples = example_questions(assistant.library, language)
        unanswered = [asked for _, asked in examples if assistant.ask(asked).status != "answered"]
        assert (len(examples), unanswered) == (6, [])
