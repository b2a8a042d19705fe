"""Cuts Chinese text into the longest terms that the glossary or the dictionary can translate."""

from collections.abc import Callable
from itertools import accumulate

from citewell.rag.chinese.dictionary import senses
from citewell.rag.chinese.glossary import glossary

_LONGEST_TERM = 12
# The cheapest cut wins. A dictionary word costs less than the two glossary characters that
# happen to spell it (高中 is not "high" and "in"), and more than one glossary term.
_GLOSSARY_TERM = 1.0
_GLOSSARY_CHARACTER = 1.2
_DICTIONARY_WORD = 2.2
_WORD_THAT_JIEBA_LACKS = 3.5
_UNKNOWN_CHARACTER = 4.0
_CUT_INSIDE_WORD = 0.4


def segment(text: str) -> list[str]:
    """The terms of a run of Simplified characters, in order; joined, they give it back."""
    import rjieba  # Slow to import, and English questions never need it.

    # jieba's guesses at unknown words glue the field's terms to their neighbours, so they are off.
    word_ends = set(accumulate(map(len, rjieba.cut(text, hmm=False))))
    # The dictionary is slow to load, and whole words that the glossary knows do without it.
    pieces = _cheapest_cut(text, word_ends, in_dictionary=lambda _: False)
    whole_words = word_ends.issuperset(accumulate(map(len, pieces)))
    if whole_words and all(piece in glossary() for piece in pieces):
        return pieces
    return _cheapest_cut(text, word_ends, in_dictionary=lambda word: bool(senses(word)))


def _cheapest_cut(
    text: str, word_ends: set[int], in_dictionary: Callable[[str], bool]
) -> list[str]:
    # For each prefix of the text, its lowest cost and where its last term starts.
    cheapest = [(0.0, 0)]
    for end in range(1, len(text) + 1):
        cut_cost = 0.0 if end in word_ends else _CUT_INSIDE_WORD
        options = []
        for start in range(max(0, end - _LONGEST_TERM), end):
            piece = text[start:end]
            if len(piece) == 1:
                cost = _GLOSSARY_CHARACTER if piece in glossary() else _UNKNOWN_CHARACTER
            elif piece in glossary():
                cost = _GLOSSARY_TERM
            elif in_dictionary(piece):
                within_one_word = word_ends.isdisjoint(range(start + 1, end))
                cost = _DICTIONARY_WORD if within_one_word else _WORD_THAT_JIEBA_LACKS
            else:
                continue
            options.append((cheapest[start][0] + cost + cut_cost, start))
        cheapest.append(min(options))
    pieces = []
    end = len(text)
    while end:
        start = cheapest[end][1]
        pieces.append(text[start:end])
        end = start
    return pieces[::-1]
