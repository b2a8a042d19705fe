from citewell.ingest.sample import library_to_ask, sample_library, sample_papers
from citewell.rag import Settings
from citewell.rag.text.sentences import split_sentences


def test_every_paper_has_its_metadata_and_is_marked_as_a_summary():
    papers = sample_papers()
    assert len({paper.id for paper in papers}) == len(papers) == 60
    for paper in papers:
        assert paper.title and paper.authors and paper.venue and paper.year and paper.link
        assert paper.model_summary
        assert 4 <= len(split_sentences(paper.abstract)) <= 6, paper.id


def test_an_empty_library_is_answered_from_the_sample_and_stays_empty(library):
    with library_to_ask(library) as sample:
        assert list(sample.papers()) == sample_papers()
        assert not sample.path.is_relative_to(library.path)
    assert len(library) == 0


def test_a_library_with_papers_is_its_own_answer(stocked):
    assert library_to_ask(stocked) is stocked


def test_the_sample_keeps_the_users_writer_but_not_their_chroma_server(endpoint):
    with sample_library(Settings()) as plain:
        folder = plain.path
    with sample_library(Settings(writer="quotes", chroma_url=endpoint.url)) as sample:
        assert sample.path == folder
        assert (sample.settings.writer, sample.settings.chroma_url) == ("quotes", None)
