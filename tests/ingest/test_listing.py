import textwrap

import pytest

from citewell.rag.errors import InputError

MOSS = (
    "Moss grows on the north face of stones. We measure 400 stones over three winters and find "
    "that shade explains most of the growth, while rainfall explains almost none of it."
)
OWLS = "Owls call twice at dusk. We record 90 owls and model the pause between the calls."
PAGE = [
    "论文检索",
    "Applications · Chemistry, Physics, and Earth Sciences",
    "Zoë Doe, RICK ROE, ed poe 等",
    MOSS,
    "Jane Doe",
    OWLS,
    "Deep Learning",
    "张三, 李四",
    "本文研究蜗牛在雨天的爬行速度，发现湿度是最主要的影响因素。",
]


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n", "\r", "\n \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_page_in_any_layout_and_encoding(read, gap, encoding):
    papers, skips = read("page.txt", gap.join(PAGE), encoding)
    assert [
        (one.title, one.area, one.subarea, one.authors, one.more_authors) for one in papers
    ] == [
        (None, *PAGE[1].split(" · "), ("Zoë Doe", "RICK ROE", "ed poe"), True),
        (None, None, None, ("Jane Doe",), False),
        (None, "Deep Learning", None, ("张三", "李四"), False),
    ]
    assert [paper.abstract for paper in papers] == [MOSS, OWLS, PAGE[-1]]
    assert not skips


@pytest.mark.parametrize(
    "title",
    [
        "Moss on the North Face",
        "Moss Networks",
        "Does Moss Need Shade?",
        "Moss, Stones, and Shade",
        "Faster Moss, Better Stones",
        "MOSS: Growth in the shade.",
    ],
)
@pytest.mark.parametrize("heading", [["{}"], ["Theory · Plants", "{}"], ["{}", "Theory · Plants"]])
def test_a_title_line_above_the_authors(read, title, heading):
    lines = [line.format(title) for line in heading]
    page = ["论文检索", *lines, "Jane Doe, Rick Roe", MOSS, *lines, "Ed Poe, Bo Low", OWLS]
    papers, skips = read("page.txt", "\n\n".join(page))
    assert [(paper.title, paper.authors[0], paper.abstract) for paper in papers] == [
        (title, "Jane Doe", MOSS),
        (title, "Ed Poe", OWLS),
    ]
    assert not skips


def test_wrapped_lines_and_paragraphs_make_one_abstract(read):
    wrapped = textwrap.fill(MOSS, 72)
    papers, _ = read("page.txt", f"Jane Doe, Rick Roe\n\n{wrapped}\n\n{OWLS}\n\nEd Poe\n{wrapped}")
    assert [paper.abstract for paper in papers] == [f"{MOSS} {OWLS}", MOSS]


def test_an_entry_without_an_abstract_is_named_and_takes_no_other(read):
    papers, skips = read("page.txt", f"Jane Doe, Rick Roe\n\nEd Poe, Bo Low\n\n{OWLS}")
    assert [paper.authors for paper in papers] == [("Ed Poe", "Bo Low")]
    assert skips[0].endswith("page.txt, line 1: the record has no abstract")


def test_other_prose_is_not_taken_for_papers(read):
    with pytest.raises(InputError, match="no format that Citewell reads"):
        read("notes.txt", f"things to read this week\n\n{MOSS}")
