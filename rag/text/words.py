"""Words as they are compared: folded, stemmed, and without the ones that carry no subject."""

import re
from functools import lru_cache

import Stemmer
from anyascii import anyascii

HAN = re.compile(r"[\u3400-\u9fff]+")
_NOT_HAN = re.compile(r"[^\x00-\x7f\u3400-\u9fff]+")
_WORD = re.compile(r"[a-z0-9]+|[\u3400-\u9fff]+")

_STOPWORDS = """
a about above after again against all also am among an and any anyone anything are as at be because
been before being below between both but by can could did do does doing done during each either for
from further had has have having he her here hers him his how i if in into is it its itself just may
me might more most much must my no nor not of off on once only onto or other our ours out over own s
same shall she should so some someone something such t than that the their theirs them then there
these they this those through to too under until up upon us very via was we were what whats when
where whether which while who whom whose why will with within would you your
"""
STOPWORDS = frozenset(_STOPWORDS.split())


def fold(text: str) -> str:
    """Lower case without accents. Chinese characters stay as they are."""
    return _NOT_HAN.sub(lambda match: anyascii(match.group()), text).lower()


def words(text: str) -> list[str]:
    """Folded runs of letters and digits, or of Chinese characters."""
    return _WORD.findall(fold(text))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    # A stemmer is not safe to share between threads, and the cache makes new ones rare.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """What the keyword index holds: English stems, and overlapping pairs of Chinese characters."""
    found: list[str] = []
    for word in words(text):
        if not word.isascii():
            found += [word[start : start + 2] for start in range(max(1, len(word) - 1))]
        elif word not in STOPWORDS:
            found.append(stem(word))
    return found


def has_chinese(text: str) -> bool:
    return HAN.search(text) is not None


def is_chinese(text: str) -> bool:
    """Whether the text is written in Chinese, as opposed to quoting a little of it."""
    characters = sum(len(run) for run in HAN.findall(text))
    return characters > 0 and characters > len(re.findall(r"[A-Za-z]+", text))
