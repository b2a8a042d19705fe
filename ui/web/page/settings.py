"""The Settings tab. A key goes from the browser to the server, and never back."""

from collections.abc import Iterator
from typing import get_args

import gradio as gr

from citewell.rag import CitewellError, Settings
from citewell.rag.errors import InputError
from citewell.rag.health import try_endpoint
from citewell.rag.settings import WriterName
from citewell.ui.web.failures import explain
from citewell.ui.web.page.context import Page, Updates, panel, user_of
from citewell.ui.web.page.endpoint_form import EndpointForm

_FIELDS = ("writer", "base_url", "model", "api_key")


class SettingsTab:
    def __init__(self, page: Page, tab: gr.Tab) -> None:
        self._page, self._desk, self._view, text = page, page.desk, page.view, page.text

        def heading(key: str) -> None:
            parts = {"title": text(key), "about": text(f"{key}_about")}
            panel(f"about-{key}", page.view.render("heading.html", **parts))

        with gr.Column(elem_classes=["sheet", "narrow"]):
            with gr.Column(elem_classes="box"):
                heading("writer")
                writers = [(text(f"choice_{name}"), name) for name in get_args(WriterName)]
                self._writer = gr.Radio(
                    writers, label=text("writer"), show_label=False, elem_id="writers"
                )
            with gr.Column(elem_classes="box"):
                heading("endpoint")
                self._url = gr.Textbox(
                    label=text("base_url"), placeholder=text("base_url_hint"), max_lines=1
                )
                self._model = gr.Textbox(label=text("model"), max_lines=1)
                self._key = gr.Textbox(label=text("api_key"), type="password")
            with gr.Row(elem_classes="buttons"):
                save = gr.Button(text("save"), variant="primary")
                test = gr.Button(text("test"))
                forget = gr.Button(text("forget_key"))
            self._outcome = panel("outcome")

        form = [self._writer, self._url, self._model, self._key]
        page.on([tab.select], self._visit, outputs=[*form, self._outcome])
        page.on([save.click], self._save, form, [*form, self._outcome])
        page.on([forget.click], self._forget, outputs=[*form, self._outcome])
        page.on([test.click], self._test, form, [self._outcome])

    def _visit(self, request: gr.Request) -> Updates:
        if self._page.access.may_configure(user_of(request)):
            return self._current() | {self._outcome: ""}
        return {self._outcome: self._view.note(self._page.text("not_yours"), ok=False)}

    def _save(self, request: gr.Request, *typed: str | None) -> Updates:
        try:
            form = self._form(request, *typed)
            current = self._desk.library.settings
            wanted = form.applied_to(current, self._view.language)
            Settings.save(self._desk.library.path, **form.changes(current))
        except CitewellError as error:
            return {self._outcome: self._view.note(str(error), ok=False)}
        self._desk.reload_settings()
        return self._outcome_of(wanted)

    def _forget(self, request: gr.Request) -> Updates:
        self._require_permission(request)
        Settings.save(self._desk.library.path, api_key=None)
        before = self._desk.library.settings
        self._desk.reload_settings(before.writer)  # which may have come from --writer
        return self._outcome_of(before.model_copy(update={"api_key": None}))

    def _test(self, request: gr.Request, *typed: str | None) -> Iterator[str]:
        view = self._view
        yield view.render("loading.html")
        try:
            form = self._form(request, *typed)
            settings = form.applied_to(self._desk.library.settings, view.language)
            if not settings.has_endpoint:
                raise InputError(view.text("no_endpoint"))
            try_endpoint(settings)
        except Exception as error:
            yield view.note(explain(error, view.language), ok=False)
        else:
            yield view.note(view.text("connected", model=settings.model), ok=True)

    def _form(self, request: gr.Request, *typed: str | None) -> EndpointForm:
        self._require_permission(request)
        return EndpointForm(*(value or "" for value in typed))

    def _require_permission(self, request: gr.Request) -> None:
        if not self._page.access.may_configure(user_of(request)):
            raise InputError(self._page.text("not_yours"))

    def _outcome_of(self, wanted: Settings) -> Updates:
        """The environment outranks the file, so what was saved may not be what holds."""
        text, settings = self._page.text, self._desk.library.settings
        lost = [text(name) for name in _FIELDS if getattr(settings, name) != getattr(wanted, name)]
        message = text("overridden", names=", ".join(lost)) if lost else text("saved")
        return self._current() | {self._outcome: self._view.note(message, ok=not lost)}

    def _current(self) -> Updates:
        settings = self._desk.library.settings
        hint = self._page.text("key_stored" if settings.api_key else "key_absent")
        return {
            self._writer: settings.writer,
            self._url: settings.base_url or "",
            self._model: settings.model,
            self._key: gr.update(value="", placeholder=hint),
        }
