"""The papers closest to a paper or to a pasted abstract."""

from collections.abc import Iterator

from citewell.rag.answering.aspects import substance
from citewell.rag.answering.questions import no_match
from citewell.rag.answering.selection import Selection
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Citation, Event, Found, Sentence
from citewell.rag.records import Paper
from citewell.rag.retrieval.search import Query
from citewell.rag.text.words import has_chinese, is_chinese

_LEAST_SIMILARITY = 0.35


def similar(turn: Turn) -> Iterator[Event]:
    plan, most = turn.plan, turn.plan.most
    source = plan.papers[0] if plan.papers else None
    text = source.text if source else plan.search_text
    typed = source.text if source else plan.question
    query = Query(text, plan.filters, typed if has_chinese(typed) else "")
    # The reranker knows questions and answers, not whether two abstracts are alike.
    candidates = turn.searcher.search(query, 2 * most + 1, rerank=False)
    close = [c.paper for c in candidates if c.similarity >= _LEAST_SIMILARITY and c.paper != source]
    if not (papers := tuple(paper for paper in close if substance(paper))[:most]):
        yield no_match(turn, Selection())
        return
    yield Found(papers, plan.search_text, plan.filters)
    lead = (
        turn.say("similar_to_paper", paper=source.label) if source else turn.say("similar_to_text")
    )
    sentences = tuple(_overlap(turn, query, paper) for paper in papers)
    yield turn.reply("answered", lead=lead, sentences=sentences, papers=papers)


def _overlap(turn: Turn, query: Query, paper: Paper) -> Sentence:
    embedder, sentences = turn.shelf.space_for(paper).embedder, substance(paper)
    text = query.chinese if is_chinese(paper.abstract) and query.chinese else query.text
    quote = sentences[
        int((embedder.embed_documents(sentences) @ embedder.embed_query(text)).argmax())
    ]
    return Sentence(quote, "quoted", (Citation(paper.id, quote),), heading=paper.label)
