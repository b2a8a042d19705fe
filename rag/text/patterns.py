"""Builds a regular expression from a readable list of phrasings."""

import re


def either(*phrasings: str) -> str:
    return f"(?:{'|'.join(phrasings)})"


def any_of(*phrasings: str) -> re.Pattern[str]:
    """Matches any of the phrasings, in any letter case."""
    return re.compile(either(*phrasings), re.IGNORECASE)
