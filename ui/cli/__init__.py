"""The `citewell` command."""

from citewell.ui.cli.entry import main

__all__ = ["main"]
