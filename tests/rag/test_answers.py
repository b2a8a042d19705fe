import pytest
from shelf_of_papers import PAPERS

from citewell.rag import Answer, Assistant, CitewellError, Sentence
from citewell.rag.answers import Found


def ids(papers):
    return [paper.id for paper in papers]


def test_a_fact_is_quoted_and_cited(quoting):
    answer = quoting.ask("What accuracy does SnipNet get on ChatterSet?")
    assert (answer.status, answer.writer, ids(answer.papers)) == ("answered", "quotes", ["prune"])
    assert "90.7%" in answer.text and answer.text.endswith("[1]")
    for sentence in answer.sentences:
        assert sentence.check == "quoted" and sentence.citations[0].quote in PAPERS[0].abstract


def test_an_open_question_cites_every_fitting_paper_and_no_other(quoting):
    answer = quoting.ask("How can fine-tuned models be merged?")
    assert sorted(ids(answer.papers)) == ["merge", "vectors"]


def test_papers_stream_first_and_the_answer_last(quoting):
    events = list(quoting.stream("Is there work on counting seabirds from the air?"))
    assert isinstance(events[0], Found) and ids(events[0].papers) == ["birds"]
    assert isinstance(events[1], Sentence) and isinstance(events[-1], Answer)


@pytest.mark.parametrize(
    ("question", "status", "nearest"),
    [
        ("hello there!", "chat", []),
        ("你能做什么？", "chat", []),
        ("What is the capital of Peru?", "no_match", []),
        ("Is there work on protein folding?", "no_match", []),
        ("What learning rate was SnipNet trained with?", "not_stated", ["prune"]),
        ("What accuracy does SnipNet get on LibriSpeech?", "not_stated", ["prune"]),
        ("How many layers does FlockNet have?", "not_stated", ["birds"]),
        ("Where was FlockNet published?", "not_stated", ["birds"]),
        ("CVPR 2025 papers on tracking", "not_covered", []),
        ("papers by Zed Nobody", "not_covered", []),
    ],
)
def test_a_refusal_says_why_and_cites_nothing(quoting, question, status, nearest):
    answer = quoting.ask(question)
    assert (answer.status, ids(answer.nearest)) == (status, nearest)
    assert answer.text and not answer.papers and not answer.sentences


def test_an_unknown_method_is_named_rather_than_confused_with_another(quoting):
    answer = quoting.ask("What accuracy does PruneFormer get on speech recognition?")
    assert answer.status == "no_match" and "PruneFormer" in answer.text


def test_not_covered_tells_what_is_held(quoting):
    assert "ICML (1)" in quoting.ask("CVPR papers on pruning").text


@pytest.mark.parametrize(
    ("question", "count", "said"),
    [
        ("How many papers do you have?", 5, "5 papers"),
        ("一共有多少篇论文？", 5, "5 篇"),
        ("how many are in Theory", 1, "1 of 5 papers have no area"),
        ("How many papers since 2022?", 2, "1 of 5 papers have no year"),
        ("papers by sample bo", 3, "Bo Sample"),
        ("who has the most papers", 3, "Bo Sample"),
        ("which venues are covered", 4, "COLT (1)"),
    ],
)
def test_counts_come_from_the_whole_library(quoting, question, count, said):
    answer = quoting.ask(question)
    assert answer.count == count and said in answer.text


def test_a_papers_record_answers_what_no_abstract_does(quoting):
    assert "Ada Exämple, Bo Sample" in quoting.ask("Who wrote SnipNet?").text


def test_chinese_finds_english_abstracts_and_says_how(quoting):
    answer = quoting.ask("有没有关于模型合并的论文？")
    assert sorted(ids(answer.papers)) == ["merge", "vectors"]
    assert any("model merging" in notice for notice in answer.notices)
    assert any("OPENAI_API_KEY" in notice for notice in answer.notices)


@pytest.mark.parametrize(("question", "cause"), [("  ", "empty"), ("why " * 2000, "limit")])
def test_an_unusable_question_is_refused(quoting, question, cause):
    with pytest.raises(CitewellError, match=cause):
        quoting.ask(question)


def test_an_empty_library_says_so(library):
    assert "empty" in Assistant(library, "quotes").ask("What is pruning?").text
