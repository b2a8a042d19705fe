"""What the commands share: the library, their options, progress bars and printing."""

import functools
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click
from tqdm import tqdm

from citewell.rag import Filters, Library, Progress
from citewell.rag.settings import WriterName, default_library

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_YEARS = re.compile(r"(\d{4})?\s*(-)?\s*(\d{4})?")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
writer_option = click.option(
    "--writer",
    type=click.Choice(get_args(WriterName)),
    help="Who writes the prose. auto, the default, is openai if one is configured, else local.",
)


class Bars(Progress):
    """A bar with the time left on standard error, for each stage that takes over a second."""

    def __init__(self) -> None:
        self._bars: dict[str, Any] = {}

    def advance(self, stage: str, done: int, total: int | None) -> None:
        if stage not in self._bars:
            interval = 0.2 if sys.stderr.isatty() else 5
            self._bars[stage] = tqdm(
                desc=stage, total=total, unit="", delay=1, mininterval=interval, smoothing=0.05
            )
        bar = self._bars[stage]
        bar.total = total
        bar.update(done - bar.n)
        if done == total:
            self._bars.pop(stage).close()

    def note(self, message: str) -> None:
        tqdm.write(_printable(message), file=sys.stderr)

    def close(self) -> None:
        while self._bars:
            self._bars.popitem()[1].close()


def progress_bars() -> Bars:
    """The running command's bars, which close with it."""
    root = click.get_current_context().find_root()
    if "bars" not in root.meta:
        root.meta["bars"] = Bars()
        root.call_on_close(root.meta["bars"].close)
    bars: Bars = root.meta["bars"]
    return bars


def library_path() -> Path:
    chosen: Path | None = click.get_current_context().find_root().params["library"]
    return chosen or default_library()


def open_library() -> Library:
    """The user's library, which closes with the running command."""
    root = click.get_current_context().find_root()
    return root.with_resource(Library(library_path(), progress=progress_bars()))


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --venue, --year, --author and --area, and passes them on as `filters`."""

    @click.option("--venue", multiple=True, help="Only this venue. Repeat for several.")
    @click.option(
        "--year", multiple=True, type=_year_range, metavar="YEARS", help="2023, 2021-2023, 2022-."
    )
    @click.option("--author", multiple=True, help="Only papers by this author.")
    @click.option("--area", multiple=True, help="Only this area or subarea.")
    @functools.wraps(command)
    def with_filters(*, venue: Any, year: Any, author: Any, area: Any, **others: Any) -> None:
        command(filters=Filters(venues=venue, years=year, authors=author, areas=area), **others)

    return with_filters


def _year_range(text: str) -> tuple[int, int]:
    match = _YEARS.fullmatch(text.strip().replace("–", "-").replace("..", "-").replace(":", "-"))
    if not match or not (match[1] or match[3]):
        raise ValueError(f"{text!r} is not a year or a range such as 2021-2023")
    first, last = int(match[1] or 0), int(match[3] or (9999 if match[2] else match[1]))
    return min(first, last), max(first, last)


def print_json(value: object) -> None:
    line = json.dumps(value, ensure_ascii=False)
    # Some readers of JSON Lines take these three for line ends.
    click.echo(re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line))


def print_text(text: str) -> None:
    click.echo(_printable(text))


def print_notice(text: str) -> None:
    progress_bars().note(text)


def _printable(text: str) -> str:
    """Papers' and models' text must not drive the terminal."""
    return _CONTROL_CHARACTERS.sub("", text)
