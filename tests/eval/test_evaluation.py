import gzip
import json

import ir_measures
import pytest
from click.testing import CliRunner
from shelf_of_papers import PAPERS

from citewell.eval.evaluation import evaluate
from citewell.eval.report import notices
from citewell.eval.runs import Run
from citewell.eval.sets.selection import Selection
from citewell.rag import Library, Progress, Settings
from citewell.rag.errors import InputError
from citewell.ui.cli.entry import citewell

ACCURACY = {
    "id": "accuracy",
    "question": "What accuracy does SnipNet reach on VoiceBench?",
    "papers": [PAPERS[0].title],
    "facts": ["94.8"],
}
CASES = [
    ACCURACY,
    {"kind": "metadata", "question": "How many papers do you have?", "count": 5},
    {"question": "hello", "why": "off_topic"},
    {"kind": "followup", "history": ["What is SnipNet?"], "question": "How big is its speedup?"}
    | {"papers": ["prune"]},
    {"kind": "summary", "question": "Summarize SnipNet", "papers": ["prune"]},
    {"kind": "survey", "question": "model merging", "papers": ["merge", "vectors"]},
    {"question": "<script>alert(1)</script> regret of sleeping bandits", "papers": ["birds"]},
    {"question": "What does FlockNet count?"},
    {"claim": "BlendKit needs no retraining.", "paper": "merge", "supported": True},
    {"claim": "It scores 12%.", "sentences": ["The model scores 80%."], "label": "CONTRADICT"},
]


class Stages(Progress):
    def __init__(self):
        self.seen = set()

    def advance(self, stage, done, total):
        self.seen.add(stage)


def write_lines(path, records):
    data = "".join(f"{json.dumps(record)}\n" for record in records).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


