"""Author lists in each exporter's convention become names with the given names first."""

import re
from collections.abc import Iterable

from citewell.rag.text.words import has_chinese

ET_AL = "et al."

_MORE = re.compile(
    r"(?:(?:^|[\s,;，；]+)(?:et\.? al\.?|(?:and )?others|\.\.\.)|[\s,;，；]*[等…])\W*$"
)
_STRONG_SEPARATOR = re.compile(r"[;；|、\n]")
_CONJUNCTION = re.compile(r",? (?:and|AND|&) ")
_COMMA = re.compile(r"[,，]")
# Scopus's author ids, ORCIDs, and the affiliation marks of Chinese databases.
_ANNOTATION = re.compile(r" ?\([\d X-]+\)| ?\[[\d, ]+\]|(?<=[\u3400-\u9fff])[\d,]*\d")
_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV|2nd|3rd)\.?")
_PARTICLES = """
al bin da das de del della den der di do dos du el im la le los op st ten ter uit van vom von y
zu zur
"""
PARTICLES = frozenset(_PARTICLES.split())


def split_authors(text: str) -> tuple[str, ...]:
    """The names in one field, however its exporter separates and orders them."""
    text = re.sub(r"[^\S\n]+", " ", _ANNOTATION.sub("", text)).strip()
    text, cut_short = _MORE.subn("", text)
    if _STRONG_SEPARATOR.search(text):
        names = [name.strip().removeprefix("and ") for name in _STRONG_SEPARATOR.split(text)]
    else:
        names = [name for part in _CONJUNCTION.split(text) for name in _split_at_commas(part)]
    return listed_authors(names) + ((ET_AL,) if cut_short else ())


def listed_authors(names: Iterable[str]) -> tuple[str, ...]:
    """Names that are already apart, as `Doe, Jane`, `Jane Doe` or PubMed's `Doe J`."""
    found = [" ".join(name.split()) for name in names if name.strip(" \t\n,.")]
    ending = [name for name in found if "," not in name and _ends_in_initials(name)]
    # One such name among others is a name in capitals, or an initial used as a surname.
    if len(ending) * 2 <= len(found):
        ending = []
    turned = set(ending)
    return tuple(
        given_first(", ".join(_part_initials(name)) if name in turned else name) for name in found
    )


def given_first(name: str) -> str:
    """`Doe, Jane` and `Doe, Jr., Jane` become `Jane Doe` and `Jane Doe Jr.`"""
    if _MORE.fullmatch(name):
        return ET_AL
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2 and " " in parts[1] and _SUFFIX.fullmatch(parts[1].split()[-1]):
        parts[1], suffix = parts[1].rsplit(maxsplit=1)  # PubMed's "Doe, Jane 2nd"
        suffixes.append(suffix)
    if len(parts) > 2:
        return name
    if len(parts) == 2 and all(map(has_chinese, parts)):
        return "".join(parts)
    return " ".join([*reversed(parts), *suffixes])


def family_and_given(name: str) -> tuple[str, str]:
    """Parts a name so that the given names, a space and the family name spell it again."""
    words = name.split()
    start = len(words) - (2 if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else 1)
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    return " ".join(words[start:]), " ".join(words[:start])


def _split_at_commas(text: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(str.strip, _COMMA.split(text))):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    families, givens = parts[::2], parts[1::2]
    if len(families) != len(givens) or (has_chinese(text) and min(map(len, parts)) > 1):
        return parts
    if all(map(_is_initials, givens)) or all(map(_is_family_name, families)):
        return [f"{family}, {given}" for family, given in zip(families, givens, strict=True)]
    if len(parts) == 2 and (" " not in parts[1] or _ends_in_initials(parts[1])):
        return parts if _ends_in_initials(parts[0]) else [", ".join(parts)]
    return parts


def _is_family_name(text: str) -> bool:
    words = [word for word in text.split() if not _SUFFIX.fullmatch(word)]
    return all(word.lower() in PARTICLES for word in words[:-1])


def _is_initials(text: str) -> bool:
    letters = re.sub(r"[. -]", "", text)
    if letters in ("Jr", "Sr"):
        return False
    if "." in text:
        return letters[:1].isupper() and not re.search(r"[^\W\d_]{3}|[a-z]\b(?!\.)", text)
    return letters.isalpha() and letters.isupper() and len(letters) <= 3


def _part_initials(name: str) -> tuple[str, str]:
    words = name.split()
    start = len(words)
    while start > 1 and _is_initials(words[start - 1]):
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:])


def _ends_in_initials(name: str) -> bool:
    family, initials = _part_initials(name)
    # "Jong Chul YE" is a family name in capitals; "van Raan AF" has initials.
    return bool(initials) and ("." in initials or len(initials) == 1 or _is_family_name(family))
