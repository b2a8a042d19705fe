"""The converted models against the originals, and the local writer with its smallest model."""

import threading

import numpy as np
import pytest
from shelf_of_papers import PAPERS

from citewell.rag import Assistant, Library, Settings
from citewell.rag.answers import Draft
from citewell.rag.models.catalogue import Models
from citewell.rag.progress import SILENT
from citewell.rag.writing import choice

SMALL_WRITER = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXTS = [paper.text for paper in PAPERS]
QUESTION = "What accuracy does SnipNet get on VoiceBench?"


@pytest.fixture(scope="module")
def both():
    return [Models(Settings(device=device), SILENT) for device in ("int8", "cpu")]


def test_the_embedder_agrees_with_sentence_transformers(both):
    tuned, original = (models.embedder.embed_documents(TEXTS) for models in both)
    assert 0.985 < (tuned * original).sum(axis=1).min() < 0.99999


def test_the_reranker_agrees_with_sentence_transformers(both):
    tuned, original = (models.reranker.relevance("merging models", TEXTS) for models in both)
    assert 0 < np.abs(tuned - original).max() < 0.6


def test_the_checker_agrees_with_sentence_transformers(both):
    for claim in ("SnipNet removes attention heads.", "SnipNet adds attention heads."):
        tuned, original = (models.entailment.support(TEXTS[0], claim) for models in both)
        assert 0 < abs(tuned - original) < 2 and tuned * original > 0


def test_prompts_change_the_vectors():
    plain = Models(Settings(), SILENT).embedder
    prompted = Models(Settings(query_prompt="query: "), SILENT).embedder
    assert np.allclose(prompted.embed_query("birds"), plain.embed_query("query: birds"))
    assert np.allclose(prompted.embed_documents(["birds"]), plain.embed_documents(["birds"]))


def test_the_local_writer_streams_and_is_checked(shared_library):
    assistant = Assistant(Library(shared_library.path, Settings(local_model=SMALL_WRITER)))
    events = list(assistant.stream(QUESTION))
    answer = events[-1]
    assert answer.writer == "local" and any(isinstance(event, Draft) for event in events)
    assert "94.8%" in answer.text and all(sentence.citations for sentence in answer.sentences)


def test_a_server_quotes_until_the_local_model_is_ready(shared_library, monkeypatch):
    may_finish, convert = threading.Event(), choice.converted_folder
    monkeypatch.setattr(
        choice, "converted_folder", lambda *given: may_finish.wait() and convert(*given)
    )
    assistant = Assistant(Library(shared_library.path, Settings(local_model=SMALL_WRITER)))
    assistant.warm_up()
    waiting = assistant.ask(QUESTION)
    may_finish.set()
    assistant._choice._preparing.join()
    assert waiting.writer == "quotes" and "still being downloaded" in waiting.notices[0]
    assert assistant.ask(QUESTION).writer == "local"


def test_a_model_that_cannot_be_had_leaves_the_quotes(shared_library):
    library = Library(shared_library.path, Settings(local_model="not a model's name"))
    answer = Assistant(library).ask(QUESTION)
    assert answer.writer == "quotes" and "Could not download" in answer.notices[0]
