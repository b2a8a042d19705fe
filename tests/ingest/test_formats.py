"""One invented paper, as each exporter writes it."""

import io
import json
import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citewell.rag.errors import InputError

TITLE = "Moss on stones"
TEXT = "Moss grows 12% faster in shade, we find."
DOI = "10.1234/moss.1"
PLAIN = {"title": TITLE, "authors": ["Zoë Doe", "Rick Roe"], "year": 2021, "doi": DOI}
NAMES = [{"given": "Zoë", "family": "Doe"}, {"given": "Rick", "family": "Roe"}]
INDEX = {word: [place] for place, word in sorted(enumerate(TEXT.split()), key=lambda at: at[1])}
CELLS = [TITLE, "Doe, Zoë; Roe, Rick", "2021", DOI, TEXT]


def table(header, separator=",", above=""):
    rows = (header.split(","), CELLS)
    return above + "".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


EXPORTS = {
    "bibtex": rf"""Exported on Monday
@string{{m = "Moss"}}
@ARTICLE{{key, TITLE = m # " on {{stones}}", Author = {{Doe, Zo{{\"e}} and
  Rick Roe}}, year = 2021, month = jul, doi = {{{DOI}}}, url = {{a}}, url = {{b}},
  % checked by hand
  abstract = {{Moss grows 12\% faster in shade, we find.}}}}
""",
    "ris": f"Provider: Nobody\n\nTY  - JOUR\nT1  - {TITLE}\nA1  - Doe, Zoë\nA1  - Roe, Rick\n"
    f"Y1  - 2021///\nDO  - https://doi.org/{DOI}\nN2  - {TEXT[:10]}\n{TEXT[11:]}\nER  - \n",
    "medline": f"PMID- 1\nDP  - 2021 Mar\nTI  - {TITLE}\nLID - S1 [pii]\nLID - {DOI} [doi]\n"
    f"AB  - {TEXT[:10]}\n      {TEXT[11:]}\nFAU - Doe, Zoë\nAU  - Doe Z\nFAU - Roe, Rick\n",
    "web of science": f"FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAF Doe, Zoë\n"
    f"   Roe, Rick\nTI Moss on\n   stones\nAB {TEXT}\nPY 2021\nDI {DOI}\nER\n\nEF\n",
    "endnote": f"%0 Journal Article\n%T {TITLE}\n%A Doe, Zoë\n%A Roe, Rick\n%D 2021\n%R {DOI}\n"
    f"%X {TEXT}\n",
    "refworks": f"RT Journal Article\nA1 Zoë Doe;Rick Roe;\nT1 {TITLE}\nYR 2021\nvo 3\n"
    f"AB <正>{TEXT}\nDO {DOI}\n",
    "noteexpress": f"{{Reference Type}}: Journal Article\n{{Title}}: {TITLE}\n{{Year}}: 2021\n"
    f"{{Author}}: Zoë Doe\n{{Author}}: Rick Roe\n{{Abstract}}: {TEXT}\n{{DOI}}: {DOI}\n",
    "cnki text": f"SrcDatabase-来源库: 期刊\nTitle-题名: {TITLE}\nAuthor-作者: Zoë Doe;Rick Roe\n"
    f"Summary-摘要: {TEXT}\nPubTime-发表时间: 2021-03-01\nDOI-DOI: {DOI}\n",
    "zotero csv": table("Title,Author,Publication Year,DOI,Abstract Note"),
    "ieee csv": table("Document Title,Authors,Publication Year,DOI,Abstract"),
    "dimensions csv": table("Title,Authors,PubYear,DOI,Abstract", above='"About: a, b",,\n\n'),
    "excel semicolons": table("TITLE,AUTHORS,YEAR,DOI,ABSTRACT", ";", above="sep=;\n"),
    "wanfang tsv": table("题名,作者,年份,DOI,摘要", "\t"),
    "web of science tsv": "\t".join(["ID", "TI", "AF", "PY", "DI", "AB"])
    + '\n"stray\t'
    + "\t".join(CELLS)
    + "\t\n",
    "cnki html": "<html><table><tr><td>Title-题名<td>Author-作者<td>Year-年<td>DOI<td>Summary-摘要"
    + f"<tr><td>{'</td><td>'.join(CELLS)}</td></tr></table>",
    "json": json.dumps([PLAIN | {"abstract": TEXT}], indent=1),
    "beir": json.dumps({"_id": "7", "title": TITLE, "text": TEXT, "metadata": PLAIN}) + "\n",
    "csl": json.dumps(
        [
            {"type": "article", "title": TITLE, "author": NAMES, "DOI": DOI, "abstract": TEXT}
            | {"issued": {"date-parts": [[2021, 3]]}}
        ]
    ),
    "crossref": json.dumps(
        {
            "message": {"type": "journal-article", "title": [TITLE], "author": NAMES, "DOI": DOI}
            | {"abstract": f"<jats:p>{TEXT}</jats:p>", "issued": {"date-parts": [[2021]]}}
        }
    ),
    "arxiv snapshot": json.dumps(
        {"id": "2103.00001", "title": TITLE, "doi": DOI, "abstract": f"  {TEXT}\n"}
        | {"authors_parsed": [["Doe", "Zoë", ""], ["Roe", "Rick", ""]]}
        | {"versions": [{"created": "Mon, 1 Mar 2021 10:00:00 GMT"}], "update_date": "2024-01-01"}
    ),
    "openalex": json.dumps(
        {
            "results": [
                {"title": TITLE, "publication_year": 2021, "abstract_inverted_index": INDEX}
                | {"doi": f"https://doi.org/{DOI}"}
                | {"authorships": [{"author": {"display_name": n}} for n in PLAIN["authors"]]}
            ]
        }
    ),
    "semantic scholar": json.dumps(
        {
            "data": [
                {"paperId": "a", "title": TITLE, "abstract": TEXT, "year": 2021}
                | {"externalIds": {"DOI": DOI}, "authors": [{"name": n} for n in PLAIN["authors"]]}
            ]
        }
    ),
    "acl": f"""<collection id="2021.moss"><volume id="1"><meta><year>2021</year></meta>
<paper id="1"><title><fixed-case>M</fixed-case>oss on stones</title><doi>{DOI}</doi>
<author><first>Zoë</first><last>Doe</last></author><author><first>Rick</first><last>Roe</last>
</author><abstract>Moss grows <tex-math>12\\%</tex-math> faster in shade, we find.</abstract>
</paper></volume></collection>""",
    "atom": f"""<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:a="http://arxiv.org/schemas/atom"><entry>
<id>http://arxiv.org/abs/2103.00001v2</id><title>{TITLE}</title><summary>{TEXT}</summary>
<published>2021-03-01T10:00:00Z</published><a:doi>{DOI}</a:doi>
<author><name>Zoë Doe</name></author><author><name>Rick Roe</name></author></entry></feed>""",
}
EXPECTED = [(TITLE, ("Zoë Doe", "Rick Roe"), 2021, DOI, TEXT)]


