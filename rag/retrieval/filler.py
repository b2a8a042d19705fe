"""Takes "are there any papers that" off a question, leaving its subject."""

import re

PAPERS = (
    r"(?:research papers?|papers?|stud(?:y|ies)|works?|research|articles?|publications?"
    r"|literature|resources?|references?|preprints?)"
)
_ASKING = r"""
    (?:is|are|was|were)\ there | there\ (?:is|are) | (?:do|does)\ (?:you|anyone)\ (?:have|know(?:\ of)?)
  | what\ (?:do|did|does)\ (?:you\ )?have(?:\ on|\ about)? | what'?s\ known\ about | what\ (?:has\ been|was)\ (?:done|published|written)
  | (?:can|could|would)\ you | where\ (?:can|could|might|should)\ i\ (?:find|read(?:\ about)?|look\ for)
  | (?:i'?m|i\ am)?\ ?(?:looking|searching)\ for | i\ (?:need|want|would\ like)(?:\ to\ (?:find|read))?
  | (?:has|have)\ (?:anyone|anybody|someone|there\ been) | please | help\ me
  | (?:point|direct|refer|guide|lead)\ me\ (?:to|towards?|in\ the\ direction\ of)
  | (?:show|give|tell|find|provide)\ me(?:\ with|\ about)? | recommend | suggest | find | list
  | search\ for | what\ about | how\ about
"""
_OPENING = re.compile(
    rf"(?:^|(?<=[.,;:?]\s))(?:(?:and|so|ok|also),?\s+)?(?:(?:{_ASKING})\b[\s,]*)+", re.I | re.X
)
_LINKING = (
    r"(?:that|which|on|about|into|regarding|concerning|related to|in|for|where|has|have|was the)"
    r"|(?:explor|investigat|examin|discuss|focus|propos|introduc|present|look|describ|deal|stud[iy]|delv)"
    r"(?:e|es|s|ed|ing)?(?: on| at| into| with)?"
)
_PAPERS_THAT = re.compile(
    r"(?:^|(?<=[.,;:?]\s))(?:(?:what|which)(?: (?:is|are))? )?"
    r"(?:(?:a|an|any|some|the|all|recent|existing|good|relevant|scholarly|academic|latest|few) )*"
    rf"(?:{PAPERS}|anything|something|results)\b(?: (?:{_LINKING})\b)+ ?",
    re.I,
)
_CLOSING = re.compile(
    rf"[\s,-]*(?:\bany {PAPERS}|\bpapers|does that exist|what should i read|please|thanks)?[\s?.!]*$",
    re.I,
)
_LOOSE_ENDS = re.compile(
    r"^(?:(?:on|about|or|and|for|regarding) )+|(?: (?:from|in|at|by|or|and|on))+$", re.I
)
_ASKS_FOR_PAPERS = re.compile(
    rf"\b(?:(?:is|are) there|(?:has|have|did) (?:any|some)(?:one|body)|anyone|looking for|recommend"
    rf"|suggest|should i read|do you have(?! to)|does that exist|who (?:does|works|has|studies)"
    rf"|(?:which|any|some|a|find|what) (?:\w+ )?{PAPERS}|papers|studies|literature|anything (?:on|about)"
    rf"|any results|what'?s there|the options|(?:approaches|methods|ways|techniques) (?:are there|exist|for|to))\b",
    re.I,
)


def subject_of(question: str) -> str:
    """The question without its filler, or the question itself where nothing else is left."""
    text = _PAPERS_THAT.sub("", _OPENING.sub("", " ".join(question.split())))
    return _LOOSE_ENDS.sub("", _CLOSING.sub("", text, count=1).strip()) or question.strip()


def asks_for_papers(question: str) -> bool:
    return _ASKS_FOR_PAPERS.search(question) is not None
