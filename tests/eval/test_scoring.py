import math

import pytest
from shelf_of_papers import PAPERS

from citewell.eval.baseline import read_reply
from citewell.eval.outcomes import Outcome, Reply
from citewell.eval.scoring.cases import score
from citewell.eval.scoring.estimates import compare_all, estimate_all
from citewell.eval.scoring.facts import states
from citewell.eval.scoring.requirements import Requirement
from citewell.eval.sets.cases import Claim, Question
from citewell.rag.errors import InputError


def scores(reply=None, ranking=None, gathered=None, **labels):
    if reply is not None:
        reply = Reply(
            **{"status": "answered", "text": "", "writer": "quotes", "papers": []} | reply
        )
    outcome = Outcome(reply=reply, ranking=ranking, gathered=gathered)
    return score(Question(id="q", question="Which?", **labels), outcome)


@pytest.mark.parametrize(
    ("text", "fact", "stated"),
    [
        ("It reaches 94.8%.", "94.8", True),
        ("It reaches 94.85%.", "94.8", False),
        ("It keeps 95% of heads.", "5%", False),
        ("It keeps 0.5% of heads.", "5%", False),
        ("It keeps 5 percent.", "5%", True),
        ("A 71-fold speedup.", "71", True),
        ("It scores 71.4.", "71", False),
        ("It is 2 × faster.", "2x", True),
        ("快了2倍。", "2 times", True),
        ("准确率为94.8%。", "94.8", True),
        ("See the paper [3].", "3", False),
        ("There are 185445 claims.", "185,445", True),
        ("It uses dual-encoders.", "dual encoder", True),
        ("It optimises the loss.", "OPT", False),
        ("Tested on Phi-3.", "phi", True),
    ],
)
def test_facts_match_whole_numbers_and_words(text, fact, stated):
    assert states(text, [fact]) == stated


def test_ranking_scores_follow_their_definitions():
    found = scores(ranking=["x", "a", *"cdef", "b"], papers=["a", "b"], grades=[2, 1])
    ideal = 2 + 1 / math.log2(3)
    assert found["nDCG@10"] == pytest.approx((2 / math.log2(3) + 1 / math.log2(8)) / ideal)
    assert (found["recall@5"], found["recall@20"], found["MRR"]) == (0.5, 1, 0.5)


def test_an_answer_is_scored_on_its_citations_facts_and_quotes():
    reply = {"text": "It gets 94.8% [1] [2].", "papers": ["x", "a"], "quotes": 2, "exact_quotes": 1}
    found = scores(reply, papers=["a"], facts=["94.8", "90.7"])
    assert found == {
        "failures": 0,
        "wrong_refusals": 0,
        "right_paper_cited": 1,
        "citation_precision": 0.5,
        "citation_recall": 1,
        "facts_stated": 0,
        "quotes_exact": 0,
        "fact_answer_words": 3,
    }
    assert scores(reply, kind="followup", papers=["a"])["followup_first_paper"] == 0
    assert scores(reply, kind="filter", papers=["a"])["filter_only_right_papers"] == 0
    assert scores(reply, kind="metadata", papers=["a", "x"])["metadata_exact"] == 1
    assert scores(reply | {"count": 3}, kind="metadata", count=2)["metadata_exact"] == 0
    assert scores(reply, kind="summary", facts=["94.8", "90.7"])["summary_facts_stated"] == 0.5
    assert scores(gathered=["a", "x", "y"], kind="survey", papers=["a", "b"])["survey_F1"] == 0.4


def test_a_refusal_earns_no_fact_that_it_happens_to_mention():
    found = scores({"status": "not_stated", "text": "BERT's abstract is silent."}, facts=["BERT"])
    assert (found["facts_stated"], found["wrong_refusals"]) == (0, 1)


@pytest.mark.parametrize(
    ("why", "status", "metric", "right"),
    [
        ("off_topic", "chat", "refused_no_match", 1),
        ("no_paper", "chat", "refused_no_match", 0),
        ("not_stated", "no_match", "refused_not_stated", 0),
        ("not_stated", "no_match", "right_refusals", 1),
        ("not_covered", "not_covered", "refused_not_covered", 1),
        ("not_covered", "refused", "refused_not_covered", 1),
        ("no_paper", "failed", "right_refusals", 0),
    ],
)
def test_a_refusal_needs_the_right_status(why, status, metric, right):
    assert scores({"status": status}, why=why)[metric] == right


def test_a_failed_check_is_wrong_even_for_a_false_claim():
    claim = Claim(id="c", claim="It is fast.", paper="a", supported=False)
    assert score(claim, Outcome(error="no")) == {"failures": 1, "checker_catches_false": 0}


def test_the_baselines_markers_and_refusals_are_read_from_its_text():
    reply = read_reply(
        "<think>[4]</think>There are 2 of them [3, 1]【3】[99].", PAPERS[:4], count=2
    )
    assert (reply.status, reply.papers, reply.count) == ("answered", ["vectors", "prune"], 2)
    assert read_reply("It is [2].", PAPERS, count=2).count is None
    assert read_reply("I don’t know.", PAPERS).status == "refused"


def test_a_share_has_wilsons_interval_which_is_never_empty():
    def interval(right, wrong):
        found = [{"facts_stated": 1.0}] * right + [{"facts_stated": 0.0}] * wrong
        return estimate_all(found)["facts_stated"].interval

    assert interval(8, 2) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert interval(10, 0) == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_means_interval_is_close_to_the_normal_one():
    found = estimate_all([{"MRR": 0.25}, {"MRR": 0.75}] * 200)["MRR"]
    reach = 1.96 * 0.25 / math.sqrt(400)
    assert found.interval == pytest.approx((0.5 - reach, 0.5 + reach), abs=0.004)


def test_balanced_accuracy_weighs_both_classes_alike_and_needs_both():
    true, false = [{"checker_keeps_true": 1.0}] * 9, [{"checker_catches_false": 0.0}]
    assert estimate_all(true + false)["checker_balanced_accuracy"].value == 0.5
    perfect = estimate_all([*true, {"checker_catches_false": 1.0}])["checker_balanced_accuracy"]
    assert perfect.value == 1 and perfect.interval[0] < 0.7
    assert "checker_balanced_accuracy" not in estimate_all(true)


def test_pairing_finds_a_small_steady_change_among_varied_cases():
    pairs = [({"MRR": n / 50}, {"MRR": n / 50 + 0.01}) for n in range(40)]
    assert compare_all(pairs)["MRR"].difference.interval == pytest.approx((0.01, 0.01))


def test_a_requirement_is_a_floor_or_a_ceiling_and_must_be_measured():
    estimates = estimate_all([{"MRR": 0.5, "wrong_refusals": 1.0}])

    def shortfall(text):
        return Requirement.parse(text).shortfall(estimates)

    assert shortfall("MRR=0.5") is None
    assert "below the required 0.6" in shortfall("MRR=0.6")
    assert "above the allowed 0.1" in shortfall("wrong_refusals=0.1")
    assert "did not measure" in shortfall("survey_F1=0")
    for wrong in ("MRR", "MRR=nan", "mrr=1"):
        with pytest.raises(InputError):
            Requirement.parse(wrong)
