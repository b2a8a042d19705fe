"""The way of a question, as one streaming LangChain runnable: understand, retrieve, write."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables import Runnable, RunnableGenerator, RunnableLambda
from langsmith import tracing_context

from citewell.rag.answering.catalogue import Catalogue
from citewell.rag.answering.questions import answer_question
from citewell.rag.answering.selection import named_papers, select
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Event, Survey
from citewell.rag.digests.comparison import compare
from citewell.rag.digests.similar import similar
from citewell.rag.digests.summary import summarize
from citewell.rag.digests.survey import survey
from citewell.rag.retrieval.search import Candidate, Query, Searcher
from citewell.rag.understanding.plan import Plan
from citewell.rag.writing.choice import WriterChoice

Retrieved = tuple[Turn, list[Candidate]]


class PaperRetriever(BaseRetriever):
    """Hybrid search as a LangChain retriever: a document for each paper, best first."""

    searcher: Searcher
    k: int = 10

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun, **narrowing: Any
    ) -> list[Document]:
        return [
            Document(each.paper.text, id=each.paper.id, metadata={"candidate": each})
            for each in self.searcher.search(Query(query, **narrowing), self.k)
        ]


def build_chain(searcher: Searcher, choice: WriterChoice) -> Runnable[Callable[[], Plan], Event]:
    """Takes what makes the plan, so that a question and a command run the same steps."""
    retriever = PaperRetriever(searcher=searcher)

    def understand(make_plan: Callable[[], Plan]) -> Turn:
        plan = make_plan()
        absent = Catalogue(searcher.shelf, plan, choice.name).partly_covered()
        return Turn(replace(plan, notices=(*plan.notices, *absent)), searcher, choice)

    def retrieve(turn: Turn) -> Retrieved:
        plan, query = turn.plan, turn.plan.query
        if plan.intent not in ("fact", "find") or not query.text or named_papers(searcher, plan):
            return turn, []
        documents = retriever.invoke(query.text, filters=query.filters, chinese=query.chinese)
        return turn, [document.metadata["candidate"] for document in documents]

    def write(retrieved: Iterator[Retrieved]) -> Iterator[Event]:
        for turn, candidates in retrieved:
            yield from _respond(turn, candidates)

    return RunnableLambda(understand) | RunnableLambda(retrieve) | RunnableGenerator(write)


def untraced(events: Iterator[Event]) -> Iterator[Event]:
    """Keeps a LangSmith variable left by another project from uploading anything.

    The switch is set for each step, because a server may take each from a different thread.
    """
    while True:
        with tracing_context(enabled=False):
            event = next(events, None)
        if event is None:
            return
        yield event


def _respond(turn: Turn, candidates: list[Candidate]) -> Iterator[Event]:
    plan, papers = turn.plan, turn.shelf.store.count()
    catalogue = Catalogue(turn.shelf, plan, turn.choice.name)
    if plan.intent == "chat":
        yield turn.reply("chat", lead=turn.say("help", count=papers))
    elif not papers:
        yield turn.reply("no_match", lead=turn.say("empty_library"))
    elif refusal := catalogue.not_covered():
        nothing = Survey(plan.search_text, 0, (), (), ()) if plan.intent == "survey" else None
        yield replace(refusal, notices=(), survey=nothing)
    elif plan.intent in ("list", "count", "holdings", "authors"):
        yield catalogue.answer()
    elif plan.intent in ("survey", "topic_count", "trend"):
        yield from survey(turn)
    elif plan.intent == "unclear":
        key = "ambiguous" if plan.papers else "unknown_paper" if plan.search_text else "which_paper"
        yield turn.reply("no_match", lead=turn.say(key, name=plan.search_text), nearest=plan.papers)
    elif plan.intent == "summarize":
        yield from summarize(turn)
    elif plan.intent == "compare":
        yield from compare(turn)
    elif plan.intent == "similar":
        yield from similar(turn)
    else:
        yield from answer_question(turn, select(turn.searcher, plan, candidates))
