"""What the library's own text says about a word or a name."""

import math
import re
from collections.abc import Iterable

from citewell.rag.library.shelf import Shelf
from citewell.rag.records import Paper
from citewell.rag.text.names import FIELD_TERMS, coined_names, title_name
from citewell.rag.text.words import STOPWORDS, terms, words

_TOKEN = re.compile(r"[^\W_]+(?:[-_.][^\W_]+)*\+*", re.ASCII)
_QUOTED = re.compile(r'["“《]([^"“”《》]{8,})["”》]')
WIDELY_USED = 40  # papers; a name in more than this is a topic as much as a paper
_LONGEST_NAME = 3  # words
_RARE = 4  # papers; a word in no more than this is a name even if typed in small letters


class Vocabulary:
    def __init__(self, shelf: Shelf) -> None:
        self._store, self._keywords = shelf.store, shelf.keywords

    def frequency(self, text: str) -> int:
        """The number of papers that hold all the words of `text`."""
        return self._keywords.frequencies([[(term,) for term in terms(text)]])[0]

    def phrase_frequency(self, text: str) -> int:
        """The number of papers that hold the words of `text` side by side."""
        return self._keywords.frequencies([[tuple(terms(text))]])[0]

    def rarity(self, index_terms: Iterable[str]) -> dict[str, float]:
        """Each term's inverse document frequency, from 0 (in every paper) to 1 (in none)."""
        distinct = list(dict.fromkeys(index_terms))
        counts = self._keywords.frequencies([[(term,)] for term in distinct])
        most = math.log(self._store.count() + 2)
        return {
            t: 1 - math.log(count + 1) / most for t, count in zip(distinct, counts, strict=True)
        }

    def papers_called(self, name: str) -> list[Paper]:
        """The papers of exactly this title or name. A title's name outranks an abstract's."""
        entries = self._keywords.named([name]).get(name, [])
        return list(self._store.by_entry(entries).values())

    def papers_mentioning(self, name: str, limit: int) -> list[Paper]:
        entries = self._keywords.search({tuple(terms(name)): 1}, limit) if terms(name) else {}
        papers = self._store.by_entry(entries)
        return [papers[entry] for entry in entries if entry in papers]

    def names_in(self, text: str) -> dict[str, list[Paper]]:
        """Each stretch of `text` that names a paper, in order, with the papers of that name."""
        tokens = list(_TOKEN.finditer(text))
        spans = [quoted.span(1) for quoted in _QUOTED.finditer(text)] + [
            (tokens[at].start(), tokens[at + size - 1].end())
            for size in range(_LONGEST_NAME, 0, -1)
            for at in range(len(tokens) - size + 1)
        ]
        known = self._keywords.named([text[start:end] for start, end in spans])
        found: dict[tuple[int, int], list[Paper]] = {}
        for start, end in spans:
            if any(start < last and first < end for first, last in found):
                continue
            name = text[start:end]
            if name in known and self._reads_as_name(name, start):
                if papers := self._meant_by(name):
                    found[start, end] = papers
            elif name in coined_names(name) and name.removesuffix("s") not in FIELD_TERMS:
                # A dataset or a component that only one paper mentions points at that paper.
                papers = self.papers_mentioning(name, 2)
                if len(papers) == 1 and name in papers[0].text:
                    found[start, end] = papers
        return {text[start:end]: papers for (start, end), papers in sorted(found.items())}

    def _meant_by(self, name: str) -> list[Paper]:
        papers, typed = self.papers_called(name), " ".join(words(name))
        if self.phrase_frequency(name) > WIDELY_USED:
            # "Transformer" means neither TranSFormer nor each paper that "proposes a Transformer".
            return [paper for paper in papers if name in (title_name(paper.title), paper.title)]
        # Spaces are ignored in a name's key, but "BERT score" is not BERTScore.
        return [p for p in papers if " " not in name or typed in " ".join(words(p.text))]

    def _reads_as_name(self, name: str, start: int) -> bool:
        parts = name.split()
        if name.removesuffix("s") in FIELD_TERMS:
            return False
        if len(parts) > _LONGEST_NAME:
            return True
        if parts[0].lower() in STOPWORDS or parts[-1].lower() in STOPWORDS:
            return False
        capitalised = start > 0 and all(part[0].isupper() for part in parts)
        return capitalised or bool(coined_names(name)) or self.phrase_frequency(name) <= _RARE
