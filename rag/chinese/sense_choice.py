"""Chooses among a term's English renderings by how the library uses them."""

from collections.abc import Callable, Sequence
from math import sqrt

Frequency = Callable[[str], int]
"""The number of the library's papers that hold all the words of a phrase."""

# A later rendering is less often meant, so it must fit this many times better for each place.
_HANDICAP = 2.0


def likeliest(renderings: Sequence[str], neighbours: Sequence[str], frequency: Frequency) -> str:
    """The rendering that most keeps company with the terms around it in the library's papers.

    Failing that, the first that the library uses at all, and failing that, the first.
    """
    if len(renderings) < 2:
        return renderings[0] if renderings else ""
    papers = {english: count for english in renderings if (count := frequency(english))}
    if len(papers) < 2:
        return next(iter(papers), renderings[0])
    known = {neighbour: count for neighbour in neighbours if (count := frequency(neighbour))}

    def fit(english: str) -> float:
        # A cosine, so that neither a common rendering nor a common neighbour wins by numbers.
        company = sum(
            frequency(f"{english} {neighbour}") / sqrt(papers[english] * count)
            for neighbour, count in known.items()
        )
        return company / _HANDICAP ** renderings.index(english)

    return max(papers, key=fit)
