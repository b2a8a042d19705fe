"""What the wording of a question asks for, in English or Chinese."""

from typing import Literal

from citewell.rag.retrieval.filler import asks_for_papers
from citewell.rag.text.patterns import any_of, either
from citewell.rag.text.words import STOPWORDS, words
from citewell.rag.understanding.plan import Facet

Request = Literal["authors", "similar", "compare", "trend", "survey", "summarize", "count"]

_PLEASANTRY = either(
    "hi|hello|hey|hiya|yo|greetings|there|citewell|good (?:morning|afternoon|evening|night)",
    "thanks?|thank you|thx|cheers|a lot|(?:very|so) much|ok(?:ay)?|great|cool|nice|please",
    "bye|goodbye|that(?:'s| was| is)? (?:very )?help(?:s|ed|ful)",
    "(?:can you |i need )?help(?: me)?|how are you(?: doing)?(?: today)?|how'?s it going",
    "what'?s up|(?:who|what) are you|what'?s your name|what is citewell",
    "what (?:can|do) you (?:do|help (?:me )?with)(?: for me)?",
    r"what (?:(?:kinds?|sorts?) of \w+ )?can i ask(?: you)?",
    "how (?:do|can) i use (?:you|this|citewell)(?: tool)?|how (?:do you|does citewell) work",
    "[你您]好|嗨|哈喽|早上好|晚上好|谢谢[你您]?|多谢|感谢|好的|再见|在吗|帮助|你是谁|请问|[呀啊吗呢]",
    "你都?(?:能|可以|会)(?:帮我)?[做干]些?什么|(?:这个|你)?(?:怎么|如何)使?用你?|介绍一下你自己",
)
_SMALL_TALK = any_of(rf"(?:\W*+{_PLEASANTRY}(?![a-z]))*\W*")
_PLEASE = "^(?:please |can you |could you |请|帮我)*"
_CHANGING = "growing|grown|declining|declined|rising|trending|(?:more|less) popular"
# Each takes its own words off the question; what is left names the topic or the papers.
_REQUESTS = {
    "authors": any_of(
        r"\b(?:who|which (?:author|researcher|person)s?)\b[\w ]{0,30}"
        r"\bmost(?: papers| publications| often)?(?: here| in (?:the|this|your) library)?\W*$",
        r"\b(?:most (?:prolific|frequent|published|active)|top(?: \d+)?) (?:author|researcher)s?\b",
        "(?:谁|哪[位个些]作者).{0,8}最多|最多的作者是?谁?|最高产的作者是?谁?",
    ),
    "similar": any_of(
        r"^(?:(?:find|show|me|any|are|is|there|what|which|other|papers?|works?|anything|most) )*"
        r"(?:similar(?: papers| works?)? to|papers like|related work (?:to|for))\b",
        r"^(?:(?:find|show|any|me) )*(?:similar|related) (?:papers|works?|ones)\W*$",
        r"^similar(?= \[)",
        r"\bhas (?:any|some)(?:one|body) (?:already )?(?:done|tried) (?:this|that)"
        r"(?: before| already)?(?:[?:]+|$)",
        "(?:相似|类似)的(?:论文|工作|研究|文章)|^查找相似论文|有人做过(?:这个|类似的)?吗[？?：:]*",
    ),
    "compare": any_of(
        rf"{_PLEASE}(?:(?:compare|contrast)\b|(?:比较|对比)(?!学习)(?:一下)?)",
        r"^(?:what(?: is|'s| are) the )?differences? between\b",
        "(?:有什么|有何|的)(?:区别|不同|异同)\\W*$",
    ),
    "trend": any_of(
        rf"^(?:is|are|has|have) (?=.*\b(?:{_CHANGING})\b)"
        r"(?:(?:interest|research|work) (?:in|on) )?",
        rf"\b(?:still |becom\w+ |getting )?(?:{_CHANGING})(?: over (?:time|the years))?\W*$",
        r"^(?:what(?: is|'s) the )?trend (?:of|in|for)\b",
        r"(?:是否|是不是)?(?:正?在(?:增长|增加|变多|减少|升温)|越来越(?:多|热门|火|少))了?吗?\W*$",
        r"的?(?:发展|研究)?趋势(?:如何|怎么样|是什么)?\W*$",
    ),
    "survey": any_of(
        rf"{_PLEASE}(?:(?:give me|write|make|do) an? )?(?:survey|literature review|overview)\b"
        r"(?! papers?\b)(?: (?:of|on|about)\b)?",
        rf"{_PLEASE}summari[sz]e (?:all (?:of )?)?(?:the |your )?"
        r"(?:(?:papers|work|research|literature)\b(?: (?:on|about)\b)?|(?=.* papers\W*$))",
        rf"{_PLEASE}(?:(?:综述|调研|梳理)(?:一下)?|[写做]一?[个篇份]?(?=.*综述))",
        r"的?综述\W*$|总结(?:一下)?(?:所有|全部|(?=.*(?:关于|方面).*论文))",
    ),
    "summarize": any_of(
        rf"{_PLEASE}(?:summari[sz]e|(?:give me )?(?:a )?(?:short |brief )?summary of|tl;?dr(?: of)?"
        r"|(?:tell me )?more (?:about|on)|tell me more|tell me about|describe|explain)\b",
        r"^what(?: is|'s| does) (?=(?:(?!the )\S+ ){1,4}(?:about|do|propose)\W*$)",
        r"^what(?: is|'s) (?=(?:\S+ ){0,2}\S+$)",
        r"(?:请|帮我)?(?:总结|概括|介绍|讲讲|说说|详细说)(?:一下)?|是[做干讲]?什么的?\W*$|讲了什么",
    ),
    "count": any_of(
        r"\b(?:how many|number of|count(?: the| of)?)\b"
        r"(?=(?: [\w-]+){0,4} (?:papers?|abstracts|articles|publications|studies)\b)",
        r"^(?:and )?how many(?= (?:are|were|do you|in|from|of them|on|about)\b|\W*$)",
        r"^how (?:big|large) is (?:the|your|this|my) (?:library|collection)",
        "(?:多少|几)篇|(?:论文|文章|文献)的?(?:数量|总数)|多少(?:论文|文章|文献)",
    ),
}
_COUNT_FILLER = any_of(
    r"\b(?:papers?|abstracts|articles|publications|studies)\b",
    r"\b(?:are there|do you have|in (?:the|your|this) library|in total)\b",
    r"^ *(?:(?:are|were|about|on|deal with|discuss|mention|cover|study|address) +)+",
)
_FACETS = {
    "venues": any_of(r"\b(?:venue|conference|journal)s?\b|会议|期刊"),
    "years": any_of(r"\byears?\b|年份|哪[些几]?年"),
    "subareas": any_of(r"\bsub-?areas?\b|子领域"),
    "areas": any_of(
        r"(?<!sub-)\b(?:area|categor|topic|field)(?:s|y|ies)?\b|(?<!子)领域|方向|类别|主题"
    ),
    "authors": any_of(r"\bauthors\b|作者"),
}
_ASKS_WHICH_VALUES = any_of(
    r"\b(?:which|what|how many)(?: different| distinct)? (?:venue|year|area|sub|conf|journ|author)",
    "(?:哪些|多少[个位])(?:会议|年|领域|子领域|作者|期刊)",
)
# Whole words, not stems: "tracking" and "representation" are topics.
_LIBRARY_WORDS = """
paper papers abstract abstracts article articles publication publications work works research study
studies literature library collection database corpus total altogether overall currently cover
covers covered coverage include includes included including contain contains hold holds held indexed
stored list listed show give find tell know see get got everything many number count available exist
filed write writes wrote written writing publish published author authors authored coauthor
coauthored co appear appeared accepted represented span range one ones venue venues conference
conferences journal journals year years area areas subarea subareas sub category categories topics
field fields direction directions belong belongs different distinct please recorded collected entry
entries exactly far right now new recent latest et al m d ve
"""
_ABOUT_THE_LIBRARY = STOPWORDS | frozenset(_LIBRARY_WORDS.split())
_ASKS_A_FACT = any_of(
    r"\bhow (?:much|many|often|big|large|long|fast|well|accurate|good|far)\b",
    r"\b(?:what|whats|which|who|when|where)\b(?<!, which)(?<![a-z] where)(?<![a-z] when)",
)
_OPEN = any_of(
    r"\bhow (?:can|could|do (?:i|you|we|people)|to|should|would|might)\b",
    r"\b(?:what|which) (?:\w+ )?(?:approaches|ways|techniques|methods) (?:are|have|exist|can)\b",
    r"\bwhat(?: is|'s) (?:known|new)\b",
)


