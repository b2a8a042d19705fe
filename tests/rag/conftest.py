import pytest
from shelf_of_papers import PAPERS

from citewell.rag import Assistant, Library, Settings


@pytest.fixture(scope="session")
def shared_library(tmp_path_factory):
    """The invented papers, for tests that only read."""
    with Library(tmp_path_factory.mktemp("shared")) as library:
        with library.writing() as batch:
            for paper in PAPERS:
                batch.put(paper)
        yield library


@pytest.fixture(scope="session")
def quoting(shared_library):
    return Assistant(shared_library, "quotes")


@pytest.fixture
def with_endpoint(shared_library, endpoint):
    def assistant(path=shared_library.path, **settings):
        return Assistant(Library(path, Settings(**{"base_url": endpoint.url} | settings)))

    return assistant
