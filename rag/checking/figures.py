"""Each figure of a claim must be in the paper, and belong there to the same thing."""

import re
from dataclasses import dataclass, replace
from itertools import combinations

from citewell.rag.records import Paper
from citewell.rag.text.names import capitalised_words, coined_names, own_names
from citewell.rag.text.quantities import Quantity, figures, quantities
from citewell.rag.text.sentences import split_sentences
from citewell.rag.text.words import STOPWORDS, fold, stem

_TOKEN = re.compile(r"[^\W_]+(?:[_.][^\W_]+|-v?\d[\w.]*(?<!\.))*")
_SAME_GROUP = re.compile(r"\s*(?:[-–—~/→]+|to|and|or|,|, and|vs\.?)\s*")
_CLAUSE_BREAK = re.compile(r"[,;]|\b(?:and|while|whereas|but|with|versus|compared|across|in)\b")
_STRONG_BREAK = re.compile(r"[,;]|\b(?:and|while|whereas|but)\b")
_RESPECTIVELY = re.compile(r"\brespectively\b")
_DIFFERENCE = re.compile(r"\b(?:by|points?|absolute|gain|increase|improvement)\b")
_CLEAR_LEAD = 1.2


@dataclass(frozen=True, slots=True)
class _Mention:
    """A figure with the words of its clause."""

    figure: Quantity
    nearness: dict[str, float]  # 1 for a word right beside the figure, less for one further off
    names: set[str]
    counted: str | None  # the word straight after it


def figure_fault(claim: str, paper: Paper) -> tuple[str, str] | None:
    """The kind of fault, `figure_absent` or `figure_misplaced`, and the figure that has it."""
    subject = {_term(token) for name in own_names(paper) for token in _TOKEN.findall(name)}
    sentences = [paper.title or "", *split_sentences(paper.abstract)]
    sources = [mention for sentence in sentences for mention in _mentions(sentence, subject)]
    stated = figures(claim)
    for mention in _mentions(claim, subject):
        figure = mention.figure
        if figure not in stated:
            continue
        own = [source for source in sources if figure.fits(source.figure)]
        if not own:
            if not _is_implied(figure, claim, paper):
                return "figure_absent", figure.text
        elif _belongs_elsewhere(mention, own, sources):
            return "figure_misplaced", figure.text
    return None


def _is_implied(figure: Quantity, claim: str, paper: Paper) -> bool:
    """Whether it is the year, part of a name, or the gap between two figures of one sentence."""
    if figure.value == paper.year or (figure.value == 2 and "doubl" in paper.abstract.lower()):
        return True
    if re.search(rf"[A-Za-z][-_]?{re.escape(figure.text)}\b(?!\.\d)", paper.text):
        return True
    return bool(_DIFFERENCE.search(claim)) and any(
        figure.fits(replace(first, value=abs(first.value - second.value), hedge=None))
        for sentence in split_sentences(paper.abstract)
        for first, second in combinations(figures(sentence), 2)
        if first.unit == second.unit
    )


def _belongs_elsewhere(claimed: _Mention, own: list[_Mention], sources: list[_Mention]) -> bool:
    """Whether the claim's words around the figure describe another figure of its kind."""
    unit = own[0].figure.unit
    rivals = [source for source in sources if source not in own and source.figure.unit == unit]
    return any(all(_prefers(claimed, rival, source) for source in own) for rival in rivals)


def _prefers(claimed: _Mention, rival: _Mention, own: _Mention) -> bool:
    votes = {
        word: nearness * ((word in rival.nearness) - (word in own.nearness))
        for word, nearness in claimed.nearness.items()
    }
    # The claim has the rival's dataset or metric in place of the figure's own.
    named = sum(vote for word, vote in votes.items() if word in claimed.names)
    if named > 0 and own.names - rival.names - claimed.names:
        return True
    if claimed.figure.unit == "plain":  # it counts what the rival counts: "47 baselines"
        return (
            bool(own.counted and rival.counted) and claimed.counted == rival.counted != own.counted
        )
    return sum(votes.values()) > _CLEAR_LEAD


def _mentions(sentence: str, subject: set[str]) -> list[_Mention]:
    found = quantities(sentence)
    named = [*coined_names(sentence), *capitalised_words(sentence)]
    names = {_term(token) for name in named for token in _TOKEN.findall(name)}
    tokens = [
        (token.start(), _term(token.group()))
        for token in _TOKEN.finditer(sentence)
        if fold(token.group()) not in STOPWORDS
        and _term(token.group()) not in subject
        and not any(figure.start <= token.start() < figure.end for figure in found)
    ]
    clauses = _clauses(sentence, found)
    mentions = []
    for group, start, end in clauses:
        inside = [(at, word) for at, word in tokens if start <= at < end]
        listed = []
        if len(clauses) == 1 and (marker := _RESPECTIVELY.search(sentence)):
            listed = [word for at, word in inside if word in names and at < marker.start()]
        # In "1% and 2% on A and B, respectively", each figure has only its own name.
        paired = listed[-len(group) :] if len(listed) >= len(group) else []
        for place, figure in enumerate(group):
            own = [(at, word) for at, word in inside if word not in paired or word == paired[place]]
            before = [word for at, word in reversed(own) if at < figure.start]
            after = [word for at, word in own if at > figure.start]
            nearness: dict[str, float] = {}
            for distance, word in [*enumerate(before, 1), *enumerate(after)]:
                nearness[word] = max(1 / (1 + distance / 4), nearness.get(word, 0))
            counted = after[0] if after and (figure.end + 1, after[0]) in own else None
            mentions.append(_Mention(figure, nearness, names & set(nearness), counted))
    return mentions


def _term(token: str) -> str:
    return stem(fold(token))


def _clauses(sentence: str, found: list[Quantity]) -> list[tuple[list[Quantity], int, int]]:
    """Figures that stand together ("from 44% to 64%"), with the stretch of text that is theirs."""
    groups: list[list[Quantity]] = []
    cuts = [0]
    for figure in found:
        previous = groups[-1][-1].end if groups else 0
        if groups and _SAME_GROUP.fullmatch(sentence, previous, figure.start):
            groups[-1].append(figure)
            continue
        if groups:
            gap = (sentence, previous, figure.start)
            breaks = list(_STRONG_BREAK.finditer(*gap)) or list(_CLAUSE_BREAK.finditer(*gap))
            if not breaks:
                groups[-1].append(figure)
                continue
            cuts.append(breaks[-1].start())
        groups.append([figure])
    return list(zip(groups, cuts, [*cuts[1:], len(sentence)], strict=False))
