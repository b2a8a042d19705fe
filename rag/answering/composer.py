"""Stands between every writer and the reader: checks each claim, and cites or withholds it."""

from collections.abc import Iterator
from dataclasses import replace

from citewell.rag.answers import Citation, Draft, Language, Sentence, Withheld
from citewell.rag.checking.checker import Checker
from citewell.rag.checking.claims import claims_nothing, judge
from citewell.rag.errors import ModelError
from citewell.rag.messages import say
from citewell.rag.models.catalogue import Models
from citewell.rag.text.quantities import figures
from citewell.rag.text.words import is_chinese, terms
from citewell.rag.writing.briefs import Brief, Passage, QuotesWriter, Writer
from citewell.rag.writing.choice import StillPreparing, WriterChoice
from citewell.rag.writing.replies import Claim

_DECLINED = "NOT_STATED"  # the prompt's word for "no source answers this"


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
        failed: set[int] = set()  # the passages that a withheld sentence cited
        try:
            yield from self._written(brief, failed)
        except ModelError as error:
            self._fall_back(error)
            failed = set(range(len(brief.passages)))
        self.declined = self.declined and not self.shown and brief.question is not None
        if not self.declined:
            yield from self._quotes(brief, failed)
        in_english = not all(is_chinese(sentence.text) for sentence in self.sentences)
        if self._language == "zh" and self.writer_name != "openai" and in_english:
            self.notices.append(say("english_findings", "zh"))

    def _written(self, brief: Brief, failed: set[int]) -> Iterator[Draft | Sentence | Withheld]:
        lead_in: list[Sentence] = []  # shown only once a sentence follows it
        for claim in self._writer.write(brief):
            if isinstance(claim, Draft):
                if not _DECLINED.startswith(claim.text):
                    yield claim
            elif _DECLINED in claim.text:
                self.declined = True
            elif claims_nothing(claim, brief):
                lead_in = [Sentence(claim.text, "unchecked")] if brief.question else []
            elif terms(claim.text):
                verdict = judge(claim, brief, self._checker)
                if isinstance(verdict, Withheld):
                    failed.update(number - 1 for number in claim.marked)
                    self.withheld.append(verdict)
                    yield verdict
                elif brief.question is None or verdict not in self.sentences:
                    yield from (self._show(None, sentence) for sentence in lead_in)
                    yield self._show(_place(claim, verdict, brief), verdict)
                    lead_in = []

    def _quotes(self, brief: Brief, failed: set[int]) -> Iterator[Sentence]:
        """The paper's own words, wherever no written sentence has stood in for them."""
        # A model that saw all the papers at once may rightly have left some out.
        chose = bool(self.shown and brief.question) and self.writer_name == "openai"
        for place, passage in enumerate(brief.passages):
            if chose and place not in failed:
                continue
            written = [
                sentence
                for own, sentence in self.shown
                if own == place or (brief.question and _cites(sentence, passage))
            ]
            for quote in _left_unsaid(passage, written) if written else passage.quotes:
                citation = Citation(passage.paper.id, quote)
                yield self._show(place, Sentence(quote, "quoted", (citation,)))
        if not chose:
            self.shown.sort(key=lambda shown: shown[0] or 0)

    def _show(self, place: int | None, sentence: Sentence) -> Sentence:
        self.shown.append((place, sentence))
        return sentence

    def _fall_back(self, error: ModelError) -> None:
        key = "writer_preparing" if isinstance(error, StillPreparing) else "writer_failed"
        self.notices.append(say(key, self._language, cause=error))
        self.writer_name = self.writer_name if self.shown else "quotes"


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
    if said <= set(terms(passage.question)):  # it only echoed the question
        return [quote for quote in passage.quotes if all(quote != own.text for own in written)]
    answer = passage.answer or ""
    stated = {figure.value for sentence in written for figure in figures(sentence.text)}
    asked = {figure.value for figure in figures(answer)}
    is_said = asked <= stated if asked else 2 * len(said & set(terms(answer))) >= len(terms(answer))
    return [] if is_said else [quote for quote in passage.quotes if answer in quote][:1]


def _cites(sentence: Sentence, passage: Passage) -> bool:
    return any(citation.paper == passage.paper.id for citation in sentence.citations)
