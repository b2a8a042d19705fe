"""Plans for the commands that take papers as arguments, where a name must mean one paper."""

from collections.abc import Sequence
from dataclasses import replace

from citewell.rag.answers import Answer
from citewell.rag.errors import InputError
from citewell.rag.messages import say
from citewell.rag.records import Filters, Paper
from citewell.rag.retrieval.search import Searcher
from citewell.rag.text.words import terms
from citewell.rag.understanding.plan import Intent, Plan
from citewell.rag.understanding.planner import Planner, checked_text, language_of
from citewell.rag.understanding.references import numbered_papers

_MOST_CANDIDATES = 10
_MOST_SIMILAR = 50
_LONGEST_NAME = 4  # words; more that name no paper are a description to compare with


class CommandPlanner:
    def __init__(self, searcher: Searcher, planner: Planner) -> None:
        self._shelf, self._vocabulary, self._planner = searcher.shelf, searcher.vocabulary, planner

    def one_paper(self, name: str) -> Paper:
        papers = self._candidates(name, ())
        if len(papers) == 1:
            return papers[0]
        lead = say("ambiguous" if papers else "unknown_paper", language_of(name), name=name[:200])
        raise InputError("\n".join([lead, *(f"  {paper.id}  {paper.label}" for paper in papers)]))

    def summary(self, name: str, history: Sequence[Answer]) -> Plan:
        return self._about("summarize", [name], history)

    def comparison(
        self, names: Sequence[str], columns: Sequence[str], history: Sequence[Answer]
    ) -> Plan:
        plan = self._about("compare", names, history)
        named = tuple(checked_text(column, "column") for column in columns)
        return replace(plan, columns=named)

    def similar(
        self, text: str, most: int, filters: Filters | None, history: Sequence[Answer]
    ) -> Plan:
        if not 1 <= most <= _MOST_SIMILAR:
            raise InputError(f"k runs from 1 to {_MOST_SIMILAR}.")
        plan = replace(
            self._about("similar", [text], history), most=most, filters=filters or Filters()
        )
        if not plan.papers and len(terms(text)) > _LONGEST_NAME:
            english = self._planner.english(checked_text(text))
            return replace(plan, intent="similar", question=text, search_text=english)
        return plan

    def _about(self, intent: Intent, names: Sequence[str], history: Sequence[Answer]) -> Plan:
        language = history[-1].language if history else language_of(" ".join(names))
        plan = Plan(question=f"{intent} {', '.join(names)}", language=language, intent=intent)
        papers: list[Paper] = []
        for name in names:
            found = self._candidates(name, history)
            if len(found) != 1:
                return replace(plan, intent="unclear", papers=tuple(found), search_text=name[:200])
            papers += found
        labels = "; ".join(paper.label for paper in papers)
        question = f"{say(f'request_{intent}', language)} {labels}"
        return replace(plan, question=question, papers=tuple(dict.fromkeys(papers)))

    def _candidates(self, name: str, history: Sequence[Answer]) -> list[Paper]:
        name = checked_text(name, "paper's name")
        if paper := self._shelf.store.get(name):
            return [paper]
        if len(name) < 20 and (
            numbered := numbered_papers(f"[{name}]" if name.isdigit() else name, history)[0]
        ):
            return numbered
        if called := self._vocabulary.papers_called(name):
            return called[:_MOST_CANDIDATES]
        for field in ("title", "text"):  # part of a title, then a name that an abstract uses
            if entries := self._shelf.keywords.holding([tuple(terms(name))], field):
                return list(self._shelf.store.by_entry(entries[:_MOST_CANDIDATES]).values())
        return []
