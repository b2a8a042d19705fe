import csv
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from shelf_of_papers import PAPERS

from citewell.rag import Answer, Citation, Sentence, Withheld
from citewell.rag.answers import Row, Survey, Table, Theme, YearShare
from citewell.rag.errors import InputError
from citewell.ui.documents.maths import with_maths
from citewell.ui.documents.saving import document_text, save_document

PRUNE, MERGE = PAPERS[:2]
QUOTE = "SnipNet reaches 94.8% accuracy on VoiceBench and 90.7% accuracy on ChatterSet."
SAID = Sentence("SnipNet scores 94.8% on VoiceBench.", "supported", (Citation("prune", QUOTE),))
ANSWER = Answer(
    question="How accurate is SnipNet?",
    status="answered",
    writer="openai",
    text="",
    sentences=(SAID,),
    withheld=(Withheld("It also sings.", "The cited abstract does not support it."),),
    papers=(PRUNE,),
)
TABLE = replace(
    ANSWER,
    papers=(PRUNE, MERGE),
    table=Table(("Results",), (Row("prune", (SAID,)), Row("merge", (None,)))),
)
SURVEY = replace(
    ANSWER,
    survey=Survey(
        "pruning",
        5,
        (MERGE,),
        (Theme("Speech", (), (SAID,)),),
        (YearShare(2021, 0, 1), YearShare(2022, 1, 4)),
    ),
)
PLANTED = [
    "![x](http://planted.invalid/a.png) [y](//planted.invalid) <http://planted.invalid>",
    '<img src="a.png"><script>alert(1)</script> [z](a) ![z][1]',
    "`` ` http://planted.invalid/`x` | www.planted.invalid \\[y](a)\n```\n[1]: a",
    r"$\href{http://planted.invalid}{x}$ $\text{<img src=a>}$ $![x](a)^2$ $\style{top:0}{x}$",
]


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.addresses = set(), set()
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses |= {value for name, value in attributes if name in ("href", "src")}


def as_html(answer, suffix):
    text = document_text(answer, suffix)
    return MarkdownIt().enable("table").render(text) if suffix == ".md" else text


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_a_document_holds_the_answer_its_references_and_their_bibtex(tmp_path, suffix):
    save_document(ANSWER, tmp_path / f"answer{suffix}")
    text = (tmp_path / f"answer{suffix}").read_text(encoding="utf-8")
    for part in (SAID.text, "[1]", PRUNE.title, PRUNE.url, "@inproceedings{", "It also sings."):
        assert part in text


def test_a_bib_file_holds_the_references_alone():
    assert re.findall(r"^@\w+", document_text(TABLE, ".bib"), re.M) == ["@inproceedings"] * 2


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_a_comparison_is_a_table_and_a_survey_has_themes_and_years(suffix):
    table, survey = as_html(TABLE, suffix), as_html(SURVEY, suffix)
    assert "table" in Elements(table).tags
    assert "not stated" in table
    for part in ("Speech", "25.0%", "Borderline papers", MERGE.title):
        assert part in survey


def test_a_saved_page_marks_the_quote():
    assert f">{QUOTE}</mark>" in document_text(ANSWER, ".html")


@pytest.mark.parametrize("planted", PLANTED)
@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_planted_markup_stays_text(planted, suffix):
    paper = replace(PRUNE, title=planted, abstract=planted, authors=(planted,), venue=planted)
    said = Sentence(planted, "quoted", (Citation("prune", planted),), heading=planted)
    plain = replace(
        ANSWER,
        question=planted,
        lead=planted,
        sentences=(said,),
        papers=(paper,),
        nearest=(paper,),
        withheld=(Withheld(planted, planted),),
        notices=(planted,),
        search_text=planted,
    )
    table = replace(plain, table=Table((planted,), (Row("prune", (said,)),)))
    themes = (Theme(planted, (said,), (said,)),)
    survey = replace(plain, survey=Survey(planted, 1, (paper,), themes, ()))
    for answer in (plain, table, survey):
        found = Elements(as_html(answer, suffix))
        assert found.addresses <= {PRUNE.url, "#paper-1"}
        assert not found.tags & {"img", "script"}


def test_a_bare_address_is_put_where_no_viewer_links_it():
    answer = replace(ANSWER, lead="See www.planted.invalid now")
    assert "See `www.planted.invalid` now" in document_text(answer, ".md")


def test_only_formulas_are_drawn():
    assert "<msup><mi>n</mi><mn>2</mn></msup>" in with_maths("It takes $O(n^2)$ time.")
    for typed in ("$5 and $10", "i<j", "<mask>", r"$\left( x^$"):
        assert with_maths(typed).unescape() == typed


def test_a_spreadsheet_has_a_row_for_each_paper_and_no_formula():
    answer = replace(TABLE, papers=(replace(PRUNE, title="=1+1"), MERGE))
    rows = list(csv.DictReader(io.StringIO(document_text(answer, ".csv")[1:])))
    assert [(row["title"], row["Results"]) for row in rows] == [
        ("'=1+1", SAID.text),
        (MERGE.title, "not stated"),
    ]
    assert '"Speech"' in document_text(SURVEY, ".csv")


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot write .*answer\.md"):
        save_document(ANSWER, tmp_path / "missing" / "answer.md")
    with pytest.raises(InputError, match="must end in"):
        save_document(ANSWER, tmp_path / "answer.docx")
