"""Kills Citewell while it writes, and questions it while it adds. Run by `make stress`."""

import argparse
import glob
import json
import random
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from citewell.rag import Assistant, Library
from citewell.rag.health import examine_storage

ANIMALS = ["otters", "herons", "moths", "newts", "voles", "crabs", "wrens", "eels"]
PAST_CHROMAS_THRESHOLD = 1100  # Chroma rewrites its vector files about every 1,000 writes
ROUNDS_A_LIBRARY = 5


class Trial:
    """A library, and the papers that the commands have promised are in it."""

    def __init__(self, folder):
        self.folder, self.path = folder, folder / "library"
        self.promised, self.written = set(), 0
        folder.mkdir(parents=True, exist_ok=True)

    def start(self, *arguments):
        command = [sys.executable, "-m", "citewell.ui.cli", "--library", self.path, *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def finish(self, *arguments):
        process = self.start(*arguments)
        _, errors = process.communicate()
        assert process.returncode == 0, f"{arguments[0]} failed: {errors}"

    def new_papers(self, count):
        numbers = range(self.written, self.written + count)
        self.written += count
        path = self.folder / f"papers-{self.written}.jsonl"
        records = (
            {
                "id": f"p{n}",
                "title": f"Site{n}",
                "abstract": f"We count {ANIMALS[n % 8]} at site{n}.",
            }
            for n in numbers
        )
        path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        return path, {f"p{n}" for n in numbers}

    def add(self, count):
        path, ids = self.new_papers(count)
        self.finish("add", path)
        self.promised |= ids

    def entries(self):
        """Each paper's entry, which changes if it is ever embedded again."""
        with Library(self.path) as library:
            return dict(library._shelf.store.database.rows("SELECT id, entry FROM papers"))

    def survive(self, command, wait, added=frozenset(), removed=frozenset()):
        """Kills `command` once `wait` returns, then runs it again. True if it was still running."""
        process = self.start(*command)
        wait(process)
        killed = process.poll() is None
        process.kill()
        process.communicate()
        before = self.entries()
        assert self.promised - removed <= before.keys(), "a promised paper was lost"
        if not removed or removed & before.keys():
            self.finish(*command)
        self.promised = (self.promised | added) - removed
        after = self.entries()
        assert after.keys() == self.promised
        assert all(after[i] == before[i] for i in after.keys() & before.keys()), "embedded twice"
        self.check_indexes()
        return killed

    def check_indexes(self):
        with Library(self.path) as library:
            # A `remove` that was killed after its commit leaves the indexes to the next search.
            assert Assistant(library, "quotes").search("otters", rerank=False)
            faults = [each for each in examine_storage(library) if not each.ok]
        assert not faults, faults

    def vector_files(self):
        sizes = {}
        # Unlike Path.glob, this does not fail on a folder that vanishes under it.
        for name in glob.glob("indexes/vectors/*/*/*.bin", root_dir=self.path):  # noqa: PTH207
            with suppress(FileNotFoundError):
                sizes[name] = (self.path / name).stat().st_size
        return sizes


def fresh_trials(folder):
    for number in range(10**6):
        trial = Trial(folder / str(number))
        started = time.monotonic()
        trial.add(200)
        trial.seconds_to_add = time.monotonic() - started
        yield from [trial] * ROUNDS_A_LIBRARY


def kill_at_random(folder, kills, seed):
    chance, trials = random.Random(seed), fresh_trials(folder)
    while kills:
        trial = next(trials)
        kind = chance.choice(["add", "add", "remove", "reindex"])
        delay = chance.uniform(0.15, 1) * trial.seconds_to_add * (1 if kind == "add" else 0.7)

        def wait(process, delay=delay):
            with suppress(subprocess.TimeoutExpired):
                process.wait(delay)

        if kind == "add":
            path, ids = trial.new_papers(200)
            kills -= trial.survive(["add", path], wait, added=ids)
        elif kind == "remove":
            ids = set(chance.sample(sorted(trial.promised), 10))
            kills -= trial.survive(["remove", *ids], wait, removed=ids)
        else:
            kills -= trial.survive(["reindex"], wait)


def kill_during_rewrite(folder, kills):
    trial = Trial(folder)
    trial.add(PAST_CHROMAS_THRESHOLD)

    def wait(process):
        """Returns as a vector file grows past Chroma's first, empty allocation."""
        old = trial.vector_files()
        while process.poll() is None:
            if any(
                size > max(old.get(path, 0), 200_000) for path, size in trial.vector_files().items()
            ):
                return

    path, ids = trial.new_papers(PAST_CHROMAS_THRESHOLD)
    kills -= trial.survive(["add", path], wait, added=ids)
    while kills > 0:
        kills -= trial.survive(["reindex"], wait)


@contextmanager
def serving(trial):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    page = trial.start("serve", "--port", str(port), "--writer", "quotes")
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=300) as client:
            while True:
                assert page.poll() is None, page.stderr.read()
                with suppress(httpx.TransportError):
                    client.get("/")
                    break
                time.sleep(0.2)
            yield client
    finally:
        page.kill()
        page.communicate()


def ask_during_add(folder, questions, clients, papers):
    trial = Trial(folder)
    trial.add(16)
    with serving(trial) as client:

        def ask(question):
            return client.post("/api/ask", json={"question": question}).raise_for_status().json()

        def count_site(number):
            answer = ask(f"What is counted at Site{number % 16}?")
            assert [paper["id"] for paper in answer["papers"]] == [f"p{number % 16}"], answer
            assert ask(f"papers on counting {ANIMALS[number % 8]}")["status"] == "answered"

        count_site(0)
        with ThreadPoolExecutor(clients) as pool:
            asked = [pool.submit(count_site, number) for number in range(questions // 2)]
            trial.add(papers)
            while not all(each.done() for each in asked):
                trial.add(papers)
            for each in asked:
                each.result()
        assert ask("How many papers do you have?")["count"] == trial.written
        newest = client.post("/api/search", json={"question": f"site{trial.written - 1}"}).json()
        assert newest["hits"][0]["paper"]["id"] == f"p{trial.written - 1}"
    trial.check_indexes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {
        "kills": 50,
        "aimed": 10,
        "questions": 200,
        "clients": 8,
        "seed": 0,
    }.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kill_at_random(Path(scratch, "random"), options.kills, options.seed)
        print(f"Survived {options.kills} kills at random moments.", flush=True)
        kill_during_rewrite(Path(scratch, "aimed"), options.aimed)
        print(f"Survived {options.aimed} kills during Chroma's rewrite.", flush=True)
        ask_during_add(Path(scratch, "busy"), options.questions, options.clients, papers=2500)
        print(f"Answered {options.questions} questions from {options.clients} clients during add.")


if __name__ == "__main__":
    main()
