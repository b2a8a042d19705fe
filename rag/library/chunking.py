"""Cuts a paper into chunks of whole sentences that fit the embedder's window."""

import math
from bisect import bisect_left

from citewell.rag.models.embedder import Embedder
from citewell.rag.records import Paper
from citewell.rag.text.sentences import sentence_spans

SCHEME = "sentences-1"  # part of the vectors' fingerprint: change it with the way of cutting
_LONGEST_CHUNK = 256  # tokens


def chunk(paper: Paper, embedder: Embedder) -> list[str]:
    """Chunks of about equal length that hold every word of the abstract, each under the title."""
    window = min(embedder.window, _LONGEST_CHUNK)
    heading, body = f"{paper.title}. " if paper.title else "", paper.abstract
    room = window - len(embedder.token_starts(heading))
    if room < window // 2:  # a title too long to repeat is embedded once, like a sentence
        heading, body, room = "", paper.text, window
    starts = embedder.token_starts(body)
    if len(starts) <= room:
        return [heading + body]
    breaks = [bisect_left(starts, start) for start, _ in sentence_spans(body)]
    offsets = [0, *(starts[token] for token in _cuts(breaks, len(starts), room)), len(body)]
    return [heading + body[a:b].strip() for a, b in zip(offsets, offsets[1:], strict=False)]


def _cuts(breaks: list[int], length: int, room: int) -> list[int]:
    """The tokens at which to cut: at `breaks`, unless one sentence alone overflows `room`."""
    cuts, start = [], 0
    while (left := length - start) > room:
        even = start + left / math.ceil(left / room)
        fitting = [token for token in breaks if start < token <= start + room]
        start = min(fitting, key=lambda token: abs(token - even), default=start + room)
        cuts.append(start)
    return cuts
