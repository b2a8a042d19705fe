import os
import subprocess
import sys

import pytest
from hypothesis import settings
from loopback_model import Endpoint
from shelf_of_papers import PAPERS

from citewell.rag import Library

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """No test sees the developer's library, settings or key. Converted models are shared."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("OPENAI_", "CITEWELL_")) and name != "CITEWELL_CACHE":
                patch.delenv(name)
        patch.setenv("CITEWELL_LIBRARY", str(tmp_path_factory.mktemp("default-library")))
        yield


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "library") as empty:
        yield empty


@pytest.fixture
def stocked(library):
    """A library of the invented papers, for this test alone."""
    with library.writing() as batch:
        for paper in PAPERS:
            batch.put(paper)
    return library


@pytest.fixture
def endpoint():
    server = Endpoint()
    yield server
    server.close()


@pytest.fixture
def run(library):
    """Runs the `citewell` command on the test's library, in a process of its own."""

    def run_command(*arguments, stdin=None, **variables):
        command = [sys.executable, "-m", "citewell.ui.cli", "--library", library.path, *arguments]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | variables
        )

    return run_command
