"""Puts the parts of a reply together: numbers the citations, and writes the plain text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from citewell.rag.answers import Answer, Language, Sentence, Status
from citewell.rag.messages import say
from citewell.rag.records import Filters, Paper
from citewell.rag.understanding.plan import Plan

MOST_LISTED = 100


def reply(plan: Plan, writer: str, status: Status, **parts: Any) -> Answer:
    """An answer to `plan` from the `Answer` fields in `parts`."""
    notices = [*plan.notices, *parts.pop("notices", ())]
    if plan.language == "zh" and plan.search_text:
        notices.append(say("search_terms", "zh", text=plan.search_text[:200]))
    answer = Answer(
        question=plan.question,
        status=status,
        writer=writer,
        text="",
        language=plan.language,
        search_text=plan.search_text,
        filters=plan.filters,
        notices=tuple(dict.fromkeys(notices)),
        **parts,
    )
    return replace(answer, text="\n\n".join(filter(None, [answer.lead, *_body(answer)])))


def cited_papers(sentences: Iterable[Sentence], known: Iterable[Paper]) -> tuple[Paper, ...]:
    """The papers in the order in which they are first cited."""
    by_id = {paper.id: paper for paper in known}
    cited = (citation.paper for sentence in sentences for citation in sentence.citations)
    return tuple(by_id[paper_id] for paper_id in dict.fromkeys(cited))


def marked(sentence: Sentence, numbers: Mapping[str, int]) -> str:
    """The sentence with its citation markers, and in quotation marks if it is the paper's own."""
    markers = "".join(f"[{n}]" for n in sorted({numbers[c.paper] for c in sentence.citations}))
    text = f"“{sentence.text}”" if sentence.check == "quoted" else sentence.text
    return f"{text} {markers}".strip()


def describe_filters(filters: Filters, language: Language) -> str:
    years = [describe_years(span, language) for span in filters.years]
    groups = (filters.venues, years, filters.authors, filters.areas)
    return "; ".join(" / ".join(group) for group in groups if group)


def describe_years(span: tuple[int, int], language: Language) -> str:
    first, last = span
    key = (
        "since" if last >= 9999 else "until" if first <= 0 else "one" if first == last else "range"
    )
    return say(f"years_{key}", language, first=first, last=last)


def _body(answer: Answer) -> list[str]:
    numbers = answer.numbers()
    if answer.survey and answer.survey.themes:
        return [
            "\n".join(
                [
                    f"{theme.name} ({len(theme.lines)})",
                    *(marked(sentence, numbers) for sentence in theme.overview),
                    *(f"- {marked(line, numbers)}" for line in theme.lines),
                ]
            )
            for theme in answer.survey.themes
        ]
    if answer.table:
        blank = say("cell_not_stated", answer.language)
        return [
            "\n".join(
                [f"[{numbers[row.paper]}] {answer.papers[numbers[row.paper] - 1].label}"]
                + [
                    f"  {column}: {marked(cell, numbers) if cell else blank}"
                    for column, cell in zip(answer.table.columns, row.cells, strict=True)
                ]
            )
            for row in answer.table.rows
        ]
    if answer.sentences:
        return _paragraphs(answer.sentences, numbers)
    if answer.lead.endswith(("[1].", "[1]。")):
        return []
    listed = enumerate(answer.papers[:MOST_LISTED], 1)
    return ["\n".join(f"- {paper.label} [{number}]" for number, paper in listed)]


def _paragraphs(sentences: Sequence[Sentence], numbers: Mapping[str, int]) -> list[str]:
    paragraphs: list[str] = []
    for sentence in sentences:
        if sentence.heading or not paragraphs:
            paragraphs.append(f"{sentence.heading}\n" if sentence.heading else "")
        paragraphs[-1] += f"{marked(sentence, numbers)} "
    return [paragraph.rstrip() for paragraph in paragraphs]
