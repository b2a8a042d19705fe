"""Takes "are there any papers that" off a question, leaving its subject."""

import re

from citewell.rag.text.patterns import any_of, either

PAPERS = either(
    "research papers?|papers?|stud(?:y|ies)|works?|research|articles?|publications?",
    "literature|resources?|references?|preprints?",
)
_CLAUSE_START = r"(?:^|(?<=[.,;:?]\s))"
_ASKING = either(
    "(?:is|are|was|were) there|there (?:is|are)",
    "(?:do|does) (?:you|anyone) (?:have|know(?: of)?)",
    "what (?:do|did|does) (?:you )?have|what(?:'?s| is) known",
    "what (?:has been|was) (?:done|published|written)",
    "(?:can|could|would) you|please|help me",
    "where (?:can|could|might|should) i (?:find|read|look for)",
    "(?:i'?m |i am )?(?:looking|searching) for",
    "i (?:need|want|would like)(?: to (?:find|read))?",
    "(?:has|have) (?:anyone|anybody|someone|there been)",
    "(?:point|direct|refer|guide|lead) me (?:to|towards?|in the direction of)",
    "(?:show|give|tell|find|provide) me(?: with)?",
    "recommend|suggest|(?:find|list)(?= (?:an?|the|all|some|any|papers)\\b)|search for",
    "what about|how about",
    rf"(?:what|which) {PAPERS} should i (?:read|look at|consult|explore)"
    "(?: (?:if i(?: am|'m) interested in|to (?:understand|learn about)))?",
    f"have any {PAPERS}(?: tried to)?|what(?:'s| is) the first {PAPERS} (?:that|to)",
)
_OPENING = any_of(rf"{_CLAUSE_START}(?:(?:and|so|ok|also),?\s+)?(?:{_ASKING}\b[\s,]*)+")
_LINKING = either(
    "that|which|on|about|into|regarding|concerning|related to|in|for|where|has|have|was the|and",
    "(?:explor|investigat|examin|discuss|focus|propos|introduc|present|look|describ|deal|delv"
    "|concentrat|tackl|address|highlight)"
    "(?:e|es|s|ed|ing)?(?: at| with)?",
)
_SOME = "a|an|any|some|the|all|recent|existing|good|relevant|scholarly|academic|latest|few"
_PAPERS_THAT = any_of(
    rf"{_CLAUSE_START}(?:(?:what|which)(?: (?:is|are))? )?(?:(?:{_SOME}) )*"
    rf"(?:{PAPERS}|anything|something|results)\b(?: {_LINKING}\b)+ ?"
)
_CLOSING = any_of(
    rf"[ ,-]+(?:any {PAPERS}|papers|does that exist|what should i read|please|thanks)$",
)
_LOOSE_ENDS = any_of(
    "^(?:(?:on|about|or|and|for|regarding) )+", "(?: (?:from|in|at|by|or|and|on)){1,3}$"
)
_ASKS_FOR_PAPERS = any_of(
    r"\b(?:(?:is|are) there|(?:has|have|did) (?:any|some)(?:one|body)|anyone|looking for)\b",
    r"\b(?:recommend|suggest|should i read|do you have(?! to)|does that exist)\b",
    rf"\b(?:(?:which|any|some|a|find|what) (?:\w+ )?{PAPERS}|papers|studies|literature)\b",
    r"\b(?:who (?:does|works|has|studies)|anything (?:on|about)|any results|what'?s there)\b",
    r"\b(?:the options|(?:approaches|methods|ways|techniques) (?:are there|exist|for|to))\b",
    r"\b(?:(?:point|direct|refer) me|(?:the first|the earliest) (?:paper|work|study))\b",
    "哪一?篇|有没有|有哪些(?:论文|工作|研究|方法)|哪些论文|是否有|推荐|找|有什么.{0,12}[法究]",
    "有.{0,40}(?:论文|工作|研究)吗|相关的?(?:论文|工作|研究)",
)


def subject_of(question: str) -> str:
    """The question without its filler, or the question itself where nothing else is left."""
    text = _PAPERS_THAT.sub("", _OPENING.sub("", " ".join(question.split()))).rstrip(" ?.!")
    subject = _LOOSE_ENDS.sub("", _CLOSING.sub("", text)).rstrip(" ?.!")
    return subject if re.search(r"\w", subject) else question.strip()


def asks_for_papers(question: str) -> bool:
    return _ASKS_FOR_PAPERS.search(question) is not None
