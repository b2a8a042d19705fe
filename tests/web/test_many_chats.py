"""Eight chats at once, each speaking Gradio's protocol as a page does."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from web.harness import PATIENCE, Held, first_sentence

from citewell.rag import Paper

SUBJECTS = ("tides", "bees", "lava", "wheat", "comets", "violins", "bridges", "corals")
NAMES = [f"{subject.title()}Net" for subject in SUBJECTS]


def converse(url, name, on_draft):
    """Asks about `name`, then follows up. Returns the page's last picture of the chat."""
    with httpx.Client(base_url=url, timeout=PATIENCE) as client:
        config = client.get("/config").json()
        [box] = (c["id"] for c in config["components"] if c["props"].get("elem_id") == "question")
        [submit] = (d["id"] for d in config["dependencies"] if [box, "submit"] in d["targets"])
        chat, drafted = "", False
        for question in (f"What is {name}?", "What does it forecast?"):
            data = [question, chat, [], None, None, [], ""]
            call = {"fn_index": submit, "session_hash": name, "data": data}
            client.post("/gradio_api/queue/join", json=call).raise_for_status()
            with client.stream("GET", f"/gradio_api/queue/data?session_hash={name}") as events:
                for line in events.iter_lines():
                    if "not yet checked" in line and not drafted:
                        drafted = True
                        on_draft()
                    if '"process_completed"' in line:
                        chat, _, thread, *_ = json.loads(line[5:])["output"]["data"]
                        break
    return thread


def test_eight_chats_stream_together_and_keep_their_own_history(server, model, shelve, release):
    shelve(
        *(
            Paper(id=name, abstract=f"We propose {name}, a model that forecasts {subject}.")
            for name, subject in zip(NAMES, SUBJECTS, strict=True)
        )
    )
    model.reply = lambda prompt: Held(first_sentence(prompt), release)
    # No reply is finished until all eight pages have shown a draft.
    together = threading.Barrier(len(NAMES), action=release.set, timeout=PATIENCE)
    with ThreadPoolExecutor(len(NAMES)) as pool:
        threads = list(pool.map(lambda name: converse(server.url, name, together.wait), NAMES))
    assert release.is_set()
    for name, thread in zip(NAMES, threads, strict=True):
        assert thread.count('<article class="card"') == 2
        assert set(re.findall("|".join(NAMES), thread)) == {name}
