"""Sixty well-known papers to ask about while the user's library is empty.

Titles, authors, venues, years and links are real. Each abstract is a model-written summary.
"""

from citewell.ingest.sample.library import library_to_ask, sample_library, sample_papers

__all__ = ["library_to_ask", "sample_library", "sample_papers"]
