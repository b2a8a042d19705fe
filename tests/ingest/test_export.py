import csv
import io
import re
from dataclasses import replace

import pytest

from citewell.ingest import add
from citewell.rag import Paper
from citewell.ui.bibliography import FORMATS, bibtex, write_papers

PAPERS = [
    Paper(
        id="acl:2021.moss_1#a",
        title="BERT & Moss: 50% of {0,1} in Köln",
        authors=("Zoë van der Doe", "Rick Roe Jr.", "Jane G", "Plato"),
        abstract=r'It costs $5 and $10, "R&D" says; ~3 x^d a_b #1 { and $\frac{a}{2}$ hold.',
        venue="ACL",
        year=2021,
        doi="10.1234/a_b",
        arxiv_id="2103.00001",
        url="https://a.example/~a_b?c=1&d=%20",
    ),
    Paper(
        id="0012e45678",
        authors=("张三", "Ed Poe"),
        more_authors=True,
        abstract="=1+1 is how this abstract opens. 苔藓生长。",
        area="Applications",
        subarea="Chemistry, Physics, and Earth Sciences",
    ),
    Paper(id="-3", title="@Owls", authors=("Institute for Owls and Moss",), abstract="Owls call."),
    Paper(id="4", abstract="Only an abstract."),
]


def exported(papers, name):
    stream = io.StringIO()
    write_papers(papers, name, stream)
    return stream.getvalue()


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_gives_back_the_same_papers(library, save, name):
    report = add(library, save("export", exported(PAPERS, name)))
    assert (report.skipped, report.unreadable) == ([], [])
    found = {replace(paper, source=None, original=None) for paper in library.papers()}
    assert found == set(PAPERS)


def test_bibtex_is_escaped_and_its_keys_are_unique():
    text = bibtex([PAPERS[0]] * 3)
    keys = re.findall(r"@inproceedings\{(.*),", text)
    assert keys == ["vanderdoe2021bert", "vanderdoe2021bert-2", "vanderdoe2021bert-3"]
    assert r"BERT \& Moss: 50\% of" in text and r"$\frac{a}{2}$" in text
    assert text.count("{") == text.count("}")


def test_no_cell_runs_as_a_formula():
    cells = [cell for row in csv.reader(io.StringIO(exported(PAPERS, "csv"))) for cell in row]
    assert "'@Owls" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_a_model_written_summary_is_not_exported_as_the_abstract():
    assert "Owls call" not in bibtex([replace(PAPERS[2], model_summary=True)])


def test_the_command_filters_and_takes_the_format_from_the_suffix(run, library, tmp_path):
    with library.writing() as batch:
        for paper in PAPERS[::2]:
            batch.put(paper)
    done = run("export", "--year", "2021", "--output", tmp_path / "out.ris")
    assert done.stdout.startswith("Wrote 1 paper to")
    assert (tmp_path / "out.ris").read_text(encoding="utf-8") == exported(PAPERS[:1], "ris")
