"""Builds the page in each language, and mounts it with Gradio's unsafe defaults changed."""

import os
import sys
from importlib.resources import files

import gradio as gr
from fastapi import FastAPI, Request
from starlette.staticfiles import StaticFiles

from citewell.ui.web.access import Access
from citewell.ui.web.desk import Desk
from citewell.ui.web.guard import UPLOAD_BYTES
from citewell.ui.web.page.adding import AddingTab
from citewell.ui.web.page.chat import ChatTab
from citewell.ui.web.page.context import Page
from citewell.ui.web.page.language import PAGE_PATHS
from citewell.ui.web.page.library import LibraryTab
from citewell.ui.web.page.rendering import View
from citewell.ui.web.page.settings import SettingsTab

_AT_ONCE = 32  # handlers of one kind; Gradio's default of 1 would make every chat wait for one
_DAY = 24 * 60 * 60  # seconds after which an upload that was never added is deleted
# Shipped with Gradio, whose semi-bold file lacks most letters.
_FONT = gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700))
_TABS = {"chat": ChatTab, "library": LibraryTab, "adding": AddingTab, "settings": SettingsTab}


def mount_page(app: FastAPI, desk: Desk, access: Access) -> None:
    # Gradio would go over its last 10,000 events after each one, for a view that is turned off.
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(sys.maxsize))
    app.mount("/page/static", StaticFiles(packages=[("citewell.ui.web", "static")]))
    for language, path in PAGE_PATHS.items():
        view = View(language)
        gr.mount_gradio_app(
            app,
            _blocks(desk, access, view),
            path or "/",
            theme=gr.themes.Base(primary_hue="teal", neutral_hue="stone", font=_FONT),
            head=view.render("head.html"),
            favicon_path=None if path else str(files("citewell.ui.web") / "static" / "icon.svg"),
            auth_dependency=_user if access.passwords else None,
            max_file_size=UPLOAD_BYTES,
            footer_links=[],
            show_error=False,
            run_history=False,
            enable_monitoring=False,
            mcp_server=False,
            ssr_mode=False,
            pwa=False,
        )


def _blocks(desk: Desk, access: Access, view: View) -> gr.Blocks:
    blocks = gr.Blocks(
        title="Citewell", analytics_enabled=False, fill_width=True, delete_cache=(_DAY, _DAY)
    )
    with blocks, gr.Column(elem_id="citewell"):
        page = Page(desk, access, view, blocks)
        with gr.Tabs(elem_id="tabs"):
            for name, tab_class in _TABS.items():
                with gr.Tab(view.text(f"tab_{name}"), elem_id=f"{name}-tab") as tab:
                    tab_class(page, tab)
    blocks.queue(default_concurrency_limit=_AT_ONCE, api_open=False)
    return blocks


def _user(request: Request) -> str:
    return str(request.state.user)
