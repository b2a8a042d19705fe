"""A question becomes a checked answer. The names here are the Python API."""

from citewell.rag.answers import Answer, Citation, Sentence, Verdict, Withheld
from citewell.rag.assistant import Assistant
from citewell.rag.errors import CitewellError
from citewell.rag.library.library import Library
from citewell.rag.progress import Progress
from citewell.rag.records import Filters, Hit, Paper
from citewell.rag.settings import Settings

__all__ = [
    "Answer",
    "Assistant",
    "Citation",
    "CitewellError",
    "Filters",
    "Hit",
    "Library",
    "Paper",
    "Progress",
    "Sentence",
    "Settings",
    "Verdict",
    "Withheld",
]
