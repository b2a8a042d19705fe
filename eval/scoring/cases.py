"""Scores one outcome against its labels."""

from collections.abc import Collection, Mapping, Sequence

from citewell.eval.outcomes import Outcome, Reply
from citewell.eval.scoring.facts import states, without_markers
from citewell.eval.sets.cases import Case, Claim, Question

# For each reason to refuse: its metric, and the statuses that give that reason.
_REFUSALS = {
    "off_topic": ("refused_no_match", {"no_match", "chat"}),
    "no_paper": ("refused_no_match", {"no_match"}),
    "not_stated": ("refused_not_stated", {"not_stated"}),
    "not_covered": ("refused_not_covered", {"not_covered"}),
}
_CITING_KINDS = ("fact", "find", "multi", "filter", "followup")


def score(case: Case, outcome: Outcome) -> dict[str, float]:
    """Every score that the case's labels and the outcome's parts allow."""
    scores: dict[str, float] = {"failures": outcome.error is not None, **outcome.seconds}
    if isinstance(case, Claim):
        name = "checker_keeps_true" if case.supported else "checker_catches_false"
        scores[name] = outcome.supported == case.supported
    else:
        if outcome.ranking is not None and case.papers:
            scores |= _ranking_scores(case.relevance, outcome.ranking)
        if outcome.gathered is not None and case.papers:
            scores["survey_F1"] = _f1(case.papers, outcome.gathered)
        if outcome.reply:
            scores |= _form_scores(case, outcome.reply)
            if not case.answerable:
                scores |= _refusal_scores(case, outcome.reply)
            elif case.labelled:
                scores |= _answer_scores(case, outcome.reply)
    return {name: float(value) for name, value in scores.items()}


def _ranking_scores(relevance: Mapping[str, int], ranking: Sequence[str]) -> dict[str, float]:
    from ir_measures import RR, R, calc_aggregate, nDCG

    measures = {"nDCG@10": nDCG @ 10, "recall@5": R @ 5, "recall@20": R @ 20, "MRR": RR}
    if not ranking:
        return dict.fromkeys(measures, 0.0)
    run = {paper: float(-rank) for rank, paper in enumerate(ranking)}
    values = calc_aggregate(measures.values(), {"query": dict(relevance)}, {"query": run})
    return {name: values[measure] for name, measure in measures.items()}


def _form_scores(question: Question, reply: Reply) -> dict[str, float]:
    scores: dict[str, float] = {}
    if reply.quotes:
        scores["quotes_exact"] = reply.exact_quotes == reply.quotes
    if written := reply.shown + len(reply.withheld):
        scores["sentences_withheld"] = len(reply.withheld) / written
    # Chinese has no spaces to count words by.
    if (question.kind, question.lang, reply.status) == ("fact", "en", "answered"):
        scores["fact_answer_words"] = len(without_markers(reply.text).split())
    return scores


def _refusal_scores(question: Question, reply: Reply) -> dict[str, float]:
    scores: dict[str, float] = {"right_refusals": reply.status not in ("answered", "failed")}
    if question.why:
        name, statuses = _REFUSALS[question.why]
        # The baseline has no way to give a reason, so any refusal of its own is credited.
        scores[name] = reply.status in statuses or reply.status == "refused"
    return scores


def _answer_scores(question: Question, reply: Reply) -> dict[str, float]:
    answered = reply.status == "answered"
    scores: dict[str, float] = {"wrong_refusals": not answered}
    if question.facts:
        prefix = f"{question.kind}_" if question.kind in ("followup", "summary") else ""
        found = [answered and states(reply.text, spellings) for spellings in question.facts]
        # A summary is a choice among facts, so it earns a share; an answer must state them all.
        scores[f"{prefix}facts_stated"] = (
            sum(found) / len(found) if question.kind == "summary" else all(found)
        )
    if question.kind == "metadata" and question.count is not None:
        scores["metadata_exact"] = answered and reply.count == question.count
    elif question.papers:
        scores |= _paper_scores(question, reply.papers if answered else [])
    return scores


def _paper_scores(question: Question, papers: Sequence[str]) -> dict[str, float]:
    gold, cited = set(question.papers), set(papers)
    scores: dict[str, float] = {}
    if question.kind in _CITING_KINDS:
        scores["citation_precision"] = len(gold & cited) / len(cited) if cited else 0
        scores["citation_recall"] = len(gold & cited) / len(gold)
    match question.kind:
        case "fact" | "find":
            scores["right_paper_cited"] = bool(gold & cited)
        case "followup":
            scores["followup_first_paper"] = bool(papers) and papers[0] in gold
        case "filter":
            scores["filter_only_right_papers"] = bool(cited) and cited <= gold
        case "metadata":
            scores["metadata_exact"] = cited == gold
        case "summary":
            scores["summary_right_paper"] = cited == gold
    return scores


def _f1(gold: Collection[str], found: Collection[str]) -> float:
    return 2 * len(set(gold) & set(found)) / (len(set(gold)) + len(set(found)))
