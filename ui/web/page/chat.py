"""The Chat tab."""

from collections.abc import Iterator, Sequence
from typing import Any

import gradio as gr

from citewell.eval import save_case
from citewell.rag import Answer, CitewellError
from citewell.rag.errors import InputError
from citewell.rag.understanding.planner import LONGEST_QUESTION
from citewell.ui.web.failures import explain
from citewell.ui.web.page.asks import Ask
from citewell.ui.web.page.context import Page, Updates, panel, user_of
from citewell.ui.web.page.examples import example_questions
from citewell.ui.web.page.filters import FilterControls, filters_from
from citewell.ui.web.page.jobs import Jobs
from citewell.ui.web.page.live_turn import LiveTurn

_CASES_FILE = "cases.jsonl"


class ChatTab:
    """The open chat's id lives in the browser, so a page goes on working after a restart."""

    def __init__(self, page: Page, tab: gr.Tab) -> None:
        self._page, self._desk, self._view, self._jobs = page, page.desk, page.view, Jobs()
        text = page.text
        self._chat = gr.Textbox(visible=False)
        with gr.Row(elem_id="chat-view"):
            self._recent = panel("recent")
            with gr.Column(elem_id="conversation"):
                with gr.Column(elem_id="scroller"):
                    self._welcome = panel("welcome", self._view.render("loading.html"))
                    self._thread = panel("thread")
                    self._live = panel("live")
                with gr.Column(elem_id="composer"):
                    with gr.Row(elem_id="asking"):
                        self._question = gr.Textbox(
                            label=text("question"),
                            placeholder=text("question_hint"),
                            show_label=False,
                            container=False,
                            max_lines=6,
                            autofocus=True,
                            elem_id="question",
                        )
                        send = gr.Button(text("send"), variant="primary", elem_id="send")
                        stop = gr.Button(text("stop"), elem_id="stop")
                    self._filters = FilterControls(page, "chat")
                    with gr.Row(elem_id="in-force"):
                        panel("chat-toggles", self._view.render("toggles.html"))
                        chips = panel("chat-chips")
                        self._writer = panel("writer")

        controls = self._filters.inputs
        shown = [self._chat, self._recent, self._thread, self._live, self._question]
        everything = [*shown, self._welcome, self._writer, *controls]
        typed = [self._question, self._chat, *controls]
        page.on([self._question.submit, send.click], self._typed, typed, shown)
        page.on([page.action("ask")], self._clicked, typed[1:], shown, trigger_mode="multiple")
        page.on([stop.click], self._stop, outputs=[self._live])
        page.on([page.loaded], self._load, outputs=everything)
        page.on([tab.select], self._surroundings, outputs=everything)
        opened = [page.action("open_chat")]
        page.on(opened, self._open, outputs=everything, trigger_mode="always_last")
        page.on([page.action("delete_chat")], self._delete, [self._chat], shown)
        page.on([page.action("save_case")], self._save_case)
        page.on(self._filters.changes, self._chips, controls, [chips], trigger_mode="always_last")

    def _typed(
        self, request: gr.Request, question: str, chat: str, *controls: Any
    ) -> Iterator[Updates]:
        if len(question or "") > LONGEST_QUESTION:  # left in the box, to be shortened
            self._page.notify("too_long", limit=LONGEST_QUESTION)
        elif question and question.strip():
            cleared = {self._question: ""}
            yield from self._respond(request, Ask(question=question), chat, controls, cleared)
            return
        yield gr.skip()

    def _clicked(
        self, request: gr.Request, click: gr.EventData, chat: str, *controls: Any
    ) -> Iterator[Updates]:
        yield from self._respond(request, Ask.model_validate(click.ask), chat, controls, {})

    def _respond(
        self, request: gr.Request, ask: Ask, chat: str, controls: Sequence[Any], first: Updates
    ) -> Iterator[Updates]:
        if self._jobs.of(request):
            self._page.notify("still_answering")
            yield gr.skip()
            return
        language, chats = self._view.language, self._desk.chats(user_of(request))
        turn = LiveTurn(Answer(question=ask.question, status="answered", writer="", text=""))

        def draw(state: str, failure: str = "") -> Updates:
            parts = {"turn": turn, "ask": ask, "state": state, "failure": failure}
            return {self._live: self._view.render("live.html", **parts)}

        with self._jobs.start(request) as job:

            def work() -> None:
                assistant = self._desk.assistant()
                question = ask.wording(assistant.library, language)
                turn.answer = Answer(question=question, status="answered", writer="", text="")
                history = chats.answers(chat)[: -1 if ask.again else None]
                for event in ask.events(assistant, history, filters_from(controls), language):
                    job.report()
                    if isinstance(event, Answer):
                        event = self._desk.labelled(event, assistant)
                    turn.take(event)

            for _ in job.watch(work):
                yield first | draw("working")
                first = {}
            failure = job.failure
            if turn.complete and not job.abandoned:
                try:
                    kept = chat if chats.answers(chat) else None  # another tab may have deleted it
                    chat = chats.append(kept, turn.answer, replace_last=ask.again)
                    yield first | self._showing(request, chat)
                    return
                except Exception as error:
                    failure = error
            if job.abandoned:
                yield {self._live: ""}
            elif failure:
                yield first | draw("failed", explain(failure, language))
            else:
                yield first | draw("stopped")

    def _stop(self, request: gr.Request) -> Any:
        """With no job, the page has lost the server mid-answer, and only needs clearing."""
        return gr.skip() if self._jobs.stop(request) else ""

    def _load(self, request: gr.Request) -> Updates:
        """Without a chat to reopen, it leaves the turns alone: a question may have come first."""
        if chat := dict(request.query_params).get("chat"):
            return self._showing(request, chat) | self._surroundings()
        return self._surroundings() | {self._recent: self._recent_chats(request, "")}

    def _open(self, request: gr.Request, click: gr.EventData) -> Updates:
        self._jobs.stop(request, abandon=True)
        return self._showing(request, str(click.chat)) | self._surroundings()

    def _delete(self, request: gr.Request, click: gr.EventData, chat: str) -> Updates:
        self._desk.chats(user_of(request)).delete(str(click.chat))
        if click.chat != chat:
            return {self._recent: self._recent_chats(request, chat)}
        self._jobs.stop(request, abandon=True)
        return self._showing(request, "")

    def _save_case(self, request: gr.Request, click: gr.EventData) -> None:
        answers = self._desk.chats(user_of(request)).answers(str(click.chat))
        if click.turn not in range(len(answers)):
            raise InputError(self._page.text("chat_gone"))
        path = self._desk.library.path / _CASES_FILE
        save_case(path, answers[click.turn], answers[: click.turn])
        self._page.notify("case_saved", path=path)

    def _chips(self, *controls: Any) -> str:
        return self._filters.chips(filters_from(controls))

    def _showing(self, request: gr.Request, chat: str) -> Updates:
        answers = self._desk.chats(user_of(request)).answers(chat)
        chat = chat if answers else ""
        return {
            self._chat: chat,
            self._recent: self._recent_chats(request, chat),
            self._thread: self._view.render("thread.html", chat=chat, answers=answers),
            self._live: "",
        }

    def _recent_chats(self, request: gr.Request, chat: str) -> str:
        recent = self._desk.chats(user_of(request)).recent()
        return self._view.render("recent.html", chats=recent, current=chat)

    def _surroundings(self) -> Updates:
        """What changes with the papers and the settings."""
        view = self._view
        try:
            assistant = self._desk.assistant()
        except CitewellError as error:  # the sample needs a model that cannot be had
            return {self._welcome: view.note(str(error), ok=False)}
        library = assistant.library
        welcome = view.render(
            "welcome.html",
            count=len(library),
            sample=self._desk.is_sample(library),
            examples=example_questions(library, view.language),
        )
        writer = view.render("writer.html", writer=assistant.writer, model=library.settings.model)
        return {self._welcome: welcome, self._writer: writer} | self._filters.choices()