@pytest.fixture(scope="module", autouse=True)
def _own_cache(tmp_path_factory):
    """Converted models stay shared, but no test leaves an index in the developer's cache."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        for module in ("eval.baseline", "ui.cli.measuring"):
            patch.setattr(f"citewell.{module}.cache_folder", lambda: folder)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluation")
    with Library(folder / "library") as library, library.writing() as batch:
        for paper in PAPERS:
            batch.put(paper)
    return folder


@pytest.fixture(scope="module")
def command(folder):
    def invoke(*arguments):
        given = ["--library", folder / "library", "eval", *arguments]
        return CliRunner().invoke(citewell, list(map(str, given)))

    return invoke


@pytest.fixture(scope="module")
def finished(folder, command):
    cases = write_lines(folder / "cases.jsonl", CASES)
    result = command(cases, "--writer", "quotes", "--json", "--output", folder / "run")
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture
def beir(tmp_path):
    folder = tmp_path / "beir"
    (folder / "qrels").mkdir(parents=True)
    corpus = [{"_id": p.id, "title": p.title or "", "text": p.abstract} for p in PAPERS]
    write_lines(folder / "corpus.jsonl.gz", corpus)
    queries = {"1": "regret of bandits", "2": "counting seabirds", "3": "not judged"}
    write_lines(folder / "queries.jsonl", [{"_id": n, "text": text} for n, text in queries.items()])
    (folder / "qrels/test.tsv").write_text("q\td\tscore\n1\tbandit\t1\n2\tbirds\t2\n2\tmerge\t0\n")
    return folder


def test_a_question_file_is_scored_on_the_users_library(finished):
    figures = json.loads(finished.stdout)
    own = figures["citewell"]
    assert own["failures"] == 0
    assert own["right_paper_cited"] == 0.5  # the bandit question's gold is wrong on purpose
    for name in ("facts_stated", "quotes_exact", "metadata_exact", "refused_no_match"):
        assert own[name] == 1, name
    for name in ("followup_first_paper", "summary_right_paper", "checker_balanced_accuracy"):
        assert own[name] == 1, name
    assert own["survey_F1"] > 0.5
    assert "refused_not_stated" not in own
    assert "recall@5" in figures["baseline"] and "facts_stated" not in figures["baseline"]
    assert "asked but not judged: 1" in finished.stderr


def test_the_trec_files_give_the_same_figures(finished, folder):
    for system, figures in json.loads(finished.stdout).items():
        judgments = ir_measures.read_trec_qrels(str(folder / "run/qrels.trec"))
        ranking = ir_measures.read_trec_run(str(folder / f"run/{system}.trec"))
        found = (ir_measures.nDCG @ 10).calc_aggregate(judgments, ranking)
        assert found == pytest.approx(figures["nDCG@10"], abs=1e-4)


def test_the_report_shows_the_failure_escaped_and_loads_nothing(finished, folder):
    page = (folder / "run/report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; regret" in page
    assert "<svg" in page
    assert not any(loader in page for loader in ("<script", "<link", "src=", "url("))


def test_a_saved_run_is_narrowed_compared_and_gated(finished, folder, command):
    run = folder / "run"
    assert Run.load(run).to_json() == json.loads(finished.stdout)
    passed = command(run, "--kind", "claim", "--compare", run, "--require", "failures=0")
    assert passed.exit_code == 0
    assert "+0.000" in passed.stdout and "nDCG" not in passed.stdout
    missed = command(run, "--require", "right_paper_cited=0.9")
    assert (missed.exit_code, "below the required 0.9" in missed.stderr) == (1, True)
    assert command(run, "--require", "charm=1").exit_code == 2
    assert "is not a run" in command(run, "--compare", folder).stderr


def test_the_shipped_set_runs_on_the_sample_whatever_the_library_holds(folder):
    with Library(folder / "library") as library:
        selection = Selection(kinds=("fact",), language="en", limit=2)
        run = evaluate(library, writer="quotes", selection=selection, baseline=False)
    assert (run.conditions.papers, run.systems) == (60, ["citewell"])
    assert run.estimates()["recall@20"].value == 1
    assert "baseline" in run.conditions.prompts


def test_the_baseline_writes_with_the_same_model_and_fails_with_it(folder, endpoint, tmp_path):
    cases = write_lines(tmp_path / "one.jsonl", [ACCURACY])
    endpoint.reply = "SnipNet reaches 94.8% accuracy on VoiceBench [1]."
    with Library(folder / "library", Settings(base_url=endpoint.url, api_key="hush")) as library:
        run = evaluate(library, cases)
        prompt = endpoint.prompts[-1]
        endpoint.error = (401, "invalid_api_key", "Wrong key.")
        refused = evaluate(library, cases)
    assert f"[1] {PAPERS[0].text}" in prompt and "[4] " in prompt and "[5] " not in prompt
    figures = run.to_json()["baseline"]
    assert (figures["facts_stated"], figures["right_paper_cited"]) == (1, 1)
    assert "hush" not in run.conditions.model_dump_json()
    figures = refused.to_json()["baseline"]
    assert (figures["failures"], figures["facts_stated"]) == (1, 0)
    assert any("fall-back writer" in notice for notice in notices(refused))


def test_a_beir_folder_is_indexed_apart_and_once(library, beir):
    first, second = Stages(), Stages()
    run = evaluate(library, beir, index=beir / "index", progress=first)
    assert len(library) == 0
    assert [result.case.id for result in run.results] == ["1", "2"]
    assert [figures["nDCG@10"] for figures in run.to_json().values()] == [1, 1]
    other = write_lines(beir / "other.jsonl", [{"_id": "2", "text": "pruning speech models"}])
    rerun = evaluate(library, beir, queries=other, index=beir / "index", progress=second)
    assert rerun.results[0].outcomes["citewell"].ranking[0] == "prune"
    indexing = {"Indexing the corpus", "Embedding for the baseline"}
    assert indexing <= first.seen and not indexing & second.seen


def test_a_beir_run_never_writes_into_other_papers(library, beir, folder):
    write_lines(beir / "corpus.jsonl.gz", [{"_id": "bandit", "text": "Arms sleep at night."}])
    with pytest.raises(InputError, match="holds other papers"):
        evaluate(library, beir, index=folder / "library")
    with pytest.raises(InputError, match="cannot be your library"):
        evaluate(library, beir, index=library.path)


def test_a_wrong_split_or_judgment_is_explained(library, beir):
    with pytest.raises(InputError, match="no dev split. Choose one with --split: test"):
        evaluate(library, beir, split="dev")
    (beir / "qrels/test.tsv").write_text("1\tbandit\t1\n2 birds\n")
    with pytest.raises(InputError, match="test.tsv, line 2"):
        evaluate(library, beir)
