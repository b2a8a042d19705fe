"""Venues in a question. Workshops are called LAW, NEWS and NLI, and an ACL is also a ligament."""

import re
from collections.abc import Iterator, Mapping

from citewell.rag.retrieval.vocabulary import Vocabulary
from citewell.rag.text.patterns import any_of
from citewell.rag.text.venues import FULL_NAME, WELL_KNOWN, venue_key
from citewell.rag.text.words import words
from citewell.rag.understanding.filters.spans import (
    CONJUNCTION,
    FROM,
    THEN_PAPERS,
    YEAR,
    Stretch,
    word_runs,
)

_PUBLISHED_AT = any_of(
    r"\b(?:(?:published|accepted|presented|appeared) (?:at|in|to)|at)(?: the)? $", "发表[在于] ?$"
)
_DATED = re.compile(rf" {YEAR} papers")
_ALSO_DATASETS = ("conll", "kdd")
_LONGEST_NAME = 8  # words


def venue_mentions(
    text: str, papers_at: Mapping[str, int], vocabulary: Vocabulary
) -> Iterator[tuple[Stretch, str]]:
    """Each venue that restricts the question, by the library's name for it if it has one."""
    held = {venue_key(name): name for name in reversed(list(papers_at))}
    for run in word_runs(text, _LONGEST_NAME):
        key = _key(run.typed)
        is_dated = run.typed.isupper() and " " not in run.typed and _DATED.match(run.after)
        if key in held or key in WELL_KNOWN or is_dated:
            name = held.get(key) or WELL_KNOWN.get(key, run.typed)
            mostly_a_word = vocabulary.phrase_frequency(run.typed) > papers_at.get(name, 0)
            if _is_meant_as_venue(run, key, mostly_a_word):
                joined = CONJUNCTION.search(run.before) if run.follows_another else None
                cue = _PUBLISHED_AT.search(run.before) or FROM.search(run.before) or joined
                yield run.with_cues(cue), name


def _key(typed: str) -> str:
    plain = " ".join(words(typed))
    is_whole_name = FULL_NAME.fullmatch(plain) or re.fullmatch(r"findings of \w+", plain)
    return venue_key(typed) if is_whole_name else plain


def _is_meant_as_venue(run: Stretch, key: str, mostly_a_word: bool) -> bool:
    if run.after.lower().startswith((" anthology", "-", " cup")):
        return False
    said_to_be = _PUBLISHED_AT.search(run.before) or run.follows_another
    if key in WELL_KNOWN and key not in _ALSO_DATASETS:
        return bool(said_to_be or THEN_PAPERS.match(run.after) or not mostly_a_word)
    if mostly_a_word:
        return bool(said_to_be) and not run.typed.islower()
    return bool(said_to_be or FROM.search(run.before) or THEN_PAPERS.match(run.after))
