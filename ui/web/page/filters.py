"""The venue, year, area and author controls, which the chat and the library each have."""

from collections.abc import Sequence
from typing import Any

import gradio as gr

from citewell.rag import Filters
from citewell.ui.web.operations import Narrowing
from citewell.ui.web.page.context import Page, Updates

_MOST_CHOICES = 300  # the commonest; any other can be typed
_FIELDS = ("venues", "years", "years", "areas", "authors")  # what each control sets


class FilterControls:
    def __init__(self, page: Page, name: str) -> None:
        self._page, self._name, text = page, name, page.text
        # Custom values also spare a page that outlives a restart from Gradio's check of choices.
        options: dict[str, Any] = {"allow_custom_value": True, "min_width": 110}
        several: dict[str, Any] = options | {"multiselect": True, "value": [], "scale": 3}
        with gr.Row(elem_id=f"{name}-filters", elem_classes="filters"):
            self._venues = gr.Dropdown(label=text("venue"), **several)
            self._since = gr.Dropdown(label=text("since"), scale=2, **options)
            self._until = gr.Dropdown(label=text("until"), scale=2, **options)
            self._areas = gr.Dropdown(label=text("area"), **several)
            self._author = gr.Textbox(label=text("author"), max_lines=1, scale=3, min_width=110)
        self.inputs: list[Any] = [self._venues, self._since, self._until, self._areas, self._author]
        [cleared] = page.on([page.action("unfilter")], self._clear, outputs=self.inputs)
        # A list of several values reports a `change` even when only its choices are renewed.
        self.changes = [
            self._venues.input,
            self._areas.input,
            self._since.change,
            self._until.change,
            self._author.change,
            cleared.then,
        ]

    def choices(self) -> Updates:
        held = self._page.desk.assistant().library.holdings()
        years = ["", *map(str, sorted(held.years, reverse=True))]
        dated = [(year or self._page.text("any_year"), year) for year in years]
        return {
            self._venues: gr.update(choices=list(held.venues)[:_MOST_CHOICES]),
            self._since: gr.update(choices=dated),
            self._until: gr.update(choices=dated),
            self._areas: gr.update(choices=list(held.areas | held.subareas)[:_MOST_CHOICES]),
        }

    def chips(self, filters: Filters) -> str:
        return self._page.view.render("chips.html", filters=filters, controls=self._name)

    def _clear(self, click: gr.EventData) -> list[Any]:
        """Clears the field that the chip names, or all of them."""
        blanks: list[Any] = [[], None, None, [], ""]
        return [
            blank if click.controls == self._name and click.field in (field, "") else gr.skip()
            for field, blank in zip(_FIELDS, blanks, strict=True)
        ]


def filters_from(values: Sequence[Any]) -> Filters:
    """The filters that the controls' values mean. What is not yet a year is no bound."""
    venues, since, until, areas, author = values
    first, last = _year(since) or 0, _year(until) or 9999
    return Narrowing(
        venues=venues or (),
        years=((min(first, last), max(first, last)),) if (first, last) != (0, 9999) else (),
        areas=areas or (),
        authors=(author.strip(),) if author and author.strip() else (),
    ).filters()


def _year(typed: object) -> int | None:
    digits = str(typed).strip()
    return int(digits) if len(digits) == 4 and digits.isdecimal() else None
