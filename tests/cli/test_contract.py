"""The command line as scripts see it."""

import json
import subprocess
import sys

PAPER_KEYS = {
    "id",
    "title",
    "authors",
    "abstract",
    "area",
    "subarea",
    "venue",
    "year",
    "doi",
    "url",
}
ANSWER_KEYS = {
    "status",
    "writer",
    "text",
    "sentences",
    "withheld",
    "papers",
    "nearest",
    "count",
    "notices",
}


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def batch(*items):
    return "\n".join(item if isinstance(item, str) else json.dumps(item) for item in items)


def test_list_prints_each_matching_paper(stocked, run):
    papers = lines(run("list", "--json", "--author", "bo sample", "--year", "2022-"))
    assert [paper["id"] for paper in papers] == ["prune", "merge"]
    assert set(papers[0]) >= PAPER_KEYS and papers[1]["doi"] is None


def test_a_batch_repeats_ids_asks_history_first_and_survives_a_bad_line(stocked, run):
    follow_up = {"id": 7, "question": "and on ChatterSet?", "history": ["What is SnipNet?"], "x": 1}
    given = batch(follow_up, "not json", {"id": "b", "question": "hi"})
    result = run("ask", "--batch", "-", "--writer", "quotes", "--json", stdin=given)
    answer, bad, greeting = lines(result)
    assert set(answer) >= ANSWER_KEYS and answer["id"] == 7 and "90.7%" in answer["text"]
    [citation] = answer["sentences"][0]["citations"]
    assert citation["paper"] == "prune" and citation["quote"] in answer["papers"][0]["abstract"]
    assert "error" in bad and greeting["status"] == "chat"
    assert result.returncode == 1 and "Line 2" in result.stderr


def test_check_takes_a_batch(stocked, run):
    claims = [
        {"id": n, "claim": f"SnipNet gives a {n}-fold speedup.", "paper": "prune"} for n in (71, 17)
    ]
    verdicts = lines(run("check", "--batch", "-", "--json", stdin=batch(*claims)))
    assert [(each["id"], each["supported"]) for each in verdicts] == [(71, True), (17, False)]


def test_a_search_imports_neither_torch_nor_gradio(stocked):
    arguments = ["--library", stocked.path, "search", "seabirds", "-k", "2", "--json"]
    command = [sys.executable, "-X", "importtime", "-m", "citewell.ui.cli", *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "chromadb" in imported and not imported & {"torch", "gradio", "langchain_core"}
    [found] = lines(result)
    assert len(found["hits"]) == 2 and found["hits"][0]["paper"]["id"] == "birds"


def test_exit_codes_tell_usage_from_failure(stocked, run):
    assert run("ask").returncode == run("list", "--year", "soon").returncode == 2
    failed = run("remove", "nonesuch")
    assert (failed.returncode, failed.stdout) == (1, "") and "Traceback" not in failed.stderr


def test_doctor_fails_on_a_wrong_key_but_not_for_having_none(stocked, run, endpoint):
    assert run("doctor").returncode == 0
    endpoint.error = (401, "invalid_api_key", "No.")
    result = run("doctor", OPENAI_BASE_URL=endpoint.url)
    assert result.returncode == 1 and "FAULT endpoint" in result.stdout


def test_an_empty_library_answers_from_the_sample_and_stays_empty(library, run):
    result = run("search", "BERT", "--json")
    assert lines(result)[0]["hits"][0]["paper"]["model_summary"] and "sample" in result.stderr
    assert len(library) == 0
