import shutil
import sqlite3
from dataclasses import replace

import pytest
from shelf_of_papers import PAPERS

from citewell.rag import Assistant, CitewellError, Library, Paper, Settings
from citewell.rag.health import examine_storage
from citewell.rag.library.chats import Chats
from citewell.rag.models.embedder import Embedder
from citewell.rag.models.hub import model_folder


def found(library, text, only):
    return [hit.paper.id for hit in Assistant(library, "quotes").search(text, only=only)]


def faults(library):
    return {
        finding.subject: finding.detail for finding in examine_storage(library) if not finding.ok
    }


@pytest.fixture
def embedded(monkeypatch):
    """Every text that is embedded as a document from here on."""
    texts, embed = [], Embedder.embed_documents
    monkeypatch.setattr(
        Embedder, "embed_documents", lambda self, new: texts.extend(new) or embed(self, new)
    )
    return texts


def test_papers_come_back_as_they_were_put(stocked):
    assert list(Library(stocked.path).papers()) == PAPERS and not faults(stocked)


def test_only_changed_text_is_embedded_again(stocked, embedded):
    with stocked.writing() as batch:
        batch.put(replace(PAPERS[0], year=1999))
        batch.put(replace(PAPERS[3], abstract="Penguins dive for krill."))
    assert embedded == [f"{PAPERS[3].title}. Penguins dive for krill."]
    assert found(stocked, "logarithmic", "keywords") == [] and stocked.get("prune").year == 1999
    assert found(stocked, "krill", "keywords") == ["bandit"] and not faults(stocked)


def test_a_removed_paper_is_gone_from_every_index(stocked):
    with pytest.raises(CitewellError, match="Nothing was removed"):
        stocked.remove(["birds", "nonesuch"])
    assert stocked.remove(["birds"]) == [PAPERS[4]]
    assert "birds" not in found(stocked, "seabird", "dense") + found(stocked, "seabird", "keywords")
    assert len(stocked) == 4 and not faults(stocked)


def test_an_interrupted_block_keeps_its_papers(library):
    with pytest.raises(KeyboardInterrupt), library.writing() as batch:
        batch.put(PAPERS[0])
        raise KeyboardInterrupt
    assert list(library.papers()) == PAPERS[:1] and not faults(library)


def test_a_full_disk_is_one_clear_line_and_loses_nothing(stocked):
    stocked._shelf.store.database.value("PRAGMA max_page_count = 1")  # SQLite's own SQLITE_FULL
    with pytest.raises(CitewellError, match="disk is full"), stocked.writing() as batch:
        for n in range(5):
            batch.put(Paper(id=f"big{n}", abstract="Filler.", original="x" * 50_000))
    assert list(stocked.papers()) == PAPERS and not faults(stocked)


@pytest.mark.parametrize("damage", ["deleted", "overwritten"])
def test_a_lost_index_is_reported_then_rebuilt_without_embedding(stocked, embedded, damage):
    stocked.close()
    indexes = stocked.path / "indexes"
    for path in indexes.glob("*/*/*"):
        if path.is_file():
            path.write_bytes(b"\xff" * path.stat().st_size)
    if damage == "deleted":
        shutil.rmtree(indexes)
    assert all("citewell reindex" in faults(stocked)[i] for i in ("keyword index", "vector index"))
    assert (
        found(stocked, "seabird", "dense")[0] == found(stocked, "seabird", "keywords")[0] == "birds"
    )
    assert not faults(stocked) and not embedded


def test_doctor_notices_a_vector_that_chroma_lost(stocked):
    shelf = stocked._shelf
    shelf.vectors.read(
        lambda chroma: chroma.call(shelf.main_space.id, "delete", ids=["1:0"]), shelf.progress
    )
    assert list(faults(stocked)) == ["vector index"]
    assert stocked.reindex() == 0 and not faults(stocked)


def test_a_changed_embedder_of_the_same_dimension_is_noticed(stocked):
    changed = Library(stocked.path, Settings(document_prompt="passage: "))
    with pytest.raises(CitewellError, match="citewell reindex"):
        found(changed, "seabird", "dense")
    assert changed.reindex() == len(PAPERS)
    assert found(changed, "seabird", "dense")[0] == "birds" and not faults(changed)


def test_a_folder_model_is_known_by_its_contents(tmp_path):
    from citewell.rag.models.hub import model_identity

    folder = shutil.copytree(model_folder(Settings().embedder) / "1_Pooling", tmp_path / "model")
    before = model_identity(str(folder))
    (folder / "config.json").write_text("{}")
    assert model_identity(str(folder)) != before


def test_a_newer_library_is_refused_untouched(stocked):
    stocked.close()
    path = stocked.path / "library.sqlite"
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA user_version = 999")
    connection.close()
    before = path.read_bytes()
    with pytest.raises(CitewellError, match="newer Citewell"):
        Library(stocked.path)
    assert path.read_bytes() == before


def test_chats_are_kept_whole_and_apart(stocked):
    answer = Assistant(stocked, "quotes").ask("compare SnipNet and BlendKit")
    chat = Chats(stocked, "ada").append(None, answer)
    other = Chats(stocked, "bo")
    other.delete(chat)
    assert other.recent() == other.answers(chat) == []
    assert Chats(Library(stocked.path), "ada").answers(chat) == [answer]
