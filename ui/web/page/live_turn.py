"""An answer on its way, put together from the events so far."""

from dataclasses import dataclass, replace

from citewell.rag import Answer, Sentence, Withheld
from citewell.rag.answers import Draft, Event, Found, Step


@dataclass(slots=True)
class LiveTurn:
    answer: Answer  # only what has been checked
    draft: str = ""
    step: Step | None = None
    complete: bool = False

    def take(self, event: Event) -> None:
        answer = self.answer
        match event:
            case Found(papers=papers, filters=filters):
                self.answer, self.step = replace(answer, papers=papers, filters=filters), None
            case Draft(text=text):
                self.draft = text
            case Step():
                self.step = event
            case Sentence():
                self.answer, self.draft = replace(answer, sentences=(*answer.sentences, event)), ""
            case Withheld():
                self.answer, self.draft = replace(answer, withheld=(*answer.withheld, event)), ""
            case Answer():
                self.answer, self.draft, self.complete = event, "", True
