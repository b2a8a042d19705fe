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
    sparse, dense = _scaled(keywords, pool), _scaled(cosines, pool)
    return {
        entry: (1 - dense_share) * sparse.get(entry, 0) + dense_share * dense.get(entry, 0)
        for entry in {**sparse, **dense}
    }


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


def _scaled(scores: Mapping[int, float], pool: int) -> dict[int, float]:
    best = sorted(scores.values(), reverse=True)[:pool]
    if not best:
        return {}
    low = best[-1] if len(best) == pool else min(best[-1], 0)
    return {entry: (score - low) / (best[0] - low or 1) for entry, score in scores.items()}


def _standard(values: Sequence[float]) -> np.ndarray:
    array = np.asarray(values, dtype=float)
    return np.asarray((array - array.mean()) / (array.std() or 1)) if len(array) else array
