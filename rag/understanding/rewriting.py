"""Asks the endpoint's model to put a question into standalone English."""

import json
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from citewell.prompts import render
from citewell.rag.errors import ModelError
from citewell.rag.text.words import has_chinese

if TYPE_CHECKING:
    from citewell.rag.writing.choice import WriterChoice

_EARLIER_QUESTIONS = 3
_LONGEST = 600


def standalone_english(question: str, earlier: Sequence[str], choice: "WriterChoice") -> str | None:
    """None if the model fails or its reply is malformed: the rules then manage without it."""
    from langchain_core.messages import HumanMessage

    from citewell.rag.writing.replies import without_thinking

    history = "\n".join(earlier[-_EARLIER_QUESTIONS:]) or "-"
    prompt = HumanMessage(render("understand", history=history, question=question))
    try:
        reply = without_thinking("".join(piece.text for piece in choice.endpoint.stream([prompt])))
        found = re.search(r"\{[^{}]*\}", reply)
        english = json.loads(found[0])["question"] if found else None
    except (ModelError, ValueError, KeyError):
        return None
    if (
        isinstance(english, str)
        and 0 < len(english.strip()) <= _LONGEST
        and not has_chinese(english)
    ):
        return " ".join(english.split())
    return None
