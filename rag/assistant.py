"""Searches a library, and answers from it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, get_args

from citewell.rag.answers import Answer, Event, Step, Verdict
from citewell.rag.errors import InputError, ModelError
from citewell.rag.library.library import Library
from citewell.rag.records import Filters, Hit, Paper
from citewell.rag.retrieval.search import Method, Searcher
from citewell.rag.settings import WriterName
from citewell.rag.understanding.commands import CommandPlanner
from citewell.rag.understanding.plan import Plan
from citewell.rag.understanding.planner import Planner, checked_text, language_of
from citewell.rag.understanding.rewriting import standalone_english
from citewell.rag.writing.choice import WriterChoice

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import Runnable

_MOST_HITS = 10_000


class Assistant:
    """Keeps no chat of its own: pass earlier answers as `history`. Threads may share one.

    A `paper` is named by its id, title or method's name, or by "[2]" with a `history`.
    """

    def __init__(self, library: Library, writer: WriterName | None = None) -> None:
        if writer not in (None, *get_args(WriterName)):
            raise InputError(
                f"The writer is one of {', '.join(get_args(WriterName))}, not {writer!r}."
            )
        self.library = library
        self._shelf = shelf = library._shelf
        self._searcher = Searcher(shelf)
        self._choice = WriterChoice(shelf.settings, writer or shelf.settings.writer, shelf.progress)
        self._planner = Planner(self._searcher, self._rewrite if self.writer == "openai" else None)
        self._commands = CommandPlanner(self._searcher, self._planner)

    @property
    def writer(self) -> str:
        """`openai`, `local` or `quotes`: what `auto` came to."""
        return self._choice.name

    def search(
        self,
        question: str,
        k: int = 10,
        filters: Filters | None = None,
        *,
        only: Method | None = None,
        rerank: bool = True,
        history: Sequence[Answer] = (),
    ) -> list[Hit]:
        """The best `k` papers. Filters and Chinese in the question are read as `ask` reads them."""
        if not 1 <= k <= _MOST_HITS or only not in (None, *get_args(Method)):
            raise InputError(f"k runs from 1 to {_MOST_HITS:,}, and `only` is dense or keywords.")
        plan = self._planner.search(question, history, filters)
        if not plan.search_text:
            listed = self.library.papers(plan.filters, limit=k) if plan.filters else ()
            return [Hit(paper, 0.0) for paper in listed]
        found = self._searcher.search(plan.query, k, only, rerank)
        first = [Hit(paper, found[0].score + 1 if found else 1.0) for paper in plan.papers]
        return [*first, *(Hit(c.paper, c.score) for c in found if c.paper not in plan.papers)][:k]

    def stream(
        self, question: str, history: Sequence[Answer] = (), filters: Filters | None = None
    ) -> Iterator[Event]:
        """Events as the answer takes shape, and last the `Answer`. Close it to stop the work."""
        return self._run(lambda: self._planner.plan(question, history, filters))

    def ask(
        self, question: str, history: Sequence[Answer] = (), filters: Filters | None = None
    ) -> Answer:
        return self._finished(self.stream(question, history, filters))

    def check(self, claim: str, paper: str | Paper) -> Verdict:
        from citewell.rag.checking.checker import Checker
        from citewell.rag.text.sentences import split_sentences

        claim = checked_text(claim, "claim")
        source = paper if isinstance(paper, Paper) else self.paper(paper)
        checker = Checker(self._shelf.models, language_of(claim))
        verdicts = [checker.check(sentence, source) for sentence in split_sentences(claim)]
        return next((verdict for verdict in verdicts if not verdict.supported), verdicts[0])

    def paper(self, name: str) -> Paper:
        """The one paper of that id, title or method name."""
        return self._commands.one_paper(name)

    def summarize(self, paper: str, history: Sequence[Answer] = ()) -> Answer:
        return self._finished(self._run(lambda: self._commands.summary(paper, history)))

    def compare(
        self, papers: Sequence[str], columns: Sequence[str] = (), history: Sequence[Answer] = ()
    ) -> Answer:
        return self._finished(
            self._run(lambda: self._commands.comparison(papers, columns, history))
        )

    def similar(
        self,
        paper_or_text: str,
        k: int = 5,
        filters: Filters | None = None,
        history: Sequence[Answer] = (),
    ) -> Answer:
        return self._finished(
            self._run(lambda: self._commands.similar(paper_or_text, k, filters, history))
        )

    def survey(self, topic: str, filters: Filters | None = None) -> Answer:
        """Reports its steps to the library's `progress`."""
        return self._finished(self._run(lambda: self._planner.survey(topic, filters)))

    def warm_up(self) -> None:
        """For a server: loads the small models now, and the writer's in the background.

        Until the writer is ready, answers quote the papers instead of waiting for it.
        """
        self._choice.prepare_in_background()
        self.search("warm up")
        _ = self._chain, self._shelf.models.entailment
        with suppress(ModelError):  # an answer says so, and manages without it
            _ = self._shelf.models.reader

    def language_model(self) -> "BaseChatModel | None":
        """The writer's own model, unchecked; None for `quotes`."""
        if self.writer == "quotes":
            return None
        choice = self._choice
        return choice.endpoint.chat_model if self.writer == "openai" else choice.local_model

    @cached_property
    def _chain(self) -> "Runnable[Callable[[], Plan], Event]":
        from citewell.rag.chain import build_chain  # a search need not wait for LangChain's import

        return build_chain(self._searcher, self._choice)

    def _run(self, make_plan: Callable[[], Plan]) -> Iterator[Event]:
        from citewell.rag.chain import untraced

        return untraced(self._chain.stream(make_plan))

    def _finished(self, events: Iterator[Event]) -> Answer:
        progress = self._shelf.progress
        for event in events:
            if isinstance(event, Answer):
                answer = event
            elif isinstance(event, Step) and event.total:
                progress.advance(event.message, event.done, event.total)
            elif isinstance(event, Step):
                progress.note(event.message)
        return answer

    def _rewrite(self, question: str, earlier: Sequence[str]) -> str | None:
        return standalone_english(question, earlier, self._choice)
