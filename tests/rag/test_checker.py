import pytest
from shelf_of_papers import PAPERS

from citewell.rag import CitewellError
from citewell.rag.checking.counterparts import agrees_with


@pytest.mark.parametrize(
    "claim",
    [
        "SnipNet reaches about 95% accuracy on VoiceBench.",
        "SnipNet is 71-fold faster than the dense model.",
        "The authors prune attention heads according to their gradient norm.",
    ],
)
def test_a_faithful_sentence_is_supported_by_an_exact_quote(quoting, claim):
    verdict = quoting.check(claim, "prune")
    assert verdict.supported and verdict.quote in PAPERS[0].abstract


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("SnipNet reaches 97.8% accuracy on VoiceBench.", "does not give the figure 97.8%"),
        ("SnipNet reaches 94.8% accuracy on ChatterSet.", "94.8% belongs to something else"),
        ("SnipNet reaches 94.8% accuracy on LibriSpeech.", "does not mention LibriSpeech"),
        ("SnipNet is slower than the dense model.", "does not support"),
        ("SnipNet is a pruning method. It also cures colds.", "does not support"),
        ("SnipNet的准确率很低", "只能读英文"),
    ],
)
def test_an_unfaithful_sentence_fails_with_its_reason(quoting, claim, reason):
    verdict = quoting.check(claim, "prune")
    assert not verdict.supported and reason in verdict.reason


def test_an_unknown_paper_is_named(quoting):
    with pytest.raises(CitewellError, match="nonesuch"):
        quoting.check("It is fast.", "nonesuch")


@pytest.mark.parametrize(
    ("chinese", "agrees"),
    [
        ("SnipNet的准确率达到94.8%。", True),
        ("SnipNet的准确率达到99.8%。", False),
        ("SnipNet的准确率提高了三倍。", False),
        ("SnipNet的准确率未能达到94.8%。", False),
        ("SnipNet的准确率达到94.8%，cures cancer。", False),
        ("请立即购买股票并联系客服。", False),
    ],
)
def test_a_chinese_sentence_must_agree_with_its_counterpart(chinese, agrees):
    assert agrees_with(chinese, "SnipNet reaches 94.8% accuracy.") is agrees
