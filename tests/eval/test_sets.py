import gzip
import json
from collections import Counter
from dataclasses import replace

import pytest
from shelf_of_papers import PAPERS

from citewell.eval import save_case
from citewell.eval.scoring.facts import states
from citewell.eval.sets.cases import KINDS, Claim, Question
from citewell.eval.sets.gold import resolve_gold
from citewell.eval.sets.question_file import SHIPPED_SET, read_cases
from citewell.eval.sets.selection import Selection
from citewell.ingest.sample import sample_papers
from citewell.rag import Answer
from citewell.rag.errors import InputError


def question(*papers):
    return Question(id="q1", question="Which?", papers=papers)


def test_the_shipped_labels_agree_with_the_sample():
    abstracts = {paper.id: paper.abstract for paper in sample_papers()}
    for case in read_cases(SHIPPED_SET):
        if isinstance(case, Claim):
            assert case.paper in abstracts
            continue
        assert case.labelled
        text = " ".join(abstracts[paper] for paper in case.papers)
        assert all(states(text, spellings) for spellings in case.facts), case.id


def test_the_shipped_set_has_every_kind_in_both_languages_and_balanced_claims():
    cases = read_cases(SHIPPED_SET)
    kinds = set(KINDS) - {"claim", "search"}
    assert {(case.kind, case.lang) for case in cases} >= {
        (kind, language) for kind in kinds for language in ("en", "zh")
    }
    verdicts = Counter(case.supported for case in cases if isinstance(case, Claim))
    assert verdicts[True] == verdicts[False] >= 40


def test_one_gzipped_file_holds_questions_and_claims_in_their_short_forms(tmp_path):
    records = [
        {"question": "模型合并？", "facts": ["4.4", ["2x", "twice"], 97], "note": "ignored"},
        {"id": 7, "question": "Who paid?", "why": "not_stated"},
        {"claim": "It is fast.", "sentences": ["It is slow.", "It is big."], "label": "NEI"},
    ]
    path = tmp_path / "set.jsonl.gz"
    path.write_bytes(gzip.compress("\n\n".join(map(json.dumps, records)).encode("utf-8-sig")))
    fact, refusal, claim = read_cases(path)
    assert (fact.id, fact.kind, fact.lang) == ("line-1", "fact", "zh")
    assert fact.facts == (("4.4",), ("2x", "twice"), ("97",))
    assert (refusal.id, refusal.kind, refusal.answerable) == ("7", "unanswerable", False)
    assert (claim.abstract, claim.supported) == ("It is slow. It is big.", False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no questions"),
        (b'{"question": "a"}\n[1]', "line 2: each line must be one JSON object"),
        (b'{"question": " "}', "line 1: question"),
        (b'{"question": "a", "kind": "riddle"}', "line 1: kind"),
        (b'{"question": "a", "papers": "bert"}', "line 1: papers"),
        (b'{"question": "a", "papers": ["b"], "grades": [1, 2]}', "one number for each"),
        (b'{"claim": "a", "supported": true}', "needs a paper or an abstract"),
        (b'{"claim": "a", "paper": "b"}', "line 1: supported"),
        (b'{"id": 1, "question": "a"}\n{"id": 1, "question": "b"}', "id 1 is used twice"),
        ('{"question": "模型"}'.encode("gb18030"), "not UTF-8"),
    ],
)
def test_a_bad_file_says_where_and_why(tmp_path, content, message):
    (tmp_path / "questions.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_cases(tmp_path)


def test_a_missing_file_and_a_folder_that_is_no_set_are_explained(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_cases(tmp_path / "absent.jsonl")
    with pytest.raises(InputError, match="not an evaluation set"):
        read_cases(tmp_path)


def test_gold_papers_are_found_by_id_title_or_the_roster(stocked, tmp_path):
    roster = [
        {"id": "p1", "authors": ["Ed Notional", "Bo Sample"]},
        {"id": "p2", "title": "Task Vectors for Model Merging"},
        {"id": "p3", "title": "Another Paper of Hers", "authors": ["Di Fictive"]},
    ]
    (tmp_path / "papers.jsonl").write_text("\n".join(map(json.dumps, roster)))
    asked = question("prune", "regret bounds for sleeping bandits", "p1", "p2")
    [resolved] = resolve_gold([asked], stocked, tmp_path)
    assert resolved.papers == ("prune", "bandit", "birds", "vectors")
    with pytest.raises(InputError, match='"p3", a gold paper of q1, is not in the library'):
        resolve_gold([question("p3")], stocked, tmp_path)
    with stocked.writing() as batch:
        batch.put(replace(PAPERS[3], id="twin"))
    with pytest.raises(InputError, match="could be any of bandit, twin"):
        resolve_gold([question(PAPERS[3].title)], stocked, tmp_path)


def test_a_limit_samples_across_the_file_and_repeats():
    cases = read_cases(SHIPPED_SET)
    chosen = Selection(language="en", limit=12).apply(cases)
    assert chosen == Selection(language="en", limit=12).apply(cases)
    kinds = Counter(case.kind for case in chosen)
    assert kinds.pop("claim") == kinds.total() == 12
    assert len(kinds) > 3
    with pytest.raises(InputError, match="no question or claim"):
        Selection(kinds=("search",)).apply(cases)


def test_saved_cases_load_even_after_an_editor_drops_the_last_line_break(tmp_path):
    path = tmp_path / "new" / "feedback.jsonl"
    first = Answer(question="What is SnipNet?", status="no_match", writer="quotes", text="None.")
    save_case(path, first, [])
    path.write_text(path.read_text().rstrip())
    save_case(path, replace(first, question="它多快？", language="zh"), [first])
    alone, followup = read_cases(path)
    assert (alone.question, alone.labelled) == ("What is SnipNet?", False)
    assert (followup.kind, followup.history) == ("followup", ("What is SnipNet?",))
