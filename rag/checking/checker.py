"""Judges a claim against one paper: its names, then its figures, then an entailment model."""

import re
from collections import Counter
from collections.abc import Sequence

from citewell.rag.answers import Citation, Language, Verdict
from citewell.rag.checking.figures import figure_fault
from citewell.rag.checking.naming import absent_name
from citewell.rag.messages import say
from citewell.rag.models.catalogue import Models
from citewell.rag.records import Paper
from citewell.rag.retrieval.ranking import covering_order
from citewell.rag.text.instructions import findings, is_instruction
from citewell.rag.text.names import own_names
from citewell.rag.text.words import is_chinese, terms, words

_SUPPORTED = 2.5  # log odds of entailment
_MOST_COVERING = 3
_WIDER = 4
_LONGEST_CLAIM = 150  # words; the model's window must hold all of a claim and its premise
_LEAST_SHARED = 0.5  # of a claim's terms, for a paper that it did not cite to be worth trying
_THE_AUTHORS = re.compile(r"\b(?:[Tt]he (?:authors|researchers)|They(?= \w))\b")
_REPORTING = re.compile(
    r"^(?:yes|(?:according to|based on) the (?:\w+ )?(?:abstract|paper|text))[,:.] +", re.I
)
_CLAUSE_BREAK = re.compile(r";\s+|,?\s+(?:while|whereas|but)\s+|,\s+and\s+", re.IGNORECASE)


class Checker:
    def __init__(self, models: Models, language: Language = "en") -> None:
        self._models, self._language = models, language

    def check(self, claim: str, paper: Paper) -> Verdict:
        sentences = findings(paper.abstract)
        claim = _REPORTING.sub("", " ".join(claim.split()))
        spelling = _spelling(claim)
        if verbatim := next((each for each in sentences if _spelling(each) == spelling), None):
            return Verdict(True, verbatim)
        covering, wider = _premises(claim, sentences)
        quote = _quote(paper, sentences, covering)
        if fault := self._evident_fault(claim, paper) if sentences else self._say("not_entailed"):
            return Verdict(False, quote, fault)
        # Abstracts say "we", and the model does not take the authors for the same people.
        hypothesis = _THE_AUTHORS.sub("we", claim)
        support = self._models.entailment.support
        if support(_premise(paper, sentences, covering, claim), hypothesis) >= _SUPPORTED:
            return Verdict(True, quote)
        heading = f"{paper.title}. " if paper.title and not is_instruction(paper.title) else ""
        if support(heading + _premise(paper, sentences, wider, claim), hypothesis) >= _SUPPORTED:
            # The claim's words pointed at the wrong sentence, so the model picks the quote.
            closest = max(wider, key=lambda place: support(sentences[place], hypothesis))
            return Verdict(True, sentences[closest])
        return Verdict(False, quote, self._say("not_entailed"))

    def cite(
        self, claim: str, cited: Sequence[Paper], others: Sequence[Paper]
    ) -> tuple[list[Citation], str | None]:
        """The citations that support the claim or, with none, why the paper it cited does not."""
        verdicts = [(paper, self.check(claim, paper)) for paper in cited]
        citations = [Citation(p.id, v.quote) for p, v in verdicts if v.supported and v.quote]
        if not citations and len(cited) > 1:
            citations = self._cite_clauses(claim, cited)
        citations = citations or self._cite_best(claim, [p for p in others if p not in cited])
        return citations, verdicts[0][1].reason if verdicts else None

    def _cite_clauses(self, claim: str, papers: Sequence[Paper]) -> list[Citation]:
        """For a sentence that draws on several papers: each clause needs one of them."""
        clauses = _CLAUSE_BREAK.split(re.sub(r"^(?:While|Whereas) ([^,]+), ", r"\1; ", claim))
        if len(clauses) == 1:
            clauses = re.split(r"\s+and\s+(?=[A-Z])", claim)
        found = [self._cite_best(f"{clause.rstrip('.')}.", papers) for clause in clauses]
        return [each for own in found for each in own] if len(found) > 1 and all(found) else []

    def _cite_best(self, claim: str, papers: Sequence[Paper]) -> list[Citation]:
        asked = set(terms(claim))
        shared = {p.id: len(asked & set(terms(p.text))) / max(len(asked), 1) for p in papers}
        for paper in sorted(papers, key=lambda paper: -shared[paper.id])[:2]:
            if shared[paper.id] >= _LEAST_SHARED:
                verdict = self.check(claim, paper)
                if verdict.supported and verdict.quote:
                    return [Citation(paper.id, verdict.quote)]
        return []

    def _evident_fault(self, claim: str, paper: Paper) -> str | None:
        if is_chinese(claim) or is_chinese(paper.abstract):
            return self._say("not_english")
        if len(claim.split()) > _LONGEST_CLAIM:
            return self._say("too_long")
        if not set(terms(claim)) & set(terms(paper.text)):
            return self._say("not_entailed")
        if name := absent_name(claim, paper):
            return self._say("name_absent", name=name)
        if fault := figure_fault(claim, paper):
            return self._say(fault[0], figure=fault[1])
        return None

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._language, **values)


def _spelling(text: str) -> list[str]:
    """The words, and the symbols that change what the same words mean."""
    return words(text) + re.findall(r"[<>≤≥≠%+]|(?<![\w)])[-−](?=\d)|(?<=\d)\.(?=\d)", text)


def _premises(claim: str, sentences: Sequence[str]) -> tuple[list[int], list[int]]:
    """The fewest sentences that cover the claim's words, best first, and a wider choice."""
    held = [set(terms(sentence)) for sentence in sentences]
    spread = Counter(term for own in held for term in own)
    weights = {term: spread[term] ** -0.5 for term in terms(claim) if term in spread}
    order = covering_order(sentences, weights)
    covering, missing = [], set(weights)
    for place in order[:_MOST_COVERING]:
        covering.append(place)
        if not (missing := missing - held[place]):
            break
    return covering, order[:_WIDER]


def _premise(paper: Paper, sentences: Sequence[str], places: list[int], claim: str) -> str:
    """Where the claim names the method and the sentences say "our method", the two are tied."""
    premise = " ".join(sentences[place] for place in sorted(places))
    unnamed = [name for name in own_names(paper) if name in claim and name not in premise]
    return f"We propose {unnamed[0]}. {premise}" if unnamed else premise


def _quote(paper: Paper, sentences: Sequence[str], covering: Sequence[int]) -> str | None:
    """The best sentence, with its neighbour where the claim draws on both."""
    if not covering:
        return None
    if len(covering) > 1 and abs(covering[0] - covering[1]) == 1:
        both = " ".join(sentences[place] for place in sorted(covering[:2]))
        if both in paper.abstract:
            return both
    return sentences[covering[0]]
