"""Tells what kind of thing a question asks for, from its wording in English or Chinese."""

import re

from citewell.rag.retrieval.filler import asks_for_papers
from citewell.rag.text.words import terms
from citewell.rag.understanding.plan import Facet, Intent

_SMALL_TALK = re.compile(
    r"""(?:[\s\W]*(?:hi|hello|hey|hiya|yo|greetings|there|citewell|good\ (?:morning|afternoon|evening|night)
      |thanks?|thank\ you|thx|cheers|a\ lot|(?:very|so)\ much|ok(?:ay)?|great|cool|nice|bye|goodbye|please
      |that(?:'s|\ was|\ is)?\ (?:very\ )?help(?:s|ed|ful)|(?:can\ you\ |i\ need\ )?help(?:\ me)?
      |how\ are\ you(?:\ doing)?(?:\ today)?|how'?s\ it\ going|what'?s\ up|(?:who|what)\ are\ you|what'?s\ your\ name
      |what\ (?:can|do)\ you\ (?:do|help\ (?:me\ )?with)(?:\ for\ me)?|what\ (?:kinds?\ of\ \w+\ )?can\ i\ ask(?:\ you)?
      |how\ (?:do|can)\ i\ use\ (?:you|this|citewell)(?:\ tool)?|how\ (?:do\ you|does\ citewell)\ work|what\ is\ citewell
      |[你您]好|嗨|哈喽|早上好|晚上好|谢谢[你您]?|多谢|感谢|好的|再见|在吗|帮助|你是谁|请问|[呀啊吗呢]
      |你(?:都)?(?:能|可以|会)(?:帮我)?(?:做|干)些?什么|(?:这个|你)?(?:怎么|如何)使?用你?|介绍一下你自己)(?![a-z]))*[\s\W]*""",
    re.IGNORECASE | re.VERBOSE,
)
# Each takes its own words off the question; what is left names the topic or the papers.
_REQUESTS: dict[Intent, str] = {
    "authors": r"\b(?:who|which (?:author|researcher|person)s?)\b[\w ]{0,30}\bmost(?: papers| publications| often)?\W*$"
    r"|\b(?:most (?:prolific|frequent|published|active)|top(?: \d+)?) (?:author|researcher)s?\b"
    r"|(?:谁|哪[位个些]作者).{0,8}最多|最多的作者是?谁?|最高产的作者是?谁?",
    "similar": r"^(?:\w+ ){0,5}(?:similar(?: papers| works?)? to|papers like|related work (?:to|for))\b"
    r"|^(?:(?:find|show|any|me) )*(?:similar|related) (?:papers|works?|ones)\W*$|^similar\b(?= \[)"
    r"|\bhas (?:any|some)(?:one|body) (?:already )?(?:done|tried) (?:this|that)(?: before| already)?\b[?:]*"
    r"|(?:相似|类似)的(?:论文|工作|研究|文章)|有人做过(?:这个|类似的)?吗?[？?：:]*",
    "compare": r"^(?:please |can you |could you )?(?:compare|contrast)\b|^(?:what(?: is|'s| are) the )?differences? between\b"
    r"|^(?:请|帮我)?(?:比较|对比)(?:一下)?|(?:有什么|有何|的)(?:区别|不同|异同)",
    "trend": r"^(?:is|are|has|have) (?=.*\b(?:growing|grown|declining|declined|rising|popular|trending))"
    r"(?:(?:interest|research|work) (?:in|on) )?|\b(?:still )?(?:growing|grown|declining|declined|rising|trending"
    r"|(?:becom\w+|getting) (?:more|less) popular)(?: over (?:time|the years))?\W*$|^(?:what(?: is|'s) the )?trend (?:of|in|for)\b"
    r"|(?:是否|是不是)?(?:在|正在)(?:增长|增加|变多|减少|升温)吗?|(?:是否|是不是)?越来越(?:多|热门|火|少)了?吗?|的?(?:发展|研究)?趋势(?:如何|怎么样|是什么)?",
    "survey": r"^(?:please |can you |could you )?(?:(?:give me|write|make|do) an? )?(?:survey|literature review|overview)(?: (?:of|on|about))?\b(?! papers?\b)"
    r"|^(?:please |can you )?summari[sz]e (?:all (?:of )?)?(?:the )?(?:\w+ )?(?:papers|work|research|literature)\b(?: (?:on|about))?"
    r"|^(?:请|帮我)?(?:综述|调研|梳理)(?:一下)?|^(?:请|帮我)?(?:写|做|生成)一?[个篇份]?(?=.*综述)|的?综述\W*$|总结(?:一下)?(?:所有|全部)",
    "summarize": r"^(?:please |can you |could you )?(?:summari[sz]e|(?:give me )?(?:a )?(?:short |brief )?summary of|tl;?dr(?: of)?"
    r"|(?:tell me )?more (?:about|on)|tell me more|tell me about|describe|explain)\b"
    r"|^what(?: is|'s| does) (?=(?:\S+ ){0,3}\S+(?: about| do)?\W*$)|(?<!\bto) (?:about|do)\W*$"
    r"|(?:请|帮我)?(?:总结|概括|介绍|讲讲|说说|详细说)(?:一下)?|是(?:做|干|讲)?什么的?\W*$|讲了什么",
    "count": r"\b(?:how many|number of|count(?: the| of)?)(?: \w+){0,4}? (?:papers?|abstracts|articles|publications|studies)\b"
    r"|^how many(?= (?:are|were|do you|in|from|of them|on|about)\b|\W*$)|^how (?:big|large) is (?:the|your|this|my) (?:library|collection)"
    r"|(?:多少|几)篇|(?:论文|文章|文献)的?(?:数量|总数)|多少(?:论文|文章|文献)",
}
_PATTERNS = {intent: re.compile(pattern, re.IGNORECASE) for intent, pattern in _REQUESTS.items()}
_FACETS: dict[Facet, str] = {
    "venues": r"\b(?:venue|conference|journal)s?\b|会议|期刊",
    "years": r"\byears?\b|年份|哪[些几]?年",
    "subareas": r"\bsub-?areas?\b|子领域",
    "areas": r"(?<!sub-)\b(?:area|categor|topic|field)(?:s|y|ies)?\b|(?<!子)领域|方向|类别|主题",
    "authors": r"\bauthors\b|作者",
}
_ABOUT_THE_LIBRARY = frozenset(
    terms("""
    paper abstract article publication work research study literature library collection database corpus
    total altogether overall currently cover covered include contain hold held index indexed store stored
    list show give find tell know see get got everything many number count available exist file filed
    write wrote written publish published author coauthor co appear accept represent span range one
    venue conference journal year area subarea sub category topic field direction domain belong different
    distinct please record collect entry track exactly far now right new recent latest
    """)
)
_ASKS_A_FACT = re.compile(
    r"\b(?:how (?:much|many|often|big|large|long|fast|well|accurate|good|far)|what|whats|which|who|when|where)\b",
    re.IGNORECASE,
)
_OPEN = re.compile(
    r"\bhow (?:can|could|do (?:i|you|we|people)|to|should|would|might)\b|\b(?:what|which) (?:\w+ )?(?:approaches|ways|techniques|methods) (?:are|have|exist|can)\b"
    r"|\bwhat(?: is|'s) (?:known|new)\b",
    re.IGNORECASE,
)


def is_small_talk(question: str) -> bool:
    return len(question) < 100 and _SMALL_TALK.fullmatch(question) is not None


def request_in(text: str) -> tuple[Intent | None, str]:
    """What the wording explicitly requests, and the text without those words."""
    for intent, pattern in _PATTERNS.items():
        if (match := pattern.search(text)) and (
            intent != "summarize" or not match[0].startswith(" ")
        ):
            return intent, " ".join(pattern.sub(" ", text).split()).strip(" ?.:？。：")
    return None, text


def facets_in(question: str) -> tuple[Facet, ...]:
    return tuple(facet for facet, name in _FACETS.items() if re.search(name, question, re.I))


def has_topic(english: str) -> bool:
    """Whether anything is left once the words for talking about a library are gone."""
    return bool(set(terms(english)) - _ABOUT_THE_LIBRARY)


def is_open(english: str) -> bool:
    """Whether it asks how something can be done, which many papers may answer."""
    return _OPEN.search(english) is not None


def asks_a_fact(english: str) -> bool:
    """Whether a question that names no paper still wants one thing from one paper."""
    return bool(_ASKS_A_FACT.search(english)) and not (is_open(english) or asks_for_papers(english))
