import json
from dataclasses import replace

import pytest

from citewell.ingest import add, add_text
from citewell.ingest.identity import derived_id, identity_keys, same_paper
from citewell.rag import Paper, Progress

MOSS = "Moss grows on the north face of stones. We measure 400 stones and find that shade matters."
OWLS = "Owls call twice at dusk. We record 90 owls and model the pause between their calls."
PAPER = Paper(id="a", title="Moss on the North Face of Stones", abstract=MOSS, year=2021)
PAPER = replace(PAPER, authors=("Jane Doe", "Rick Roe"), doi="10.1234/a")
RECORD = {"title": PAPER.title, "authors": list(PAPER.authors), "abstract": MOSS}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def counts(report):
    return report.added, report.updated, report.unchanged


@pytest.mark.parametrize(
    ("changes", "same"),
    [
        ({"title": "Retitled", "abstract": OWLS}, True),
        ({"title": "Retitled", "abstract": OWLS, "authors": ("Ed Poe",)}, False),
        ({"doi": None, "title": "moss on the north-face of stones.", "abstract": OWLS}, True),
        ({"doi": None, "authors": ("J. Doe",), "year": 2022}, True),
        ({"doi": None, "authors": (), "abstract": OWLS}, True),
        ({"doi": None, "authors": ("Ed Poe",), "abstract": OWLS}, False),
        ({"doi": None, "abstract": OWLS, "year": 2023}, False),
        ({"doi": None, "title": "Another title"}, False),
        ({"doi": None, "title": None}, True),
        ({"doi": None, "title": None, "abstract": f"{MOSS} Code is online."}, True),
        ({"doi": "10.1234/b"}, False),
        ({"doi": "10.48550/arxiv.2103.00001"}, True),
    ],
)
def test_which_records_are_one_paper(changes, same):
    other = replace(PAPER, **changes)
    meet = set(identity_keys(PAPER)[0]) & set(identity_keys(other)[1])
    assert bool(meet and same_paper(PAPER, other)) is same


def test_stored_keys_and_ids_keep_their_spelling():
    assert derived_id(PAPER) == "23d9db16a4"
    assert identity_keys(PAPER)[0] == [
        "abstract:849bc255c13cf5cc13e2",
        "doi:10.1234/a",
        "title:8819be9d25c13d43ba3c",
        "titled:3c41c1ea1b3ff7b0b368",
    ]


def test_a_listing_entry_gains_its_title_and_keeps_its_id(library, save):
    add_text(library, f"Theory · Plants\nJane Doe, Rick Roe 等\n{MOSS}", year=2021)
    (before,) = library.papers()
    fuller = {"id": "v1:moss", "authors": [*PAPER.authors, "Ed Poe"], "url": "https://a.example/1"}
    assert counts(add(library, save("v1.jsonl", lines(RECORD | fuller)))) == (0, 1, 0)
    (after,) = library.papers()
    assert (after.id, after.area, after.year) == (before.id, "Theory", 2021)
    assert (after.title, after.url) == (PAPER.title, "https://a.example/1")
    assert (len(after.authors), after.more_authors) == (3, False)


def test_variants_of_one_paper_settle_and_a_second_add_changes_nothing(library, save):
    save("a.jsonl", lines(RECORD | {"id": "m", "authors": ["J. Doe", "R. Roe"], "year": 2020}))
    save("b.jsonl", lines(RECORD | {"id": "m", "abstract": f"{MOSS} Rain does not.", "year": 2021}))
    save("c/d.jsonl", lines(RECORD | {"id": "n", "abstract": "Moss grows on the...", "venue": "V"}))
    folder = save("e.txt", f"Jane Doe, Rick Roe\n{MOSS}").parent
    assert add(library, folder).added == 1
    (paper,) = library.papers()
    assert (paper.id, paper.authors, paper.venue) == ("m", PAPER.authors, "V")
    assert paper.abstract.endswith("Rain does not.")
    assert counts(add(library, folder)) == (0, 0, 4)


def test_an_edit_under_the_same_id_updates_and_a_reused_id_does_not(library):
    add_text(library, lines(RECORD | {"id": "1", "year": 2021}))
    for abstract in (MOSS.replace("400", "500"), MOSS):
        report = add_text(library, lines(RECORD | {"id": "1", "abstract": abstract}))
        assert counts(report) == (0, 1, 0)
        assert [(one.abstract, one.year) for one in library.papers()] == [(abstract, 2021)]
    other = lines({"id": "1", "title": "Owls", "abstract": OWLS})
    assert [counts(add_text(library, other)) for _ in range(2)] == [(1, 0, 0), (0, 0, 1)]
    assert {paper.title: paper.id == "1" for paper in library.papers()} == {
        PAPER.title: True,
        "Owls": False,
    }


def test_an_arxiv_id_matches_across_versions(library):
    first = {"title": "Draft", "abstract": MOSS, "url": "https://arxiv.org/abs/2103.00001v1"}
    second = {"title": "Final", "abstract": OWLS, "arxiv_id": "2103.00001v3"}
    assert counts(add_text(library, lines(first, second))) == (1, 0, 1)


def test_progress_counts_records_up_to_a_known_total(library):
    class Steps(Progress):
        seen = []

        def advance(self, stage, done, total):
            if stage == "Adding papers":
                self.seen.append((done, total))

    add_text(library, lines(RECORD, RECORD), progress=Steps())
    assert Steps.seen == [(0, 2), (1, 2), (2, 2)]


def test_the_command_adds_what_it_can_and_fails_for_an_unreadable_file(run, save, library):
    stdin = lines(RECORD, {"title": "Bare"})
    done = run(
        "add", "-", save("empty.bib", ""), "missing.ris", "--venue", "V", "--json", stdin=stdin
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["added"]) == (1, 1)
    assert [entry["reason"] for entry in report["skipped"]] == [
        '"Bare" has no abstract',
        "it is empty",
        "no such file or directory",
    ]
    assert "Cannot read missing.ris" in done.stderr
    assert [paper.venue for paper in library.papers()] == ["V"]
