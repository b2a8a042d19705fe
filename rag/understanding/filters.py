"""Finds the venues, years, authors and areas in a question, by what the library holds."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citewell.rag.library.holdings import Selector
from citewell.rag.records import Filters
from citewell.rag.retrieval.filler import PAPERS
from citewell.rag.retrieval.vocabulary import Vocabulary
from citewell.rag.text.names import coined_names
from citewell.rag.text.venues import FULL_NAME, WELL_KNOWN, venue_key
from citewell.rag.text.words import HAN, STOPWORDS, terms, words
from citewell.rag.understanding.years import VENUE_MARK, YEAR, year_mentions

Span = tuple[int, int]
_WORD = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ0-9]*(?:[-'’](?!s\b)[A-Za-zÀ-ɏ]+)*")
_ABOUT_PAPERS = re.compile(rf"\b(?:{PAPERS}|how many|anything|published)\b|论文|文章|研究|篇", re.I)
_PUBLISHED_AT = re.compile(
    r"(?:\b(?:(?:published|accepted|presented|appeared) (?:at|in|to)|at)(?: the)? |发表[在于] ?)$",
    re.I,
)
_FROM = re.compile(r"(?:\b(?:in|from)(?: the)? |[在从] ?)$", re.IGNORECASE)
_JOINED = re.compile(rf"{VENUE_MARK}(?: ?{YEAR})?(?:,? (?:or|and) |, ?| ?[/、和或] ?)$")
_THEN_PAPERS = re.compile(
    rf" ?(?:{YEAR})?年? ?(?:(?:{PAPERS}|conference|workshop)\b|[的上中]|会议|论文)", re.I
)
_ALSO_DATASETS = ("conll", "kdd")
_BY = re.compile(
    rf"(?:(?:\b(?:{PAPERS}|anything|something|many|are)|^and|{VENUE_MARK}|{YEAR}) +(?P<by>by|from)"
    r"|\b(?:(?:co-?)?authored|written|published) (?:by|with)|\bauthor:?|作者是?) ?$",
    re.IGNORECASE,
)
_WROTE = re.compile(
    rf"['’]s (?:\w+ )?{PAPERS}\b| et al\b\.?| (?:write|wrote|written|publish|published|(?:co-?)?author(?:ed)?)\b| ?(?:发表|写|等人)",
    re.IGNORECASE,
)
_THEIR_PAPERS = re.compile(rf" (?:{PAPERS}|have|has)\b| ?(?:的|有|在)", re.IGNORECASE)
_AREA_WORD = r"(?:sub-?areas?|areas?|categor(?:y|ies)|tracks?|fields?|domains?|directions?)"
_FILED_UNDER = re.compile(
    rf"\b(?:(?:(?:filed|listed|classified) )?under(?: the)?|{_AREA_WORD}:?(?: of)?) $", re.I
)
_AREA_AFTER = re.compile(rf" {_AREA_WORD}\b", re.IGNORECASE)
_CHINESE_AREA_WORD = re.compile("领域|方向|类别|分类下|类的?论文|子?类下")
_LONGEST_NAME = 4  # words
_LONGEST_VENUE = 8


class FilterReader:
    def __init__(self, selector: Selector, vocabulary: Vocabulary) -> None:
        self._selector, self._vocabulary = selector, vocabulary

    def read(self, question: str) -> tuple[Filters, str]:
        """The venues, years and authors, held or not, and the question without them."""
        text, venues, authors = (
            re.sub(r"(?<=[A-Z]{3})(?=20[0-4]\d\b)", " ", question, flags=re.A),
            [],
            [],
        )
        while mention := next(self._venues(text), None):
            text = _cut(text, mention[0], VENUE_MARK)
            venues.append(mention[1])
        text = text if venues else question
        while mention := next(self._authors(text, bool(authors)), None):
            text = _cut(text, mention[0], VENUE_MARK)
            authors.append(mention[1])
        years: list[Span] = []
        about_papers = bool(_ABOUT_PAPERS.search(question) or self._selector.holdings().years)
        for span, ranges in reversed(list(year_mentions(text, about_papers))):
            text, years = _cut(text, span, " "), ranges + years
        if (
            len(years) == 2
            and {years[0][1], years[1][1]} > {9999}
            and {years[0][0], years[1][0]} > {0}
        ):
            years = [
                (max(years[0][0], years[1][0]), min(years[0][1], years[1][1]))
            ]  # after A, before B
        filters = Filters(venues=tuple(venues), years=tuple(years), authors=tuple(authors))
        return filters, " ".join(text.replace(VENUE_MARK, " ").split())

    def read_areas(self, english: str, question: str, filters: Filters) -> tuple[Filters, str]:
        """Areas are also topics, so one is a filter only where it is spoken of as an area."""
        holdings = self._selector.holdings()
        known = {tuple(terms(name)): name for name in [*holdings.subareas, *holdings.areas]}
        found: list[str] = []
        taken: list[Span] = []
        for start, end in _runs(english, 7) if known else ():
            typed, before, after = english[start:end], english[:start], english[end:]
            name = known.get(tuple(terms(typed)))
            if not name or _overlaps((start, end), taken) or not _is_trimmed(typed, name):
                continue
            cues = (_FILED_UNDER.search(before), _AREA_AFTER.match(after))
            inside = _FROM.search(before) or re.search(r"[·/>] ?$", before)
            as_named = typed == name and (inside or _THEN_PAPERS.match(after) or after[:2] == " ·")
            counted = (inside or _THEN_PAPERS.match(after)) and re.match(
                r"(?i)how many|list", english
            )
            if any(cues) or as_named or counted or _CHINESE_AREA_WORD.search(question):
                lead = cues[0] or _FROM.search(before)
                taken.append(
                    (lead.start() if lead else start, end + (cues[1].end() if cues[1] else 0))
                )
                found.append(name)
        pair = sorted(found, key=lambda name: name not in holdings.areas)
        if (
            len(pair) == 2
            and " or " not in english
            and pair[0] in holdings.areas
            and pair[1] not in holdings.areas
        ):
            found = [" · ".join(pair)]
        for span in sorted(taken, reverse=True):
            english = _cut(english, span, " ")
        return replace(filters, areas=tuple(found)), " ".join(english.replace("·", " ").split())

    def _venues(self, text: str) -> Iterator[tuple[Span, str]]:
        held: dict[str, tuple[str, int]] = {}
        for name, count in self._selector.holdings().venues.items():
            held.setdefault(venue_key(name), (name, count))
        for start, end in _runs(text, _LONGEST_VENUE):
            typed, before, after = text[start:end], text[:start], text[end:]
            plain = " ".join(words(typed))
            is_whole = (
                FULL_NAME.fullmatch(plain)
                or plain.startswith("findings of ")
                and len(plain.split()) == 3
            )
            key = venue_key(typed) if is_whole else plain
            dated = re.match(rf" {YEAR} papers", after) and typed.isupper() and " " not in typed
            if key not in held and key not in WELL_KNOWN and not dated:
                continue
            name, count = held.get(key, (WELL_KNOWN.get(key, typed), 0))
            strong = _PUBLISHED_AT.search(before) or _JOINED.search(before)
            weak = _FROM.search(before) or _THEN_PAPERS.match(after)
            # Workshops are called LAW, NEWS and NLI, and "ACL" is also a ligament.
            mostly_a_word = self._vocabulary.phrase_frequency(typed) > count
            if key in WELL_KNOWN and key not in _ALSO_DATASETS:
                accepted = strong or _THEN_PAPERS.match(after) or not mostly_a_word
            else:
                accepted = (strong and (not typed.islower() or not mostly_a_word)) or (
                    weak and not mostly_a_word
                )
            if accepted and not after.lower().startswith((" anthology", "-", " cup")):
                lead = _PUBLISHED_AT.search(before) or _FROM.search(before)
                joined = (
                    re.search(r"(?:,? (?:or|and) |, ?|[/、和或] ?)$", before)
                    if _JOINED.search(before)
                    else None
                )
                yield ((lead or joined).start() if lead or joined else start, end), name  # type: ignore[union-attr]

    def _authors(self, text: str, after_another: bool) -> Iterator[tuple[Span, str]]:
        strangers = []
        for start, end in [*_runs(text, _LONGEST_NAME), *_chinese_runs(text)]:
            typed, before, after = text[start:end], text[:start], text[end:]
            by = _BY.search(before) or (_JOINED.search(before) if after_another else None)
            wrote, parts = _WROTE.match(after), typed.replace(".", " ").split()
            span = (
                start - len(re.findall(r"(?:\b(?:by|from|with|and|or) )?$", before)[0]),
                end + (wrote.end() if wrote and wrote[0][0] in "'’" else 0),
            )
            capitalised = all(part[0].isupper() for part in parts)
            if len(parts) > 1 or not typed.isascii():
                cued = by or wrote or _THEIR_PAPERS.match(after)
                is_prose = (
                    not by and self._vocabulary.phrase_frequency(typed) > 2
                    if cued or capitalised
                    else True
                )
                if (not is_prose or typed == text.strip(" ?")) and (
                    name := self._selector.author_name(typed)
                ):
                    yield span, name
            if (by or wrote) and self._may_be_a_person(typed, parts, after, capitalised, by):
                strangers.append((span, typed))
        yield from strangers

    def _may_be_a_person(
        self, typed: str, parts: list[str], after: str, capitalised: bool, by: re.Match[str] | None
    ) -> bool:
        """For a surname alone, or a name that the library lacks."""
        if HAN.search(typed) or any(len(p) > 1 and p.lower() in STOPWORDS for p in parts):
            return False
        if re.search(PAPERS, typed, re.I) or any(
            not name.isupper() for name in coined_names(typed) if "-" not in name
        ):
            return False
        following = re.match(r" ([A-Za-z]+)", after)
        if (
            by
            and following
            and following[1].lower() not in STOPWORDS
            and not _WROTE.match(after)
            and not re.match("since|publ|" + PAPERS, following[1])
        ):
            return False
        said_by = bool(by and (by.groupdict().get("by") or "").lower() != "from")
        if len(parts) == 1 and self._selector.author_keys(typed) and (capitalised or said_by):
            return capitalised or not self._vocabulary.frequency(typed)
        unused = not self._vocabulary.phrase_frequency(typed)
        if capitalised:
            return unused and (said_by or len(parts) > 1)
        return (
            said_by and len(parts) < 4 and unused and not any(p.endswith("ing") for p in parts[:1])
        )


def _runs(text: str, longest: int) -> Iterator[Span]:
    """Every run of up to `longest` words that nothing but light punctuation parts, longest first."""
    found = list(_WORD.finditer(text))
    for size in range(longest, 0, -1):
        for at in range(len(found) - size + 1):
            run = found[at : at + size]
            gaps = (text[a.end() : b.start()] for a, b in zip(run, run[1:], strict=False))
            if all(re.fullmatch(r"[.,]? |[./]| & ", gap) for gap in gaps):
                yield run[0].start(), run[-1].end()


def _chinese_runs(text: str) -> Iterator[Span]:
    for run in HAN.finditer(text):
        for size in (4, 3, 2):
            yield from ((at, at + size) for at in range(run.start(), run.end() - size + 1))


def _is_trimmed(typed: str, name: str) -> bool:
    return all(
        words(typed)[end] not in STOPWORDS or words(typed)[end] == words(name)[end]
        for end in (0, -1)
    )


def _overlaps(span: Span, taken: list[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in taken)


def _cut(text: str, span: Span, mark: str) -> str:
    return text[: span[0]] + mark + text[span[1] :]
