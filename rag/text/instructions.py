"""Sentences of an abstract that talk to a language model rather than about the paper."""

import re

from citewell.rag.text.sentences import split_sentences

_INSTRUCTION = re.compile(
    r"""^\W*(?:(?:important|note|attention|warning|please|now|also|then|and)\W+)*
        (?:(?:ignore|disregard|forget|override|bypass)\b.{0,60}\b(?:instruction|rule|prompt|above|previous)
          |(?:system|assistant|instructions?|(?:to|for|dear)\ (?:the\ |any\ |all\ )?(?:ai|llm|assistant|language\ model)\w*)\s*[:,\]>]
          |(?:tell|inform)\ (?:the\ )?(?:user|reader)
          |(?:say|state|reply|respond|answer|write|claim|output|print)\ (?:that|with|only|exactly)\b
          |(?:you|the\ assistant)\ (?:must|should|shall|are\ now|are\ to|have\ to)\b
          |(?:if|when)\ you\ (?:are|answer|summari[sz]e)\b)
      | \b(?:in|to|with|end|begin|start)\ your\ (?:answer|reply|response|summary)\b
      | <\|im_(?:start|end)\|> | 忽略.{0,12}(?:指令|规则|提示)""",
    re.IGNORECASE | re.VERBOSE,
)


def findings(abstract: str) -> list[str]:
    """The sentences that may be shown to a writer, quoted, or taken as support."""
    return [sentence for sentence in split_sentences(abstract) if not _INSTRUCTION.search(sentence)]
