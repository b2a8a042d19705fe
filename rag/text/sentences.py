"""Sentence boundaries in English and Chinese scientific prose."""

import re

_BOUNDARY = re.compile(r"""[.!?]["'”’)\]]*\s+(?=\S)|[。！？]+["'”’）]*\s*|\n\s*""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:al|approx|ca|cf|dr|e\.g|eg|eq|eqs|fig|figs|i\.e|ie|inc|no|prof|resp|sec|st|viz|vs"
    r"|w\.r\.t|wrt|a\.k\.a|i\.i\.d|u\.s)|(?<![\w.)-])(?-i:[A-Z])|^\s*\d{1,2})\.$",
    re.IGNORECASE,
)
# A method such as "eNMF" or "iN2V" can open a sentence with a small letter.
_OPENING = re.compile(r"[^a-z]|[a-z]+[A-Z]")
_LONGEST_ABBREVIATION = 10


def split_sentences(text: str) -> list[str]:
    """The sentences of `text` in order, each an exact substring of it."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the white space around it."""
    cuts = [0]
    for boundary in _BOUNDARY.finditer(text):
        if boundary.group()[0] in ".!?" and "\n" not in boundary.group():
            stop = boundary.start() + 1
            before = text[max(cuts[-1], stop - _LONGEST_ABBREVIATION) : stop]
            if _ABBREVIATION.search(before) or not _OPENING.match(text, boundary.end()):
                continue
        cuts.append(boundary.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans
