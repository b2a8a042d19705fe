"""What the commands that answer share: the assistant, batch files, and printing an answer."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

import click

from citewell.ingest.sample import library_to_ask
from citewell.rag import Answer, Assistant, CitewellError, Filters
from citewell.rag.errors import InputError
from citewell.rag.messages import say
from citewell.rag.settings import WriterName
from citewell.ui.cli.common import open_library, print_json, print_notice, print_text, progress_bars

_LONGEST_LINE = 1_000_000  # bytes

batch_option = click.option(
    "--batch", type=click.File("rb"), help="A JSON Lines file of inputs, or - for standard input."
)
output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=lambda context, option, path: _document_path(path),
    help="Also save it as Markdown (.md), a page (.html) or its references (.bib).",
)


def open_assistant(writer: WriterName | None = None) -> Assistant:
    own = open_library()
    library = library_to_ask(own, progress_bars())
    if library is not own:
        print_notice(say("from_sample", "en"))
    return Assistant(library, writer)


def require_one(argument: object, batch: object, name: str) -> None:
    if (argument is None) == (batch is None):
        raise click.UsageError(f"Give either {name} or --batch FILE.")


def run_batch(
    file: IO[bytes], keys: tuple[str, ...], handle: Callable[[Any], dict[str, Any]]
) -> None:
    """Prints a line for each input line. A bad one gets an `error`, and the others still run."""
    failures = 0
    for number, line in _lines(file):
        item: Any = {}
        try:
            item = _parsed(line)
            if missing := [key for key in keys if not isinstance(item.get(key), str | int)]:
                raise InputError(f"It has no text under {missing[0]!r}.")
            result = handle(item)
        except InputError as error:
            failures += 1
            print_notice(f"Line {number}: {error}")
            result = {"error": str(error)}
        print_json({"id": item.get("id"), **result})
    if failures:
        raise CitewellError(f"{failures} line(s) of the batch failed.")


def earlier_answers(assistant: Assistant, item: dict[str, Any], filters: Filters) -> list[Answer]:
    questions = item.get("history") or []
    if not isinstance(questions, list) or not all(isinstance(each, str) for each in questions):
        raise InputError("`history` must be a list of questions.")
    history: list[Answer] = []
    for question in questions:
        history.append(assistant.ask(question, history, filters))
    return history


def print_answer(answer: Answer, as_json: bool, output: Path | None = None) -> None:
    from citewell.ui.documents.plain import plain_text

    for notice in answer.notices:
        print_notice(notice)
    if output:
        from citewell.ui.documents.saving import save_document

        save_document(answer, output)
    if as_json:
        print_json(answer.to_json())
    else:
        print_text(plain_text(answer))


def _document_path(path: Path | None) -> Path | None:
    """Checked before the work, which may be long, rather than after it."""
    if path and path.suffix.lower() not in (".md", ".html", ".bib"):
        raise click.BadParameter("the name must end in .md, .html or .bib")
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"the folder {path.parent} does not exist")
    return path


def _lines(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE + 1), b""), 1):
        if len(line) > _LONGEST_LINE:
            raise InputError(f"Line {number} of the batch is over the limit of 1 MB.")
        if line.strip():
            yield number, line


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        item = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not JSON in UTF-8 ({error}).") from None
    if not isinstance(item, dict):
        raise InputError("It is not a JSON object.")
    return item
