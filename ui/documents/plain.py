"""An answer for the terminal."""

from citewell.rag import Answer, Paper
from citewell.rag.answering.layout import MOST_LISTED, describe_filters
from citewell.rag.answers import Survey
from citewell.rag.messages import say
from citewell.ui.credits import byline

_BAR_WIDTH = 30


def plain_text(answer: Answer) -> str:
    def section(key: str, lines: list[str]) -> str:
        return "\n".join([f"{say(key, answer.language)}:", *lines]) if lines else ""

    survey = answer.survey
    listed = answer.papers if answer.sentences else answer.papers[:MOST_LISTED]
    parts = [
        answer.text,
        section("by_year", year_bars(survey) if survey else []),
        section("references", [f"[{n}] {_reference(p)}" for n, p in enumerate(listed, 1)]),
        section(
            "borderline",
            [f"- {p.label}" for p in survey.borderline[:MOST_LISTED]] if survey else [],
        ),
        section("nearest", [f"- {_reference(paper)}" for paper in answer.nearest]),
        section("withheld", [f"- {each.text} ({each.reason})" for each in answer.withheld]),
        _scope(answer),
    ]
    return "\n\n".join(filter(None, parts))


def year_bars(survey: Survey) -> list[str]:
    shares = [year.papers / year.total for year in survey.years]
    return [
        f"{year.year} {'█' * round(_BAR_WIDTH * share / (max(shares) or 1)):<{_BAR_WIDTH}} "
        f"{share:.1%} ({year.papers:,}/{year.total:,})"
        for year, share in zip(survey.years, shares, strict=True)
    ]


def _reference(paper: Paper) -> str:
    return " — ".join(filter(None, [paper.label, byline(paper), paper.link, f"id: {paper.id}"]))


def _scope(answer: Answer) -> str:
    language, filters = answer.language, describe_filters(answer.filters, answer.language)
    parts = [
        filters and say("filters_used", language, filters=filters),
        answer.search_text and say("search_terms", language, text=answer.search_text[:200]),
        answer.sentences and say("writer_used", language, writer=answer.writer),
    ]
    return " · ".join(str(part) for part in parts if part)
