"""A program that prints the lines of a PDF's first page as JSON: PDF in, memory limit as argument.

It runs in a process of its own, because a small PDF can unpack to any size or loop for ever. It
imports nothing of Citewell's, so that it starts fast.
"""

import contextlib
import io
import json
import statistics
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError

_RAISED = 0.82  # a character this much smaller than its line is a footnote mark or a script


def _text_lines(item: object) -> Iterator[LTTextLine]:
    if isinstance(item, LTTextLine):
        yield item
    elif isinstance(item, Iterable):
        for child in item:
            yield from _text_lines(child)


def _describe(line: LTTextLine, page_height: float) -> dict[str, Any] | None:
    letters = [one for one in line if isinstance(one, LTChar) and one.get_text().strip()]
    if not letters or not letters[0].upright:  # arXiv's stamp runs up the margin
        return None
    size = statistics.median(letter.size for letter in letters)
    baseline = statistics.median(letter.y0 for letter in letters)
    unmarked = (
        " " if isinstance(one, LTChar) and one.size < _RAISED * size and one.y0 > baseline + 1.5
        else one.get_text()
        for one in line
    )  # fmt: skip
    return {
        "text": line.get_text().strip(),
        "unmarked": "".join(unmarked).strip(),
        "left": line.x0,
        "right": line.x1,
        "top": page_height - baseline - size,
        "size": size,
        "largest": max(letter.size for letter in letters),
        "font": statistics.mode(letter.fontname for letter in letters),
    }


def _first_page(content: bytes) -> list[dict[str, Any]]:
    # Proceedings often wrap the page in a figure, to stamp it.
    layout = LAParams(all_texts=True, boxes_flow=None, char_margin=1.5)
    page = next(extract_pages(io.BytesIO(content), maxpages=1, laparams=layout))
    return list(filter(None, (_describe(line, page.height) for line in _text_lines(page))))


def _main() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]), int(sys.argv[1])))
    try:
        print(json.dumps(_first_page(sys.stdin.buffer.read())))
    except PDFEncryptionError:
        print('"locked"')
    except MemoryError:
        print('"memory"')


if __name__ == "__main__":
    _main()
