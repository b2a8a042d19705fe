"""The tagged formats differ only in how a tag is written and what each tag means."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Dialect:
    sign: re.Pattern[str]  # found in a file of this format, and in no other
    line: re.Pattern[str]  # a tag and its value; any other line continues the one above
    starts: tuple[str, ...]  # the tag that opens a record, then others that an exporter puts first
    end: str | None = None
    tags: dict[str, str]  # for each field, its tags in capitals, best first, parted by commas
    name_per_line: bool = False  # a continuation line is another author


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.MULTILINE)


RIS = Dialect(
    sign=_pattern(r"^ *(?i:TY)[ \t]{0,3}-[ \t]*\w+ *$"),
    line=_pattern(r" {0,4}([A-Z][A-Z0-9]|[A-Za-z][A-Za-z0-9](?=  -))[ \t]{1,3}[-–—](?:\s+|$)(.*)"),
    starts=("TY",),
    end="ER",
    tags={
        "title": "TI,T1,CT",
        "abstract": "AB,N2",
        "authors": "AU,A1",
        "venue": "JF,T2,JO,BT,JA,J2,C3",
        "date": "PY,Y1,DA",
        "doi": "DO,DI,M3,L3",
        "url": "UR,L2,LK",
        "note": "N1",
    },
)
MEDLINE = Dialect(
    sign=_pattern(r"^(?i:PMID ?- *\d|PMC - PMC|UI  - \d)"),
    line=_pattern(r"([A-Za-z]{4}|[A-Za-z]{3} |[A-Za-z][A-Za-z0-9]  )-(?: |$)(.*)"),
    starts=("PMID", "PMC", "UI"),
    tags={
        "title": "TI,BTI,TT",
        "abstract": "AB,OAB",
        "authors": "FAU,FA,AU,CN",
        "venue": "JT,TA",
        "date": "DP,YR,DEP",
        "doi": "LID,AID,DO",
        "pmid": "PMID",
    },
)
WEB_OF_SCIENCE = Dialect(
    sign=_pattern(r"^(?i:FN .*(?:Web of|ISI Export|Clarivate)|PT [A-Z] *\n+[A-Z]{2} )"),
    line=_pattern(r"([A-Za-z][A-Za-z0-9])(?: |$)(.*)"),
    starts=("PT",),
    end="ER",
    tags={"title": "TI", "abstract": "AB", "authors": "AF,AU,CA", "venue": "SO", "date": "PY,EA"}
    | {"doi": "DI"},
    name_per_line=True,
)
ENDNOTE = Dialect(
    sign=_pattern(r"^%0 \S|^%[ATat] .*\n+%[A-Za-z0-9] "),
    line=_pattern(r"%(\S)(?:\s|$)(.*)"),
    starts=("0", "T"),
    tags={"title": "T", "abstract": "X", "authors": "A", "venue": "J,B", "date": "D,8"}
    | {"doi": "R", "url": "U"},
)
# With no dash to mark a tag, only the format's own tags count: a paragraph may open with "AI ".
_REFWORKS_TAGS = (
    "A[1-6BDNV]|C[DLNR]|D[BOS]|ED|F[DE]|I[DPS]|J[FO]|K1|L[1-4AKL]|NO|O[LPT]|P[BP]|R[DT]|S[FLNPRT]"
    "|T[1-3]|U[1-9L]|VO|W[TPV]|YR"
)
REFWORKS = Dialect(
    sign=_pattern(rf"^(?i:RT \S.*\n+(?:{_REFWORKS_TAGS}) )"),
    line=_pattern(rf"((?i:{_REFWORKS_TAGS}))(?: |$)(.*)"),
    starts=("RT",),
    tags={"title": "T1", "abstract": "AB", "authors": "A1", "venue": "JF,JO,T2", "date": "YR,FD"}
    | {"doi": "DO", "url": "LK,UL"},
)
NOTEEXPRESS = Dialect(
    sign=_pattern(r"^(?i:\{Reference Type\})"),
    line=_pattern(r"\{([\w /]+)\}[:：]\s*(.*)"),
    starts=("REFERENCE TYPE",),
    tags={
        "title": "TITLE",
        "abstract": "ABSTRACT",
        "authors": "AUTHOR",
        "venue": "JOURNAL,SECONDARY TITLE,TERTIARY TITLE",
        "date": "YEAR,DATE",
        "doi": "DOI",
        "url": "URL",
    },
)
CNKI = Dialect(
    sign=_pattern(r"^(?:SrcDatabase-来源库|Title-题名)[:：]"),
    line=_pattern(r"([A-Za-z]+)(?:-[\u3400-\u9fff/A-Z]+|(?<=DataType))[:：]\s*(.*)"),
    starts=("SRCDATABASE", "DATATYPE", "TITLE"),
    tags={"title": "TITLE", "abstract": "SUMMARY", "authors": "AUTHOR", "venue": "SOURCE"}
    | {"date": "YEAR,PUBTIME", "doi": "DOI", "url": "URL,LINK"},
)

DIALECTS = (RIS, MEDLINE, WEB_OF_SCIENCE, ENDNOTE, REFWORKS, NOTEEXPRESS, CNKI)
