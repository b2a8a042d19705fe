"""Years of publication in a question. The year in "ImageNet 2012" is not one."""

import re
from collections.abc import Iterator
from datetime import date

from citewell.rag.retrieval.filler import PAPERS

Span = tuple[int, int]
YEAR = r"(?<![\dA-Za-z.-])(?:19[5-9]\d|20[0-4]\d)(?![\dA-Za-z%]|\.\d)"
_ANY_YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
_SMALL_NUMBERS = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "ten": 10,
    "两": 2,
    "三": 3,
    "五": 5,
    "十": 10,
}
_EXPRESSION = re.compile(
    rf"""(?:\b(?:published|written|appeared)\ )?(?:
      (?:\b(?P<between>between)\ |\b(?:from|in)\ |[从在])?(?P<first>{YEAR})年?
        \s*(?:[-–—~]|to|through|until|(?(between)and|到)|至)\s*(?P<last>{_ANY_YEAR}|[0-2]\d)(?!\d)(?:年(?:之?间)?)?
    | (?:\b(?P<before>since|after|before|until|up\ to|prior\ to|from|in|during|of|for)\ (?:the\ year\ )?|[从自在])?
        (?P<years>{YEAR}(?:年?(?:,?\ (?:or|and)\ |,\ |[、和或])\ ?{YEAR})*)\ ?(?P<nian>年)?
        (?P<after>\ onwards?|\ (?:or|and)\ (?:later|after|newer|earlier|before)|以来|至今|[以之]后|[以之]前)?
    | (?:\b(?:from|in|of)\ )?(?P<relative>\bthis\ year\b|\blast\ year\b|今年|去年)
    | (?:\b(?:from|in|of|over)\ )?(?:\bthe\ (?:last|past)\ |最?近|过去)
        (?P<recent>\d{{1,2}}|{"|".join(_SMALL_NUMBERS)})(?:\ years|\ ?年)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
VENUE_MARK = "\ufff9"  # stands where a venue was taken out, so that the year beside it is seen
_AFTER_PAPERS = re.compile(
    rf"(?:^|{VENUE_MARK}|\b(?:{PAPERS}|anything|many|are|were|about|and|only|out|publish|write))[\s,']*$",
    re.I,
)
_BEFORE_PAPERS = re.compile(rf"\s*(?:{VENUE_MARK}|{PAPERS}\b)", re.IGNORECASE)
_OF_SOMETHING_ELSE = re.compile(r"(?:ed|data|tweets|news|election|pandemic)\s+$")
_A_NAME = re.compile(r"\b\w*[A-Z]\w*\s?$")


def year_mentions(text: str, about_papers: bool) -> Iterator[tuple[Span, list[Span]]]:
    """Where each restriction of the year stands, and the inclusive ranges that it allows."""
    for match in _EXPRESSION.finditer(text):
        if _restricts(match, text[: match.start()], text[match.end() :], about_papers):
            yield match.span(), _ranges(match)


def _restricts(match: re.Match[str], before: str, after: str, about_papers: bool) -> bool:
    if match[0].lower().startswith(("published", "written", "appeared")):
        return True
    bare = match[0][0].isdigit()
    if before.rstrip(" ,'").endswith(VENUE_MARK):
        return True
    if bare and _A_NAME.search(before) and not _AFTER_PAPERS.search(before):
        return False
    if "年" in match[0] or _BEFORE_PAPERS.match(after):
        return True
    if _AFTER_PAPERS.search(before) and (not bare or not after.strip(" ?.")):
        return about_papers or not after.strip(" ?.")
    if not about_papers or _OF_SOMETHING_ELSE.search(before):
        return False
    open_ended = (match["before"] or "").lower() not in ("", "in", "of", "for", "during")
    return (
        open_ended or not match["years"] or bool(re.match(r"\s*(?:[?.,]|$|on |about |by )", after))
    )


def _ranges(match: re.Match[str]) -> list[Span]:
    now = date.today().year
    if match["first"]:
        first, last = (
            int(match["first"]),
            int(match["first"][: 4 - len(match["last"])] + match["last"]),
        )
        return [(min(first, last), max(first, last))]
    if match["relative"]:
        year = now - (match["relative"].lower() in ("last year", "去年"))
        return [(year, year)]
    if match["recent"]:
        return [
            (now + 1 - (_SMALL_NUMBERS.get(match["recent"].lower()) or int(match["recent"])), now)
        ]
    years = [int(year) for year in re.findall(_ANY_YEAR, match["years"])]
    before, after = (match["before"] or "").lower(), (match["after"] or "").lower()
    if before == "after" or after.endswith("后"):
        return [(years[0] + 1, 9999)]
    if before in ("before", "prior to") or after.endswith("前"):
        return [(0, years[0] - 1)]
    if before in ("until", "up to") or after.endswith(("earlier", "before")):
        return [(0, years[0])]
    return [(years[0], 9999)] if before == "since" or after else [(year, year) for year in years]
