"""LaTeX, Markdown and HTML become readable plain text."""

from citewell.ingest.cleaning.text import clean

__all__ = ["clean"]
