"""Authors in a question: those that the library has, and those that it plainly lacks."""

import re
from collections.abc import Iterator

from citewell.rag.library.holdings import Selector
from citewell.rag.retrieval.filler import PAPERS
from citewell.rag.retrieval.vocabulary import Vocabulary
from citewell.rag.text.names import coined_names
from citewell.rag.text.patterns import any_of
from citewell.rag.text.words import STOPWORDS, has_chinese
from citewell.rag.understanding.filters.spans import TAKEN, YEAR, Stretch, chinese_runs, word_runs

_BY = any_of(
    rf"(?:\b(?:{PAPERS}|anything|something|many|are|have)|^and|{TAKEN}|{YEAR}) +(?:by|from) $",
    r"\b(?:(?:co-?)?authored|written|published) (?:by|with) $",
    r"\bauthor:? $|作者是? ?$",
)
_POSSESSIVE = any_of(rf"['’]s(?= (?:\w+ )?{PAPERS}\b)", r" et al\b\.?(?:['’]s)?")
_WROTE = any_of(
    r" (?:write|wrote|written|publish|published|(?:co-?)?author(?:ed)?)\b", " ?(?:发表|写|等人)"
)
_THEIR_PAPERS = any_of(rf" (?:{PAPERS}|have|has)\b", " ?[的有在]")
_LEAD = any_of(r"\b(?:by|from|with|and|or) $")
_ENDS_A_NAME = any_of(rf"\W*$|[^ A-Za-z]| [^A-Za-z]| (?:since|publ\w+|{PAPERS})\b")
_LONGEST_NAME = 4  # words
_COMMON_PHRASE = 2  # papers; a name that more abstracts hold is prose, like "Long Short"


def author_mentions(
    text: str, selector: Selector, vocabulary: Vocabulary, after_another: bool
) -> Iterator[tuple[Stretch, str]]:
    strangers = []
    for run in [*word_runs(text, _LONGEST_NAME), *chinese_runs(text)]:
        by = _BY.search(run.before)
        introduced = bool(by) or (after_another and run.follows_another)
        possessive = _POSSESSIVE.match(run.after)
        credited = introduced or possessive or _WROTE.match(run.after)
        whole = run.with_cues(_LEAD.search(run.before), possessive)
        is_full_name = len(_parts(run)) > 1 or has_chinese(run.typed)
        stands_out = credited or _is_capitalised(run) or _THEIR_PAPERS.match(run.after)
        if (
            is_full_name
            and (stands_out or run.typed == text.strip(" ?"))
            and (name := selector.author_name(run.typed))
            and (introduced or vocabulary.phrase_frequency(run.typed) <= _COMMON_PHRASE)
        ):
            yield whole, name
        elif credited and _looks_like_a_name(run, introduced):
            said_by = bool(by and not by[0].lower().endswith("from "))
            if _is_a_person(run, said_by, selector, vocabulary):
                strangers.append((whole, run.typed))
    yield from strangers


def _looks_like_a_name(run: Stretch, introduced: bool) -> bool:
    if has_chinese(run.typed) or re.search(rf"(?i)\b{PAPERS}\b", run.typed):
        return False
    if any(len(part) > 1 and part.lower() in STOPWORDS for part in _parts(run)):
        return False
    if any(not name.isupper() and "-" not in name for name in coined_names(run.typed)):
        return False
    following = run.after.split()[0].lower() if run.after.split() else ""
    ends_here = _ENDS_A_NAME.match(run.after) or following.strip("?.,") in STOPWORDS
    return not introduced or bool(ends_here or _WROTE.match(run.after))


def _is_a_person(run: Stretch, said_by: bool, selector: Selector, vocabulary: Vocabulary) -> bool:
    """For a family name alone, or for a name that the library lacks."""
    parts, capitalised = _parts(run), _is_capitalised(run)
    unused = not vocabulary.phrase_frequency(run.typed)
    if (
        len(parts) == 1
        and (capitalised or (said_by and unused))
        and selector.author_keys(run.typed)
    ):
        return True
    if capitalised:
        return unused and (said_by or len(parts) > 1)
    if not said_by:
        return len(parts) == 2 and not any(vocabulary.frequency(part) for part in parts)
    return unused and len(parts) < 4 and not re.fullmatch(r"\w{3,}ing", parts[0])


def _parts(run: Stretch) -> list[str]:
    return run.typed.replace(".", " ").split()


def _is_capitalised(run: Stretch) -> bool:
    parts = _parts(run)
    return parts[0][0].isupper() and parts[-1][0].isupper()  # "van" and "de" may lie between
