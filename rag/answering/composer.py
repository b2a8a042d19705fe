"""Stands between every writer and the reader: checks each claim, and cites or withholds it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citewell.rag.answers import Citation, Draft, Language, Sentence, Withheld
from citewell.rag.checking.checker import Checker
from citewell.rag.checking.counterparts import agrees_with
from citewell.rag.checking.naming import LINK
from citewell.rag.errors import ModelError
from citewell.rag.messages import say
from citewell.rag.models.catalogue import Models
from citewell.rag.text.quantities import figures
from citewell.rag.text.words import is_chinese, terms
from citewell.rag.writing.briefs import Brief, Passage, QuotesWriter, Writer
from citewell.rag.writing.choice import StillPreparing, WriterChoice
from citewell.rag.writing.replies import Claim

_DECLINED = "NOT_STATED"
_FRAMING = frozenset(
    terms("""
    paper work study source abstract library following relevant related summary overview answer key
    main finding result approach method way several two three four describe discuss address say
    report found based provided according list brief short conclusion background comparison detail
    exist topic question
    """)
)
_CHINESE_FRAMING = re.compile(
    r"(?:以下|下面|相关|主要|根据|总结|论文|文献|研究|方法|结果|如下|工作|摘要|[是的有，：:])+"
)


class Composer:
    """Writes one brief. Afterwards it holds what was shown, what was withheld, and by whom."""

    def __init__(self, choice: WriterChoice, models: Models, language: Language) -> None:
        self._checker, self._language = Checker(models, language), language
        self.writer_name = choice.name
        self.shown: list[tuple[int | None, Sentence]] = []  # with the place of each one's passage
        self.withheld: list[Withheld] = []
        self.notices: list[str] = []
        self.declined = False  # the model found no answer in the passages
        self._writer: Writer = QuotesWriter()
        try:
            self._writer = choice.writer()
        except ModelError as error:
            self._fall_back(error)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for _, sentence in self.shown)

    def calls(self, brief: Brief) -> int:
        return self._writer.calls(brief)

    def compose(self, brief: Brief) -> Iterator[Draft | Sentence | Withheld]:
        failed: set[int] = set()
        lead_in: list[Sentence] = []
        try:
            for claim in self._writer.write(brief):
                if isinstance(claim, Draft):
                    yield from [] if _DECLINED.startswith(claim.text) else [claim]
                elif _DECLINED in claim.text:
                    self.declined = True
                elif _claims_nothing(claim, brief):
                    lead_in = [Sentence(claim.text, "unchecked")] if brief.question else []
                elif terms(claim.text):
                    verdict = self._judged(claim, brief)
                    if isinstance(verdict, Withheld):
                        failed |= {number - 1 for number in claim.marked}
                        self.withheld.append(verdict)
                        yield verdict
                    elif brief.question is None or verdict.text not in (
                        s.text for s in self.sentences
                    ):
                        yield from (self._show(None, sentence) for sentence in lead_in)
                        yield self._show(_place(claim, verdict, brief), verdict)
                        lead_in = []
        except ModelError as error:
            self._fall_back(error)
            failed = set(range(len(brief.passages)))
        self.declined = self.declined and not self.shown and brief.question is not None
        if not self.declined:
            yield from self._quotes(brief, failed)
        if (
            self._language == "zh"
            and self.writer_name != "openai"
            and not all(is_chinese(s.text) for s in self.sentences)
        ):
            self.notices.append(say("english_findings", "zh"))

    def _judged(self, claim: Claim, brief: Brief) -> Sentence | Withheld:
        papers = [passage.paper for passage in brief.passages]
        cited = list(dict.fromkeys(papers[n - 1] for n in claim.marked if 0 < n <= len(papers)))
        if claim.cut_off or LINK.search(claim.text):
            return Withheld(claim.text, self._say("cut_off" if claim.cut_off else "has_link"))
        if claim.english and not agrees_with(claim.text, claim.english):
            return Withheld(claim.text, self._say("counterpart_differs"))
        # A sentence for one cell or theme must not wander to another's paper.
        others = papers if brief.question else []
        english = (
            claim.text
            if claim.english is None or (cited and is_chinese(cited[0].abstract))
            else claim.english
        )
        citations, reason = self._checker.cite(english, cited, others)
        if not citations:
            unmarked = (
                self._say("unknown_source", number=claim.marked[0])
                if claim.marked
                else self._say("uncited")
            )
            return Withheld(claim.text, reason or unmarked)
        is_quote = len(citations) == 1 and claim.text == citations[0].quote
        return Sentence(claim.text, "quoted" if is_quote else "supported", tuple(citations))

    def _quotes(self, brief: Brief, failed: set[int]) -> Iterator[Sentence]:
        """The paper's own words, wherever no written sentence has stood in for them."""
        wrote_prose = (
            bool(self.shown) and brief.question is not None and self.writer_name == "openai"
        )
        for place, passage in enumerate(brief.passages):
            written = [
                sentence
                for own, sentence in self.shown
                if own == place
                or (brief.question and passage.paper.id in (c.paper for c in sentence.citations))
            ]
            if written:
                quotes = [] if wrote_prose else _left_unsaid(passage, written)
            else:
                quotes = [] if wrote_prose and place not in failed else list(passage.quotes)
            for quote in quotes:
                yield self._show(
                    place, Sentence(quote, "quoted", (Citation(passage.paper.id, quote),))
                )
        if not wrote_prose:
            self.shown.sort(key=lambda shown: shown[0] or 0)

    def _show(self, place: int | None, sentence: Sentence) -> Sentence:
        self.shown.append((place, sentence))
        return sentence

    def _fall_back(self, error: ModelError) -> None:
        key = "writer_preparing" if isinstance(error, StillPreparing) else "writer_failed"
        self.notices.append(self._say(key, cause=error))
        self.writer_name = self.writer_name if self.shown else "quotes"

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._language, **values)


def with_headings(shown: list[tuple[int | None, Sentence]], brief: Brief) -> tuple[Sentence, ...]:
    """Each passage's heading goes on its first sentence."""
    sentences, last = [], None
    for place, sentence in shown:
        heading = brief.passages[place].heading if place is not None and place != last else None
        sentences.append(replace(sentence, heading=heading))
        last = place
    return tuple(sentences)


def _place(claim: Claim, sentence: Sentence, brief: Brief) -> int:
    supporting = [
        at for at, p in enumerate(brief.passages) if p.paper.id == sentence.citations[0].paper
    ]
    return next((number - 1 for number in claim.marked if number - 1 in supporting), supporting[0])


def _left_unsaid(passage: Passage, written: list[Sentence]) -> list[str]:
    """The quote that holds the asked fact, if the writer said something true but beside it."""
    said = {term for sentence in written for term in terms(sentence.text)}
    if not passage.answer or set(terms(passage.answer)) <= said:
        return []
    return [quote for quote in passage.quotes if passage.answer in quote][:1]


def _claims_nothing(claim: Claim, brief: Brief) -> bool:
    """A heading or lead-in may hold only framing words, and the question's own."""
    if not (claim.heading or claim.text.endswith((":", "："))) or claim.marked:
        return False
    if is_chinese(claim.text):
        return _CHINESE_FRAMING.fullmatch(claim.text) is not None
    held = set(terms(claim.text))
    rest = held - _FRAMING - set(terms(brief.question or ""))
    measured = any(figure.text[0].isdigit() for figure in figures(claim.text))
    return (
        not rest and not measured and (bool(held & _FRAMING) or (claim.heading and len(held) < 4))
    )
