"""A comparison, a survey or a list of papers as CSV: a row for each paper."""

import csv
import io
import re

from citewell.rag import Answer
from citewell.rag.messages import say
from citewell.ui.credits import author_list

_PAPER_COLUMNS = ("number", "title", "authors", "venue", "year", "link")
_RUNS_AS_FORMULA = re.compile(r"^(?=\s*[=+@-])")


def csv_text(answer: Answer) -> str:
    columns, cells = _findings(answer)
    rows = [
        (number, paper.label, author_list(paper, None), paper.venue, paper.year, paper.link)
        + cells.get(paper.id, ())
        for number, paper in enumerate(answer.papers, 1)
    ]
    stream = io.StringIO()
    stream.write("\ufeff")  # without it, Excel reads UTF-8 as the system's code page
    csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
        [_RUNS_AS_FORMULA.sub("'", str(cell or "")) for cell in row]
        for row in [(*_PAPER_COLUMNS, *columns), *rows]
    )
    return stream.getvalue()


def _findings(answer: Answer) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
    """The further columns, and each paper's cells under them."""
    if answer.table:
        blank = say("cell_not_stated", answer.language)
        return answer.table.columns, {
            row.paper: tuple(cell.text if cell else blank for cell in row.cells)
            for row in answer.table.rows
        }
    if answer.survey and answer.survey.themes:
        return ("theme", "quote"), {
            line.citations[0].paper: (theme.name, line.text)
            for theme in answer.survey.themes
            for line in theme.lines
        }
    return (), {}
