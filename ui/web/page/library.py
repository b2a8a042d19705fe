"""The Library tab."""

import json
import math
from typing import Any

import gradio as gr

from citewell.rag import Assistant, Filters, Paper
from citewell.ui.web.page.context import Page, Updates, panel
from citewell.ui.web.page.filters import FilterControls, filters_from

_A_PAGE = 20
_MOST_HITS = 100


class LibraryTab:
    def __init__(self, page: Page, tab: gr.Tab) -> None:
        self._page, self._desk, text = page, page.desk, page.text
        with gr.Column(elem_classes="sheet"):
            with gr.Row(elem_id="searching"):
                query = gr.Textbox(
                    label=text("search"),
                    placeholder=text("search_hint"),
                    show_label=False,
                    container=False,
                    max_lines=1,
                    elem_id="query",
                )
                search = gr.Button(text("search"), variant="primary")
            self._filters = FilterControls(page, "library")
            self._chips = panel("library-chips")
            self._shelf = panel("shelf", page.view.render("loading.html"))

        inputs, outputs = [query, *self._filters.inputs], [self._shelf, self._chips]
        asked = [query.submit, search.click, *self._filters.changes]
        page.on(asked, self._first_page, inputs, outputs, trigger_mode="always_last")
        page.on([tab.select], self._visit, inputs, [*outputs, *self._filters.inputs])
        page.on([page.action("turn_page")], self._turn_page, inputs, outputs)
        page.on([page.action("remove")], self._remove, inputs, outputs, trigger_mode="multiple")

    def _visit(self, query: str, *controls: Any) -> Updates:
        return self._first_page(query, *controls) | self._filters.choices()

    def _first_page(self, query: str, *controls: Any) -> Updates:
        return self._showing(query, filters_from(controls), 1)

    def _turn_page(self, click: gr.EventData, query: str, *controls: Any) -> Updates:
        return self._showing(query, filters_from(controls), int(click.page))

    def _remove(self, click: gr.EventData, query: str, *controls: Any) -> Updates:
        [paper] = self._desk.library.remove([str(click.paper)])
        self._page.notify("removed", paper=paper.label)
        return self._showing(query, filters_from(controls), int(click.page))

    def _showing(self, query: str, filters: Filters, number: int) -> Updates:
        assistant, query = self._desk.assistant(), (query or "").strip()
        holdings = assistant.library.holdings(filters)
        hits = [hit.paper for hit in assistant.search(query, _MOST_HITS, filters)] if query else []
        total = len(hits) if query else holdings.papers
        pages = max(1, math.ceil(total / _A_PAGE))
        number = min(max(number, 1), pages)
        start = (number - 1) * _A_PAGE
        papers = hits[start:][:_A_PAGE] if query else _newest(assistant, filters, total - start)
        shelf = self._page.view.render(
            "shelf.html",
            query=query,
            papers=papers,
            total=total,
            page=number,
            pages=pages,
            holdings=holdings,
            filters=json.dumps(filters.to_json()),
            sample=self._desk.is_sample(assistant.library),
        )
        return {self._shelf: shelf, self._chips: self._filters.chips(filters)}


def _newest(assistant: Assistant, filters: Filters, end: int) -> list[Paper]:
    """The page of papers that ends at `end` in the order of adding, latest first."""
    start = max(0, end - _A_PAGE)
    return list(assistant.library.papers(filters, offset=start, limit=end - start))[::-1]
