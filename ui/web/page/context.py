"""What each tab is built from: the desk, the words, and the way to hear of a click."""

import functools
import html
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import gradio as gr
from pydantic import ValidationError

from citewell.ui.web.access import Access
from citewell.ui.web.desk import Desk
from citewell.ui.web.failures import explain
from citewell.ui.web.page.rendering import View

Updates = dict[Any, Any]  # new values, by component
_ACTIONS = ("ask", "open_chat", "delete_chat", "save_case", "unfilter", "turn_page", "remove")


class Page:
    """Draws the header. A click on any `data-action` element arrives as an event of the header."""

    def __init__(self, desk: Desk, access: Access, view: View, blocks: gr.Blocks) -> None:
        self.desk, self.access, self.view, self.text = desk, access, view, view.text
        self.loaded = blocks.load
        self._header = gr.HTML(
            view.render("header.html"),
            js_on_load=view.render("relay.js", actions=_ACTIONS),
            apply_default_css=False,
            elem_id="header",
        )

    def action(self, name: str) -> Callable[..., Any]:
        listener: Callable[..., Any] = getattr(self._header, name)
        return listener

    def on(
        self,
        listeners: Sequence[Callable[..., Any]],
        handler: Callable[..., Any],
        inputs: Sequence[Any] = (),
        outputs: Sequence[Any] = (),
        **options: Any,
    ) -> list[Any]:
        """A handler that streams shows its own failures. Any other's become a message."""
        shown = handler if inspect.isgeneratorfunction(handler) else self._explained(handler)
        options |= {"show_progress": "hidden", "api_visibility": "private"}
        return [listen(shown, list(inputs), list(outputs), **options) for listen in listeners]

    def notify(self, key: str, **values: object) -> None:
        gr.Info(html.escape(self.text(key, **values)), title="Citewell", duration=6)

    def _explained(self, handler: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(handler)
        def explained(*arguments: Any) -> Any:
            try:
                return handler(*arguments)
            except ValidationError:
                message = self.text("bad_request")
            except Exception as error:
                message = explain(error, self.view.language)
            raise gr.Error(html.escape(message), title="Citewell", print_exception=False)

        return explained


def panel(name: str, value: str = "") -> gr.HTML:
    """A place for HTML that a template has escaped."""
    return gr.HTML(value, elem_id=name, js_on_load=None, apply_default_css=False)


def user_of(request: gr.Request) -> str:
    return request.username or ""
