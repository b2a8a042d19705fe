import pytest

from citewell.ingest import Skipped
from citewell.ingest.pipeline import read_papers


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a file of that name, exactly as given."""

    def save_file(name, content, encoding="utf-8"):
        path = tmp_path / "input" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save_file


@pytest.fixture
def read(save):
    """The papers of a file, and the reasons for the records that were skipped."""

    def read_file(name, content, encoding="utf-8", **options):
        found = list(read_papers(save(name, content, encoding), **options))
        skips = [f"{one.source}: {one.reason}" for one in found if isinstance(one, Skipped)]
        return [one for one in found if not isinstance(one, Skipped)], skips

    return read_file
