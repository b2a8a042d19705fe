"""The Add papers tab: files, pasted text, and fetching from a service."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import gradio as gr

from citewell import ingest
from citewell.ingest.limits import MEGABYTE
from citewell.ingest.sources.search import SEARCH_LIMIT
from citewell.rag import Progress
from citewell.rag.errors import InputError
from citewell.ui.web.failures import explain
from citewell.ui.web.guard import UPLOAD_BYTES
from citewell.ui.web.page.context import Page, Updates, panel
from citewell.ui.web.page.jobs import Jobs


class AddingTab:
    def __init__(self, page: Page, tab: gr.Tab) -> None:
        self._page, self._desk, self._jobs, text = page, page.desk, Jobs(), page.text

        def heading(key: str, **values: object) -> None:
            parts = {"title": text(key), "about": text(f"{key}_about", **values)}
            panel(f"about-{key}", page.view.render("heading.html", **parts))

        with gr.Column(elem_classes="sheet"):
            with gr.Row(elem_id="ways"):
                with gr.Column(elem_classes="box"):
                    heading("files", limit=UPLOAD_BYTES // MEGABYTE)
                    self._files = gr.File(
                        label=text("files"), show_label=False, file_count="multiple", elem_id="drop"
                    )
                with gr.Column(elem_classes="box"):
                    heading("paste")
                    self._pasted = gr.Textbox(
                        label=text("paste"), show_label=False, lines=7, max_lines=7
                    )
                    add = gr.Button(text("add_text"), variant="primary")
                with gr.Column(elem_classes="box"):
                    heading("fetch", limit=SEARCH_LIMIT)
                    sources = [(text(f"source_{name}"), name) for name in ingest.SOURCES]
                    source = gr.Dropdown(sources, label=text("source"), filterable=False)
                    with gr.Row():
                        query = gr.Textbox(label=text("fetch_query"), max_lines=1, scale=2)
                        limit = gr.Textbox(label=text("at_most"), max_lines=1, min_width=70)
                    fetch = gr.Button(text("fetch"), variant="primary")
            with gr.Row(elem_id="defaults"):
                venue = gr.Textbox(label=text("default_venue"), max_lines=1)
                year = gr.Textbox(label=text("default_year"), max_lines=1)
            self._report = panel("report")
            stop = gr.Button(text("stop"), elem_id="stop-adding")

        outputs = [self._report, self._files, self._pasted]
        page.on([self._files.upload], self._add_files, [self._files, venue, year], outputs)
        page.on([add.click], self._add_text, [self._pasted, venue, year], outputs)
        page.on([fetch.click, query.submit], self._fetch, [source, query, limit], outputs)
        page.on([stop.click], self._stop, outputs=[self._report])

    def _add_files(
        self, request: gr.Request, paths: list[str] | None, venue: str, year: str
    ) -> Iterator[Updates]:
        uploads = [Path(path) for path in paths or ()]

        def add(progress: Progress) -> ingest.AddReport:
            try:
                report = ingest.add(
                    self._desk.library,
                    uploads,
                    venue=(venue or "").strip() or None,
                    year=self._number(year, "bad_year", 1500, 2099),
                    progress=progress,
                )
            finally:
                for upload in uploads:
                    with suppress(OSError):
                        upload.unlink()
            return _by_file_name(report, uploads)

        yield from self._run(request, add)
        yield {self._files: None}

    def _add_text(
        self, request: gr.Request, pasted: str, venue: str, year: str
    ) -> Iterator[Updates]:
        def add(progress: Progress) -> ingest.AddReport:
            if not (pasted or "").strip():
                raise InputError(self._page.text("nothing_pasted"))
            return ingest.add_text(
                self._desk.library,
                pasted,
                venue=(venue or "").strip() or None,
                year=self._number(year, "bad_year", 1500, 2099),
                progress=progress,
            )

        yield from self._run(request, add)

    def _fetch(self, request: gr.Request, source: str, query: str, limit: str) -> Iterator[Updates]:
        def fetch(progress: Progress) -> ingest.AddReport:
            most = self._number(limit, "bad_limit", 1, 1_000_000)
            library = self._desk.library
            return ingest.fetch(library, source, query or "", limit=most, progress=progress)

        yield from self._run(request, fetch)

    def _run(
        self, request: gr.Request, work: Callable[[Progress], ingest.AddReport]
    ) -> Iterator[Updates]:
        view = self._page.view
        if self._jobs.of(request):
            self._page.notify("still_adding")
            yield gr.skip()
            return
        reports: list[ingest.AddReport] = []
        with self._jobs.start(request) as job:
            for _ in job.watch(lambda: reports.append(work(job))):
                yield {self._report: view.render("adding.html", step=job.step, notes=job.notes)}
            if reports:
                outcome = view.render("report.html", report=reports[0], notes=job.notes)
            elif job.failure:
                outcome = view.note(explain(job.failure, view.language), ok=False)
            else:
                outcome = view.note(view.text("adding_stopped"), ok=True)
            yield {self._report: outcome}

    def _stop(self, request: gr.Request) -> object:
        return gr.skip() if self._jobs.stop(request) else ""

    def _number(self, typed: str | None, complaint: str, least: int, most: int) -> int | None:
        digits = (typed or "").strip()
        if digits and not (digits.isdecimal() and len(digits) < 9 and least <= int(digits) <= most):
            raise InputError(self._page.text(complaint, least=least, most=most))
        return int(digits) if digits else None


def _by_file_name(report: ingest.AddReport, uploads: list[Path]) -> ingest.AddReport:
    """The report without the server's temporary folders."""

    def named(entry: ingest.Skipped) -> ingest.Skipped:
        source = entry.source
        for upload in uploads:
            source = source.removeprefix(f"{upload.parent}{os.sep}")
        return replace(entry, source=source)

    skipped, unreadable = map(named, report.skipped), map(named, report.unreadable)
    return replace(report, skipped=list(skipped), unreadable=list(unreadable))
