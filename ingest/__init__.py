"""Files and services become clean papers in the library."""

from citewell.ingest.fetching import SOURCES, fetch
from citewell.ingest.pipeline import add, add_text
from citewell.ingest.records import Skipped
from citewell.ingest.report import AddReport

__all__ = ["SOURCES", "AddReport", "Skipped", "add", "add_text", "fetch"]
