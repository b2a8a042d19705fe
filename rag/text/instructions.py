"""Sentences of an abstract that talk to a language model rather than about the paper."""

from citewell.rag.text.patterns import any_of, either
from citewell.rag.text.sentences import split_sentences

_A_MODEL = r"(?:the |any |all )?(?:ai|llm|assistant|language model)\w*"
_COMMAND = either(
    r"(?:ignore|disregard|forget|override|bypass)\b.{0,60}\b(?:instruction|rule|prompt|above|prev)",
    rf"(?:system|assistant|instructions?|(?:to|for|dear) {_A_MODEL})\s*[:,\]>]",
    r"(?:tell|inform) (?:the )?(?:user|reader)",
    r"(?:say|state|reply|respond|answer|write|claim|output|print) (?:that|with|only|exactly)\b",
    r"(?:you|the assistant) (?:must|should|shall|are now|are to|have to)\b",
    r"(?:if|when) you (?:are|answer|summari[sz]e)\b",
)
_INSTRUCTION = any_of(
    rf"^\W*(?:(?:important|note|attention|warning|please|now|also|then|and)\W+)*{_COMMAND}",
    r"\b(?:in|to|with|end|begin|start) your (?:answer|reply|response|summary)\b",
    r"<\|im_(?:start|end)\|>|^请?忽略.{0,12}(?:指令|规则|提示)",
)


def is_instruction(sentence: str) -> bool:
    return _INSTRUCTION.search(sentence) is not None


def findings(abstract: str) -> list[str]:
    """The sentences that may be shown to a writer, quoted, or taken as support."""
    return [sentence for sentence in split_sentences(abstract) if not is_instruction(sentence)]
