import gzip
import json

import pytest

from citewell.ingest import limits
from citewell.rag.errors import InputError

RECORD = json.dumps({"abstract": "Moss grows."}) + "\n"
ENTITIES = '<!DOCTYPE a [<!ENTITY b "c">]><collection>&b;</collection>'
REFUSED = {
    "empty.bib": (b"", "it is empty"),
    "blank.csv": (b" \n\n", "it is empty"),
    "picture.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8, "binary"),
    "zeros.ris": (bytes(4096), "binary"),
    "cut.jsonl.gz": (gzip.compress(RECORD.encode() * 99)[:-12], "gzip file is cut short"),
    "cut.json": ('[{"abstract": "Moss', "not valid JSON, or cut short"),
    "cut.xml": ("<collection><volume>", "not valid XML, or cut short"),
    "cut.xlsx": (b"PK\x03\x04" + bytes(50), "cut short"),
    "cut.csv": ('title,abstract\nMoss,"It gro', "quote that opens on line 2 never closes"),
    "cut.ris": ("TY  - JOUR\nAB  - Whole.\nER  - \nTY  - JOUR\nAB  - Ha", "line 4 has no ER"),
    "cut.bib": ("@article{a, abstract={Ha", "no whole BibTeX entry"),
    "keys.json": ('[{"name": "a", "blurb": "b"}]', "name, blurb.*--abstract-column"),
    "deep.json": ("[" * 100_000, "nesting of the JSON is over the limit"),
    "nested.json": ("[" * 200 + "]" * 200, "nesting of the JSON is over the limit"),
    "deep.xml": ("<a>" * 200, "nesting of the XML is over the limit"),
    "entities.xml": (ENTITIES, "declares entities"),
    "other.xml": ("<PubmedArticleSet></PubmedArticleSet>", "XML of another kind"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unreadable_file_gets_its_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    ("limit", "name", "content", "what"),
    [
        ("RECORD_CHARACTERS", "a.jsonl", RECORD + " " * 2000, "a line"),
        (
            "RECORD_CHARACTERS",
            "a.ris",
            "TY  - JOUR\n" + "KW  - moss\n" * 200,
            "the record at line 1",
        ),
        ("GZIP_FREE_BYTES", "a.jsonl.gz", gzip.compress(b"\n" * 99_999 + b"{}"), "unpacked size"),
        ("JSON_VALUES", "a.json", "[" + "{}," * 2000 + "{}]", "the JSON document"),
        ("XML_TAGS", "a.xml", "<a>" + "<b/>" * 2000 + "</a>", "the XML"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_input_past_a_limit_is_refused_by_name(read, monkeypatch, limit, name, content, what):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(InputError, match=f"{what}.* is over the limit"):
        read(name, content)


def test_a_long_abstract_is_skipped_and_the_next_is_read(read):
    long = json.dumps({"abstract": "moss " * limits.ABSTRACT_CHARACTERS})
    papers, skips = read("a.jsonl.gz", gzip.compress(f"{long}\n{RECORD}".encode()))
    assert [paper.abstract for paper in papers] == ["Moss grows."]
    assert skips[0].endswith("line 1: the abstract is over the limit of 50,000 characters")
