"""The arithmetic of ranking, as pure functions."""

from collections.abc import Mapping, Sequence

import numpy as np

from citewell.rag.records import Paper
from citewell.rag.text.sentences import split_sentences
from citewell.rag.text.words import terms


def fuse(
    keywords: Mapping[int, float], cosines: Mapping[int, float], dense_share: float, pool: int
) -> dict[int, float]:
    """A weighted sum of the two scores, each scaled so that its `pool` best run from 0 to 1."""
    entries = [*{**keywords, **cosines}]
    sparse, dense = _scaled(keywords, entries, pool), _scaled(cosines, entries, pool)
    return {e: (1 - dense_share) * sparse[e] + dense_share * dense[e] for e in entries}


def blend(logits: Sequence[float], fused: Sequence[float], share: float) -> list[float]:
    """The reranker's and the fused z-scores, mixed: the reranker's order alone gains nothing."""
    return list((share * _standard(logits) + (1 - share) * _standard(fused)).tolist())


def passage(paper: Paper, rarity: Mapping[str, float], most_words: int) -> str:
    """The title, and the sentences that hold the query's rarest terms, in their own order."""
    sentences = split_sentences(paper.abstract)
    kept, room = [], most_words
    for place in covering_order(sentences, rarity):
        kept.append(place)
        room -= len(sentences[place].split())
        if room <= 0:
            break
    heading = [f"{paper.title}."] if paper.title else []
    return " ".join([*heading, *(sentences[place] for place in sorted(kept))])


def covering_order(sentences: Sequence[str], weights: Mapping[str, float]) -> list[int]:
    """Sentences by the weight of the terms that each adds to those before it, then by all."""
    held = [set(terms(sentence)) & weights.keys() for sentence in sentences]
    left, covered = list(range(len(sentences))), set[str]()
    order = []
    while left:
        gains = {
            place: (
                sum(weights[t] for t in held[place] - covered),
                sum(weights[t] for t in held[place]),
            )
            for place in left
        }
        order.append(max(left, key=gains.__getitem__))
        left.remove(order[-1])
        covered |= held[order[-1]]
    return order


def _scaled(scores: Mapping[int, float], entries: Sequence[int], pool: int) -> dict[int, float]:
    """An entry with no score has a raw score of 0, which may lie below the scale."""
    best = sorted(scores.values(), reverse=True)[:pool] or [0]
    low = best[-1] if len(best) == pool else min(best[-1], 0)
    # Where all the best are nearly alike, the scale is not stretched to tell them apart.
    width = max(best[0] - low, best[0] / 10) or 1
    return {entry: (scores.get(entry, 0) - low) / width for entry in entries}


def _standard(values: Sequence[float]) -> np.ndarray:
    array = np.asarray(values, dtype=float)
    return np.asarray((array - array.mean()) / (array.std() or 1)) if len(array) else array
