"""The names that a venue goes by."""

import re
from functools import lru_cache

from citewell.rag.text.words import words

# Where one full name holds another, the longer comes first.
_FULL_NAMES = {
    "NeurIPS": "nips|neural information processing systems",
    "ICMLA": "international conference on machine learning and applications",
    "ICML": "international conference on machine learning",
    "ICLR": "international conference on learning representations",
    "ACML": "asian conference on machine learning",
    "AISTATS": "artificial intelligence and statistics",
    "COLT": "conference on learning theory",
    "UAI": "uncertainty in artificial intelligence",
    "CoRL": "conference on robot learning",
    "NAACL": "naacl hlt|(?:north american|americas) chapter of the association for computational",
    "EACL": "european chapter of the association for computational",
    "TACL": "transactions of the association for computational",
    "ACL": "annual meeting of the association for computational",
    "EMNLP": "empirical methods in natural language processing",
    "COLING": "international conference on computational linguistics",
    "CVPR": "computer vision and pattern recognition",
    "ICCV": "international conference on computer vision",
    "ECCV": "european conference on computer vision",
    "AAAI": "aaai conference",
    "IJCAI": "international joint conference on artificial intelligence",
    "JMLR": "journal of machine learning research",
    "TMLR": "transactions on machine learning research",
    "TPAMI": "pattern analysis and machine intelligence",
}
_OTHERS = """
AACL AAMAS BMVC CIKM COLM CoNLL ECAI ECML ICASSP ICDE ICDM ICRA IJCNLP Interspeech IROS KDD LREC
MICCAI MLSys RecSys SIGGRAPH SIGIR SIGMOD VLDB WACV WSDM
"""
WELL_KNOWN = {name.lower(): name for name in [*_FULL_NAMES, *_OTHERS.split()]}
FULL_NAME = re.compile(
    "|".join(rf"\b(?P<{name}>{spellings})\b" for name, spellings in _FULL_NAMES.items()), re.I
)


@lru_cache(maxsize=20_000)
def venue_key(venue: str) -> str:
    """The same text for every spelling of one venue: NIPS, `NeurIPS 2023`, its full name."""
    plain = " ".join(word for word in words(venue) if not word.isdigit())
    if plain.startswith("findings of "):
        return f"findings of {venue_key(plain.removeprefix('findings of '))}"
    if known := FULL_NAME.search(plain):
        return str(known.lastgroup).lower()
    return plain
