import json
import os
import subprocess
import sys
from pathlib import Path

from shelf_of_papers import PAPERS

from citewell.rag import Assistant, Library, Settings

SMALL_WRITER = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_nothing_leaves_the_machine_even_with_langsmith_switched_on(tmp_path):
    with Library(tmp_path / "caching", Settings(local_model=SMALL_WRITER)) as library:
        assistant = Assistant(library)
        assistant.language_model()
        assistant.warm_up()
        _ = library._shelf.models.embedder, library._shelf.models.reranker
    papers, questions = tmp_path / "papers.jsonl", tmp_path / "questions.jsonl"
    papers.write_text("\n".join(json.dumps(paper.to_json()) for paper in PAPERS))
    questions.write_text(json.dumps({"question": "What is SnipNet?", "papers": ["prune"]}))
    variables = {
        "CITEWELL_LIBRARY": str(tmp_path / "library"),
        "CITEWELL_LOCAL_MODEL": SMALL_WRITER,
        "LANGSMITH_TRACING": "true",
        "LANGCHAIN_TRACING_V2": "true",
        "LANGSMITH_API_KEY": "left-over",
    }
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    script = Path(__file__).with_name("recorded_session.py")
    result = subprocess.run(
        [sys.executable, script, papers, questions, tmp_path / "run"],
        env=inherited | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout.splitlines()[-1]) == {
        "status": "answered",
        "sought": ["127.0.0.1"],
    }