def is_small_talk(question: str) -> bool:
    return len(question) < 100 and _SMALL_TALK.fullmatch(question) is not None


def request_in(text: str) -> tuple[Request | None, str]:
    """What the wording explicitly requests, and the text without those words."""
    request: Request
    for request, pattern in _REQUESTS.items():  # type: ignore[assignment]
        if pattern.search(text):
            rest = pattern.sub(" ", text)
            if request == "count":
                rest = _COUNT_FILLER.sub(" ", _COUNT_FILLER.sub(" ", rest))
            return request, " ".join(rest.split()).strip(" ?.:？。：")
    return None, text


def facets_in(text: str, filtered: bool) -> tuple[Facet, ...]:
    """The fields whose values are asked for. Beside a filter, "venue" may only introduce it."""
    if filtered and not _ASKS_WHICH_VALUES.search(text):
        return ()
    return tuple(facet for facet, named in _FACETS.items() if named.search(text))  # type: ignore[misc]


def has_topic(english: str) -> bool:
    """Whether anything is left once the words for talking about a library are gone."""
    return bool(set(words(english)) - _ABOUT_THE_LIBRARY)


def is_open(english: str) -> bool:
    """Whether it asks how something can be done, which many papers may answer."""
    return _OPEN.search(english) is not None


def asks_a_fact(english: str) -> bool:
    """Whether a question that names no paper still wants one thing from one paper."""
    return bool(_ASKS_A_FACT.search(english)) and not (is_open(english) or asks_for_papers(english))
