import pytest
from hypothesis import given
from hypothesis import strategies as st

from citewell.ingest.authors import family_and_given, split_authors


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("Doe, Jane; van Roe, Rick", ["Jane Doe", "Rick van Roe"]),
        ("Doe, Jane (57190394669); Roe, Rick (123)", ["Jane Doe", "Rick Roe"]),
        ("Doe J.A., de la Roe R.-P.", ["J.A. Doe", "R.-P. de la Roe"]),
        ("Doe JA, Roe R.", ["JA Doe", "R. Roe"]),
        ("Doe, J. A., Roe, R., & Poe, E.", ["J. A. Doe", "R. Roe", "E. Poe"]),
        ("J. Doe; R. Roe", ["J. Doe", "R. Roe"]),
        ("Jane Doe|Rick Roe", ["Jane Doe", "Rick Roe"]),
        ("Jane Doe, Rick Roe", ["Jane Doe", "Rick Roe"]),
        ("Jane Doe, Rick Roe, Jr., and Ed Poe", ["Jane Doe", "Rick Roe Jr.", "Ed Poe"]),
        ("Doe, Jane and Roe, Rick", ["Jane Doe", "Rick Roe"]),
        ("Doe, Jane Ann", ["Jane Ann Doe"]),
        ("Doe Roe, Jane", ["Jane Doe Roe"]),
        ("Jane DOE, Rick Roe, Ed Poe", ["Jane DOE", "Rick Roe", "Ed Poe"]),
        ("J Doe, R Roe, ...", ["J Doe", "R Roe", "et al."]),
        ("张三1,2;李四[2];", ["张三", "李四"]),
        ("张三，李四 等", ["张三", "李四", "et al."]),
        ("张, 三", ["张三"]),
        ("", []),
    ],
)
def test_each_exporters_convention(field, names):
    assert list(split_authors(field)) == names


def test_particles_and_suffixes_belong_to_the_family_name():
    assert family_and_given("Jane van der Doe Jr.") == ("van der Doe Jr.", "Jane")


@given(st.text(alphabet="Aab .,;，张|&\n") | st.text())
def test_any_field_gives_tidy_names(field):
    assert all(name and name == name.strip() for name in split_authors(field))
