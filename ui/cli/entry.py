"""The command group, and the one place where failures become messages and exit codes."""

import errno
import importlib
import io
import os
import sys
from pathlib import Path

import click

from citewell.rag.errors import CitewellError
from citewell.rag.library.database import DISK_FULL
from citewell.rag.privacy import disable_telemetry

# A command's module is imported only to run it, so a search never pays for the page or torch.
_COMMANDS = {
    "add": "papers:add",
    "fetch": "papers:fetch",
    "export": "papers:export",
    "list": "keeping:list_papers",
    "show": "keeping:show",
    "remove": "keeping:remove",
    "reindex": "keeping:reindex",
    "doctor": "keeping:doctor",
    "search": "asking:search",
    "ask": "asking:ask",
    "check": "asking:check",
    "summarize": "digests:summarize",
    "compare": "digests:compare",
    "similar": "digests:similar",
    "survey": "digests:survey",
    "serve": "serving:serve",
    "eval": "measuring:evaluate",
    "bench": "measuring:bench",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(importlib.import_module(f"citewell.ui.cli.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("Stopped. Finished work is kept; run the command again to go on.", err=True)
            ctx.exit(1)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("CITEWELL_DEBUG"):
                raise
            raise click.ClickException(_explain(error)) from error


def _explain(error: Exception) -> str:
    if isinstance(error, CitewellError):
        return str(error)
    if isinstance(error, OSError):
        return DISK_FULL if error.errno == errno.ENOSPC else str(error)
    return f"Unexpected {type(error).__name__}: {error}. Set CITEWELL_DEBUG=1 for a traceback."


@click.group("citewell", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--library",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The library's folder. Default: $CITEWELL_LIBRARY, then your user data folder.",
)
@click.version_option(package_name="citewell")
def citewell(library: Path | None) -> None:
    """Answers from a library of paper abstracts, each sentence checked against its source."""


def main() -> None:
    disable_telemetry()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a pipe in its code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    citewell(prog_name="citewell")
