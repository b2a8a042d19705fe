import socket
import subprocess
import sys
import time
from pathlib import Path

import chromadb
import httpx
import pytest

from citewell.rag import Assistant, CitewellError, Library, Settings


@pytest.fixture
def server(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("chroma"), "run", "--path", tmp_path / "server"]
    process = subprocess.Popen(
        [*command, "--host", "127.0.0.1", "--port", str(port)], stdout=subprocess.DEVNULL
    )
    process.url = f"http://127.0.0.1:{port}"
    for _ in range(600):
        try:
            httpx.get(f"{process.url}/api/v2/heartbeat")
            break
        except httpx.TransportError:
            time.sleep(0.1)
    yield process
    process.kill()
    process.wait()


def nearest(library):
    return Assistant(library, "quotes").search("seabird", only="dense")[0].paper.id


def test_one_setting_moves_the_vectors_to_a_server(stocked, server):
    moved = Library(stocked.path, Settings(chroma_url=server.url, chroma_token="token"))
    assert nearest(moved) == "birds"
    client = chromadb.HttpClient(host=server.url)
    moved.remove(["bandit"])
    [collection] = client.list_collections()
    assert collection.count() == 4
    client.delete_collection(collection.name)
    assert nearest(moved) == "birds" and client.list_collections()[0].count() == 4
    server.kill()
    server.wait()
    with pytest.raises(CitewellError, match=f"Chroma server at {server.url} is down"):
        nearest(moved)
    assert nearest(stocked) == "birds"


def test_a_server_that_never_replies_times_out(stocked):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"http://127.0.0.1:{mute.getsockname()[1]}"
        with pytest.raises(CitewellError, match="no reply in 0.3 s"):
            nearest(Library(stocked.path, Settings(chroma_url=url, chroma_timeout=0.3)))
