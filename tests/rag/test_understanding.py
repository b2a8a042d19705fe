import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citewell.rag import Filters


def ids(papers):
    return [paper.id for paper in papers]


def chat(assistant, *questions):
    history = []
    for question in questions:
        history.append(assistant.ask(question, history))
    return history


@pytest.mark.parametrize(
    ("question", "filters", "text"),
    [
        ("NIPS papers on merging", Filters(venues=("NeurIPS",)), "merging"),
        ("merging since 2022", Filters(years=((2022, 9999),)), "merging"),
        ("merging 2021-2023", Filters(years=((2021, 2023),)), "merging"),
        ("2022年以来关于剪枝的论文", Filters(years=((2022, 9999),)), "pruning"),
        ("papers by ADA EXAMPLE on bandits", Filters(authors=("Ada Exämple",)), "bandits"),
        ("Theory papers about regret", Filters(areas=("Theory",)), "regret"),
        (
            "ICML or ACL papers from 2021 to 2022 about merging",
            Filters(venues=("ICML", "ACL"), years=((2021, 2022),)),
            "merging",
        ),
        ("counting with ImageNet 2012", Filters(), "counting with ImageNet 2012"),
        ("papers on deep learning for birds", Filters(), "deep learning for birds"),
        ("merging work by BlendKit", Filters(), "merging work by BlendKit"),
    ],
)
def test_filters_are_read_against_the_library(quoting, question, filters, text):
    answer = quoting.ask(question)
    assert (answer.filters, answer.search_text) == (filters, text)


def test_a_filter_narrows_what_is_cited(quoting):
    assert ids(quoting.ask("ACL papers on model merging").papers) == ["vectors"]
    given = Filters(years=((2023, 2023),))
    assert ids(quoting.ask("papers on model merging", filters=given).papers) == ["merge"]


@pytest.mark.parametrize(
    ("follow_up", "paper", "said"),
    [
        ("and on ChatterSet?", "prune", "90.7%"),
        ("how much faster is it?", "prune", "71 ×"),
        ("它的加速比是多少？", "prune", "71 ×"),
        ("what about BlendKit?", "merge", "4.4%"),
        ("what about regret bounds for sleeping bandits", "bandit", "regret"),
    ],
)
def test_a_follow_up_leans_on_the_chat_and_a_new_topic_does_not(quoting, follow_up, paper, said):
    answer = chat(quoting, "What accuracy does SnipNet get?", follow_up)[-1]
    assert ids(answer.papers) == [paper] and said in answer.text


def test_numbers_and_places_refer_to_the_last_list(quoting):
    listed, second, compared = chat(
        quoting, "papers by Bo Sample", "tell me more about the second one", "compare [1] and [3]"
    )
    assert second.papers == listed.papers[1:2]
    assert compared.papers == listed.papers[::2] and compared.table


def test_a_new_filter_repeats_the_question(quoting):
    counts = [a.count for a in chat(quoting, "how many papers since 2021?", "and in 2020?")]
    assert counts == [3, 1]


def test_one_chat_never_sees_another(quoting):
    chat(quoting, "What is SnipNet?")
    assert quoting.ask("summarise it").status == "no_match"


SYNTAX = [
    '"',
    "AND",
    "OR",
    "*",
    "title:",
    "(",
    "]",
    "\\",
    "%",
    "'",
    "by",
    "2020",
    "论文",
    "\0",
    "[1]",
    "pruning",
    "-",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(SYNTAX), max_size=8))
def test_search_syntax_is_only_text(quoting, pieces):
    hits = quoting.search(" ".join(["sleeping bandits", *pieces]), rerank=False)
    assert not hits or hits[0].paper.id == "bandit" or "pruning" in pieces
