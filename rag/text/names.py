"""The names of methods, datasets and models, told from ordinary words by their spelling."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from citewell.rag.records import Paper

_TOKEN = re.compile(r"[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*\+*")
_COINED = re.compile(r"[A-Za-z0-9][A-Z]|[A-Za-z][-_]?\d|\d-[A-Z]")
_INTRODUCTION = re.compile(
    r"\b(?:[Ww]e|paper|work|study) (?:\w+ )?"
    r"(?:propose|introduce|present|develop|release|call|term)s?\b"
    r"|\b(?:called|termed|named|dubbed|coined)\b(?: as)?"
)
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)")
_TITLE_NAME = re.compile(r"([^\s:]+(?: [^\s:]+){0,2}):\s")
_APPOSITION = re.compile(r" ([A-Z][\w+-]*(?: [A-Z][\w+-]*){0,2}),? (?:an?|the|which) ")
_CAPITALISED = re.compile(r"(?<=[a-z,;)] )[A-Z][a-zé]{2,}\b")
_FIELD_TERMS = """
AI ML DL NLP CV RL LLM LM PLM VLM MLLM GPU CPU TPU API SOTA CNN RNN GNN DNN NN MLP 2D 3D PDE ODE SGD
KB MB GB TB QA MT NMT ASR TTS NER OOD RAG MoE
"""
FIELD_TERMS = frozenset(_FIELD_TERMS.split())


def coined_names(text: str) -> list[str]:
    """Tokens spelt like names: `TreeLoRA`, `GPT-2`, `BERT`. A tail such as `-based` is cut."""
    names = []
    for token in _TOKEN.findall(text):
        parts = token.split("-")
        while len(parts) > 1 and parts[-1].isalpha() and parts[-1].islower():
            parts.pop()
        while len(parts) > 1 and re.fullmatch(r"[a-z]{2,}", parts[0]) and parts[1][0].isalpha():
            parts.pop(0)
        name = "-".join(parts)
        if _COINED.search(name):
            names.append(name)
    return list(dict.fromkeys(names))


def capitalised_words(text: str) -> list[str]:
    """Words that have a capital in the middle of a sentence: `Llama`, `Swahili`."""
    return _CAPITALISED.findall(text)


def distinctive_names(text: str) -> list[str]:
    """The coined names, less the abbreviations that the whole field uses."""
    return [name for name in coined_names(text) if name.removesuffix("s") not in FIELD_TERMS]


def title_name(title: str | None) -> str | None:
    """The name before the colon of a title such as `BART: Denoising ...`."""
    match = _TITLE_NAME.match(title or "")
    return match.group(1) if match else None


def method_name(abstract: str) -> str | None:
    """The name that an abstract gives to what it introduces, if it gives one."""
    for verb in _INTRODUCTION.finditer(abstract):
        rest = _SENTENCE_END.split(abstract[verb.end() : verb.end() + 200])[0]
        # A name that was used before it is "introduced" is the field's, not the paper's.
        before = abstract[: verb.start()]
        if (apposition := _APPOSITION.match(rest)) and apposition[1] not in before:
            return apposition[1]
        for name in distinctive_names(rest):
            stands_out = rest.startswith(f" {name}") or abstract.count(name) > 1
            if len(name) > 2 and stands_out and name.removesuffix("s") not in before:
                return name
    return None


def own_names(paper: "Paper") -> list[str]:
    """What the paper calls its own work, in its title or its abstract."""
    names = (title_name(paper.title), method_name(paper.abstract))
    return list(dict.fromkeys(name for name in names if name))
