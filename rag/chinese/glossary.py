"""The glossary of the field's terms, which a general dictionary lacks or gets wrong."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

_FILLER = "-"


@cache
def glossary() -> Mapping[str, tuple[str, ...]]:
    """Each Simplified spelling with its renderings, the likeliest first. Filler has none."""
    entries: dict[str, tuple[str, ...]] = {}
    for row in files(__package__).joinpath("glossary.tsv").read_text("utf-8").splitlines():
        if row and not row.startswith("#"):
            spellings, english = row.split("\t")
            renderings = () if english == _FILLER else tuple(english.split("|"))
            entries.update(dict.fromkeys(spellings.split("|"), renderings))
    return entries
