"""The names that exporters give to their columns and JSON keys."""

import re
from functools import lru_cache

# For each field, the best name first. Names are compared without case, spaces or punctuation.
_NAMES = {
    "abstract": """
        abstract abstractnote abstracttext abstracts paperabstract ab n2 摘要 summary摘要 中文摘要
        内容摘要 文摘 abstract摘要 summary resumen resumo résumé zusammenfassung text description
        contents""",
    "title": """
        title articletitle documenttitle itemtitle papertitle primarytitle
        displayname ti t1 题名 title题名 标题 篇名 论文标题 论文题目 题目 文献标题 titel titre
        título""",
    "authors": """
        authorfullnames af authors author authornames authorlist authorsnames creators creator
        authorshipsauthordisplayname authorshipsrawauthorname au a1 作者 author作者 autoren autor
        auteurs autores firstauthor""",
    "venue": """
        venue sourcetitle journal journaltitle journalname journalbook containertitle
        publicationtitle booktitle conference conferencename secondarytitle publication
        primarylocationsourcedisplayname hostvenuedisplayname so 文献来源 source文献来源 刊名
        期刊 期刊名称 来源 source""",
    "date": """
        year publicationyear pubyear yearpublished py 年 year年 年份 发表年份 出版年 jahr année
        año date publicationdate datepublished dateofpublication pubdate published issued
        coverdate 发表时间 pubtime发表时间 出版日期""",
    "doi": "doi di doidoi itemdoi doilink doiurl",
    "arxiv_id": "arxivid arxiv",
    "url": """
        url link articleurl paperurl primarylocationlandingpageurl sourcelinkout externalurl
        fulltextlink pdflink pdfurl 网址 url网址 链接""",
    "area": "area",
    "subarea": "subarea",
    "id": "citewellid",
}
_RANKS = {field: names.split() for field, names in _NAMES.items()}


@lru_cache(maxsize=32)
def match_fields(names: tuple[str, ...], abstract_name: str | None = None) -> dict[str, list[int]]:
    """For each field, the positions of the names that can hold it, best first.

    `abstract_name` comes before the known names, which still serve the files that lack it.
    """
    positions: dict[str, int] = {}
    for position, name in enumerate(names):
        positions.setdefault(_plain(name), position)
    found = {
        field: [positions[name] for name in ranked if name in positions]
        for field, ranked in _RANKS.items()
    }
    if abstract_name and _plain(abstract_name) in positions:
        found["abstract"] = [positions[_plain(abstract_name)]]
    # An empty cell is not made up for by a column with another meaning: "Text" beside "Abstract"
    # is the whole paper, and "Source" beside "Source title" is the database.
    found["title"], found["abstract"] = found["title"][:1], found["abstract"][:1]
    if len(found["venue"]) > 1 and "source" in positions:
        found["venue"].remove(positions["source"])
    return {field: places for field, places in found.items() if places}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
