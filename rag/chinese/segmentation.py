"""Cuts Chinese text into the longest terms that the glossary or the dictionary can translate."""

from itertools import accumulate

import rjieba

from citewell.rag.chinese.dictionary import senses
from citewell.rag.chinese.glossary import glossary

_LONGEST_TERM = 12
# The cheapest cut wins. A dictionary word costs less than the two glossary characters that
# happen to spell it (高中 is not "high" and "in"), and more than one glossary term.
_GLOSSARY_TERM = 1.0
_DICTIONARY_WORD = 2.2
_LONE_CHARACTER = 0.2
_UNKNOWN_CHARACTER = 4.0
_CUT_INSIDE_WORD = 0.4


def segment(text: str) -> list[str]:
    """The terms of a run of Simplified characters, in order; joined, they give it back."""
    # jieba's guesses at unknown words glue the field's terms to their neighbours, so they are off.
    word_ends = set(accumulate(map(len, rjieba.cut(text, hmm=False))))
    cheapest = [(0.0, 0)]
    for end in range(1, len(text) + 1):
        cut_cost = 0.0 if end in word_ends else _CUT_INSIDE_WORD
        cheapest.append(
            min(
                (cheapest[start][0] + cost + cut_cost, start)
                for start in range(max(0, end - _LONGEST_TERM), end)
                if (cost := _cost(text[start:end], word_ends.isdisjoint(range(start + 1, end))))
            )
        )
    pieces = []
    end = len(text)
    while end:
        start = cheapest[end][1]
        pieces.append(text[start:end])
        end = start
    return pieces[::-1]


def _cost(piece: str, within_one_word: bool) -> float | None:
    """What it costs to take `piece` as a term, or None if it cannot be one."""
    if piece in glossary():
        return _GLOSSARY_TERM + (_LONE_CHARACTER if len(piece) == 1 else 0.0)
    if len(piece) == 1:
        return _UNKNOWN_CHARACTER
    return _DICTIONARY_WORD if within_one_word and senses(piece) else None
