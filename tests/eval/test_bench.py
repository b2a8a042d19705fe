import json
import os
import sys

import pytest
from shelf_of_papers import PAPERS

from citewell.eval import default_stack
from citewell.eval.bench import Race, choose_papers, choose_queries, measure_scale
from citewell.eval.bench.processes import Usage, measure_process
from citewell.eval.bench.race import Lap, task_commands
from citewell.eval.bench.scale import choose_filters
from citewell.rag import CitewellError, Library
from citewell.rag.models.hub import model_folder


def test_a_process_is_charged_for_its_childrens_memory():
    child = "import time; held = b'x' * 150_000_000; time.sleep(0.5)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert measure_process([sys.executable, "-c", parent], os.environ).peak_mb > 150


def test_a_failed_process_is_an_error_and_not_a_fast_time():
    with pytest.raises(CitewellError, match="failed: out of luck"):
        measure_process([sys.executable, "-c", "raise SystemExit('out of luck')"], os.environ)


def test_both_sides_add_and_search_the_same_papers(tmp_path, capsys):
    models = map(model_folder, (default_stack.EMBEDDER, default_stack.RERANKER))
    tasks = task_commands(tmp_path / "race", PAPERS, ["--bandit regret", "seabirds"], *models)
    for ours, theirs in tasks.values():
        measure_process(ours, os.environ)
        # In this process, which spares the test three imports of torch.
        default_stack.main(theirs[theirs.index(default_stack.__file__) + 1 :])
    with Library(tmp_path / "race/citewell") as added:
        assert [paper.abstract for paper in added.papers()] == [p.abstract for p in PAPERS]
    found = [json.loads(line)["hits"][0] for line in capsys.readouterr().out.splitlines()]
    assert found == ["paper-3", "paper-3", "paper-4"]


def test_the_ratio_says_how_many_times_faster_citewell_is():
    race = Race(3000, 60, {"add": Lap(citewell=Usage(10, 400), default=Usage(45, 1200))})
    assert race.to_json()["add"]["speedup"] == 4.5
    assert "4.5x" in race.table()


def test_papers_come_from_files_then_the_library_then_the_sample(library, tmp_path):
    file = tmp_path / "papers.jsonl"
    file.write_text("\n".join(json.dumps(paper.to_json()) for paper in [PAPERS[0], *PAPERS]))
    assert [paper.id for paper in choose_papers([file], library, 2)] == ["prune", "merge"]
    assert choose_papers([], library, 1)[0].model_summary
    with library.writing() as batch:
        batch.put(PAPERS[3])
    assert choose_papers([], library, 10) == [PAPERS[3]]


def test_each_filter_matches_as_many_papers_as_its_row_says(stocked):
    chosen = list(choose_filters(PAPERS))
    for name, filters, matched in chosen:
        assert len(list(stocked.papers(filters))) == matched, name
    scale = measure_scale(stocked, choose_queries(None, PAPERS, 2))
    assert [timing.name for timing in scale.timings] == ["none", *(name for name, *_ in chosen)]
    assert len(scale.timings) == 13
