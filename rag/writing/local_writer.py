"""Writes with the small local model: one passage a call, because it cannot cite."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from langchain_core.messages import HumanMessage, SystemMessage

from citewell.prompts import render
from citewell.rag.answers import Draft
from citewell.rag.models.local import LocalChatModel
from citewell.rag.text.words import is_chinese
from citewell.rag.writing.briefs import Brief, Passage
from citewell.rag.writing.replies import Claim, read_reply

_MOST_CALLS = 10  # for one brief, at several seconds each; further passages are quoted
_MOST_TOKENS = 90
_MOST_PROMPT_CHARACTERS = 1200
_CONTROL_TOKEN = re.compile(r"<\|[^|]*\|>")


class LocalWriter:
    def __init__(self, model: LocalChatModel) -> None:
        self._model = model

    def calls(self, brief: Brief) -> int:
        return len(_writable(brief))

    def write(self, brief: Brief) -> Iterator[Draft | Claim]:
        for number, passage in _writable(brief):
            text = " ".join(passage.quotes)[:_MOST_PROMPT_CHARACTERS]
            prompt = render("local_user", text=text, question=passage.question)
            messages = [
                SystemMessage(render("local_system")),
                HumanMessage(_CONTROL_TOKEN.sub("", prompt)),
            ]
            with closing(self._model.stream(messages, max_tokens=_MOST_TOKENS)) as pieces:  # type: ignore[type-var]
                for event in read_reply(pieces):
                    if isinstance(event, Draft):
                        yield event
                    else:
                        yield replace(event, marked=(number,))
                        break  # after its first sentence the model only repeats itself


def _writable(brief: Brief) -> list[tuple[int, Passage]]:
    numbered = enumerate(brief.passages, 1)
    return [pair for pair in numbered if not is_chinese(pair[1].paper.abstract)][:_MOST_CALLS]
