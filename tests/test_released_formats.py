"""Libraries written by released versions. The files are never regenerated."""

import gzip
import json
from dataclasses import asdict
from pathlib import Path

import pytest

from citewell.ingest import add
from citewell.rag import Assistant, Library
from citewell.rag.health import examine_storage
from citewell.rag.library.chats import Chats
from citewell.rag.library.migrations import MIGRATIONS

LIBRARIES = Path(__file__).with_name("libraries")


def holds(actual, expected):
    """Later releases may add fields, and must keep these."""
    if isinstance(expected, dict):
        return all(holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_released_library_opens_whole(tmp_path, version):
    folder = LIBRARIES / f"format-{version}"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    (tmp_path / "library.sqlite").write_bytes(
        gzip.decompress((folder / "library.sqlite.gz").read_bytes())
    )
    (tmp_path / "settings.toml").write_bytes((folder / "settings.toml").read_bytes())
    with Library(tmp_path) as library:
        assert holds([asdict(paper) for paper in library.papers()], expected["papers"])
        chats = Chats(library)
        [chat] = chats.recent()
        assert holds([answer.to_json() for answer in chats.answers(chat.id)], expected["chat"])
        assistant = Assistant(library)
        assert assistant.writer == "quotes"
        assert assistant.search("counting gulls", only="dense")[0].paper.id == "birds"
        assert assistant.ask("papers by ada example").count == 2
        assert all(finding.ok for finding in examine_storage(library))
        again = add(library, folder / "papers.jsonl")
        assert (again.added, again.updated, again.unchanged) == (0, 0, len(expected["papers"]))
