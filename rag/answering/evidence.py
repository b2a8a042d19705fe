"""Picks the sentences of a paper that answer a question, or finds that its abstract is silent."""

import re
from itertools import accumulate

from citewell.prompts import render
from citewell.rag.answering.aspects import aspects_of, substance
from citewell.rag.answering.silence import is_silent
from citewell.rag.errors import ModelError
from citewell.rag.library.shelf import Shelf
from citewell.rag.messages import say
from citewell.rag.models.reader import Span
from citewell.rag.records import Paper
from citewell.rag.retrieval.ranking import covering_order
from citewell.rag.text.instructions import findings
from citewell.rag.text.names import own_names
from citewell.rag.text.patterns import any_of
from citewell.rag.text.quantities import figures
from citewell.rag.text.words import is_chinese, terms
from citewell.rag.understanding.plan import Plan
from citewell.rag.writing.briefs import Passage

_WANTS_A_FIGURE = any_of(
    r"\bhow (?:much|many|often|big|large|long|fast|accurate)\b",
    r"\b(?:accuracy|score|rate|share|fraction|proportion|percentage|gain|speed-?up|error)\b",
    r"\b(?:improvement|perplexity|size)\b",
)
_WANTS_A_LINK = any_of(r"\b(?:code|github|link|url|repo|repository|available|released?|demo)\b")
_MOST_WORDS = 85
_READER_WORDS = 320
# On the scale of the reranker's logits.
_FIGURE_BONUS = 3.0
_AS_RELEVANT = 6.0
# On the scale of the reader's margin over "no answer".
_SURE = 3.0
_LIKELY = -3.0
_GUESSING = -12.0


class Evidence:
    def __init__(self, shelf: Shelf, plan: Plan) -> None:
        self._shelf, self._models, self._plan = shelf, shelf.models, plan
        self.notices: list[str] = []

    def for_fact(self, paper: Paper, question: str, named: bool) -> Passage | None:
        """None where the abstract does not say."""
        sentences = findings(paper.abstract) if _WANTS_A_LINK.search(question) else substance(paper)
        if not sentences or is_chinese(paper.abstract):
            return self.for_topic(paper)
        sentences = _within_window(sentences, question)
        text = " ".join(sentences)
        span = self._span(question, text)
        if is_silent(paper, question, text, span, named, self._plan.language == "zh"):
            return None
        scores = dict(zip(sentences, self._scores(paper, question, sentences), strict=True))
        if _WANTS_A_FIGURE.search(question):
            scores = {
                each: score + _FIGURE_BONUS * bool(figures(each)) for each, score in scores.items()
            }
        ranked = sorted(sentences, key=lambda sentence: -scores[sentence])
        chosen = [each for each in ranked[:3] if scores[each] > scores[ranked[0]] - _AS_RELEVANT]
        answer = None
        if span and span.margin > _GUESSING:
            answer = text[span.start : span.end] if span.margin > _LIKELY else None
            ends = accumulate(len(sentence) + 1 for sentence in sentences)
            holder = next(
                each for each, end in zip(sentences, ends, strict=True) if span.start < end
            )
            others = chosen[:1] if span.margin > _SURE else chosen
            chosen = list(dict.fromkeys([holder, *others]))
        if _WANTS_A_FIGURE.search(question) and not figures(answer or ""):
            measured = [
                found for each in chosen for found in figures(each) if found.unit != "plain"
            ]
            answer = measured[0].text if measured else answer
        return Passage(paper, _fitted(chosen[:3], sentences), question, answer)

    def for_topic(self, paper: Paper) -> Passage | None:
        """What the paper did, and its sentence that is closest to the search text."""
        if not (aspects := aspects_of(paper)):
            return None
        sentences = substance(paper)
        own = sentences[sentences.index(aspects.contribution) :]
        scores = self._scores(paper, self._plan.search_text, own[1:])
        closest = [own[1 + max(range(len(scores)), key=scores.__getitem__)]] if scores else []
        return Passage(
            paper, _fitted([aspects.contribution, *closest], sentences), render("ask_gist")
        )

    def for_column(self, paper: Paper, column: str) -> Passage | None:
        """The sentence that states a column of the user's own, such as "speed-up"."""
        sentences, wanted = findings(paper.abstract), set(terms(column))
        question = column if column.endswith("?") else render("ask_column", column=column)
        stating = [sentence for sentence in sentences if wanted and wanted <= set(terms(sentence))]
        if not stating and sentences and not is_chinese(paper.abstract):
            text = " ".join(sentences)
            if (span := self._span(question, text)) and span.margin > _SURE:
                stating = [each for each in sentences if text[span.start : span.end] in each]
        # A column usually asks for a measurement, not for the sentence that motivates it.
        best = max(reversed(stating), key=lambda sentence: bool(figures(sentence)), default=None)
        return Passage(paper, (best,), question) if best else None

    def _scores(self, paper: Paper, question: str, sentences: list[str]) -> list[float]:
        if is_chinese(paper.abstract):
            asked = set(terms(self._plan.question))
            return [float(len(asked & set(terms(sentence)))) for sentence in sentences]
        # Every sentence is about the paper's method, whether or not it repeats the name.
        for name in own_names(paper):
            question = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?![\w-])", "the method", question)
        return list(self._models.reranker.relevance(question, sentences).tolist())

    def _span(self, question: str, text: str) -> Span | None:
        try:
            return self._models.reader.best_span(question[-400:], text)
        except ModelError as error:
            self.notices.append(say("reader_failed", self._plan.language, cause=error))
            return None


def _within_window(sentences: list[str], question: str) -> list[str]:
    """The reader would miss the end of a long abstract, so its least telling sentences go."""
    order = covering_order(sentences, dict.fromkeys(terms(question), 1))
    lengths = accumulate(len(sentences[place].split()) for place in order)
    kept = [place for place, length in zip(order, lengths, strict=True) if length <= _READER_WORDS]
    return [sentences[place] for place in sorted(kept or order[:1])]


def _fitted(best_first: list[str], in_order: list[str]) -> tuple[str, ...]:
    kept = best_first[:1]
    for sentence in best_first[1:]:
        if len(" ".join([*kept, sentence]).split()) <= _MOST_WORDS:
            kept.append(sentence)
    return tuple(sorted(kept, key=in_order.index))
