"""Writes with an endpoint's model: all the passages in one call, within the prompt budget."""

from collections.abc import Iterator

from langchain_core.messages import HumanMessage, SystemMessage

from citewell.prompts import render
from citewell.rag.answers import Draft
from citewell.rag.models.endpoint import Endpoint
from citewell.rag.text.instructions import findings
from citewell.rag.writing.briefs import Brief, Passage
from citewell.rag.writing.replies import Claim, read_reply

_BYTES_A_TOKEN = 3.5  # a cautious figure for English and Chinese in UTF-8


class EndpointWriter:
    def __init__(self, endpoint: Endpoint, prompt_tokens: int) -> None:
        self._endpoint, self._budget = endpoint, int(prompt_tokens * _BYTES_A_TOKEN)

    def calls(self, brief: Brief) -> int:
        return len(self._prompts(brief))

    def write(self, brief: Brief) -> Iterator[Draft | Claim]:
        for prompt in self._prompts(brief):
            pieces = self._endpoint.stream([SystemMessage(_rules(brief)), HumanMessage(prompt)])
            yield from read_reply(pieces, bilingual=brief.language == "zh")

    def _prompts(self, brief: Brief) -> list[str]:
        room = self._budget - len(_rules(brief).encode())
        numbered = list(enumerate(brief.passages, 1))
        if brief.question is None:
            items = [_item(number, passage) for number, passage in numbered]
            return ["\n\n".join(group) for group in _packed(items, room)]
        room -= len(brief.question.encode())
        # Whole abstracts if they fit; if not, the chosen sentences of as many papers as do.
        for whole in (True, False):
            groups = _packed(
                [_source(number, passage, whole) for number, passage in numbered], room
            )
            if len(groups) == 1:
                break
        return [render("answer_user", sources="\n\n".join(groups[0]), question=brief.question)]


def _rules(brief: Brief) -> str:
    task = render("each_system" if brief.question is None else "answer_system")
    return f"{task}\n\n{render('in_chinese')}" if brief.language == "zh" else task


def _source(number: int, passage: Passage, whole: bool) -> str:
    sentences = findings(passage.paper.abstract) if whole else passage.quotes
    return render("source", number=number, title=passage.paper.label, text=" ".join(sentences))


def _item(number: int, passage: Passage) -> str:
    return render("each_item", source=_source(number, passage, False), question=passage.question)


def _packed(items: list[str], room: int) -> list[list[str]]:
    groups: list[list[str]] = []
    used = room
    for item in items:
        fitted = item.encode()[: max(room, 200)]
        if not groups or used + len(fitted) > room:
            groups.append([])
            used = 0
        groups[-1].append(fitted.decode(errors="ignore"))
        used += len(fitted) + 2
    return groups
