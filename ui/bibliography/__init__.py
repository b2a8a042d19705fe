"""Papers in the formats of reference managers. `citewell add` reads each back unchanged."""

from citewell.ui.bibliography.formats import FORMATS, bibtex, format_for, write_papers

__all__ = ["FORMATS", "bibtex", "format_for", "write_papers"]
