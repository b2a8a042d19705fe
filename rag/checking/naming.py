"""Each name in a claim must be one that the paper uses."""

import re

from citewell.rag.records import Paper
from citewell.rag.text.names import capitalised_words, coined_names
from citewell.rag.text.words import STOPWORDS, stem, words

LINK = re.compile(r"\b[a-z][a-z0-9+.-]*://[^\s<>\"')\]]+|\bwww\.[^\s<>\"')\]]+", re.IGNORECASE)
_GOES_WITHOUT_SAYING = {"AI", "ML", "NLP", "LM", "LLM", "NN", "SOTA", "KB", "MB", "GB", "TB"}


def absent_name(claim: str, paper: Paper) -> str | None:
    """The first name or link of the claim that the paper does not have."""
    for link in LINK.findall(claim):
        if link.rstrip(".,;") not in paper.abstract:
            return str(link.rstrip(".,;"))
    source = " ".join([paper.text, *paper.authors, paper.venue or ""])
    claim = LINK.sub(" ", claim)
    names = [*coined_names(claim), *capitalised_words(claim)]
    return next((name for name in names if not mentions(source, name, claim)), None)


def mentions(text: str, name: str, spelt_out_in: str = "") -> bool:
    """Whether `text` has the name, however it is cased, hyphenated, shortened or spelt out."""
    if name.removesuffix("s") in _GOES_WITHOUT_SAYING or name.lower() in STOPWORDS:
        return True
    parts, held = words(name), words(text)
    runs = {"".join(held[at : at + size]) for size in (1, 2, 3, 4) for at in range(len(held))}
    joined = "".join(parts)
    if {joined, joined.removesuffix("s"), f"{joined}s"} & runs:
        return True
    if len(parts) == 1 and stem(joined) in {stem(word) for word in held}:
        return True
    letters = name.removesuffix("s")
    if letters.isalpha() and letters.isupper():
        return spells_out(text, letters)
    # A word of a name that the text gives only as initials: "Fréchet Inception Distance", "FID".
    for phrase in re.findall(r"(?:[A-Z]\w+[ -]){1,}[A-Z]\w+", spelt_out_in):
        if name in phrase and _initials(words(phrase)) in runs:
            return True
    # A compound of two names that the text has apart, such as "BERT-LSTM", but never a version.
    return len(parts) > 1 and all(part.isalpha() and part in held for part in parts)


def spells_out(text: str, acronym: str) -> bool:
    """Whether words side by side in `text` have these initials, small words counted or not."""
    held = words(text)
    content = [word for word in held if word not in STOPWORDS]
    short = len(acronym) < 3  # two letters turn up by chance among small words
    return any(
        acronym.lower() in _initials(run) for run in ([content] if short else [content, held])
    )


def _initials(held: list[str]) -> str:
    return "".join(word[0] for word in held)
