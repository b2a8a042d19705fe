"""DOIs, arXiv ids, links and years, picked out of the text that exporters put around them."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"{}|]+")
_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_NAMED_ARXIV_ID = re.compile(rf"arxiv(?:\.org/(?:abs|pdf|html)/|[.:] ?){_ARXIV_ID}", re.IGNORECASE)
_URL = re.compile(r"https?://(?:(?![;|,]\s*https?://)[^\s{}])+")
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")


def find_doi(text: str) -> str | None:
    """The first DOI in `text`, in lower case, because DOIs ignore case."""
    match = _DOI.search(unquote(text).replace("\\", ""))
    return match[0].rstrip(".,;").lower() if match else None


def find_arxiv_id(own_field: str, *other_fields: str) -> str | None:
    """An arXiv id without its version. In other fields it must be named as arXiv's."""
    match = re.fullmatch(_ARXIV_ID, own_field.strip())
    match = match or _NAMED_ARXIV_ID.search(" ".join((own_field, *other_fields)))
    return match[1] if match else None


def find_url(text: str) -> str | None:
    match = _URL.search(re.sub(r"\\(?=[_%&#~])", "", text))
    return match[0].rstrip(";,") if match else None


def find_year(text: str) -> int | None:
    # A spreadsheet may show 2024 as "2,024".
    match = _YEAR.search(re.sub(r"^([12])[,.'’\s](?=\d{3}(?:[.,]0+)?$)", r"\1", text.strip()))
    return int(match[1]) if match else None
