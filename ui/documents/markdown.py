"""An answer as Markdown, in which only the papers' own links are live."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from citewell.ingest.cleaning.formulas import find_formulas
from citewell.rag import Answer, Paper, Sentence
from citewell.rag.answering.layout import marked
from citewell.rag.messages import say
from citewell.ui.bibliography import bibtex
from citewell.ui.credits import byline
from citewell.ui.documents.outline import paragraphs, scope

_SYNTAX = re.compile(r"[\\`*_\[\]<>|#~$&]|^[-+=]+$")
# Some viewers link an address even when it is escaped, but none does inside a code span.
_ADDRESS = re.compile(r"://|[A-Za-z0-9]\.[A-Za-z]{2}|\w@\w|mailto:")
_WORD = re.compile(r"[!-~]+")
_UNSAFE_TEX = re.compile(r"\][(\[:]|<[A-Za-z/!?]|[`|]|\\(?:href|url|includegraphics|html)")


def markdown_text(answer: Answer) -> str:
    def section(key: str, blocks: Iterable[str]) -> list[str]:
        body = "\n".join(blocks)
        return [f"## {say(key, answer.language)}", body] if body else []

    survey = answer.survey
    shares = [
        (str(each.year), f"{each.papers:,} / {each.total:,}", f"{each.papers / each.total:.1%}")
        for each in (survey.years if survey else ())
    ]
    withheld = (f"- {_text(each.text)} ({_text(each.reason)})" for each in answer.withheld)
    blocks = [
        f"# {_text(answer.question)}",
        _text(answer.lead),
        *_body(answer),
        *(f"> {_text(notice)}" for notice in answer.notices),
        _text(" · ".join(scope(answer))),
        *section("by_year", _table([say("years", answer.language), "n / N", "%"], shares)),
        *section("references", (f"{n}. {_reference(p)}" for n, p in enumerate(answer.papers, 1))),
        *section("borderline", (f"- {_reference(p)}" for p in survey.borderline) if survey else ()),
        *section("nearest", (f"- {_reference(paper)}" for paper in answer.nearest)),
        *section("withheld", withheld),
        *(["## BibTeX", _fenced(bibtex(answer.papers))] if answer.papers else []),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _body(answer: Answer) -> Iterator[str]:
    numbers = answer.numbers()
    labels = {paper.id: _text(paper.label) for paper in answer.papers}
    if answer.survey:
        for theme in answer.survey.themes:
            yield f"## {_text(theme.name)} ({len(theme.lines)})"
            yield _sentences(theme.overview, numbers)
            yield "\n".join(
                f"- **{labels[line.citations[0].paper]}**: {_sentences([line], numbers)}"
                for line in theme.lines
            )
    elif answer.table:
        blank = f"*{say('cell_not_stated', answer.language)}*"
        rows = [
            [f"{labels[row.paper]} [{numbers[row.paper]}]"]
            + [_sentences([cell], numbers) if cell else blank for cell in row.cells]
            for row in answer.table.rows
        ]
        yield "\n".join(_table(["", *map(_text, answer.table.columns)], rows))
    else:
        for own in paragraphs(answer.sentences):
            heading = f"**{_text(own[0].heading)}**: " if own[0].heading else ""
            yield heading + _sentences(own, numbers)


def _sentences(sentences: Iterable[Sentence], numbers: Mapping[str, int]) -> str:
    return " ".join(marked(replace(each, text=_text(each.text)), numbers) for each in sentences)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    lines = [header, ["---"] * len(header), *rows] if rows else []
    return [f"| {' | '.join(cells)} |" for cells in lines]


def _reference(paper: Paper) -> str:
    link = paper.link and f"<{quote(paper.link, safe=':/?#@&=+,;%()')}>"
    return " — ".join(filter(None, [_text(paper.label), _text(byline(paper, None)), link]))


def _fenced(entries: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", entries))])
    return f"{fence}bibtex\n{entries}{fence}"


def _text(text: str) -> str:
    """One line that reads as typed. A harmless formula is kept for viewers that draw it."""
    text, written, position = " ".join(text.split()), "", 0
    for start, end, tex in find_formulas(text):
        if not (_UNSAFE_TEX.search(tex) or _ADDRESS.search(tex)):
            written += f"{_escaped(text[position:start])}${tex.strip()}$"
            position = end
    return written + _escaped(text[position:])


def _escaped(text: str) -> str:
    def word(match: re.Match[str]) -> str:
        if _ADDRESS.search(match[0]):
            return "`{}`".format(match[0].replace("`", "%60").replace("|", "%7C"))
        return _SYNTAX.sub(r"\\\g<0>", match[0])

    # A leading "1." would start a list.
    return re.sub(r"^(\d+)([.)])(?= )", r"\1\\\2", _WORD.sub(word, text))
