"""`search`, `ask` and `check`."""

from pathlib import Path
from typing import IO, Any

import click

from citewell.rag import Answer, Assistant, Filters
from citewell.rag.retrieval.search import Method
from citewell.rag.settings import WriterName
from citewell.ui.cli.answers import (
    batch_option,
    earlier_answers,
    open_assistant,
    output_option,
    print_answer,
    require_one,
    run_batch,
)
from citewell.ui.cli.common import (
    filter_options,
    json_option,
    print_json,
    print_notice,
    print_text,
    writer_option,
)
from citewell.ui.credits import byline


@click.command()
@click.argument("question", required=False)
@click.option(
    "-k", default=10, type=click.IntRange(1, 10_000), help="How many papers. Default: 10."
)
@click.option("--only", type=click.Choice(["dense", "keywords"]), help="One method, no reranking.")
@filter_options
@batch_option
@json_option
def search(
    question: str | None,
    k: int,
    only: Method | None,
    filters: Filters,
    batch: IO[bytes] | None,
    as_json: bool,
) -> None:
    """Find the papers that best match a question."""
    require_one(question, batch, "QUESTION")
    assistant = open_assistant()

    def hits_for(item: dict[str, Any]) -> dict[str, Any]:
        # Only the papers of the earlier answers matter here, so no model writes them.
        history = earlier_answers(Assistant(assistant.library, "quotes"), item, filters)
        hits = assistant.search(str(item["question"]), k, filters, only=only, history=history)
        return {"hits": [hit.to_json() for hit in hits]}

    if batch:
        run_batch(batch, ("question",), hits_for)
        return
    hits = assistant.search(str(question), k, filters, only=only)
    if not hits:
        print_notice(
            "No paper matches. Filters in the question, such as a venue or a year, count too."
        )
    if as_json:
        print_json({"hits": [hit.to_json() for hit in hits]})
        return
    for rank, hit in enumerate(hits, 1):
        print_text(f"{rank:2}. {hit.paper.label}\n    {byline(hit.paper)} [{hit.paper.id}]")


@click.command()
@click.argument("question", required=False)
@writer_option
@filter_options
@output_option
@batch_option
@json_option
def ask(
    question: str | None,
    writer: WriterName | None,
    filters: Filters,
    output: Path | None,
    batch: IO[bytes] | None,
    as_json: bool,
) -> None:
    """Answer a question, with every sentence checked and cited."""
    require_one(question, batch, "QUESTION")
    if batch and output:
        raise click.UsageError("--output saves one answer, so it does not go with --batch.")
    assistant = open_assistant(writer)

    def answer_to(item: dict[str, Any]) -> Answer:
        history = earlier_answers(assistant, item, filters)
        return assistant.ask(str(item["question"]), history, filters)

    if batch:
        run_batch(batch, ("question",), lambda item: answer_to(item).to_json())
    else:
        print_answer(answer_to({"question": question}), as_json, output)


@click.command()
@click.argument("claim", required=False)
@click.option("--paper", metavar="ID", help="The paper's id, title or method name.")
@batch_option
@json_option
def check(claim: str | None, paper: str | None, batch: IO[bytes] | None, as_json: bool) -> None:
    """Check a sentence of your own against a paper's abstract."""
    require_one(claim, batch, "CLAIM")
    if not batch and not paper:
        raise click.UsageError("Name the paper with --paper ID.")
    assistant = open_assistant()
    if batch:
        run_batch(
            batch,
            ("claim", "paper"),
            lambda item: assistant.check(str(item["claim"]), str(item["paper"])).to_json(),
        )
        return
    verdict = assistant.check(str(claim), str(paper))
    if as_json:
        print_json(verdict.to_json())
    elif verdict.supported:
        print_text(f"Supported by: “{verdict.quote}”")
    else:
        closest = f"\nClosest: “{verdict.quote}”" if verdict.quote else ""
        print_text(f"Not supported. {verdict.reason}{closest}")
