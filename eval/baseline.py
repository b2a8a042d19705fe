"""The assistant of a LangChain tutorial: the four nearest abstracts in one prompt, unchecked."""

import hashlib
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from citewell import prompts
from citewell.eval.default_stack import EMBEDDER, DefaultStack
from citewell.eval.outcomes import RANKING_DEPTH, Outcome, Reply
from citewell.eval.scoring.facts import states, without_markers
from citewell.eval.sets.cases import RANKED_KINDS, SURVEYED_KINDS, Case, Question
from citewell.rag import Library
from citewell.rag.models.hub import model_folder
from citewell.rag.privacy import disable_telemetry
from citewell.rag.progress import Progress
from citewell.rag.records import Paper
from citewell.rag.settings import cache_folder

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_ABSTRACTS = 4
_EMBEDDING_STEP = 256
_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_MARKED_NUMBERS = re.compile(r"[\[【]([\d,，\s]+)[\]】]")
_REFUSAL = re.compile(r"\b(?:don['’]t|do not) know\b|不知道", re.IGNORECASE)


class Baseline:
    """Without a language model it only retrieves."""

    def __init__(
        self, stack: DefaultStack, papers: dict[str, Paper], model: "BaseChatModel | None"
    ) -> None:
        self._stack = stack
        self._papers = papers
        self._model = model

    def blank(self, case: Case) -> Outcome | None:
        """The outcome of failing at `case`, or None if the baseline does not take it on."""
        if not isinstance(case, Question):
            return None
        answers = self._model is not None and case.kind not in ("search", "survey")
        if not answers and case.kind not in (*RANKED_KINDS, *SURVEYED_KINDS):
            return None
        return Outcome(
            ranking=[] if case.kind in RANKED_KINDS else None,
            gathered=[] if case.kind in SURVEYED_KINDS else None,
            reply=Reply.failed() if answers else None,
        )

    def attempt(self, case: Case, outcome: Outcome) -> None:
        """Fills in the parts that `outcome` has."""
        assert isinstance(case, Question)
        question = " ".join([*case.history, case.question])
        start = time.perf_counter()
        papers = [self._papers[key] for key in self._stack.search(question, RANKING_DEPTH)]
        stage = "seconds_to_search" if case.kind == "search" else "seconds_to_papers"
        outcome.seconds[stage] = time.perf_counter() - start
        if outcome.ranking is not None:
            outcome.ranking = [paper.id for paper in papers]
        if outcome.gathered is not None:
            outcome.gathered = [paper.id for paper in papers[:_ABSTRACTS]]
        if outcome.reply:
            text = ""
            for piece in self._write(question, papers[:_ABSTRACTS]):
                text += piece
                if text.strip():
                    elapsed = time.perf_counter() - start
                    outcome.seconds.setdefault("seconds_to_first_words", elapsed)
            outcome.seconds["seconds_to_answer"] = time.perf_counter() - start
            outcome.reply = read_reply(text, papers[:_ABSTRACTS], case.count)

    def _write(self, question: str, papers: Sequence[Paper]) -> Iterator[str]:
        from langsmith import tracing_context

        assert self._model
        abstracts = "\n\n".join(f"[{n}] {paper.text}" for n, paper in enumerate(papers, 1))
        prompt = prompts.render("baseline", abstracts=abstracts, question=question)
        with tracing_context(enabled=False):
            for chunk in self._model.stream(prompt):
                yield chunk.text


def read_reply(text: str, papers: Sequence[Paper], count: int | None = None) -> Reply:
    """Takes the model at its word: its markers are the citations, its "don't know" a refusal."""
    text = _THINKING.sub("", text).strip()
    marked = re.findall(r"\d{1,4}", " ".join(_MARKED_NUMBERS.findall(text)))
    numbers = [number for number in map(int, marked) if 1 <= number <= len(papers)]
    refused = _REFUSAL.search(text) or not without_markers(text).strip()
    return Reply(
        status="refused" if refused else "answered",
        text=text,
        writer="baseline",
        papers=[papers[number - 1].id for number in dict.fromkeys(numbers)],
        count=count if count is not None and states(text, [str(count)]) else None,
    )


@contextmanager
def open_baseline(
    library: Library, name: str, model: "BaseChatModel | None", progress: Progress
) -> Iterator[Baseline]:
    """The baseline on the library's papers. Its vectors are cached under `name`."""
    disable_telemetry()
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()  # type: ignore[no-untyped-call]
    folder = cache_folder() / f"baseline-{_digest(name)}"
    folder.mkdir(parents=True, exist_ok=True)
    # A changed paper gets a new key, so that its old vector is dropped.
    papers = {_digest(f"{paper.id}\n{paper.text}"): paper for paper in library.papers()}
    with (
        _exclusively(FileLock(folder / "lock"), progress),
        closing(DefaultStack(folder, model_folder(EMBEDDER, progress))) as stack,
    ):
        stored = stack.ids()
        stack.remove(list(stored - papers.keys()))
        missing = [key for key in papers if key not in stored]
        for start in range(0, len(missing), _EMBEDDING_STEP):
            keys = missing[start : start + _EMBEDDING_STEP]
            progress.advance("Embedding for the baseline", start, len(missing))
            stack.add({key: papers[key].text for key in keys})
            progress.advance("Embedding for the baseline", start + len(keys), len(missing))
        stack.search("Load the embedder before the clock runs.", 1)
        yield Baseline(stack, papers, model)


@contextmanager
def _exclusively(lock: FileLock, progress: Progress) -> Iterator[None]:
    """Chroma loses vectors when two processes have one folder open."""
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress.note("Waiting for another evaluation that is using the baseline's index.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
