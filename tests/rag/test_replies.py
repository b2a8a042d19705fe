import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.messages import AIMessageChunk

from citewell.rag.writing.replies import Claim, read_reply


def claims(reply, size=3, finish="stop", bilingual=False):
    pieces = [AIMessageChunk(reply[at : at + size]) for at in range(0, len(reply), size)]
    pieces.append(AIMessageChunk("", response_metadata={"finish_reason": finish}))
    return [event for event in read_reply(pieces, bilingual) if isinstance(event, Claim)]


@pytest.mark.parametrize(
    ("markers", "marked"),
    [
        (" [1].", (1,)),
        ("【2】.", (2,)),
        (" [1, 2].", (1, 2)),
        (". [1][3]", (1, 3)),
        (" [1-3].", (1, 2, 3)),
    ],
)
def test_every_way_of_marking_is_read(markers, marked):
    found = claims(f"It is fast{markers} It is small [99].")
    assert found == [Claim("It is fast.", marked), Claim("It is small.", (99,))]


@pytest.mark.parametrize("thought", ["<think>Hm. Perhaps [2].</think>\n", "hm, perhaps</think>"])
def test_thinking_is_not_an_answer(thought):
    assert claims(f"{thought}It is fast [1].") == [Claim("It is fast.", (1,))]


@pytest.mark.parametrize("finish", ["length", None])
def test_an_unfinished_last_sentence_is_marked(finish):
    found = claims("It is fast [1]. It reaches 9", finish=finish)
    assert [claim.cut_off for claim in found] == [False, True]


def test_a_chinese_line_carries_its_english():
    found = claims("它很快。[1] || It is fast. [1]\n", bilingual=True)
    assert found == [Claim("它很快。", (1,), "It is fast.")]


SENTENCES = st.lists(
    st.tuples(
        st.sampled_from(["It is fast", "SnipNet gains 3.5%", "We use e.g. BERT"]),
        st.lists(st.integers(1, 99), max_size=3, unique=True),
        st.sampled_from(["{} {}.", "{}. {}", "{}{}."]),
    ),
    max_size=5,
)


@given(SENTENCES, st.integers(1, 30))
def test_claims_do_not_depend_on_how_the_stream_is_cut(sentences, size):
    reply = " ".join(
        form.format(text, "".join(f"[{n}]" for n in marked)) for text, marked, form in sentences
    )
    found = [(claim.text.rstrip(" ."), list(claim.marked)) for claim in claims(reply, size)]
    assert found == [(text, marked) for text, marked, _ in sentences]


@given(st.text("ab .[]【】,-19<>/think|\n#*", max_size=60))
def test_any_reply_can_be_read(reply):
    assert all("</think>" not in claim.text for claim in claims(reply))