def essentials(papers):
    return [(one.title, one.authors, one.year, one.doi, one.abstract) for one in papers]


def workbook(*rows, first_row=1):
    """The fewest parts that make an .xlsx file."""
    cells = "".join(
        f'<row r="{number}">'
        + "".join(
            f'<c r="{letter}{number}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
            for letter, cell in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", row, strict=False)
        )
        + "</row>"
        for number, row in enumerate(rows, first_row)
    )
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="{}" Target="{}"/></Relationships>'
    parts = {
        "_rels/.rels": link.format(f"{kind}/officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>'
        '<sheet name="Papers" sheetId="1" r:id="r1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link.format(f"{kind}/worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("exporter", EXPORTS)
def test_each_export_is_told_by_content_in_any_encoding(read, exporter):
    text = EXPORTS[exporter]
    for encoding, line_end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")):
        papers, skips = read("export.txt", text.replace("\n", line_end), encoding)
        assert (essentials(papers), skips) == (EXPECTED, [])


@pytest.mark.parametrize("exporter", list(EXPORTS)[:8])
def test_joined_tagged_files_with_blank_lines_give_each_record(read, exporter):
    papers, _ = read("export.txt", EXPORTS[exporter].replace("\n", "\n\n") + EXPORTS[exporter])
    assert essentials(papers) == EXPECTED * 2


def test_windows_code_page(read):
    assert essentials(read("a.csv", EXPORTS["zotero csv"], "cp1252")[0]) == EXPECTED


def test_a_short_utf8_file_with_an_arrow_is_not_garbled(read):
    text = "We translate En→De, De→En and En→Fr with one small model, and compare the results."
    assert read("a.csv", f'title,abstract\nMT,"{text}"\n')[0][0].abstract == text


def test_a_workbook_with_a_title_row(read):
    content = workbook(["My reading"], ["Title", "Author/s", "Year", "DOI", "Abstract"], CELLS)
    papers, _ = read("misnamed.csv", content)
    assert essentials(papers) == EXPECTED
    assert papers[0].source.endswith("sheet Papers, row 3")


def test_a_workbook_with_a_far_cell_is_refused(read):
    with pytest.raises(InputError, match="a sheet is over the limit"):
        read("far.xlsx", workbook(["x"] * 26, first_row=1_000_000))


def test_an_unknown_abstract_column_is_listed_and_can_be_named(read):
    content = table("Title,Author,Year,DOI,Blurb")
    with pytest.raises(InputError, match="Title, Author, Year, DOI, Blurb.*--abstract-column"):
        read("a.csv", content)
    assert essentials(read("a.csv", content, abstract_column="blurb")[0]) == EXPECTED


@pytest.mark.parametrize(
    "placeholder", ["", "Abstract not found", "[No abstract available]", "N/A", "暂无摘要", "-"]
)
def test_a_placeholder_is_skipped_and_named(read, placeholder):
    papers, skips = read("a.csv", f'title,abstract\nOwls,{placeholder}\n{TITLE},"{TEXT}"\n')
    assert [paper.title for paper in papers] == [TITLE]
    assert 'a.csv, line 2: "Owls" has' in skips[0]


@pytest.mark.parametrize(
    ("given_text", "kept"),
    [
        ("Abstract: Moss grows.", "Moss grows."),
        ("Abstract We grow moss.", "We grow moss."),
        ("Abstract Meaning Representation helps.", "Abstract Meaning Representation helps."),
    ],
)
def test_only_a_heading_is_cut_from_an_abstract(read, given_text, kept):
    assert read("a.json", json.dumps({"abstract": given_text}))[0][0].abstract == kept


def test_bad_records_are_named_and_the_rest_are_read(read):
    good = json.dumps({"abstract": TEXT})
    papers, skips = read("a.jsonl", f"{{oops\n{good}\n7\n{good}\n")
    assert len(papers) == 2
    assert "line 1: not valid JSON" in skips[0] and "line 3: not a JSON object" in skips[1]
    papers, skips = read("a.bib", "@misc{a, title={Open}\n@misc{b, abstract={Whole.}}\n" * 2)
    assert [paper.abstract for paper in papers] == ["Whole."] * 2
    assert "line 3: the entry is cut short" in skips[1]
    papers, skips = read("a.csv", "title,abstract\nOwls,Loud, and late.\nMoss,Green.\n")
    assert len(papers) == 1 and "more cells than the header" in skips[0]


def test_papers_inherit_from_their_volume(read):
    volume = "@Proceedings{v, shortname={MOSS}, booktitle={Moss Days}, year={2021}}\n"
    papers, skips = read("v.bib", volume + "@inproceedings{a, abstract={Green.}}")
    assert ([(paper.venue, paper.year) for paper in papers], skips) == ([("MOSS", 2021)], [])


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(EXPORTS.values())), st.data())
def test_a_damaged_export_gives_papers_or_a_cause(read, text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    insert = data.draw(st.text(alphabet='{}[]"\\,;\t\n<>&@%-:0 é\x00', max_size=4))
    try:
        papers, _ = read("damaged.txt", text[:start] + insert + text[end:])
    except InputError as error:
        assert "damaged.txt" in str(error)
    else:
        assert all(paper.id and paper.abstract for paper in papers)


KEYS = "title abstract authors author type issued id results abstract_inverted_index authorships"
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS.split(), "authors_parsed", "name"]), inner)
    ),
    max_leaves=12,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(KEYS.split()), json_values))
def test_json_values_of_any_type_give_a_paper_or_a_skip(read, fields):
    papers, skips = read("a.jsonl", json.dumps({"abstract": TEXT} | fields))
    assert len(papers) + len(skips) == 1
