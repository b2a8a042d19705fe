import numpy as np
import pytest
from shelf_of_papers import PAPERS

from citewell.rag import Assistant, Filters, Paper
from citewell.rag.library import keywords, vectors
from citewell.rag.library.chunking import chunk
from citewell.rag.retrieval.ranking import blend, fuse


def ids(hits):
    return [hit.paper.id for hit in hits]


def test_each_method_finds_what_it_is_good_at(quoting):
    assert ids(quoting.search("tallying gulls from a drone", only="dense"))[0] == "birds"
    assert ids(quoting.search("ChatterSet", only="keywords")) == ["prune"]


@pytest.mark.parametrize(
    ("name", "paper"), [("task vectors for model merging", "vectors"), ("blendkit", "merge")]
)
def test_an_exact_title_or_name_comes_first(quoting, name, paper):
    hits = quoting.search(name)
    assert ids(hits)[0] == paper and len(set(ids(hits))) == len(hits)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize("few", [0, 4000])
@pytest.mark.parametrize("only", ["dense", "keywords"])
def test_narrow_and_broad_filters_agree(quoting, monkeypatch, few, only):
    monkeypatch.setattr(keywords, "_FEW_ENTRIES", few)
    monkeypatch.setattr(vectors, "_FEW_ENTRIES", few)
    hits = quoting.search(
        "fine-tuned model merging",
        filters=Filters(authors=("sample",), areas=("transfer",)),
        only=only,
    )
    assert ids(hits) == ["merge"]


def test_the_end_of_a_long_abstract_is_embedded(library):
    filler = " ".join(
        f"Experiment {n} varies the width of the network once more." for n in range(60)
    )
    paper = Paper(id="long", title="Widths", abstract=f"{filler} Finally, penguins dive deeper.")
    embedder = library._shelf.models.embedder
    chunks = chunk(paper, embedder)
    assert all(len(embedder.token_starts(text)) <= embedder.window for text in chunks)
    assert " ".join(text.removeprefix("Widths. ") for text in chunks) == paper.abstract
    assert len(chunks) > 1 and all(text.endswith(".") for text in chunks)


def test_chinese_abstracts_are_found_by_word_and_by_meaning(stocked):
    assert [space.name for space in stocked._shelf.spaces()] == [stocked.settings.embedder]
    with stocked.writing() as batch:
        batch.put(
            Paper(
                id="tea",
                title="茶叶病害识别",
                abstract="本文提出一种识别茶树叶片病害的方法。实验表明准确率达到百分之九十。",
            )
        )
        batch.put(
            Paper(
                id="rail",
                title="列车调度",
                abstract="本文研究高速铁路列车晚点后的调度问题。结果表明延误明显减少。",
            )
        )
    assistant = Assistant(stocked, "quotes")
    assert ids(assistant.search("叶片病害", only="keywords")) == ["tea"]
    assert ids(assistant.search("火车误点怎么安排", only="dense"))[0] == "rail"
    assert [paper.id for paper in assistant.ask("有没有关于茶叶病害的论文？").papers] == ["tea"]
    assert ids(assistant.search(PAPERS[3].title))[0] == "bandit"


def test_fusion_and_blending_match_their_formulas():
    fused = fuse({1: 10, 2: 6, 3: 2}, {1: 0.2, 2: 0.6, 3: 0.4}, dense_share=0.5, pool=3)
    assert fused == pytest.approx({1: 0.5, 2: 0.75, 3: 0.25})
    assert np.allclose(blend([1, 3], [5, 1], share=0.75), [-0.5, 0.5])
