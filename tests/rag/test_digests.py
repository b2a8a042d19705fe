import re

import pytest
from shelf_of_papers import PAPERS

from citewell.rag import Assistant, Filters, Paper


def ids(papers):
    return [paper.id for paper in papers]


@pytest.mark.parametrize("name", ["prune", "snipnet", PAPERS[0].title, "Pruning Speech Models"])
def test_a_summary_has_its_parts_and_marks_the_missing_one(quoting, name):
    answer = quoting.summarize(name)
    parts = {sentence.heading: sentence.text for sentence in answer.sentences}
    assert "71 ×" in answer.text
    assert "We propose SnipNet" in parts["In short"] and "too large" in parts["Problem"]
    assert "94.8%" in parts["Results"] and "Method" not in parts and "method" in answer.notices[0]


def test_an_ambiguous_name_lists_the_candidates(quoting):
    answer = quoting.summarize("merging")
    assert answer.status == "no_match" and sorted(ids(answer.nearest)) == ["merge", "vectors"]


def test_a_comparison_quotes_each_cell_or_leaves_it_empty(quoting):
    table = quoting.compare(["SnipNet", "bandit"], ["speedup"]).table
    assert table.columns == ("Problem", "Method", "Data", "Results", "speedup")
    pruning, bandits = (dict(zip(table.columns, row.cells, strict=True)) for row in table.rows)
    assert "VoiceBench" in pruning["Data"].text and "71 ×" in pruning["speedup"].text
    assert bandits["Data"] is None and bandits["speedup"] is None


def test_a_written_cell_is_checked_against_its_own_paper(with_endpoint, endpoint):
    def reply(prompt):
        number = re.search(r"\[(\d+)\] .*\nWe propose SnipNet", prompt)[1]
        return f"SnipNet removes attention heads [{number}].\nBlendKit needs no retraining [1]."

    endpoint.reply = reply
    answer = with_endpoint().compare(["SnipNet", "BlendKit"])
    problem, method = answer.table.rows[0].cells[:2]
    assert (method.text, method.check) == ("SnipNet removes attention heads.", "supported")
    assert problem.check == "quoted" and len(answer.withheld) == len(endpoint.requests) == 1


def test_similar_papers_leave_out_the_paper_itself(quoting):
    assert ids(quoting.similar("BlendKit").papers)[0] == "vectors"
    pasted = quoting.ask(
        "Has anyone done this? We count seabirds in drone images with a neural network."
    )
    assert ids(pasted.papers) == ["birds"] and pasted.sentences[0].text in PAPERS[4].abstract


@pytest.mark.parametrize("question", ["survey model merging", "写一篇关于模型合并的综述"])
def test_the_chat_understands_a_survey(quoting, question):
    answer = quoting.ask(question)
    assert sorted(ids(answer.papers)) == ["merge", "vectors"] and answer.survey.searched == 5
    assert sorted(answer.to_json()["themes"][0]["papers"]) == ["merge", "vectors"]


def test_a_topic_count_says_that_it_is_an_estimate(quoting):
    answer = quoting.ask("How many papers are about model merging?")
    assert answer.count == 2 and "estimate" in answer.text


@pytest.fixture
def field(stocked):
    """Twelve papers on one topic, in two clear themes, all later than the rest."""
    themes = {"speech recognition": "spoken audio", "protein folding": "amino acid chains"}
    with stocked.writing() as batch:
        for theme, data in themes.items():
            for n in range(6):
                abstract = f"Models of {data} are too slow. We propose student {n} for {theme}."
                title = f"Knowledge distillation for {theme}, part {n}"
                batch.put(
                    Paper(id=f"{theme}{n}", title=title, abstract=abstract, year=2024 + n % 2)
                )
    return stocked


def test_a_survey_gathers_all_papers_into_named_themes(field):
    answer = Assistant(field, "quotes").survey("knowledge distillation")
    themes = answer.survey.themes
    assert "12 of 17 papers" in answer.lead and "is growing" in answer.lead
    assert [len(theme.lines) for theme in themes] == [6, 6] and all(t.overview for t in themes)
    assert {theme.name.split(";")[0] for theme in themes} == {
        "Speech recognition",
        "Protein folding",
    }
    assert [(year.papers, year.total) for year in answer.survey.years][-3:] == [
        (0, 1),
        (6, 6),
        (6, 6),
    ]
    narrowed = Assistant(field, "quotes").survey(
        "knowledge distillation", Filters(years=((2025, 2025),))
    )
    assert (len(narrowed.papers), narrowed.survey.searched) == (6, 6)


def test_a_survey_announces_its_calls_and_can_be_stopped_before_them(
    field, with_endpoint, endpoint
):
    events = with_endpoint(field.path).stream("survey knowledge distillation")
    assert any("1 call" in getattr(event, "message", "") for event in events)
    events.close()
    assert not endpoint.requests
