"""Years of publication in a question. The year in "ImageNet 2012" is not one."""

import re
from datetime import date

from citewell.rag.retrieval.filler import PAPERS
from citewell.rag.text.patterns import any_of
from citewell.rag.understanding.filters.spans import TAKEN, YEAR, Stretch

Span = tuple[int, int]
_ANY_YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
_SMALL_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_SMALL_NUMBERS |= {"一": 1, "两": 2, "三": 3, "四": 4, "五": 5, "十": 10}
_RANGE = (
    rf"(?:\b(?P<between>between) |\b(?:from|in) |[从在])?(?P<first>{YEAR})年?"
    rf" ?(?:[-–—~]|to|through|until|(?(between)and|到)|至) ?(?P<last>{_ANY_YEAR}|[0-2]\d)(?!\d)"
    "(?:年(?:之?间)?)?"
)
_LISTED = (
    r"(?:\b(?:from )?(?P<before>since|after|before|until|up to|prior to|from|in|during|of|for) "
    rf"(?:the year )?|[从自在])?(?P<years>{YEAR}(?:年?(?:,? (?:or|and) |, |[、和或]) ?{YEAR})*)"
    "(?: ?年)?(?P<after> onwards?| (?:or|and) (?:later|after|newer|earlier|before)(?! ?\\d)"
    "|以来|至今|及以后|[以之][后前])?"
)
_RELATIVE = r"(?:\b(?:from|in|of) )?(?P<relative>\b(?:this|last) year\b(?:'s)?|今年|去年)"
_RECENT = (
    r"(?:\b(?:from|in|of|over) )?(?:\bthe (?:last|past) |最?近|过去)"
    rf"(?P<recent>\d\d?|{'|'.join(_SMALL_NUMBERS)})(?: years| ?年)"
)
_EXPRESSION = any_of(
    rf"(?P<published>\b(?:published|written|appeared) )?"
    rf"(?:{_RANGE}|{_LISTED}|{_RELATIVE}|{_RECENT})"
)
_AFTER_PAPERS = any_of(
    rf"(?:^|\b(?:{PAPERS}|anything|many|are|were|about|^and|only|out|publish|write))[\s,']*$"
)
_BEFORE_PAPERS = any_of(rf"\s*(?:{TAKEN}|{PAPERS}\b)")
_OF_SOMETHING_ELSE = re.compile(r"(?:ed|data|tweets|news|election|pandemic) $")
_A_NAME = re.compile(r"[A-Z][A-Za-z0-9]* ?$")
_PHRASE_ENDS = re.compile(r" ?(?:[?.,]|$|on |about |by )")


def read_years(text: str, about_papers: bool) -> tuple[tuple[Span, ...], str]:
    """The inclusive ranges that the question allows, and the question without them."""
    ranges: list[Span] = []
    rest = text
    for match in reversed(list(_EXPRESSION.finditer(text))):
        if _restricts(match, Stretch(text, *match.span()), about_papers):
            ranges = _ranges(match) + ranges
            rest = Stretch(rest, *match.span()).removed(" ")
    firsts, lasts = [first for first, _ in ranges], [last for _, last in ranges]
    if len(ranges) == 2 and 0 in firsts and 9999 in lasts and max(firsts) <= min(lasts):
        ranges = [(max(firsts), min(lasts))]  # "after 2019 and before 2023"
    return tuple(ranges), rest


def _restricts(match: re.Match[str], found: Stretch, about_papers: bool) -> bool:
    if match["published"] or found.before.rstrip(" ,'").endswith(TAKEN):
        return True
    bare, ends_question = match[0][0].isdigit(), not found.after.strip(" ?.")
    follows_papers = _AFTER_PAPERS.search(found.before)
    if bare and _A_NAME.search(found.before) and not follows_papers:
        return False
    if "年" in match[0] or _BEFORE_PAPERS.match(found.after):
        return True
    if follows_papers and (ends_question or (about_papers and not bare)):
        return True
    if not about_papers or _OF_SOMETHING_ELSE.search(found.before):
        return False
    open_ended = (match["before"] or "").lower() not in ("", "in", "of", "for", "during")
    return open_ended or not match["years"] or bool(_PHRASE_ENDS.match(found.after))


def _ranges(match: re.Match[str]) -> list[Span]:
    now = date.today().year
    if match["first"]:
        first, last = (
            int(match["first"]),
            int(match["first"][: 4 - len(match["last"])] + match["last"]),
        )
        return [(min(first, last), max(first, last))]
    if match["relative"]:
        year = now - match["relative"].lower().startswith(("last", "去"))
        return [(year, year)]
    if match["recent"]:
        return [
            (now + 1 - (_SMALL_NUMBERS.get(match["recent"].lower()) or int(match["recent"])), now)
        ]
    years = [int(year) for year in re.findall(_ANY_YEAR, match["years"])]
    before, after = (match["before"] or "").lower(), (match["after"] or "").lower()
    if before == "after" or after in ("以后", "之后"):
        return [(years[0] + 1, 9999)]
    if before in ("before", "prior to") or after.endswith("前"):
        return [(0, years[0] - 1)]
    if before in ("until", "up to") or after.endswith(("earlier", "before")):
        return [(0, years[0])]
    return [(years[0], 9999)] if before == "since" or after else [(year, year) for year in years]
