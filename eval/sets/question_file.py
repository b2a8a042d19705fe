"""The question file: JSON Lines of questions, claims or both."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from citewell.eval.sets.cases import Case, Claim, Question
from citewell.eval.sets.lines import find_file, read_objects
from citewell.rag.answers import Answer
from citewell.rag.errors import InputError

SHIPPED_SET = Path(__file__).parent


def read_cases(path: Path) -> list[Case]:
    """The cases in a file, or in a folder's `questions.jsonl` and `claims.jsonl`."""
    files = [path]
    if path.is_dir():
        found = (find_file(path, name) for name in ("questions.jsonl", "claims.jsonl"))
        files = [file for file in found if file]
    if not files:
        raise InputError(
            f"{path} is not an evaluation set. It needs questions.jsonl or claims.jsonl, "
            "or BEIR's corpus.jsonl, queries.jsonl and qrels folder."
        )
    cases = [case for file in files for case in _read_file(file)]
    if not cases:
        raise InputError(f"{path} holds no questions and no claims.")
    return cases


def save_case(path: Path, answer: Answer, history: Sequence[Answer] = ()) -> None:
    """Appends the question of a poor answer to a question file, with its gold left to fill in."""
    record = {
        "kind": "followup" if history else "fact",
        "lang": answer.language,
        "history": [earlier.question for earlier in history],
        "question": answer.question,
        "papers": [],
        "facts": [],
        "got": {
            "status": answer.status,
            "text": answer.text,
            "papers": [paper.id for paper in answer.papers],
        },
    }
    line = json.dumps(record, ensure_ascii=False) + "\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # The user edits this file, and an editor may drop its last line break.
        if path.exists() and path.read_bytes()[-1:] not in (b"", b"\n"):
            line = "\n" + line
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(line)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _read_file(path: Path) -> list[Case]:
    cases: dict[str, Case] = {}
    for number, record in read_objects(path):
        model = Claim if "claim" in record else Question
        try:
            case = model.model_validate({"id": f"line-{number}"} | record)
        except ValidationError as error:
            raise InputError(f"{path}, line {number}: {_faults(error)}.") from None
        if case.id in cases:
            raise InputError(f"{path}, line {number}: the id {case.id} is used twice.")
        cases[case.id] = case
    return list(cases.values())


def _faults(error: ValidationError) -> str:
    return "; ".join(
        ": ".join([*map(str, fault["loc"][:1]), fault["msg"].removeprefix("Value error, ")])
        for fault in error.errors()
    )
