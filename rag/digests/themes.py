"""Groups papers by meaning, and names each group by the phrases that set it apart."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from citewell.rag.library.shelf import Shelf
from citewell.rag.records import Paper
from citewell.rag.text.asking import ASKING_TERMS
from citewell.rag.text.words import HAN, STOPWORDS, terms

_MOST_THEMES = 14
_TITLE_SHARE = 0.8
_FEWEST_TO_GROUP = 6
_TITLE_TERMS = 300
_FAIR_SHARE = 0.4  # a second phrase's weight for each paper, so that it is not of just a few
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)*|[^\sA-Za-z]")
_TOO_VAGUE = ASKING_TERMS | frozenset(
    terms("""
    based novel new effective efficient simple towards toward via enhancing improving learning
    neural network deep analysis empirical exploring unified demonstrate various different process
    text natural language
    """)
)


def group(shelf: Shelf, papers: Sequence[Paper]) -> list[list[Paper]]:
    """The largest group first, and in each the most typical paper first."""
    groups: list[list[Paper]] = []
    by_entry = shelf.store.by_entry(shelf.store.entries_of(paper.id for paper in papers))
    for space in shelf.spaces():
        entries, vectors = shelf.vectors.centres(space.id, list(by_entry))
        if not entries:
            continue
        labels = _clusters(vectors, [by_entry[entry].label for entry in entries])
        for label in set(labels.tolist()):
            members = np.flatnonzero(labels == label)
            typical = vectors[members] @ vectors[members].mean(axis=0)
            groups.append([by_entry[entries[at]] for at in members[np.argsort(-typical)]])
    return sorted(groups, key=len, reverse=True)


def name_groups(groups: Sequence[Sequence[Paper]], topic: str) -> list[str | None]:
    """Up to two phrases a group, none used twice. None for a group that has no such phrase."""
    spellings: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    weights = [_phrase_weights(papers, spellings) for papers in groups]
    overall = sum(weights, Counter[tuple[str, ...]]())
    empty, used = _TOO_VAGUE | set(terms(topic)), set[tuple[str, ...]]()
    names: list[str | None] = []
    for papers, own in zip(groups, weights, strict=True):
        scores = {
            # Common in the group, rare outside it, and rather a phrase than one word.
            phrase: weight * (weight / overall[phrase]) ** 0.7 * min(len(phrase), 2.2) ** 1.3
            for phrase, weight in own.items()
            if set(phrase) - empty and phrase not in used and weight > min(3, len(papers) - 1)
        }
        chosen: list[tuple[str, ...]] = []
        for phrase in sorted(scores, key=scores.__getitem__, reverse=True):
            if len(chosen) == 2 or (chosen and scores[phrase] < scores[chosen[0]] / 3):
                break
            if chosen and own[phrase] < _FAIR_SHARE * len(papers):
                continue
            if not (set(phrase) - empty) & {term for other in chosen for term in other}:
                chosen.append(phrase)
        used |= set(chosen)
        name = "; ".join(spellings[phrase].most_common(1)[0][0] for phrase in chosen)
        names.append(name[:1].upper() + name[1:] or None)
    return names


def _clusters(vectors: np.ndarray, titles: Sequence[str]) -> np.ndarray:
    if len(vectors) < _FEWEST_TO_GROUP:
        return np.zeros(len(vectors), int)
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer

    # What all the papers share is the topic itself, so it is taken out before they are compared.
    apart = vectors - vectors.mean(axis=0)
    apart /= np.linalg.norm(apart, axis=1, keepdims=True) + 1e-9
    # Titles' words draw the borders where a name can be put to them.
    counted = TfidfVectorizer(analyzer=lambda title: ["", *terms(title)], max_features=_TITLE_TERMS)
    apart = np.hstack([apart, _TITLE_SHARE * counted.fit_transform(titles).toarray()])
    count = min(
        max(2, round(math.sqrt(len(vectors) / 3))), _MOST_THEMES, len(np.unique(apart, axis=0))
    )
    return np.asarray(KMeans(count, n_init=10, random_state=0).fit_predict(apart))


def _phrase_weights(
    papers: Sequence[Paper], spellings: defaultdict[tuple[str, ...], Counter[str]]
) -> Counter[tuple[str, ...]]:
    """A phrase scores 3 for each title that has it, and 1 for each abstract alone."""
    weights: Counter[tuple[str, ...]] = Counter()
    for paper in papers:
        in_paper = dict.fromkeys(_phrases(paper.abstract, spellings), 1)
        weights.update(in_paper | dict.fromkeys(_phrases(paper.title or "", spellings), 3))
    return weights


def _phrases(
    text: str, spellings: defaultdict[tuple[str, ...], Counter[str]]
) -> list[tuple[str, ...]]:
    typed = [w if re.search(r"(?<!-)\B[A-Z]", w) else w.lower() for w in _WORD.findall(text)]
    runs = [typed[at : at + size] for size in (1, 2, 3) for at in range(len(typed) - size + 1)]
    found = [
        " ".join(run)
        for run in runs
        if all(word[0].isascii() and word[0].isalpha() and word not in STOPWORDS for word in run)
        and not run[-1].endswith(("ed", "ly"))
    ]
    if HAN.search(text):
        import rjieba

        found += [word for word, kind in rjieba.tag(text) if len(word) > 1 and "n" in kind]
    keys = [tuple(terms(phrase)) for phrase in found]
    for key, phrase in zip(keys, found, strict=True):
        spellings[key][phrase] += 1
    return keys
