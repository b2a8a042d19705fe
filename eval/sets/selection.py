"""Narrows a run to some of its cases."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from citewell.eval.sets.cases import Case, Claim
from citewell.rag.errors import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    kinds: tuple[str, ...] = ()
    language: str | None = None
    limit: int | None = None  # of questions, and again of claims

    def apply(self, cases: Sequence[Case]) -> list[Case]:
        wanted = [
            case
            for case in cases
            if (not self.kinds or case.kind in self.kinds) and self.language in (None, case.lang)
        ]
        if not wanted:
            raise InputError("The set has no question or claim of that kind and language.")
        questions = [case for case in wanted if not isinstance(case, Claim)]
        claims = [case for case in wanted if isinstance(case, Claim)]
        return [*self._sample(questions), *self._sample(claims)]

    def _sample(self, cases: Sequence[Case]) -> Sequence[Case]:
        if self.limit is None or len(cases) <= self.limit:
            return cases
        # Files are sorted by kind, so their first lines are no sample. The seed keeps runs paired.
        places = random.Random(0).sample(range(len(cases)), self.limit)
        return [cases[place] for place in sorted(places)]


EVERYTHING = Selection()
