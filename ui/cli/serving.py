"""`serve`."""

import socket
import webbrowser
from contextlib import suppress

import click

from citewell.rag import CitewellError
from citewell.rag.errors import InputError
from citewell.rag.settings import WriterName
from citewell.ui.cli.common import (
    json_option,
    library_path,
    print_json,
    print_notice,
    print_text,
    progress_bars,
    writer_option,
)
from citewell.ui.web.access import Access

_GRACE_SECONDS = 2  # an open page holds a stream that never ends by itself


@click.command()
@click.option("--host", default="127.0.0.1", help="Default: 127.0.0.1. Others need a login.")
@click.option(
    "--port",
    default=7860,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Default: 7860. 0 takes any free port.",
)
@click.option(
    "--login",
    "logins",
    multiple=True,
    envvar="CITEWELL_LOGIN",
    metavar="NAME:PASSWORD",
    help="Require a login. Repeat for more users, or list them in $CITEWELL_LOGIN.",
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="A further name by which browsers reach the server. Needs a login.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the page in your browser.")
@writer_option
@json_option
def serve(
    host: str,
    port: int,
    logins: tuple[str, ...],
    names: tuple[str, ...],
    open_browser: bool,
    writer: WriterName | None,
    as_json: bool,
) -> None:
    """Serve the page, the HTTP API and the MCP tools."""
    try:
        access = Access.of(host, logins, names)
    except InputError as error:
        raise click.UsageError(str(error)) from error
    with _listen(host, port) as listener:
        # Imported late, so that help and a wrong option need not wait for Gradio.
        import uvicorn

        from citewell.ui.web.desk import Desk
        from citewell.ui.web.server import create_app

        desk = Desk(library_path(), writer, progress_bars())
        app = create_app(desk, access)
        try:
            desk.warm_up()
        except CitewellError as error:  # the page can still browse, and change the settings
            print_notice(str(error))
        address = _address(listener)
        if as_json:
            print_json({"url": address})
        else:
            print_text(f"Citewell is at {address} (Ctrl-C stops it).")
        if open_browser:
            webbrowser.open(address)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Taken before the models load, so that a busy port is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).split(" (while")[0]
        raise CitewellError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
