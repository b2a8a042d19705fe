import zlib

import pytest

from citewell.ingest import limits
from citewell.rag.errors import InputError

HEAD = [
    (72, 760, 8, "Proceedings of Moss Days 2021, pages 1-8"),
    (150, 720, 16, "Moss on Stones: A Study"),
    (220, 700, 16, "of Shade"),
    (150, 670, 12, "Jane Doe"),
    (350, 670, 12, "Rick van Roe"),
    (150, 656, 10, "Nowhere University"),
    (350, 656, 10, "Lower Nowhere, Atlantis"),
]
ABSTRACT = ["We measure moss on four hundred mos-", "sy stones. Shade explains its growth."]
TEXT = "We measure moss on four hundred mossy stones. Shade explains its growth."


def pdf(lines=(), stream=None):
    """A one-page PDF with each line at (x, y) in its size."""
    drawn = "".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, size, text in lines)
    stream = stream or zlib.compress(drawn.encode())
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources"
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(stream), stream),
    ]
    body, table = b"%PDF-1.4\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    return body + table + b"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % len(body)


def column(x, y, texts):
    return [(x, y - 12 * row, 10, text) for row, text in enumerate(texts)]


@pytest.mark.parametrize(
    "body",
    [
        [(140, 620, 12, "Abstract"), *column(72, 600, ABSTRACT), (72, 565, 12, "1 Introduction")]
        + column(320, 620, ["The other column runs on beside the abstract."] * 6),
        column(72, 620, [f"Abstract: {ABSTRACT[0]}", ABSTRACT[1], "Keywords: moss, stones"]),
    ],
    ids=["two columns", "run-in heading"],
)
def test_the_first_page_gives_the_paper(read, body):
    (paper,), _ = read("paper.pdf", pdf(HEAD + body))
    assert (paper.title, paper.year) == ("Moss on Stones: A Study of Shade", 2021)
    assert (paper.authors, paper.abstract) == (("Jane Doe", "Rick van Roe"), TEXT)


def test_a_page_without_an_abstract_says_so(read):
    papers, skips = read("paper.pdf", pdf(HEAD + column(72, 620, ABSTRACT)))
    assert not papers and skips[0].endswith("no abstract on the first page")


@pytest.mark.parametrize(("content", "cause"), [(pdf(), "scan"), (pdf(HEAD)[:90], "cut short")])
def test_a_scan_or_a_cut_file_says_so(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read("paper.pdf", content)


def test_a_page_that_takes_too_long_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "PDF_SECONDS", 0)
    with pytest.raises(InputError, match="reading the first page is over the limit"):
        read("paper.pdf", pdf(HEAD))
